"""Predicts the rows of another table with the model on screen."""

from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import QObject, Signal

from iris_gui.analysis.batch_predict import BatchPrediction, predict_file
from iris_gui.jobs import Job
from iris_gui.notes import DatasetProblem, Note, Problem, ProblemError, note
from iris_gui.state.command_queue import CommandQueue
from iris_gui.state.document import Document
from iris_gui.state.job_queue import JobQueue, JobRequest
from iris_gui.state.messages import Messages
from iris_gui.tables.reading.source import Source, load_source
from iris_gui.tables.table import ReadOptions
from iris_gui.text.reading_notes import date_order_answers
from iris_gui.training.splitting.split import Split


class FilePredictor(QObject):
    """Holds the latest batch prediction, and knows whether the model has changed since."""

    started = Signal()

    def __init__(
        self, parent: QObject, document: Document, commands: CommandQueue, messages: Messages
    ) -> None:
        super().__init__(parent)
        self._document, self._commands, self._messages = document, commands, messages
        self.queue = JobQueue(self)
        self.result: BatchPrediction | None = None
        self.split: Split | None = None
        """That of the result's model."""
        self.file: Path | None = None
        self._threshold: float | None = None
        document.replacing.connect(self._reset)

    @property
    def is_outdated(self) -> bool:
        if self.result is None:
            return False
        used, shown = self.result.model, self._document.snapshot.model
        is_same = used is shown or (
            used.checker is shown.checker and np.array_equal(used.weights, shown.weights)
        )
        return not is_same or self._threshold != self._document.run.threshold

    def predict_file(self, given: Path | Source, options: ReadOptions | None = None) -> None:
        self._messages.clear()
        self._commands.call(lambda: self._start(given, options))

    def predict_again(self) -> None:
        if self.result:
            self.predict_file(self.result.source, self.result.table.read_options)

    def _start(self, given: Path | Source, options: ReadOptions | None) -> None:
        snapshot = self._document.snapshot
        if not snapshot.is_trained:
            self._messages.show_problem(note(Problem.NOT_TRAINED))
            return

        def job() -> Job[BatchPrediction | Note]:
            source = load_source(given) if isinstance(given, Path) else given
            try:
                return (yield from predict_file(snapshot.model, snapshot.split, source, options))
            except ProblemError as problem:
                if problem.note.name is not DatasetProblem.WHICH_DATE_ORDER:
                    raise
                return problem.note

        def answer(day_first: bool) -> None:
            self.predict_file(given, replace(options or ReadOptions(), day_first=day_first))

        def done(result: BatchPrediction | Note) -> None:
            if isinstance(result, Note):
                answers = date_order_answers().items()
                self._messages.show_problem(result, *((t, partial(answer, o)) for o, t in answers))
                return
            self.result, self.split = result, snapshot.split
            self._threshold = snapshot.run.threshold
            self.file = given if isinstance(given, Path) else self.file

        self.started.emit()
        self.queue.start(JobRequest(job(), done))

    def _reset(self) -> None:
        self.result = self.split = self.file = None
        self.queue.cancel()
