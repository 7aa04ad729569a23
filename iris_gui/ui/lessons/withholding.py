"""Panels that keep back part of their picture until the step's question has been answered."""

from typing import Protocol, runtime_checkable

from iris_gui.language import tr
from iris_gui.state.workspace import Workspace
from iris_gui.ui.lessons.pixels import PixelsPanel
from iris_gui.ui.pages.inside.landscape import LandscapePanel
from iris_gui.ui.pages.training.score_card import ScoreCardPanel
from iris_gui.ui.panels.letters.next_letter import NextLetterPanel
from iris_gui.ui.panels.letters.written import WordMarks, WrittenPanel


@runtime_checkable
class Withholding(Protocol):
    """A panel that is told whether the step has been explained."""

    def set_revealed(self, is_revealed: bool) -> None: ...


class BlankScoreCard(ScoreCardPanel):
    """The weights alone, and then the sums."""

    def set_revealed(self, is_revealed: bool) -> None:
        self.set_blank(not is_revealed)


class BlankPixels(PixelsPanel):
    """The image as a person sees it, and then its pixel values."""

    def set_revealed(self, is_revealed: bool) -> None:
        self.set_values_shown(is_revealed)


class BlankNextLetter(NextLetterPanel):
    """The beginning of a word, and then the probabilities of the next letter."""

    def set_revealed(self, is_revealed: bool) -> None:
        self.set_blank(not is_revealed)


class BlankWritten(WrittenPanel):
    """The written words, and then which of them are copies."""

    def set_revealed(self, is_revealed: bool) -> None:
        self.set_marks(WordMarks.COPIES if is_revealed else WordMarks.NONE)


class Descents(LandscapePanel):
    """The landscape, and then gradient descent on it at three learning rates."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, offers_trails=False)
        self.labels_trails = True
        self._card.set_caption(tr("Grey is high error. Each dot on a trail is one step."))

    def set_revealed(self, is_revealed: bool) -> None:
        self.show_rate_trails(is_revealed)
