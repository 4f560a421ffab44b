// How a benchmark's evaluations are drawn, and the pieces that benchmarks' scripts share.

/** By a benchmark's key: a function from an evaluation to the parts of the plain view that it replaces. */
const views = new Map();

const plainView = evaluation => ({
  title: evaluation.benchmark,
  // An item's line in the list. Its count and its of are those of the headline metric.
  status: item => item.of === 0 ? status('skipped', 'Not counted')
    : item.count === 0 ? status('passed', 'Passed') : status('failed', item.of > 1 ? `${item.count} of ${item.of} failed` : 'Failed'),
  gist: outcome => outcome.text,
  badge: item => null,
  changes: {worse: 'Worse', better: 'Better'},
  // An open item: what its repeats share, each outcome, and the tags that those already show.
  head: (item, outcome) => null,
  outcome: outcome => el('p.text', {dir: 'auto'}, outcome.text),
  tagsShown: [],
  // The charts of slices, as {name, words, wordy}, and a second metric to show in them.
  dimensions: Object.keys(evaluation.slices).map(name => ({name, words: name})),
  beside: null,
  // Which metrics stand side by side with other evaluations'; null to stay out of that.
  sideBySide: measure => measure.featured,
  // What follows a gate on the headline, the lines on noise and the charts; and a section of the evaluation's own.
  gateNote: () => null,
  noise: () => null,
  charts: () => null,
  section: null,
});

const finishNote = finish => finish !== 'complete' && status('error', finish === 'refused' ? 'Refused' : 'Cut off');
const replyBox = (...content) => el('div.reply', {dir: 'auto', tabindex: 0}, content);

const numbered = (title, lines) => el('div', el('h4', title), el('ol.options', lines.map(line => el('li', {dir: 'auto'}, line))));
