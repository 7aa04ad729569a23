"""Changes the dataset: its target, its features, its groups and its class names."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from iris_gui.arrays import Numbers
from iris_gui.jobs import Job, as_job, scale_progress
from iris_gui.language import tr
from iris_gui.project.project import Project
from iris_gui.state.document import Document
from iris_gui.state.editing.history import UndoHistory
from iris_gui.state.job_queue import JobRequest
from iris_gui.state.messages import Message, Messages
from iris_gui.state.snapshots import is_quick_to_start, project_snapshot, untrained_snapshot
from iris_gui.state.timeline import Timeline
from iris_gui.tables.dataset import Dataset, TaskName
from iris_gui.tables.editing import choices, edits
from iris_gui.tables.inference.make_dataset import make_dataset
from iris_gui.tables.samples import GeneratorOptions, sample_table
from iris_gui.training.presets import default_settings
from iris_gui.training.settings import Settings
from iris_gui.training.snapshot import Snapshot
from iris_gui.training.splitting.assignment import assign_all, inherit_assignments, split_key


class DatasetEditor:
    """Replaces the project's dataset. Existing runs keep the dataset that they trained on."""

    def __init__(
        self, document: Document, timeline: Timeline, history: UndoHistory, messages: Messages
    ) -> None:
        self._document, self._timeline = document, timeline
        self._history, self._messages = history, messages

    def choose_target(self, columns: tuple[int, ...], task: TaskName | None = None) -> None:
        def job(old: Dataset) -> Job[Dataset]:
            return make_dataset(old.table, columns, task)

        self.change_dataset(tr("Choose what to predict"), job)

    def use_column(self, position: int, used: bool) -> None:
        self._change_columns(
            tr("Tick a column"), lambda old: choices.with_column_used(old, position, used)
        )

    def choose_group(self, position: int | None) -> None:
        self._change_columns(
            tr("Choose the subjects"), lambda old: choices.with_group(old, position)
        )

    def mark_outliers_missing(self, position: int | None = None) -> None:
        """Turn the suspicious values of one column, or of all, into missing values."""

        def change(old: Dataset) -> Dataset:
            odd = [each for each in old.suspicious_values if position in (None, each.position)]
            return choices.with_missing_values(old, odd)

        self.edit_table(tr("Make gaps of odd values"), lambda old: as_job(lambda: change(old)))

    def regenerate(self, scatter: GeneratorOptions) -> None:
        """Generate the sample again."""

        def job(old: Dataset) -> Job[Dataset]:
            table = yield from sample_table(old.table.sample, scatter)
            return (yield from choices.transfer_choices(old, table))

        self.change_dataset(tr("Change the points"), job, merge_key="strew", noise=scatter.noise)

    def add_rows(self, values: Numbers, targets: Sequence[str], train_only: bool = False) -> None:
        """Append rows. `train_only` rows go to the training set, unless they copy a test row."""

        def job(old: Dataset) -> Job[Dataset]:
            return as_job(lambda: edits.with_rows(old, values, targets))

        self.edit_table(tr("Add rows"), job, train_only=train_only)

    def edit_table(
        self,
        title: str,
        edit: Callable[[Dataset], Job[Dataset]],
        merge_key: object = None,
        train_only: bool = False,
        then: Callable[[], None] | None = None,
    ) -> None:
        """As `change_dataset`, but each row keeps its train/test assignment.

        Rows are matched by line number, unless `edit` sets the assignments itself.
        """

        def job(old: Dataset) -> Job[Dataset]:
            project = replace(self._document.project, dataset=old)
            new = yield from edit(before := project.dataset_with_assignments())
            if new is before:
                return old
            new = new if new.assignments else inherit_assignments(new, before)
            return assign_all(new, [split_key(project.settings)], tests_new_rows=not train_only)

        self.change_dataset(title, job, merge_key, then=then)

    def return_to_latest(self) -> None:
        """From a run on an earlier version of the table."""
        document = self._document
        if latest := document.project.newer:
            runs = [
                saved_run
                for saved_run in document.project.runs
                if saved_run.run.split.dataset is latest
            ]
            if runs:
                self._timeline.show_run(runs[-1].number)
                return
            settings = _adapt_settings(document.settings, document.dataset, latest)

            def done(snapshot: Snapshot) -> None:
                self._timeline.halt()
                document.show_snapshot(snapshot, None, settings)

            self._history.queue.add(
                JobRequest(untrained_snapshot(latest, settings), done),
                is_quick_to_start(latest, settings),
            )

    def rename_class(self, index: int, name: str) -> None:
        """Its runs carry on under the new name, unless that merges two classes."""
        before = self._document.project  # by the job's turn, `index` may mean another class

        def job() -> Job[tuple[Project, Snapshot]]:
            renamed = choices.with_class_name(before.dataset, index, name)
            if len(renamed.classes) == len(before.dataset.classes):
                project = before.with_class_names(renamed.classes)
            else:
                project = replace(before, dataset=renamed, shown=None)
            return project, (yield from project_snapshot(project))

        self._timeline.halt()
        self._history.apply(tr("Rename a class"), job(), self._is_quick)

    def change_dataset(
        self,
        title: str,
        transform: Callable[[Dataset], Job[Dataset]],
        merge_key: object = None,
        noise: float | None = None,
        then: Callable[[], None] | None = None,
    ) -> None:
        """Go on with another dataset. The runs so far keep theirs, and stay in the history."""
        document = self._document

        def job() -> Job[Snapshot | None]:
            before, settings = document.dataset, document.settings  # after any earlier change
            dataset = yield from scale_progress(transform(before), 0, 0.5)
            if dataset is before:
                return None
            return (
                yield from scale_progress(
                    untrained_snapshot(dataset, _adapt_settings(settings, before, dataset)), 0.5, 1
                )
            )

        def done(snapshot: Snapshot | None) -> None:
            if snapshot is None:
                return
            newer = document.project.newer
            is_same_table = snapshot.dataset.table is document.dataset.table
            if newer and newer.table.edits and not is_same_table:
                self._refuse_to_lose_edits()
                return
            self._timeline.halt()
            self._messages.clear()
            project = replace(
                document.project,
                dataset=snapshot.dataset,
                settings=snapshot.run.settings,
                shown=None,
                noise=document.project.noise if noise is None else noise,
                newer=newer if is_same_table else None,
            )
            document.change(title, project, snapshot, merge_key)
            if then:
                then()

        # Regenerated points do not depend on the changes that are still waiting.
        self._history.queue.add(
            JobRequest(job(), done), self._is_quick, only_latest=noise is not None
        )

    @property
    def _is_quick(self) -> bool:
        return is_quick_to_start(self._document.dataset, self._document.settings)

    def _change_columns(self, title: str, change: Callable[[Dataset], Dataset]) -> None:
        self.change_dataset(title, lambda old: as_job(lambda: change(old)))

    def _refuse_to_lose_edits(self) -> None:
        text = tr("This is the table of an earlier run. Make your change in the latest one.")
        back = tr("Back to the latest table"), self.return_to_latest
        self._messages.show(Message(text, is_problem=True, actions=(back,)))


def _adapt_settings(settings: Settings, before: Dataset, after: Dataset) -> Settings:
    """The user's own settings stay; untouched defaults follow the table."""
    old, new = (default_settings(dataset, settings.seed) for dataset in (before, after))
    if after.assignments:  # another way to split would reassign the rows
        new = new.with_changes(split=old.split)
    return new.with_changes(**{name: getattr(settings, name) for name in settings.differences(old)})
