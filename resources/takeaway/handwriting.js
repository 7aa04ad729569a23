// From pen strokes to a row of pixels. It follows analysis/images/handwriting.py, step for step.
// A stroke is a list of points [x, y]; a piece is a pair of points; a picture is a flat list.

const TINY = 1e-9;

const lengthOf = ([[x1, y1], [x2, y2]]) => Math.hypot(x2 - x1, y2 - y1);
const middleOf = (piece, axis) => (piece[0][axis] + piece[1][axis]) / 2;
const moved = (pieces, move) => pieces.map((piece) => piece.map(move));
const sheared = (pieces, slant) => moved(pieces, ([x, y]) => [x - slant * y, y]);

// For each axis, the least and the greatest.
const boundsOf = (points) =>
  [0, 1].map((axis) =>
    points.reduce(([low, high], point) => [Math.min(low, point[axis]), Math.max(high, point[axis])], [Infinity, -Infinity]),
  );
const sizeOf = (strokes) => Math.max(...boundsOf(strokes.flat()).map(([low, high]) => high - low));

function handwriting(hand, rules) {
  function piecesOf(strokes) {
    const runs = strokes.map((stroke) => {
      let run = 0;
      return stroke.map((point, i) => (run += i && lengthOf([stroke[i - 1], point])));
    });
    const whole = sum(runs.map((run) => run.at(-1)));
    const length = Math.max(sizeOf(strokes) / rules.piecesAcross, whole / rules.mostPieces, TINY);
    return strokes.flatMap((stroke, nth) => {
      const [run, end] = [runs[nth], runs[nth].at(-1)];
      const count = Math.floor(end / length + 0.001) + 1;
      const pointAt = (stop) => {
        const next = run.findIndex((each) => each > stop);
        if (next < 0) return stroke.at(-1);
        const share = (stop - run[next - 1]) / (run[next] - run[next - 1]);
        return stroke[next - 1].map((from, axis) => from + share * (stroke[next][axis] - from));
      };
      return Array.from({ length: count }, (_, i) => [pointAt((end * i) / count), pointAt((end * (i + 1)) / count)]);
    });
  }

  function upright(pieces) {
    const weights = asShares(pieces.map((piece) => lengthOf(piece) + TINY));
    const meanOf = (some, measure) => sum(some.map((piece, i) => weights[i] * measure(piece)));
    const centre = [0, 1].map((axis) => meanOf(pieces, (piece) => middleOf(piece, axis)));
    const centred = moved(pieces, ([x, y]) => [x - centre[0], y - centre[1]]);
    const [xy, yy] = [0, 1].map((axis) => meanOf(centred, (piece) => middleOf(piece, axis) * middleOf(piece, 1)));
    return sheared(centred, clip(xy / (yy + TINY), -rules.mostSlant, rules.mostSlant));
  }

  function fitted(pieces, lean) {
    const leaning = sheared(pieces, lean);
    const bounds = boundsOf(leaning.flat());
    const [width, height] = bounds.map(([low, high]) => high - low + TINY);
    const down = (hand.height - hand.pen) / Math.max(height, width / 2);
    const scales = [Math.min(down * rules.mostWidening, (hand.width - hand.pen) / width), down];
    const shifts = bounds.map(([low, high], axis) => {
      const pushedIn = Math.max(hand.centre[axis], hand.pen / 2 - low * scales[axis]);
      return Math.min(pushedIn, 1 - hand.pen / 2 - high * scales[axis]);
    });
    return moved(leaning, (point) => point.map((along, axis) => along * scales[axis] + shifts[axis]));
  }

  function distanceTo(pieces, pointX, pointY) {
    let least = Infinity;
    for (const [from, to] of pieces) {
      const across = to[0] - from[0], down = to[1] - from[1];
      const x = pointX - from[0], y = pointY - from[1];
      const along = clip((x * across + y * down) / (across * across + down * down + TINY), 0, 1);
      least = Math.min(least, (x - along * across) ** 2 + (y - along * down) ** 2);
    }
    return Math.sqrt(least);
  }

  function traced(pieces) {
    const path = sum(pieces.map(lengthOf)) / hand.height;
    const pen = hand.pen * Math.sqrt(rules.usualLength / Math.max(rules.leastLength, path));
    const cells = Math.max(1, Math.floor(rules.fineSide / hand.side));
    const [fine, picture] = [hand.side * cells, new Array(hand.side ** 2).fill(0)];
    for (let y = 0; y < fine; y++) {
      for (let x = 0; x < fine; x++) {
        const ink = clip((pen / 2 - distanceTo(pieces, (x + 0.5) / fine, (y + 0.5) / fine)) * fine + 0.5, 0, 1);
        picture[Math.floor(y / cells) * hand.side + Math.floor(x / cells)] += ink / cells ** 2;
      }
    }
    return picture;
  }

  function pictureOf(strokes) {
    if (!strokes.length) return hand.mostInk.map(() => 0);
    const pieces = upright(piecesOf(strokes));
    const tries = rules.leans.map((lean) => traced(fitted(pieces, lean)));
    const misfit = (picture) =>
      Math.min(...hand.averages.map((average) => sum(average.map((ink, i) => (ink - picture[i]) ** 2))));
    return tries[indexOfLargest(tries.map((each) => -misfit(each)))].map((ink, i) => Math.min(ink, hand.mostInk[i]));
  }

  function valuesOf(picture) {
    const values = hand.places.map((place) => hand.paper + picture[place] * (hand.ink - hand.paper));
    return hand.isWhole ? values.map((value) => Math.floor(value + 0.5)) : values;
  }

  // As in analysis/images/handwriting.py; "" if there is none.
  function flawOf(strokes) {
    if (!strokes.length) return "blank";
    if (sizeOf(strokes) < rules.speck) return "speck";
    return sum(piecesOf(strokes).map(lengthOf)) > rules.tangled * sizeOf(strokes) ? "scribble" : "";
  }

  return { pictureOf, valuesOf, flawOf };
}
