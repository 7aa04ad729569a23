// Rasterises pen strokes. It follows analysis/images/handwriting.py, step for step.
// A stroke is a list of points [x, y]; a segment is a pair of points; an image is a flat list.

const TINY = 1e-9;

const segmentLength = ([[x1, y1], [x2, y2]]) => Math.hypot(x2 - x1, y2 - y1);
const midpoint = (segment, axis) => (segment[0][axis] + segment[1][axis]) / 2;
const mapPoints = (segments, move) => segments.map((segment) => segment.map(move));
const shear = (segments, slant) => mapPoints(segments, ([x, y]) => [x - slant * y, y]);

// [min, max] for each axis.
const boundingBox = (points) =>
  [0, 1].map((axis) =>
    points.reduce(([low, high], point) => [Math.min(low, point[axis]), Math.max(high, point[axis])], [Infinity, -Infinity]),
  );
const extent = (strokes) => Math.max(...boundingBox(strokes.flat()).map(([low, high]) => high - low));

function handwriting(style, rules) {
  function resample(strokes) {
    const arcLengths = strokes.map((stroke) => {
      let arcLength = 0;
      return stroke.map((point, i) => (arcLength += i && segmentLength([stroke[i - 1], point])));
    });
    const total = sum(arcLengths.map((arcLength) => arcLength.at(-1)));
    const length = Math.max(extent(strokes) / rules.segmentsAcross, total / rules.maxSegments, TINY);
    return strokes.flatMap((stroke, index) => {
      const [arcLength, end] = [arcLengths[index], arcLengths[index].at(-1)];
      const count = Math.floor(end / length + 0.001) + 1;
      const pointAt = (stop) => {
        const next = arcLength.findIndex((each) => each > stop);
        if (next < 0) return stroke.at(-1);
        const fraction = (stop - arcLength[next - 1]) / (arcLength[next] - arcLength[next - 1]);
        return stroke[next - 1].map((from, axis) => from + fraction * (stroke[next][axis] - from));
      };
      return Array.from({ length: count }, (_, i) => [pointAt((end * i) / count), pointAt((end * (i + 1)) / count)]);
    });
  }

  function deskew(segments) {
    const weights = normalise(segments.map((segment) => segmentLength(segment) + TINY));
    const weightedMean = (some, measure) => sum(some.map((segment, i) => weights[i] * measure(segment)));
    const centre = [0, 1].map((axis) => weightedMean(segments, (segment) => midpoint(segment, axis)));
    const centred = mapPoints(segments, ([x, y]) => [x - centre[0], y - centre[1]]);
    const [xy, yy] = [0, 1].map((axis) => weightedMean(centred, (segment) => midpoint(segment, axis) * midpoint(segment, 1)));
    return shear(centred, clip(xy / (yy + TINY), -rules.maxSlant, rules.maxSlant));
  }

  function fitToFrame(segments, lean) {
    const leaning = shear(segments, lean);
    const bounds = boundingBox(leaning.flat());
    const [width, height] = bounds.map(([low, high]) => high - low + TINY);
    const down = (style.height - style.penWidth) / Math.max(height, width / 2);
    const scales = [Math.min(down * rules.maxWidening, (style.width - style.penWidth) / width), down];
    const shifts = bounds.map(([low, high], axis) => {
      const pushedIn = Math.max(style.centre[axis], style.penWidth / 2 - low * scales[axis]);
      return Math.min(pushedIn, 1 - style.penWidth / 2 - high * scales[axis]);
    });
    return mapPoints(leaning, (point) => point.map((along, axis) => along * scales[axis] + shifts[axis]));
  }

  function distanceTo(segments, pointX, pointY) {
    let nearest = Infinity;
    for (const [from, to] of segments) {
      const dx = to[0] - from[0], dy = to[1] - from[1];
      const x = pointX - from[0], y = pointY - from[1];
      const along = clip((x * dx + y * dy) / (dx * dx + dy * dy + TINY), 0, 1);
      nearest = Math.min(nearest, (x - along * dx) ** 2 + (y - along * dy) ** 2);
    }
    return Math.sqrt(nearest);
  }

  function render(segments) {
    const path = sum(segments.map(segmentLength)) / style.height;
    const pen = style.penWidth * Math.sqrt(rules.usualLength / Math.max(rules.minLength, path));
    const cells = Math.max(1, Math.floor(rules.fineSide / style.side));
    const [fine, image] = [style.side * cells, new Array(style.side ** 2).fill(0)];
    for (let y = 0; y < fine; y++) {
      for (let x = 0; x < fine; x++) {
        const ink = clip((pen / 2 - distanceTo(segments, (x + 0.5) / fine, (y + 0.5) / fine)) * fine + 0.5, 0, 1);
        image[Math.floor(y / cells) * style.side + Math.floor(x / cells)] += ink / cells ** 2;
      }
    }
    return image;
  }

  function rasterise(strokes) {
    if (!strokes.length) return style.maxInk.map(() => 0);
    const segments = deskew(resample(strokes));
    const candidates = rules.leans.map((lean) => render(fitToFrame(segments, lean)));
    const misfit = (image) =>
      Math.min(...style.meanImages.map((average) => sum(average.map((ink, i) => (ink - image[i]) ** 2))));
    return candidates[argmax(candidates.map((each) => -misfit(each)))].map((ink, i) => Math.min(ink, style.maxInk[i]));
  }

  function toValues(image) {
    const values = style.pixelIndices.map((pixel) => style.background + image[pixel] * (style.foreground - style.background));
    return style.isInteger ? values.map((value) => Math.floor(value + 0.5)) : values;
  }

  function meanCrossings(segments, size) {
    const [top, bottom] = boundingBox(segments.flat())[1];
    const span = Math.max(bottom - top, size / 2);
    let count = 0;
    for (let line = 0; line < rules.scanLines; line++) {
      const y = (top + bottom) / 2 + span * ((line + 0.5) / rules.scanLines - 0.5);
      const places = segments
        .filter(([from, to]) => (from[1] < y) !== (to[1] < y))
        .map(([[x1, y1], [x2, y2]]) => x1 + ((x2 - x1) * (y - y1)) / (y2 - y1))
        .sort((a, b) => a - b);
      count += places.filter((place, i) => !i || place - places[i - 1] > rules.crossingGap * size).length;
    }
    return count / rules.scanLines;
  }

  function isDoodle(strokes) {
    const [segments, size] = [resample(strokes), extent(strokes)];
    const length = sum(segments.map(segmentLength)) / size + rules.penLiftLength * (strokes.length - 1);
    return (
      strokes.length > rules.maxDigitStrokes ||
      length > rules.scribbleLength ||
      meanCrossings(segments, size) > rules.maxDigitCrossings[0] ||
      meanCrossings(mapPoints(segments, ([x, y]) => [y, x]), size) > rules.maxDigitCrossings[1]
    );
  }

  function checkShape(strokes) {
    const [width, height] = boundingBox(strokes.flat()).map(([low, high]) => high - low);
    if (width > style.maxAspectRatio * Math.max(height, width / style.side)) return "flat";
    return style.isDigits && isDoodle(strokes) ? "doodle" : "";
  }

  // The name of a DrawingProblem, or "" if there is none.
  function checkStrokes(strokes) {
    if (!strokes.length) return "blank";
    if (extent(strokes) < rules.speckSize) return "speck";
    return sum(resample(strokes).map(segmentLength)) > rules.scribbleLength * extent(strokes) ? "scribble" : "";
  }

  return { rasterise, toValues, checkStrokes, checkShape };
}
