// Everything on the page is built here, from elements and text nodes, so a name can never become markup.

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  for (const child of children.flat(Infinity)) if (child) element.append(child);
  return element;
}

export const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);

export const byId = id => document.getElementById(id);

/** Gives `parent` these children by changing only what differs, so that selections and tooltips outlive an update. */
export function show(parent, ...children) {
  const wanted = [...fill(document.createDocumentFragment(), {}, children).childNodes];
  const present = [...parent.childNodes];
  present.slice(wanted.length).forEach(node => node.remove());
  wanted.forEach((node, i) => (present[i] ? update(present[i], node) : parent.append(node)));
}

function update(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (old.nodeName !== fresh.nodeName || old.nodeType === Node.TEXT_NODE) {
    old.replaceWith(fresh);
    return;
  }
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) old.setAttribute(name, value);
  show(old, [...fresh.childNodes]);
}

/** A column is {title, cell, wide}; a narrow window leaves out the wide ones. */
export const headings = columns =>
  html('tr', {}, columns.map(column => html('th', { scope: 'col', class: column.wide ? 'wide' : '' }, column.title)));

export const cells = (columns, item) => columns.map(column => {
  const content = column.cell(item);
  const cell = content?.nodeName === 'TD' ? content : html('td', {}, content);
  if (column.wide) cell.classList.add('wide');
  return cell;
});

export const table = (columns, items) =>
  html('table', {}, headings(columns), items.map(item => html('tr', {}, cells(columns, item))));

export const tinted = (colour, text) => html('span', { class: colour }, text);
