// What changed since the approved run, and the replies then and now.

const WORSE_AT_FIRST = 3;
const WORSE_AT_A_TIME = 10;
const DIFF_TAGS = {added: 'ins', removed: 'del', kept: 'span'};
const DIFF_SIGNS = {added: '+', removed: '−', kept: ''};

function diffLine({kind, text, skipped, start, end}) {
  return [
    skipped > 0 && el('div.gap', count(skipped, 'unchanged line')),
    el(`div.${kind}`, el('span.sign', DIFF_SIGNS[kind]), el(DIFF_TAGS[kind], {dir: 'auto'},
      text.slice(0, start), start < end && el('mark', text.slice(start, end)), text.slice(end))),
  ];
}

function causesView({prompt, settings, findings, notes}) {
  const lines = kind => count(prompt.filter(line => line.kind === kind).length, 'line');
  const value = text => text == null ? el('span.muted', 'not set') : el('code', text);
  return el('div.causes',
    prompt.length > 0 && [
      el('h3', 'Prompt ', el('small', `${lines('added')} added, ${lines('removed')} removed`)),
      el('div.diff', {tabindex: 0, role: 'group', 'aria-label': 'Changes to the prompt'}, prompt.map(diffLine)),
    ],
    settings.length > 0 && [
      el('h3', 'Model and parameters'),
      table('settings', ['Setting', 'Approved', 'Now'], settings.map(({name, approved, current}) => [name, value(approved), value(current)])),
    ],
    findings.map(finding => el('p.cause', finding)),
    notes.map(note => el('p.lack', status('note', 'Note'), el('span', note))));
}

function replySide(title, reply) {
  return el('div',
    el('header', el('h4', title), reply?.mark && el('b', {dir: 'auto'}, reply.mark)),
    reply ? el('div.reply-text', {dir: 'auto', tabindex: 0}, reply.text) : el('p.muted', 'None in that run.'));
}

/** A reply that did not change is folded away. */
function replyPair({label, approved, current, same}) {
  return same
    ? el('details.same', el('summary', `${capital(label)}: the same in both runs`, approved.mark && [' ', el('b', approved.mark)]),
      el('div.reply-text', {dir: 'auto', tabindex: 0}, approved.text))
    : el('div.then-now', replySide(`${capital(label)}, approved`, approved), replySide(`${capital(label)}, now`, current));
}

const pairsOf = ({since}, id) => since.moved.items.find(item => item.id === id)?.pairs;

function worseItem({evaluation, id, title, metric, repeat}) {
  const about = [`worse in ${metric}`, evaluations.length > 1 && evaluation.id,
    evaluation.repeats > 1 && `repeat ${repeat + 1} of ${evaluation.repeats}`];
  return el('article.worse-item', {tabindex: -1},
    el('header', itemLink({in: evaluation.id, item: id}, id), el('small', about.filter(Boolean).join(' · '))),
    title !== '' && el('p.asked', {dir: 'auto'}, title),
    pairsOf(evaluation, id).filter(pair => pair.repeat === repeat).map(replyPair));
}

/** Those of the evaluations whose gates failed come first. */
function worseItemsView() {
  const waiting = evaluations.filter(({since}) => !since.moved.lack)
    .toSorted((a, b) => b.since.moved.regressed - a.since.moved.regressed)
    .flatMap(evaluation => evaluation.since.moved.worse.map(item => ({...item, evaluation})));
  if (waiting.length === 0) return null;
  const inAll = evaluations.reduce((sum, {since}) => sum + since.moved.worseInAll, 0);
  const leftOut = inAll - waiting.length;
  const [list, foot] = [el('div.worse-items'), el('p.worse-foot')];
  const draw = most => {
    const drawn = waiting.splice(0, most).map(worseItem);
    list.append(...drawn);
    fill(foot, waiting.length > 0
      ? el('button', {type: 'button', onclick: () => draw(WORSE_AT_A_TIME).focus()}, `Show ${Math.min(waiting.length, WORSE_AT_A_TIME)} more`)
      : leftOut > 0 && el('span.muted', `This page lacks the approved replies of the other ${number(leftOut)}.`));
    return drawn[0];
  };
  draw(WORSE_AT_FIRST);
  return [el('h3', count(inAll, 'item'), ' got worse'), list, foot];
}

/** For an open item that moved: its replies in both runs, or why they are not here. */
function approvedReplies({evaluation, id, worse, better}) {
  const pairs = pairsOf(evaluation, id);
  if (!pairs) {
    return (worse || better) && el('p.muted.since-approved', evaluation.since.moved.lack ||
      'So many items changed that this one’s approved replies are left out. They are in the folder beside the approved run.');
  }
  return el('div.since-approved', el('h3', 'Since the approved run'), pairs.map((pair, i) => [
    evaluation.repeats > 1 && pair.repeat !== pairs[i - 1]?.repeat && el('h4', `Repeat ${pair.repeat + 1} of ${evaluation.repeats}`),
    replyPair(pair),
  ]));
}
