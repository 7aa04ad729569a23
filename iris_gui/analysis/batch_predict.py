"""Batch prediction: applies a model to every row of another table."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from iris_gui.analysis.true_targets import find_targets
from iris_gui.arrays import Numbers
from iris_gui.jobs import Job, Progress, scale_progress
from iris_gui.notes import WARNINGS, Note, ReadingNote, naming_file
from iris_gui.tables.cells import category_key
from iris_gui.tables.duplicates import hash_rows
from iris_gui.tables.matching import infer_header, match_features
from iris_gui.tables.reading.reader import read_table
from iris_gui.tables.reading.source import Source
from iris_gui.tables.schema import Schema
from iris_gui.tables.table import ReadOptions, Table
from iris_gui.tasks.task import Score
from iris_gui.training.checks import RowChecks
from iris_gui.training.model import Model, Predictions
from iris_gui.training.splitting.split import Split

_BLOCK_VALUES = 200_000
_REPORTED_NOTES = {
    *WARNINGS,
    ReadingNote.BOUND_AS_NUMBER,
    ReadingNote.ENCODING,
    ReadingNote.LINES_SKIPPED,
    ReadingNote.UNIT_DROPPED,
}


@dataclass(frozen=True, eq=False)
class BatchPrediction:
    """A model's predictions for a table, with their score if the table has targets."""

    source: Source
    table: Table
    model: Model
    predictions: Predictions
    targets: Numbers | None
    """(rows,) The table's own targets, if it has that column. NaN where missing."""
    score: Score | None
    training_overlap: int
    """How many of the table's rows are identical to a training row."""
    notes: tuple[Note, ...]


def predict_file(
    model: Model, split: Split, source: Source, options: ReadOptions | None = None
) -> Job[BatchPrediction]:
    """Read `source`, match its columns to the model's features and predict every row.

    `split` is used only to count the rows that the model was trained on.
    """
    schema = model.schema
    table = yield from scale_progress(read_with_schema(schema, source, options), 0, 0.7)
    with naming_file(source.name):
        positions, columns = match_features(table, schema)

    parts, hashes = [], []
    step = max(128, _BLOCK_VALUES // model.network.sizes[0])
    for start in range(0, len(table), step):
        values = np.array([column[start : start + step] for column in columns]).T
        parts.append(model.predict(values))
        hashes.append(hash_rows(model.checker.mask_missing_codes(values).T))
        yield Progress(0.7 + 0.3 * start / len(table))
    outputs = np.concatenate([part.outputs for part in parts])
    predictions = model.predictions_from_outputs(
        outputs, RowChecks.concatenate([part.checks for part in parts])
    )
    known = hash_rows([column.values for column in split.dataset.features])[split.train_rows]
    yield Progress(1.0)
    training_overlap = _count_matches(np.concatenate(hashes), known)

    targets, score = find_targets(table, schema, model.task, positions), None
    if targets is not None and (given := ~np.isnan(targets)).any():
        score = model.task.score(None, predictions.y_pred[given], targets[given], int(given.sum()))
    numeric = {p for p, each in zip(positions, schema.features, strict=True) if each.is_numeric}
    notes = tuple(
        note
        for note in table.notes
        if note.name in _REPORTED_NOTES
        and ("column" not in note.values or note.values["column"][0] in numeric)
    )
    return BatchPrediction(
        source, table, model, predictions, targets, score, training_overlap, notes
    )


def read_with_schema(
    schema: Schema, source: Source, options: ReadOptions | None = None
) -> Job[Table]:
    """Read a table that is expected to have the columns of `schema`."""
    options = options or ReadOptions()
    table = yield from read_table(source, options)
    if (refined := _options_from_schema(options, table, schema)) != options:
        table = yield from scale_progress(read_table(source, refined), 1, 1)
    return table


def _options_from_schema(options: ReadOptions, table: Table, schema: Schema) -> ReadOptions:
    """Settle ambiguous read options from the training table: a few rows are too few to tell."""
    if options.header is None:
        options = replace(options, header=infer_header(table, schema))
    if any(note.name is ReadingNote.AMBIGUOUS_NUMBER for note in table.notes):
        options = replace(options, decimal="," if schema.has_decimal_commas else None)
    read_as_missing = {n.values["text"] for n in table.notes if n.name is ReadingNote.WORD_AS_GAP}
    specs = (*schema.features, *schema.targets) if read_as_missing else ()
    known = {category_key(word) for spec in specs for word in spec.categories}
    words = sorted(word for word in read_as_missing if category_key(word) in known)
    return replace(options, keep_words=(*options.keep_words, *words))


def _count_matches(hashes: NDArray[np.uint64], known: NDArray[np.uint64]) -> int:
    """Count the entries of `hashes` that occur in `known`."""
    hashes, known = np.sort(hashes), np.sort(known)
    return int((known[np.minimum(np.searchsorted(known, hashes), len(known) - 1)] == hashes).sum())
