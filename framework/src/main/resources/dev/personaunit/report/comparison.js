// The page that compares runs.

show([],
  el('header.verdict', el('h1', data.title), el('p.lead', 'Dots are estimates, and lines are their 95% intervals.')),
  data.tables.map(({heading, note, scales, rows}, i) => section('table-' + i, heading, note,
    matrix('Run', Object.entries(scales).map(([name, scale]) => ({name, scale})), rows))));
