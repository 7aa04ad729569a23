// Reasons to abstain on a row. It follows training/checks.py and training/novelty.py.

const maskMissingCodes = (fields, values) => values.map((value, f) => (fields[f]?.missingCodes?.includes(value) ? NaN : value));
const missingFields = (fields, values) => fields.filter((field, f) => Number.isNaN(values[f]) && !field.isCheckbox);

// The first reason that applies, or "". The form words novelty more plainly than a sheet does.
function abstentionReason({ fields, maxMissing, novelty, abstentions }, values, wording = "unfamiliar") {
  const outside = fields.find(({ trustedRange }, f) => trustedRange && (values[f] < trustedRange[0] || values[f] > trustedRange[1]));
  if (outside) return outside.outOfRange;
  if (missingFields(fields, values).length > maxMissing) return abstentions.mostlyMissing;
  const worstFeature = novelty && novelFeature(novelty, values);
  return worstFeature === null ? "" : fields[worstFeature][wording];
}

// The row in the space of the Gaussians.
const noveltyPoint = ({ features, shift, scale, softness, largest }, values) =>
  features.map((f, i) => softClip(clip((values[f] - shift[i]) / scale[i], -largest, largest), softness));

// Each feature's term of the squared distance; 0 for a missing value.
function mahalanobisTerms(point, centre, precision) {
  const offsets = point.map((x, i) => x - centre[i] || 0);
  return offsets.map((offset, i) => offset * dot(offsets, precision[i]));
}

// If the Mahalanobis distance to every Gaussian exceeds the limit, the feature that adds most; else null.
function novelFeature(novelty, values) {
  const { features, centres, precisions, limit } = novelty;
  const point = noveltyPoint(novelty, values);
  let [nearest, worst] = [Infinity, null];
  for (let component = 0; component < centres.length; component++) {
    const terms = mahalanobisTerms(point, centres[component], precisions[component]);
    const distance = sum(terms);
    if (distance <= limit) return null;
    if (distance < nearest) [nearest, worst] = [distance, features[argmax(terms)]];
  }
  return worst;
}

function imputationNote({ fields, abstentions }, values) {
  const [first, ...others] = missingFields(fields, values);
  if (!first) return "";
  const template = abstentions[(others.length ? "several" : "one") + (first.keepsBlank ? "Blank" : "Filled")];
  return formatText(template, { name: first.name, count: others.length });
}
