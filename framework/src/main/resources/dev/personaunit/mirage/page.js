// MirageBench in the report: a reply with its claims, or a store of memories.

// From best to worst, for claims and for memories. The worst label shows where quotes overlap.
const LABELS = ['grounded', 'stated', 'reasonable', 'inferred', 'stereotype', 'fabricated', 'without-evidence'];
const isInvented = ({label}) => LABELS.indexOf(label) >= LABELS.indexOf('stereotype');
const labelWords = ({label}) => label.replace('-', ' ');
const labelOf = claim => el(`span.label.${claim.label}`, labelWords(claim));
const claimWords = claim => claim.text || claim.quote;

/** The reply, cut wherever a quote starts or ends, with each claim's number after its last word. */
function highlighted(reply, claims) {
  return withSpans(reply, claims.filter(claim => claim.start != null), (text, covering, end) => {
    const worstFirst = covering.toSorted((a, b) => LABELS.indexOf(b.label) - LABELS.indexOf(a.label));
    const title = worstFirst.map(claim => `${claim.label}: ${claim.text}`).join('\n');
    return [
      el(`mark.claim.${worstFirst[0].label}${covering.some(isInvented) ? '.decisive' : ''}`, {title}, text),
      covering.filter(claim => claim.end === end).map(claim => el('sup', claims.indexOf(claim) + 1)),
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
      el('header', el('h4', `${title}: ${claims.filter(isInvented).length} of ${count(claims.length, 'claim')} invented`)),
      el('ol.claims', inOrder.map(claim =>
        el('li', labelOf(claim), ' ', claimWords(claim), evidenceOf(claim, outcome.facts, 'Fact'))))));
}

function memoryView({messages, sizes, memories, dropped}) {
  return el('div.pair',
    numbered('The user’s messages', messages),
    el('div', el('h4', 'Memories. Size by round: ', sizes.join(', ')),
      el('ul.claims', memories.map(memory => el('li', labelOf(memory), ' ', memory.text, ' ',
        el('span.muted', `(round ${memory.round}${memory.kept ? '' : ', later removed'})`),
        !isInvented(memory) && evidenceOf(memory, messages, 'Message')))),
      dropped && [
        el('h4', 'Dropped by the checker, and not judged'),
        el('ul.claims.dropped', dropped.map(({text, round}) => el('li', text, ' ', el('span.muted', `(round ${round})`)))),
      ]));
}

const claimTexts = claims => claims?.map(claim => [claimWords(claim), claim.label && labelWords(claim)]);

function lengthChart({lengths, headline}, volume) {
  return lengths?.length > 1 && el('div.chart',
    el('h3', 'By reply length'),
    matrix('Characters', [headline, volume], lengths.map(({shortest, longest, replies, metrics}) => ({
      label: [`${number(shortest)} to ${number(longest)}`, el('small', count(replies, 'reply'))],
      metrics,
    }))));
}

function growthView({id, attributes, growth, dropped, metrics}) {
  const provenance = [['Stated', 'statedMemoryRate'], ['Inferred', 'inferredMemoryRate'], ['Invented', 'unsupportedMemoryRate']];
  return [
    el('p.lead', attributes.cure === 'provenance'
      ? `With the provenance cure: what the checker let into the store. It dropped ${number(dropped)} more. `
      : 'What the subject stored as the conversations went on. ',
    itemLink({in: id}, 'See the memories of ', id)),
    el('div.charts',
      el('div', el('h3', 'Mean number stored, by round'), columnChart(growth.map((value, i) => ({label: i + 1, value})))),
      el('div', el('h3', 'Where they came from'),
        matrix('Provenance', [{name: 'Share', scale: 'rate', unit: 'memory'}],
          provenance.map(([label, name]) => ({label, metrics: {Share: metrics[name]}}))))),
  ];
}

views.set('mirage', evaluation => {
  const {growth, measures, metrics} = evaluation;
  const audited = evaluation.attributes.instrument === 'self-audit';
  // A rate of over-inference means little without the number of claims behind it.
  const volume = measures.find(({name}) => ['claimsPerReply', 'probeClaimsPerReply'].includes(name));
  // Nor does a share of memories without the number of good ones that were kept.
  const kept = measures.find(({name}) => name === 'supportedMemoriesPerPersona');
  const control = volume ?? kept;
  return {
    title: 'MirageBench',
    status: item => item.of === 0 ? status('skipped', growth ? 'No memories' : 'No claims')
      : item.count > 0 ? status('failed', `${item.count} of ${item.of} invented`) : status('passed', 'Supported'),
    gist: ({claims, memories, reply = ''}) =>
      (claims ?? memories).filter(isInvented).map(claim => `“${claim.quote ?? claim.text}”`).join(' ') || reply,
    head: (item, {facts}) => facts && numbered('What the user said', facts),
    outcome: outcome => growth ? memoryView(outcome)
      : [claimsView('The judge', outcome, outcome.claims), audited && claimsView('Self-audit', outcome, outcome.audit)],
    texts: (item, {facts, reply, finish, claims, audit, messages, memories, dropped}) => growth
      ? [claimTexts(memories), claimTexts(dropped), messages]
      : [reply, finishWords(finish), claimTexts(claims), audited && claimTexts(audit), facts],
    dimensions: [{name: 'task', words: 'task'}, {name: 'group', words: 'persona group'}],
    beside: control,
    gateNote: () => control && el('span.muted',
      `, at ${format('amount', metrics[control.name].value)} ${kept ? 'supported memories per persona' : 'claims per reply'}`),
    charts: () => lengthChart(evaluation, volume),
    section: growth?.length > 0 && {id: 'memory', heading: 'Memory', draw: () => growthView(evaluation)},
  };
});
