"""Sentences on how new rows, or the latest ones, depart from the training rows."""

from iris_gui.analysis.drift import Bias, Drift
from iris_gui.formatting import format_percent
from iris_gui.language import format_list, tr, truncate
from iris_gui.text.names import feature_name
from iris_gui.text.tasks import task_text
from iris_gui.training.model import Model

MAX_NAMED = 3


def drift_sentences(model: Model, drift: Drift) -> list[str]:
    sentences = [coverage_text(drift), bias_text(model, drift.bias), drifted_text(model, drift)]
    return list(filter(None, sentences))


def coverage_text(drift: Drift) -> str:
    if drift.coverage is None:
        return ""
    text = tr("Its likely ranges held {share} of the time, where they aim for 90%.")
    return text.format(share=format_percent(drift.coverage, 0))


def bias_text(model: Model, bias: Bias | None) -> str:
    if bias is None:
        return ""
    formatter, is_high = task_text(model.task), bias.size > 0
    if bias.class_index is not None:
        text = (
            tr("It answers “{name}” too often.")
            if is_high
            else tr("It answers “{name}” too seldom.")
        )
        name = truncate(formatter.format_value(bias.class_index), 20)
        return text.format(name=name) if bias.is_clear else ""
    if not bias.is_clear:
        return tr("Its answers run neither clearly high nor clearly low.")
    text = (
        tr("Its answers run high, by {size} on average.")
        if is_high
        else tr("Its answers run low, by {size} on average.")
    )
    return text.format(size=formatter.format_metric(abs(bias.size)))


def drifted_text(model: Model, drift: Drift) -> str:
    if not drift.features:
        return ""
    templates = {1: tr("{name} (higher)"), -1: tr("{name} (lower)"), 0: "{name}"}
    names = [
        templates[each.direction].format(
            name=truncate(feature_name(model.schema, each.feature), 20)
        )
        for each in drift.features
    ]
    text = tr("Drifted from the training rows: {columns}.")
    return text.format(columns=format_list(names, MAX_NAMED))
