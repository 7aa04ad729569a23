"""Rows to check: each row's out-of-fold prediction, with the likely wrong targets first."""

from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QModelIndex, QRectF, Qt
from PySide6.QtGui import QColor, QKeySequence, QPainter
from PySide6.QtWidgets import QHeaderView, QStyleOptionViewItem

from iris_gui.analysis.experiments.cross_validation import CrossValidation
from iris_gui.analysis.experiments.record import Experiment, ExperimentName
from iris_gui.analysis.label_review import LabelReview, has_same_rows, review_labels
from iris_gui.arrays import Indices, sample_positions
from iris_gui.jobs import as_job
from iris_gui.language import tr
from iris_gui.state.experiment_runner import ExperimentResult
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.text.label_review import review_summary
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.buttons import button
from iris_gui.ui.kit.editable_grid import CategoryCompleterDelegate, EditableGridModel
from iris_gui.ui.kit.grid import Index, Role
from iris_gui.ui.kit.layouts import container, hbox, vbox
from iris_gui.ui.kit.plot_view import LARGEST, PlotView, pen
from iris_gui.ui.kit.text import named
from iris_gui.ui.pages.results.review_table import Arrangement, ReviewColumn, ReviewTable, arrange
from iris_gui.ui.panels.background import BackgroundValue
from iris_gui.ui.panels.confusion import ConfusionMatrixPlot
from iris_gui.ui.panels.experiment import ExperimentPanel, ExperimentTexts
from iris_gui.ui.panels.files.exporting import copyable_table
from iris_gui.ui.panels.images.rendering import has_images

_FOLDS, _MAX_DOTS = 5, 600


class _Listing(NamedTuple):
    """A label review, and the positions in it that are listed."""

    experiment: Experiment
    review: LabelReview
    arrangement: Arrangement
    positions: Indices


class _ActionDelegate(CategoryCompleterDelegate):
    """Draws the cells that offer an action as buttons."""

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        if index.column() < ReviewColumn.CORRECT or not index.data():
            super().paint(painter, option, index)
            return
        style, box = theme.current(), QRectF(option.rect).adjusted(2.5, 2.5, -0.5, -2.5)
        is_current = option.state & option.state.State_HasFocus
        painter.save()
        if _is_action(index):
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(style.ink if is_current else style.line))
            painter.drawRoundedRect(box, 5, 5)
        painter.setPen(QColor(style.ink if _is_action(index) else style.muted))
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, index.data())
        painter.restore()


def _is_action(index: Index) -> bool:
    is_dim = index.data(Role.ForegroundRole) is not None
    return index.column() >= ReviewColumn.CORRECT and bool(index.data()) and not is_dim


class _OutOfFoldPlot(PlotView):
    """Predicted against true numbers. The axes hold every point, and the suspects stand out."""

    def __init__(self) -> None:
        super().__init__()
        named(self, "outOfFoldPlot", tr("True against predicted"))
        self._diagonal = self.add_curve()
        self._others, self.suspects = self.add_scatter(), self.add_scatter()

    def show_review(self, review: LabelReview) -> None:
        style, dataset = theme.current(), review.dataset
        is_percentage = dataset.table.columns[dataset.target_columns[0]].is_percentage
        self.x_axis.suffix = self.y_axis.suffix = "%" * is_percentage
        suspects = np.arange(min(review.suspect_count, _MAX_DOTS))
        others = sample_positions(len(review.rows) - review.suspect_count, _MAX_DOTS)
        drawn = np.append(suspects, review.suspect_count + others)
        points = np.array([dataset.targets[review.rows[drawn]], review.predictions[drawn]])
        points = np.clip(points, -LARGEST, LARGEST) * (100 if is_percentage else 1)
        margin = 0.05 * float(np.ptp(points)) or 1.0
        ends = [float(points.min()) - margin, float(points.max()) + margin]
        self.apply_theme(tr("In the table"), tr("Its answer"))
        self.set_range(ends[0], ends[1], ends[0], ends[1])
        self._diagonal.setData(ends, ends, pen=pen(style.faint, 1))
        for item, part, colour, size in (
            (self._others, points[:, len(suspects) :], theme.faded(style.muted, 0.45), 5),
            (self.suspects, points[:, : len(suspects)], QColor(style.wrong), 8),
        ):
            item.setData(*part, brush=colour, pen=None, size=style.px(size))


