"""The take-away page's score card: its columns, rounding rules and captions."""

import numpy as np

from iris_gui.analysis import score_card
from iris_gui.language import tr, truncate
from iris_gui.tasks.classification.task import Classification
from iris_gui.training.model import Model


def describe_card(model: Model) -> dict[str, object] | None:
    """Return None unless one small table of weights decides the model's predictions."""
    if not score_card.has_score_card(model):
        return None
    task, typical = model.task, model.encoder.typical_values
    assert isinstance(task, Classification)
    example = score_card.score_card(model, typical)
    names = [truncate(name, 24) for name in task.names]
    is_one_hot = task.output_count == len(names)

    columns = []
    for code in task.codes.T:
        classes = np.flatnonzero(code).tolist()
        title = tr(" or ").join(names[each] for each in classes)
        question = tr("{names}?").format(names=title)
        columns.append({"title": title if is_one_hot else question, "classes": classes})

    if is_one_hot:
        rule = tr("Measurement × weight = points. Most points win.")
        footnote = tr("Each point behind divides the odds by 2.7.") * (task.coding == "softmax")
    else:
        rule = tr("Measurement × weight = points. Over 0 means yes.")
        footnote = tr("All yes: {first}. All no: {last}.").format(first=names[0], last=names[-1])
    return {
        "columns": columns,
        "typical": typical.tolist(),
        "extraDecimals": [each - example.decimals for each in example.weight_decimals],
        "minDecimals": score_card.MIN_DECIMALS,
        "maxDecimals": score_card.MAX_DECIMALS,
        "tolerance": score_card.OUTPUT_TOLERANCE,
        "strings": {
            "title": tr("How it decides"),
            "rule": rule,
            "footnote": footnote,
            "bias": tr("Always add"),
            "total": tr("Total"),
        },
    }


def raw_weights(model: Model) -> list[list[float]] | None:
    """Return the card's weights for raw measurements, with the bias last, if it has a card."""
    if not score_card.has_score_card(model):
        return None
    weights: list[list[float]] = np.nan_to_num(model.matrix(0, 0, is_raw=True)).tolist()
    return weights
