"""Holds the frame rate while the weights move, by having the cards take turns to be redrawn."""

import time
from itertools import islice

from PySide6.QtCore import QObject, Qt, QTimer

from iris_gui.state.workspace import Workspace
from iris_gui.ui.kit.card import Card

SPARE_SECONDS, MAX_SECONDS = 0.008, 0.011
"""Of the GUI thread's time for a frame. Below the first, one more card gets a turn in the next
frame; above the second, one fewer. The rest of the 16 ms is for training, which shares the GIL."""
MAX_WAIT_MS = 100
_MAX_TURNS = 8


class FrameBudget(QObject):
    """Says which cards may draw the current scene. Those that have waited longest go first."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self._turns, self._clock = 1, time.thread_time()
        self.is_rationed = False
        self._drawing: set[Card] = set()
        self._waiting: dict[Card, None] = {}
        self._since_frame = QTimer(self, interval=MAX_WAIT_MS, singleShot=True)
        self._since_frame.timeout.connect(self._catch_up)
        workspace.changed.connect(self._begin_frame, Qt.ConnectionType.DirectConnection)

    @classmethod
    def of(cls, workspace: Workspace) -> "FrameBudget":
        """Ask before connecting to `workspace.changed`, so that it hears of each scene first."""
        direct = Qt.FindChildOption.FindDirectChildrenOnly
        return workspace.findChild(cls, options=direct) or cls(workspace)

    def admits(self, card: Card) -> bool:
        """Whether it is the card's turn. If not, it joins the queue."""
        if self.is_rationed and card not in self._drawing and len(self._drawing) >= self._turns:
            self._waiting.setdefault(card)
            return False
        self._drawing.add(card)
        return True

    def _begin_frame(self) -> None:
        scene, before, self._clock = self._workspace.scene, self._clock, time.thread_time()
        is_moving = scene.is_moving and not scene.example
        self.is_rationed = is_moving and self._since_frame.isActive()
        if is_moving:
            self._since_frame.start()
        if not self.is_rationed:
            self._drawing, self._waiting = set(), {}
            return
        spent = self._clock - before
        change = (spent < SPARE_SECONDS) - (spent > MAX_SECONDS)
        self._turns = min(_MAX_TURNS, max(1, self._turns + change))
        self._drawing = set(islice(self._waiting, self._turns))
        for card in self._drawing:
            del self._waiting[card]

    def _catch_up(self) -> None:
        if self._waiting:
            self._workspace.publish_scene()