class ReviewPanel(ExperimentPanel):
    """A sortable table of cross-validated rows, which the pooled confusion matrix filters.

    The list outlives the edits made from it, although they outdate the cross-validation's scores.
    """

    def __init__(self, workspace: Workspace) -> None:
        self._arrangement = Arrangement()
        self._table: ReviewTable | None = None
        self._confusion = ConfusionMatrixPlot("pooledConfusion")
        self._confusion.picked.connect(self._filter)
        self._scatter = _OutOfFoldPlot()
        self._show_all = button("showAllRows", tr("Show all rows"), self._clear_filter)
        self._model = EditableGridModel()
        self._model.typed.connect(self._correct_number)
        self._grid = grid = copyable_table(
            workspace, "reviewTable", tr("Rows to check"), self._model
        )
        grid.setItemDelegate(_ActionDelegate(grid, lambda section: ()))
        grid.setEditTriggers(grid.EditTrigger.NoEditTriggers)
        grid.setTextElideMode(Qt.TextElideMode.ElideMiddle)  # long names often begin alike
        grid.clicked.connect(self._act)
        grid.row_picked.connect(self._select)
        press = grid.addAction("", lambda: self._act(grid.currentIndex()))
        press.setShortcuts([QKeySequence(key) for key in ("Return", "Enter", "Space")])
        press.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        press.setSeparator(True)  # which keeps it out of the context menu
        grid.sort_on_click(self._sort)
        left = vbox((self._confusion, 1), (self._scatter, 1), hbox(None, self._show_all), spacing=4)
        content = named(container(hbox((left, 32), (grid, 68), spacing=8)), "review")
        purpose = tr(
            "Each row is answered by a network that never saw it. Where that is sure of another "
            "answer, the table may be wrong."
        )
        texts = ExperimentTexts(tr("Which rows should you check?"), purpose, tr("Test every row"))
        super().__init__(
            workspace, ExperimentName.FOLDS, texts, content, {_FOLDS: ""}, prefix="review"
        )
        self._listing = BackgroundValue[_Listing](self, self.show_result)

    def find_result(self, scene: Scene) -> ExperimentResult | None:
        """The list is about the table, so it holds whatever network is on screen."""
        if result := super().find_result(scene):
            return result._replace(is_outdated=False, mismatch="")
        if scene.dataset.table is scene.latest.table:
            for each in scene.experiments:
                if each.name is ExperimentName.FOLDS and has_same_rows(each.dataset, scene.dataset):
                    return ExperimentResult(each, True, False, "")
        return None

    def show_outcome(self, experiment: Experiment | None, scene: Scene) -> str:
        if experiment is not None:
            self._request_listing(experiment)
        listing, self._table = self._listing.value, None
        is_ready = bool(experiment and listing and listing.experiment.dataset is experiment.dataset)
        self._grid.setVisible(is_ready)
        self._confusion.setVisible(is_ready and bool(scene.dataset.classes))
        self._scatter.setVisible(is_ready and not scene.dataset.classes)
        if not is_ready or listing is None:
            return ""
        review, task = listing.review, scene.split.task(scene.run_settings)
        self._table = table = ReviewTable(review, listing.positions, scene.split, task)
        self._grid.show_contents(table.contents())
        self._fit_columns(scene)
        sorted_by, is_descending, cell = listing.arrangement
        self._model.show_arrow(sorted_by, is_descending)
        self._show_all.setVisible(cell is not None)
        if review.dataset.classes:
            self._confusion.show_matrix(review.confusion, table.class_names(), cell)
        else:
            self._scatter.show_review(review)
        return review_summary(review)

    def _request_listing(self, experiment: Experiment) -> None:
        validation, previous = experiment.outcome, self._listing.value
        assert isinstance(validation, CrossValidation)
        if previous and previous.experiment.dataset is not experiment.dataset:
            self._arrangement = self._arrangement._replace(confusion_cell=None)
        arrangement = self._arrangement

        def make_listing() -> _Listing:
            if previous and previous.experiment is experiment:
                review = previous.review
            else:
                review = review_labels(experiment.dataset, validation)
            return _Listing(experiment, review, arrangement, arrange(review, arrangement))

        self._listing.request(lambda: as_job(make_listing), experiment, arrangement)

    def _fit_columns(self, scene: Scene) -> None:
        """The two names share what the short columns leave."""
        grid, style = self._grid, theme.current()
        actions = (
            tr("Correct it"),
            tr("Leave out"),
            tr("Undo"),
            tr("excluded"),
            tr("corrected"),
        )
        width = max(map(grid.fontMetrics().horizontalAdvance, actions)) + style.px(14)
        for section in (ReviewColumn.CORRECT, ReviewColumn.LEAVE_OUT):
            grid.setColumnWidth(section, width)
        longest = grid.fontMetrics().horizontalAdvance("↓ " + tr("Line"))
        longest = max(
            longest, grid.fontMetrics().horizontalAdvance(str(scene.dataset.table.lines[-1]))
        )
        grid.setColumnWidth(
            ReviewColumn.LINE, longest + style.px(44 if has_images(scene.split) else 14)
        )
        is_regression = not scene.dataset.classes
        for section in (ReviewColumn.TARGET, ReviewColumn.PREDICTION, ReviewColumn.STRENGTH):
            stretches = is_regression or section is not ReviewColumn.STRENGTH
            mode = QHeaderView.ResizeMode.Stretch if stretches else QHeaderView.ResizeMode.Fixed
            grid.horizontalHeader().setSectionResizeMode(section, mode)

    def _rearrange(self, arrangement: Arrangement) -> None:
        self._arrangement = arrangement
        self._grid.clearSelection()
        self._grid.scrollToTop()
        self.redraw()

    def _sort(self, section: int) -> None:
        """Ascending, then descending, then back to the likeliest first."""
        sorted_by, is_descending, cell = self._arrangement
        if section >= ReviewColumn.CORRECT or (section == sorted_by and is_descending):
            self._rearrange(Arrangement(None, False, cell))
        else:
            self._rearrange(Arrangement(ReviewColumn(section), section == sorted_by, cell))

    def _filter(self, true_class: int, predicted_class: int) -> None:
        cell, old = (true_class, predicted_class), self._arrangement
        self._rearrange(old._replace(confusion_cell=None if cell == old.confusion_cell else cell))

    def _clear_filter(self) -> None:
        self._rearrange(self._arrangement._replace(confusion_cell=None))

    def _select(self, view_row: int) -> None:
        if self._table:
            self.workspace.focus.select([self._table.row_at(view_row)])

    def _act(self, index: QModelIndex) -> None:
        if (table := self._table) is None or not _is_action(index):
            return
        view_row, editor = index.row(), self.workspace.table_editor
        row = table.row_at(view_row)
        if index.column() == ReviewColumn.LEAVE_OUT:
            editor.use_rows(np.array([row]), table.is_left_out(view_row))
        elif table.is_corrected(view_row):
            editor.edit_target(row, table.reviewed_text(view_row))
        elif table.review.dataset.classes:
            editor.edit_target(row, table.predicted_class(view_row))
        else:  # only the user's records can give the true number
            self._grid.edit(index.siblingAtColumn(ReviewColumn.TARGET))

    def _correct_number(self, view_row: int, section: int, text: str) -> None:
        if self._table:
            self.workspace.table_editor.edit_target(self._table.row_at(view_row), text)
