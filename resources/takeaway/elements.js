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

// Returns the context of a blank canvas, sharp on this screen, whose unit is the CSS pixel.
function clearCanvas(canvas) {
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  const context = canvas.getContext("2d");
  context.scale(devicePixelRatio, devicePixelRatio);
  return context;
}

// Stripes always mean "not sure".
function drawStripes(context, width, height, strokeStyle, pitch) {
  Object.assign(context, { strokeStyle, lineWidth: 1.6 });
  context.beginPath();
  for (let x = -height; x < width; x += pitch) {
    context.moveTo(x, height);
    context.lineTo(x + height, 0);
  }
  context.stroke();
}

// Red, green and blue, `strength` of the way from white to a colour such as "#0072b2".
function tint(colour, strength) {
  const packed = parseInt(colour.slice(1), 16);
  return [16, 8, 0].map((bits) => Math.round(255 + strength * (((packed >> bits) & 255) - 255)));
}
