"""The word in progress and the dice, which all the letter panels of one window share."""

import numpy as np
from PySide6.QtCore import QObject, Signal

from iris_gui.analysis.letters.writer import Dice, split_writer
from iris_gui.analysis.split_summary import summarise_split
from iris_gui.state.workspace import Workspace
from iris_gui.tables.letters import END, normalise


class WritingState(QObject):
    """Holds the beginning of a word, and fills the form's values with its last letters."""

    changed = Signal()
    dice: Dice

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._random = np.random.default_rng()
        self._reset()
        workspace.document.replaced.connect(self._reset)

    @property
    def beginning(self) -> str:
        """What has been typed or rolled, unless a row or a place on a map was chosen since."""
        scene = self._workspace.scene
        if not scene.split.dataset.predicts_letters:
            return ""
        writer = split_writer(scene.split)
        if len(scene.selected):
            return writer.beginning_at(int(scene.selected[0]))
        is_untouched = scene.values is summarise_split(scene.split).typical_row
        if is_untouched or np.array_equal(scene.values, writer.context_values(self._beginning)):
            return self._beginning
        return writer.context_text(scene.values)

    @property
    def is_finished(self) -> bool:
        """Whether the last roll ended the word."""
        return self._is_finished and self.beginning == self._beginning

    def set_beginning(self, text: str, is_finished: bool = False) -> None:
        self._beginning, self._is_finished = normalise(text).strip(), is_finished
        values = split_writer(self._workspace.scene.split).context_values(self._beginning)
        self._workspace.focus.set_values(dict(enumerate(values.tolist())))
        self.changed.emit()

    def roll(self) -> None:
        """Add one sampled letter, or end the word. After the end, begin another."""
        snapshot = self._workspace.scene.snapshot
        beginning = "" if self.is_finished else self.beginning
        letter = split_writer(snapshot.split).roll(
            snapshot.model, beginning, self.dice.temperature, self._random
        )
        self.set_beginning(beginning if letter == END else beginning + letter, letter == END)

    def set_temperature(self, temperature: float) -> None:
        self.dice = self.dice._replace(temperature=temperature)
        self.changed.emit()

    def write_again(self) -> None:
        self.dice = self.dice._replace(seed=self.dice.seed + 1)
        self.changed.emit()

    def _reset(self) -> None:
        self._beginning, self._is_finished, self.dice = "", False, Dice()


def writing_state(workspace: Workspace) -> WritingState:
    """The workspace's `WritingState`, made on first use."""
    state = workspace.findChild(WritingState)
    if state is None:
        state = WritingState(workspace)
        state.setParent(workspace)
    return state
