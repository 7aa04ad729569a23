"""A thread pool for long NumPy calls, which release the GIL."""

import os
from collections import deque
from collections.abc import Callable, Sequence
from functools import cache
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from concurrent.futures import ThreadPoolExecutor

Part = TypeVar("Part")
Result = TypeVar("Result")


@cache
def core_count() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


def map_threads(work: Callable[[Part], Result], parts: Sequence[Part]) -> list[Result]:
    """Return `work(part)` for each part, in order. The calling thread takes parts too."""
    if len(parts) == 1:
        return [work(parts[0])]
    waiting = deque(enumerate(parts))
    results: dict[int, Result] = {}

    def take_parts() -> None:
        while True:
            try:
                index, part = waiting.popleft()
            except IndexError:
                return
            results[index] = work(part)

    others = [_thread_pool().submit(take_parts) for _ in range(min(core_count(), len(parts)) - 1)]
    take_parts()
    for other in others:
        if not other.cancel():  # one that never began may be queued behind another job
            other.result()
    return [results[index] for index in range(len(parts))]


@cache
def _thread_pool() -> "ThreadPoolExecutor":
    from concurrent.futures import ThreadPoolExecutor

    return ThreadPoolExecutor(core_count())
