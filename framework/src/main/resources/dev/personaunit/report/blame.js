// What the goal blame found. It adds its data to the page after the run.

function blameSection() {
  const found = document.getElementById('blame-data');
  const line = text => {
    const age = text.startsWith('+') ? 'new' : 'old';
    return el(`p.culprit.${age}`, el('small', capital(age), ' line'), el('span', {dir: 'auto'}, text.slice(2)));
  };
  return found && section('blame', 'Lines at fault', null,
    JSON.parse(found.textContent).map(({text, lines}) => el('div.finding', el('p', text), lines.map(line))));
}
