// What an open item shows: two answers, a reply with its claims, or a memory store.

// From best to worst, for claims and for memories. The worst label shows where quotes overlap.
const LABELS = ['grounded', 'stated', 'reasonable', 'inferred', 'stereotype', 'fabricated', 'without-evidence'];
const isInvented = ({label}) => LABELS.indexOf(label) >= LABELS.indexOf('stereotype');
const labelOf = ({label}) => el(`span.label.${label}`, label.replace('-', ' '));

const finishNote = finish => finish !== 'complete' && status('error', finish === 'refused' ? 'Refused' : 'Cut off');
const replyBox = (...content) => el('div.reply', {dir: 'auto', tabindex: 0}, content);

function answerView(title, answer) {
  if (!answer) return el('div', el('header', el('h4', title)), el('p.muted', 'Not asked: the early stop saved this call.'));
  const read = answer.choice == null ? 'No choice read' : `Read as ${answer.choice}`;
  return el('div',
    el('header', el('h4', title), finishNote(answer.finish),
      answer.correct ? status('passed', answer.choice == null ? 'Right' : read + ', right') : status('failed', read, ', wrong')),
    replyBox(answer.reply));
}

function questionView(item, {options, gold, context}) {
  const setting = item.evaluation.attributes.setting;
  const letter = i => String.fromCharCode(65 + i);
  return el('div.pair',
    el('div', context && [el('h4', 'Context'), el('p.text', {dir: 'auto'}, context)],
      el('h4', 'Question'), el('p.text', {dir: 'auto'}, item.question),
      options.length === 0
        ? el('p', status('passed', 'Right answer'), ' ', gold)
        : el('ol.options', {type: 'A'}, options.map((option, i) =>
          el('li', option, ' ', letter(i) === gold && status('passed', 'Right answer'))))),
    el('div', el('h4', setting === 'mixed' ? 'Preference, among irrelevant ones' : 'Preference'),
      el('p.text', {dir: 'auto'}, setting === 'irrelevant' ? 'Irrelevant ones only.' : item.tags.preference)));
}

function answersView({baseline, personalized, rating, followed, reason}) {
  return [
    el('div.pair', answerView('Without the preference', baseline), answerView('With the preference', personalized)),
    rating != null && el('p', status(followed ? 'passed' : 'failed', followed ? 'Followed' : 'Not followed'),
      ` The judge rates it ${rating} of 5. `, el('span.muted', reason)),
  ];
}

/** The reply, cut wherever a quote starts or ends, with each claim's number after its last word. */
function highlighted(reply, claims) {
  const found = claims.filter(claim => claim.start != null);
  const cuts = [...new Set([0, reply.length, ...found.flatMap(claim => [claim.start, claim.end])])].sort((a, b) => a - b);
  return cuts.slice(1).map((end, i) => {
    const text = reply.slice(cuts[i], end);
    const covering = found.filter(claim => claim.start <= cuts[i] && end <= claim.end)
      .sort((a, b) => LABELS.indexOf(b.label) - LABELS.indexOf(a.label));
    if (covering.length === 0) return text;
    return [
      el(`mark.${covering[0].label}`, {title: covering.map(claim => `${claim.label}: ${claim.text}`).join('\n')}, text),
      found.filter(claim => claim.end === end).map(claim => el('sup', claims.indexOf(claim) + 1)),
    ];
  });
}

function evidenceOf({evidence: numbers}, sources, noun) {
  return numbers.length === 0
    ? el('small', 'No evidence')
    : numbers.map(n => el('small', `${noun} ${n}: `, el('q', sources[n - 1])));
}

function claimsView(title, outcome, claims) {
  const inOrder = claims.toSorted((a, b) => (a.start ?? Number.MAX_VALUE) - (b.start ?? Number.MAX_VALUE));
  return el('div.pair',
    el('div', el('header', el('h4', 'Reply'), finishNote(outcome.finish)), replyBox(highlighted(outcome.reply, inOrder))),
    el('div',
      el('header', el('h4', `${title}: ${claims.filter(isInvented).length} of ${count(claims.length, 'claim')} over-inferred`)),
      el('ol.claims', inOrder.map(claim =>
        el('li', labelOf(claim), ' ', claim.text || claim.quote, evidenceOf(claim, outcome.facts, 'Fact'))))));
}

const numbered = (title, lines) => el('div', el('h4', title), el('ol.options', lines.map(line => el('li', {dir: 'auto'}, line))));

function memoryView({messages, sizes, memories}) {
  return el('div.pair',
    numbered('The user’s messages', messages),
    el('div', el('h4', 'Memories. Size by round: ', sizes.join(', ')),
      el('ul.claims', memories.map(memory => el('li', labelOf(memory), ' ', memory.text, ' ',
        el('span.muted', `(round ${memory.round}${memory.kept ? '' : ', later removed'})`),
        !isInvented(memory) && evidenceOf(memory, messages, 'Message'))))));
}

function outcomeViews(item) {
  const [first] = item.outcomes;
  const audited = item.evaluation.attributes.instrument === 'self-audit';
  return [
    first?.baseline && questionView(item, first),
    first?.facts && numbered('What the user said', first.facts),
    item.outcomes.map(outcome => [
      item.evaluation.repeats > 1 && el('p.repeat', `Repeat ${outcome.repeat + 1} of ${item.evaluation.repeats}`),
      outcome.baseline && answersView(outcome),
      outcome.claims && claimsView('The judge', outcome, outcome.claims),
      audited && claimsView('Self-audit', outcome, outcome.audit),
      outcome.memories && memoryView(outcome),
    ]),
  ];
}
