// What a search matches, and how its hits are shown.

const EXCERPT_BEFORE = 24;
const EXCERPT_AFTER = 200;

/** A pattern for each word, and for each phrase in quotes. Case, spacing and the shape of an apostrophe do not count. */
function searchTerms(search = '') {
  const pattern = term => term.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&').replace(/['‘’]/g, '[\'‘’]').replace(/\s+/g, '\\s+');
  return [...search.matchAll(/["“”„]([^"“”]*)["“”]?|[^\s"“”„]+/g)]
    .map(([word, phrase]) => (phrase ?? word).trim())
    .filter(Boolean)
    .map(term => new RegExp(pattern(term), 'giu'));
}

/** The texts that an open item shows. Its data also holds words that it does not, which must not match. */
function textsOf(item) {
  const ofOutcomes = () => item.outcomes?.map(outcome => item.evaluation.view.texts(item, outcome));
  item.texts ??= [item.id, item.title, item.errors, ofOutcomes(), footerTags(item).map(([, value]) => value)].flat(Infinity).filter(Boolean);
  return item.texts;
}

const hasAllTerms = (item, terms) => terms.every(term => textsOf(item).some(text => text.search(term) >= 0));

/** The words around the first hit that the item's line does not already show. */
function hitExcerpt(item, terms, line) {
  const term = terms.find(each => line.search(each) < 0);
  if (!term) return null;
  const text = textsOf(item).find(each => each.search(term) >= 0);
  const start = text.search(term);
  const lead = start <= EXCERPT_BEFORE ? text.slice(0, start) : '…' + text.slice(start - EXCERPT_BEFORE, start).replace(/^\S*\s/, '');
  return lead + text.slice(start, start + EXCERPT_AFTER);
}

/** An element's text nodes, grouped into passages. A passage runs on through marks and the numbers of notes. */
function passagesIn(element) {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const nodes = [];
  while (walker.nextNode()) nodes.push(walker.currentNode);
  const searched = nodes.filter(node => !node.parentElement.closest('h4, sup, a'));
  return Map.groupBy(searched, node => node.parentElement.closest(':not(mark)')).values();
}

function markHits(element, terms) {
  for (const nodes of terms.length > 0 ? passagesIn(element) : []) {
    const passage = nodes.map(node => node.data).join('');
    const hits = terms.flatMap(term => [...passage.matchAll(term)]).map(hit => ({start: hit.index, end: hit.index + hit[0].length}));
    let offset = 0;
    for (const node of nodes) {
      const own = hits.map(({start, end}) => ({start: Math.max(0, start - offset), end: Math.min(node.length, end - offset)}))
        .filter(({start, end}) => start < end);
      if (own.length > 0) node.replaceWith(fill(new DocumentFragment(), withSpans(node.data, own, text => el('mark.hit', text))));
      offset += node.length;
    }
  }
  return element;
}
