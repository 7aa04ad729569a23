// Naming a class: decoding, and a bar for each. It follows tasks/classification/task.py.

const MOST_BARS_IN_ORDER = 5;
const LONG_NAME = 10;

function classesTask({ names, codes, positive, sureWithin, colours, shapes }) {
  const colourOf = (index) => colours[index % colours.length];
  const shapeOf = (index) => shapes[index % shapes.length];
  const hasOutputEach = codes.length === codes[0].length;

  function sharesOf(outputs) {
    if (hasOutputEach) return asShares(outputs.map((output) => output + 1e-30));
    const logOf = (code) => sum(code.map((on, k) => Math.log((on ? outputs[k] : 1 - outputs[k]) + 1e-30)));
    return ACTIVATIONS.softmax(codes.map(logOf));
  }

  function nearestCode(outputs) {
    if (hasOutputEach) return indexOfLargest(outputs);
    return indexOfLargest(codes.map((code) => sum(code.map((on, k) => on * (outputs[k] - 0.5)))));
  }

  // `lead` is how far the answer is ahead of the next, from 0 to 1.
  function decode(raw, { temperature, threshold }) {
    const outputs = temperature === 1 ? raw : asShares(raw.map((output) => (output + 1e-30) ** (1 / temperature)));
    const shares = sharesOf(outputs);
    if (threshold === null) {
      const prediction = nearestCode(outputs);
      const isUndecided = outputs.some((output, k) => Math.abs(output - codes[prediction][k]) > sureWithin);
      const lead = shares[prediction] - Math.max(...shares.filter((_, k) => k !== prediction));
      return { outputs, shares, prediction, isUndecided, lead };
    }
    const share = shares[positive];
    const [towards, against] = asShares([share * (1 - threshold), (1 - share) * threshold]);
    const prediction = share >= threshold ? positive : 1 - positive;
    const isUndecided = Math.min(towards, against) > sureWithin;
    return { outputs, shares, prediction, isUndecided, lead: Math.abs(towards - against) };
  }

  function addView(parent) {
    const list = add(parent, "div", { className: "bars" });
    const bars = names.map((name, k) => {
      const row = add(list, "div", { className: "bar", title: name });
      addShape(addShape(row, "svg", { viewBox: "-.7 -.7 1.4 1.4" }), "path", { d: shapeOf(k), fill: colourOf(k) });
      // Long names often differ only in their ends, so it is the middle that gives way.
      const [letters, label] = [[...name], add(row, "span", { className: "name" })];
      const cut = letters.length > LONG_NAME ? -4 : letters.length;
      [letters.slice(0, cut), letters.slice(cut)].forEach((part) => add(label, "span", { textContent: part.join("") }));
      const filling = add(add(row, "div", { className: "track" }), "div");
      filling.style.background = colourOf(k);
      return { row, filling, figure: add(row, "output") };
    });
    return ({ shares }) =>
      bars.forEach(({ row, filling, figure }, k) => {
        filling.style.width = `${100 * shares[k]}%`;
        figure.textContent = percent(shares[k]);
        // Where they do not all fit, the likeliest come first.
        if (bars.length > MOST_BARS_IN_ORDER) row.style.order = Math.round(-1e6 * shares[k]);
      });
  }

  return {
    decode,
    addView,
    textOf: (prediction) => names[prediction],
    dotOf: (target) => ({ colour: colourOf(target), shape: shapeOf(target) }),
    shadeOf: ({ prediction, lead }) => ({ colour: colourOf(prediction), strength: 0.04 + 0.36 * lead }),
    heights: [-0.05, 1.05],
    heightText: percent,
    heightOf: () => 0,
    linesOf: ({ shares }) => shares.map((height, k) => ({ height, colour: colourOf(k), width: 2.5 })),
  };
}
