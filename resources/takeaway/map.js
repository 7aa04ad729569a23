// The decision map: predictions over two features as colours, or over one as curves. A touch sets them.
// Each spot shows the answer for the very row that a touch there would make.

const MAP_MARGIN = { left: 42, right: 6, top: 6, bottom: 40 };
const DOT_SIZE = 8;
const WHITE = { colour: "#ffffff", strength: 0 };
// While things move the grid is coarser, until they have rested for so many milliseconds.
const COARSE_SIDE = 32;
const REST_MILLISECONDS = 150;

function addMap(section, data, task, controls, moveTo, assessFinal) {
  const { features, side, rows, targets, minAgreement, strings } = data.map;
  const isOneDimensional = features.length === 1;
  const spans = [data.map.spans[0], data.map.spans[1] ?? task.yRange];
  const titles = [data.map.titles[0], data.map.titles[1] ?? data.task.axis];
  const tickTexts = [0, 1].map((axis) => controls[features[axis]]?.formatValue ?? task.formatY);
  const notationOf = (axis) => data.fields[features[axis]]?.notation;
  const dots = rows
    .map((row, index) => ({ row: row.map((value) => value ?? NaN), target: targets[index] }))
    .filter(({ row }) => !features.some((f) => Number.isNaN(row[f])))
    .map((dot) => ({ ...dot, finalResult: assessFinal(dot.row) }));
  const canvas = section.querySelector("canvas");
  const context = canvas.getContext("2d");
  const handle = byId("handle");
  section.hidden = false;
  section.querySelector("h2").textContent = canvas.ariaLabel = data.task.mapTitle;

  const fromFraction = (axis, fraction) => spans[axis][0] + fraction * (spans[axis][1] - spans[axis][0]);
  const toFraction = (axis, value) => (value - spans[axis][0]) / (spans[axis][1] - spans[axis][0]);
  const width = () => canvas.clientWidth - MAP_MARGIN.left - MAP_MARGIN.right;
  const height = () => canvas.clientHeight - MAP_MARGIN.top - MAP_MARGIN.bottom;
  const toX = (value) => width() * toFraction(0, value);
  const toY = (value) => height() * (1 - toFraction(1, value));
  const toPixel = (row, target) => [toX(row[features[0]]), toY(isOneDimensional ? task.targetY(target) : row[features[1]])];

  // The value at the centre of a grid's cell, as the form will show it. A finger sets no others.
  function cellValue(axis, cell, count) {
    const { slider, isWhole } = data.fields[features[axis]];
    const isTooCoarse = !isWhole && slider.step > (spans[axis][1] - spans[axis][0]) / side;
    return roundToStep(fromFraction(axis, (cell + 0.5) / count), slider.step / (isTooCoarse ? 10 : 1));
  }

  // The other values of a dot are its own, so its answer may differ from its ground's. If many do, no dot is shown.
  // The final network decides that, or the dots would come and go during a replay.
  function placeDots(move, assess) {
    const grounds = dots.map(({ row }) => move(features.map((f) => row[f])));
    const agree = dots.map(({ finalResult }, i) => task.areAlike(finalResult, assessFinal(grounds[i])));
    if (sum(agree) < minAgreement * dots.length) return [];
    return dots.map((dot, i) => ({ ...dot, isOnItsGround: assess === assessFinal ? agree[i] : task.areAlike(assess(dot.row), assess(grounds[i])) }));
  }

  let cache = {};
  let refinement;
  function predictGrid(move, assess, count) {
    const isSame = cache.move === move && cache.assess === assess;
    if (isSame && cache.count >= count) return cache;
    const results = Array.from({ length: count ** features.length }, (_, index) => {
      const cells = [index % count, count - 1 - Math.floor(index / count)];
      return assess(move(features.map((_, axis) => cellValue(axis, cells[axis], count))));
    });
    const shades = results.map((result) => (result.abstention ? null : isOneDimensional ? WHITE : task.mapShade(result)));
    const lines = isOneDimensional && results.map(task.curvePoints);
    cache = { move, assess, count, lines, image: shadedImage(shades, count), shownDots: isSame ? cache.shownDots : placeDots(move, assess) };
    return cache;
  }

  function drawLines(grid) {
    grid[0].forEach(({ colour, width: lineWidth }, line) => {
      Object.assign(context, { strokeStyle: colour, lineWidth });
      context.beginPath();
      grid.forEach((lines, index) => context.lineTo((width() * (index + 0.5)) / grid.length, toY(lines[line].height)));
      context.stroke();
    });
  }

  function drawDot({ row, target, isOnItsGround }) {
    const [x, y] = toPixel(row, target);
    const { colour, strength = 1, shape, edge = "#fff" } = task.markerStyle(target);
    const path = new Path2D();
    path.addPath(new Path2D(shape), new DOMMatrix([DOT_SIZE, 0, 0, DOT_SIZE, x, y]));
    Object.assign(context, { fillStyle: `rgb(${tint(colour, strength)})`, strokeStyle: edge, lineWidth: 0.7 });
    if (!isOnItsGround) Object.assign(context, { fillStyle: "#fff", strokeStyle: colour, lineWidth: 1.2 });
    context.fill(path);
    context.stroke(path);
  }

  function drawRing(x, y, result) {
    const centre = [clip(x, 0, width()), isOneDimensional ? height() / 2 : clip(y, 0, height())];
    handle.hidden = Number.isNaN(sum(centre));
    Object.assign(handle.style, { left: `${MAP_MARGIN.left + centre[0]}px`, top: `${MAP_MARGIN.top + centre[1]}px` });
    const { colour, strength } = result.abstention ? WHITE : task.mapShade(result);
    context.fillStyle = `rgb(${tint(colour, strength)})`;
    for (const [strokeStyle, lineWidth] of [["#fff", 6], ["#1b2230", 3]]) {
      Object.assign(context, { strokeStyle, lineWidth });
      context.beginPath();
      if (isOneDimensional) context.rect(centre[0], -5, 0, height() + 10);
      else context.arc(...centre, 10, 0, 2 * Math.PI);
      context.fill();
      context.stroke();
    }
  }

  // A clock's ticks fall on round hours or minutes, and a count's on whole numbers.
  function ticks(axis, count) {
    const isClock = ["time", "duration"].includes(notationOf(axis));
    const unit = (isClock && [3600, 60].find((seconds) => spans[axis][1] - spans[axis][0] > 3 * seconds)) || 1;
    const all = roundTicks(...spans[axis].map((end) => end / unit), count).map((tick) => tick * unit);
    return data.fields[features[axis]]?.isWhole ? all.filter(Number.isInteger) : all;
  }

  function drawAxes() {
    const [columns, lines] = [6, 5].map((count, axis) => (notationOf(axis) === "date" ? 3 : count));
    Object.assign(context, { font: "12px system-ui, sans-serif", fillStyle: "#5f6979", strokeStyle: "#d9dde5" });
    Object.assign(context, { textAlign: "center", textBaseline: "middle" });
    context.strokeRect(0, 0, width(), height());
    for (const tick of ticks(0, columns)) {
      if (toX(tick) < width() - 12) context.fillText(tickTexts[0](tick), toX(tick), height() + 12, width() / (columns + 0.5));
    }
    context.fillText(elide(context, titles[0], width()), width() / 2, height() + 31);
    context.rotate(-Math.PI / 2);
    for (const tick of ticks(1, lines)) {
      if (toY(tick) > 10) context.fillText(tickTexts[1](tick), -toY(tick), -11, height() / (lines + 0.5));
    }
    context.fillText(elide(context, titles[1], height()), -height() / 2, -32);
    context.rotate(Math.PI / 2);
  }

  function touch({ clientX, clientY }) {
    const { left, top } = canvas.getBoundingClientRect();
    const fractions = [(clientX - left - MAP_MARGIN.left) / width(), 1 - (clientY - top - MAP_MARGIN.top) / height()];
    moveTo(features, features.map((_, axis) => cellValue(axis, clip(Math.floor(side * fractions[axis]), 0, side - 1), side)));
  }

  // A finger drags the ring by its handle, which never scrolls. Elsewhere it taps, or scrolls past.
  canvas.onclick = touch;
  canvas.onpointermove = (event) => event.buttons && event.pointerType === "mouse" && touch(event);
  handle.onpointerdown = (event) => handle.setPointerCapture(event.pointerId);
  handle.onpointermove = (event) => event.buttons && touch(event);
  handle.onclick = touch;

  function draw(values, result, { image, lines, shownDots }) {
    const hasHollowDots = shownDots.some(({ isOnItsGround }) => !isOnItsGround);
    const sentences = [!isOneDimensional && data.task.mapKey, strings.touch, shownDots.length && strings.dots, hasHollowDots && strings.hollow];
    section.querySelector("p").textContent = sentences.filter(Boolean).join(" ");
    clearCanvas(canvas).translate(MAP_MARGIN.left, MAP_MARGIN.top);
    drawAxes();
    context.rect(0, 0, width(), height());
    context.clip();
    drawStripes(context, width(), height(), "#e1e4ea", 7);
    context.imageSmoothingQuality = "high";
    context.drawImage(image, 0, 0, width(), height());
    shownDots.forEach(drawDot);
    if (lines) drawLines(lines);
    drawRing(...toPixel(values, 0), result);
  }

  return (values, result, move, assess) => {
    draw(values, result, predictGrid(move, assess, Math.min(side, COARSE_SIDE)));
    clearTimeout(refinement);
    if (cache.count < side) refinement = setTimeout(() => draw(values, result, predictGrid(move, assess, side)), REST_MILLISECONDS);
  };
}

// It is transparent where a shade is null, so that the stripes show.
function shadedImage(shades, width) {
  const image = Object.assign(document.createElement("canvas"), { width, height: shades.length / width });
  const pixels = new ImageData(width, image.height);
  shades.forEach((shade, i) => shade && pixels.data.set([...tint(shade.colour, shade.strength), 255], 4 * i));
  image.getContext("2d").putImageData(pixels, 0, 0);
  return image;
}

function elide(context, text, maxWidth) {
  const letters = [...text];
  while (letters.length > 1 && context.measureText(letters.join("")).width > maxWidth) letters.splice(-2, 2, "…");
  return letters.join("");
}
