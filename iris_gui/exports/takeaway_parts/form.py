"""The take-away page's form: field names, sliders, initial values and abstention messages."""

import math
from collections.abc import Iterator

import numpy as np

from iris_gui.analysis.decision_map import inlier_range
from iris_gui.arrays import Numbers
from iris_gui.jobs import Job, Progress
from iris_gui.language import tr
from iris_gui.tables.column_types.categorical import UNKNOWN_CATEGORY, other_text
from iris_gui.tables.column_types.fields import ChecklistField, ChoiceField, NumberField
from iris_gui.tables.dates import zone_offset
from iris_gui.text.abstention import abstention_text, unreadable_text
from iris_gui.text.names import feature_name, feature_unit
from iris_gui.training.checks import AbstentionReason
from iris_gui.training.model import Model
from iris_gui.training.snapshot import Snapshot
from iris_gui.training.splitting.split import Split

MAX_SLIDER_STEPS = 1_000
_MAX_CANDIDATES = 6


def describe_fields(snapshot: Snapshot) -> Job[list[dict[str, object]]]:
    model, fields = snapshot.model, []
    start = yield from _starting_values(snapshot)
    for feature, spec in enumerate(model.schema.features):
        details: dict[str, object]
        match field := spec.field:
            case NumberField():
                details = _number_field(field, model, snapshot.split, feature)
            case ChoiceField():
                details = _choice_field(field, model, feature)
            case ChecklistField():
                details = _checklist_field(model, feature)
        fields.append(
            {
                "name": feature_name(model.schema, feature),
                "sheetName": spec.name,
                "isCheckbox": spec.is_checkbox,
                "start": start[feature],
                "keepsBlank": bool(model.encoder.has_missing_indicator[feature]),
                **details,
            }
        )
        yield Progress(feature / len(start))
    return fields


def flower_features(model: Model) -> list[int] | None:
    """Return the indices of the sepal's and the petal's length and width, or None."""
    schema = model.schema
    if not schema.is_complete_iris:
        return None
    measurements = [schema.iris_measurements[each.position] for each in schema.features]
    return [measurements.index(measurement) for measurement in range(4)]


def _number_field(
    field: NumberField, model: Model, split: Split, feature: int
) -> dict[str, object]:
    spec = model.schema.features[feature]
    low, high = inlier_range(split, feature)
    step = 10.0 ** -split.feature_decimals(feature)
    while (high - low) / step > MAX_SLIDER_STEPS:
        step *= 10
    unfamiliar = tr("It never saw one like this: {name} is odd beside the rest.")
    return {
        "control": "number",
        "notation": field.notation,
        "unit": feature_unit(model.schema, feature),
        "slider": {
            "first": float(math.floor(round(low / step, 6))),
            "last": float(math.ceil(round(high / step, 6))),
            "step": step,
        },
        "isPercentage": field.is_percentage,
        "isInHundredths": field.is_in_hundredths,
        "isWhole": split.feature_decimals(feature) <= 0,
        "sheetUnit": spec.unit,
        "dayFirst": spec.day_first,
        "utcOffset": None if math.isnan(offset := zone_offset(spec.unit)) else offset,
        "missingCodes": spec.missing_codes,
        "trustedRange": [
            model.checker.limits.low.item(feature),
            model.checker.limits.high.item(feature),
        ],
        "outOfRange": abstention_text(model, AbstentionReason.OUT_OF_RANGE, feature),
        "unreadable": unreadable_text(model.schema, feature),
        "novel": abstention_text(model, AbstentionReason.NOVEL, feature),
        "unfamiliar": unfamiliar.format(name=feature_name(model.schema, feature)),
    }


def _choice_field(field: ChoiceField, model: Model, feature: int) -> dict[str, object]:
    """It offers only the categories that have an input. A rare one's name could identify a row."""
    seen = set(model.encoder.seen_categories(feature))
    choices: list[tuple[float, str]] = [choice for choice in field.choices if choice[0] in seen]
    if model.encoder.has_pool(feature):
        choices.append((UNKNOWN_CATEGORY, other_text()))
    return {
        "control": "choice",
        "choices": choices,
        "hasPool": model.encoder.has_pool(feature),
        "blank": field.blank,
    }


def _checklist_field(model: Model, feature: int) -> dict[str, object]:
    """It offers only the options that have an input. A rare one may be what one person wrote."""
    lookups = model.encoder.lookups_of(feature)
    return {"control": "checklist", "options": [(each.step, each.name) for each in lookups]}


def _starting_values(snapshot: Snapshot) -> Job[list[float]]:
    """Return a row that the model is confident of, so the page does not open on "Not sure"."""
    model, split, tried = snapshot.model, snapshot.split, []
    for values in _candidate_rows(snapshot):
        rounded = []
        for feature, value in enumerate(values.tolist()):
            rounded.append(_round_within_range(split, feature, value))
            yield Progress(0.0)
        tried.append(rounded)
        if not model.predict(np.array([rounded])).abstains[0]:
            return rounded
    return tried[0]


def _candidate_rows(snapshot: Snapshot) -> Iterator[Numbers]:
    """Yield a bundled sample's own rows, then the typical row, then each class's centre."""
    model, novelty = snapshot.model, snapshot.model.checker.novelty
    if model.schema.sample:
        predicted = snapshot.predictions
        missed = model.task.is_error(predicted.y_pred, snapshot.test_targets)
        rows = snapshot.test_rows[
            ~missed & ~predicted.abstains & (predicted.checks.missing_counts == 0)
        ]
        yield from snapshot.dataset.values(rows[len(rows) // 2 :][:_MAX_CANDIDATES])
    yield model.encoder.typical_values
    if novelty:
        for centre in novelty.centres[:_MAX_CANDIDATES]:
            values = model.encoder.typical_values.copy()
            unsoftened = centre / np.sqrt(
                np.maximum(1 - np.square(novelty.softness * centre), 1e-6)
            )
            values[novelty.features] = novelty.shift + novelty.scale * unsoftened
            yield values


def _round_within_range(split: Split, feature: int, value: float) -> float:
    if split.encoder.has_pool(feature) and value not in split.encoder.seen_categories(feature):
        return UNKNOWN_CATEGORY
    if not split.encoder.is_continuous[feature]:
        return value
    low, high = split.encoder.training_range(feature)
    rounded = min(max(round(value, split.feature_decimals(feature)), low), high)
    return value if rounded in split.schema.features[feature].missing_codes else rounded
