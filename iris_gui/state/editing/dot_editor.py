"""Adds dots to the drawing and erases them, while the network goes on learning."""

from collections.abc import Callable

from iris_gui.arrays import Numbers
from iris_gui.jobs import Job, run_to_end, scale_progress
from iris_gui.language import tr
from iris_gui.notes import ProblemError
from iris_gui.state.command_queue import Command, CommandQueue
from iris_gui.state.document import Document
from iris_gui.state.editing.dataset_editor import DatasetEditor
from iris_gui.state.messages import Message, Messages
from iris_gui.state.persistent_index import PersistentIndex
from iris_gui.state.snapshots import snapshot_at
from iris_gui.state.timeline import Timeline
from iris_gui.state.trainer import Trainer
from iris_gui.tables import drawing
from iris_gui.tables.dataset import Dataset
from iris_gui.tables.inference.make_dataset import make_dataset
from iris_gui.tables.samples import sample_table
from iris_gui.training.run import train
from iris_gui.training.warm_start import warm_start

_IMMEDIATE_UPDATES, _IMMEDIATE_WORK = 12, 2_000_000
"""Made before a dot appears, so that the border moves even while the brush never rests."""


class DotEditor:
    """Edits the drawn dataset, and warm-starts the run after each stroke."""

    def __init__(
        self,
        document: Document,
        commands: CommandQueue,
        timeline: Timeline,
        trainer: Trainer,
        editor: DatasetEditor,
        messages: Messages,
    ) -> None:
        self._document, self._commands, self._timeline = document, commands, timeline
        self._trainer, self._editor, self._messages = trainer, editor, messages

    def add(self, points: Numbers, brush: int, stroke: object) -> None:
        """All that is done with one `stroke` is undone as one."""
        index = PersistentIndex(self._document)

        def command() -> None:
            index.check_project()
            if len(self._document.dataset.table) + len(points) > drawing.MAX_DOTS:
                text = tr("A drawing holds {limit:,} dots. Erase some to draw more.")
                self._messages.show(Message(text.format(limit=drawing.MAX_DOTS)))
            else:
                self._change(tr("Draw"), lambda old: drawing.add_dots(old, points, brush), stroke)

        self._commands.call(command)

    def erase(self, points: Numbers, stroke: object) -> None:
        index = PersistentIndex(self._document)

        def command() -> None:
            index.check_project()
            if (rows := drawing.dots_near(self._document.dataset, points)).any():
                self._change(tr("Erase"), lambda old: drawing.remove_dots(old, rows), stroke)

        self._commands.call(command)

    def clear(self) -> None:
        def job(old: Dataset) -> Job[Dataset]:
            table = yield from scale_progress(sample_table(drawing.DRAWING), 0, 0.5)
            return (
                yield from scale_progress(make_dataset(table, old.target_columns, old.task), 0.5, 1)
            )

        def command(index: PersistentIndex) -> Command[None]:
            index.check_project()
            title = tr("Clear the drawing")
            yield from self._editor.change_command(title, job(self._document.dataset))

        self._editor.submit(command)

    def _change(self, title: str, change: Callable[[Dataset], Dataset], stroke: object) -> None:
        self._timeline.halt()
        document, old = self._document, self._document.run
        weights = document.snapshot.model.weights
        try:
            run = run_to_end(warm_start(old, weights, change(document.dataset), document.settings))
        except ProblemError:
            self._messages.show(Message(tr("A few dots must stay. Draw others first.")))
            return
        dots = len(run.split.train_rows)
        epochs = min(
            _IMMEDIATE_UPDATES // run.updates_per_epoch,
            _IMMEDIATE_WORK // (dots * weights.size),
        )
        snapshot = run_to_end(
            snapshot_at(run_to_end(train(run, max(1, min(run.target_epochs, epochs)))))
        )
        # One run follows the drawing, and not one for each dot.
        number = document.project.shown if old.is_warm_started else None
        project = document.project.with_run(number or document.new_run_number(), snapshot.run)
        document.commit(title, project, snapshot, stroke)
        self._trainer.finish_last_change()
