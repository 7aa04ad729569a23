"""Notes and progress on standard error, which may well be closed."""

import os
import sys
import time
from typing import TextIO, TypeVar

from iris_gui.jobs import Job, Progress, map_progress, run_to_end
from iris_gui.language import tr

T = TypeVar("T")
QUIET_SECONDS = 2.0
SECONDS_BETWEEN_REDRAWS, SECONDS_BETWEEN_LINES = 0.2, 10.0


def print_stderr(*lines: str) -> None:
    _write("".join(f"{line}\n" for line in lines))


def run_with_progress(job: Job[T]) -> T:
    """Run `job`. If it is slow, a terminal gets one changing line, and a log a few lines."""
    is_terminal = bool(sys.stderr and sys.stderr.isatty())
    began, shown = time.monotonic(), ""
    due = began + QUIET_SECONDS

    def show(progress: Progress) -> Progress:
        nonlocal due, shown
        if (now := time.monotonic()) >= due:
            due = now + (SECONDS_BETWEEN_REDRAWS if is_terminal else SECONDS_BETWEEN_LINES)
            text = tr("{share:.0%} done after {seconds:.0f} s")
            shown = text.format(share=progress.done, seconds=now - began)
            _write(f"\r{shown}" if is_terminal else f"{shown}\n")
        return progress

    try:
        return run_to_end(map_progress(job, show))
    finally:
        if is_terminal and shown:
            _write("\r" + " " * len(shown) + "\r")


def discard(stream: TextIO) -> None:
    """Redirect a failed stream to the null device, or Python's last flush would exit with 120."""
    with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
        os.dup2(nowhere.fileno(), stream.fileno())


def _write(text: str) -> None:
    if sys.stderr:
        try:
            sys.stderr.write(text)
            sys.stderr.flush()
        except OSError:
            discard(sys.stderr)
