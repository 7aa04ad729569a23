"""Helpers: other Python processes that run the parts of an experiment.

A small network spends its time in Python itself, where threads can only take turns.
`multiprocessing` would run the main script again in each process, and its pools cannot report
progress or be stopped. The other end of the pipes is in helper_process.py.
"""

import atexit
import os
import pickle
import subprocess
import sys
from collections import deque
from contextlib import suppress
from typing import IO, Any

from iris_gui.jobs import Job, Progress
from iris_gui.parallel.cores import core_count

ARGUMENTS = ["-P", "-m", "iris_gui.helper_process"]
"""-P keeps Python from importing whatever lies in the user's folder."""
MOST_CALLED_AHEAD = 3

Parcel = tuple[bytes, list[pickle.PickleBuffer]]
"""A pickled function, and its arrays beside it, which are sent from where they lie."""

_idle: deque["Helper"] = deque()


class Helper:
    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, *ARGUMENTS],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            pipesize=1 << 18,  # a large table then arrives in half the time
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
        )
        assert self._process.stdin and self._process.stdout
        self._to, self._from = self._process.stdin, self._process.stdout

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def brief(self, work: Parcel) -> None:
        """Returns once it is ready to do parts of `work`."""
        send(work, self._to)
        pickle.load(self._from)

    def do(self, part: int) -> Job[Any]:
        send(part, self._to)
        while isinstance(answer := pickle.load(self._from), Progress):
            yield answer
        return answer

    def release(self) -> None:
        """It forgets the work, and waits a while for more."""
        send(None, self._to)
        _idle.append(self)

    def interrupt(self) -> None:
        """From any thread. Whoever is talking to it gets an error, and must `dismiss` it."""
        self._process.kill()

    def dismiss(self) -> None:
        self.interrupt()
        with suppress(OSError), self._process:  # closes the pipes, and waits for its end
            pass


def hire() -> Helper:
    """One that is idle, or else a new one."""
    with suppress(IndexError):
        while not (helper := _idle.popleft()).is_alive:
            helper.dismiss()
        return helper
    return Helper()


def call_ahead() -> None:
    """For when an experiment is likely: a helper takes as long to start as a short one lasts."""
    with suppress(OSError):
        _idle.extend([hire() for _ in range(min(MOST_CALLED_AHEAD, core_count() - 1))])


def dismiss_idle() -> None:
    while _idle:
        _idle.pop().dismiss()


def packed(work: object) -> Parcel:
    arrays: list[pickle.PickleBuffer] = []
    return pickle.dumps(work, protocol=5, buffer_callback=arrays.append), arrays


def send(message: object, pipe: IO[bytes]) -> None:
    pickle.dump(message, pipe, protocol=5)
    pipe.flush()


atexit.register(dismiss_idle)
