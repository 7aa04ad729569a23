"""Base classes for widgets that render the `Scene`."""

from collections.abc import Callable, Hashable, Iterator
from typing import Any, cast

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QWidget

from iris_gui.state.memo import is_same
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.ui.frame_budget import FrameBudget
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.card import Card, restore_cards
from iris_gui.ui.kit.layouts import clear_layout, reporting_exceptions, vbox

Renderer = Callable[[Scene], object]
_MOVING_FIELDS = frozenset({"snapshot", "prediction", "runs"})
"""Those that change with each frame of training. A change to any other is drawn at once."""


class _SceneTracker:
    """A proxy for a scene that records which of its fields are accessed."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self.accessed: dict[str, object] = {}

    def __getattr__(self, name: str) -> Any:
        self.accessed[name] = getattr(self._scene, name)
        return self.accessed[name]


class Panel(QFrame):
    """A view of the scene. It renders only while visible, and only what has changed."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self._renderers: dict[Renderer, dict[str, object] | None] = {}
        self._theme = theme.current()
        self._budget = FrameBudget.of(workspace)
        workspace.changed.connect(self._scene_changed, Qt.ConnectionType.DirectConnection)

    def set_renderers(self, *renderers: Renderer) -> None:
        """Register the methods that render the scene.

        A renderer runs again when a field that it read has changed. So do all that follow it, which
        may therefore build on its work.
        """
        self._renderers = dict.fromkeys(renderers)

    def redraw(self, first: Renderer | None = None) -> None:
        """Render again from `first` on, or from the start, after a change of local state."""
        if self._renderers:
            self._renderers[first or next(iter(self._renderers))] = None
        self._scene_changed()

    def showEvent(self, event: QShowEvent) -> None:
        with reporting_exceptions():
            if not self._is_about_to_be_replaced():
                self._render()

    def _is_about_to_be_replaced(self) -> bool:
        """A new scene can uncover this panel before a Switcher around it has heard of the scene."""
        ancestor = self.parentWidget()
        while ancestor and not (isinstance(ancestor, Switcher) and ancestor.is_outdated):
            ancestor = ancestor.parentWidget()
        return ancestor is not None

    def _scene_changed(self) -> None:
        if self.isVisible() and not self._must_wait():
            self._render()

    def _must_wait(self) -> bool:
        """Whether nothing but the weights has moved, and it is not this card's turn to draw."""
        if not self._budget.is_rationed:
            return False
        changed: set[str] = set()
        for accessed in self._renderers.values():
            if accessed is None or self._theme is not theme.current():
                return False
            changed.update(_changed_fields(self.workspace.scene, accessed))
        card = self._find_card() if changed and changed <= _MOVING_FIELDS else None
        return card is not None and not self._budget.admits(card)

    def _find_card(self) -> Card | None:
        """Return the card that it lies in or holds. All that is on one card is drawn together."""
        ancestor = self.parentWidget()
        while ancestor and not isinstance(ancestor, Card):
            ancestor = ancestor.parentWidget()
        if isinstance(ancestor, Card):
            return ancestor
        return self.findChild(Card, options=Qt.FindChildOption.FindDirectChildrenOnly)

    def _render(self) -> None:
        scene, is_dirty = self.workspace.scene, self._theme is not theme.current()
        self._theme = theme.current()
        for renderer, accessed in self._renderers.items():
            is_dirty = is_dirty or accessed is None or any(_changed_fields(scene, accessed))
            if is_dirty:
                self._renderers[renderer] = (tracker := _SceneTracker(scene)).accessed
                renderer(cast(Scene, tracker))


class Switcher(Panel):
    """Holds whichever widget the scene calls for, and builds it only once it is to be seen."""

    def __init__(
        self,
        workspace: Workspace,
        choose: Callable[[Scene], Callable[[Workspace], QWidget]],
    ) -> None:
        super().__init__(workspace)
        self._choose, self._layout = choose, vbox()
        self._chosen: Hashable = None
        self.content: QWidget | None = None
        self.setLayout(self._layout)

    @property
    def is_outdated(self) -> bool:
        return self._choose(self.workspace.scene) != self._chosen

    def showEvent(self, event: QShowEvent) -> None:
        with reporting_exceptions():
            self._scene_changed()

    def discard_content(self) -> None:
        """It is built again when it is next to be seen."""
        restore_cards(self)
        self.content = None
        clear_layout(self._layout)

    def _scene_changed(self) -> None:
        """Even while hidden, or the old widget would be shown a scene that it cannot draw."""
        if (build := self._choose(self.workspace.scene)) != self._chosen:
            self._chosen = build
            self.discard_content()
        if self.content is None and self.isVisible():
            self.content = build(self.workspace)
            self._layout.addWidget(self.content)
            self.content.resize(self.size())
            self.content.show()


def _changed_fields(scene: Scene, accessed: dict[str, object]) -> Iterator[str]:
    return (name for name, value in accessed.items() if not is_same(getattr(scene, name), value))
