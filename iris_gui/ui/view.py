"""The base of every widget that draws the state."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame

from iris_gui.learning.network import Network
from iris_gui.learning.snapshot import Snapshot
from iris_gui.state.workspace import Workspace
from iris_gui.ui import theme
from iris_gui.ui.layouts import reporting_faults

_BY_VALUE = (int, float, str, bytes, tuple, frozenset, Network, type(None))


class View(QFrame):
    """Refreshes on any change while it is visible, and on being shown. Hidden, it costs nothing."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self._seen: dict[str, tuple[Any, ...]] = {}
        workspace.changed.connect(self._refresh_if_visible, Qt.ConnectionType.DirectConnection)

    @property
    def snapshot(self) -> Snapshot:
        return self.workspace.document.snapshot

    def refresh(self) -> None:
        """Bring the widget up to date with the workspace."""

    def is_new(self, topic: str, *things: object) -> bool:
        """Whether these are other objects than at the last call for `topic`, or the theme is."""
        now, before = (theme.current(), *things), self._seen.get(topic, ())
        self._seen[topic] = now
        return len(now) != len(before) or not all(
            a is b or (isinstance(a, _BY_VALUE) and type(a) is type(b) and a == b)
            for a, b in zip(now, before, strict=True)
        )

    def showEvent(self, event: QShowEvent) -> None:
        with reporting_faults():
            self.refresh()

    def _refresh_if_visible(self) -> None:
        if self.isVisible():
            self.refresh()
