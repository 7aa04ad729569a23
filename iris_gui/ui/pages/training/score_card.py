"""The score card: the form, the weight table and the prediction of a linear classifier as one."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QEvent, QModelIndex, QPointF, QRect, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLabel, QStackedWidget, QWidget

from iris_gui.analysis.score_card import MIN_DECIMALS, ScoreCard, score_card
from iris_gui.arrays import Floats
from iris_gui.formatting import format_fixed, format_percent, format_signed
from iris_gui.language import tr, truncate
from iris_gui.state.focus import WeightIndex
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.tasks.classification.task import Classification
from iris_gui.text.names import source_names
from iris_gui.text.score_card import column_title, decoding_text, rule_text
from iris_gui.training.splitting.split import Split
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.buttons import SegmentedButtons
from iris_gui.ui.kit.canvas import RIGHT, Painter
from iris_gui.ui.kit.card import Card
from iris_gui.ui.kit.grid import Cell, GridContents
from iris_gui.ui.kit.layouts import reporting_exceptions, vbox
from iris_gui.ui.kit.markers import class_marker, draw_marker
from iris_gui.ui.kit.text import label, named
from iris_gui.ui.pages.training.score_columns import (
    CardMetrics,
    ColumnHeading,
    ColumnResult,
    IconPainter,
    ScoreColumns,
)
from iris_gui.ui.panel import Panel
from iris_gui.ui.panels.diagram import Diagram, DiagramData
from iris_gui.ui.panels.files.exporting import add_export_actions, copyable_table
from iris_gui.ui.panels.flower import FormFlower, draw_flower, median_flower_shape
from iris_gui.ui.panels.form.answer import AnswerText, is_answered, shows_probabilities
from iris_gui.ui.panels.form.fields import Fields
from iris_gui.ui.panels.weight_editing import WeightDrag, WeightModel, weight_tooltip

NUDGES_SHOWN = 4
_MIN_COLUMN_WIDTH, _MAX_COLUMN_WIDTH, _COLUMNS_FRACTION = 130, 200, 0.58
_MIN_HEADER, _MAX_HEADER, _MAX_PITCH = 42, 96, 46
_HEIGHT_FOR_FOOTNOTE, _FLOWER_ROOM = 228, (270, 110)


class ScoreCardPanel(Panel):
    """Each field of the form is a row of the table, and each output is a column."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._decimals, self._decimals_model = MIN_DECIMALS, object()
        self._has_flower = self._is_blank = False
        self._metrics = CardMetrics(0, 1, 0, 0)
        self._table = copyable_table(
            workspace, "weightTable", tr("Weights"), WeightModel(workspace, lambda: (0, True))
        )
        self._table.setMouseTracking(True)
        self._table.entered.connect(self._point_at_cell)
        WeightDrag(workspace, self._table.viewport(), self._weight_at, lambda: True)
        self.columns = ScoreColumns(self._table)
        self.columns.heading_clicked.connect(self._select_typical_row)
        self._diagram = Diagram("cardDiagram")
        self._diagram.hovered.connect(workspace.focus.point_at)
        WeightDrag(workspace, self._diagram, self._diagram.weight_at, lambda: True)
        self._views = QStackedWidget()
        self._views.addWidget(self.columns)
        self._views.addWidget(self._diagram)

        self._intro = named(QLabel(textFormat=Qt.TextFormat.PlainText, wordWrap=True), "cardIntro")
        self._intro.setProperty("role", "caption")
        self._intro.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        self._fields, self._flower = Fields(workspace), FormFlower(workspace)
        self._answer = AnswerText(
            workspace, tr("Slide into a colour for that answer. Stripes: not sure.")
        )
        self._row_names = [label(), label(tr("Total"), "strong"), label(tr("How sure"))]
        self._body = _ResizeReporter(self._lay_out)
        for part in (self._intro, self._fields, self._flower, self._answer, *self._row_names):
            part.setParent(self._body)
        self._views.setParent(self._body)
        for name in self._row_names:
            name.setAlignment(RIGHT)

        switch = SegmentedButtons(("showSums", tr("Sums")), ("showWiring", tr("Network")))
        switch.chosen.connect(self._switch_view)
        self._card = Card("form", tr("How it decides"), "", self._body, switch)
        self._card.put_caption_beside_title()
        self._card.caption.setProperty("role", "")  # the rule is what the card teaches
        self.setLayout(vbox(add_export_actions(self._card, workspace, self._body)))
        self.set_renderers(self._show_headings, self._show_sums, self._show_pointing)

    def set_blank(self, is_blank: bool) -> None:
        """Leave out all that follows from the weights, for a class to work out."""
        if is_blank != self._is_blank:
            self._is_blank = is_blank
            self.redraw()

    def intro_text(self, scene: Scene) -> str:
        return tr(
            "Weights start at random, and training {rows} nudge them. "
            "The deepest purple speaks most for its kind."
        ).format(rows=scene.split.schema.row_noun.plural)

    def leaveEvent(self, event: QEvent) -> None:
        self.workspace.focus.point_at(None)

    def _switch_view(self, index: int) -> None:
        self._views.setCurrentIndex(index)
        self.redraw()

    def _lay_out(self) -> None:
        """By hand, since the rows of the two halves must line up at every size."""
        style, (width, height) = theme.current(), self._body.size().toTuple()
        network = self.workspace.scene.network
        features, outputs = network.sizes[0], network.sizes[-1]
        column = np.clip(
            _COLUMNS_FRACTION * width / outputs,
            style.px(_MIN_COLUMN_WIDTH),
            style.px(_MAX_COLUMN_WIDTH),
        )
        left = max(1, width - round(column * outputs))
        footnote = style.px(17) if height >= style.px(_HEIGHT_FOR_FOOTNOTE) else 0
        usable = height - footnote
        header = min(style.px(_MAX_HEADER), max(style.px(_MIN_HEADER), usable // 3 - style.px(36)))
        pitch = max(1, min(style.px(_MAX_PITCH), int((usable - header) / (features + 3.1))))
        header = min(style.px(_MAX_HEADER), int(usable - (features + 3.1) * pitch))
        metrics = self._metrics = CardMetrics(header, pitch, features, footnote)
        bottom = round(metrics.top(features + 3.1)) + footnote

        self._intro.setGeometry(0, 0, left, header)
        self._fields.line_up_with_table(pitch)
        self._fields.setGeometry(0, header, left, features * pitch)
        self._views.setGeometry(left, 0, width - left, min(height, bottom))
        self.columns.set_metrics(metrics)

        names_width = max(name.sizeHint().width() for name in self._row_names)
        for row, name in enumerate(self._row_names, features):
            name.setGeometry(left - names_width, round(metrics.top(row)), names_width, pitch)
            name.setVisible(row == features or self._views.currentWidget() is self.columns)
        top = round(metrics.top(features)) + style.px(2)
        corner = QRect(0, top, left - names_width - style.px(6), height - top)
        is_wide, is_tall = (
            corner.width() >= style.px(_FLOWER_ROOM[0]),
            corner.height() >= style.px(150),
        )
        has_flower = self._has_flower and corner.height() >= style.px(_FLOWER_ROOM[1])
        self._flower.setVisible(has_flower and (is_wide or is_tall))
        if has_flower and is_wide:
            side = min(corner.height(), round(0.46 * corner.width()))
            self._flower.setGeometry(0, top + (corner.height() - side) // 2, side, side)
            corner.setLeft(side + style.px(6))
        elif has_flower and is_tall:
            self._flower.setGeometry(0, top, corner.width(), corner.height() - style.px(74))
            corner.setTop(self._flower.geometry().bottom() + 1)
        self._answer.setGeometry(corner)

    def _show_headings(self, scene: Scene) -> None:
        split, task = scene.split, scene.split.task(scene.run_settings)
        assert isinstance(task, Classification)
        self._has_flower = split.schema.is_complete_iris
        self._sources = source_names(scene.unit_names[0])
        self._row_names[0].setText(self._sources[-1])
        self._intro.setText(self.intro_text(scene))
        self._classes_of = [np.flatnonzero(column).tolist() for column in task.codes.T]
        rule = rule_text(task)
        if self._views.currentWidget() is self._diagram:
            rule = tr("Each line is a weight: purple adds, pink takes away.")
        self._card.set_caption(rule)
        headings = [_heading(split, task, classes) for classes in self._classes_of]
        self.columns.show_headings(headings)
        self._lay_out()

    def _show_sums(self, scene: Scene) -> None:
        model = scene.snapshot.model
        card, weights = self._card_for(scene), model.matrix(0, 0, is_raw=True)
        nudges, results = _largest_nudges(scene), self._results(scene)
        has_sums = not scene.unreadable and not self._is_blank
        footnote = _footnote(scene, card) if has_sums else ""
        self.columns.show_sums(card, results, nudges, footnote, has_sums)
        titles = [heading.title for heading in self.columns.headings]

        def cell(row: int, output: int) -> Cell:
            value = float(weights[row, output])
            return Cell(
                format_fixed(card.weights[row, output], card.weight_decimals[row]),
                value,
                tooltip=weight_tooltip(self._sources[row], titles[output], value),
            )

        self._table.cells.set_contents(
            GridContents(len(weights), titles, cell, self._sources.__getitem__)
        )
        if self._views.currentWidget() is self._diagram:
            self._show_diagram(scene, card, weights)

    def _card_for(self, scene: Scene) -> ScoreCard:
        """A decimal that was once needed stays while a slider or the training moves on."""
        model = scene.snapshot.model
        is_moving = model is self._decimals_model or scene.is_moving
        card = score_card(
            model, scene.values, min(3, self._decimals) if is_moving else MIN_DECIMALS
        )
        self._decimals, self._decimals_model = card.decimals, model
        return card

    def _results(self, scene: Scene) -> list[ColumnResult]:
        task, predictions = scene.snapshot.model.task, scene.prediction
        assert isinstance(task, Classification)
        is_one_hot = task.output_count == len(task.classes)
        outputs = (
            task.probabilities(predictions.outputs[0]) if is_one_hot else predictions.outputs[0]
        )
        is_shown = shows_probabilities(scene) and not self._is_blank
        is_decided = is_shown and (is_answered(scene) or not scene.is_trained)
        is_decided = is_decided and bool(scene.snapshot.model.weights.any())  # or it is a tie
        truth = int(scene.split.dataset.targets[scene.example.row]) if scene.example else None
        results = []
        for classes, output in zip(self._classes_of, outputs.tolist(), strict=True):
            text = format_percent(round(output, 2), 0) if is_shown else "–"
            is_lit = is_decided and int(predictions.y_pred[0]) in classes
            badge = tr("✓ true") * (truth in classes)
            results.append(ColumnResult(output * is_shown, text, is_lit, badge))
        return results

    def _show_diagram(self, scene: Scene, card: ScoreCard, weights: Floats) -> None:
        columns, metrics = self.columns, self._metrics
        totals = [format_signed(total, card.decimals) for total in card.totals.tolist()]
        names = [
            f"{truncate(heading.title, 24)}\n{total} → {result.text}"
            for heading, total, result in zip(
                columns.headings, totals, columns.results, strict=True
            )
        ]
        self._diagram.show_network(
            DiagramData(
                [scene.unit_names[0], names],
                [weights],
                [scene.values, np.array([result.bar for result in columns.results])],
                input_ys=[metrics.top(row + 0.5) for row in range(len(weights))],
                output_colours=[heading.colour for heading in columns.headings],
            )
        )

    def _show_pointing(self, scene: Scene) -> None:
        weight = scene.pointed_weight
        self.columns.point_at(weight[1:] if weight else None)
        winner = (0, int(scene.prediction.outputs[0].argmax()))
        self._diagram.show_highlight(weight, scene.pointed_unit or winner)

    def _weight_at(self, point: QPointF) -> WeightIndex | None:
        index = self._table.indexAt(point.toPoint())
        return (0, index.row(), index.column()) if index.isValid() else None

    def _point_at_cell(self, index: QModelIndex) -> None:
        self.workspace.focus.point_at((0, index.row(), index.column()))

    def _select_typical_row(self, output: int) -> None:
        """The training row nearest to the median of the column's class."""
        split = self.workspace.scene.split
        rows = split.train_rows[split.train.targets == self._classes_of[output][-1]][:5_000]
        if len(rows):
            inputs = split.encoder.encode(split.dataset.values(rows))
            nearest = np.abs(inputs - np.median(inputs, axis=0)).sum(axis=1).argmin()
            self.workspace.focus.select(rows[[nearest]])


class _ResizeReporter(QWidget):
    """A widget with no layout, whose children are placed by a callback."""

    def __init__(self, lay_out: Callable[[], None]) -> None:
        super().__init__()
        self._lay_out = lay_out

    def resizeEvent(self, event: QResizeEvent) -> None:
        with reporting_exceptions():
            self._lay_out()


def _footnote(scene: Scene, card: ScoreCard) -> str:
    """The step from the totals to the percentages, or from the yeses to a class."""
    task = scene.snapshot.model.task
    assert isinstance(task, Classification)
    if task.output_count < len(task.classes):
        return decoding_text(task)
    if task.coding != "softmax" or not shows_probabilities(scene):
        return ""
    odds = np.exp(card.totals - card.totals.max()).tolist()
    texts = ("1" if each == 1 else f"{each:.2f}" if each >= 0.005 else "0" for each in odds)
    return tr("Each point behind divides the odds by 2.7 → {odds}").format(odds=" : ".join(texts))


def _heading(split: Split, task: Classification, classes: list[int]) -> ColumnHeading:
    title = column_title(task, classes)
    colour = class_marker(classes[0]).colour if len(classes) == 1 else theme.current().muted
    return ColumnHeading(title, colour, [_icon_painter(split, each) for each in classes])


def _icon_painter(split: Split, class_index: int) -> IconPainter:
    marker = class_marker(class_index)
    if split.schema.is_complete_iris and class_index in split.train.targets:
        shape = median_flower_shape(split, class_index)

        def draw(painter: Painter, centre: QPointF, radius: float) -> None:
            draw_flower(painter, shape, centre, 1.3 * radius, marker.colour)

        return draw
    return lambda painter, centre, radius: draw_marker(painter, marker, centre, 0.9 * radius)


def _largest_nudges(scene: Scene) -> dict[tuple[int, int], float]:
    """In Slow: how the last update changed the raw weights that it moved most."""
    if not scene.example or scene.example.weight_deltas is None:
        return {}
    model = scene.snapshot.model
    (deltas,) = model.network.matrices(scene.example.weight_deltas[0])
    raw = model.encoder.to_raw_weights(deltas)[:-1]
    largest = np.argsort(-np.abs(raw), axis=None)[:NUDGES_SHOWN].tolist()
    cells = [divmod(flat, raw.shape[1]) for flat in largest]
    return {cell: float(raw[cell]) for cell in cells if raw[cell]}
