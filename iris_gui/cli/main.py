"""The entry point of `iris-cli`. It imports no library until the worker processes are started."""

import sys
from collections.abc import Sequence

_EXPERIMENTS = ("starts", "validate")


def main(argv: Sequence[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    if argv and argv[0] in _EXPERIMENTS:
        from iris_gui.parallel.workers import prestart_workers

        prestart_workers()  # first, so that they load their libraries while this process does

    from iris_gui.cli.running import run

    return run(argv)
