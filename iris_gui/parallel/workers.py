"""Worker processes, which run the parts of an experiment.

A small network spends its time in Python itself, where threads can only take turns.
`multiprocessing` would run the main script again in each process, and its pools cannot report
progress or be stopped. The other end of the pipes is in worker_process.py.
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
from iris_gui.parallel.threads import core_count

ARGUMENTS = ["-P", "-m", "iris_gui.worker_process"]
"""-P keeps Python from importing whatever lies in the user's folder."""
MAX_PRESTARTED = 3
_ENVIRONMENT = dict(os.environ)
"""Copied once, since reading it fails if another thread changes it meanwhile."""

Payload = tuple[bytes, list[pickle.PickleBuffer]]
"""A pickled function and its out-of-band array buffers, which are sent without a copy."""

_idle: deque["WorkerProcess"] = deque()


class WorkerProcess:
    """A child Python process, driven by pickled messages on its standard input and output."""

    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, *ARGUMENTS],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            pipesize=1 << 18,  # a large table then arrives in half the time
            env=_ENVIRONMENT | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
        )
        assert self._process.stdin and self._process.stdout
        self._stdin, self._stdout = self._process.stdin, self._process.stdout

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def load(self, work: Payload) -> None:
        """Send the function to run, and wait until the worker has unpickled it."""
        send(work, self._stdin)
        pickle.load(self._stdout)

    def run_part(self, part: int) -> Job[Any]:
        """Run one part in the worker, passing on its progress."""
        send(part, self._stdin)
        while isinstance(message := pickle.load(self._stdout), Progress):
            yield message
        return message

    def release(self) -> None:
        """Make the worker drop its function, and return it to the idle pool."""
        send(None, self._stdin)
        _idle.append(self)

    def kill(self) -> None:
        """Kill the process, from any thread. Its owner gets an error, and must `terminate` it."""
        self._process.kill()

    def terminate(self) -> None:
        self.kill()
        with suppress(OSError), self._process:  # closes the pipes, and waits for its end
            pass


def acquire_worker() -> WorkerProcess:
    """Return an idle worker, or else start one."""
    with suppress(IndexError):
        while not (worker := _idle.popleft()).is_alive:
            worker.terminate()
        return worker
    return WorkerProcess()


def prestart_workers() -> None:
    """Start workers when an experiment is likely: starting takes as long as a short one."""
    with suppress(OSError):
        _idle.extend([acquire_worker() for _ in range(min(MAX_PRESTARTED, core_count() - 1))])


def terminate_idle_workers() -> None:
    while _idle:
        _idle.pop().terminate()


def make_payload(work: object) -> Payload:
    arrays: list[pickle.PickleBuffer] = []
    return pickle.dumps(work, protocol=5, buffer_callback=arrays.append), arrays


def send(message: object, pipe: IO[bytes]) -> None:
    pickle.dump(message, pipe, protocol=5)
    pipe.flush()


atexit.register(terminate_idle_workers)
