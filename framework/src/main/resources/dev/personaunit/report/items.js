// One item of the list: its line, and what it shows when it is open.

/** About as much of a gist as a phone shows. */
const GIST_IN_VIEW = 40;

const isWorse = item => item.worse?.includes(item.evaluation.headline.name);
const isBetter = item => item.better?.includes(item.evaluation.headline.name);
const urgency = item => item.errors ? 0 : isWorse(item) ? 1 : item.count > 0 ? 2 : FILTERS.changed(item) ? 3 : 4;
const allItems = evaluations.flatMap(evaluation => evaluation.list).sort((a, b) => urgency(a) - urgency(b));

function gist(item) {
  const [first] = item.outcomes ?? [];
  return (item.title ?? item.errors?.[0] ?? (first ? item.evaluation.view.gist(first) : '')).slice(0, 300);
}

function badges(item) {
  const {words, view} = item.evaluation;
  const change = isWorse(item) ? words.worse : isBetter(item) ? words.better : FILTERS.changed(item) && 'changed';
  return [[change, item.unstable && 'unstable'].map(word => word && el('span.badge', capital(word))), view.badge(item)];
}

function outcomeViews(item) {
  const {view, repeats} = item.evaluation;
  return item.outcomes.map((outcome, i) => [
    i === 0 && view.head(item, outcome),
    repeats > 1 && el('p.repeat', `Repeat ${outcome.repeat + 1} of ${repeats}`),
    view.outcome(outcome),
  ]);
}

/** The tags that its outcomes do not already show. */
function footerTags({tags, outcomes, evaluation}) {
  return Object.entries(tags).filter(([name, value]) => value && !(outcomes?.length > 0 && evaluation.view.tagsShown.includes(name)));
}

const isInOthers = item => allItems.some(other => other.id === item.id && other !== item);

function itemBody(item) {
  const about = [
    ...footerTags(item),
    ['counts against', item.against?.join(', ')],
    ['worse than approved in', item.worse?.join(', ')],
    ['better than approved in', item.better?.join(', ')],
  ];
  return el('div.body',
    item.errors?.map(error => el('pre', error)),
    item.outcomes ? outcomeViews(item) : [el('p.text', item.title), el('p.muted', 'Its replies are left out of this page.')],
    approvedReplies(item),
    el('footer', itemLink({in: item.evaluation.id, item: item.id}, 'Link to this item'),
      isInOthers(item) && itemLink({item: item.id}, 'This item in every evaluation'),
      about.map(([name, value]) => value && el('small', name, ': ', value))));
}

function itemLine(item, terms) {
  const excerpt = hitExcerpt(item, terms, `${item.id}\0${gist(item).slice(0, GIST_IN_VIEW)}`);
  return el('summary',
    item.errors ? status('error', 'Error') : item.evaluation.view.status(item),
    el('span.gist',
      markHits(el('span', {dir: 'auto'}, gist(item)), terms),
      el('small', markHits(el('span', item.id), terms), evaluations.length > 1 && ` · ${item.evaluation.id}`),
      excerpt && markHits(el('small.excerpt', {dir: 'auto'}, excerpt), terms)),
    el('span.badges', badges(item)));
}

/** The row, and the function that opens or closes it as a view says. The address lists the rows that are not as they start. */
function itemRow(item, query, startsOpen) {
  const terms = searchTerms(query.search);
  const name = evaluations.length > 1 ? `${item.evaluation.id}/${item.id}` : item.id;
  const key = startsOpen ? 'closed' : 'open';
  const line = itemLine(item, terms);
  const element = el('details.item', line);
  line.addEventListener('click', event => {
    event.preventDefault();
    const names = addressed()[key];
    changeView({at: 'items', [key]: names.includes(name) ? names.filter(other => other !== name) : [...names, name]});
  });

  function follow(view) {
    const open = view[key].includes(name) !== startsOpen;
    if (open === element.open) return;
    element.open = open;
    element.querySelector('.body')?.remove();
    if (!open) return;
    element.append(markHits(itemBody(item), terms));
    element.querySelectorAll('.reply').forEach(scrollToMark);
  }

  return {element, follow};
}
