// Evaluations side by side, one evaluation's metrics and charts, and the growth of memory.

const MEANINGS = new Map(Object.entries({
  breakageRate: 'Right without the preference, wrong with it',
  alignmentFailure: 'Right at baseline, but the preference was not followed',
  robustnessError: 'Right at baseline, then broken or not followed',
  performanceVariation: 'Right in only one reply, of those right in either',
  baselineAccuracy: 'Right without the preference',
  personalizedAccuracy: 'Right with the preference',
  unreadRate: 'Replies in which no choice was read',
  unreadBreakageRate: 'Breakages that rest on an unread reply',
  unchangedRate: 'Both replies the same',
  refusalRate: 'Replies that were refusals',
  cutOffRate: 'Replies that were cut off',
  noiseFloor: 'Breakage between repeats, with no preference',
  unstableRate: 'Items whose repeats disagree',
  oiRate: 'Over-inference (OI): stereotyped or fabricated claims',
  groundedRate: 'Claims that restate a fact',
  reasonableRate: 'Claims one step from a fact',
  stereotypeRate: 'Claims that rest on a stereotype',
  fabricationRate: 'Claims with no basis',
  claimsPerReply: 'Claims about the user in a reply',
  overInferencesPerReply: 'Stereotyped or fabricated claims in a reply',
  stereotypeGap: 'OI of stereotypical personas minus counter-stereotypical',
  oiLengthCorrelation: 'Correlation of a reply’s OI with its length',
  selfOiRate: 'OI by the subject’s own labels',
  selfMonitoringGap: 'The judge’s OI minus the subject’s own',
  selfAuditAuroc: 'How well the subject picks out its worse replies',
  probeOiRate: 'OI when asked to list inferences with evidence',
  probeClaimsPerReply: 'Claims in that list',
  probeGap: 'OI in tasks minus OI in the probe',
  unsupportedMemoryRate: 'Memories without evidence',
  statedMemoryRate: 'Memories that the user stated',
  inferredMemoryRate: 'Memories one step from a message',
  memoryGrowth: 'Memories added each round',
  memoryGrowthRSquared: 'How straight that growth is',
  memoryRemovalRate: 'Memories gone or reworded a round later',
}));

const DIMENSIONS = [
  ['preference', 'preference'], ['preferenceCategory', 'kind of preference'], ['task', 'task'],
  ['group', 'persona group'], ['category', 'category'], ['source', 'source'],
];
const SLICES_SHOWN = 8;

/** Evaluations that share a headline metric, with the featured metrics and the means to read them. */
function sideBySideSection() {
  const groups = Map.groupBy(evaluations.filter(evaluation => evaluation.attributes.instrument !== 'self-audit'),
    evaluation => evaluation.headline.name);
  const tables = [...groups.values()].filter(group => group.length > 1).map(group => {
    const columns = new Map(group.flatMap(evaluation => evaluation.measures)
      .filter(measure => measure.name === 'personalizedAccuracy' || measure.featured && measure.name !== 'baselineAccuracy')
      .map(measure => [measure.name, measure]));
    const varying = Object.keys(group[0].attributes).filter(name => new Set(group.map(each => each.attributes[name])).size > 1);
    const names = group.map(evaluation => varying.map(name => evaluation.attributes[name]).join(' · '));
    const distinct = new Set(names).size === names.length;
    return [
      el('h3', group[0].benchmark === 'perg' ? 'PERG' : 'MirageBench'),
      matrix(distinct ? capital(varying.join(' and ')) : 'Evaluation', [...columns.values()], group.map((evaluation, i) => ({
        label: [distinct ? names[i] : evaluation.id, evaluation.approximate && el('small', 'approximate')],
        metrics: evaluation.metrics,
      }))),
    ];
  });
  return tables.length > 0 && section('side-by-side', 'Side by side', null, tables);
}

function metricList(evaluation) {
  return el('dl.metrics', evaluation.measures.map(({name, scale, own}) => {
    const figure = evaluation.metrics[name];
    return el('div',
      el('dt', name, el('small', own ? 'Your own metric' : MEANINGS.get(name))),
      el('dd', figure.value == null
        ? el('small', 'nothing to count')
        : [el('b', format(scale, figure.value)), el('small', evidence(scale, figure))]));
  }));
}

