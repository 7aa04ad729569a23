// Making elements. Text is only ever set as text, never parsed as HTML.

const byId = (id) => document.getElementById(id);

function add(parent, name, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(name), properties));
}

function addShape(parent, name, attributes = {}) {
  const shape = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) shape.setAttribute(key, value);
  return parent.appendChild(shape);
}

// Fills in a sentence such as "likely {low} to {high}".
const formatText = (sentence, values) => sentence.replace(/\{(\w+)\}/g, (_, key) => values[key]);
