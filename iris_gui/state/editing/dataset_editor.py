"""Changes the dataset: its target, its features, its groups and its class names."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial, reduce
from typing import TypeVar

from iris_gui.jobs import Job, as_job, scale_progress
from iris_gui.language import tr
from iris_gui.project.project import Project
from iris_gui.state.command_queue import Command, CommandQueue
from iris_gui.state.document import Document, TableOrigin
from iris_gui.state.editing.history import UndoHistory
from iris_gui.state.messages import Message, Messages
from iris_gui.state.persistent_index import PersistentIndex
from iris_gui.state.snapshots import is_quick_to_start, untrained_snapshot
from iris_gui.state.timeline import Timeline
from iris_gui.tables.dataset import Dataset, TaskName
from iris_gui.tables.editing import choices
from iris_gui.tables.editing.transfer import transfer_choices
from iris_gui.tables.inference.make_dataset import make_dataset
from iris_gui.tables.samples import GeneratorOptions, sample_table
from iris_gui.tables.time_order import TimeOrder
from iris_gui.training.presets import default_settings
from iris_gui.training.settings import Settings
from iris_gui.training.snapshot import Snapshot
from iris_gui.training.splitting.assignment import assign_all, inherit_assignments, split_key
from iris_gui.training.splitting.screening import screen_leaks

T = TypeVar("T")
_REGENERATE = "regenerate"


class DatasetEditor:
    """Replaces the project's dataset. Existing runs keep the dataset that they trained on."""

    def __init__(
        self,
        document: Document,
        commands: CommandQueue,
        timeline: Timeline,
        history: UndoHistory,
        messages: Messages,
    ) -> None:
        self._document, self._commands, self._timeline = document, commands, timeline
        self._history, self._messages = history, messages

    def choose_target(self, columns: tuple[int, ...]) -> None:
        def command(index: PersistentIndex) -> Command[None]:
            job = make_dataset(self._document.dataset.table, tuple(map(index.column, columns)))
            yield from self.change_command(tr("Choose what to predict"), job)

        self.submit(command)

    def choose_task(self, task: TaskName) -> None:
        """Predict the same column as classes, or as a number."""

        def command(index: PersistentIndex) -> Command[None]:
            index.check_project()
            dataset = self._document.dataset
            job = make_dataset(dataset.table, dataset.target_columns, task)
            yield from self.change_command(tr("Choose what to predict"), job)

        self.submit(command)

    def use_column(self, position: int, used: bool) -> None:
        def command(index: PersistentIndex) -> Command[None]:
            dataset = self._document.dataset
            change = partial(choices.with_column_used, dataset, index.column(position), used)
            yield from self.change_command(tr("Tick a column"), as_job(change))

        self.submit(command)

    def settle_leaks(self, positions: Sequence[int], used: bool) -> None:
        """Use these leaks or leave them out. Runs that already use them stay on screen."""

        def command(index: PersistentIndex) -> Command[None]:
            columns, title = list(map(index.column, positions)), tr("Tick a column")
            dataset = self._document.dataset
            if used and dataset.excluded_columns.keys().isdisjoint(columns):
                self._timeline.halt()
                job = as_job(partial(self._document.project.with_confirmed_columns, columns))
                yield from self._history.commit_command(title, (yield from self._run(job, 0, 0)))
                return

            def settled() -> Dataset:
                return reduce(partial(choices.with_column_used, used=used), columns, dataset)

            yield from self.change_command(title, as_job(settled))

        self.submit(command)

    def choose_group(self, position: int | None) -> None:
        def command(index: PersistentIndex) -> Command[None]:
            index.check_project()
            column = None if position is None else index.column(position)
            change = partial(choices.with_group, self._document.dataset, column)
            yield from self.change_command(tr("Choose the subjects"), as_job(change))

        self.submit(command)

    def choose_time(self, time: TimeOrder | None, split: str | None = None) -> None:
        """Test on the latest rows in that order, or else by `split` or the default one."""

        def command(index: PersistentIndex) -> Command[None]:
            index.check_project()
            dataset, order = self._document.dataset, time
            if time and time.position is not None:
                order = TimeOrder(index.column(time.position))
            if order != dataset.time or bool(order) != (self._document.settings.split == "time"):
                change = partial(choices.with_time, dataset, order)
                changed = yield from self._run(as_job(change), 0, 0.5)
                chosen = split or default_settings(changed, 0).split
                yield from self.commit_command(tr("Choose the test rows"), changed, split=chosen)

        self.submit(command)

    def mark_outliers_missing(self, position: int | None = None) -> None:
        """Turn the suspicious values of one column, or of all, into missing values."""

        def command(index: PersistentIndex) -> Command[None]:
            index.check_project()
            column = None if position is None else index.column(position)

            def edit(old: Dataset) -> Dataset:
                odd = [each for each in old.suspicious_values if column in (None, each.position)]
                return choices.with_missing_values(old, odd) if odd else old

            yield from self.edit_command(tr("Make gaps of odd values"), edit)

        self.submit(command)

    def regenerate(self, options: GeneratorOptions) -> None:
        """Generate the sample again."""

        def job(old: Dataset) -> Job[Dataset]:
            table = yield from sample_table(old.table.sample, options)
            return (yield from transfer_choices(old, table))

        def command(index: PersistentIndex) -> Command[None]:
            index.check_project()
            dataset = yield from self._run(job(self._document.dataset), 0, 0.5)
            title = tr("Change the points")
            yield from self.commit_command(title, dataset, _REGENERATE, noise=options.noise)

        self.submit(command, drag=_REGENERATE)

    def rename_class(self, class_index: int, name: str) -> None:
        """Its runs carry on under the new name, unless that merges two classes."""

        def renamed(project: Project, class_index: int) -> Project:
            dataset = choices.with_class_name(project.dataset, class_index, name)
            if len(dataset.classes) == len(project.dataset.classes):
                return project.with_class_names(dataset.classes)
            return replace(project, dataset=dataset, shown=None)

        def command(index: PersistentIndex) -> Command[None]:
            current_index = index.class_index(class_index)
            self._timeline.halt()
            job = as_job(partial(renamed, self._document.project, current_index))
            project = yield from self._run(job, 0, 0)
            yield from self._history.commit_command(tr("Rename a class"), project)

        self.submit(command)

    def merge_class_variants(self) -> None:
        """Merge the classes that look like typos or abbreviations of others."""

        def command(index: PersistentIndex) -> Command[None]:
            index.check_target()
            yield from self.edit_command(tr("Merge classes"), choices.with_variants_merged)

        self.submit(command)

    def return_to_latest(self) -> None:
        """From a run on an earlier version of the table."""

        def command(_: PersistentIndex) -> Command[None]:
            project = self._document.project
            if not (latest := project.newer):
                return
            if runs := [saved for saved in project.runs if saved.run.split.dataset is latest]:
                yield from self._timeline.show_run_command(runs[-1].number)
                return
            self._timeline.halt()
            settings = _adapt_settings(project.settings, project.dataset, latest)
            job = untrained_snapshot(latest, settings)
            snapshot = yield from self._commands.run(job, is_quick_to_start(latest, settings))
            self._document.show_snapshot(snapshot, None, settings)

        self.submit(command)

    # For the commands of all the editors

    def submit(
        self, command: Callable[[PersistentIndex], Command[None]], drag: object = None
    ) -> None:
        """Queue an edit, with an index of what is on screen. Steps of one `drag` may be skipped."""
        # Now, and not at its turn, when the message may be about the command before.
        self._messages.clear()
        index = PersistentIndex(self._document)
        self._commands.submit(command(index), tr("Preparing…"), drag, coalesce=drag is not None)

    def change_command(self, title: str, job: Job[Dataset]) -> Command[bool]:
        """Commit the dataset that `job` makes. Returns whether anything has changed."""
        return (yield from self.commit_command(title, (yield from self._run(job, 0, 0.5))))

    def edit_command(
        self, title: str, edit: Callable[[Dataset], Dataset], train_only: bool = False
    ) -> Command[bool]:
        """As `change_command`, but each row keeps its id and its train/test assignment.

        With `train_only`, new rows go to the training set, unless they copy a test row.
        """
        project = self._document.project

        def edited() -> Dataset:
            before = project.dataset_with_assignments()
            if (new := edit(before)) is before:
                return project.dataset
            new = new if new.assignments else inherit_assignments(new, before)
            return assign_all(new, [split_key(project.settings)], tests_new_rows=not train_only)

        dataset = yield from self._run(as_job(edited), 0, 0.5)
        self._document.table_ids.inherit(dataset.table, project.dataset.table)
        return (yield from self.commit_command(title, dataset))

    def commit_command(
        self,
        title: str,
        dataset: Dataset,
        merge_key: object = None,
        noise: float | None = None,
        origin: TableOrigin | None = None,
        split: str | None = None,
    ) -> Command[bool]:
        """Commit `dataset`, with an untrained run. Returns whether anything has changed."""
        document, before = self._document, self._document.project
        if dataset is before.dataset:
            return False
        is_same_table = dataset.table is before.dataset.table
        if before.newer and before.newer.table.edits and not is_same_table:
            self._refuse_to_lose_edits()
            return False

        def job() -> Job[Snapshot]:
            settings = _adapt_settings(before.settings, before.dataset, dataset)
            settings = settings.with_changes(split=split or settings.split)
            screened = yield from scale_progress(screen_leaks(dataset, settings), 0, 0)
            if screened is not dataset:  # the defaults depend on the columns that are left
                settings = _adapt_settings(before.settings, before.dataset, screened)
            return (yield from untrained_snapshot(screened, settings))

        snapshot = yield from self._run(job(), 0.5, 1)
        # Training went on until now, in case the edit failed, so the runs are read afresh.
        self._timeline.halt()
        project = replace(
            document.project,
            dataset=snapshot.dataset,
            settings=snapshot.run.settings,
            shown=None,
            noise=before.noise if noise is None else noise,
            newer=before.newer if is_same_table else None,
        )
        document.commit(title, project, snapshot, merge_key, origin)
        return True

    def _run(self, job: Job[T], start: float, end: float) -> Command[T]:
        is_quick = is_quick_to_start(self._document.dataset, self._document.settings)
        return self._commands.run(scale_progress(job, start, end), is_quick)

    def _refuse_to_lose_edits(self) -> None:
        text = tr("This is the table of an earlier run. Make your change in the latest one.")
        back = tr("Back to the latest table"), self.return_to_latest
        self._messages.show(Message(text, is_problem=True, actions=(back,)))


def _adapt_settings(settings: Settings, before: Dataset, after: Dataset) -> Settings:
    """The user's own settings stay; untouched defaults follow the table."""
    old, new = (default_settings(dataset, settings.seed) for dataset in (before, after))
    if after.assignments and bool(after.time) == bool(before.time):  # or rows would change sides
        new = new.with_changes(split=old.split)
    return new.with_changes(**{name: getattr(settings, name) for name in settings.differences(old)})
