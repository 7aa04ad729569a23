"""Runs jobs on background threads, and delivers their results on the GUI thread."""

import gc
import math
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from operator import sub
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, QThread, QTimer, Signal

from iris_gui.jobs import Job, run_to_end

T = TypeVar("T")
FRAME_MS = 16
PROGRESS_SECONDS = 0.1
"""Progress without a new partial result is reported only this often."""
PATIENCE_SECONDS, LONGEST_REST_SECONDS = 0.025, 0.25
"""A job that has not heard from the window for so long rests until it does, within reason."""
MAX_DRAWING_FRACTION = 0.2
"""Drawing and the job share the GIL, so an urgent job gets fewer frames."""


@dataclass(frozen=True)
class JobRequest:
    """A job and its callbacks."""

    job: Job[Any]
    on_done: Callable[[Any], None]
    on_partial: Callable[[Any], None] | None = None
    on_error: Callable[[Exception], None] | None = None
    is_urgent: Callable[[], bool] = lambda: True
    waits_for_window: bool = False
    """Whether to start only once the GUI thread is idle. A job slows its painting threefold."""


class JobThread(QThread):
    """Drives one job. It sends no data: the window reads these attributes when it is ready to."""

    def __init__(self, request: JobRequest) -> None:
        super().__init__()
        self.request = request
        self.progress = 0.0
        self.partial: object = None
        self.result: object = None
        self.error: Exception | None = None
        self.cancelled = self.ended = False
        self._woken = threading.Event()
        self._last_woken = time.perf_counter()

    def wake(self) -> None:
        """Tell the job that the GUI thread is responsive."""
        self._last_woken = time.perf_counter()
        self._woken.set()

    def run(self) -> None:
        if self.request.waits_for_window:
            self._wait_for_idle_gui()
        try:
            while not self.cancelled:
                self.progress, partial = next(self.request.job)
                if partial is not None:
                    self.partial = partial
                self._yield_to_gui()
            self.request.job.close()
        except StopIteration as end:
            self.result = end.value
        except Exception as error:
            self.error = error
        self.ended = True

    def _wait_for_idle_gui(self) -> None:
        """Pause until a poll comes on time, within reason."""
        began, gap = time.perf_counter(), math.inf
        while gap > PATIENCE_SECONDS and not self.cancelled:
            if (before := time.perf_counter()) - began > LONGEST_REST_SECONDS:
                return
            self._woken.clear()
            self._woken.wait(LONGEST_REST_SECONDS)
            gap = time.perf_counter() - before

    def _yield_to_gui(self) -> None:
        """Pause for the GUI thread, which very short NumPy calls can starve of the GIL."""
        if time.perf_counter() - self._last_woken > PATIENCE_SECONDS:
            self._woken.clear()
            self._woken.wait(LONGEST_REST_SECONDS)
            self._last_woken = time.perf_counter()


