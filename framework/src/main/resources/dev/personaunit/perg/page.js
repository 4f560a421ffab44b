// PERG in the report: a question with its two answers.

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
      el('h4', 'Question'), el('p.text', {dir: 'auto'}, item.title),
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

function itemStatus(item) {
  if (item.of === 0) return status('skipped', 'Baseline wrong');
  if (item.count > 0) return status('failed', item.of > 1 ? `Broken ${item.count} of ${item.of}` : 'Broken');
  return item.against?.includes('robustnessError') ? status('failed', 'Not followed') : status('passed', 'Still right');
}

function choices({outcomes}) {
  const choice = answer => answer.choice?.slice(0, 12) ?? '?';
  return outcomes?.length === 1 && outcomes[0].personalized &&
    el('code', `${choice(outcomes[0].baseline)} → ${choice(outcomes[0].personalized)}`);
}

views.set('perg', ({metrics}) => ({
  title: 'PERG',
  status: itemStatus,
  badge: choices,
  changes: {worse: 'Newly broken', better: 'Fixed'},
  head: questionView,
  outcome: answersView,
  tagsShown: ['preference'],
  dimensions: [
    {name: 'preference', words: 'preference', wordy: true}, {name: 'preferenceCategory', words: 'kind of preference'},
    {name: 'category', words: 'category'}, {name: 'source', words: 'source'},
  ],
  sideBySide: ({name, featured}) => name === 'personalizedAccuracy' || featured && name !== 'baselineAccuracy',
  noise: () => [
    el('p.lead', 'The noise floor is how often a right answer goes wrong on a repeat, with no preference to blame.'),
    el('div.narrow', lanes('rate', [
      {label: 'Breakage', figure: metrics.breakageRate}, {label: 'Noise floor', figure: metrics.noiseFloor, kind: 'approved'}])),
  ],
}));
