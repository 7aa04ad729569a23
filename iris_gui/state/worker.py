"""The one door to background work."""

import gc
import sys
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, QThread, QTimer, Signal

from iris_gui.jobs import Job, finish

T = TypeVar("T")
FRAME_MS = 16


@dataclass(frozen=True)
class Task:
    job: Job[Any]
    done: Callable[[Any], None]
    partial: Callable[[Any], None] | None = None


class Worker(QThread):
    """Drives one job. It sends no data: the window reads these attributes when it is ready to."""

    def __init__(self, task: Task) -> None:
        super().__init__()
        self.task = task
        self.share_done = 0.0
        self.partial: object = None
        self.result: object = None
        self.error: Exception | None = None
        self.cancelled = self.ended = False

    def run(self) -> None:
        try:
            while not self.cancelled:
                self.share_done, partial = next(self.task.job)
                if partial is not None:
                    self.partial = partial
            self.task.job.close()
        except StopIteration as end:
            self.result = end.value
        except Exception as error:
            self.error = error
        self.ended = True


class Lane(QObject):
    """Runs jobs one at a time. Callbacks run on the window's thread, and never after `cancel`."""

    changed = Signal()
    failed = Signal(Exception)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._worker: Worker | None = None
        self._waiting: deque[Task] = deque()
        self._delivered: object = None
        self._timer = QTimer(self, interval=FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._poll)

    @property
    def busy(self) -> bool:
        return bool(self._waiting or (self._worker and not self._worker.cancelled))

    @property
    def share_done(self) -> float:
        return self._worker.share_done if self._worker and not self._worker.cancelled else 0.0

    def is_running(self, job: object) -> bool:
        """Whether that job is under way or waiting."""
        active = [self._worker.task] if self._worker and not self._worker.cancelled else []
        return any(task.job is job for task in (*active, *self._waiting))

    def start(
        self,
        job: Job[T],
        done: Callable[[T], None],
        partial: Callable[[Any], None] | None = None,
        quick: bool = False,
    ) -> None:
        """Run `job` in place of whatever is running. A `quick` one runs at once, on this thread."""
        self._abandon()
        if quick:
            self._run_here(Task(job, done))
        else:
            self._waiting.append(Task(job, done, partial))
            self._next()

    def add(self, job: Job[T], done: Callable[[T], None], only_latest: bool = False) -> None:
        """Run `job` after the others; with `only_latest`, in place of those still waiting."""
        if only_latest:
            self._waiting.clear()
        self._waiting.append(Task(job, done))
        self._next()

    def cancel(self) -> None:
        if self.busy:
            self._abandon()
            self.changed.emit()

    def drain(self) -> None:
        """Block until everything not cancelled has run, and no thread is left."""
        while self._worker:
            self._worker.wait()
            self._poll()

    def _abandon(self) -> None:
        self._waiting.clear()
        if self._worker:
            self._worker.cancelled = True

    def _run_here(self, task: Task) -> None:
        try:
            result = finish(task.job)
        except Exception as error:
            self.failed.emit(error)
        else:
            task.done(result)
        self.changed.emit()

    def _next(self) -> None:
        if self._waiting and not self._worker:
            self._worker = Worker(self._waiting.popleft())
            self._worker.finished.connect(self._poll)
            self._worker.start()
            self._timer.start()
        self.changed.emit()

    def _poll(self) -> None:
        if (worker := self._worker) is None:
            return
        if not worker.ended:
            partial = worker.partial
            is_new = partial is not None and partial is not self._delivered
            if worker.task.partial and is_new and not worker.cancelled:
                self._delivered = partial
                worker.task.partial(partial)
            self.changed.emit()
            return
        worker.wait()
        self._worker = self._delivered = None
        self._timer.stop()
        try:
            if worker.error and not worker.cancelled:
                self.failed.emit(worker.error)
            elif not worker.cancelled:
                worker.task.done(worker.result)
        finally:
            worker.error = None  # its traceback holds the worker, and the job's arrays
            self._next()


def share_interpreter(owner: QObject) -> None:
    """Settings under which a window and a busy NumPy thread get along."""
    # At Python's usual 5 ms, each of a frame's many calls into Qt would wait that long.
    sys.setswitchinterval(0.0001)
    # A collection that happens to run on the worker would free Qt objects there, and crash.
    gc.disable()

    def collect() -> None:
        counts = gc.get_count()
        if counts[0] > 700:
            gc.collect(2 if counts[2] > 10 else 1 if counts[1] > 10 else 0)

    timer = QTimer(owner, interval=250)
    timer.timeout.connect(collect)
    timer.start()
