// Figures drawn as intervals. Every drawing repeats numbers that stand beside it, so screen readers skip it.

/** An axis with round ends that holds zero and all these figures. */
function axisOf(scale, figures) {
  const values = figures.flatMap(figure => [figure?.value, figure?.low, figure?.high]).filter(Number.isFinite);
  const least = values.reduce((a, b) => Math.min(a, b), 0);
  const most = values.reduce((a, b) => Math.max(a, b), 0);
  const span = most - least || 1;
  const power = 10 ** Math.floor(Math.log10(span / 5));
  const step = power * [1, 2, 5, 10].find(factor => span / (power * factor) <= 5.001);
  const first = Math.floor(least / step + 1e-9);
  const last = Math.max(Math.ceil(most / step - 1e-9), first + 1);
  const ticks = Array.from({length: last - first + 1}, (_, i) => (first + i) * step);
  return {
    ticks,
    at: value => 100 * (value / step - first) / (last - first),
    label: value => isShare(scale) ? exact(100 * value) + '%' : exact(value),
  };
}

const placed = (selector, axis, from, to, ...content) => el(selector, {
  style: {left: axis.at(from) + '%', width: to == null ? '' : axis.at(to) - axis.at(from) + '%'},
}, content);

/** One figure on an axis. Its kind is 'current' or 'approved'. */
function lane(axis, figure, kind = 'current') {
  return el(`div.lane.${kind}`, {'aria-hidden': true},
    axis.ticks.map(tick => placed('i.grid', axis, tick)),
    figure.low != null && placed('i.range', axis, figure.low, figure.high),
    figure.value != null && placed('i.point', axis, figure.value));
}

function tickLabels(axis, ticks = axis.ticks) {
  return el('div.ticks', {'aria-hidden': true}, ticks.map(tick => placed('span', axis, tick, null, axis.label(tick))));
}

function intervalText(scale, figure) {
  return figure.low == null ? 'no interval' : `${format(scale, figure.low)}\u00a0to\u00a0${format(scale, figure.high)}`;
}

function countsText({scale, unit}, figure) {
  if (figure.of == null) return '';
  return `${number(figure.count)} ${scale === 'rate' ? 'of' : unit ? 'in' : 'over'} ${unit ? count(figure.of, unit) : number(figure.of)}`;
}

/** A figure's counts and interval. A measure is a {scale, unit}, whose unit is the noun for what it counts, if that is known. */
const evidence = (measure, figure) => [countsText(measure, figure), intervalText(measure.scale, figure)].filter(Boolean).join(' · ');

/** Lanes of {label, figure, kind} on one axis, with the failing side of a limit hatched. */
function lanes(measure, entries, limit) {
  const {scale} = measure;
  const margin = limit && {value: limit.threshold, high: Math.min(1.1 * limit.threshold, isShare(scale) ? 1 : Infinity)};
  const axis = axisOf(scale, [...entries.map(entry => entry.figure), margin]);
  const zone = () => limit.below
    ? placed('i.zone.above', axis, limit.threshold, axis.ticks.at(-1))
    : placed('i.zone.under', axis, axis.ticks[0], limit.threshold);
  const flag = () => placed(axis.at(limit.threshold) > 50 ? 'span.flag.before' : 'span.flag', axis, limit.threshold, null,
    `${limit.below ? 'must be below' : 'must be at least'} ${axis.label(limit.threshold)}`);
  return el('div.lanes',
    limit && el('div.flags', flag()),
    entries.map(({label, figure, kind}) => {
      const drawn = lane(axis, figure, kind);
      if (limit) drawn.prepend(zone());
      return [el('div.key', el('span', label), el('b', format(scale, figure.value)), el('small', evidence(measure, figure))), drawn];
    }),
    tickLabels(axis));
}

/** Rows of {label, metrics, note} against columns of {name, scale, unit, note}. A column's figures share one axis. */
function matrix(corner, columns, rows) {
  const axes = columns.map(column => axisOf(column.scale, rows.map(row => row.metrics[column.name])));
  const cell = (row, column, axis) => {
    const figure = row.metrics[column.name];
    if (figure?.value == null) return el('span.muted', figure ? 'nothing to count' : 'not measured');
    return [
      el('div.figure', el('b', format(column.scale, figure.value)), lane(axis, figure), el('small', evidence(column, figure))),
      row.note?.(column),
    ];
  };
  const drawn = table('matrix', [corner, ...columns.map(column => column.name)],
    rows.map(row => [row.label, ...columns.map((column, i) => cell(row, column, axes[i]))]),
    [null, ...columns.map(column => column.note)]);
  drawn.firstChild.append(el('tfoot', {'aria-hidden': true}, el('tr', el('td'),
    axes.map(axis => el('td', el('div.figure', tickLabels(axis, [axis.ticks[0], axis.ticks.at(-1)])))))));
  return drawn;
}

/** Upright bars of {label, value}, each with its number. */
function columnChart(bars) {
  const most = Math.max(...bars.map(bar => bar.value)) || 1;
  return el('ol.columns', bars.map(({label, value}) =>
    el('li', el('span', label), el('i', {style: {height: 9 * value / most + 'rem'}}), el('b', tenths(value)))));
}
