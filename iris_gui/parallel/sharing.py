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

from iris_gui.jobs import Job, Progress, finish, relay, single
from iris_gui.parallel.helpers import Helper, Parcel, hire, packed

T = TypeVar("T")
Whole = TypeVar("Whole")
_WAITING_SECONDS = 0.003


def side_by_side(
    work: Callable[[int], Job[T]], parts: int, cores: int, join: Callable[[list[T]], Whole]
) -> Job[Whole]:
    """Run `work(0)`, `work(1)` and so on, and `combine` their results.

    `work` must be picklable. The partial result combines what the leading parts have so far. A
    worker only saves time: if it fails, its part is run here, where an error can be reported.
    """
    board, joined = _Board(parts), 0

    def overall(_: object = None) -> Progress:
        nonlocal joined
        if board.news == joined:
            return Progress(board.share_done)
        joined, leading = board.news, board.leading_results()
        return Progress(board.share_done, join(leading) if leading else None)

    try:
        _send_for_help(board, work, min(cores, parts) - 1)
        while board.unfinished:
            if (part := board.take()) is not None:
                yield from relay(board.recording(part, work(part)), overall)
            else:
                time.sleep(_WAITING_SECONDS)
            yield overall()
    finally:
        board.close()
    return join(board.results)


def in_a_helper(work: Callable[[], T]) -> Job[T]:
    """Make a call that would hold the GIL in a worker process, or here if the worker fails."""
    board = _Board(1)
    try:
        for thread in _send_for_help(board, partial(_only_part, work), 1):
            while thread.is_alive():
                thread.join(_WAITING_SECONDS)
                yield Progress(0.0)
    finally:
        board.close()
    result: T = work() if board.unfinished else board.results[0]
    return result


def _only_part(work: Callable[[], T], part: int) -> Job[T]:
    return single(work)


class _Board:
    """The parts still to run, and the results of the rest. Shared among threads."""

    def __init__(self, parts: int) -> None:
        self.results: list[Any] = [None] * parts
        self.unfinished, self.news = parts, 0
        self._waiting = deque(range(parts))
        self._shares = dict[int, float]()
        self._busy: dict[int, Helper] = {}
        self._lock = threading.Lock()

    @property
    def share_done(self) -> float:
        with self._lock:
            return 1 - (self.unfinished - sum(self._shares.values())) / len(self.results)

    def leading_results(self) -> list[Any]:
        return list(takewhile(lambda result: result is not None, self.results))

    def take(self, helper: Helper | None = None) -> int | None:
        with self._lock:
            part = self._waiting.popleft() if self._waiting else None
            if part is not None and helper:
                self._busy[part] = helper
            return part

    def give_back(self, part: int) -> None:
        with self._lock:
            self._waiting.appendleft(part)

    def recording(self, part: int, job: Job[Any]) -> Job[None]:
        def note(progress: Progress) -> Progress:
            with self._lock:
                self._shares[part] = progress.done
                if progress.partial is not None:
                    self.results[part], self.news = progress.partial, self.news + 1
            return progress

        note(Progress(1.0, (yield from relay(job, note))))
        with self._lock:
            self._busy.pop(part, None)
            del self._shares[part]
            self.unfinished -= 1

    def close(self) -> None:
        with self._lock:
            self._waiting = deque(maxlen=0)  # so that nothing can be requeued
            for helper in self._busy.values():
                helper.interrupt()


def _send_for_help(board: _Board, work: object, count: int) -> list[threading.Thread]:
    """Start and return one thread for each worker process, which feeds it parts."""
    threads = []
    # Pickling fails if the GUI thread fills one of the table's cached properties meanwhile.
    with suppress(RuntimeError):
        parcel = packed(work) if count else (b"", [])
        for _ in range(count):
            thread = threading.Thread(target=_keep_a_helper_busy, args=(board, parcel), daemon=True)
            thread.start()
            threads.append(thread)
    return threads


def _keep_a_helper_busy(board: _Board, work: Parcel) -> None:
    helper = part = None
    try:
        helper = hire()
        helper.brief(work)
        while (part := board.take(helper)) is not None:
            finish(board.recording(part, helper.do(part)))
        helper.release()
    except (OSError, EOFError, MemoryError, pickle.UnpicklingError):
        if part is not None:
            board.give_back(part)
        if helper:
            helper.dismiss()
