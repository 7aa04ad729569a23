"""The `iris-cli` command that reproduces a run, or the reason why there is none."""

import re
import shlex
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from iris_gui import __version__
from iris_gui.analysis.experiments.record import same_data
from iris_gui.exports.markup import Content, tag
from iris_gui.exports.report_parts.blocks import footnote, paragraph, section
from iris_gui.jobs import Job, Progress, scale_progress
from iris_gui.language import tr
from iris_gui.notes import ProblemError
from iris_gui.project.project import Project
from iris_gui.tables.cells import parse_number
from iris_gui.tables.dataset import Dataset
from iris_gui.tables.editing.choices import with_column_used, with_group, with_time
from iris_gui.tables.inference.make_dataset import make_dataset
from iris_gui.tables.inference.series import find_series, time_order
from iris_gui.tables.inference.target_values import resolve_columns
from iris_gui.tables.reading.encoding import UTF_8
from iris_gui.tables.reading.numeric import MISSING_SENTINELS
from iris_gui.tables.samples import SAMPLES, sample_table
from iris_gui.tables.table import Column, Table
from iris_gui.training.presets import nearest_preset
from iris_gui.training.settings import Settings
from iris_gui.training.snapshot import Snapshot
from iris_gui.training.splitting.assignment import assign_test_rows, split_key
from iris_gui.training.splitting.screening import screen_leaks
from iris_gui.training.splitting.split import split_dataset

MAX_COLUMN_OPTIONS = 40
"""With more, the command would be too long to read, or for Windows to run."""
PROJECT_FILE = "PROJECT.irisproj"
_EXPLICIT_SETTINGS = ("epochs", "rate", "seed")


def table_options(dataset: Dataset, settings: Settings) -> Job[list[str] | None]:
    """Return the `iris-cli` options that rebuild the dataset from its file, or None.

    Inference is run again with them, to confirm that it gives the same dataset.
    """
    table = dataset.table
    if table.edits:
        return None
    if table.sample in SAMPLES:
        table = yield from sample_table(table.sample)
    if any(map(_has_user_missing_codes, table.columns)) or not _same_cells(table, dataset.table):
        return None
    try:
        inferred = yield from make_dataset(table, dataset.target_columns, dataset.task)
        choices = yield from _override_options(inferred, dataset, settings)
    except ProblemError:
        return None
    if choices is None:
        return None
    label = ",".join(_column_argument(table, position) for position in dataset.target_columns)
    return [
        *_source_options(table),
        *option("label", label),
        *option("task", dataset.task),
        *choices,
    ]


def option(name: str, value: str) -> list[str]:
    return [f"--{name}={value}"] if value.startswith("-") else [f"--{name}", value]


def _override_options(
    inferred: Dataset, wanted: Dataset, settings: Settings
) -> Job[list[str] | None]:
    """Return the options that turn the inferred dataset into the wanted one, or None."""
    table, options = inferred.table, []
    is_ungrouped = inferred.near_copies is not None and wanted.near_copies is None
    if inferred.group != wanted.group or is_ungrouped:
        position = wanted.group.position if wanted.group else None
        inferred = with_group(inferred, position)
        options += (
            ["--no-group"]
            if position is None
            else option("group", _column_argument(table, position))
        )
    if wanted.time and wanted.time != inferred.time:
        inferred = with_time(inferred, wanted.time)
        if wanted.time.position is not None:
            options += option("time", _column_argument(table, wanted.time.position))
        elif time_order(replace(inferred, time=None)) != wanted.time:
            return None  # no option asks for the file's order in place of a column's
    inferred = yield from screen_leaks(inferred, settings)
    differing = inferred.excluded_columns.keys() ^ wanted.excluded_columns.keys()
    differing |= set(inferred.suspected_columns) - set(wanted.suspected_columns)
    if len(differing) > MAX_COLUMN_OPTIONS:
        return None
    for is_excluded, position in sorted(
        (each in wanted.excluded_columns, each) for each in differing
    ):
        yield Progress(1.0)
        inferred = with_column_used(inferred, position, not is_excluded)
        options += option("leave-out" if is_excluded else "use", _column_argument(table, position))
    is_equal = (
        np.array_equal(inferred.targets, wanted.targets, equal_nan=True)
        and np.array_equal(np.array(inferred.group_ids), np.array(wanted.group_ids))
        and inferred.is_iris == wanted.is_iris
    )
    return options if is_equal else None


def _source_options(table: Table) -> Iterator[str]:
    if table.sample:
        yield from option("sample", table.sample)
        return
    yield f"./{table.name}" if table.name.startswith("-") else table.name
    read = table.read_options
    given = {
        "sheet": read.sheet if len(table.sheets) > 1 else None,
        "encoding": None if read.encoding == UTF_8 else read.encoding,
        "separator": {"\t": "tab", " ": "space"}.get(read.separator or "", read.separator),
        "decimal": read.decimal,
    }
    for name, value in [*given.items(), *(("keep-word", word) for word in read.keep_words)]:
        yield from option(name, value) if value else ()
    if read.header is not None:
        yield "--header" if read.header else "--no-header"
    if read.transposed is not None:
        yield "--transposed" if read.transposed else "--no-transposed"
    if read.day_first is not None:
        yield "--day-first" if read.day_first else "--month-first"


