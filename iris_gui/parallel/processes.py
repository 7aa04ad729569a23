"""Shares the parts of a job between this thread and worker processes."""

import pickle
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import takewhile
from typing import Any, TypeVar

from iris_gui.jobs import Job, Progress, as_job, map_progress, run_to_end
from iris_gui.parallel.workers import Payload, WorkerProcess, acquire_worker, make_payload

T = TypeVar("T")
Combined = TypeVar("Combined")
_POLL_SECONDS = 0.003


def map_processes(
    work: Callable[[int], Job[T]], parts: int, cores: int, combine: Callable[[list[T]], Combined]
) -> Job[Combined]:
    """Run `work(0)`, `work(1)` and so on, and `combine` their results.

    `work` must be picklable. The partial result combines what the leading parts have so far. A
    worker only saves time: if it fails, its part is run here, where an error can be reported.
    """
    queue, combined_version = _PartQueue(parts), 0

    def overall(_: object = None) -> Progress:
        nonlocal combined_version
        if queue.version == combined_version:
            return Progress(queue.fraction_done)
        combined_version, leading = queue.version, queue.leading_results()
        return Progress(queue.fraction_done, combine(leading) if leading else None)

    try:
        _start_worker_threads(queue, work, min(cores, parts) - 1)
        while queue.unfinished:
            if (part := queue.take()) is not None:
                yield from map_progress(queue.track(part, work(part)), overall)
            else:
                time.sleep(_POLL_SECONDS)
            yield overall()
    finally:
        queue.close()
    return combine(queue.results)


def call_in_process(work: Callable[[], T]) -> Job[T]:
    """Make a call that would hold the GIL in a worker process, or here if the worker fails."""
    queue = _PartQueue(1)
    try:
        for thread in _start_worker_threads(queue, partial(_only_part, work), 1):
            while thread.is_alive():
                thread.join(_POLL_SECONDS)
                yield Progress(0.0)
    finally:
        queue.close()
    result: T = work() if queue.unfinished else queue.results[0]
    return result


class WorkerCrashError(Exception):
    """The worker process died during a call."""


def call_isolated(work: Callable[[], T]) -> T:
    """Make a call that bad input could crash, such as a C library's, in a worker process.

    It blocks without holding the GIL, and raises what `work` raises. Unlike `call_in_process`,
    it never repeats the call here.
    """
    worker = acquire_worker()
    try:
        worker.load(make_payload(partial(_only_part, partial(_result_or_error, work))))
        try:
            outcome: T | Exception = run_to_end(worker.run_part(0))
        except (EOFError, pickle.UnpicklingError) as error:
            raise WorkerCrashError from error
        if isinstance(outcome, Exception):
            raise outcome
    except BaseException:
        worker.terminate()  # even if it lives, its memory may be corrupt
        raise
    worker.release()
    return outcome


def _result_or_error(work: Callable[[], T]) -> T | Exception:
    try:
        return work()
    except Exception as error:
        return error


def _only_part(work: Callable[[], T], part: int) -> Job[T]:
    return as_job(work)


class _PartQueue:
    """The parts still to run, and the results of the rest. Shared among threads."""

    def __init__(self, parts: int) -> None:
        self.results: list[Any] = [None] * parts
        self.unfinished, self.version = parts, 0
        self._waiting = deque(range(parts))
        self._fractions_done = dict[int, float]()
        self._busy: dict[int, WorkerProcess] = {}
        self._lock = threading.Lock()

    @property
    def fraction_done(self) -> float:
        with self._lock:
            return 1 - (self.unfinished - sum(self._fractions_done.values())) / len(self.results)

    def leading_results(self) -> list[Any]:
        return list(takewhile(lambda result: result is not None, self.results))

    def take(self, worker: WorkerProcess | None = None) -> int | None:
        with self._lock:
            part = self._waiting.popleft() if self._waiting else None
            if part is not None and worker:
                self._busy[part] = worker
            return part

    def requeue(self, part: int) -> None:
        with self._lock:
            self._waiting.appendleft(part)

    def track(self, part: int, job: Job[Any]) -> Job[None]:
        def record(progress: Progress) -> Progress:
            with self._lock:
                self._fractions_done[part] = progress.done
                if progress.partial is not None:
                    self.results[part], self.version = progress.partial, self.version + 1
            return progress

        record(Progress(1.0, (yield from map_progress(job, record))))
        with self._lock:
            self._busy.pop(part, None)
            del self._fractions_done[part]
            self.unfinished -= 1

    def close(self) -> None:
        with self._lock:
            self._waiting = deque(maxlen=0)  # so that nothing can be requeued
            for worker in self._busy.values():
                worker.kill()


def _start_worker_threads(queue: _PartQueue, work: object, count: int) -> list[threading.Thread]:
    """Start and return one thread for each worker process, which feeds it parts."""
    threads = []
    # Pickling fails if the GUI thread fills one of the table's cached properties meanwhile.
    with suppress(RuntimeError):
        payload = make_payload(work) if count else (b"", [])
        for _ in range(count):
            thread = threading.Thread(target=_feed_worker, args=(queue, payload), daemon=True)
            thread.start()
            threads.append(thread)
    return threads


def _feed_worker(queue: _PartQueue, work: Payload) -> None:
    worker = part = None
    try:
        worker = acquire_worker()
        worker.load(work)
        while (part := queue.take(worker)) is not None:
            run_to_end(queue.track(part, worker.run_part(part)))
        worker.release()
    except (OSError, EOFError, MemoryError, pickle.UnpicklingError):
        if part is not None:
            queue.requeue(part)
        if worker:
            worker.terminate()