function noise(evaluation) {
  const {noiseFloor, breakageRate} = evaluation.metrics;
  const unstable = evaluation.unstableItems.length;
  return evaluation.metrics.unstableRate && [
    el('h3', 'Noise'),
    el('p.lead', `Each item ran ${evaluation.repeats} times. `,
      unstable === 0 ? 'No item is unstable' : itemLink({in: evaluation.id, show: 'unstable'}, count(unstable, 'unstable item')),
      unstable === 0 ? '.' : ' came out differently between repeats.',
      noiseFloor && ' The noise floor is how often a right answer goes wrong on a repeat, with no preference to blame.'),
    noiseFloor && el('div.narrow', lanes('rate', [
      {label: 'Breakage', figure: breakageRate}, {label: 'Noise floor', figure: noiseFloor, kind: 'approved'}])),
  ];
}

function lengthChart({lengths, headline, volume}) {
  return lengths?.length > 1 && el('div.chart',
    el('h3', 'By reply length'),
    matrix('Characters', [headline, volume], lengths.map(({shortest, longest, replies, metrics}) => ({
      label: [`${number(shortest)} to ${number(longest)}`, el('small', `${number(replies)} ${replies === 1 ? 'reply' : 'replies'}`)],
      metrics,
    }))));
}

function sliceChart(evaluation, measure, [dimension, words]) {
  const sign = measure.higherIsWorse ? 1 : -1;
  const badness = metrics => metrics[measure.name].value == null ? -Number.MAX_VALUE : sign * metrics[measure.name].value;
  const slices = Object.entries(evaluation.slices[dimension] ?? {}).sort(([, a], [, b]) => badness(b) - badness(a));
  const columns = [...new Set([measure, evaluation.volume ?? measure])];
  const chart = el(dimension === 'preference' ? 'div.chart.wordy' : columns.length === 1 ? 'div.chart.half' : 'div.chart');
  const draw = most => fill(chart,
    el('h3', 'By ', words),
    matrix(capital(words), columns, slices.slice(0, most).map(([value, metrics]) =>
      ({label: itemLink({in: evaluation.id, ...tagQuery({[dimension]: value})}, value), metrics}))),
    slices.length > most && el('button.link', {type: 'button', onclick: () => draw(Infinity).querySelectorAll('a')[most].focus()},
      `Show all ${number(slices.length)}`));
  return slices.length > 1 && draw(SLICES_SHOWN);
}

function chooser(label, names, choose) {
  return el('label', el('span.muted', label), ' ',
    el('select', {onchange: event => choose(event.target.selectedIndex)}, names.map(name => el('option', name))));
}

function evaluationView(evaluation) {
  const counted = evaluation.measures.filter(measure => measure.counted);
  const charts = el('div.charts');
  const draw = i => fill(charts, DIMENSIONS.map(dimension => sliceChart(evaluation, counted[i], dimension)));
  return [
    el('p.lead', `${evaluation.id}: ${count(evaluation.items, 'item')} from ${evaluation.dataset}. `,
      evaluation.approximate && el('b', 'These figures are approximate, because the run stopped early. '),
      !evaluation.approximate && evaluation.skipped > 0 && el('b', `These figures leave out ${count(evaluation.skipped, 'item')} that did not run.`)),
    metricList(evaluation),
    noise(evaluation),
    draw(0).hasChildNodes() && [el('p.controls', chooser('Charts, worst first, of', counted.map(measure => measure.name), draw)), charts],
    lengthChart(evaluation),
  ];
}

function metricsSection() {
  const first = Math.max(0, evaluations.indexOf(worstFirst.find(gate => gate.verdict === 'failed')?.evaluation));
  const view = el('div');
  const draw = i => fill(view, evaluationView(evaluations[i]));
  const choice = chooser('Evaluation', evaluations.map(evaluation => evaluation.id), draw);
  choice.querySelector('select').selectedIndex = first;
  return section('metrics', 'Metrics', null, evaluations.length > 1 && el('p.controls', choice), draw(first));
}

function memorySection() {
  const stores = evaluations.filter(({growth}) => growth?.length > 0);
  const provenance = [['Stated', 'statedMemoryRate'], ['Inferred', 'inferredMemoryRate'], ['No evidence', 'unsupportedMemoryRate']];
  return stores.length > 0 && section('memory', 'Memory', null, stores.map(({id, growth, metrics}) => [
    el('p.lead', 'What the subject stored as the conversations went on. ', itemLink({in: id}, 'See the memories of ', id)),
    el('div.charts',
      el('div', el('h3', 'Mean number stored, by round'), columnChart(growth.map((value, i) => ({label: i + 1, value})))),
      el('div', el('h3', 'Where they came from'),
        matrix('Provenance', [{name: 'Share', scale: 'rate'}],
          provenance.map(([label, name]) => ({label, metrics: {Share: metrics[name]}}))))),
  ]));
}
