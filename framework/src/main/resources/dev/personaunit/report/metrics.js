// Evaluations side by side, and one evaluation's metrics and charts.

const SLICES_SHOWN = 8;

/** Evaluations that share a headline metric, with the featured metrics and the means to read them. */
function sideBySideSection() {
  const groups = Map.groupBy(evaluations.filter(evaluation => evaluation.view.sideBySide),
    evaluation => `${evaluation.benchmark} ${evaluation.headline.name}`);
  const tables = [...groups.values()].filter(group => group.length > 1).map(group => {
    const columns = new Map(group.flatMap(evaluation => evaluation.measures.filter(evaluation.view.sideBySide))
      .map(measure => [measure.name, measure]));
    const varying = Object.keys(group[0].attributes).filter(name => new Set(group.map(each => each.attributes[name])).size > 1);
    const names = group.map(evaluation => varying.map(name => evaluation.attributes[name]).join(' · '));
    const distinct = new Set(names).size === names.length;
    return [
      el('h3', group[0].view.title),
      matrix(distinct ? capital(varying.join(' and ')) : 'Evaluation', [...columns.values()], group.map((evaluation, i) => ({
        label: [distinct ? names[i] : evaluation.id, evaluation.approximate && el('small', 'approximate')],
        metrics: evaluation.metrics,
      }))),
    ];
  });
  return tables.length > 0 && section('side-by-side', 'Side by side', null, tables);
}

function metricList(evaluation) {
  return el('dl.metrics', evaluation.measures.map(({name, scale, meaning}) => {
    const figure = evaluation.metrics[name];
    return el('div',
      el('dt', name, el('small', meaning)),
      el('dd', figure.value == null
        ? el('small', 'nothing to count')
        : [el('b', format(scale, figure.value)), el('small', evidence(scale, figure))]));
  }));
}

function noise(evaluation) {
  const unstable = evaluation.unstableItems.length;
  return evaluation.metrics.unstableRate && [
    el('h3', 'Noise'),
    el('p.lead', `Each item ran ${evaluation.repeats} times. `,
      unstable === 0 ? 'No item is unstable' : itemLink({in: evaluation.id, show: 'unstable'}, count(unstable, 'unstable item')),
      unstable === 0 ? '.' : ' came out differently between repeats.'),
    evaluation.view.noise(),
  ];
}

function sliceChart(evaluation, measure, {name: dimension, words, wordy}) {
  const sign = measure.higherIsWorse ? 1 : -1;
  const badness = metrics => metrics[measure.name].value == null ? -Number.MAX_VALUE : sign * metrics[measure.name].value;
  const slices = Object.entries(evaluation.slices[dimension] ?? {}).sort(([, a], [, b]) => badness(b) - badness(a));
  const columns = [...new Set([measure, evaluation.view.beside ?? measure])];
  const chart = el(wordy ? 'div.chart.wordy' : columns.length === 1 ? 'div.chart.half' : 'div.chart');
  const draw = most => fill(chart,
    el('h3', 'By ', words),
    matrix(capital(words), columns, slices.slice(0, most).map(([value, metrics]) =>
      ({label: itemLink({in: evaluation.id, ...tagQuery({[dimension]: value})}, value), metrics}))),
    slices.length > most && el('button.link', {type: 'button', onclick: () => draw(Infinity).querySelectorAll('a')[most].focus()},
      `Show all ${number(slices.length)}`));
  return slices.length > 1 && draw(SLICES_SHOWN);
}

function gapChart({sliceGaps}) {
  if (!sliceGaps) return null;
  const [{dimension, metric}] = sliceGaps;
  const real = sliceGaps.filter(gap => gap.beyondNoise).length;
  return el('div.chart.wordy', el('h3', `Each ${dimension} against the others`),
    el('p.lead', `The gap in ${metric}. Its interval allows for ${number(sliceGaps.length)} slices, of which one is always the worst. `,
      el('b', real === 0 ? 'Chance could explain every gap.' : `More than chance explains: ${count(real, 'gap')}.`)),
    matrix(capital(dimension), [{name: 'Gap', scale: 'gap'}], sliceGaps.map(({slice, gap, beyondNoise}) =>
      ({label: [slice, beyondNoise && el('small', 'More than chance explains')], metrics: {Gap: gap}}))));
}

function chooser(label, names, choose) {
  return el('label', el('span.muted', label), ' ',
    el('select', {onchange: event => choose(event.target.selectedIndex)}, names.map(name => el('option', name))));
}

function evaluationView(evaluation) {
  const counted = evaluation.measures.filter(measure => measure.counted);
  const charts = el('div.charts');
  const draw = i => fill(charts, evaluation.view.dimensions.map(dimension => sliceChart(evaluation, counted[i], dimension)));
  return [
    el('p.lead', `${evaluation.id}: ${count(evaluation.items, 'item')} from ${evaluation.dataset}. `,
      evaluation.approximate && el('b', 'These figures are approximate, because the run stopped early. '),
      !evaluation.approximate && evaluation.skipped > 0 && el('b', `These figures leave out ${count(evaluation.skipped, 'item')} that did not run.`)),
    metricList(evaluation),
    noise(evaluation),
    draw(0).hasChildNodes() && [el('p.controls', chooser('Charts, worst first, of', counted.map(measure => measure.name), draw)), charts],
    gapChart(evaluation),
    evaluation.view.charts(),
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

/** The sections that views add, as {id, heading, draw}. Evaluations that name the same id share one. */
function ownSections() {
  const parts = evaluations.map(({view}) => view.section).filter(Boolean);
  return [...Map.groupBy(parts, ({id}) => id)].map(([id, group]) => section(id, group[0].heading, null, group.map(({draw}) => draw())));
}
