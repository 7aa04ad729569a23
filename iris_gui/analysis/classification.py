"""Batch prediction: applies a model to every row of another table."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from iris_gui.arrays import Numbers
from iris_gui.jobs import Job, Progress, portion
from iris_gui.notes import WARNINGS, Note, concerning
from iris_gui.notes.reading import ReadingNote
from iris_gui.tables.cells import word_key
from iris_gui.tables.matching import has_names_of, match_features
from iris_gui.tables.outline import Outline
from iris_gui.tables.reading.reader import read_table
from iris_gui.tables.reading.source import Source
from iris_gui.tables.repeats import fingerprints
from iris_gui.tables.table import ReadOptions, Table
from iris_gui.tasks.task import Score
from iris_gui.training.checks import RowChecks
from iris_gui.training.model import Answers, Model
from iris_gui.training.splitting.split import Split

_BLOCK_VALUES = 200_000
_WORTH_TELLING = {
    *WARNINGS,
    ReadingNote.BOUND_AS_NUMBER,
    ReadingNote.ENCODING,
    ReadingNote.LINES_SKIPPED,
    ReadingNote.UNIT_DROPPED,
}


@dataclass(frozen=True, eq=False)
class Classified:
    """A model's predictions for a table, with their score if the table has targets."""

    source: Source
    table: Table
    model: Model
    answers: Answers
    targets: Numbers | None
    """(rows,) The table's own targets, if it has that column. NaN where missing."""
    score: Score | None
    trained_on: int
    """How many of the table's rows are identical to a training row."""
    notes: tuple[Note, ...]


def classify(
    model: Model, split: Split, source: Source, options: ReadOptions | None = None
) -> Job[Classified]:
    """Read `source`, match its columns to the model's features and predict every row.

    `split` is used only to count the rows that the model was trained on.
    """
    outline = model.outline
    table = yield from portion(read_like(outline, source, options), 0, 0.7)
    with concerning(source.name):
        positions, columns = match_features(table, outline)

    parts, prints = [], []
    step = max(128, _BLOCK_VALUES // model.network.sizes[0])
    for start in range(0, len(table), step):
        values = np.array([column[start : start + step] for column in columns]).T
        parts.append(model.answer(values))
        prints.append(fingerprints(model.checker.without_codes(values).T))
        yield Progress(0.7 + 0.3 * start / len(table))
    outputs = np.concatenate([part.outputs for part in parts])
    answers = model.answers_from(outputs, RowChecks.joined([part.checks for part in parts]))
    known = fingerprints([column.values for column in split.dataset.features])[split.train_rows]
    yield Progress(1.0)
    trained_on = _count_among(np.concatenate(prints), known)

    targets, score = model.task.targets_in(table, outline, positions), None
    if targets is not None and (given := ~np.isnan(targets)).any():
        score = model.task.score(None, answers.predictions[given], targets[given], int(given.sum()))
    numeric = {p for p, each in zip(positions, outline.features, strict=True) if each.is_numeric}
    notes = tuple(
        note
        for note in table.notes
        if note.name in _WORTH_TELLING
        and ("column" not in note.values or note.values["column"][0] in numeric)
    )
    return Classified(source, table, model, answers, targets, score, trained_on, notes)


def read_like(outline: Outline, source: Source, options: ReadOptions | None = None) -> Job[Table]:
    """Read a table that is expected to have the columns of `schema`."""
    options = options or ReadOptions()
    table = yield from read_table(source, options)
    if (informed := _informed(options, table, outline)) != options:
        table = yield from portion(read_table(source, informed), 1, 1)
    return table


def _informed(options: ReadOptions, table: Table, outline: Outline) -> ReadOptions:
    """Settle ambiguous read options from the training table: a few rows are too few to tell."""
    if options.header is None:
        options = replace(options, header=has_names_of(table, outline))
    if any(note.name is ReadingNote.AMBIGUOUS_NUMBER for note in table.notes):
        options = replace(options, decimal="," if outline.has_decimal_commas else None)
    as_gaps = {n.values["text"] for n in table.notes if n.name is ReadingNote.WORD_AS_GAP}
    headings = (*outline.features, *outline.targets) if as_gaps else ()
    known = {word_key(word) for heading in headings for word in heading.words}
    words = sorted(word for word in as_gaps if word_key(word) in known)
    return replace(options, keep_words=(*options.keep_words, *words))


def _count_among(prints: NDArray[np.uint64], known: NDArray[np.uint64]) -> int:
    """Count the entries of `hashes` that occur in `known`."""
    prints, known = np.sort(prints), np.sort(known)
    return int((known[np.minimum(np.searchsorted(known, prints), len(known) - 1)] == prints).sum())
