// Reasons to abstain on a row. It follows training/checks.py and training/novelty.py.

const maskMissingCodes = (fields, values) => values.map((value, f) => (fields[f].missingCodes?.includes(value) ? NaN : value));
const missingFields = (fields, values) => fields.filter((field, f) => Number.isNaN(values[f]) && !field.isCheckbox);

// The first reason that applies, or "".
function abstentionReason({ fields, maxMissing, novelty, abstentions }, values) {
  const outside = fields.find(({ trustedRange }, f) => trustedRange && (values[f] < trustedRange[0] || values[f] > trustedRange[1]));
  if (outside) return outside.outOfRange;
  if (missingFields(fields, values).length > maxMissing) return abstentions.mostlyMissing;
  const worstFeature = novelty && novelFeature(novelty, values);
  return worstFeature === null ? "" : fields[worstFeature].novel;
}

// If the Mahalanobis distance to every Gaussian exceeds the limit, the feature that adds most; else null.
function novelFeature({ features, shift, scale, centres, precisions, limit, softness, largest }, values) {
  const point = features.map((f, i) => softClip(clip((values[f] - shift[i]) / scale[i], -largest, largest), softness));
  const termsByComponent = centres.map((centre, component) => {
    const offsets = point.map((x, i) => x - centre[i] || 0);
    return offsets.map((offset, i) => offset * sum(offsets.map((other, j) => other * precisions[component][j][i])));
  });
  const nearest = termsByComponent[argmax(termsByComponent.map((terms) => -sum(terms)))];
  return sum(nearest) > limit ? features[argmax(nearest)] : null;
}

function imputationNote({ fields, abstentions }, values) {
  const [first, ...others] = missingFields(fields, values);
  if (!first) return "";
  const template = abstentions[(others.length ? "several" : "one") + (first.keepsBlank ? "Blank" : "Filled")];
  return formatText(template, { name: first.name, count: others.length });
}
