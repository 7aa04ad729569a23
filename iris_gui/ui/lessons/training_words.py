"""The words that a letter network learns from."""

from iris_gui.analysis.letters.writer import SHORT_WORDS, WrittenWord, split_writer
from iris_gui.language import tr
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.state.writing_state import writing_state
from iris_gui.ui.kit.card import Card
from iris_gui.ui.kit.layouts import vbox
from iris_gui.ui.panel import Panel
from iris_gui.ui.panels.letters.written import WordGrid


class TrainingWordsPanel(Panel):
    """The first training words that begin as the word in progress does, by next letter."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._state, self._grid = writing_state(workspace), WordGrid()
        self._card = Card("textCard", tr("What it learns from"), "", self._grid)
        self.setLayout(vbox(self._card))
        self._state.changed.connect(self.redraw)
        self.set_renderers(self._show)

    def _show(self, scene: Scene) -> None:
        writer, beginning = split_writer(scene.split), self._state.beginning
        words = [word for word in writer.training_words if word.startswith(beginning)]
        shown = [WrittenWord(word, is_copy=False) for word in words[:SHORT_WORDS]]
        if beginning:
            shown.sort()
        self._grid.underlined_place = len(beginning) or None
        self._grid.show_words(shown, writer.has_short_words)
        self._card.set_caption(
            tr("Training words that begin with “{letters}”.").format(letters=beginning)
            if beginning
            else tr("Some of its {count:,} training words.").format(count=len(words))
        )
