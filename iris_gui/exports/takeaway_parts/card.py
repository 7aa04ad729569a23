"""The take-away page's score card: its columns, rounding rules and captions."""

import numpy as np

from iris_gui.analysis import score_card
from iris_gui.language import tr
from iris_gui.tasks.classification.task import Classification
from iris_gui.text.score_card import column_title, decoding_text, rule_text
from iris_gui.training.model import Model


def describe_card(model: Model) -> dict[str, object] | None:
    """Return None unless one small table of weights decides the model's predictions."""
    if not score_card.has_score_card(model):
        return None
    task, typical = model.task, model.encoder.typical_values
    assert isinstance(task, Classification)
    example = score_card.score_card(model, typical)
    classes_of = [np.flatnonzero(code).tolist() for code in task.codes.T]
    columns = [{"title": column_title(task, each), "classes": each} for each in classes_of]
    return {
        "columns": columns,
        "typical": typical.tolist(),
        "extraDecimals": [each - example.decimals for each in example.weight_decimals],
        "minDecimals": score_card.MIN_DECIMALS,
        "maxDecimals": score_card.MAX_DECIMALS,
        "tolerance": score_card.OUTPUT_TOLERANCE,
        "strings": {
            "title": tr("How it decides"),
            "rule": rule_text(task),
            "footnote": _footnote(task),
            "bias": tr("Always add"),
            "total": tr("Total"),
        },
    }


def _footnote(task: Classification) -> str:
    if task.output_count < len(task.classes):
        return decoding_text(task)
    return tr("Each point behind divides the odds by 2.7.") if task.coding == "softmax" else ""


def raw_weights(model: Model) -> list[list[float]] | None:
    """Return the card's weights for raw measurements, with the bias last, if it has a card."""
    if not score_card.has_score_card(model):
        return None
    weights: list[list[float]] = np.nan_to_num(model.matrix(0, 0, is_raw=True)).tolist()
    return weights
