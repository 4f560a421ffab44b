// Evaluations side by side, each with how it differs from its nearest on the same items.

/** Rates differ in points, since "5% lower" could mean a twentieth. */
function differenceView(evaluation, {name, scale, higherIsWorse}) {
  const difference = evaluation.differences?.[name];
  if (difference?.value == null) return null;
  const {value, low, high, items} = difference;
  const size = amount => isShare(scale) ? tenths(100 * Math.abs(amount)) : hundredths(Math.abs(amount));
  const signed = amount => (amount < 0 ? '−' : amount > 0 ? '+' : '') + size(amount);
  const unit = isShare(scale) ? ' points' : '';
  const move = `${size(value)}${unit} ${value > 0 ? 'higher' : 'lower'}`;
  const isWorse = (value > 0) === higherIsWorse;
  return el('div.difference',
    el('p', value === 0 ? 'No difference'
      : low > 0 || high < 0 ? status(isWorse ? 'failed' : 'passed', isWorse ? 'Worse: ' : 'Better: ', move)
        : [move, low != null && ', which may be chance']),
    el('small', low == null ? 'no interval' : `${signed(low)} to ${signed(high)}${unit}`,
      items.size > 0 && [' · ', itemLink({in: evaluation.id, differs: name}, count(items.size, 'item'), items.size === 1 ? ' differs' : ' differ')]));
}

/** A heading and a name for each evaluation: the attributes that tell them apart if some do, or else their ids. */
function rowNames(group) {
  const varying = [...new Set(group.flatMap(({attributes}) => Object.keys(attributes)))]
    .filter(name => new Set(group.map(({attributes}) => attributes[name])).size > 1);
  const words = (name, value) => /^\d+$/.test(value) ? `${name} ${value}` : value;
  const names = new Map(group.map(each => [each, varying.map(name => words(name, each.attributes[name])).filter(Boolean).join(' · ')]));
  return new Set(names.values()).size === group.length
    ? {corner: capital(varying.join(' and ')), nameOf: each => names.get(each)}
    : {corner: 'Evaluation', nameOf: each => each.id};
}

function sideBySideTable({columns, rows}) {
  const group = rows.map(({id}) => evaluationOf(id));
  const {corner, nameOf} = rowNames(group);
  // Controls are mostly zero throughout, and would push the rest out of sight.
  const measures = columns.filter((name, i) => i === 0 || group.some(({metrics}) => metrics[name]?.value))
    .map(name => group.map(evaluation => measureOf(evaluation, name)).find(Boolean));
  const basis = ({reference, pairs}) => reference &&
    el('small', pairs === 0 ? `no item in common with ${nameOf(reference)}` : `against ${nameOf(reference)}, on ${count(pairs, 'shared item')}`);
  return [
    el('h3', group[0].view.title),
    matrix(corner, measures.map(measure => ({...measure, note: measure.meaning})), group.map(evaluation => ({
      label: [nameOf(evaluation), evaluation.approximate && el('small', 'approximate'), basis(evaluation)],
      metrics: evaluation.metrics,
      note: measure => differenceView(evaluation, measure),
    }))),
  ];
}

function sideBySideSection() {
  return data.sideBySide.length > 0 && section('side-by-side', 'Side by side',
    'Under each figure is its difference from an earlier row, paired by item, with a 95% interval of its own.',
    data.sideBySide.map(sideBySideTable));
}
