"""The main program of a worker process. It ends with the app, or after a while without work."""

import os
import pickle
import sys
import threading
import time
from typing import Any

# Loaded now, while it waits for its first work.
from iris_gui.analysis.experiments import cross_validation, importance, rate_sweep, seed_sweep  # noqa: F401
from iris_gui.jobs import Job, Progress, map_progress, run_to_end
from iris_gui.parallel.workers import send

IDLE_SECONDS, SECONDS_BETWEEN_REPORTS = 120, 0.05


def main() -> None:
    try:
        while True:
            _run_parts(_next_work())
    finally:
        os._exit(0)  # whatever went wrong, the app does the part itself, and says what it was


def _next_work() -> Any:
    idle_timer = threading.Timer(IDLE_SECONDS, os._exit, [0])
    idle_timer.start()
    pickled, arrays = _receive()
    idle_timer.cancel()
    return pickle.loads(pickled, buffers=arrays)


def _run_parts(work: Any) -> None:
    send("ready", sys.stdout.buffer)
    while (part := _receive()) is not None:
        send(run_to_end(_send_progress(work(part))), sys.stdout.buffer)


def _send_progress(job: Job[Any]) -> Job[Any]:
    due = 0.0

    def report(progress: Progress) -> Progress:
        nonlocal due
        if progress.partial is not None or time.monotonic() > due:
            due = time.monotonic() + SECONDS_BETWEEN_REPORTS
            send(progress, sys.stdout.buffer)
        return progress

    return map_progress(job, report)


def _receive() -> Any:
    return pickle.load(sys.stdin.buffer)


if __name__ == "__main__":
    main()
