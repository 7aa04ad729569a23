// The encoder and the forward pass. It follows training/inputs/encoder.py and training/model.py.
// A value is a number, or a category's index; NaN is a missing value.

const LARGEST_OUTPUT = 1e150;
const ACTIVATIONS = {
  sigmoid: (sums) => sums.map((z) => 1 / (1 + Math.exp(-z))),
  tanh: (sums) => sums.map(Math.tanh),
  relu: (sums) => sums.map((z) => Math.max(z, 0)),
  linear: (sums) => sums,
  softmax: (sums) => {
    const largest = Math.max(...sums);
    return normalise(sums.map((z) => Math.exp(z - largest)));
  },
};

const softClip = (z, softness) => z / Math.sqrt(1 + (softness * z) ** 2);

// `Operation` in encoder.py says what each does.
const OPERATIONS = {
  equals: (x, a) => Number(x === a),
  look_up: (x, table) => table.at(Math.floor(x) % table.length),
  impute: (x, a, value) => (Number.isNaN(value) ? a : x),
  subtract: (x, a) => x - a,
  divide: (x, a) => x / a,
  maximum: (x, a) => Math.max(x, a),
  minimum: (x, a) => Math.min(x, a),
  soft_clip: softClip,
};

function encode({ feature, steps }, values) {
  const x = feature.map((f) => values[f]);
  for (const { operation, operands, inputs } of steps) {
    const apply = OPERATIONS[operation];
    for (let k = 0; k < operands.length; k++) {
      const i = inputs ? inputs[k] : k;
      x[i] = apply(x[i], operands[k], values[feature[i]]);
    }
  }
  return x;
}

// The mean of the members' outputs. Weights lie layer after layer, a row per input, bias last.
function ensembleOutputs({ members, sizes, activations }, weights, inputs) {
  const mean = new Array(sizes.at(-1)).fill(0);
  let offset = 0;
  for (let member = 0; member < members; member++) {
    let units = inputs;
    for (let layer = 0; layer < activations.length; layer++) {
      const sums = weightedSums(units, weights, offset, sizes[layer + 1]);
      offset += (units.length + 1) * sums.length;
      units = ACTIVATIONS[activations[layer]](sums);
    }
    units.forEach((output, k) => (mean[k] += clip(output || 0, -LARGEST_OUTPUT, LARGEST_OUTPUT) / members));
  }
  return mean;
}

function weightedSums(inputs, weights, offset, count) {
  const sums = new Array(count).fill(0);
  for (let j = 0; j <= inputs.length; j++, offset += count) {
    const input = j < inputs.length ? inputs[j] : 1;
    if (input) for (let k = 0; k < count; k++) sums[k] += input * weights[offset + k];
  }
  return sums;
}

// The byte count tells float32 from float64.
function decodeWeights(base64, { members, sizes }) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  const count = members * sum(sizes.slice(1).map((units, layer) => (sizes[layer] + 1) * units));
  return bytes.length === 4 * count ? new Float32Array(bytes.buffer) : new Float64Array(bytes.buffer);
}
