"""Checks whether the prediction for a drawing can be trusted."""

from enum import Enum, auto

from iris_gui.analysis.pictures.handwriting import Strokes, is_scribble, is_speck
from iris_gui.training.model import Answers, Model


class Flaw(Enum):
    """Why the prediction for a drawing cannot be trusted.

    The novelty checks on a table's rows do not serve here. A drawing is kept within each pixel's
    range, and an ordinary 7 made with a mouse lies further from scanned digits than a scribble
    does.
    """

    BLANK = auto()
    SPECK = auto()
    SCRIBBLE = auto()
    UNDECIDED = auto()


def flaw_of_strokes(strokes: Strokes) -> Flaw | None:
    """Return what is wrong with strokes drawn on a pad from 0 to 1, or None."""
    if not strokes:
        return Flaw.BLANK
    if is_speck(strokes):
        return Flaw.SPECK
    return Flaw.SCRIBBLE if is_scribble(strokes) else None


def flaw_of_answer(model: Model, answers: Answers) -> Flaw | None:
    """Return UNDECIDED if no class stands out, or None."""
    return Flaw.UNDECIDED if model.task.undecided(answers.outputs, answers.predictions)[0] else None
