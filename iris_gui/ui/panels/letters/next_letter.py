"""Try your own: the beginning of a word, a bar for each next letter, and dice to roll."""

from collections.abc import Sequence
from math import log2

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSignalBlocker, Qt
from PySide6.QtGui import QColor, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QLineEdit

from iris_gui.analysis.letters.writer import split_writer
from iris_gui.arrays import Indices, Numbers
from iris_gui.formatting import format_percent
from iris_gui.language import format_list, tr
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.state.writing_state import writing_state
from iris_gui.tables.letters import END, MAX_WORD_LENGTH, normalise
from iris_gui.text.letters import letter_name
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.buttons import button
from iris_gui.ui.kit.canvas import CENTRE, Canvas, Painter, cell_at
from iris_gui.ui.kit.card import Card
from iris_gui.ui.kit.inputs import Slider
from iris_gui.ui.kit.layouts import hbox, vbox
from iris_gui.ui.kit.text import label, named, with_role
from iris_gui.ui.panel import Panel

_STEPS_PER_DOUBLING, _COLDEST_STEP, _HOTTEST_STEP = 4, -10, 6
_MIN_PITCH, _RANKED_PITCH, _END_SLOTS = 15, 32, 2
_MIN_TOP, _MIN_LABELLED = 0.25, 0.095
_WIDTH_FOR_ONE_ROW = 620


class LetterBars(Canvas):
    """An upright bar for each letter in alphabetical order, or for the likeliest that fit."""

    def __init__(self) -> None:
        super().__init__("letterBars", tr("The chance of each next letter"))
        self.letters: Sequence[str] = ()
        self.chances: Numbers = np.zeros(0)

    def show_chances(self, letters: Sequence[str], chances: Numbers) -> None:
        self.letters, self.chances = letters, chances
        self.update()

    def summary(self) -> str:
        return format_list(map(self._describe, np.argsort(-self.chances)))

    def draw(self, painter: Painter) -> None:
        if not len(slots := self._slots()):
            return
        style, pitch = painter.style, self.width() / len(slots)
        top, size = max(_MIN_TOP, self.chances.max()), int(min(26, 0.8 * pitch / style.scale))
        small = max(10, int(0.65 * size))
        floor, headroom = self.height() - style.px(1.5 * size), style.px(1.4 * small)
        labels: list[QRectF] = []
        for index in sorted(set(slots.tolist()), key=lambda index: -self.chances[index]):
            places, chance = np.flatnonzero(slots == index), float(self.chances[index])
            cell = QRectF(places[0] * pitch, floor, len(places) * pitch, self.height() - floor)
            is_end = self.letters[index] == END
            painter.set_font_size(small if is_end else size)
            painter.draw_text(cell, letter_name(self.letters[index]), CENTRE, style.ink)

            height = max(1.0, chance / top * (floor - headroom))
            bar = QRectF(cell.center().x() - 0.38 * pitch, floor - height, 0.76 * pitch, height)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(style.faint if is_end else style.classes[0]))
            painter.drawRoundedRect(bar, 2, 2)
            if chance >= _MIN_LABELLED:
                painter.set_font_size(small)
                above = QRectF(0, bar.top() - headroom, painter.text_width("100%"), headroom)
                left = cell.center().x() - above.width() / 2
                above.moveLeft(min(max(0, left), self.width() - above.width()))
                if not any(map(above.intersects, labels)):
                    painter.draw_text(above, f"{chance:.0%}", CENTRE, style.ink)
                    labels.append(above)

    def tooltip_at(self, point: QPointF) -> str:
        slots = self._slots()
        cell = cell_at(QRectF(self.rect()), point, 1, len(slots)) if len(slots) else None
        return self._describe(slots[cell[1]]) if cell else ""

    def _slots(self) -> Indices:
        """The letter in each place from the left. The end of the word needs more than one."""
        style, shown = theme.current(), np.arange(len(self.letters))
        if (len(shown) + _END_SLOTS - 1) * style.px(_MIN_PITCH) > self.width():
            return np.argsort(-self.chances)[: max(1, self.width() // style.px(_RANKED_PITCH))]
        return np.repeat(shown, [_END_SLOTS if each == END else 1 for each in self.letters])

    def _describe(self, index: int) -> str:
        return f"{letter_name(self.letters[index])}: {format_percent(self.chances[index])}"


class NextLetterPanel(Panel):
    """The form of a network that predicts letters."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._state = state = writing_state(workspace)
        self._field = with_role(named(QLineEdit(), "beginning", tr("Type a beginning")), "word")
        self._field.setPlaceholderText(tr("Type a beginning"))
        self._field.setMaxLength(2 * MAX_WORD_LENGTH)
        self._field.textEdited.connect(state.set_beginning)
        self._field.returnPressed.connect(state.roll)
        tip = tr("Picks one letter by chance. The taller its bar, the likelier it is.")
        roll = with_role(button("roll", tr("Roll the dice"), state.roll, tip), "action")

        tip = tr("The temperature. Careful favours the likeliest letters; bold evens the chances.")
        self._slider = Slider("temperature", tr("Temperature"), tip)
        self._slider.setRange(_COLDEST_STEP, _HOTTEST_STEP)
        self._slider.setPageStep(2)
        self._slider.valueChanged.connect(
            lambda step: state.set_temperature(2 ** (step / _STEPS_PER_DOUBLING))
        )
        ends = label(tr("Careful"), "caption"), label(tr("Bold"), "caption")
        slider = hbox(ends[0], (self._slider, 1), ends[1], spacing=4)

        self._controls = vbox((self._field, 1), roll, (slider, 1))
        self._bars, self._is_blank = LetterBars(), False
        content = vbox(self._controls, (self._bars, 100), None, spacing=4)
        self._card = Card("form", tr("What comes next?"), "", content)
        self.setLayout(vbox(self._card))
        state.changed.connect(self.redraw)
        self.set_renderers(self._show)

    def set_blank(self, is_blank: bool) -> None:
        """Leave out the probabilities, for a class to guess."""
        if is_blank != self._is_blank:
            self._is_blank = is_blank
            self.redraw()

    def resizeEvent(self, event: QResizeEvent) -> None:
        is_wide = self.width() >= theme.current().px(_WIDTH_FOR_ONE_ROW)
        direction = QBoxLayout.Direction
        self._controls.setDirection(direction.LeftToRight if is_wide else direction.TopToBottom)
        self._bars.setMaximumHeight(max(self.width(), self.height() // 2))

    def _show(self, scene: Scene) -> None:
        state, writer = self._state, split_writer(scene.split)
        _ = scene.selected, scene.values  # the beginning follows them
        beginning, temperature = state.beginning, state.dice.temperature
        if normalise(self._field.text()).strip() != beginning:
            self._field.setText(beginning)
        with QSignalBlocker(self._slider):
            self._slider.setValue(round(_STEPS_PER_DOUBLING * log2(temperature)))
        chances = writer.probabilities(scene.snapshot.model, [beginning], temperature)[0]
        self._bars.show_chances(writer.letters, chances * (not self._is_blank))

        if self._is_blank:
            self._card.set_caption(tr("Which bar will be tallest?"))
        elif not state.is_finished:
            seen = beginning[-writer.context_length :]
            caption = tr("It sees only “{letters}”.") if seen else tr("The first letter of a word.")
            self._card.set_caption(caption.format(letters=seen))
        elif writer.is_copy(beginning):
            self._card.set_caption(tr("The word ends. It is one of its training words."))
        else:
            self._card.set_caption(tr("The word ends. It is none of its training words."))
