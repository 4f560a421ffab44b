// What the goal blame found. It adds its data to the page after the run.

function blameSection() {
  const found = document.getElementById('blame-data');
  const line = text => text.startsWith('+')
    ? el('p.culprit.added', el('small', 'Added'), el('span', {dir: 'auto'}, text.slice(2)))
    : el('p.culprit.removed', el('small', 'Removed'), el('span', {dir: 'auto'}, text.slice(2)));
  return found && section('blame', 'Lines at fault', null,
    JSON.parse(found.textContent).map(({text, lines}) => el('div.finding', lines.map(line), el(lines.length > 0 ? 'p' : 'p.muted', text))));
}
