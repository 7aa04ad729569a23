"""Decides whether the prediction for the form's image can be trusted."""

from typing import NamedTuple

from iris_gui.analysis.images.handwriting import DrawingProblem, check_prediction
from iris_gui.state.pad_state import PadState
from iris_gui.state.scene import Scene
from iris_gui.tables.embedding.sketches import is_sketchbook, needs_sketches
from iris_gui.text import abstention
from iris_gui.text.images import sketches_wanted_text
from iris_gui.training.checks import AbstentionReason


class PadStatus(NamedTuple):
    """Whether the form has an image, and why the model abstains on it."""

    abstention: str
    """The reason for abstaining, or an empty string."""
    is_blank: bool


def _embedded_status(scene: Scene, pad_state: PadState) -> PadStatus:
    dataset, is_empty = scene.split.dataset, pad_state.is_pad_empty(scene)
    if is_empty and not is_sketchbook(dataset):
        return PadStatus("", True)
    if needs_sketches(dataset):
        return PadStatus(sketches_wanted_text(), is_empty)
    problem = pad_state.problem if pad_state.is_in_form(scene) else None
    if is_empty or problem:
        return PadStatus(abstention.illegible_image_text(problem or DrawingProblem.BLANK), is_empty)
    return PadStatus(
        abstention.row_abstention_text(scene.snapshot.model, scene.prediction, 0), False
    )


def pad_status(scene: Scene, pad_state: PadState) -> PadStatus:
    model, predictions = scene.snapshot.model, scene.prediction
    if model.schema.is_embedded:
        return _embedded_status(scene, pad_state)
    if pad_state.is_pad_empty(scene):
        return PadStatus(abstention.illegible_image_text(DrawingProblem.BLANK), True)
    if pad_state.is_in_form(scene):
        problem = pad_state.problem or check_prediction(model, predictions)
        return PadStatus(abstention.illegible_image_text(problem) if problem else "", False)
    # To name the one pixel that is to blame would help nobody.
    if predictions.abstentions[0] in (AbstentionReason.OUT_OF_RANGE, AbstentionReason.NOVEL):
        return PadStatus(abstention.novel_image_text(), False)
    return PadStatus(abstention.row_abstention_text(model, predictions, 0), False)
