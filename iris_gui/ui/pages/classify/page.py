"""The Classify page: predictions for another table, and adding the form's row to this one."""

import math
from functools import lru_cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QFrame

from iris_gui.analysis.batch_predict import BatchPrediction
from iris_gui.language import format_list, tr
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.tables.cells import name_key
from iris_gui.tables.dataset import Dataset
from iris_gui.tables.embedding.table import shown_columns
from iris_gui.tables.inference.exclusion import ExclusionReason
from iris_gui.tables.table import Column, Table
from iris_gui.tasks.classification.task import Classification
from iris_gui.text import abstention, verdicts
from iris_gui.text.names import column_name, feature_names
from iris_gui.text.notes import note_text
from iris_gui.text.tasks import task_text
from iris_gui.training.checks import NO_FEATURE
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.accessibility import Announcer
from iris_gui.ui.kit.buttons import button
from iris_gui.ui.kit.card import Card
from iris_gui.ui.kit.grid import NO_CONTENTS, Cell, GridContents
from iris_gui.ui.kit.inputs import ComboBox
from iris_gui.ui.kit.layouts import hbox, vbox
from iris_gui.ui.kit.text import label, named, with_role
from iris_gui.ui.pages.classify.images import ClassifiedImagesPanel
from iris_gui.ui.panel import Panel
from iris_gui.ui.panels.files.actions import FileActions
from iris_gui.ui.panels.files.exporting import copyable_table
from iris_gui.ui.panels.images.rendering import has_images
from iris_gui.ui.panels.table_cells import column_cell
from iris_gui.ui.task_views import task_view

_FLAG_WIDTH = 380
_COLUMNS_SEARCHED_FOR_IDS = 100


class NewRowPanel(Panel):
    """A field for the target, and a button that adds the form's values to the table with it."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._target = ComboBox("rightAnswer", tr("The right answer"), 12)
        self._target.setEditable(True)
        self._target.setInsertPolicy(ComboBox.InsertPolicy.NoInsert)
        self._target.setCompleter(None)  # type: ignore[arg-type]  # or "oak" would become "oakleaf"
        self._target.editTextChanged.connect(lambda _: self.redraw(self._update_enabled))
        self._add = button("addRow", tr("Add to the table"), self._add_row)
        if field := self._target.lineEdit():
            field.returnPressed.connect(self._add.click)
        caption = label(tr("The right answer for “Try your own”"))
        self.setLayout(hbox(caption, self._target, self._add, None))
        self._classes: tuple[str, ...] | None = None
        self.set_renderers(self._list_classes, self._update_enabled)

    def _list_classes(self, scene: Scene) -> None:
        if scene.dataset.classes != self._classes:
            self._classes = scene.dataset.classes
            self._target.set_options((name, name) for name in self._classes)
            self._target.set_value(None)

    def _update_enabled(self, scene: Scene) -> None:
        is_filled_in = not scene.unreadable and bool(self._target.currentText().strip())
        # An edit that is under way may change the columns that the form's values belong to.
        self._add.setEnabled(not scene.is_editing and is_filled_in)

    def _add_row(self) -> None:
        self.workspace.table_editor.add_typed_row(
            self.workspace.focus.values, self._target.currentText()
        )
        self._target.set_value(None)  # or a second click would add the row again
        self._target.clearEditText()
        self.redraw(self._update_enabled)


class ClassifyPage(Panel):
    """Takes a file or pasted rows, and shows them with their predictions and flags."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        commands = FileActions(self, workspace)
        choose = with_role(
            button("classifyFile", tr("Classify a file…"), commands.classify), "action"
        )
        paste = button("classifyPasted", tr("Paste rows"), lambda: commands.paste(to_classify=True))
        self._save = button("saveClassified", tr("Save answers…"), commands.export_classified)
        self._save_explained = button(
            "saveExplained",
            tr("Save with reasons…"),
            lambda: commands.export_classified(with_contributions=True),
            tr("Adds what each column contributes to each answer. It takes longer."),
        )
        self._outdated = label(tr("Made with another network"), "notice")
        self._again = button(
            "classifyAgain", tr("Classify again"), workspace.file_predictor.predict_again
        )
        self._summary = named(label(wrap=True), "classifySummary")
        self._announcer = Announcer(self._summary)
        self._grid = copyable_table(workspace, "classified", tr("Classified rows"))
        self._invitation = named(label(role="muted", wrap=True), "classifyInvitation")
        self._invitation.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        self._drop_zone = with_role(QFrame(), "dropZone")
        self._drop_zone.setLayout(vbox(None, self._invitation, None, margin=40))
        self._paste, self._new_row = paste, NewRowPanel(workspace)
        self._folder = button("classifyFolder", tr("A folder…"), commands.classify_folder)
        self._images = ClassifiedImagesPanel(workspace)
        self._grid.row_picked.connect(self._images.show_in_form)
        content = vbox(
            hbox(choose, self._folder, paste, self._save, self._save_explained, None, self._again),
            (self._drop_zone, 1),
            self._summary,
            (self._images, 3),
            (self._grid, 2),
            self._new_row,
        )
        self._card = Card(
            "classifyCard", tr("What are these new rows?"), "", content, self._outdated
        )
        self.setLayout(vbox(self._card))
        self.set_renderers(self._show_result, self._adapt_to_images, self._show_state)

    def _show_result(self, scene: Scene) -> None:
        result = scene.file_predictions
        self._drop_zone.setVisible(result is None)
        for each in (self._save, self._save_explained, self._summary, self._grid):
            each.setVisible(result is not None)
        if result is None:
            text = tr(
                "Drop a file here, or paste rows from a spreadsheet. They need these columns, "
                "by name in any order, or in this order if they have no names: {columns}."
            )
            self._invitation.setText(
                text.format(columns=format_list(feature_names(scene.split.schema), 12))
            )
            self._grid.show_contents(NO_CONTENTS)
        else:
            summary = f"{result.table.name}: {verdicts.batch_prediction_summary(result)}"
            self._summary.setText(" ".join([summary, *map(note_text, result.notes[:3])]))
            self._announcer.announce(self._summary.text())
            first = _id_columns(result.table, scene.split.dataset)
            self._grid.show_contents(_contents(result, first))
            if result.predictions.abstains.any():
                self._grid.setColumnWidth(len(first) + 1, theme.current().px(_FLAG_WIDTH))

    def _adapt_to_images(self, scene: Scene) -> None:
        is_embedded = scene.split.schema.is_embedded
        self._folder.setVisible(is_embedded)
        self._images.setVisible(is_embedded and scene.file_predictions is not None)
        has_fields = not has_images(scene.split) and not scene.split.dataset.predicts_letters
        self._new_row.setVisible(has_fields)
        self._paste.setText(tr("Paste a picture") if is_embedded else tr("Paste rows"))
        title = (
            tr("What are these new pictures?") if is_embedded else tr("What are these new rows?")
        )
        self._card.set_caption("", title)
        if is_embedded:
            self._save_explained.hide()
            self._invitation.setText(tr("Drop pictures or a folder of them here, or paste one."))

    def _show_state(self, scene: Scene) -> None:
        for each in (self._outdated, self._again):
            each.setVisible(scene.are_file_predictions_outdated)


