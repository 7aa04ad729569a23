"""The take-away page's form: field names, sliders, initial values and abstention messages."""

import math
from collections.abc import Iterator

import numpy as np

from iris_gui.analysis.decision_map import usual_range
from iris_gui.arrays import Numbers
from iris_gui.jobs import Job, Progress
from iris_gui.language import tr
from iris_gui.training.checks import Doubt
from iris_gui.training.inputs.scaling import SOFTNESS
from iris_gui.training.model import Model
from iris_gui.training.snapshot import Snapshot
from iris_gui.training.splitting.split import Split
from iris_gui.words.doubts import doubt_text
from iris_gui.words.names import feature_name, feature_unit

MOST_SLIDER_STEPS = 1_000
_STARTS_TRIED = 6


def describe_fields(snapshot: Snapshot) -> Job[list[dict[str, object]]]:
    model, fields = snapshot.model, []
    start = yield from _starting_values(snapshot)
    for feature, heading in enumerate(model.outline.features):
        if heading.is_numeric:
            own = _number_field(model, snapshot.split, feature)
        else:
            own = _word_field(model, feature)
        fields.append(
            {"name": feature_name(model.outline, feature), "start": start[feature], **own}
        )
        yield Progress(feature / len(start))
    return fields


def flower_features(model: Model) -> list[int] | None:
    """Return the indices of the sepal's and the petal's length and width, or None."""
    outline = model.outline
    if not outline.is_whole_flower:
        return None
    measurements = [outline.iris_measurements[each.position] for each in outline.features]
    return [measurements.index(measurement) for measurement in range(4)]


def _number_field(model: Model, split: Split, feature: int) -> dict[str, object]:
    heading = model.outline.features[feature]
    low, high = usual_range(split, feature)
    step = 10.0 ** -split.decimals_of(feature)
    while (high - low) / step > MOST_SLIDER_STEPS:
        step *= 10
    return {
        "unit": feature_unit(model.outline, feature),
        "slider": {
            "first": float(math.floor(round(low / step, 6))),
            "last": float(math.ceil(round(high / step, 6))),
            "step": step,
        },
        "isPercentage": heading.is_percentage,
        "isInHundredths": heading.is_in_hundredths,
        "gapCodes": heading.gap_codes,
        "trusted": [float(ends[feature]) for ends in model.encoder.trusted],
        "outside": doubt_text(model, Doubt.OUTSIDE, feature),
        "unfamiliar": doubt_text(model, Doubt.UNFAMILIAR, feature),
    }


def _word_field(model: Model, feature: int) -> dict[str, object]:
    heading = model.outline.features[feature]
    words = model.encoder.word_index[model.encoder.inputs_of(feature)].tolist()
    return {
        "words": [
            (word_index, heading.text_of(word_index))
            for word_index in words
            if word_index < len(heading.words)
        ],
        "isTickBox": heading.is_tick_box,
        "blank": tr("(blank)") if heading.is_tick_box else tr("(not known)"),
    }


def _starting_values(snapshot: Snapshot) -> Job[list[float]]:
    """Return a row that the model is confident of, so the page does not open on "Not sure"."""
    model, split, tried = snapshot.model, snapshot.split, []
    for values in _likely_cases(snapshot):
        rounded = []
        for feature, value in enumerate(values.tolist()):
            rounded.append(_rounded_within_range(split, feature, value))
            yield Progress(0.0)
        tried.append(rounded)
        if not model.answer(np.array([rounded])).unsure[0]:
            return rounded
    return tried[0]


def _likely_cases(snapshot: Snapshot) -> Iterator[Numbers]:
    """Yield a bundled sample's own rows, then the typical row, then each class's centre."""
    model, familiarity = snapshot.model, snapshot.model.checker.familiarity
    if model.outline.sample:
        answers = snapshot.answers
        missed = model.task.misses(answers.predictions, snapshot.test_targets)
        rows = snapshot.test_rows[~missed & ~answers.unsure & (answers.checks.gaps == 0)]
        yield from snapshot.dataset.values(rows[len(rows) // 2 :][:_STARTS_TRIED])
    yield model.encoder.typical
    if familiarity:
        for centre in familiarity.centres[:_STARTS_TRIED]:
            values = model.encoder.typical.copy()
            unsoftened = centre / np.sqrt(np.maximum(1 - np.square(SOFTNESS * centre), 1e-6))
            values[familiarity.features] = familiarity.shift + familiarity.scale * unsoftened
            yield values


def _rounded_within_range(split: Split, feature: int, value: float) -> float:
    if not split.encoder.is_number[feature]:
        return value
    low, high = split.encoder.range_of(feature)
    rounded = min(max(round(value, split.decimals_of(feature)), low), high)
    return value if rounded in split.outline.features[feature].gap_codes else rounded
