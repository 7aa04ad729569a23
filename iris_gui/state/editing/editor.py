"""Changes the dataset: its target, its features, its groups and its class names."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from iris_gui.arrays import Numbers
from iris_gui.jobs import Job, portion, single
from iris_gui.language import tr
from iris_gui.project.project import Project
from iris_gui.state.document import Document
from iris_gui.state.editing.history import History
from iris_gui.state.messages import Message, Messages
from iris_gui.state.snapshots import is_light, of_project, untrained
from iris_gui.state.timeline import Timeline
from iris_gui.state.worker import Order
from iris_gui.tables.dataset import Dataset, TaskName
from iris_gui.tables.guessing.choose import make_dataset
from iris_gui.tables.mending import changes, edits
from iris_gui.tables.samples import Scatter, sample_table
from iris_gui.training.presets import default_settings
from iris_gui.training.settings import Settings
from iris_gui.training.snapshot import Snapshot
from iris_gui.training.splitting.sides import inheriting, key_of, settled


class Editor:
    """Replaces the project's dataset. Existing runs keep the dataset that they trained on."""

    def __init__(
        self, document: Document, timeline: Timeline, history: History, messages: Messages
    ) -> None:
        self._document, self._timeline = document, timeline
        self._history, self._messages = history, messages

    def choose_target(self, columns: tuple[int, ...], task: TaskName | None = None) -> None:
        def job(old: Dataset) -> Job[Dataset]:
            return make_dataset(old.table, columns, task)

        self.rework(tr("Choose what to predict"), job)

    def use_column(self, position: int, used: bool) -> None:
        self._overrule(tr("Tick a column"), lambda old: changes.with_column(old, position, used))

    def choose_group(self, position: int | None) -> None:
        self._overrule(tr("Choose the subjects"), lambda old: changes.with_group(old, position))

    def make_gaps(self, position: int | None = None) -> None:
        """Turn the suspicious values of one column, or of all, into missing values."""

        def change(old: Dataset) -> Dataset:
            odd = [each for each in old.odd_values if position in (None, each.position)]
            return changes.with_gaps(old, odd)

        self.mend(tr("Make gaps of odd values"), lambda old: single(lambda: change(old)))

    def strew(self, scatter: Scatter) -> None:
        """Generate the sample again."""

        def job(old: Dataset) -> Job[Dataset]:
            table = yield from sample_table(old.table.sample, scatter)
            return (yield from changes.carried_over(old, table))

        self.rework(tr("Change the points"), job, merge="strew", noise=scatter.noise)

    def add_rows(self, values: Numbers, answers: Sequence[str], to_learn: bool = False) -> None:
        """Append rows. `train_only` rows go to the training set, unless they copy a test row."""

        def job(old: Dataset) -> Job[Dataset]:
            return single(lambda: edits.with_rows(old, values, answers))

        self.mend(tr("Add rows"), job, to_learn=to_learn)

    def mend(
        self,
        title: str,
        mending: Callable[[Dataset], Job[Dataset]],
        merge: object = None,
        to_learn: bool = False,
        then: Callable[[], None] | None = None,
    ) -> None:
        """As `change_dataset`, but each row keeps its train/test assignment.

        Rows are matched by line number, unless `edit` sets the assignments itself.
        """

        def job(old: Dataset) -> Job[Dataset]:
            project = replace(self._document.project, dataset=old)
            new = yield from mending(before := project.dataset_with_sides())
            if new is before:
                return old
            new = new if new.sides else inheriting(new, before)
            return settled(new, [key_of(project.settings)], tests_new_rows=not to_learn)

        self.rework(title, job, merge, then=then)

    def return_to_latest(self) -> None:
        """From a run on an earlier version of the table."""
        document = self._document
        if latest := document.project.newer:
            runs = [kept for kept in document.project.runs if kept.run.split.dataset is latest]
            if runs:
                self._timeline.bring_back(runs[-1].number)
                return
            settings = _suited(document.settings, document.dataset, latest)

            def done(snapshot: Snapshot) -> None:
                self._timeline.halt()
                document.look_at(snapshot, None, settings)

            self._history.lane.add(
                Order(untrained(latest, settings), done), is_light(latest, settings)
            )

    def rename_class(self, index: int, name: str) -> None:
        """Its runs carry on under the new name, unless that merges two classes."""
        before = self._document.project  # by the job's turn, `index` may mean another class

        def job() -> Job[tuple[Project, Snapshot]]:
            renamed = changes.with_class_name(before.dataset, index, name)
            if len(renamed.classes) == len(before.dataset.classes):
                project = before.with_class_names(renamed.classes)
            else:
                project = replace(before, dataset=renamed, shown=None)
            return project, (yield from of_project(project))

        self._timeline.halt()
        self._history.apply(tr("Rename a class"), job(), self._is_light)

    def rework(
        self,
        title: str,
        choosing: Callable[[Dataset], Job[Dataset]],
        merge: object = None,
        noise: float | None = None,
        then: Callable[[], None] | None = None,
    ) -> None:
        """Go on with another dataset. The runs so far keep theirs, and stay in the history."""
        document = self._document

        def job() -> Job[Snapshot | None]:
            before, settings = document.dataset, document.settings  # after any earlier change
            dataset = yield from portion(choosing(before), 0, 0.5)
            if dataset is before:
                return None
            return (
                yield from portion(untrained(dataset, _suited(settings, before, dataset)), 0.5, 1)
            )

        def done(snapshot: Snapshot | None) -> None:
            if snapshot is None:
                return
            newer = document.project.newer
            is_same_table = snapshot.dataset.table is document.dataset.table
            if newer and newer.table.mends and not is_same_table:
                self._refuse_to_lose_mends()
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
            document.change(title, project, snapshot, merge)
            if then:
                then()

        # Regenerated points do not depend on the changes that are still waiting.
        self._history.lane.add(Order(job(), done), self._is_light, only_latest=noise is not None)

    @property
    def _is_light(self) -> bool:
        return is_light(self._document.dataset, self._document.settings)

    def _overrule(self, title: str, change: Callable[[Dataset], Dataset]) -> None:
        self.rework(title, lambda old: single(lambda: change(old)))

    def _refuse_to_lose_mends(self) -> None:
        text = tr("This is the table of an earlier run. Make your change in the latest one.")
        back = tr("Back to the latest table"), self.return_to_latest
        self._messages.show(Message(text, is_problem=True, actions=(back,)))


def _suited(settings: Settings, before: Dataset, after: Dataset) -> Settings:
    """The user's own settings stay; untouched defaults follow the table."""
    old, new = (default_settings(dataset, settings.seed) for dataset in (before, after))
    if after.sides:  # another way to split would reassign the rows
        new = new.but(split=old.split)
    return new.but(**{name: getattr(settings, name) for name in settings.differences(old)})
