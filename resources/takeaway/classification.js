// Classification: decoding, and a bar for each class. It follows tasks/classification/task.py.

const MAX_UNSORTED_BARS = 3;
const LONG_NAME = 12;

function classificationTask({ names, codes, positive, maxCodeDistance, colours, shapes }) {
  const classColour = (index) => colours[index % colours.length];
  const classShape = (index) => shapes[index % shapes.length];
  const hasOutputEach = codes.length === codes[0].length;

  function predictProba(outputs) {
    if (hasOutputEach) return normalise(outputs.map((output) => output + 1e-30));
    const logLikelihood = (code) => sum(code.map((on, k) => Math.log((on ? outputs[k] : 1 - outputs[k]) + 1e-30)));
    return ACTIVATIONS.softmax(codes.map(logLikelihood));
  }

  function nearestCode(outputs) {
    if (hasOutputEach) return argmax(outputs);
    return argmax(codes.map((code) => sum(code.map((on, k) => on * (outputs[k] - 0.5)))));
  }

  function decode(raw, { temperature, biases, threshold }) {
    const calibrate = (output, k) => (output + 1e-30) ** (1 / temperature) * Math.exp(biases[k] ?? 0);
    const outputs = temperature === 1 && !biases.length ? raw : normalise(raw.map(calibrate));
    const probabilities = predictProba(outputs);
    if (threshold === null) {
      const prediction = nearestCode(outputs);
      const isUndecided = outputs.some((output, k) => Math.abs(output - codes[prediction][k]) > maxCodeDistance);
      return { outputs, probabilities, prediction, isUndecided };
    }
    const probability = probabilities[positive];
    const [towards, against] = normalise([probability * (1 - threshold), (1 - probability) * threshold]);
    const prediction = probability >= threshold ? positive : 1 - positive;
    const isUndecided = Math.min(towards, against) > maxCodeDistance;
    return { outputs, probabilities, prediction, isUndecided };
  }

  function addMarker(parent, k) {
    addShape(addShape(parent, "svg", { viewBox: "-.7 -.7 1.4 1.4" }), "path", { d: classShape(k), fill: classColour(k) });
  }

  function addView(parent) {
    const list = add(parent, "div", { className: "bars" });
    const bars = names.map((name, k) => {
      const row = add(list, "div", { className: "bar", title: name });
      addMarker(row, k);
      // Long names often differ only in their ends, so it is the middle that gives way.
      const [letters, label] = [[...name], add(row, "span", { className: "name" })];
      const cut = letters.length > LONG_NAME ? -4 : letters.length;
      [letters.slice(0, cut), letters.slice(cut)].forEach((part) => add(label, "span", { textContent: part.join("") }));
      const filling = add(add(row, "div", { className: "track" }), "div");
      filling.style.background = classColour(k);
      return { row, filling, percentage: add(row, "output") };
    });
    return ({ probabilities }, { showsShares }) =>
      bars.forEach(({ row, filling, percentage }, k) => {
        filling.style.width = `${100 * probabilities[k]}%`;
        filling.hidden = !showsShares;
        percentage.textContent = showsShares ? percent(probabilities[k]) : "–";
        // Where they do not all fit, the likeliest come first.
        if (bars.length > MAX_UNSORTED_BARS) row.style.order = Math.round(-1e6 * probabilities[k]);
      });
  }

  return {
    decode,
    addView,
    addMarker,
    sheetCells: ({ prediction, outputs }) => [names[prediction], ...outputs],
    drawTrack: (context, width, height, results) =>
      drawBand(context, width, height, results.map(({ prediction }) => classColour(prediction)), results.map(({ abstention }) => abstention)),
    areAlike: (first, second) => first.prediction === second.prediction,
    formatValue: (prediction) => names[prediction],
    markerStyle: (target) => ({ colour: classColour(target), shape: classShape(target) }),
    mapShade: ({ prediction }) => ({ colour: classColour(prediction), strength: 0.4 }),
    yRange: [-0.05, 1.05],
    formatY: percent,
    targetY: () => 0,
    curvePoints: ({ probabilities }) => probabilities.map((height, k) => ({ height, colour: classColour(k), width: 2.5 })),
  };
}
