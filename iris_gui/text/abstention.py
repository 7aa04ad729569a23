"""Why the model abstains on a row or an image, and which inputs it had to impute."""

import numpy as np

from iris_gui.analysis.images.handwriting import DrawingProblem
from iris_gui.language import tr
from iris_gui.tables.column_types.temporal import TemporalSpec
from iris_gui.tables.schema import Schema
from iris_gui.text.names import feature_name
from iris_gui.training.checks import NO_FEATURE, AbstentionReason
from iris_gui.training.model import Model, Predictions


def row_abstention_text(model: Model, predictions: Predictions, row: int) -> str:
    """Return why the model abstains on a row, or "" if it does not."""
    return abstention_text(
        model,
        AbstentionReason(predictions.abstentions[row]),
        int(predictions.checks.flagged_feature[row]),
    )


def abstention_text(model: Model, reason: AbstentionReason, feature: int) -> str:
    if reason is AbstentionReason.OUT_OF_RANGE:
        spec = model.schema.features[feature]
        low, high = (
            spec.format_value(end if isinstance(spec, TemporalSpec) else float(f"{end:.7g}"))
            for end in model.encoder.training_range(feature)
        )
        text = tr("{name} is far outside the training data, which runs {low} to {high}.")
        return text.format(name=feature_name(model.schema, feature), low=low, high=high)
    if reason is AbstentionReason.NOVEL and model.schema.is_embedded:
        return novel_image_text()
    if reason is AbstentionReason.NOVEL:
        text = tr("It is unlike the training rows: {name} does not fit with its other values.")
        return text.format(name=feature_name(model.schema, feature))
    return {
        AbstentionReason.NONE: "",
        AbstentionReason.MOSTLY_MISSING: tr("Most of its values are missing."),
        AbstentionReason.UNDECIDED: tr("No answer stands out clearly."),
    }[reason]


def input_warning_templates() -> dict[str, str]:
    """Return the templates by the keys that the take-away page's script also uses."""
    return {
        "oneFilled": tr("A missing value was filled in: {name}."),
        "severalFilled": tr("Missing values were filled in: {name} and {count} more."),
        "oneBlank": tr("{name} is blank, as it was in some training rows."),
        "severalBlank": tr("Some values are blank: {name} and {count} more."),
    }


def unreadable_text(schema: Schema, feature: int) -> str:
    """Return why a form field's text gives no answer."""
    spec, name = schema.features[feature], feature_name(schema, feature)
    if isinstance(spec, TemporalSpec):
        return tr("Write {name} like {example}.").format(name=name, example=spec.example)
    return tr("{name} is not a number.").format(name=name)


def imputation_notes(model: Model, predictions: Predictions, row: int) -> list[str]:
    """Return sentences on the row's imputed values and unseen categories."""
    checks, found = predictions.checks, []
    if checks.first_missing[row] != NO_FEATURE:
        name = feature_name(model.schema, checks.first_missing[row])
        others = checks.missing_counts[row] - 1
        fate = (
            "Blank" if model.encoder.has_missing_indicator[checks.first_missing[row]] else "Filled"
        )
        template = input_warning_templates()[("several" if others else "one") + fate]
        found.append(template.format(name=name, count=others))
    if checks.first_unseen[row] != NO_FEATURE:
        name = feature_name(model.schema, checks.first_unseen[row])
        found.append(tr("A value was never seen in training: {name}.").format(name=name))
    return found


def row_warning(model: Model, predictions: Predictions, row: int) -> str:
    """Return the row's abstention reason and imputation notes as one text."""
    reason = row_abstention_text(model, predictions, row)
    unsure = [tr("Not sure.") + " " + reason] if reason else []
    return " ".join(unsure + imputation_notes(model, predictions, row))


def row_warnings(model: Model, predictions: Predictions) -> list[str]:
    """Return `row_warning` for every row, formatting each distinct warning only once."""
    checks, texts = predictions.checks, [""] * len(predictions.abstentions)
    flagged = np.flatnonzero(
        predictions.abstains | (checks.missing_counts > 0) | (checks.first_unseen != NO_FEATURE)
    )
    signatures = (
        predictions.abstentions,
        checks.missing_counts,
        checks.flagged_feature,
        checks.first_missing,
        checks.first_unseen,
    )
    known: dict[tuple[int, ...], str] = {}
    row_signatures = zip(*(each[flagged].tolist() for each in signatures), strict=True)
    for row, signature in zip(flagged.tolist(), row_signatures, strict=True):
        texts[row] = known.get(signature) or known.setdefault(
            signature, row_warning(model, predictions, row)
        )
    return texts


def illegible_image_text(problem: DrawingProblem) -> str:
    return {
        DrawingProblem.BLANK: tr("Draw with the mouse or a finger."),
        DrawingProblem.SPECK: tr("That is too small to read."),
        DrawingProblem.SCRIBBLE: tr("That looks like a scribble. Clear the pad and try again."),
        DrawingProblem.FLAT: tr("That is much flatter than the pictures that it learned from."),
        DrawingProblem.DOODLE: tr("That has too many lines to be a digit."),
        DrawingProblem.UNDECIDED: tr("No answer stands out clearly."),
    }[problem]


def novel_image_text() -> str:
    return tr("It is unlike the pictures that it learned from.")
