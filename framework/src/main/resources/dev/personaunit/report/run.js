// The report's data, joined up, and the filters that choose items.

const run = data.summary;

const evaluations = run.evaluations.map((summary, i) => {
  const {extras, items, tagSets} = data.evaluations[i];
  const evaluation = {...summary, ...extras, list: items};
  const unstable = new Set(summary.unstableItems);
  evaluation.headline = extras.measures[0];
  evaluation.gates = summary.gates.map((gate, j) => ({...gate, ...extras.gateDrawings[j], evaluation}));
  evaluation.view = {...plainView(evaluation), ...views.get(evaluation.benchmark)?.(evaluation)};
  items.forEach(item => Object.assign(item, {evaluation, tags: tagSets[item.tags], unstable: unstable.has(item.id)}));
  return evaluation;
});

const gates = evaluations.flatMap(evaluation => evaluation.gates);
const measureOf = (evaluation, name) => evaluation.measures.find(measure => measure.name === name);
const evaluationOf = id => evaluations.find(evaluation => evaluation.id === id);

for (const gate of gates) {
  const regressed = gate.comparisons?.filter(comparison => comparison.regressed) ?? [];
  gate.atFault = new Set([...gate.atFault, ...regressed.flatMap(comparison => comparison.worse)]);
}

for (const {id, reference, pairs, differences = {}} of data.sideBySide.flatMap(({rows}) => rows)) {
  Object.values(differences).forEach(difference => difference.items = new Set(difference.items));
  Object.assign(evaluationOf(id), {reference: evaluationOf(reference), pairs, differences});
}

const tagQuery = tags => Object.fromEntries(Object.entries(tags).map(([name, value]) => ['tag.' + name, value]));

const FILTERS = {
  all: () => true,
  failed: item => item.count > 0,
  changed: item => item.worse || item.better,
  errors: item => item.errors,
  unstable: item => item.unstable,
};

/** The keys of a view that choose items. */
function filtersOf({at, page, open, closed, metrics, chart, ...keys}) {
  // Links that people have kept say "broken".
  const show = keys.show === 'broken' ? 'failed' : keys.show !== 'all' && Object.hasOwn(FILTERS, keys.show) && keys.show;
  return Object.fromEntries(Object.entries({...keys, show}).filter(([, value]) => value));
}

/** As in slices, values that differ only in case or spacing are one. */
const foldedTag = value => String(value).replace(/\s+/g, '').toLowerCase();

function filterTest(key, value) {
  switch (key) {
    case 'in': return item => item.evaluation.id === value;
    case 'item': return item => item.id === value;
    case 'show': return FILTERS[value];
    case 'search': {
      const terms = searchTerms(value);
      return item => hasAllTerms(item, terms);
    }
    case 'against': case 'worse': case 'better': return item => item[key]?.includes(value);
    case 'gate': return item => item.evaluation.gates.some(gate => gate.name === value && gate.atFault.has(item.id));
    case 'differs': return item => item.evaluation.differences?.[value]?.items?.has(item.id);
    default: return item => foldedTag(item.tags[key.replace('tag.', '')] ?? '') === foldedTag(value);
  }
}

/** The test of an item against a query, all of whose keys must hold. */
function matches(query) {
  const tests = Object.entries(query).filter(([, value]) => value).map(([key, value]) => filterTest(key, value));
  return item => tests.every(test => test(item));
}
