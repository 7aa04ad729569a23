"""Runs a command, and takes its results and problems to the terminal."""

import errno
import gc
import io
import os
import re
import sys
from collections.abc import Sequence

import msgspec

from iris_gui.cli.commands import CommandOutput
from iris_gui.cli.options import make_parser
from iris_gui.cli.terminal import discard, print_stderr
from iris_gui.language import tr
from iris_gui.notes import DatasetProblem, Note, ProblemError
from iris_gui.text.names import column_name
from iris_gui.text.notes import note_text

BAD_INPUT, INTERRUPTED = 2, 130


def run(argv: Sequence[str]) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would give a pipe its old code page, which has no Japanese.
            encoding = None if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    try:
        options = make_parser().parse_args(argv)
        return _print(options.command(options), options.json)
    except ProblemError as problem:
        print_stderr(note_text(problem.note) + _hint(problem.note))
        return BAD_INPUT
    except SystemExit as end:  # argparse has named a fault, or written help that must be flushed
        return BAD_INPUT if end.code else _print(CommandOutput(dict, ()), as_json=False)
    except MemoryError:
        print_stderr(
            tr("There is not enough memory. Try fewer rows or columns, or a smaller network.")
        )
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED


def _print(output: CommandOutput, as_json: bool) -> int:
    gc.disable()  # it would search a large table's rows again and again, and find no cycle
    try:
        if sys.stdout is None:
            raise OSError(errno.EBADF, os.strerror(errno.EBADF))
        if as_json:  # msgspec is far quicker than `json` on a million rows' outputs
            sys.stdout.buffer.writelines([msgspec.json.encode(output.facts()), b"\n"])
        else:
            sys.stdout.writelines(f"{line}\n" for line in output.lines)
        sys.stdout.flush()
    except OSError as error:
        if sys.stdout:
            discard(sys.stdout)
        if not isinstance(error, BrokenPipeError):  # `| head` has simply seen enough
            print_stderr(
                tr("The output cannot be written ({reason}).").format(reason=error.strerror)
            )
            return BAD_INPUT
    finally:
        gc.enable()
    return 0


def _typeable_name(position: int, name: str) -> str:
    """The column's number, where a shell or the parser of options would misread its name."""
    return column_name(position, "" if re.search(r'^-|[,"$`!%\\]', name) else name)


def _hint(note: Note) -> str:
    if note.name is DatasetProblem.WHICH_DATE_ORDER:
        return " " + tr("Say which with --day-first or --month-first.")
    if note.name not in (DatasetProblem.WHICH_CLASS, DatasetProblem.NO_CLASS):
        return ""
    options = note.values["options"]
    example = ",".join(_typeable_name(*column) for column in options[0]) if options else "0"
    text = tr("Choose with --label and a name or a position from 0, such as --label {example}.")
    return " " + text.format(example=f'"{example}"' if re.search(r"[^\w.,]", example) else example)
