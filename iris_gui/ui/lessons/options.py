"""The answers to choose from, on a step that checks understanding."""

from functools import partial
from string import ascii_uppercase

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from iris_gui.lessons.format import in_language
from iris_gui.ui.kit.buttons import button
from iris_gui.ui.kit.layouts import hbox, vbox
from iris_gui.ui.kit.text import Paragraph, named, set_flag, with_role
from iris_gui.ui.lessons.player import Phase, Player


class Options(QWidget):
    """The answers to choose from, on a step that checks understanding."""

    def __init__(self, player: Player) -> None:
        super().__init__()
        self._player, self._options = player, player.step.options
        self._lines = []
        layout = vbox(spacing=6)
        for index, option in enumerate(self._options):
            choose = partial(player.choose, index)
            letter = with_role(button(f"lessonOption{index}", "", choose), "option")
            text = Paragraph("option")
            text.setText(in_language(option.say))
            named(letter, letter.objectName(), text.text())
            line = hbox(letter, (text, 1), spacing=12)
            line.setAlignment(text, Qt.AlignmentFlag.AlignVCenter)
            layout.addLayout(line)
            self._lines.append((letter, text))
        self.setLayout(layout)

    def refresh(self) -> None:
        is_revealed = self._player.phase is Phase.EXPLAINING
        for index, (letter, text) in enumerate(self._lines):
            is_right, mark = self._options[index].right, ascii_uppercase[index]
            if is_revealed and is_right:
                mark = "✓"
            elif is_revealed and index == self._player.chosen:
                mark = "✗"
            letter.setText(mark)
            set_flag(letter, "right", is_revealed and is_right)
            set_flag(text, "passedOver", is_revealed and not is_right)
