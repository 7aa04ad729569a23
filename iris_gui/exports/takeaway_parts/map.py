"""The map to touch: which numbers it shows, how finely, and a sample's own rows."""

from iris_gui.analysis.decision_map import span_of
from iris_gui.analysis.survey import survey_of
from iris_gui.arrays import sample_positions
from iris_gui.language import tr
from iris_gui.training.snapshot import Snapshot
from iris_gui.words.names import feature_title

_WORK_FOR_A_PHONE = 12_000_000
"""The budget for drawing one decision map, so that a phone keeps up."""
_COARSEST, _FINEST = 8, 80
_MOST_DOTS = 400


def describe_map(snapshot: Snapshot) -> dict[str, object] | None:
    """Return the decision map's features, resolution and points.

    Returns None if no feature is numeric, or if a phone could not keep up.
    """
    split, model, dataset = snapshot.split, snapshot.model, snapshot.dataset
    points = _WORK_FOR_A_PHONE / (model.weights.size + 40 * model.network.sizes[0])
    if points < _COARSEST**2 / 2 or not model.encoder.is_number.any():
        return None
    telling = survey_of(split).telling_features
    features = [feature for feature in telling if model.encoder.is_number[feature]]
    shown = _MOST_DOTS if model.outline.sample else 0
    rows = dataset.rows[sample_positions(len(dataset.rows), shown)]
    hints = [tr("Touch the picture to try that spot.")]
    if len(rows):
        hints.append(tr("Each dot is a real example."))
    if len(features) < len(dataset.features):
        hints.append(tr("The other measurements stay as you set them."))
    return {
        "features": features,
        "spans": [span_of(split, feature) for feature in features],
        "titles": [feature_title(model.outline, feature) for feature in features],
        "side": max(_COARSEST, min(_FINEST, int(points ** (1 / len(features))))),
        "rows": dataset.values(rows).tolist(),
        "targets": dataset.targets[rows].tolist(),
        "hint": " ".join(hints),
    }
