"""Controls that override what was inferred about a table."""

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QLineEdit, QWidget

from iris_gui.language import tr
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.tables.dataset import TaskName
from iris_gui.text.names import target_name
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.buttons import SegmentedButtons, popover_button
from iris_gui.ui.kit.inputs import ComboBox
from iris_gui.ui.kit.layouts import clear_layout, container, hbox, scroll_area, vbox
from iris_gui.ui.kit.markers import class_marker, marker_icon
from iris_gui.ui.kit.text import captioned, label, named
from iris_gui.ui.panel import Panel
from iris_gui.ui.panels.read_options import ReadOptionsPanel
from iris_gui.ui.panels.setting_fields import SPLIT, settings_panel


class DatasetControls(Panel):
    """The target and task selectors, and popovers for class names, split and read options."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._target = ComboBox("classColumn", tr("Column to predict"), 12)
        self._target.picked.connect(workspace.editor.choose_target)
        self._task = SegmentedButtons(
            ("taskClasses", tr("as classes")), ("taskNumber", tr("as a number"))
        )
        self._task.chosen.connect(self._choose_task)
        self._names = popover_button(
            "classNames", tr("Class names…"), lambda: _ClassNamesPanel(workspace)
        )
        self._reading = popover_button(
            "reading", tr("File format…"), lambda: _ReadOptionsPanel(workspace)
        )
        split = popover_button("splitSettings", tr("Split…"), lambda: _split_controls(workspace))
        first = hbox(label(tr("Predict"), "caption"), self._target, self._task, None)
        self.setLayout(vbox(first, hbox(self._names, split, self._reading, None), spacing=6))
        self._listed: object = None
        self.set_renderers(self._list_columns, self._show)

    def _list_columns(self, scene: Scene) -> None:
        dataset = scene.split.dataset
        is_coded = len(dataset.target_columns) > 1
        coded = [(dataset.target_columns, target_name(scene.split.schema))] if is_coded else []
        if (coded, scene.column_names) != self._listed:
            self._listed = coded, scene.column_names
            self._target.set_options(
                [*coded, *(((i,), n) for i, n in enumerate(scene.column_names))]
            )
        self._names.setVisible(bool(dataset.classes))
        self._reading.setVisible(scene.can_reread)
        self._task.setVisible(len(dataset.possible_tasks) > 1)

    def _show(self, scene: Scene) -> None:
        if not scene.is_editing:
            self._target.set_value(scene.dataset.target_columns)
            with QSignalBlocker(self._task):
                self._task.buttons[list(TaskName).index(scene.dataset.task)].setChecked(True)

    def _choose_task(self, index: int) -> None:
        self.workspace.editor.choose_task(list(TaskName)[index])


class _ClassNamesPanel(Panel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._rows = vbox(spacing=4)
        self._fields: list[QLineEdit] = []
        hint = label(tr("Giving two classes one name merges them."), "caption")
        self.setLayout(vbox(scroll_area(container(vbox(self._rows, None))), hint))
        self.setMinimumHeight(theme.current().px(200))
        self.set_renderers(self._show)

    def _show(self, scene: Scene) -> None:
        classes = scene.dataset.classes
        if len(classes) != len(self._fields):
            clear_layout(self._rows)
            self._fields = [self._field(index) for index in range(len(classes))]
        for field, name in zip(self._fields, classes, strict=True):
            field.setText(name)
            field.setAccessibleName(name)

    def _field(self, index: int) -> QLineEdit:
        field = named(QLineEdit(), f"className{index}")
        field.addAction(marker_icon(class_marker(index)), QLineEdit.ActionPosition.LeadingPosition)

        def rename() -> None:
            if field.objectName() and field.isModified():
                field.setModified(False)
                self.workspace.editor.rename_class(index, field.text())

        field.editingFinished.connect(rename)
        self._rows.addWidget(field)
        return field


class _ReadOptionsPanel(Panel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._panel = ReadOptionsPanel()
        self._panel.chosen.connect(workspace.opener.reread)
        self.setLayout(
            vbox(
                self._panel, label(tr("Your runs and your choice of columns are kept."), "caption")
            )
        )
        self.set_renderers(self._show)

    def _show(self, scene: Scene) -> None:
        if not scene.question:
            self._panel.show_options(scene.dataset.table.read_options, scene.dataset.table)


class _GroupPanel(Panel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        title = tr("Keep together the rows with the same")
        tip = tr(
            "One patient or animal must not be in both training and test, or the score is too good."
        )
        self._combo = ComboBox("groupColumn", title, 16, tip)
        self._combo.picked.connect(workspace.editor.choose_group)
        self.setLayout(vbox(captioned(title, self._combo)))
        self.set_renderers(self._list_columns, self._show)

    def _list_columns(self, scene: Scene) -> None:
        self._combo.set_options([(None, tr("(no column)")), *enumerate(scene.column_names)])

    def _show(self, scene: Scene) -> None:
        if not scene.is_editing:
            self._combo.set_value(scene.dataset.group.position if scene.dataset.group else None)


def _split_controls(workspace: Workspace) -> QWidget:
    return container(vbox(settings_panel(workspace, [SPLIT]), _GroupPanel(workspace), spacing=12))
