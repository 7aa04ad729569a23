// Predicting a number: decoding, and its range. It follows tasks/regression/task.py.

const NUMBER_COLOUR = "#6741d9";
const SPREADS_SHOWN = 2.5;

function numberTask({ mean, spread, floor, largest, isPercentage, unit, decimals, likely }) {
  const [least, most] = [Math.max(floor, mean - SPREADS_SHOWN * spread), mean + SPREADS_SHOWN * spread];
  const placeOf = (value) => clip((value - least) / (most - least), 0, 1);

  function textOf(value, places = decimals) {
    return isPercentage ? `${roundedText(100 * value, places)}%` : `${roundedText(value, places)} ${unit}`.trim();
  }

  function decode(outputs, { margin, rangeDecimals }) {
    const prediction = clip(mean + spread * outputs[0], floor, largest);
    const [low, high] = [Math.max(prediction - margin, floor), prediction + margin];
    return { outputs, prediction, low, high, rangeDecimals, isUndecided: false };
  }

  function addView(parent) {
    const range = add(parent, "p", { id: "range" });
    const track = add(parent, "div", { className: "track range" });
    const [band, mark] = ["band", "mark"].map((className) => add(track, "div", { className }));
    const ends = add(parent, "div", { className: "ends muted" });
    [least, most].forEach((end) => add(ends, "span", { textContent: textOf(end) }));
    return ({ prediction, low, high, rangeDecimals }, isSure) => {
      const text = filledIn(likely, { low: textOf(low, rangeDecimals), high: textOf(high, rangeDecimals) });
      // A range promises nothing for a row that is doubted.
      range.textContent = isSure ? text : `(${textOf(prediction)})`;
      band.hidden = !isSure;
      band.style.left = `${100 * placeOf(low)}%`;
      band.style.right = `${100 - 100 * placeOf(high)}%`;
      mark.style.left = `${100 * placeOf(prediction)}%`;
    };
  }

  const shade = (value) => ({ colour: NUMBER_COLOUR, strength: 0.03 + 0.85 * placeOf(value) });
  return {
    decode,
    addView,
    textOf,
    dotOf: (target) => ({ ...shade(target), shape: "M-.5 0a.5 .5 0 1 0 1 0a.5 .5 0 1 0 -1 0Z", edge: "#5f6979" }),
    shadeOf: ({ prediction }) => shade(prediction),
    heights: [least, most],
    heightText: (value) => (isPercentage ? `${tidied(100 * value)}%` : String(value)),
    heightOf: (target) => target,
    linesOf: ({ prediction, low, high }) => [
      { height: prediction, colour: NUMBER_COLOUR, width: 3 },
      ...[low, high].map((height) => ({ height, colour: NUMBER_COLOUR, width: 0.6 })),
    ],
  };
}
