"""The main program of a worker process. It ends with the app, or after a while without work."""

import os
import pickle
import sys
import threading
import time
from typing import Any

# Loaded now, while it waits for its first work.
from iris_gui.analysis.experiments import folds, importance, rates, starts  # noqa: F401
from iris_gui.jobs import Job, Progress, finish, relay
from iris_gui.parallel.helpers import send

IDLE_SECONDS, SECONDS_BETWEEN_REPORTS = 120, 0.05


def main() -> None:
    try:
        while True:
            _do_parts(_next_work())
    finally:
        os._exit(0)  # whatever went wrong, the app does the part itself, and says what it was


def _next_work() -> Any:
    leaving = threading.Timer(IDLE_SECONDS, os._exit, [0])
    leaving.start()
    pickled, arrays = _receive()
    leaving.cancel()
    return pickle.loads(pickled, buffers=arrays)


def _do_parts(work: Any) -> None:
    send("ready", sys.stdout.buffer)
    while (part := _receive()) is not None:
        send(finish(_reporting(work(part))), sys.stdout.buffer)


def _reporting(job: Job[Any]) -> Job[Any]:
    due = 0.0

    def report(progress: Progress) -> Progress:
        nonlocal due
        if progress.partial is not None or time.monotonic() > due:
            due = time.monotonic() + SECONDS_BETWEEN_REPORTS
            send(progress, sys.stdout.buffer)
        return progress

    return relay(job, report)


def _receive() -> Any:
    return pickle.load(sys.stdin.buffer)


if __name__ == "__main__":
    main()
