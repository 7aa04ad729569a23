// The decision map: predictions over two features as colours, or over one as curves. A touch sets them.

const MAP_MARGIN = { left: 42, right: 6, top: 6, bottom: 40 };
const DOT_SIZE = 8;
const PICK_RADIUS = 9;

function addMap(section, data, task, controls, onChange) {
  const { features, side, rows, targets, hint } = data.map;
  const isOneDimensional = features.length === 1;
  const spans = [data.map.spans[0], data.map.spans[1] ?? task.yRange];
  const titles = [data.map.titles[0], data.map.titles[1] ?? data.task.axis];
  const tickTexts = [0, 1].map((axis) => controls[features[axis]]?.formatValue ?? task.formatY);
  const dots = rows.map((row, index) => ({ row: row.map((value) => value ?? NaN), target: targets[index] }));
  const canvas = section.querySelector("canvas");
  const context = canvas.getContext("2d");
  section.hidden = false;
  section.querySelector("h2").textContent = canvas.ariaLabel = data.task.mapTitle;
  section.querySelector("p").textContent = isOneDimensional ? hint : `${data.task.mapKey} ${hint}`;

  const fromFraction = (axis, fraction) => spans[axis][0] + fraction * (spans[axis][1] - spans[axis][0]);
  const toFraction = (axis, value) => (value - spans[axis][0]) / (spans[axis][1] - spans[axis][0]);
  const width = () => canvas.clientWidth - MAP_MARGIN.left - MAP_MARGIN.right;
  const height = () => canvas.clientHeight - MAP_MARGIN.top - MAP_MARGIN.bottom;
  const toX = (value) => width() * toFraction(0, value);
  const toY = (value) => height() * (1 - toFraction(1, value));
  const toPixel = (row, target) => [toX(row[features[0]]), toY(isOneDimensional ? task.targetY(target) : row[features[1]])];

  // Predictions are recomputed only when the weights or another feature's value change.
  let cache = {};
  function predictGrid(values, predict) {
    const fixedValues = values.filter((_, f) => !features.includes(f)).join();
    if (cache.fixedValues !== fixedValues || cache.predict !== predict) {
      const point = [...values];
      const predictions = Array.from({ length: side ** features.length }, (_, index) => {
        point[features[0]] = fromFraction(0, ((index % side) + 0.5) / side);
        if (!isOneDimensional) point[features[1]] = fromFraction(1, 1 - (Math.floor(index / side) + 0.5) / side);
        return predict(point);
      });
      cache = { fixedValues, predict, grid: isOneDimensional ? predictions.map(task.curvePoints) : shadedImage(predictions.map(task.mapShade), side) };
    }
    return cache.grid;
  }

  function drawLines(grid) {
    grid[0].forEach(({ colour, width: lineWidth }, line) => {
      Object.assign(context, { strokeStyle: colour, lineWidth });
      context.beginPath();
      grid.forEach((lines, index) => context.lineTo((width() * (index + 0.5)) / side, toY(lines[line].height)));
      context.stroke();
    });
  }

  function drawDot({ row, target }) {
    const [x, y] = toPixel(row, target);
    if (Number.isNaN(x + y)) return;
    const { colour, strength = 1, shape, edge = "#fff" } = task.markerStyle(target);
    const path = new Path2D();
    path.addPath(new Path2D(shape), new DOMMatrix([DOT_SIZE, 0, 0, DOT_SIZE, x, y]));
    Object.assign(context, { fillStyle: `rgb(${tint(colour, strength)})`, strokeStyle: edge, lineWidth: 0.7 });
    context.fill(path);
    context.stroke(path);
  }

  function drawRing(x, y) {
    for (const [strokeStyle, lineWidth] of [["#fff", 6], ["#1b2230", 3]]) {
      Object.assign(context, { strokeStyle, lineWidth });
      context.beginPath();
      if (isOneDimensional) context.rect(clip(x, 0, width()), -5, 0, height() + 10);
      else context.arc(clip(x, 0, width()), clip(y, 0, height()), 10, 0, 2 * Math.PI);
      context.stroke();
    }
  }

  function drawAxes() {
    Object.assign(context, { font: "12px system-ui, sans-serif", fillStyle: "#5f6979", strokeStyle: "#d9dde5" });
    Object.assign(context, { textAlign: "center", textBaseline: "middle" });
    context.strokeRect(0, 0, width(), height());
    for (const tick of roundTicks(...spans[0], 6)) {
      if (toX(tick) < width() - 12) context.fillText(tickTexts[0](tick), toX(tick), height() + 12, width() / 6.5);
    }
    context.fillText(elide(context, titles[0], width()), width() / 2, height() + 31);
    context.rotate(-Math.PI / 2);
    for (const tick of roundTicks(...spans[1], 5)) {
      if (toY(tick) > 10) context.fillText(tickTexts[1](tick), -toY(tick), -11, height() / 5.5);
    }
    context.fillText(elide(context, titles[1], height()), -height() / 2, -32);
    context.rotate(Math.PI / 2);
  }

  function touch(event, takesDots) {
    const [x, y] = [event.offsetX - MAP_MARGIN.left, event.offsetY - MAP_MARGIN.top];
    const distances = dots.map(({ row, target }) => {
      const [dotX, dotY] = toPixel(row, target);
      return Number.isNaN(dotX + dotY) ? Infinity : Math.hypot(dotX - x, dotY - y);
    });
    const nearest = Math.min(...distances);
    if (takesDots && nearest < PICK_RADIUS) {
      dots[distances.indexOf(nearest)].row.forEach((value, f) => controls[f].set(value));
    } else {
      const fractions = [x / width(), 1 - y / height()];
      features.forEach((f, axis) => controls[f].setNear(fromFraction(axis, clip(fractions[axis], 0, 1))));
    }
    onChange();
  }
  // A finger that is only scrolling past must change nothing, so it counts once it is lifted.
  let hasMoved = false;
  canvas.onpointerdown = () => (hasMoved = false);
  canvas.onpointermove = (event) => {
    if (!event.buttons || Math.abs(event.movementX) + Math.abs(event.movementY) === 0) return;
    hasMoved ||= event.pointerType !== "touch" || Math.abs(event.movementX) > Math.abs(event.movementY);
    if (hasMoved) touch(event, false);
  };
  canvas.onpointerup = (event) => touch(event, !hasMoved);

  return (values, predict) => {
    canvas.width = canvas.clientWidth * devicePixelRatio;
    canvas.height = canvas.clientHeight * devicePixelRatio;
    context.scale(devicePixelRatio, devicePixelRatio);
    context.translate(MAP_MARGIN.left, MAP_MARGIN.top);
    drawAxes();
    context.rect(0, 0, width(), height());
    context.clip();
    const grid = predictGrid(values, predict);
    context.imageSmoothingQuality = "high";
    if (!isOneDimensional) context.drawImage(grid, 0, 0, width(), height());
    dots.forEach(drawDot);
    if (isOneDimensional) drawLines(grid);
    drawRing(...toPixel(values, 0));
  };
}

// Red, green and blue, `strength` of the way from white to a colour such as "#0072b2".
function tint(colour, strength) {
  return [1, 3, 5].map((at) => Math.round(255 + strength * (parseInt(colour.slice(at, at + 2), 16) - 255)));
}

function shadedImage(shades, side) {
  const image = Object.assign(document.createElement("canvas"), { width: side, height: side });
  const pixels = Uint8ClampedArray.from(shades.flatMap(({ colour, strength }) => [...tint(colour, strength), 255]));
  image.getContext("2d").putImageData(new ImageData(pixels, side), 0, 0);
  return image;
}

function elide(context, text, maxWidth) {
  const letters = [...text];
  while (letters.length > 1 && context.measureText(letters.join("")).width > maxWidth) letters.splice(-2, 2, "…");
  return letters.join("");
}
