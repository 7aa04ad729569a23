// The drawing pad, with a preview of the network's input. Returns a function that reads the drawing.

const PAD_PIXELS = 600;
const PAD_PEN = 0.05;

function addPad(parent, beside, { style, rules, strings }, onChange) {
  const { rasterise, toValues, checkStrokes, checkShape } = handwriting(style, rules);
  const pad = add(parent, "canvas", { id: "pad", width: PAD_PIXELS, height: PAD_PIXELS, ariaLabel: strings.drawHere });
  const clear = add(parent, "button", { id: "clearPad", type: "button", textContent: strings.clear });
  const seen = add(beside, "canvas", { id: "seen", width: style.side, height: style.side, ariaLabel: strings.seen });
  add(beside, "p", { className: "muted", textContent: strings.seen });
  beside.hidden = false;
  let strokes = [];
  let pointerId = null;
  let request;

  function paintPad() {
    const context = pad.getContext("2d");
    context.clearRect(0, 0, PAD_PIXELS, PAD_PIXELS);
    Object.assign(context, { font: "36px system-ui, sans-serif", textAlign: "center", fillStyle: "#5f6979" });
    Object.assign(context, { lineWidth: PAD_PEN * PAD_PIXELS, lineCap: "round", lineJoin: "round", strokeStyle: "#1b2230" });
    if (!strokes.length) context.fillText(strings.drawHere, PAD_PIXELS / 2, PAD_PIXELS / 2);
    for (const stroke of strokes) {
      context.beginPath();
      // A hair's length, so that a single point shows.
      context.moveTo(stroke[0][0] * PAD_PIXELS + 0.1, stroke[0][1] * PAD_PIXELS);
      for (const [x, y] of stroke) context.lineTo(x * PAD_PIXELS, y * PAD_PIXELS);
      context.stroke();
    }
  }

  function paintPreview(image) {
    const pixels = new ImageData(style.side, style.side);
    image.forEach((ink, i) => pixels.data.set([27, 34, 48, 255 * ink], 4 * i));
    seen.getContext("2d").putImageData(pixels, 0, 0);
  }

  function extend({ clientX, clientY }) {
    const { left, top, width } = pad.getBoundingClientRect();
    strokes.at(-1).push([(clientX - left) / width, (clientY - top) / width]);
    cancelAnimationFrame(request);
    request = requestAnimationFrame(onChange);
  }

  // Only the first finger writes, so that a resting palm leaves no mark.
  pad.onpointerdown = (event) => {
    if (pointerId !== null || event.button) return;
    pointerId = event.pointerId;
    strokes.push([]);
    extend(event);
  };
  // A stroke may leave the pad, and end anywhere.
  addEventListener("pointermove", (event) => event.pointerId === pointerId && extend(event));
  for (const type of ["pointerup", "pointercancel"]) {
    addEventListener(type, (event) => {
      if (event.pointerId !== pointerId) return;
      pointerId = null;
      onChange();
    });
  }
  clear.onclick = () => {
    [strokes, pointerId] = [[], null];
    onChange();
  };

  return () => {
    const [image, problem] = [rasterise(strokes), checkStrokes(strokes) || checkShape(strokes)];
    paintPad();
    paintPreview(image);
    return { values: toValues(image), abstention: strings[problem] ?? "", note: "", isBlank: problem === "blank" };
  };
}
