"""The map as a sheet to draw dots on, with brushes and an eraser."""

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent

from iris_gui.arrays import Numbers
from iris_gui.language import tr, truncate
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.tables.drawing import BRUSHES
from iris_gui.ui.kit.buttons import SegmentedButtons, icon_button
from iris_gui.ui.kit.icons import icon
from iris_gui.ui.kit.layouts import hbox
from iris_gui.ui.kit.markers import class_marker, marker_icon
from iris_gui.ui.kit.scatter import ScatterPlot
from iris_gui.ui.kit.text import named
from iris_gui.ui.panels.decision_map import DecisionMapPanel

DOT_SPACING = 0.07
"""Along a stroke, on a sheet that is 2 wide."""


class DrawingPlot(ScatterPlot):
    """A scatter plot on which dragging or Enter places dots."""

    stroked = Signal(object, object)
    """Emits points of shape (dots, 2), and a token shared by all parts of one stroke."""

    def __init__(self, name: str, title: str) -> None:
        super().__init__(name, title)
        self.setCursor(Qt.CursorShape.CrossCursor)
        self._last: Numbers | None = None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position()
        is_left = event.button() == Qt.MouseButton.LeftButton
        if self.axes and is_left and self.axes.area.contains(point):
            self._last, self._stroke = self.axes.to_data(point), object()
            self.stroked.emit(self._last[None], self._stroke)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._last is None or self.axes is None:
            return
        direction = self.axes.to_data(event.position()) - self._last
        length = float(np.hypot(*direction))
        if count := int(length / DOT_SPACING):
            places = self._last + np.outer(
                np.arange(1, count + 1), direction * DOT_SPACING / length
            )
            self._last = places[-1]
            self.stroked.emit(places, self._stroke)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._last = None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and len(self.cross):
            self.stroked.emit(np.clip(self.cross[:1], -1, 1), object())
        else:
            super().keyPressEvent(event)


class DrawingPanel(DecisionMapPanel):
    """A decision map with the tools that edit its dots."""

    plot_type = DrawingPlot

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        assert isinstance(self.plot, DrawingPlot)
        self.plot.stroked.connect(self._use_tool)
        self._tools = SegmentedButtons(
            *((f"brush{name}", name) for name in BRUSHES), ("eraser", "")
        )
        named(self._tools.buttons[-1], "eraser", tr("Eraser"), tr("Eraser")).setIcon(icon("eraser"))
        self.legend.hide()
        undo = icon_button("undoStroke", "undo", tr("Undo"), workspace.history.undo)
        clear = icon_button(
            "clearDrawing", "bin", tr("Clear the drawing"), workspace.dot_editor.clear
        )
        self.content.insertLayout(0, hbox(self._tools, None, undo, clear, spacing=0))

    def show_caption(self, scene: Scene) -> None:
        caption = tr("Drag, or use the arrow keys and Enter.")
        self.card.set_caption(caption, tr("Draw, and it learns"))
        names = (*scene.split.dataset.classes, *BRUSHES[len(scene.split.dataset.classes) :])
        for index, tool in enumerate(self._tools.buttons[:-1]):
            tool.setIcon(marker_icon(class_marker(index)))
            tool.setText(truncate(names[index], 3).replace("&", "&&"))

    def _use_tool(self, places: Numbers, stroke: object) -> None:
        if self._tools.index < len(BRUSHES):
            self.workspace.dot_editor.add(places, self._tools.index, stroke)
        else:
            self.workspace.dot_editor.erase(places, stroke)
