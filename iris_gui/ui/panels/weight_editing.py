"""Lets a weight be typed or dragged, wherever it is shown."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QEvent, QObject, QPointF, Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication, QWidget

from iris_gui.language import tr
from iris_gui.notes import Problem, note
from iris_gui.state.focus import WeightIndex
from iris_gui.state.workspace import Workspace
from iris_gui.tables.cells import parse_typed_number
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.grid import GridModel, Index, Role

CHANGE_PER_PIXEL = 0.03
"""Up or right is more, and down or left is less."""
LARGEST_EDIT = 1e9


def weight_tooltip(source: str, target: str, value: float) -> str:
    return f"{source} → {target}\n{value!r}\n" + tr("Drag it up or down, or double-click to type.")


class WeightModel(GridModel):
    """A table model of one layer's weights, which can be typed over unless it is training."""

    def __init__(self, workspace: Workspace, shown: Callable[[], tuple[int, bool]]) -> None:
        """`shown` gives the layer, and whether its weights are those for raw measurements."""
        super().__init__()
        self._workspace, self._shown = workspace, shown

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        return flags if self._workspace.trainer.is_training else flags | Qt.ItemFlag.ItemIsEditable

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        workspace, (layer, is_raw) = self._workspace, self._shown()
        if workspace.trainer.is_training or str(value) == self.data(index, Role.EditRole):
            return True
        number, scene = parse_typed_number(str(value)), workspace.scene
        if number is None or abs(number) > LARGEST_EDIT:
            limits = {"low": -LARGEST_EDIT, "high": LARGEST_EDIT}
            workspace.messages.show_problem(note(Problem.BAD_SETTING, setting="weight", **limits))
        else:
            weight = (layer, index.row(), index.column())
            model = scene.snapshot.model
            workspace.run_editor.set_weights(
                model.weights_with(scene.member, weight, number, is_raw)
            )
        return True


class WeightDrag(QObject):
    """An event filter that turns a drag on `view` into edits of the weight under it."""

    began = Signal()

    def __init__(
        self,
        workspace: Workspace,
        view: QWidget,
        weight_at: Callable[[QPointF], WeightIndex | None],
        is_raw: Callable[[], bool] = lambda: False,
    ) -> None:
        """`is_raw` says whether the view shows the weights for unscaled measurements."""
        super().__init__(view)
        self._workspace, self._view = workspace, view
        self._weight_at, self._is_raw = weight_at, is_raw
        self._pressed: tuple[WeightIndex, QPointF] | None = None
        self._first_value: float | None = None
        view.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QMouseEvent):
            return False
        point = event.position()
        is_down = event.buttons() == Qt.MouseButton.LeftButton
        if event.type() == QEvent.Type.MouseButtonPress:
            weight = self._weight_at(point) if is_down and not event.modifiers() else None
            self._pressed, self._first_value = weight and (weight, point), None
        elif not is_down:
            self._pressed = None
            shape = Qt.CursorShape
            self._view.setCursor(
                shape.SizeVerCursor if self._weight_at(point) else shape.ArrowCursor
            )
        elif self._pressed and event.type() == QEvent.Type.MouseMove:
            self._drag_to(self._pressed[0], point - self._pressed[1])
            return True
        return False

    def _drag_to(self, weight: WeightIndex, moved: QPointF) -> None:
        workspace, is_raw = self._workspace, self._is_raw()
        if self._first_value is None:
            if moved.manhattanLength() < QApplication.startDragDistance() / 2:
                return  # a click, which may be the first of two
            workspace.trainer.pause()
            workspace.focus.point_at(weight)
            self._drag = object()
            self.began.emit()
        model, member = workspace.scene.snapshot.model, workspace.scene.member
        if weight[0] >= len(model.network.shapes):
            return
        if self._first_value is None:
            self._first_value = float(model.matrix(member, weight[0], is_raw)[weight[1:]])
        pixels = (moved.x() - moved.y()) / theme.current().scale
        value = round(self._first_value + CHANGE_PER_PIXEL * pixels, 2)
        workspace.run_editor.set_weights(
            model.weights_with(member, weight, value, is_raw), self._drag
        )
