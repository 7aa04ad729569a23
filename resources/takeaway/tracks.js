// A slider's track: the colour of the answer at each position, striped where that is "not sure".
// For a number it is a curve. It follows ui/panels/form/track_slider.py.

const MIN_TRACK_POINTS = 8;
const MAX_TRACK_POINTS = 80;
const TRACK_THICKNESS = 12;

// Evenly spaced values of a slider: all of them, if there are no more than `most`.
function sliderValues(field, most) {
  const { first, last, step } = field.slider;
  const count = Math.min(last - first + 1, most);
  return Array.from({ length: count }, (_, i) => onSlider(field, step * (first + ((last - first) * i) / (count - 1 || 1))));
}

// `assess` gives the result for a row, and `moverFor` the rows that a slider would make.
function drawTracks({ fields, pointBudget }, task, controls, moverFor, assess) {
  const shown = [...controls.keys()].filter((f) => controls[f].track && !controls[f].track.closest("details:not([open])"));
  const count = Math.min(MAX_TRACK_POINTS, Math.floor(pointBudget / shown.length));
  for (const f of shown) {
    const canvas = controls[f].track;
    const context = clearCanvas(canvas);
    if (count < MIN_TRACK_POINTS) continue;
    const move = moverFor([f]);
    const results = sliderValues(fields[f], count).map((value) => assess(move([value])));
    task.drawTrack(context, canvas.clientWidth, canvas.clientHeight, results);
  }
}

function drawBand(context, width, height, colours, abstains) {
  const [top, step] = [(height - TRACK_THICKNESS) / 2, width / (colours.length - 1 || 0.5)];
  const stripes = new Path2D();
  colours.forEach((colour, i) => {
    const [left, right] = [i - 0.5, i + 0.5].map((edge) => Math.round(edge * step));
    context.fillStyle = abstains[i] ? `rgb(${tint(colour, 0.45)})` : colour;
    context.fillRect(left, top, right - left, TRACK_THICKNESS);
    if (abstains[i]) stripes.rect(left, top, right - left, TRACK_THICKNESS);
  });
  context.clip(stripes);
  drawStripes(context, width, height, "#fff", 6);
}

// `heights` run from 0 to 1.
function drawCurve(context, width, height, heights, abstains, colour) {
  Object.assign(context, { fillStyle: "#f1f3f6", lineWidth: 2.5, lineCap: "round" });
  context.fillRect(0, 0, width, height);
  const points = heights.map((each, i) => [(width * i) / (heights.length - 1), 2 + (height - 4) * (1 - each)]);
  for (let i = 1; i < points.length; i++) {
    context.strokeStyle = abstains[i] ? "#c3c9d4" : colour;
    context.beginPath();
    context.moveTo(...points[i - 1]);
    context.lineTo(...points[i]);
    context.stroke();
  }
}
