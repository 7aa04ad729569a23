"""The Training page for letters: what it writes, what comes next, and the text that it learns."""

from PySide6.QtWidgets import QInputDialog

from iris_gui.analysis.letters.writer import split_writer
from iris_gui.language import format_list, tr
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.ui.kit.buttons import button
from iris_gui.ui.kit.card import Card
from iris_gui.ui.kit.layouts import container, hbox, vbox
from iris_gui.ui.kit.text import Paragraph, named
from iris_gui.ui.pages.training.error_plot import ErrorPanel
from iris_gui.ui.panel import Panel
from iris_gui.ui.panels.letters.next_letter import NextLetterPanel
from iris_gui.ui.panels.letters.written import WrittenPanel

_GAP, _EXAMPLE_CHARACTERS = 10, 60


class TextPanel(Panel):
    """A few of the training words, and the way to another text."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._examples = named(Paragraph("muted"), "trainingWords")
        own = button("ownText", tr("Use your own text…"), self._ask_for_text)
        content = vbox(self._examples, None, own)
        self.setLayout(vbox(Card("textCard", tr("What it learns from"), "", content)))
        self.set_renderers(self._show)

    def _show(self, scene: Scene) -> None:
        words = split_writer(scene.split).training_words
        count = max(1, min(8, _EXAMPLE_CHARACTERS // max(map(len, words[:8]))))
        self._examples.setText(format_list(words, count))

    def _ask_for_text(self) -> None:
        dialog = named(QInputDialog(self.window()), "textDialog")
        dialog.setOption(QInputDialog.InputDialogOption.UsePlainTextEditForTextInput)
        dialog.setWindowTitle(tr("Your text"))
        dialog.setLabelText(tr("Paste a list of words, or any text, in any language."))
        dialog.textValueSelected.connect(self.workspace.opener.open_text)
        dialog.finished.connect(dialog.deleteLater)
        dialog.resize(self.window().size() / 2)
        dialog.open()


class LetterLayout(Panel):
    """Written words and next letters, beside the learning curves and the text."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        left = vbox((WrittenPanel(workspace), 52), (NextLetterPanel(workspace), 48), spacing=_GAP)
        right = vbox((ErrorPanel(workspace), 68), (TextPanel(workspace), 32), spacing=_GAP)
        self.setLayout(hbox((container(left), 69), (container(right), 31), spacing=_GAP))
