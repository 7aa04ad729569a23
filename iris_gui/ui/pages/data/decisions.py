"""The three decisions above the table: what to predict, how to test, and what to leave out."""

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QFrame, QLayout, QWidget

from iris_gui.language import tr
from iris_gui.state.questions import target_question
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.tables.dataset import TaskName
from iris_gui.text import decisions
from iris_gui.text.names import target_name
from iris_gui.ui.kit.buttons import SegmentedButtons, popover_button
from iris_gui.ui.kit.inputs import ComboBox
from iris_gui.ui.kit.layouts import hbox, vbox
from iris_gui.ui.kit.text import label, named, set_style_flag, with_role
from iris_gui.ui.pages.data.popovers import ClassNamesPanel, NotesPanel, split_controls
from iris_gui.ui.pages.data.questions import AnswerButtons
from iris_gui.ui.panel import Panel

_MAX_NAME_WIDTH = 96


def _lay_out_tile(tile: QFrame, heading: QWidget, opener: QWidget, body: QLayout) -> None:
    layout = vbox(hbox((heading, 1), with_role(opener, "link")), (body, 1), spacing=3)
    layout.setContentsMargins(10, 6, 8, 8)
    with_role(tile, "card").setLayout(layout)


class TargetTile(Panel):
    """The target and its task. While the target is a guess, this is the question about it."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._heading = label(role="heading", wrap=True)
        self._answers = AnswerButtons(_MAX_NAME_WIDTH)
        self._target = ComboBox("classColumn", tr("Column to predict"), 6)
        self._target.setPlaceholderText(tr("Another"))
        self._target.picked.connect(workspace.editor.choose_target)
        self._task = SegmentedButtons(
            ("taskClasses", tr("as classes")), ("taskNumber", tr("as a number"))
        )
        self._task.chosen.connect(lambda index: workspace.editor.choose_task(list(TaskName)[index]))
        self._names = popover_button(
            "classNames", tr("Class names…"), lambda: ClassNamesPanel(workspace)
        )
        self._values = named(label(role="caption", wrap=True), "targetValues")
        choice = hbox(self._answers, (self._target, 1), spacing=4)
        body = vbox(choice, (self._values, 1), hbox(self._task, None), spacing=3)
        _lay_out_tile(named(self, "targetTile"), self._heading, self._names, body)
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
        self._task.setVisible(len(dataset.possible_tasks) > 1)
        self._values.setText(decisions.target_values_text(dataset))

    def _show(self, scene: Scene) -> None:
        question = target_question(self.workspace, scene)
        self._heading.setText(question.text if question else tr("What to predict"))
        self._answers.setVisible(question is not None)
        set_style_flag(self, "asking", question is not None)
        if question:
            self._answers.show_question(question)
        if not scene.is_editing:
            has_button = question and any(answer.is_chosen for answer in question.answers)
            self._target.set_value(None if has_button else scene.dataset.target_columns)
            with QSignalBlocker(self._task):
                self._task.buttons[list(TaskName).index(scene.dataset.task)].setChecked(True)


class SplitTile(Panel):
    """Which rows are kept back as a test."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._text = named(label(wrap=True), "splitText")
        opener = popover_button("splitSettings", tr("Change…"), lambda: split_controls(workspace))
        heading = label(tr("How to test"), "heading", wrap=True)
        _lay_out_tile(self, heading, opener, vbox(self._text, None, spacing=0))
        self.set_renderers(self._show)

    def _show(self, scene: Scene) -> None:
        self._text.setText(decisions.split_text(scene.split, scene.run_settings))


class ExclusionsTile(Panel):
    """The columns and rows that are not learned from, and why."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._text = named(label(wrap=True), "leftOut")
        opener = popover_button("details", tr("Details…"), lambda: NotesPanel(workspace))
        heading = label(tr("Left out"), "heading", wrap=True)
        _lay_out_tile(self, heading, opener, vbox(self._text, None, spacing=0))
        self.set_renderers(self._show)

    def _show(self, scene: Scene) -> None:
        self._text.setText(decisions.exclusions_text(scene.dataset))
