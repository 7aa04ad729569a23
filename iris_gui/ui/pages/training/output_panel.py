"""The test rows' predictions: as bars, or as a table."""

from functools import lru_cache

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QStackedWidget

from iris_gui.exports.rows import prediction_columns
from iris_gui.language import tr
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.tables.images import row_images
from iris_gui.text.tasks import task_text
from iris_gui.text.verdicts import row_tip
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.buttons import add_toggle
from iris_gui.ui.kit.card import Card
from iris_gui.ui.kit.grid import Cell, GridContents
from iris_gui.ui.kit.layouts import LazyWidget, vbox
from iris_gui.ui.pages.training.output_bars import BarData, OutputBars
from iris_gui.ui.panel import Panel
from iris_gui.ui.panels.files.exporting import add_export_actions, copyable_table
from iris_gui.ui.panels.flower import draw_flower, flower_shape
from iris_gui.ui.panels.images.rendering import draw_image, has_images
from iris_gui.ui.task_views import task_view


class OutputBarsPanel(Panel):
    """The card of test rows."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._rows = workspace.scene.snapshot.test_rows
        self.plot, views = OutputBars(), QStackedWidget()
        self.plot.picked.connect(lambda row: workspace.focus.select(self._rows[[row]]))
        self.plot.describe = self._describe
        views.addWidget(self.plot)
        views.addWidget(LazyWidget(lambda: _OutputTable(workspace)))
        self._card = Card("barsCard", "", "", views)
        self._card.put_caption_beside_title()
        add_toggle(self._card.menu, "showOutputs", tr("Show as a table"), views.setCurrentIndex)
        add_export_actions(
            self._card, workspace, lambda: views.currentWidget() or self.plot, shows_rows=True
        )
        self.setLayout(vbox(self._card))
        self.set_renderers(self._show_caption, self._show_rows, self._show_selection)

    def _show_caption(self, scene: Scene) -> None:
        split, view = scene.split, task_view(scene.split.task(scene.run_settings))
        self._has_images = has_images(split)
        title = split.schema.row_noun.counted_as_test(len(split.test_rows))
        why = tr("Never trained on, so not known by heart.")
        self._card.set_caption(f"{why} {view.output_bars_caption()}", title)

        def draw(painter: QPainter, index: int, box: QRectF) -> None:
            row = int(self._rows[index])
            colour = view.value_marker(split.dataset.targets[row]).colour
            if self._has_images:
                image = row_images(split.dataset, [row])[0]
                draw_image(painter, image, box.adjusted(1, 1, -1, -1), colour)
            else:
                shape = flower_shape(split, split.dataset.values([row])[0])
                draw_flower(painter, shape, box.center(), box.height() * 0.56, colour)

        self.plot.show_images(draw if self._has_images or split.schema.is_complete_iris else None)

    def _show_rows(self, scene: Scene) -> None:
        snapshot, task = scene.snapshot, scene.snapshot.model.task
        view = task_view(task)
        predictions = snapshot.predictions
        targets = snapshot.test_targets
        self._rows = snapshot.test_rows
        bars = view.output_bars(predictions.outputs, predictions.y_pred, targets)
        errors = task.is_error(predictions.y_pred, targets)
        marks = view.markers(), view.marker_indices(targets)
        has_verdicts = bool(snapshot.model.weights.any())
        self.plot.show_rows(BarData(bars, errors, *marks, not self._has_images, has_verdicts))

    def _show_selection(self, scene: Scene) -> None:
        self.plot.show_selection(scene.snapshot.test_positions(scene.selected))

    def _describe(self, index: int) -> str:
        snapshot = self.workspace.scene.snapshot
        task, predictions = snapshot.model.task, snapshot.predictions
        targets = task.encode_targets(snapshot.test_targets[[index]])[0]
        text = tr("{name}: {output:.10f} (ideal {ideal:.4g})")
        outputs = zip(
            task_text(task).output_names(), predictions.outputs[index], targets, strict=True
        )
        lines = [text.format(name=name, output=output, ideal=t) for name, output, t in outputs]
        return "\n".join(
            [row_tip(snapshot, self._rows[index], predictions.y_pred[index]), *lines[:20]]
        )


class _OutputTable(Panel):
    """The test rows' outputs, to ten decimals."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._grid = copyable_table(workspace, "outputTable", tr("Test outputs"))
        self._grid.row_picked.connect(
            lambda index: workspace.focus.select(workspace.scene.snapshot.test_rows[[index]])
        )
        self.setLayout(vbox(self._grid))
        self.set_renderers(self._show_rows, self._show_selection)

    def _show_rows(self, scene: Scene) -> None:
        snapshot, shade = scene.snapshot, theme.faded(theme.current().ink, 0.08)
        misses = snapshot.model.task.is_error(snapshot.predictions.y_pred, snapshot.test_targets)

        @lru_cache(maxsize=64)
        def values_of(index: int) -> list[object]:
            return [
                each[0] for each in prediction_columns(snapshot, slice(index, index + 1)).values()
            ]

        def cell(index: int, position: int) -> Cell:
            value = values_of(index)[position]
            text = f"{value:.10f}" if isinstance(value, float) else str(value)
            number = value if isinstance(value, int | float) else None
            return Cell(text, number, shade if misses[index] else None)

        self._grid.show_contents(
            GridContents(len(misses), list(prediction_columns(snapshot, slice(0))), cell)
        )

    def _show_selection(self, scene: Scene) -> None:
        self._grid.select_rows(scene.snapshot.test_positions(scene.selected))
