// The item list. Its state is the address's fragment, so every view of it can be linked to.

const PAGE_SIZE = 15;

const isWorse = item => item.worse?.includes(item.evaluation.headline.name);
const isBetter = item => item.better?.includes(item.evaluation.headline.name);
const urgency = item => item.errors ? 0 : isWorse(item) ? 1 : item.count > 0 ? 2 : FILTERS.changed(item) ? 3 : 4;
const allItems = evaluations.flatMap(evaluation => evaluation.list).sort((a, b) => urgency(a) - urgency(b));

function gist(item) {
  const [first] = item.outcomes ?? [];
  return (item.title ?? item.errors?.[0] ?? (first ? item.evaluation.view.gist(first) : '')).slice(0, 300);
}

function badges(item) {
  const {changes, badge} = item.evaluation.view;
  const change = isWorse(item) ? changes.worse : isBetter(item) ? changes.better : FILTERS.changed(item) && 'Changed';
  return [[change, item.unstable && 'Unstable'].map(word => word && el('span.badge', word)), badge(item)];
}

function outcomeViews(item) {
  const {view, repeats} = item.evaluation;
  return item.outcomes.map((outcome, i) => [
    i === 0 && view.head(item, outcome),
    repeats > 1 && el('p.repeat', `Repeat ${outcome.repeat + 1} of ${repeats}`),
    view.outcome(outcome),
  ]);
}

function itemBody(item) {
  const about = [
    ...Object.entries(item.tags).filter(([name, value]) => value && !item.evaluation.view.tagsShown.includes(name)),
    ['counts against', item.against?.join(', ')],
    ['worse than approved in', item.worse?.join(', ')],
    ['better than approved in', item.better?.join(', ')],
  ];
  return el('div.body',
    item.errors?.map(error => el('pre', error)),
    item.outcomes ? outcomeViews(item) : [el('p.text', item.title), el('p.muted', 'Its replies are left out of this page.')],
    approvedReplies(item),
    el('footer', itemLink({in: item.evaluation.id, item: item.id}, 'Link to this item'),
      about.map(([name, value]) => value && el('small', name, ': ', value))));
}

function itemRow(item, open) {
  const row = el('details.item', el('summary',
    item.errors ? status('error', 'Error') : item.evaluation.view.status(item),
    el('span.gist', el('span', {dir: 'auto'}, gist(item)), el('small', item.id, evaluations.length > 1 && ` · ${item.evaluation.id}`)),
    el('span.badges', badges(item))));
  const draw = () => row.childElementCount === 1 && row.append(itemBody(item));
  row.addEventListener('toggle', draw);
  row.open = open;
  if (open) draw();
  return row;
}

/** The section, and the function that makes it follow the address. */
function itemsSection() {
  let query = {};
  const change = keys => {
    query = {...query, item: '', ...keys};
    history.replaceState(null, '', address({show: 'all', ...query}));
    draw(0);
  };
  const search = el('input', {type: 'search', placeholder: 'Search ids, questions and replies', 'aria-label': 'Search items',
    oninput: () => change({search: search.value})});
  const scope = el('select', {'aria-label': 'Evaluation of the items', onchange: () => change({in: scope.value})},
    el('option', {value: ''}, 'All evaluations'), evaluations.map(({id}) => el('option', {value: id}, id)));
  const filters = Object.keys(FILTERS)
    .filter(name => name !== 'unstable' || evaluations.some(evaluation => evaluation.repeats > 1))
    .map(name => el('button', {type: 'button', value: name, onclick: () => change({show: name})}));
  const [chips, list, pager] = [el('p.controls'), el('div.items'), el('p.controls')];
  const position = el('p.position', {role: 'status', tabindex: -1});

  function draw(start) {
    const candidates = allItems.filter(matches({...query, show: ''}));
    const found = candidates.filter(matches({show: query.show}));
    const end = Math.min(found.length, start + PAGE_SIZE);
    for (const button of filters) {
      fill(button, capital(button.value), ' ', el('b', number(candidates.filter(FILTERS[button.value]).length)));
      button.ariaPressed = button.value === (query.show || 'all');
    }
    fill(chips, Object.entries(query).filter(([key, value]) => value && !['in', 'show', 'search'].includes(key))
      .map(([key, value]) => el('button.chip', {type: 'button', title: 'Remove this filter', onclick: () => {
        change({[key]: ''});
        position.focus();
      }}, `${key.replace('tag.', '')}: ${value} ✕`)));
    fill(position, found.length === 0 ? 'No item matches.' : `${number(start + 1)} to ${number(end)} of ${count(found.length, 'item')}`);
    fill(list, found.slice(start, end).map(item => itemRow(item, found.length === 1 || Boolean(query.item))));
    const turn = (words, to) => el('button', {type: 'button', onclick: () => {
      draw(to);
      position.focus();
    }}, words);
    fill(pager, start > 0 && turn('Previous', start - PAGE_SIZE), end < found.length && turn('Next', end));
  }

  const element = section('items', 'Items',
    data.mostInFull && `This run is large, so only broken and changed items keep their replies here, and at most ${
      number(data.mostInFull)} of them. The CSV files beside this page list every item’s results.`,
    el('div.controls', {role: 'search'}, search, evaluations.length > 1 && scope, el('span.filters', filters)),
    chips, position, list, pager);

  function follow() {
    if (!location.hash.includes('=')) return;
    query = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
    search.value = query.search ?? '';
    scope.value = query.in ?? '';
    draw(0);
    element.scrollIntoView();
    position.focus({preventScroll: true});
  }

  draw(0);
  return {element, follow};
}
