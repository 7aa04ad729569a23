"""The Data page's popovers: class names, the split, the file's format, and all notes."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QWidget

from iris_gui.language import tr
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.tables.inference.series import time_order
from iris_gui.tables.time_order import TimeOrder, holds_periods
from iris_gui.text.decisions import decision_lines
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.inputs import ComboBox
from iris_gui.ui.kit.layouts import clear_layout, container, scroll_area, vbox
from iris_gui.ui.kit.markers import class_marker, marker_icon
from iris_gui.ui.kit.text import captioned, label, named
from iris_gui.ui.panel import Panel
from iris_gui.ui.panels.read_options import ReadOptionsPanel
from iris_gui.ui.panels.setting_fields import SPLIT, settings_panel


class NotesPanel(Panel):
    """Every decision and note, as `iris-cli inspect` lists them."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._text = named(label(wrap=True), "decisions")
        self._text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.setLayout(vbox(scroll_area(container(vbox(self._text, None)))))
        self.setMinimumSize(theme.current().px(520), theme.current().px(220))
        self.set_renderers(self._show)

    def _show(self, scene: Scene) -> None:
        self._text.setText("\n\n".join(decision_lines(scene.dataset)))


class ClassNamesPanel(Panel):
    """A field for each class's name."""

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


class FileFormatPanel(Panel):
    """Reads the open file another way."""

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
        if not scene.open_attempt:
            self._panel.show_options(scene.dataset.table.read_options, scene.dataset.table)


class _GroupPanel(Panel):
    """Chooses the column that groups the rows by subject."""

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


class _TimePanel(Panel):
    """What puts the rows in order. It is shown only while the test rows are the latest."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        title = tr("Time is given by")
        self._combo = ComboBox("timeColumn", title, 16)
        self._combo.picked.connect(workspace.editor.choose_time)
        self._field = container(vbox(captioned(title, self._combo)))
        self.setLayout(vbox(self._field))
        self._field.hide()  # or the popover would open with room for it
        self.set_renderers(self._list_columns, self._show)

    def _list_columns(self, scene: Scene) -> None:
        dataset = scene.split.dataset
        options = [
            (TimeOrder(column.position), scene.column_names[column.position])
            for column in dataset.table.columns
            if column.position not in dataset.target_columns
            and (column.spec_type.is_continuous or holds_periods(column))
        ]
        self._combo.set_options([(TimeOrder(), tr("(the file's order)")), *options])

    def _show(self, scene: Scene) -> None:
        self._field.setVisible(scene.settings.split == "time")
        if not scene.is_editing:
            self._combo.set_value(time_order(scene.dataset))


def split_controls(workspace: Workspace) -> QWidget:
    settings = settings_panel(workspace, [SPLIT])
    return container(vbox(settings, _TimePanel(workspace), _GroupPanel(workspace), spacing=12))
