// Regression: decoding, and the prediction interval. It follows tasks/regression/task.py.

const NUMBER_COLOUR = "#6741d9";
const SPREADS_SHOWN = 2.5;

// Piecewise linear, and level beyond the ends.
function interpolate(x, xs, ys) {
  let y = ys[0];
  for (let i = 1; i < xs.length; i++) y += (ys[i] - ys[i - 1]) * clip((x - xs[i - 1]) / (xs[i] - xs[i - 1]), 0, 1);
  return y;
}

function regressionTask({ mean, spread, floor, largest, isPercentage, unit, decimals, intervalText }) {
  const [axisMin, axisMax] = [Math.max(floor, mean - SPREADS_SHOWN * spread), mean + SPREADS_SHOWN * spread];
  const toFraction = (value) => clip((value - axisMin) / (axisMax - axisMin), 0, 1);

  function formatValue(value, digits = decimals) {
    return isPercentage ? `${formatRounded(100 * value, digits)}%` : `${formatRounded(value, digits)} ${unit}`.trim();
  }

  function decode(outputs, { radius: unscaled, knots, scales }) {
    const prediction = clip(mean + spread * outputs[0], floor, largest);
    const radius = unscaled * (knots.length ? interpolate(prediction, knots, scales) : 1);
    const [low, high] = [Math.max(prediction - radius, floor), prediction + radius];
    return { outputs, prediction, low, high, radius, isUndecided: false };
  }

  function addView(parent) {
    const range = add(parent, "p", { id: "range" });
    const track = add(parent, "div", { className: "track range" });
    const [band, mark] = ["band", "mark"].map((className) => add(track, "div", { className }));
    const ends = add(parent, "div", { className: "ends muted" });
    [axisMin, axisMax].forEach((end) => add(ends, "span", { textContent: formatValue(end) }));
    return ({ prediction, low, high, radius }, { isConfident }) => {
      const rangeDecimals = decimalsForSize((isPercentage ? 100 : 1) * (10 * radius));
      const text = formatText(intervalText, { low: formatValue(low, rangeDecimals), high: formatValue(high, rangeDecimals) });
      // The interval promises nothing for a row on which the model abstains.
      range.textContent = isConfident ? text : `(${formatValue(prediction)})`;
      band.hidden = !isConfident;
      band.style.left = `${100 * toFraction(low)}%`;
      band.style.right = `${100 - 100 * toFraction(high)}%`;
      mark.style.left = `${100 * toFraction(prediction)}%`;
    };
  }

  const shade = (value) => ({ colour: NUMBER_COLOUR, strength: 0.03 + 0.85 * toFraction(value) });
  return {
    decode,
    addView,
    sheetCells: ({ prediction, low, high }) => [prediction, low, high],
    drawTrack: (context, width, height, results) => {
      const heights = results.map(({ prediction }) => toFraction(prediction));
      drawCurve(context, width, height, heights, results.map(({ abstention }) => abstention), NUMBER_COLOUR);
    },
    areAlike: () => true,
    formatValue,
    markerStyle: (target) => ({ ...shade(target), shape: "M-.5 0a.5 .5 0 1 0 1 0a.5 .5 0 1 0 -1 0Z", edge: "#5f6979" }),
    mapShade: ({ prediction }) => shade(prediction),
    yRange: [axisMin, axisMax],
    formatY: (value) => (isPercentage ? `${roundFloatError(100 * value)}%` : String(value)),
    targetY: (target) => target,
    curvePoints: ({ prediction, low, high }) => [
      { height: prediction, colour: NUMBER_COLOUR, width: 3 },
      ...[low, high].map((height) => ({ height, colour: NUMBER_COLOUR, width: 0.6 })),
    ],
  };
}
