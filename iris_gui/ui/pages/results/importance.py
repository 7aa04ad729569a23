"""What matters: the features by permutation importance, and the chosen one's response curve."""

from functools import partial

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from iris_gui.analysis.experiments.importance import PermutationImportance
from iris_gui.analysis.experiments.record import Experiment, ExperimentName
from iris_gui.analysis.partial_dependence import ResponseCurve, response_curve, response_limits
from iris_gui.jobs import Job
from iris_gui.language import tr, truncate
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.tables.column_types.temporal import TemporalSpec
from iris_gui.text import response_curves
from iris_gui.text.names import feature_name, feature_title
from iris_gui.text.tasks import task_text
from iris_gui.text.tasks.base import metric_title
from iris_gui.training.model import Model
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.grid import NO_CONTENTS, Cell, GridContents, Index, Role
from iris_gui.ui.kit.layouts import container, hbox, vbox
from iris_gui.ui.kit.legend import Legend, LegendEntry
from iris_gui.ui.kit.markers import class_marker
from iris_gui.ui.kit.plot_view import PlotView, name_curve, pen
from iris_gui.ui.kit.text import Paragraph, label, named
from iris_gui.ui.panels.background import BackgroundValue
from iris_gui.ui.panels.experiment import ExperimentPanel, ExperimentTexts
from iris_gui.ui.panels.files.exporting import copyable_table


class _BarDelegate(QStyledItemDelegate):
    """Draws a bar to the left of a cell's number. The first row has the largest."""

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        style, top = theme.current(), index.model().index(0, index.column())
        value, largest = (float(each.data(Role.EditRole)) for each in (index, top))
        if value <= 0:
            return
        box = QRectF(option.rect).adjusted(2, style.px(7), 0, -style.px(7))
        text_width = option.fontMetrics.horizontalAdvance(top.data()) + style.px(20)
        box.setWidth(max(2, (box.width() - text_width) * value / largest))
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        is_chosen = option.state & option.state.State_Selected
        painter.setBrush(QColor(style.ink if is_chosen else style.faint))
        painter.drawRoundedRect(box, 2, 2)
        painter.restore()


class ResponsePlot(QWidget):
    """A response curve under its sentence. Categories get a dot each, and no line."""

    def __init__(self) -> None:
        super().__init__()
        named(self, "responsePlot", tr("Response curve"))
        self._sentence = named(Paragraph("heading", min_lines=2), "responseSentence")
        self._legend, self._view = Legend(), PlotView()
        self._view.getPlotItem().layout.setContentsMargins(0, 6, 14, 4)
        self.lines = [self._view.add_curve() for _ in range(3)]
        self._dots = self._view.add_scatter()
        self.setLayout(vbox(self._sentence, self._legend, (self._view, 1), spacing=2))

    def show_curve(self, model: Model, curve: ResponseCurve) -> None:
        style, view, schema = theme.current(), self._view, model.schema
        name = truncate(feature_name(schema, curve.feature), 30)
        self._sentence.setText(f"{name}: {response_curves.curve_sentence(model, curve)}")
        markers = [class_marker(index) for index in curve.classes]
        names = [task_text(model.task).format_value(index) for index in curve.classes]
        self._legend.show_entries(list(map(LegendEntry, names, markers)))
        colours = [marker.colour for marker in markers] or [style.positive]

        x_is_percent = schema.features[curve.feature].is_percentage
        y_is_percent = bool(curve.classes) or schema.targets[0].is_percentage
        view.x_axis.suffix, view.y_axis.suffix = "%" * x_is_percent, "%" * y_is_percent
        x_scale, y_scale = (100 if each else 1 for each in (x_is_percent, y_is_percent))
        xs = np.arange(len(curve.grid)) if curve.is_categorical else x_scale * curve.grid
        view.apply_theme(
            feature_title(schema, curve.feature), response_curves.response_title(model, curve)
        )
        if curve.is_categorical:
            labels = self._elide(response_curves.category_labels(curve))
            view.x_axis.setTicks([list(enumerate(labels))])
        elif isinstance(curve.axis, TemporalSpec):
            view.x_axis.setTicks([curve.axis.ticks(xs[0], xs[-1], self.width() / style.px(70))])
        else:
            view.x_axis.setTicks(None)
        margin = 0.5 if curve.is_categorical else 0.03 * float(np.ptp(xs)) or 1
        low, high = (y_scale * limit for limit in response_limits(model, curve))
        pad = 0.04 * (high - low)
        view.set_range(xs[0] - margin, xs[-1] + margin, low - pad, high + pad)

        responses = y_scale * curve.responses
        for number, line in enumerate(self.lines):
            line.setVisible(number < len(colours) and not curve.is_categorical)
            if number < len(colours):
                line.setData(xs, responses[number], pen=pen(colours[number], 2 if number else 3))
                name_curve(line, names[number] if names else tr("Its answer"))
        self._dots.setVisible(curve.is_categorical or len(xs) <= 8)
        self._dots.setData(
            np.tile(xs, len(colours))[::-1],
            responses.ravel()[::-1],
            brush=np.repeat(colours, len(xs)).tolist()[::-1],
            pen=pen(style.card, 1),
            size=style.px(14 if curve.is_categorical else 9),
        )

    def _elide(self, labels: list[str]) -> list[str]:
        width = (self.width() - theme.current().px(60)) // len(labels)
        metrics = QFontMetrics(self._view.x_axis.style["tickFont"])
        return [metrics.elidedText(each, Qt.TextElideMode.ElideRight, width) for each in labels]