def _id_columns(table: Table, training: Dataset) -> list[Column]:
    """Return the column named like the training table's identifier or group, if any."""
    id_positions = (
        p
        for p, why in training.excluded_columns.items()
        if why in (ExclusionReason.IDENTIFIER, ExclusionReason.GROUP)
    )
    names = {name_key(training.table.columns[position].name) for position in id_positions} - {""}
    return [
        each for each in table.columns[:_COLUMNS_SEARCHED_FOR_IDS] if name_key(each.name) in names
    ][:1]


def _contents(result: BatchPrediction, first: list[Column]) -> GridContents:
    """The predictions come straight after the `first` columns, to be seen without scrolling."""
    table = result.table
    predicted = result.predictions
    task = result.model.task
    style = theme.current()
    view = task_view(task)
    last = [each for each in shown_columns(table) if each not in first]

    @lru_cache(maxsize=64)
    def added(row: int) -> dict[str, list[float]]:
        return task_text(task).prediction_columns(predicted.outputs[[row]], predicted.y_pred[[row]])

    prediction_title, *details = added(0)

    def cell(row: int, section: int) -> Cell:
        if (position := section - len(first)) < 0:
            return column_cell(first[section], row)
        if position == 0:
            prediction, y_true = predicted.y_pred[[row]], result.targets
            is_wrong = (
                y_true is not None
                and not math.isnan(y_true[row])
                and task.is_error(prediction, y_true[[row]])[0]
            )
            shade = theme.faded(style.ink, 0.1) if is_wrong else None
            text, mark = (
                task_text(task).format_value(prediction[0]),
                view.value_marker(prediction[0]),
            )
            return Cell(text, None, shade, mark, dim=bool(predicted.abstentions[row]))
        if position == 1:
            text = abstention.row_warning(result.model, predicted, row)
            # Gaps alone are not shaded: in some tables every row has one.
            is_doubtful = (
                predicted.abstentions[row] or predicted.checks.first_unseen[row] != NO_FEATURE
            )
            return Cell(text, None, QColor(style.notice) if is_doubtful else None)
        if (place := position - 2 - len(details)) >= 0:
            return column_cell(last[place], row)
        (value,) = added(row)[details[position - 2]]
        is_output = isinstance(task, Classification)  # or else an end of the likely range
        return Cell(f"{value:.3f}" if is_output else task_text(task).format_value(value), value)

    before, after = ([column_name(c.position, c.name) for c in each] for each in (first, last))
    titles = [*before, prediction_title, tr("Flag"), *details, *after]
    return GridContents(len(table), titles, cell, lambda row: str(table.lines[row]))
