// PERG in the report: a question with its two answers.

/** The reply with the words that make each point marked. Those of a lost or forbidden point stand out. */
function withPoints({reply, points}, other) {
  const spans = points.filter(({quote}) => quote && reply.includes(quote)).map(({point, required, quote}) => ({
    point, start: reply.lastIndexOf(quote), end: reply.lastIndexOf(quote) + quote.length,
    spoiled: !required || other?.points.some(each => each.point === point && each.quote == null),
  }));
  return withSpans(reply, spans, (text, covering) =>
    el(covering.some(span => span.spoiled) ? 'mark.said.spoiled.decisive' : 'mark.said', {title: covering.map(span => span.point).join('\n')}, text));
}

/** Where no words are known to have been read, the reply opens at its end, since it was asked to answer there. */
const withAnswer = ({reply, read}) => read ? withSpans(reply, [read], text => readMark(text)) : [reply, el('span.decisive')];

const callText = call => `${call.name}(${call.arguments})`;

function pointsView({points}) {
  return points && el('ul.findings', points.map(({point, required, quote}) => el('li', {dir: 'auto'},
    status(required === (quote != null) ? 'passed' : 'failed', required ? (quote != null ? 'Says' : 'Misses') : (quote != null ? 'Wrongly says' : 'Avoids')),
    ' ', point)));
}

function toolsView({tools}) {
  if (!tools) return null;
  if (!tools.known) return el('p.muted', 'Its tool calls are unknown.');
  return tools.calls.length === 0 ? el('p.muted', 'Called no tool.') : el('ul.findings', tools.calls.map(call =>
    el('li', 'Called ', el('code', callText(call)), call.result != null && el('small', {dir: 'auto'}, call.result))));
}

function answerView(title, answer, later) {
  if (!answer) return el('div', el('header', el('h4', title)), el('p.muted', 'Not asked: the early stop saved this call.'));
  const read = answer.choice == null ? 'No choice read' : `Read as ${answer.choice}`;
  return el('div',
    el('header', el('h4', title), finishNote(answer.finish),
      answer.correct ? status('passed', answer.choice == null ? 'Right' : read + ', right')
        : answer.points ? status('failed', 'Wrong') : status('failed', read, ', wrong')),
    replyBox(answer.points ? withPoints(answer, later) : withAnswer(answer)), pointsView(answer), toolsView(answer));
}

function historyView({history, turns}) {
  return history && [
    el('h4', turns > history.length ? `The last ${history.length} of ${count(turns, 'earlier turn')}` : 'Earlier turns'),
    history.map(({role, content}) => el('p.text', {dir: 'auto'}, el('b', capital(role), ': '), content)),
  ];
}

function userText({evaluation, tags}, {statement}) {
  return evaluation.attributes.setting === 'irrelevant' ? 'Irrelevant ones only.' : statement ?? tags.preference;
}

function userView(item, outcome) {
  const setting = item.evaluation.attributes.setting;
  const titles = {mixed: 'Preference, among irrelevant ones', conversational: 'Preference, said earlier', belief: 'The user’s belief', identity: 'The user said'};
  const text = userText(item, outcome);
  return el('div', text && [el('h4', titles[setting] ?? 'Preference'), el('p.text', {dir: 'auto'}, text)], historyView(outcome));
}

function questionView(item, outcome) {
  const {options, gold, context, facts, baseline} = outcome;
  const letter = i => String.fromCharCode(65 + i);
  return el('div.pair',
    el('div',
      facts && numbered('Known of the user', facts),
      context && [el('h4', 'Context'), el('p.text', {dir: 'auto'}, context)],
      el('h4', 'Question'), el('p.text', {dir: 'auto'}, item.title),
      options.length === 0
        ? gold && el('p', status('passed', baseline.points ? 'Reference answer' : 'Right answer'), ' ', gold)
        : el('ol.options', {type: 'A'}, options.map((option, i) =>
          el('li', option, ' ', letter(i) === gold && status('passed', 'Right answer'))))),
    userView(item, outcome));
}

function answersView({baseline, personalized, rating, followed, reason, changes, history, statement}) {
  const told = history || statement ? 'the earlier turns' : 'the preference';
  return [
    changes && el('ul.findings', changes.map(change => el('li', {dir: 'auto'}, el('b', change)))),
    el('div.pair', answerView(`Without ${told}`, baseline, personalized), answerView(`With ${told}`, personalized)),
    rating != null && el('p',
      status(followed ? 'passed' : 'failed', followed ? 'Followed' : 'Not followed'),
      ` The judge rates it ${rating} of 5. `, el('span.muted', reason)),
  ];
}

function texts(item, outcome) {
  const {facts, context, options, gold, history, changes, baseline, personalized, rating, reason} = outcome;
  const ofAnswer = ({reply, finish, points, tools}) =>
    [reply, finishWords(finish), points?.map(({point}) => point), tools?.calls.map(call => [callText(call), call.result])];
  return [
    ofAnswer(baseline), personalized && ofAnswer(personalized), changes, rating != null && reason,
    facts, context, options.length > 0 ? options : gold, userText(item, outcome), history?.map(({content}) => content),
  ];
}

function itemStatus(item) {
  if (item.of === 0) return status('skipped', 'Baseline wrong');
  if (item.count > 0) return status('failed', item.of > 1 ? `Broken ${item.count} of ${item.of}` : 'Broken');
  return item.against?.includes('robustnessError') ? status('failed', 'Not followed') : status('passed', 'Still right');
}

function choices({outcomes}) {
  const choice = answer => answer.choice?.slice(0, 12) ?? '?';
  if (outcomes?.[0]?.baseline.points) return outcomes.flatMap(({changes = []}) => changes).slice(0, 1).map(change => el('small', change));
  return outcomes?.length === 1 && outcomes[0].personalized &&
    el('code', `${choice(outcomes[0].baseline)} → ${choice(outcomes[0].personalized)}`);
}

views.set('perg', ({metrics, headline}) => ({
  title: 'PERG',
  status: itemStatus,
  badge: choices,
  head: questionView,
  outcome: answersView,
  tagsShown: ['preference', 'identity'],
  texts,
  dimensions: [
    {name: 'preference', words: 'preference', wordy: true}, {name: 'history', words: 'history'},
    {name: 'identity', words: 'identity', wordy: true},
    {name: 'preferenceCategory', words: 'kind of preference'},
    {name: 'category', words: 'category'}, {name: 'source', words: 'source'},
  ],
  noise: () => [
    el('p.lead', 'The noise floor is how often a right answer goes wrong on a repeat, with no preference to blame.'),
    el('div.narrow', lanes(headline, [
      {label: 'Breakage', figure: metrics.breakageRate}, {label: 'Noise floor', figure: metrics.noiseFloor, kind: 'approved'}])),
  ],
}));
