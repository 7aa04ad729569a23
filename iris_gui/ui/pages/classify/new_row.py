"""Adds the form's values to the table as a labelled row."""

from iris_gui.language import tr
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.ui.kit.buttons import button
from iris_gui.ui.kit.inputs import Combo
from iris_gui.ui.kit.layouts import hbox
from iris_gui.ui.kit.text import label
from iris_gui.ui.panel import Panel


class NewRow(Panel):
    """A field for the target, and a button that adds the form's values to the table with it."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._answer = Combo("rightAnswer", tr("The right answer"), 12)
        self._answer.setEditable(True)
        self._answer.setInsertPolicy(Combo.InsertPolicy.NoInsert)
        self._answer.setCompleter(None)  # type: ignore[arg-type]  # or "oak" would become "oakleaf"
        self._answer.editTextChanged.connect(lambda _: self.redraw(self._show_readiness))
        self._add = button("addRow", tr("Add to the table"), self._add_row)
        if field := self._answer.lineEdit():
            field.returnPressed.connect(self._add.click)
        caption = label(tr("Right answer for the values in the form"))
        self.setLayout(hbox(caption, self._answer, self._add, None))
        self._classes: tuple[str, ...] | None = None
        self.follow(self._list_classes, self._show_readiness)

    def _list_classes(self, scene: Scene) -> None:
        if scene.dataset.classes != self._classes:
            self._classes = scene.dataset.classes
            self._answer.fill((name, name) for name in self._classes)
            self._answer.show_value(None)

    def _show_readiness(self, scene: Scene) -> None:
        is_filled_in = not scene.unreadable and bool(self._answer.currentText().strip())
        # An edit that is under way may change the columns that the form's values belong to.
        self._add.setEnabled(not scene.is_editing and is_filled_in)

    def _add_row(self) -> None:
        self.workspace.mender.add_typed_row(self.workspace.focus.values, self._answer.currentText())
        self._answer.show_value(None)  # or a second click would add the row again
        self._answer.clearEditText()
        self.redraw(self._show_readiness)
