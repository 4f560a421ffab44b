// The address alone says what the page shows, so that Back, Forward and a copied link all give the view they name.

/** Keys that an address may have more than once. */
const LIST_KEYS = ['open', 'closed'];
// Marks an entry of the history, whose scroll position the browser then restores by itself.
const VISITED = 'visited';
const followers = [];

/** The address of a view. Its `at` names the part of the page to go to, and is all that a plain fragment gives. */
function address({at = 'items', ...keys}) {
  const pairs = Object.entries(keys).flatMap(([key, values]) => [values].flat().filter(Boolean).map(value => [key, value]));
  return '#' + (pairs.length === 0 ? at : new URLSearchParams(at === 'items' ? pairs : [...pairs, ['at', at]]));
}

/** The view that an address names. */
function addressed(hash = location.hash) {
  const isPlain = !hash.includes('=');
  const keys = new URLSearchParams(isPlain ? {at: hash.slice(1)} : hash.slice(1));
  return {at: 'items', ...Object.fromEntries(keys), ...Object.fromEntries(LIST_KEYS.map(key => [key, keys.getAll(key)]))};
}

const itemLink = (query, ...words) => el('a', {href: address(query)}, words);

/** Has a part of the page drawn from the address, at the start and at each change. */
const followAddress = draw => followers.push(draw);
const drawAddressed = () => followers.forEach(draw => draw(addressed()));

function showView(view, {replace = false} = {}) {
  const isNew = address(view) !== address(addressed());
  history[isNew && !replace ? 'pushState' : 'replaceState'](VISITED, '', address(view));
  drawAddressed();
}

/** Changes some keys of the view, and keeps the others. */
const changeView = (keys, options) => showView({...addressed(), ...keys}, options);

function goToAddressed() {
  const {at, open} = addressed();
  const target = at === 'items' && open.length > 0 && document.querySelector('.item[open]') || at && document.getElementById(at);
  if (!target) return;
  target.scrollIntoView();
  target.tabIndex = -1;
  target.focus({preventScroll: true});
}

function startFollowingAddress() {
  const arrive = () => {
    drawAddressed();
    if (history.state !== VISITED) goToAddressed();
    history.replaceState(VISITED, '');
  };
  addEventListener('popstate', arrive);
  addEventListener('click', event => {
    const hash = event.target.closest('a[href^="#"]')?.hash;
    if (!hash || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    // A link to a part of the page leaves the list as it is, and so its address must go on saying what that is.
    showView(hash.includes('=') ? addressed(hash) : {...addressed(), at: hash.slice(1)});
    goToAddressed();
  });
  arrive();
}
