"""Decides whether the prediction for the form's image can be trusted."""

from typing import NamedTuple

from iris_gui.analysis.pictures.legibility import Flaw, flaw_of_answer
from iris_gui.state.scene import Scene
from iris_gui.state.writer import Writer
from iris_gui.training.checks import Doubt
from iris_gui.words import doubts, picture_words


class Reading(NamedTuple):
    doubt: str
    """The reason for abstaining, or an empty string."""
    is_blank: bool


def reading_of(scene: Scene, writer: Writer) -> Reading:
    model, answers = scene.snapshot.model, scene.answer
    if writer.is_pad_empty(scene):
        return Reading(picture_words.flaw_text(Flaw.BLANK), True)
    if writer.is_in_form(scene):
        flaw = writer.flaw or flaw_of_answer(model, answers)
        return Reading(picture_words.flaw_text(flaw) if flaw else "", False)
    # To name the one pixel that is to blame would help nobody.
    if answers.doubts[0] in (Doubt.OUTSIDE, Doubt.UNFAMILIAR):
        return Reading(picture_words.unfamiliar(), False)
    return Reading(doubts.doubt(model, answers, 0), False)
