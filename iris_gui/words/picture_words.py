"""Why the answer for a picture is not sure."""

from iris_gui.analysis.pictures.legibility import Flaw
from iris_gui.language import tr


def flaw_text(flaw: Flaw) -> str:
    return {
        Flaw.BLANK: tr("Draw with the mouse or a finger."),
        Flaw.SPECK: tr("That is too small to read."),
        Flaw.SCRIBBLE: tr("That looks like a scribble. Clear the pad and try again."),
        Flaw.UNDECIDED: tr("No answer stands out clearly."),
    }[flaw]


def unfamiliar() -> str:
    return tr("It is unlike the pictures that it learned from.")
