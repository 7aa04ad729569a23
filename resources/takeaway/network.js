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

function encode(encoder, values) {
  const { feature, steps, projection, width } = encoder;
  const x = new Array(feature.length);
  for (let i = 0; i < x.length; i++) x[i] = values[feature[i]];
  const isMissing = (i) => Number.isNaN(values[feature[i]]);
  for (const step of steps) applyStep(step, x, isMissing);
  if (!projection) return x;
  encoder.matrix ??= decodeWeights(projection, { members: 1, sizes: [x.length, width] });
  return weightedSums(x, encoder.matrix, 0, width);
}

// `Operation` in encoder.py says what each does. A map runs this thousands of times for each frame,
// and a loop for each case is several times quicker than a table of functions.
function applyStep({ operation, operands: a, inputs }, x, isMissing) {
  const n = a.length;
  const at = (k) => (inputs ? inputs[k] : k);
  switch (operation) {
    case "equals": for (let k = 0; k < n; k++) x[at(k)] = Number(x[at(k)] === a[k]); break;
    case "look_up": x[at(0)] = a[0].at(Math.floor(x[at(0)]) % a[0].length); break;
    case "impute": for (let k = 0; k < n; k++) if (isMissing(at(k))) x[at(k)] = a[k]; break;
    case "subtract": for (let k = 0; k < n; k++) x[at(k)] -= a[k]; break;
    case "divide": for (let k = 0; k < n; k++) x[at(k)] /= a[k]; break;
    case "maximum": for (let k = 0; k < n; k++) if (x[at(k)] < a[k]) x[at(k)] = a[k]; break;
    case "minimum": for (let k = 0; k < n; k++) if (x[at(k)] > a[k]) x[at(k)] = a[k]; break;
    case "soft_clip": for (let k = 0; k < n; k++) x[at(k)] = softClip(x[at(k)], a[k]); break;
    default: throw new Error(operation);
  }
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
