// Moves a row's other values along with those that a finger sets, so that the row stays plausible.
// One value moved alone soon makes a row unlike any that the model saw, and it then abstains.
// This is Gaussian mixture regression on the novelty detector's Gaussians, which needs no rows.

// A row's own departure from the usual fades over a move of about so many interquartile ranges:
// on the map sooner, so that its ground hardly depends on where the ring stands.
const FADING_DISTANCES = { slider: 0.3, map: 0.05 };

// A slider that says little about the class should leave the row in its own, which gets this head start.
const LOG_ODDS_OF_STAYING = 2;

// Examples count as similar within about so many interquartile ranges. A category that is rarer among them gives way.
const SIMILAR_DISTANCE = 0.4;
const MIN_CATEGORY_SHARE = 0.2;

// A mover takes new values for the features in `moved`, and returns the whole row.
const plainMover = (anchor, moved) => (targets) => {
  const values = [...anchor];
  moved.forEach((f, axis) => (values[f] = targets[axis]));
  return values;
};

// Returns a function like `plainMover`, which also takes the set of features that must not follow.
function followingMovers({ novelty, fields, map, task }) {
  const { features, shift, scale, softness, centres, precisions } = novelty;
  const covariances = precisions.map(invert);
  const withUsualCategories = categoryFollower(novelty, fields, map?.rows ?? []);

  return (anchor, moved, held) => {
    const place = plainMover(anchor, moved);
    const known = [...features.keys()].filter((i) => moved.includes(features[i]) || !Number.isNaN(anchor[features[i]]));
    const given = known.filter((i) => moved.includes(features[i]) || held.has(features[i]));
    const free = known.filter((i) => !given.includes(i) && !fields[features[i]].isCheckbox);
    if (!free.length || !moved.some((f) => features.includes(f))) return place;

    const [start, heldAtFirst] = [noveltyPoint(novelty, anchor), new Set(held)];
    const distances = centres.map((centre, component) => sum(mahalanobisTerms(start, centre, precisions[component])));
    const own = moved.length === 1 ? argmax(distances.map((distance) => -distance)) : null;
    const expect = conditionalMean(centres, covariances, centres.map((_, component) => (component === own) * LOG_ODDS_OF_STAYING), given);
    const residual = expect(start).map((usual, i) => start[i] - usual);

    // Fading would put a false bump in a slider's curve: a light car would grow heavy in any other year.
    const keepsDeparture = task.script === "regression" && moved.length === 1;
    const fadingDistance = FADING_DISTANCES[moved.length === 1 ? "slider" : "map"];

    return (targets) => {
      const placed = place(targets);
      const point = noveltyPoint(novelty, placed);
      const usual = expect(point);
      function keeping(fraction) {
        const values = [...placed];
        for (const i of free) {
          const x = usual[i] + fraction * residual[i];
          const unclipped = x / Math.sqrt(Math.max(1 - (softness * x) ** 2, 1e-6));
          values[features[i]] = onSlider(fields[features[i]], shift[i] + scale[i] * unclipped);
        }
        return values;
      }
      const squaredDistance = sum(given.map((i) => (point[i] - start[i]) ** 2 || 0));
      const fraction = keepsDeparture ? 1 : Math.exp(-squaredDistance / fadingDistance ** 2);
      const faded = fraction > 0.01 && keeping(fraction);
      if (!squaredDistance) return faded;
      return withUsualCategories(faded && novelFeature(novelty, faded) === null ? faded : keeping(0), heldAtFirst);
    };
  };
}

// The Gaussians know no categories, so those follow a kernel-weighted vote of the examples, which only a sample has.
function categoryFollower(novelty, fields, rows) {
  const categorical = [...fields.keys()].filter((f) => rows.length && fields[f].control === "choice");
  const examples = rows.filter((row) => !row.includes(null));
  const points = examples.map((row) => noveltyPoint(novelty, row));
  return (values, held) => {
    const free = categorical.filter((f) => !held.has(f));
    if (!free.length) return values;
    const point = noveltyPoint(novelty, values);
    const votes = free.map((f) => new Array(fields[f].choices.length).fill(0));
    for (let k = 0; k < examples.length; k++) {
      let squaredDistance = 0;
      for (let i = 0; i < point.length; i++) squaredDistance += (points[k][i] - point[i]) ** 2 || 0;
      const weight = Math.exp(-squaredDistance / SIMILAR_DISTANCE ** 2);
      for (let i = 0; i < free.length; i++) votes[i][examples[k][free[i]]] += weight;
    }
    free.forEach((f, i) => {
      if (votes[i][values[f]] < MIN_CATEGORY_SHARE * sum(votes[i])) values[f] = argmax(votes[i]);
    });
    return values;
  };
}

// Returns a function from a point to the mixture's mean, given the point's coordinates in `given`.
function conditionalMean(centres, covariances, logPriors, given) {
  // Conditioning on one coordinate after another needs no matrix inverse.
  const updates = covariances.map((covariance) => {
    const earlier = [];
    for (const i of given) {
      const column = covariance[i].map((c, j) => c - sum(earlier.map(({ gains, variance }) => gains[i] * gains[j] * variance)));
      earlier.push({ i, variance: column[i], gains: column.map((c) => c / column[i]) });
    }
    return earlier;
  });

  return (point) => {
    const means = centres.map((centre) => [...centre]);
    const logLikelihoods = means.map((mean, component) => {
      let total = logPriors[component];
      for (const { i, variance, gains } of updates[component]) {
        const surprise = point[i] - mean[i] || 0;
        total -= (surprise ** 2 / variance + Math.log(variance)) / 2;
        for (let j = 0; j < mean.length; j++) mean[j] += gains[j] * surprise;
      }
      return total;
    });
    const weights = ACTIVATIONS.softmax(logLikelihoods);
    return point.map((_, j) => means.reduce((total, mean, component) => total + weights[component] * mean[j], 0));
  };
}

// Gauss-Jordan elimination. A positive definite matrix needs no pivoting.
function invert(matrix) {
  const rows = matrix.map((row, i) => [...row, ...row.map((_, j) => Number(i === j))]);
  rows.forEach((pivotRow, i) => {
    const pivot = pivotRow[i];
    for (let j = 0; j < pivotRow.length; j++) pivotRow[j] /= pivot;
    for (const row of rows) {
      const factor = row === pivotRow ? 0 : row[i];
      for (let j = 0; j < row.length; j++) row[j] -= factor * pivotRow[j];
    }
  });
  return rows.map((row) => row.slice(matrix.length));
}
