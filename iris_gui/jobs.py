"""Slow work is a generator: each yield is a place to report progress, or to be stopped."""

from collections.abc import Callable, Generator
from typing import NamedTuple, TypeVar

T = TypeVar("T")


class Progress(NamedTuple):
    """What a job yields."""

    done: float
    """The fraction of the work that is done, from 0 to 1."""
    partial: object = None
    """A newer immutable result so far, if there is one."""


Job = Generator[Progress, None, T]


def map_progress(job: Job[T], transform: Callable[[Progress], Progress]) -> Job[T]:
    """Run `job` inside another, yielding each of its reports through `transform`."""
    try:
        while True:
            yield transform(next(job))
    except StopIteration as end:
        result: T = end.value
        return result
    finally:
        job.close()


def scale_progress(job: Job[T], start: float, end: float) -> Job[T]:
    """Run `job` as the part of a larger one whose progress goes from `start` to `end`."""
    return map_progress(job, lambda report: Progress(start + (end - start) * report.done))


def as_job(work: Callable[[], T]) -> Job[T]:
    """Wrap one uninterruptible call as a job."""
    yield Progress(0.0)
    return work()


def run_to_end(job: Job[T]) -> T:
    """Run `job` to its end on this thread."""
    try:
        while True:
            next(job)
    except StopIteration as end:
        result: T = end.value
        return result
