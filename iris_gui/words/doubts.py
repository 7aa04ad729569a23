"""Why an answer is not sure, and which of its row's values could not be used."""

import numpy as np

from iris_gui.language import tr
from iris_gui.training.checks import NO_FEATURE, Doubt
from iris_gui.training.model import Answers, Model
from iris_gui.words.names import feature_name


def doubt(model: Model, answers: Answers, row: int) -> str:
    """Return why the model abstains on a row, or "" if it does not."""
    return doubt_text(model, Doubt(answers.doubts[row]), int(answers.checks.doubted[row]))


def doubt_text(model: Model, reason: Doubt, feature: int) -> str:
    if reason is Doubt.OUTSIDE:
        heading = model.outline.features[feature]
        low, high = (
            heading.text_of(float(f"{end:.7g}")) for end in model.encoder.range_of(feature)
        )
        text = tr("{name} is far outside the training data, which runs {low} to {high}.")
        return text.format(name=feature_name(model.outline, feature), low=low, high=high)
    if reason is Doubt.UNFAMILIAR:
        text = tr("It is unlike the training rows: {name} does not fit with its other values.")
        return text.format(name=feature_name(model.outline, feature))
    return {
        Doubt.NONE: "",
        Doubt.MOSTLY_UNKNOWN: tr("Most of its values are missing."),
        Doubt.UNDECIDED: tr("No answer stands out clearly."),
    }[reason]


def templates() -> dict[str, str]:
    """Return the templates by the keys that the take-away page's script also uses."""
    return {
        "oneFilled": tr("A missing value was filled in: {name}."),
        "severalFilled": tr("Missing values were filled in: {name} and {count} more."),
        "unreadable": tr("{name} is not a number."),
    }


def unreadable(name: str) -> str:
    return templates()["unreadable"].format(name=name)


def substitutions(model: Model, answers: Answers, row: int) -> list[str]:
    """Return sentences on the row's imputed values and unseen categories."""
    checks, found = answers.checks, []
    if checks.first_gap[row] != NO_FEATURE:
        name = feature_name(model.outline, checks.first_gap[row])
        others = checks.gaps[row] - 1
        template = templates()["severalFilled" if others else "oneFilled"]
        found.append(template.format(name=name, count=others))
    if checks.first_unseen[row] != NO_FEATURE:
        name = feature_name(model.outline, checks.first_unseen[row])
        found.append(tr("A value was never seen in training: {name}.").format(name=name))
    return found


def flag(model: Model, answers: Answers, row: int) -> str:
    """Return the row's abstention reason and imputation notes as one text."""
    reason = doubt(model, answers, row)
    unsure = [tr("Not sure.") + " " + reason] if reason else []
    return " ".join(unsure + substitutions(model, answers, row))


def flags(model: Model, answers: Answers) -> list[str]:
    """Return `row_warning` for every row, formatting each distinct warning only once."""
    checks, texts = answers.checks, [""] * len(answers.doubts)
    flagged = np.flatnonzero(
        answers.unsure | (checks.gaps > 0) | (checks.first_unseen != NO_FEATURE)
    )
    marks = (answers.doubts, checks.gaps, checks.doubted, checks.first_gap, checks.first_unseen)
    known: dict[tuple[int, ...], str] = {}
    rows_marks = zip(*(each[flagged].tolist() for each in marks), strict=True)
    for row, mark in zip(flagged.tolist(), rows_marks, strict=True):
        texts[row] = known.get(mark) or known.setdefault(mark, flag(model, answers, row))
    return texts
