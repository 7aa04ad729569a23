"""The entry point of `iris-cli`. It imports no library until the worker processes are started."""

import sys
from collections.abc import Sequence

_EXPERIMENTS = ("starts", "validate")


def main(argv: Sequence[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    if argv and argv[0] in _EXPERIMENTS:
        from iris_gui.parallel.helpers import call_ahead

        call_ahead()  # first, so that the workers load their libraries while this process does

    from iris_gui.cli.running import run

    return run(argv)
