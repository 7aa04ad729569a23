"""How does it do on rows that it has never seen? As bars, or as a table."""

from functools import lru_cache

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QStackedWidget

from iris_gui.analysis.pictures.picture_views import in_turns
from iris_gui.exports.rows import tested_columns
from iris_gui.language import tr
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.tables.pictures import pictures_of
from iris_gui.training.splitting.split import Split
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.card import Card
from iris_gui.ui.kit.grid import Cell, Contents
from iris_gui.ui.kit.layouts import Later, vbox
from iris_gui.ui.kit.marks import class_mark
from iris_gui.ui.pages.training.output_bars import OutputBars, Tested
from iris_gui.ui.panel import Panel
from iris_gui.ui.panels.files.exporting import copyable_grid, with_exports
from iris_gui.ui.panels.flower import bloom_of, draw_flower
from iris_gui.ui.panels.pictures.images import draw_picture, has_pictures
from iris_gui.ui.task_views import view_of
from iris_gui.words.verdicts import row_tip


class TestedPanel(Panel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._rows = workspace.scene.snapshot.test_rows
        self.plot, views = OutputBars(), QStackedWidget()
        self.plot.picked.connect(lambda row: workspace.focus.select(self._rows[[row]]))
        self.plot.describe = self._describe
        views.addWidget(self.plot)
        views.addWidget(Later(lambda: _OutputTable(workspace)))
        self._card = Card("barsCard", "", "", views)
        self._card.add_option("showOutputs", tr("Show as a table"), views.setCurrentIndex)
        with_exports(self._card, workspace, lambda: views.currentWidget() or self.plot)
        self.setLayout(vbox(self._card))
        self.follow(self._explain, self._show_rows, self._show_selection)

    def _explain(self, scene: Scene) -> None:
        split, view = scene.split, view_of(scene.split.task(scene.run_settings))
        self._has_pictures = has_pictures(split)
        if self._has_pictures:
            self._explain_pictures(split)
            return
        title = (
            tr("How does it do on {count:,} flowers it has never seen?")
            if split.outline.is_iris
            else tr("How does it do on {count:,} rows it has never seen?")
        )
        self._card.explain(view.gauges_caption(), title.format(count=len(split.test_rows)))

        def draw(painter: QPainter, index: int, box: QRectF) -> None:
            row = int(self._rows[index])
            bloom = bloom_of(split, split.dataset.values([row])[0])
            colour = view.mark_of(split.dataset.targets[row]).colour
            draw_flower(painter, bloom, box.center(), box.height() * 0.56, colour)

        self.plot.show_pictures(draw if split.outline.is_whole_flower else None)

    def _explain_pictures(self, split: Split) -> None:
        title = tr("How does it do on {count:,} pictures it has never seen?")
        caption = tr("✓ read rightly, ✗ wrongly. The bars show how far it leans to each answer.")
        self._card.explain(caption, title.format(count=len(split.test_rows)))

        def draw(painter: QPainter, index: int, box: QRectF) -> None:
            row = int(self._rows[index])
            colour = class_mark(int(split.dataset.targets[row])).colour
            draw_picture(
                painter, pictures_of(split.dataset, [row])[0], box.adjusted(0, 3, 0, -1), colour
            )

        self.plot.show_pictures(draw)

    def _show_rows(self, scene: Scene) -> None:
        snapshot, task = scene.snapshot, scene.snapshot.model.task
        view = view_of(task)
        answers = snapshot.answers
        targets = snapshot.test_targets
        self._rows = snapshot.test_rows
        gauges = view.gauges(answers.outputs, answers.predictions, targets)
        misses = task.misses(answers.predictions, targets)
        kinds = view.mark_indices(targets)
        order = in_turns(kinds) if self._has_pictures else None
        self.plot.show_rows(Tested(gauges, misses, view.marks(), kinds, order))

    def _show_selection(self, scene: Scene) -> None:
        self.plot.show_selection(scene.snapshot.test_positions(scene.selected))

    def _describe(self, index: int) -> str:
        snapshot = self.workspace.scene.snapshot
        task, answers = snapshot.model.task, snapshot.answers
        ideal = task.ideal(snapshot.test_targets[[index]])[0]
        text = tr("{name}: {output:.10f} (ideal {ideal:.4g})")
        outputs = zip(task.output_names(), answers.outputs[index], ideal, strict=True)
        lines = [text.format(name=name, output=output, ideal=t) for name, output, t in outputs]
        return "\n".join(
            [row_tip(snapshot, self._rows[index], answers.predictions[index]), *lines[:20]]
        )


class _OutputTable(Panel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._grid = copyable_grid(workspace, "outputTable", tr("Test outputs"))
        self._grid.row_picked.connect(
            lambda index: workspace.focus.select(workspace.scene.snapshot.test_rows[[index]])
        )
        self.setLayout(vbox(self._grid))
        self.follow(self._show_rows, self._show_selection)

    def _show_rows(self, scene: Scene) -> None:
        snapshot, shade = scene.snapshot, theme.faded(theme.current().ink, 0.08)
        misses = snapshot.model.task.misses(snapshot.answers.predictions, snapshot.test_targets)

        @lru_cache(maxsize=64)
        def values_of(index: int) -> list[object]:
            return [each[0] for each in tested_columns(snapshot, slice(index, index + 1)).values()]

        def cell(index: int, position: int) -> Cell:
            value = values_of(index)[position]
            text = f"{value:.10f}" if isinstance(value, float) else str(value)
            number = value if isinstance(value, int | float) else None
            return Cell(text, number, shade if misses[index] else None)

        self._grid.show_contents(
            Contents(len(misses), list(tested_columns(snapshot, slice(0))), cell)
        )

    def _show_selection(self, scene: Scene) -> None:
        self._grid.show_rows(scene.snapshot.test_positions(scene.selected))
