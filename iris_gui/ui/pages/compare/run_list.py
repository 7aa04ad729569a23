"""The list of runs: tick to overlay, click to bring back, rename, delete."""

from PySide6.QtCore import QAbstractItemModel, QEvent, QItemSelectionModel, QSignalBlocker, Qt
from PySide6.QtGui import QKeySequence, QMouseEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStyledItemDelegate, QWidget

from iris_gui.language import tr
from iris_gui.project.project import SavedRun
from iris_gui.state.memo import Memo
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.text.editing import earlier_table_text
from iris_gui.text.setting_names import run_names, settings_summary
from iris_gui.text.tasks import task_text
from iris_gui.training.evaluator import EVALUATED_ROWS, TEST_SCORE
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.buttons import button
from iris_gui.ui.kit.grid import Index
from iris_gui.ui.kit.layouts import hbox, vbox
from iris_gui.ui.kit.text import named, plain_tooltip
from iris_gui.ui.panel import Panel

_NUMBER, _NAME = Qt.ItemDataRole.UserRole, Qt.ItemDataRole.UserRole + 1


class _NameEditor(QStyledItemDelegate):
    """Edits the name alone, without the number and the score around it."""

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        editor.setProperty("text", index.data(_NAME))

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        model.setData(index, editor.property("text"), _NAME)


class _RunList(QListWidget):
    def selectionCommand(
        self, index: Index, event: QEvent | None = None
    ) -> QItemSelectionModel.SelectionFlag:
        """Ticking a run does not also bring it back."""
        if isinstance(event, QMouseEvent) and event.position().x() < theme.current().px(24):
            return QItemSelectionModel.SelectionFlag.NoUpdate
        return super().selectionCommand(index, event)


class RunListPanel(Panel):
    """Lists the project's saved runs, newest first."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._names: dict[int, str] = {}
        self._drawn: dict[int, object] = {}
        self._list = named(_RunList(), "runs", tr("Runs"))
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._list.setItemDelegate(_NameEditor(self._list))
        self._list.setWordWrap(True)
        self._list.setTextElideMode(Qt.TextElideMode.ElideNone)
        self._list.itemClicked.connect(self._on_selected)
        self._list.itemChanged.connect(self._on_item_changed)
        self._list.itemSelectionChanged.connect(self._on_selected)
        remove = self._list.addAction(tr("Delete"), self._delete)
        remove.setShortcuts(
            [QKeySequence(QKeySequence.StandardKey.Delete), QKeySequence("Backspace")]
        )
        remove.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        self._buttons = (
            button("renameRun", tr("Rename"), self._rename),
            button("deleteRun", tr("Delete"), self._delete),
        )
        self.setLayout(vbox((self._list, 1), hbox(*self._buttons)))
        self._automatic = Memo[list[str]]()
        self.set_renderers(self._show)

    def _show(self, scene: Scene) -> None:
        runs = scene.runs[::-1]
        # While a run trains, its name stays the same.
        cache_key = [
            (k.number, k.run.split, k.run.target_epochs, k.run.threshold, k.run.edited_at)
            for k in runs
        ]
        automatic = self._automatic.get(lambda: run_names([saved.run for saved in runs]), cache_key)
        self._names = {k.number: k.name or name for k, name in zip(runs, automatic, strict=True)}
        with QSignalBlocker(self._list):
            while self._list.count() > len(runs):
                self._list.takeItem(len(runs))
                self._drawn.pop(self._list.count(), None)
            while self._list.count() < len(runs):
                self._list.addItem(QListWidgetItem())
            for position, saved in enumerate(runs):
                state = (
                    saved,
                    saved.number not in scene.unticked_runs,
                    earlier_table_text(saved.run.split.dataset, scene.latest),
                )
                if self._drawn.get(position) != (*state, self._names[saved.number]):
                    self._drawn[position] = (*state, self._names[saved.number])
                    self._describe(self._list.item(position), *state)
            numbers = [saved.number for saved in runs]
            self._list.setCurrentRow(numbers.index(scene.shown) if scene.shown in numbers else -1)
        for each in self._buttons:
            each.setEnabled(scene.shown is not None)

    def _describe(self, item: QListWidgetItem, saved: SavedRun, ticked: bool, version: str) -> None:
        run, name = saved.run, self._names[saved.number]
        epoch = run.checkpoint_epochs[run.result_index]
        score = task_text(run.split.task(run.settings)).format_skill(
            run.curve_to(epoch)[-1, TEST_SCORE]
        )
        is_rough = len(run.split.test_rows) > EVALUATED_ROWS or run.threshold is not None
        detail = tr("{score} at epoch {epoch:,}").format(score="≈ " * is_rough + score, epoch=epoch)
        if version:
            detail += "\n" + version
        item.setText(f"{saved.number}) {name}\n{detail}")
        item.setToolTip(plain_tooltip(f"{name}\n{settings_summary(run, run.epoch)}"))
        item.setData(_NUMBER, saved.number)
        item.setData(_NAME, name)
        item.setFlags(item.flags() | Qt.ItemFlag.ItemIsEditable)
        item.setCheckState(Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked)

    def _on_selected(self) -> None:
        for item in self._list.selectedItems():
            self.workspace.timeline.show_run(item.data(_NUMBER))

    def _on_item_changed(self, item: QListWidgetItem) -> None:
        number, name = item.data(_NUMBER), item.data(_NAME)
        self._drawn.clear()
        if name != self._names[number]:
            self.workspace.run_editor.rename_run(number, " ".join(name.split()))
        else:
            self.workspace.focus.set_run_ticked(number, item.checkState() == Qt.CheckState.Checked)

    def _rename(self) -> None:
        for item in self._list.selectedItems():
            self._list.editItem(item)

    def _delete(self) -> None:
        # The selected run, which may still be waiting for its turn to be shown.
        for number in [item.data(_NUMBER) for item in self._list.selectedItems()]:
            self.workspace.run_editor.delete_run(number, self._names[number])
