"""The questions that the Data page asks about the open table.

A question is derived from the scene, and holds no state. The likeliest answer is already in force,
so Train needs none of them answered. To add one, write a function like those below, and list it in
`table_questions`.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from iris_gui.language import tr
from iris_gui.notes import WARNINGS, DatasetProblem, Note, ReadingNote
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.tables.dataset import LEAK_NOTES
from iris_gui.tables.inference.exclusion import ExclusionReason
from iris_gui.tables.inference.series import time_order
from iris_gui.text import leaks
from iris_gui.text.notes import note_text
from iris_gui.text.reading_notes import date_order_answers
from iris_gui.text.series import series_question

MAX_WARNINGS = 20
MAX_TARGET_ANSWERS = 3


@dataclass(frozen=True)
class Answer:
    """A button: its text, the command that it gives, and whether that is how things stand."""

    text: str
    command: Callable[[], object]
    is_chosen: bool = False


@dataclass(frozen=True)
class Question:
    """A sentence and a few answers. Their buttons are called `name` and a number from 0."""

    name: str
    text: str
    answers: tuple[Answer, ...] = ()

    def is_open(self, scene: Scene) -> bool:
        """Training accepts a chosen answer. A warning, which has none, stays open."""
        return not scene.runs or not any(answer.is_chosen for answer in self.answers)


def table_questions(workspace: Workspace, scene: Scene) -> list[Question]:
    """Those that stand between the decisions and the table, the weightiest first."""
    return [
        *_leaks(workspace, scene),
        *_series(workspace, scene),
        *_date_order(workspace, scene),
        *_warnings(workspace, scene),
    ]


def target_question(workspace: Workspace, scene: Scene) -> Question | None:
    """Until the first run, if the target was a guess. It stands where the target is chosen."""
    if not scene.target_options or scene.runs:
        return None
    answers = tuple(
        Answer(
            " + ".join(scene.column_names[position] for position in columns),
            partial(workspace.editor.choose_target, columns),
            columns == scene.dataset.target_columns,
        )
        for columns in scene.target_options[:MAX_TARGET_ANSWERS]
    )
    return Question("useLabel", tr("Which column should it predict?"), answers)


def _series(workspace: Workspace, scene: Scene) -> Iterator[Question]:
    """Whether to test on the latest rows, where the evidence is weak or there are subjects too."""
    dataset, choose = scene.dataset, workspace.editor.choose_time
    if text := series_question(dataset):
        in_time = scene.settings.split == "time"
        later, other = tr("Yes: test on the latest"), tr("No: test at random")
        if dataset.group:
            later, other = tr("Their future"), tr("New subjects")
        answers = (
            Answer(later, partial(choose, time_order(dataset)), in_time),
            Answer(other, partial(choose, None), not in_time),
        )
        yield Question("series", text, answers)


def _date_order(workspace: Workspace, scene: Scene) -> Iterator[Question]:
    """An answer reads the file again, so a project that is open without it gets a warning."""
    table, doubts = scene.dataset.table, scene.dataset.ambiguous_dates
    day_first, text = (
        table.read_options.day_first,
        tr("Do dates like 3/4/2024 begin with the day or with the month?"),
    )
    if doubts:
        day_first = doubts[0].values["day_first"]
        text = note_text(Note(DatasetProblem.WHICH_DATE_ORDER, doubts[0].values))
    if day_first is not None and workspace.document.source:
        answers = (
            Answer(name, partial(workspace.opener.set_date_order, order), order == day_first)
            for order, name in date_order_answers().items()
        )
        yield Question("dayFirst", text, tuple(answers))


def _leaks(workspace: Workspace, scene: Scene) -> Iterator[Question]:
    """Training settles none of these: until the user does, the verdict gives both scores."""
    dataset, settle = scene.dataset, workspace.editor.settle_leaks
    excluded = dataset.excluded_columns
    if asked := [p for p in dataset.leaks if excluded.get(p) is not ExclusionReason.LEAK]:
        is_used = dataset.confirmed_columns.issuperset(asked)
        is_left_out = all(position in excluded for position in asked)
        answers = (
            Answer(tr("Yes, use"), partial(settle, asked, True), is_used),
            Answer(tr("No, leave out"), partial(settle, asked, False), is_left_out),
        )
        yield Question("leakKnown", leaks.leak_question(dataset, asked), answers)
    for note in dataset.notes:
        if note.name in LEAK_NOTES.values():
            positions = [position for position, _ in note.values["columns"]]
            answers = (
                Answer(tr("Leave out"), lambda: None, is_chosen=True),
                Answer(tr("Use anyway"), partial(settle, positions, True)),
            )
            yield Question("leakCertain", note_text(note), answers)


def _warnings(workspace: Workspace, scene: Scene) -> Iterator[Question]:
    """The notes that the user should check, or can overrule with one click."""
    dataset = scene.dataset
    suspicious = [each.note for each in dataset.suspicious_values]
    remedies = [(note, workspace.opener.remedy(note)) for note in dataset.notes]
    warnings = [(note, remedy) for note, remedy in remedies if remedy or note.name in WARNINGS]
    if workspace.document.source:
        warnings = [each for each in warnings if each[0].name is not ReadingNote.AMBIGUOUS_DATE]
    for note, remedy in warnings[:MAX_WARNINGS]:
        answers = [Answer(*remedy)] if remedy else []
        if len(suspicious) > 1 and note is suspicious[0]:
            text = tr("Treat all {count} as missing").format(count=len(suspicious))
            answers.append(Answer(text, workspace.editor.mark_outliers_missing))
        yield Question("remedy", note_text(note), tuple(answers))
