// What every page shares. Data reaches the document through text nodes only, so it can never become markup.

const data = JSON.parse(document.getElementById('data').textContent);

// Control characters, lone surrogates and direction overrides. Each becomes one mark, so offsets still hold.
const UNPRINTABLE = /[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\p{Cs}]/gu;

/** Replaces an element's children. Lists are flattened, and null, undefined and false are left out. */
function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat(Infinity)) {
    if (child instanceof Node) element.append(child);
    else if (child != null && child !== false) element.append(String(child).replace(UNPRINTABLE, '\ufffd'));
  }
  return element;
}

/** Makes an element from 'tag.class.class', optional attributes and handlers, and children. */
function el(selector, ...children) {
  const [tag, ...classes] = selector.split('.');
  const element = document.createElement(tag);
  element.classList.add(...classes);
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name === 'style') Object.assign(element.style, value);
    else if (name.startsWith('on')) element.addEventListener(name.slice(2), value);
    else if (value != null) element.setAttribute(name, value);
  }
  return fill(element, children);
}

const RING = 'M8 1.5a6.5 6.5 0 1 0 0 13a6.5 6.5 0 1 0 0-13';
const ICONS = {
  passed: RING + 'M5.2 8.3l2 2l3.7-4.3',
  failed: 'M5.3 1.5h5.4l3.8 3.8v5.4l-3.8 3.8H5.3l-3.8-3.8V5.3zM5.8 5.8l4.4 4.4M10.2 5.8l-4.4 4.4',
  error: 'M8 1.8L14.8 14H1.2zM8 6.3v3.4M8 11.8v.1',
  skipped: RING + 'M5.3 8h5.4',
  note: RING + 'M8 7.5v3.5M8 5v.1',
};

/** A state in words, with a shape and a colour that repeat it. */
function status(kind, ...words) {
  const [svg, path] = ['svg', 'path'].map(tag => document.createElementNS('http://www.w3.org/2000/svg', tag));
  svg.setAttribute('viewBox', '0 0 16 16');
  svg.setAttribute('aria-hidden', 'true');
  path.setAttribute('d', ICONS[kind]);
  return el(`span.status.${kind}`, fill(svg, path), el('span', words));
}

const decimals = (least, most = least) =>
  new Intl.NumberFormat('en-US', {minimumFractionDigits: least, maximumFractionDigits: most}).format;
const [number, tenths, hundredths, exact] = [decimals(0), decimals(1), decimals(2), decimals(0, 6)];
const plural = noun => noun.replace(/(?<![aeiou])y$/, 'ie') + 's';
const count = (n, noun) => `${number(n)} ${n === 1 ? noun : plural(noun)}`;
const capital = text => text.charAt(0).toUpperCase() + text.slice(1);
const isShare = scale => scale === 'rate' || scale === 'gap';

function format(scale, value) {
  if (value == null) return 'undefined';
  return isShare(scale) ? tenths(100 * value) + '%' : hundredths(value);
}

function section(id, heading, lead, ...content) {
  return el('section', {id, 'aria-labelledby': id + '-heading'},
    el('h2', {id: id + '-heading'}, heading), lead ? el('p.lead', lead) : null, content);
}

/** A table whose rows become stacks on a phone, where each cell then shows its column's name. A column may have a note. */
function table(kind, columns, rows, notes = []) {
  const cell = (content, i) => i === 0
    ? el('th', {scope: 'row'}, content)
    : el('td', {'data-column': columns[i]}, content);
  return el('div.scroll', el(`table.${kind}`,
    el('thead', el('tr', columns.map((name, i) => el('th', {scope: 'col'}, name, notes[i] && el('small', notes[i]))))),
    el('tbody', rows.map(cells => el('tr', cells.map(cell))))));
}

function themeButton() {
  let dark = matchMedia('(prefers-color-scheme: dark)').matches;
  const label = () => dark ? 'Light theme' : 'Dark theme';
  return el('button', {id: 'theme', type: 'button', onclick: event => {
    dark = !dark;
    document.documentElement.style.colorScheme = dark ? 'dark' : 'light';
    fill(event.target, label());
  }}, label());
}

/** Draws the page. The links are pairs of a section's id and its name. */
function show(links, ...content) {
  document.body.prepend(el('header.bar', el('div',
    el('span.brand', 'Persona', el('b', 'Unit')),
    el('nav', {'aria-label': 'Sections'}, links.map(([id, name]) => el('a', {href: '#' + id}, name))),
    themeButton())));
  fill(document.getElementById('page'), content);
}