def _column_argument(table: Table, position: int) -> str:
    """Identify a column by its name or, if that is ambiguous, by its position."""
    spellings = filter(None, [table.columns[position].name, str(position)])
    unambiguous = (
        spelling
        for spelling in spellings
        if "," not in spelling and resolve_columns(table, spelling) == (position,)
    )
    return next(unambiguous, f"column {position + 1}")


def _same_cells(one: Table, other: Table) -> bool:
    return one is other or (
        len(one.columns) == len(other.columns)
        and all(
            np.array_equal(a.values, b.values, equal_nan=True)
            for a, b in zip(one.columns, other.columns, strict=True)
        )
    )


def _has_user_missing_codes(column: Column) -> bool:
    """Whether the user marked numbers as missing, beyond codes such as -999."""
    texts = {text for row, text in column.bad_cells.items() if np.isnan(column.values[row])}
    numbers = {parse_number(text) for text in texts} if column.is_numeric else set()
    return bool(column.missing_codes or numbers - {None, *MISSING_SENTINELS})


def command_section(project: Project, snapshot: Snapshot) -> Job[Content]:
    """Return the section with the reproducing command, or the reason for having none."""
    title, dataset, run = tr("How to reproduce it"), snapshot.dataset, snapshot.run
    source = yield from scale_progress(table_options(dataset, run.settings), 0, 0.5)
    split = yield from scale_progress(split_dataset(dataset, run.settings), 0.5, 1)
    if source and dataset.assignments:  # from the file alone, the rows would be assigned afresh
        fresh_test_rows = assign_test_rows(dataset.with_assignments({}), split_key(run.settings))
        source = source if np.array_equal(dataset.rows[fresh_test_rows], split.test_rows) else None
    if source is None and not same_data(project.dataset, dataset):
        obstacle = tr("Its table was changed by hand, and the project has since moved on.")
    elif not np.array_equal(split.test_rows, snapshot.split.test_rows):
        obstacle = tr("Its rows were split otherwise than this version would split them.")
    else:
        obstacle = _training_obstacle(snapshot)
    if obstacle:
        kept = tr("Keep the project file: it holds the table and the weights.")
        return section(title, paragraph(tr("No command reproduces this network."), obstacle, kept))

    if source is None:
        where = tr(
            "The table was changed in the window, so the command starts from the saved project. "
            "Put that file's name in place of {file}."
        ).format(file=PROJECT_FILE)
    elif dataset.table.sample:
        where = ""
    else:
        where = tr("Run this in the folder that holds the table, saved under the name shown.")
    arguments = ["iris-cli", "train", *(source or [PROJECT_FILE]), *_training_options(snapshot)]
    versions = tr(
        "With iris-gui {version} and NumPy {numpy} it gives the same score. Another version or "
        "processor may round differently, and so end a little apart."
    ).format(version=__version__, numpy=np.__version__)
    # Each argument has its own span, or a line could break between an option's hyphens.
    pieces = [[" " if nth else "", tag("span", _shell_quote(w))] for nth, w in enumerate(arguments)]
    command = tag("pre", pieces, id="command")
    return section(title, paragraph(where), command, footnote(versions))


def _training_obstacle(snapshot: Snapshot) -> str:
    run = snapshot.run
    if run.edited_at is not None:  # only the latest edit is recorded, so earlier epochs count too
        return tr("Its weights were edited by hand.")
    if run.is_warm_started:
        return tr("It went on learning as rows were added.")
    if snapshot.is_finished_result:
        if run.epoch != run.settings.epochs and run.settings.schedule != "constant":
            return "" if run.diverged else tr("It was trained on after its rate had run down.")
        return ""
    is_plain = (
        run.settings.schedule == "constant"
        and snapshot.split.validation_folds(run.settings) is None
    )
    if is_plain and snapshot.epoch and len(snapshot.test_rows) == len(snapshot.split.test_rows):
        return ""  # a shorter run ends just here
    return tr("It is a moment in the middle of training.")


def _reproducing_settings(snapshot: Snapshot) -> Settings:
    run = snapshot.run
    if not snapshot.is_finished_result:
        return run.settings.with_changes(epochs=snapshot.epoch)
    return run.settings.with_changes(
        epochs=max(run.epoch + 1, run.settings.epochs) if run.diverged else run.epoch
    )


def _training_options(snapshot: Snapshot) -> Iterator[str]:
    settings, dataset = _reproducing_settings(snapshot), snapshot.dataset
    preset, overrides = nearest_preset(settings, dataset)
    yield from option("preset", preset)
    # The file alone would not say whether the user took its rows for a series.
    is_timed = dataset.time or find_series(dataset).evidence
    for name in dict.fromkeys([*_EXPLICIT_SETTINGS, *(["split"] if is_timed else []), *overrides]):
        value, flag = getattr(settings, name), name.replace("_", "-")
        if isinstance(value, bool):
            yield f"--{flag}" if value else f"--no-{flag}"
        elif isinstance(value, tuple):
            yield from option(flag, ",".join(map(str, value)) or "0")
        else:
            yield from option(flag, str(value))
    if snapshot.run.threshold is not None:
        yield from option("threshold", str(snapshot.run.threshold))


def _shell_quote(argument: str) -> str:
    """Quote an argument. Double quotes work in every shell, unless it would expand the text."""
    if re.fullmatch(r"[\w./=+-]+", argument):
        return argument
    return shlex.quote(argument) if re.search(r'["$`\\!]', argument) else f'"{argument}"'
