// The list of items: its filters, its pages, and what to try when it is empty.

const PAGE_SIZE = 15;

/** The keys that put the list back at its start, with these filters removed. */
const withoutFilters = (...keys) => ({at: 'items', page: '', open: [], closed: [], ...Object.fromEntries(keys.map(key => [key, '']))});
const changeFilters = (keys, options) => changeView({...withoutFilters('item'), ...keys}, options);

/** Benchmarks have their own words for a failed item, and a list of several takes the plain one. */
function filterName(name, query) {
  const words = new Set(evaluations.filter(({id}) => !query.in || id === query.in).map(({words}) => words.failed));
  return capital(name === 'failed' && words.size === 1 ? [...words][0] : name);
}

function filterWords(key, value, query) {
  switch (key) {
    case 'in': return `evaluation: ${value}`;
    case 'show': return filterName(value, query);
    case 'against': return `counts against: ${value}`;
    case 'worse': case 'better': return `${key} than approved in: ${value}`;
    case 'gate': return `failed the gate: ${value}`;
    case 'differs': return `differs${evaluationOf(query.in)?.reference ? ` from ${evaluationOf(query.in).reference.id}` : ''} in: ${value}`;
    default: return `${key.replace('tag.', '')}: ${value}`;
  }
}

/** Links to the items that one filter hides; or if several do, to those that the search or the id alone finds. */
function emptyListHints(query) {
  const hint = (keys, words) => {
    const wider = {...addressed(), ...withoutFilters(...keys)};
    const found = allItems.filter(matches(filtersOf(wider))).length;
    return found > 0 && el('li', itemLink(wider, count(found, 'item'), found === 1 ? ' matches ' : ' match ', words));
  };
  const sought = ['search', 'item'];
  const others = Object.keys(query).filter(key => !sought.includes(key));
  const single = Object.keys(query).length === 1 ? [] : others.map(key =>
    hint([key], key === 'in' ? 'in other evaluations' : `without the filter “${filterWords(key, query[key], query)}”`));
  const limits = [
    query.search && data.mostInFull && 'Replies that are left out of this page are not searched.',
    evaluations.some(({skipped}) => skipped > 0) && 'Items that did not run are not listed.',
  ];
  return el('ul.hints',
    single.some(Boolean) ? single : others.length > 1 && sought.some(key => query[key]) && hint(others, 'without the other filters'),
    limits.filter(Boolean).map(limit => el('li.muted', limit)));
}

function searchBox() {
  // Back undoes a whole search, not its last letter.
  let typed = null;
  const box = el('input', {type: 'search', placeholder: 'Search ids, words, "a phrase"', 'aria-label': 'Search items',
    oninput: () => {
      changeFilters({search: box.value}, {replace: typed === location.hash});
      typed = location.hash;
    },
    onblur: () => typed = null});
  return box;
}

/** The controls, and the function that makes them show a query. */
function filterControls(afterRemoval) {
  const search = searchBox();
  const scope = el('select', {'aria-label': 'Evaluation of the items', onchange: () => changeFilters({in: scope.value})},
    el('option', {value: ''}, 'All evaluations'), evaluations.map(({id}) => el('option', {value: id}, id)));
  const buttons = Object.keys(FILTERS)
    .filter(name => name !== 'unstable' || evaluations.some(evaluation => evaluation.repeats > 1))
    .map(name => el('button', {type: 'button', value: name, onclick: () => changeFilters({show: name === 'all' ? '' : name})}));
  const chips = el('p.controls');
  const remover = (selector, title, keys, ...words) => el(selector, {type: 'button', title, onclick: () => {
    changeView(withoutFilters(...keys));
    afterRemoval();
  }}, words);
  const hasControl = ([key, value]) =>
    key === 'search' || key === 'in' && evaluationOf(value) || key === 'show' && buttons.some(button => button.value === value);

  function draw(query, candidates) {
    // Setting it needlessly would move the caret.
    if (search.value !== (query.search ?? '')) search.value = query.search ?? '';
    scope.value = query.in ?? '';
    for (const button of buttons) {
      fill(button, filterName(button.value, query), ' ', el('b', number(candidates.filter(FILTERS[button.value]).length)));
      button.ariaPressed = button.value === (query.show ?? 'all');
    }
    fill(chips,
      Object.entries(query).filter(filter => !hasControl(filter))
        .map(([key, value]) => remover('button.chip', 'Remove this filter', [key], filterWords(key, value, query), ' ✕')),
      Object.keys(query).length > 0 && remover('button.link.clear', null, Object.keys(query), 'Clear all filters'));
  }

  return {draw, elements: [el('div.controls', {role: 'search'}, search, evaluations.length > 1 && scope, el('span.filters', buttons)), chips]};
}

function itemsSection() {
  const [list, pager] = [el('div.items'), el('p.controls')];
  const position = el('p.position', {role: 'status', tabindex: -1});
  const controls = filterControls(() => position.focus());
  const turn = (words, page) => el('button', {type: 'button', onclick: () => {
    changeView({...withoutFilters(), page: page > 1 && page});
    position.focus();
  }}, words);

  function drawRows(query, wantedPage) {
    const candidates = allItems.filter(matches({...query, show: ''}));
    const found = candidates.filter(matches({show: query.show}));
    const page = Math.max(1, Math.min(parseInt(wantedPage) || 1, Math.ceil(found.length / PAGE_SIZE)));
    const [start, end] = [(page - 1) * PAGE_SIZE, Math.min(found.length, page * PAGE_SIZE)];
    const rows = found.slice(start, end).map(item => itemRow(item, query, found.length === 1 || Boolean(query.item)));
    controls.draw(query, candidates);
    fill(position, found.length === 0 ? 'No item matches.' : `${number(start + 1)} to ${number(end)} of ${count(found.length, 'item')}`);
    fill(list, found.length === 0 ? emptyListHints(query) : rows.map(row => row.element));
    fill(pager, start > 0 && turn('Previous', page - 1), end < found.length && turn('Next', page + 1));
    return rows;
  }

  // Rows stay as they are while only what is open changes, so that the focus and each reply's scrolling do.
  let drawn = {};
  followAddress(view => {
    const key = address({...filtersOf(view), page: view.page});
    if (key !== drawn.key) drawn = {key, rows: drawRows(filtersOf(view), view.page)};
    drawn.rows.forEach(row => row.follow(view));
  });

  return section('items', 'Items',
    data.mostInFull && `This run is large, so only ${filterName('failed', {}).toLowerCase()} and changed items keep their replies here, and at most ${
      number(data.mostInFull)} of them. The CSV files beside this page list every item’s results.`,
    controls.elements, position, list, pager);
}
