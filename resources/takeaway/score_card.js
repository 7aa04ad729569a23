// The sums of a classifier with no hidden layer, under the form's fields. It follows analysis/score_card.py.

const roundHalfUp = (value, decimals) => (Math.sign(value) * Math.floor(Math.abs(value) * 10 ** decimals + 0.5 + 1e-7)) / 10 ** decimals;
const withTrueMinus = (value, decimals) => (Number(value.toFixed(decimals)) + 0).toFixed(decimals).replace("-", "−");
const UNCALIBRATED = { temperature: 1, biases: [], threshold: null };

// Each figure follows from the rounded figures before it, with the fewest decimals that give the model's answer.
function scoreCard({ card: rules, network }, task, rawWeights, values, result) {
  const bounded = (value) => clip(value, -1e30, 1e30);
  const row = [...values.map((value, f) => (Number.isNaN(value) ? rules.typical[f] : bounded(value))), 1];
  for (let decimals = rules.minDecimals; ; decimals++) {
    const weights = rawWeights.map((line, f) => line.map((weight) => roundHalfUp(bounded(weight), decimals + rules.extraDecimals[f])));
    const points = weights.map((line, f) => line.map((weight) => roundHalfUp(row[f] * weight, decimals)));
    const totals = points[0].map((_, k) => sum(points.map((line) => line[k])));

    const byHand = ACTIVATIONS[network.activations[0]](totals);
    const isClose = byHand.every((output, k) => Math.abs(output - result.outputs[k]) <= rules.tolerance);
    const [first, second] = [...totals].sort((a, b) => b - a);
    const agrees = isClose && task.decode(byHand, UNCALIBRATED).prediction === result.prediction;
    if ((agrees && first - second >= 0.5 / 10 ** decimals) || decimals === rules.maxDecimals) return { weights, points, totals, decimals };
  }
}

function addScoreCard(form, data, task) {
  const { columns, extraDecimals, strings } = data.card;
  const addLine = (parent, className) => {
    const line = add(parent, "div", { className: `sums ${className}` });
    return columns.map(() => add(line, "span"));
  };
  const addNamedLine = (name, className) => {
    const row = add(form, "div", { className: "field" });
    add(row, "span", { textContent: name, className: "label" });
    return addLine(row, className);
  };

  form.closest("section").querySelector("h2").textContent = strings.title;
  const fieldRows = [...form.children];
  const headings = addLine(form, "headings");
  form.prepend(add(form, "p", { textContent: strings.rule, className: "rule" }), headings[0].parentNode);
  columns.forEach(({ title, classes }, k) => {
    for (const each of classes) task.addMarker(headings[k], each);
    add(headings[k], "span", { textContent: title });
  });
  const lines = [...fieldRows.map((row) => addLine(row, "products")), addNamedLine(strings.bias, "products")];
  const totals = addNamedLine(strings.total, "totals");
  add(form, "p", { textContent: strings.footnote, className: "muted" });

  return (rawWeights, values, result, { isConfident, showsShares, isUnreadable }) => {
    form.classList.toggle("no-sums", isUnreadable || !rawWeights);
    if (!rawWeights) return;
    const card = scoreCard(data, task, rawWeights, values, result);
    const shares = columns.length === result.probabilities.length ? result.probabilities : result.outputs;
    columns.forEach(({ classes }, k) => {
      lines.forEach((cells, f) => {
        const isBias = f === values.length;
        cells[k].replaceChildren(isBias ? "" : "×");
        add(cells[k], "span", { textContent: withTrueMinus(card.weights[f][k], card.decimals + extraDecimals[f]), className: "weight" });
        if (!isBias) add(cells[k], "span", { textContent: `=\u200a${withTrueMinus(card.points[f][k], card.decimals)}`, className: "points" });
      });
      totals[k].replaceChildren();
      add(totals[k], "span", { textContent: withTrueMinus(card.totals[k], card.decimals), className: "total" });
      add(totals[k], "span", { textContent: showsShares ? `→ ${percent(shares[k])}` : "" });

      const isLit = isConfident && classes.includes(result.prediction);
      const background = isLit ? `rgb(${tint(task.mapShade(result).colour, 0.22)})` : "";
      for (const cells of [headings, ...lines, totals]) cells[k].style.background = background;
    });
  };
}
