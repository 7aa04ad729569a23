"""Words that the network writes, at whichever epoch is on screen."""

import math
from collections.abc import Sequence
from enum import Enum, auto

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor

from iris_gui.analysis.letters.writer import WrittenWord, split_writer
from iris_gui.language import format_list, tr
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.state.writing_state import writing_state
from iris_gui.ui.kit.buttons import button
from iris_gui.ui.kit.canvas import LEFT, Canvas, Painter
from iris_gui.ui.kit.card import Card
from iris_gui.ui.kit.layouts import vbox
from iris_gui.ui.kit.text import with_role
from iris_gui.ui.panel import Panel
from iris_gui.ui.panels.files.exporting import add_export_actions
from iris_gui.ui.panels.form.throttle import throttled

_COLUMN_COUNTS = (1, 2, 3, 4, 6)
_LINE_HEIGHT, _LARGEST_FONT = 1.5, 34
_SHORT_WORD_EMS, _LONG_WORD_EMS = 6.0, 24.0
"""The width of a cell, in font sizes. It does not follow the words, so that they keep still."""


class WordMarks(Enum):
    """Which written words are marked."""

    NONE = auto()
    COPIES = auto()
    REPEATS = auto()


class WordGrid(Canvas):
    """Words in a grid, as large as they fit. Copies are highlighted."""

    def __init__(self) -> None:
        super().__init__("writtenWords", tr("Words that it has written"))
        self.words: Sequence[WrittenWord] = ()
        self.underlined_place: int | None = None
        """The index of a letter to underline in every word."""
        self.fades_repeats = False
        self._cell_ems = _SHORT_WORD_EMS

    def show_words(self, words: Sequence[WrittenWord], are_short: bool) -> None:
        self.words, self._cell_ems = words, _SHORT_WORD_EMS if are_short else _LONG_WORD_EMS
        self.update()

    def summary(self) -> str:
        copy = tr("{word} (a copy)")
        texts = (copy.format(word=each.text) if each.is_copy else each.text for each in self.words)
        return format_list(texts, len(self.words))

    def draw(self, painter: Painter) -> None:
        if not (count := len(self.words)):
            return
        style = painter.style
        columns = max(_COLUMN_COUNTS, key=self._font_size)
        size = min(_LARGEST_FONT, math.floor(self._font_size(columns) / style.scale))
        width, height = self.width() / columns, self.height() / math.ceil(count / columns)
        for place, word in enumerate(self.words):
            cell = QRectF(place % columns * width, place // columns * height, width, height)
            area = cell.adjusted(6, 0, -6, 0)
            for smaller in range(max(1, size), size // 2, -1):
                painter.set_font_size(smaller)
                if painter.fits(word.text, area.width()):
                    break
            if word.is_copy:
                line = min(height - 2, painter.metrics.height() + 2)
                mark = QRectF(cell.left() + 1, 0, painter.text_width(word.text) + 10, line)
                mark.moveTop(cell.center().y() - line / 2)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(style.flash))
                painter.drawRoundedRect(mark, 5, 5)
            is_faded = self.fades_repeats and word in self.words[:place]
            painter.draw_text(area, word.text, LEFT, style.faint if is_faded else style.ink)
            if (index := self.underlined_place) is not None:
                left, right = (
                    area.left() + painter.text_width(word.text[:end]) for end in (index, index + 1)
                )
                below = area.center().y() + painter.metrics.height() / 2
                painter.fillRect(QRectF(left, below, right - left, style.px(5)), style.classes[0])

    def _font_size(self, columns: int) -> float:
        rows = math.ceil(len(self.words) / columns)
        return min(self.width() / columns / self._cell_ems, self.height() / rows / _LINE_HEIGHT)


class WrittenPanel(Panel):
    """A screenful of words, sampled from the network on screen."""

    def __init__(self, workspace: Workspace, marks: WordMarks = WordMarks.COPIES) -> None:
        super().__init__(workspace)
        self._state, self._grid = writing_state(workspace), WordGrid()
        again = with_role(button("writeAgain", tr("Write more"), self._state.write_again), "quiet")
        self._card = Card("writtenCard", tr("What it writes"), "", self._grid, again)
        self.setLayout(vbox(add_export_actions(self._card, workspace, self._grid)))
        self._state.changed.connect(self._follow_dice)
        self._dice, self._marks = self._state.dice, marks
        self.set_renderers(throttled(self._show))

    def set_marks(self, marks: WordMarks) -> None:
        if marks is not self._marks:
            self._marks = marks
            self.redraw()

    def _follow_dice(self) -> None:
        if self._dice != self._state.dice:
            self._dice = self._state.dice
            self.redraw()

    def _show(self, scene: Scene) -> None:
        writer = split_writer(scene.split)
        words = writer.write(scene.snapshot.model, self._state.dice)
        caption = {
            WordMarks.NONE: tr("Which of these are among its training words?"),
            WordMarks.COPIES: tr(
                "Yellow: the same as one of its training words ({copied} of {count})."
            ),
            WordMarks.REPEATS: tr("From A to Z. Grey: the same word again."),
        }[self._marks]
        if self._marks is not WordMarks.COPIES:
            words = [word._replace(is_copy=False) for word in words]
        self._grid.fades_repeats = self._marks is WordMarks.REPEATS
        if self._grid.fades_repeats:
            words.sort()
        self._grid.show_words(words, writer.has_short_words)
        self._card.set_caption(
            caption.format(copied=sum(word.is_copy for word in words), count=len(words))
        )