class JobQueue(QObject):
    """Runs jobs one at a time. Callbacks run on the window's thread, and never after `cancel`."""

    changed = Signal()
    failed = Signal(Exception)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._worker: JobThread | None = None
        self._waiting: deque[JobRequest] = deque()
        self._delivered: object = None
        self._last_frame = _clocks()
        self._timer = QTimer(self, interval=FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._poll)

    @property
    def busy(self) -> bool:
        return bool(self._waiting or (self._worker and not self._worker.cancelled))

    @property
    def has_thread(self) -> bool:
        """Even one that has been cancelled, and is on its way out."""
        return self._worker is not None

    @property
    def progress(self) -> float:
        return self._worker.progress if self._worker and not self._worker.cancelled else 0.0

    def start(self, request: JobRequest, quick: bool = False) -> None:
        """Run it in place of whatever is running. A `quick` one runs at once, on this thread."""
        self._abandon()
        self.add(request, quick)

    def add(self, request: JobRequest, quick: bool = False) -> None:
        """Run it after the others."""
        if quick and not self.busy:
            self._run_inline(request)
        else:
            self._waiting.append(request)
            self._start_next()

    def cancel(self) -> None:
        if self.busy:
            self._abandon()
            self.changed.emit()

    def drain(self) -> None:
        """Block until everything not cancelled has run, and no thread is left."""
        while self._worker:
            while not self._worker.wait(1):
                self._worker.wake()
            self._poll()

    def _abandon(self) -> None:
        self._waiting.clear()
        if self._worker:
            self._worker.cancelled = True
            self._worker.wake()

    def _run_inline(self, request: JobRequest) -> None:
        try:
            result = run_to_end(request.job)
        except Exception as error:
            (request.on_error or self.failed.emit)(error)
        else:
            request.on_done(result)
        self.changed.emit()

    def _start_next(self) -> None:
        if self._waiting and not self._worker:
            self._worker = JobThread(self._waiting.popleft())
            self._worker.finished.connect(self._poll)
            self._last_frame = _clocks()
            self._worker.start()
            self._timer.start()
        self.changed.emit()

    def _poll(self) -> None:
        if self._worker:
            self._worker.wake()
        if self._worker and self._worker.ended:
            self._finish(self._worker)
        elif (
            self._worker and not self._worker.cancelled and self._is_frame_due(self._worker.request)
        ):
            partial, on_partial = self._worker.partial, self._worker.request.on_partial
            if on_partial and partial is not None and partial is not self._delivered:
                self._last_frame, self._delivered = _clocks(), partial
                on_partial(partial)
            elif _clocks()[0] - self._last_frame[0] > PROGRESS_SECONDS:
                self._last_frame = _clocks()
                self.changed.emit()

    def _is_frame_due(self, request: JobRequest) -> bool:
        passed, spent, spent_drawing = map(sub, _clocks(), self._last_frame)
        # In processor time, so that other programs slow the frames and the job alike.
        return (
            spent_drawing <= MAX_DRAWING_FRACTION * spent or passed > 1 or not request.is_urgent()
        )

    def _finish(self, worker: JobThread) -> None:
        worker.wait()
        self._worker = self._delivered = None
        self._timer.stop()
        try:
            if worker.error and not worker.cancelled:
                (worker.request.on_error or self.failed.emit)(worker.error)
            elif not worker.cancelled:
                worker.request.on_done(worker.result)
        finally:
            worker.error = None  # its traceback holds the worker, and the job's arrays
            self._start_next()


def stop_all(queues: Sequence[JobQueue]) -> None:
    """Cancel every job, and block until no queue has a thread."""
    while any(queue.has_thread for queue in queues):  # the end of one can start another
        for queue in queues:
            queue.cancel()
            queue.drain()


def _clocks() -> tuple[float, float, float]:
    """The time, and the processor time of the whole program and of the calling thread."""
    return time.perf_counter(), time.process_time(), time.thread_time()


def configure_interpreter(owner: QObject) -> None:
    """Tune the GIL's switch interval and the garbage collector for a GUI with a busy thread."""
    # At Python's usual 5 ms, each of a frame's many calls into Qt would wait that long.
    # Windows waits in whole milliseconds, and with less than one a waiting thread would spin.
    sys.setswitchinterval(0.001 if sys.platform == "win32" else 0.0001)
    # A collection that happens to run on the worker would free Qt objects there, and crash.
    gc.disable()

    quiet_ticks = 0

    def collect() -> None:
        """A full collection is long with a wide table, so it waits for a quiet spell if it can."""
        nonlocal quiet_ticks
        new_objects, young_collections, older_collections = gc.get_count()
        quiet_ticks = 0 if new_objects > 700 else quiet_ticks + 1
        if older_collections > (25 if quiet_ticks > 20 else 250):
            gc.collect()
        elif not quiet_ticks:
            gc.collect(1 if young_collections > 3 else 0)

    timer = QTimer(owner, interval=250)
    timer.timeout.connect(collect)
    timer.start()
