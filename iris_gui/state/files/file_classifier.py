"""Predicts the rows of another table with the model on screen."""

from pathlib import Path

import numpy as np
from PySide6.QtCore import QObject, Signal

from iris_gui.analysis.classification import Classified, classify
from iris_gui.jobs import Job
from iris_gui.notes import note
from iris_gui.notes.work import Problem
from iris_gui.state.document import Document
from iris_gui.state.messages import Messages
from iris_gui.state.worker import Lane, Order
from iris_gui.tables.reading.source import Source, load_source
from iris_gui.tables.table import ReadOptions


class FileClassifier(QObject):
    """Holds the latest batch prediction, and knows whether the model has changed since."""

    began = Signal()

    def __init__(self, parent: QObject, document: Document, messages: Messages) -> None:
        super().__init__(parent)
        self._document, self._messages = document, messages
        self.lane = Lane(self)
        self.result: Classified | None = None
        self.file: Path | None = None
        self._threshold: float | None = None
        document.replacing.connect(self._forget)

    @property
    def is_outdated(self) -> bool:
        if self.result is None:
            return False
        used, shown = self.result.model, self._document.snapshot.model
        is_same = used is shown or (
            used.checker is shown.checker and np.array_equal(used.weights, shown.weights)
        )
        return not is_same or self._threshold != self._document.run.threshold

    def classify(self, given: Path | Source, options: ReadOptions | None = None) -> None:
        snapshot = self._document.snapshot
        if not snapshot.is_trained:
            self._messages.problem(note(Problem.NOT_TRAINED))
            return

        def job() -> Job[Classified]:
            source = load_source(given) if isinstance(given, Path) else given
            return (yield from classify(snapshot.model, snapshot.split, source, options))

        def done(result: Classified) -> None:
            self.result, self._threshold = result, snapshot.run.threshold
            self.file = given if isinstance(given, Path) else self.file

        self._messages.clear()
        self.began.emit()
        self.lane.start(Order(job(), done))

    def classify_again(self) -> None:
        if self.result:
            self.classify(self.result.source, self.result.table.read_with)

    def _forget(self) -> None:
        self.result = self.file = None
        self.lane.cancel()
