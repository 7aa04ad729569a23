// What can be held against a row. It follows training/checks.py and training/novelty.py.

const withoutCodes = (fields, values) => values.map((value, f) => (fields[f].gapCodes?.includes(value) ? NaN : value));
const gapsAmong = (fields, values) => fields.filter((field, f) => Number.isNaN(values[f]) && !field.isTickBox);

// The first reason that applies, or "".
function doubtAbout({ fields, familiarity, doubts }, values) {
  const outside = fields.find(({ trusted }, f) => trusted && (values[f] < trusted[0] || values[f] > trusted[1]));
  if (outside) return outside.outside;
  if (gapsAmong(fields, values).length > fields.length / 2) return doubts.mostlyUnknown;
  const culprit = familiarity && culpritIn(familiarity, values);
  return culprit === null ? "" : fields[culprit].unfamiliar;
}

// For a row that is far from every cloud, the feature that fits the others least; else null.
function culpritIn({ features, shift, scale, centres, precisions, limit, softness, largest }, values) {
  const point = features.map((f, i) => softened(clip((values[f] - shift[i]) / scale[i], -largest, largest), softness));
  const partsByCloud = centres.map((centre, cloud) => {
    const offsets = point.map((x, i) => x - centre[i] || 0);
    return offsets.map((offset, i) => offset * sum(offsets.map((other, j) => other * precisions[cloud][j][i])));
  });
  const nearest = partsByCloud[indexOfLargest(partsByCloud.map((parts) => -sum(parts)))];
  return sum(nearest) > limit ? features[indexOfLargest(nearest)] : null;
}

function whatWasFilled({ fields, doubts }, values) {
  const [first, ...others] = gapsAmong(fields, values);
  if (!first) return "";
  return filledIn(others.length ? doubts.severalFilled : doubts.oneFilled, { name: first.name, count: others.length });
}
