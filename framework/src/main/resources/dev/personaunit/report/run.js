// The report's data, joined up, and the links that choose items.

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

/** The address of some items. See `matches` for the keys. */
const address = query => '#' + new URLSearchParams(Object.entries(query).filter(([, value]) => value));
const itemLink = (query, ...words) => el('a', {href: address(query)}, words);
const tagQuery = tags => Object.fromEntries(Object.entries(tags).map(([name, value]) => ['tag.' + name, value]));

const FILTERS = {
  all: () => true,
  broken: item => item.count > 0,
  changed: item => item.worse || item.better,
  errors: item => item.errors,
  unstable: item => item.unstable,
};

function strings(value) {
  return typeof value === 'string' ? [value] : Object.values(value ?? {}).flatMap(strings);
}

function searchable(item) {
  item.text ??= strings([item.id, item.title, item.tags, item.errors, item.outcomes]).join('\n').toLowerCase();
  return item.text;
}

/** The test of an item against a query, all of whose keys must hold. */
function matches(query) {
  const tests = Object.entries(query).filter(([, value]) => value).map(([key, value]) => {
    const words = value.toLowerCase().split(/\s+/);
    switch (key) {
      case 'in': return item => item.evaluation.id === value;
      case 'item': return item => item.id === value;
      case 'show': return Object.hasOwn(FILTERS, value) ? FILTERS[value] : FILTERS.all;
      case 'search': return item => words.every(word => searchable(item).includes(word));
      case 'against': case 'worse': case 'better': return item => item[key]?.includes(value);
      default: return item => item.tags[key.replace('tag.', '')] === value;
    }
  });
  return item => tests.every(test => test(item));
}
