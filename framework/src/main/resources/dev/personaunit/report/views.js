// How a benchmark's evaluations are drawn, and the pieces that benchmarks' scripts share.

/** By a benchmark's key: a function from an evaluation to the parts of the plain view that it replaces. */
const views = new Map();

const plainView = evaluation => ({
  title: evaluation.benchmark,
  // An item's line in the list. Its count and its of are those of the headline metric.
  status: item => item.of === 0 ? status('skipped', 'Not counted')
    : item.count === 0 ? status('passed', 'Passed')
      : status('failed', item.of > 1 ? `${item.count} of ${item.of} ${evaluation.words.failed}` : capital(evaluation.words.failed)),
  gist: outcome => outcome.text,
  badge: item => null,
  // An open item: what its repeats share, each outcome, and the tags that those already show.
  head: (item, outcome) => null,
  outcome: outcome => el('p.text', {dir: 'auto'}, outcome.text),
  tagsShown: [],
  // What a search looks through: the texts of the data that `head` and `outcome` show, in lists of any depth.
  texts: (item, outcome) => outcome.text,
  // The charts of slices, as {name, words, wordy}, and a second metric to show in them.
  dimensions: Object.keys(evaluation.slices).map(name => ({name, words: name})),
  beside: null,
  // What follows a gate on the headline, the lines on noise and the charts; and a section of the evaluation's own.
  gateNote: () => null,
  noise: () => null,
  charts: () => null,
  section: null,
});

const finishWords = finish => finish !== 'complete' && (finish === 'refused' ? 'Refused' : 'Cut off');
const finishNote = finish => finishWords(finish) && status('error', finishWords(finish));

/** A long reply scrolls. It opens at its first element of the class `decisive`. */
const replyBox = (...content) => el('div.reply', {dir: 'auto', tabindex: 0}, content);

/** Brings a reply's first search hit into view, or else the words that decided. */
function scrollToMark(box) {
  const mark = box.querySelector('.hit') ?? box.querySelector('.decisive');
  if (mark) box.scrollTop = mark.offsetTop - box.clientHeight / 3;
}

/** A text cut wherever a span of {start, end} starts or ends. Each covered piece is drawn from its text, its spans and its end. */
function withSpans(text, spans, draw) {
  const cuts = [...new Set([0, text.length, ...spans.flatMap(({start, end}) => [start, end])])].sort((a, b) => a - b);
  return cuts.slice(1).map((end, i) => {
    const covering = spans.filter(span => span.start <= cuts[i] && end <= span.end);
    return covering.length === 0 ? text.slice(cuts[i], end) : draw(text.slice(cuts[i], end), covering, end);
  });
}

const readMark = (...words) => el('mark.read.decisive', {title: 'Read as the answer'}, words);

const numbered = (title, lines) => el('div', el('h4', title), el('ol.options', lines.map(line => el('li', {dir: 'auto'}, line))));