class ImportancePanel(ExperimentPanel):
    """Lists the features, the most important first. Choosing one shows its response curve."""

    def __init__(self, workspace: Workspace) -> None:
        self._order: list[int] = []
        self._feature: int | None = None
        self._list = copyable_table(workspace, "importance", tr("Permutation importance"))
        self._list.setSelectionBehavior(self._list.SelectionBehavior.SelectRows)
        self._list.setItemDelegateForColumn(1, _BarDelegate(self._list))
        self._list.row_picked.connect(self._choose)
        self._plot = ResponsePlot()
        # The container keeps the plot's place while it is hidden.
        right = container(vbox(self._plot, margin=4))
        content = named(container(hbox((self._list, 42), (right, 58), spacing=20)), "effects")
        purpose = tr(
            "Shuffles one column at a time among the test rows, and sees how much the network "
            "suffers. Then shows which way each column pushes the answer."
        )
        texts = ExperimentTexts(
            tr("Which measurements matter?"), purpose, tr("Shuffle each column")
        )
        substitutes = tr("Columns that say the same thing can each look unimportant.")
        caveats = label(f"{response_curves.not_a_cause()} {substitutes}", "caption", wrap=True)
        footer = vbox(named(caveats, "importanceCaveats"))
        super().__init__(workspace, ExperimentName.IMPORTANCE, texts, content, footer=footer)
        self._curve = BackgroundValue[tuple[Model, ResponseCurve]](self, self.show_result)

    def show_outcome(self, experiment: Experiment | None, scene: Scene) -> str:
        if experiment is None:
            self._list.show_contents(NO_CONTENTS)
            self._feature = None
            return ""
        model, split = scene.snapshot.model, scene.split
        assert isinstance(experiment.outcome, PermutationImportance)
        self._show_ranking(model, experiment.outcome)
        feature = self._feature if self._feature in self._order else self._order[0]
        self._list.select_rows(np.array([self._order.index(feature)]))

        def job() -> Job[tuple[Model, ResponseCurve]]:
            return model, (yield from response_curve(model, split, feature))

        self._curve.request(job, model, feature)
        is_ready = bool(self._curve.value and self._curve.value[0] is model)
        self._plot.setVisible(is_ready)
        if is_ready and self._curve.value:
            self._plot.show_curve(*self._curve.value)
        return ""

    def _show_ranking(self, model: Model, importance: PermutationImportance) -> None:
        means = importance.losses.mean(axis=1)
        format_metric = partial(task_text(model.task).format_score, importance.metric)
        self._order = order = np.argsort(-means, kind="stable").tolist()
        tip = tr("{figure}, on {test_rows}. Below zero, shuffling happened to help.")
        tip = tip.format(
            figure=metric_title(importance.metric),
            test_rows=model.schema.row_noun.counted_as_test(importance.rows),
        )

        def cell(row: int, column: int) -> Cell:
            if not column:
                return Cell(feature_name(model.schema, order[row]))
            loss = float(means[order[row]])
            return Cell(format_metric(loss), loss, tooltip=tip)

        titles = [tr("Column"), tr("Worse if shuffled")]
        self._list.show_contents(GridContents(len(order), titles, cell))
        self._list.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)

    def _choose(self, row: int) -> None:
        self._feature = self._order[row]
        self.redraw()
