"""The command that trains the same network again, or why there is none."""

import re
import shlex
from collections.abc import Iterator

import numpy as np

from iris_gui import __version__
from iris_gui.exports.markup import Content, tag
from iris_gui.exports.report_parts.blocks import paragraph, remark, section
from iris_gui.exports.report_parts.table_options import option, table_options
from iris_gui.jobs import Job, portion
from iris_gui.language import tr
from iris_gui.project.project import Project, same_data
from iris_gui.training.presets import nearest_preset
from iris_gui.training.settings import Settings
from iris_gui.training.snapshot import Snapshot
from iris_gui.training.splitting.sides import key_of, tested_among
from iris_gui.training.splitting.split import split_dataset

PROJECT_FILE = "PROJECT.irisproj"
_ALWAYS_GIVEN = ("epochs", "rate", "seed")


def command_section(project: Project, snapshot: Snapshot) -> Job[Content]:
    """Return the section with the reproducing command, or the reason for having none."""
    title, dataset, run = tr("How to reproduce it"), snapshot.dataset, snapshot.run
    source = yield from portion(table_options(dataset), 0, 0.5)
    split = yield from portion(split_dataset(dataset, run.settings), 0.5, 1)
    if source and dataset.sides:  # from the file alone, the rows would be assigned afresh
        afresh = tested_among(dataset.with_sides({}), key_of(run.settings))
        source = source if np.array_equal(dataset.rows[afresh], split.test_rows) else None
    if source is None and not same_data(project.dataset, dataset):
        obstacle = tr("Its table was changed by hand, and the project has since moved on.")
    elif not np.array_equal(split.test_rows, snapshot.split.test_rows):
        obstacle = tr("Its rows were split otherwise than this version would split them.")
    else:
        obstacle = _obstacle_in_training(snapshot)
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
    words = ["iris-cli", "train", *(source or [PROJECT_FILE]), *_training_options(snapshot)]
    versions = tr(
        "With iris-gui {version} and NumPy {numpy} it gives the same score. Another version or "
        "processor may round differently, and so end a little apart."
    ).format(version=__version__, numpy=np.__version__)
    # Each argument has its own span, or a line could break between an option's hyphens.
    pieces = [[" " if nth else "", tag("span", _for_a_shell(w))] for nth, w in enumerate(words)]
    command = tag("pre", pieces, id="command")
    return section(title, paragraph(where), command, remark(versions))


def is_edited(snapshot: Snapshot) -> bool:
    """Whether the snapshot's weights come at or after a manual edit."""
    return snapshot.run.edited_at is not None and snapshot.run.edited_at <= snapshot.epoch


def _obstacle_in_training(snapshot: Snapshot) -> str:
    run = snapshot.run
    if run.edited_at is not None:  # only the latest edit is recorded, so earlier epochs count too
        return tr("Its weights were edited by hand.")
    if run.is_carried_on:
        return tr("It went on learning as rows were added.")
    if _has_ended(snapshot):
        if run.epoch != run.settings.epochs and run.settings.schedule != "constant":
            return "" if run.diverged else tr("It was trained on after its rate had run down.")
        return ""
    is_plain = run.settings.schedule == "constant" and snapshot.split.holders(run.settings) is None
    if is_plain and snapshot.epoch and len(snapshot.test_rows) == len(snapshot.split.test_rows):
        return ""  # a shorter run ends just here
    return tr("It is a moment in the middle of training.")


def _has_ended(snapshot: Snapshot) -> bool:
    return snapshot.is_result and snapshot.run.is_finished


def _settings_to_give(snapshot: Snapshot) -> Settings:
    run = snapshot.run
    if not _has_ended(snapshot):
        return run.settings.but(epochs=snapshot.epoch)
    return run.settings.but(
        epochs=max(run.epoch + 1, run.settings.epochs) if run.diverged else run.epoch
    )


def _training_options(snapshot: Snapshot) -> Iterator[str]:
    settings, dataset = _settings_to_give(snapshot), snapshot.dataset
    preset, departures = nearest_preset(settings, dataset)
    yield from option("preset", preset)
    for name in dict.fromkeys([*_ALWAYS_GIVEN, *departures]):
        value, flag = getattr(settings, name), name.replace("_", "-")
        if isinstance(value, bool):
            yield f"--{flag}" if value else f"--no-{flag}"
        elif isinstance(value, tuple):
            yield from option(flag, ",".join(map(str, value)) or "0")
        else:
            yield from option(flag, str(value))
    if snapshot.run.threshold is not None:
        yield from option("threshold", str(snapshot.run.threshold))


def _for_a_shell(word: str) -> str:
    """Quote an argument. Double quotes work in every shell, unless it would expand the text."""
    if re.fullmatch(r"[\w./=+-]+", word):
        return word
    return shlex.quote(word) if re.search(r'["$`\\!]', word) else f'"{word}"'
