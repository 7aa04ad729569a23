"""Each column's histogram, coloured by the target, with a checkbox for using it as a feature."""

from functools import lru_cache
from typing import Any

import numpy as np
from PySide6.QtCore import QRect, QRectF, QSize, QStringListModel, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QListView, QStyledItemDelegate, QStyleOptionViewItem

from iris_gui.arrays import Indices, sample_positions
from iris_gui.language import format_list, tr
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.tables.dataset import Dataset
from iris_gui.tables.inference.exclusion import ExclusionReason
from iris_gui.tables.table import Content
from iris_gui.text.decisions import reason_text
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.grid import Index, Role
from iris_gui.ui.kit.layouts import vbox
from iris_gui.ui.kit.text import named, plain_tooltip
from iris_gui.ui.panel import Panel
from iris_gui.ui.task_views import task_view
from iris_gui.ui.task_views.view import TaskView

BINS, SAMPLE_ROWS = 24, 5_000


class _ColumnListModel(QStringListModel):
    """The columns other than the target, checked if they are features."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._positions: list[int] = []
        self._listed: object = None

    def show(self, dataset: Dataset, names: list[str], view: TaskView) -> None:
        self.dataset = dataset
        self._rows = dataset.rows[sample_positions(len(dataset.rows), SAMPLE_ROWS)]
        self.markers = view.markers()[: len(theme.current().classes)]
        self._marker_indices = view.marker_indices(dataset.targets[self._rows]) % len(self.markers)
        self.histogram = lru_cache(maxsize=64)(self._compute_histogram)
        # Sorted only once, so that a column stays under the pointer when it is unticked.
        if (list_key := (dataset.table.name, dataset.target_columns, names)) != self._listed:
            self._listed = list_key
            others = (each for each in range(len(names)) if each not in dataset.target_columns)
            self._positions = sorted(others, key=dataset.excluded_columns.__contains__)
            self.setStringList([names[position] for position in self._positions])

    def reason_at(self, index: Index) -> ExclusionReason | None:
        return self.dataset.excluded_columns.get(self._positions[index.row()])

    def _compute_histogram(self, index: int) -> tuple[Indices, tuple[str, str]]:
        """Return row counts of shape (colours, bins), and a label for each end of the axis."""
        each, colours = self.dataset.table.columns[self._positions[index]], len(self.markers)
        values = each.values[self._rows]
        marker_indices = self._marker_indices[~np.isnan(values)]
        values = values[~np.isnan(values)]
        if each.content is Content.CHECKLISTS:  # a bar for each option
            is_ticked = values[:, None] // 2.0 ** np.arange(len(each.categories)) % 2
            rows, options = np.nonzero(is_ticked)
            marker_indices, values = marker_indices[rows], options.astype(float)
        if not len(values):
            return np.zeros((1, 1), np.intp), ("", "")
        low, high = values.min() / 2, values.max() / 2  # halved, so that their distance is finite
        bins = int(min(BINS, 2 * (high - low) + 1)) if each.is_integer else BINS
        bin_indices = np.minimum(
            ((values / 2 - low) / ((high - low) or 1) * bins).astype(int), bins - 1
        )
        histogram = np.bincount(marker_indices * bins + bin_indices, minlength=colours * bins)
        if each.is_temporal:
            ends = each.format_value(2 * low)[:10], each.format_value(2 * high)[:10]
        elif each.spec.is_continuous:
            ends = f"{2 * low:.6g}", f"{2 * high:.6g}"
        else:
            ends = format_list(each.categories), ""
        return histogram.reshape(colours, bins), ends

    def flags(self, index: Index) -> Qt.ItemFlag:
        return Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsUserCheckable

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        reason = self.reason_at(index)
        if role == Role.CheckStateRole:
            return Qt.CheckState.Unchecked if reason else Qt.CheckState.Checked
        if role == Role.ToolTipRole:
            name = super().data(index)
            return plain_tooltip(f"{name}\n{reason_text(reason)}" if reason else name)
        return super().data(index, role)

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        position = self._positions[index.row()]
        used = Qt.CheckState(value) == Qt.CheckState.Checked
        self._workspace.editor.use_column(position, used)
        return True


class _HistogramDelegate(QStyledItemDelegate):
    """Draws a column's stacked histogram under its checkbox."""

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(1, theme.current().px(88))

    def editorEvent(
        self, event: Any, model: Any, option: QStyleOptionViewItem, index: Index
    ) -> bool:
        return super().editorEvent(event, model, self._title_option(option), index)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, self._title_option(option), index)
        style, model = theme.current(), index.model()
        assert isinstance(model, _ColumnListModel)
        counts, ends = model.histogram(index.row())
        reason = model.reason_at(index)
        area = QRectF(option.rect).adjusted(style.px(6), style.px(24), -style.px(6), -style.px(22))
        width = area.width() / counts.shape[1]
        unit = area.height() / max(1, counts.sum(axis=0).max())
        tops = np.cumsum(counts, axis=0)
        for k, i in np.argwhere(counts).tolist():
            bar = QRectF(
                area.left() + i * width,
                area.bottom() - tops[k, i] * unit,
                width - 1,
                counts[k, i] * unit,
            )
            painter.fillRect(bar, theme.faded(model.markers[k].colour, 0.25 if reason else 1))
        font = painter.font()
        below = QRectF(area.left(), area.bottom() + 1, area.width(), style.px(16))
        painter.save()
        font.setPixelSize(style.px(11))
        painter.setFont(font)
        painter.setPen(QColor(style.muted))
        left, right = (reason_text(reason), "") if reason else ends
        painter.drawText(
            below,
            painter.fontMetrics().elidedText(left, Qt.TextElideMode.ElideRight, int(area.width())),
        )
        painter.drawText(below, Qt.AlignmentFlag.AlignRight, right)
        painter.restore()

    @staticmethod
    def _title_option(option: QStyleOptionViewItem) -> QStyleOptionViewItem:
        title = QStyleOptionViewItem(option)
        title.rect = QRect(
            option.rect.topLeft(), QSize(option.rect.width(), theme.current().px(22))
        )
        return title


class DistributionsPanel(Panel):
    """The list of columns with their histograms and checkboxes."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        named(self, "distributions", tr("Distribution of each column"))
        self._list = named(QListView(uniformItemSizes=True), "columnList", tr("Columns used"))
        self._model = _ColumnListModel(workspace)
        self._model.setParent(self)
        self._list.setModel(self._model)
        self._list.setItemDelegate(_HistogramDelegate(self))
        self._list.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setLayout(vbox(self._list))
        self.set_renderers(self._show)

    def _show(self, scene: Scene) -> None:
        view = task_view(scene.split.task(scene.run_settings))
        self._model.show(scene.split.dataset, scene.column_names, view)
        self._list.doItemsLayout()
