"""The options of `iris-cli`. argparse names a faulty value by its function, such as `number`."""

import argparse
from pathlib import Path
from typing import Any, NoReturn

from iris_gui import __version__
from iris_gui.api.options import is_separator
from iris_gui.cli import commands
from iris_gui.cli.terminal import print_stderr
from iris_gui.language import tr
from iris_gui.tables.cells import parse_layers, parse_typed_number
from iris_gui.tables.dataset import TaskName
from iris_gui.tables.samples import SAMPLES
from iris_gui.text.setting_names import preset_names, setting_tips
from iris_gui.training.presets import PRESETS
from iris_gui.training.settings import CHOICES


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        print_stderr(f"{self.prog}: {message}")
        self.exit(2)


def number(text: str) -> float:
    if (value := parse_typed_number(text)) is None:
        raise ValueError(text)
    return value


def layers(text: str) -> tuple[int, ...]:
    if (sizes := parse_layers(text)) is None:
        raise ValueError(text)
    return sizes


def preset(text: str) -> str:
    """By its own name, by the window's, or by a longer name that the manual gives it."""
    names = {title.lower(): name for name, title in preset_names().items()}
    names |= {tr("Simple").lower(): "repaired", tr("Original program").lower(): "article"}
    return names.get(text.lower(), text.lower())


def task(text: str) -> TaskName:
    return TaskName(text.lower())


def separator(text: str) -> str:
    text = {"tab": "\t", "\\t": "\t", "space": " "}.get(text.lower(), text)
    if not is_separator(text):
        raise ValueError(text)
    return text


def make_parser() -> argparse.ArgumentParser:
    either = argparse.BooleanOptionalAction
    reading = _Parser(add_help=False)
    add = reading.add_argument
    add("--json", action="store_true", help=tr("print one JSON object"))
    add("--sheet", help=tr("the workbook's sheet (default: the largest)"))
    add("--encoding", help=tr("such as utf-8, cp932 or cp1251"))
    add("--separator", type=separator, help=tr("a character, tab or space"))
    add("--decimal", choices=[".", ","], help=tr("the decimal mark"))
    add("--header", action=either, help=tr("whether the first row names the columns"))
    add("--transposed", action=either, help=tr("whether the samples are the file’s columns"))
    order: dict[str, Any] = {"dest": "day_first", "action": "store_const"}
    add("--day-first", const=True, help=tr("read 3/4/2024 as 3 April"), **order)
    add("--month-first", const=False, help=tr("read 3/4/2024 as 4 March"), **order)
    add(
        "--keep-word",
        dest="keep_words",
        action="append",
        default=[],
        metavar="WORD",
        help=tr("a word such as NA that is a value, not a gap"),
    )

    table = _Parser(add_help=False, parents=[reading])
    add = table.add_argument
    add("file", nargs="?", type=Path, metavar="FILE", help=tr("a table (default: Fisher's iris)"))
    add("--sample", type=str.lower, choices=SAMPLES, default="iris", help=tr("in place of FILE"))
    add("--label", metavar="COLUMN", help=tr("the column to predict: a name, or a position from 0"))
    add("--task", type=task, choices=list(TaskName), help=tr("name a class, or predict a number"))
    grouping = table.add_mutually_exclusive_group().add_argument
    grouping("--group", metavar="COLUMN", help=tr("the column that names each row's subject"))
    grouping("--no-group", action="store_true", help=tr("do not keep a subject's rows together"))
    add("--time", metavar="COLUMN", help=tr("test on the latest rows, by the times in this column"))
    for name, summary in (("use", tr("learn from it")), ("leave-out", tr("do not learn from it"))):
        add(f"--{name}", action="append", default=[], metavar="COLUMN", help=summary)
    add(
        "--odd-as-gaps", action="store_true", help=tr("treat the odd values that are named as gaps")
    )

    learning = _Parser(add_help=False, parents=[table])
    add = learning.add_argument
    add(
        "--preset",
        type=preset,
        choices=list(PRESETS),
        help=tr("default: repaired for iris, else strong"),
    )

    def add_setting(name: str, **kind: Any) -> None:
        learning.add_argument("--" + name.replace("_", "-"), help=tips[name], **kind)

    tips = setting_tips()
    for name in ("epochs", "seed", "batch", "split_seed", "members", "ramps"):
        add_setting(name, type=int, metavar="N")
    for name in ("rate", "weight_decay", "test_share"):
        add_setting(name, type=number, metavar="X")
    add("--hidden", type=layers, metavar="32,16", help=tr("units in each hidden layer; 0 for none"))
    for name, choices in CHOICES.items():
        add_setting(name, type=str.lower, choices=choices)
    for name in ("standardise", "learn_bias", "shuffle", "robust", "keep_best"):
        add_setting(name, action=either)
    for name in ("whiten", "linear_start", "gates"):
        add_setting(name, action=either)

    parser = _Parser(prog="iris-cli", description=tr("Train a small neural network, and use it."))
    parser.add_argument("--version", action="version", version=__version__)
    subcommands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, parents: list[_Parser], summary: str) -> argparse.ArgumentParser:
        each = subcommands.add_parser(name, parents=parents, help=summary, description=summary)
        each.set_defaults(command=getattr(commands, name))
        return each

    command("inspect", [table], tr("show how a table is read"))
    add = command("train", [learning], tr("train once, and print the results")).add_argument
    add("--save", type=Path, metavar="PROJECT", help=tr("save the table and the run as a project"))
    add("--onnx", type=Path, metavar="FILE", help=tr("export the network as an ONNX model"))
    add(
        "--threshold",
        type=number,
        metavar="X",
        help=tr("the share from which the rarer of two classes is the answer"),
    )
    experiment = _Parser(add_help=False, parents=[learning])
    experiment.add_argument(
        "--all-rows",
        action="store_true",
        help=tr("do not sample a large table, however long it takes"),
    )
    add = command("starts", [experiment], tr("train from many random starts")).add_argument
    add("--count", type=int, default=100, metavar="N", help=tr("how many (default: 100)"))
    add = command("validate", [experiment], tr("cross-validate")).add_argument
    add(
        "--folds",
        type=int,
        default=5,
        metavar="N",
        help=tr("parts to divide the rows into (default: 5)"),
    )
    add(
        "--repeats",
        type=int,
        default=1,
        metavar="N",
        help=tr("times to divide them afresh (default: 1)"),
    )
    add = command("classify", [reading], tr("classify a table with a saved project")).add_argument
    add("project", type=Path, metavar="PROJECT")
    add("file", type=Path, metavar="FILE")
    add("--save", type=Path, metavar="SHEET", help=tr("save the rows and answers as CSV or xlsx"))
    add(
        "--explain", action="store_true", help=tr("add what each column contributes to each answer")
    )
    add = command("report", [], tr("write a printable report on a saved project")).add_argument
    add("project", type=Path, metavar="PROJECT")
    add("--save", type=Path, metavar="FILE.html", required=True)
    add("--json", action="store_true", help=tr("print one JSON object"))
    return parser
