// The forward pass, for a browser. tests/storage/test_exports.py holds it to the app's answers.
"use strict";
const model = JSON.parse(document.getElementById("model").textContent);
const activations = {
  sigmoid: (z) => 1 / (1 + Math.exp(-z)),
  tanh: Math.tanh,
  relu: (z) => Math.max(z, 0),
};

function softmax(sums) {
  const top = Math.max(...sums);
  const powers = sums.map((z) => Math.exp(z - top));
  const total = powers.reduce((a, b) => a + b);
  return powers.map((power) => power / total);
}

// A number, null for an empty field, or NaN for anything else.
function readNumber(typed) {
  let text = typed.normalize("NFKC").trim().replace("−", "-");
  if (!text) return null;
  if (/^[+-]?[1-9]\d{0,2}(,\d{3})+\.\d*$/.test(text)) text = text.replaceAll(",", "");
  text = text.replace(",", ".");
  return /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(text) ? Number(text) : NaN;
}

// `values` has a number, a word or null for each feature.
function classify(values) {
  let units = model.features.flatMap((feature, f) =>
    feature.fill.map((fill, i) => {
      const word = feature.words && values[f] !== null && +(feature.words[i] === values[f]);
      const input = values[f] === null ? fill : feature.words ? word : values[f];
      const scaled = (input - feature.shift[i]) / feature.scale[i];
      return Math.max(-model.largestInput, Math.min(model.largestInput, scaled));
    }),
  );
  model.layers.forEach((matrix, layer) => {
    const sums = matrix.at(-1).map((bias, k) => units.reduce((z, x, j) => z + x * matrix[j][k], bias));
    if (layer < model.layers.length - 1) units = sums.map(activations[model.activation]);
    else units = model.softmax ? softmax(sums) : sums.map(activations.sigmoid);
  });
  const distances = model.codes.map((code) => Math.hypot(...code.map((t, k) => t - units[k])));
  return { outputs: units, nearest: distances.indexOf(Math.min(...distances)) };
}

function add(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

const fields = model.features.map((feature, f) => {
  const label = add(document.getElementById("fields"), "label", { textContent: feature.name });
  const field = add(label, feature.words ? "select" : "input", { id: `measurement${f}`, oninput: answer });
  if (feature.words) ["", ...feature.words].forEach((word) => field.add(new Option(word, word)));
  field.value = feature.start;
  return field;
});
const bars = model.outputs.map((name) => {
  const row = add(document.getElementById("outputs"), "div");
  add(row, "span", { textContent: name });
  return [add(row, "meter"), add(row, "output")];
});

function answer() {
  const values = fields.map((field, f) => (model.features[f].words ? field.value || null : readNumber(field.value)));
  const first = (test) => model.features.find((feature, f) => test(values[f], feature));
  const unreadable = first((value) => Number.isNaN(value));
  const { outputs, nearest } = classify(values.map((value) => (Number.isNaN(value) ? null : value)));
  const outside = first((value, { words, trusted }) => !words && value !== null && (value < trusted[0] || value > trusted[1]));
  const between = outputs.some((output, k) => Math.abs(output - model.codes[nearest][k]) > model.sureWithin);
  const bare = values.filter((value) => value === null).length > values.length / 2;
  const doubt = unreadable?.unreadable || outside?.outside || (bare && model.mostlyUnknown) || (between && model.betweenCodes);
  document.getElementById("answer").textContent = doubt ? model.notSure : model.classes[nearest];
  document.getElementById("reason").textContent = doubt || first((value) => value === null)?.filled || "";
  document.getElementById("outputs").hidden = Boolean(unreadable);
  bars.forEach(([meter, text], k) => {
    meter.value = outputs[k];
    text.textContent = outputs[k].toFixed(6);
  });
}
answer();
