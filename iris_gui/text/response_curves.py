"""Puts a partial dependence curve into one sentence, in the table's own units."""

import math
from enum import Enum, auto

import numpy as np

from iris_gui.analysis.partial_dependence import ResponseCurve
from iris_gui.arrays import Numbers
from iris_gui.formatting import format_percent, format_tick
from iris_gui.language import tr, truncate
from iris_gui.tables.column_types.fields import NumberField
from iris_gui.tables.column_types.temporal import TemporalSpec
from iris_gui.tables.schema import Schema
from iris_gui.tasks.regression.task import Regression
from iris_gui.text.names import feature_unit, target_name
from iris_gui.text.tasks import task_text
from iris_gui.training.model import Model

FLAT_PROBABILITY, FLAT_STDS = 0.015, 0.03
"""A curve is flat if its range is less: in probability, or in the target's standard deviations."""
STRAIGHT_WITHIN, TURN = 0.15, 0.25
"""As fractions of a curve's range: its distance from a line, and a peak's height over both ends."""


class _Shape(Enum):
    CATEGORIES = auto()
    RISING = auto()
    FALLING = auto()
    PEAK = auto()
    TROUGH = auto()


def curve_sentence(model: Model, curve: ResponseCurve) -> str:
    """Describe the curve's direction and size; for classes, of the class that varies most."""
    responses, task = curve.responses[0], model.task
    if len(responses) < 2:
        return tr("Too few rows share a value to show what it does.")
    flat = FLAT_STDS * task.std if isinstance(task, Regression) else FLAT_PROBABILITY
    if np.ptp(responses) < flat:
        return tr("On average, changing only this hardly moves the answer.")
    return (_probability_sentence if curve.classes else _number_sentence)(model, curve)


def not_a_cause() -> str:
    return tr("This describes the network. It is no proof of cause.")


def response_title(model: Model, curve: ResponseCurve) -> str:
    """Name the vertical axis."""
    if curve.classes:
        return tr("Chance")
    name, unit = truncate(target_name(model.schema), 28), model.schema.targets[0].unit_sign
    return f"{name} ({unit})" if unit and unit not in name else name


def category_labels(curve: ResponseCurve) -> list[str]:
    spec, field = curve.axis, curve.axis.field
    assert not isinstance(field, NumberField)
    return [truncate(spec.format_value(code), 24) or field.blank for code in curve.grid.tolist()]


def _probability_sentence(model: Model, curve: ResponseCurve) -> str:
    shape, first, second = _shape_and_points(curve)
    text = {
        _Shape.CATEGORIES: tr("The chance of “{name}” is {p} with “{a}”, and {q} with “{b}”."),
        _Shape.RISING: tr("From {a} to {b}, the chance of “{name}” rises from {p} to {q}."),
        _Shape.FALLING: tr("From {a} to {b}, the chance of “{name}” falls from {p} to {q}."),
        _Shape.PEAK: tr("The chance of “{name}” is highest near {a}: {p}, against {q} at {b}."),
        _Shape.TROUGH: tr("The chance of “{name}” is lowest near {a}: {p}, against {q} at {b}."),
    }[shape]
    responses, labels = curve.responses[0], _point_labels(model.schema, curve)
    return text.format(
        name=truncate(task_text(model.task).format_value(curve.classes[0]), 24),
        a=labels[first],
        b=labels[second],
        p=format_percent(responses[first], 0),
        q=format_percent(responses[second], 0),
    )


def _number_sentence(model: Model, curve: ResponseCurve) -> str:
    responses, format_change = curve.responses[0], task_text(model.task).format_metric
    has_units = not curve.is_categorical and not isinstance(curve.axis, TemporalSpec)
    if has_units and (slope := _slope_if_straight(curve.grid, responses)):
        step = _round_step(curve.grid)
        text = (
            tr("{step} more gives about {change} more.")
            if slope > 0
            else tr("{step} more gives about {change} less.")
        )
        return text.format(
            step=_quantity(model.schema, curve.feature, step),
            change=format_change(abs(slope) * step),
        )
    shape, first, second = _shape_and_points(curve)
    text = {
        _Shape.CATEGORIES: tr("“{a}” gives about {change} more than “{b}”."),
        _Shape.RISING: tr("From {a} to {b}, the answer rises by about {change}, but not evenly."),
        _Shape.FALLING: tr("From {a} to {b}, the answer falls by about {change}, but not evenly."),
        _Shape.PEAK: tr("The answer is highest near {a}: about {change} more than at {b}."),
        _Shape.TROUGH: tr("The answer is lowest near {a}: about {change} less than at {b}."),
    }[shape]
    labels = _point_labels(model.schema, curve)
    change = format_change(abs(responses[first] - responses[second]))
    return text.format(a=labels[first], b=labels[second], change=change)


def _shape_and_points(curve: ResponseCurve) -> tuple[_Shape, int, int]:
    """Return the curve's shape, and the indices of the two points that its sentence compares."""
    responses = curve.responses[0]
    lowest, highest = int(responses.argmin()), int(responses.argmax())
    if curve.is_categorical:
        return _Shape.CATEGORIES, highest, lowest
    peak = responses[highest] - responses[[0, -1]].max()
    trough = responses[[0, -1]].min() - responses[lowest]
    if max(peak, trough) < TURN * np.ptp(responses):
        return _Shape.RISING if highest > lowest else _Shape.FALLING, 0, len(responses) - 1
    return (_Shape.PEAK, highest, lowest) if peak >= trough else (_Shape.TROUGH, lowest, highest)


def _slope_if_straight(grid: Numbers, responses: Numbers) -> float | None:
    """Return the least-squares slope, if no point is far from that line."""
    x = (grid - grid.mean()) / np.ptp(grid)
    y = (responses - responses.mean()) / np.ptp(responses)
    slope = float(x @ y / (x @ x))
    is_straight = np.abs(y - slope * x).max() <= STRAIGHT_WITHIN
    return slope * float(np.ptp(responses) / np.ptp(grid)) if is_straight else None


def _round_step(grid: Numbers) -> float:
    """Return the largest power of ten that fits within the grid."""
    return float(10.0 ** math.floor(math.log10(np.ptp(grid)) + 1e-9))


def _point_labels(schema: Schema, curve: ResponseCurve) -> list[str]:
    if curve.is_categorical:
        return category_labels(curve)
    if isinstance(curve.axis, TemporalSpec):
        return list(map(curve.axis.format_value, curve.grid.tolist()))
    return [_quantity(schema, curve.feature, value) for value in curve.grid.tolist()]


def _quantity(schema: Schema, feature: int, value: float) -> str:
    spec = schema.features[feature]
    if spec.is_percentage:
        return spec.format_value(value)
    return f"{format_tick(value)} {spec.unit_sign or feature_unit(schema, feature)}".strip()
