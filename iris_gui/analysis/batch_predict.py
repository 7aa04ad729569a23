"""Batch prediction: applies a model to every row of another table."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from iris_gui.analysis.drift import Drift, measure_drift
from iris_gui.analysis.shapley import Explainer, Explanations, background_rows
from iris_gui.analysis.true_targets import find_targets
from iris_gui.arrays import Floats, Numbers
from iris_gui.jobs import Job, Progress, scale_progress
from iris_gui.network.learner import NetworkStack
from iris_gui.notes import WARNINGS, Note, Problem, ProblemError, ReadingNote, naming_file, note
from iris_gui.parallel.threads import core_count, map_threads
from iris_gui.tables.cells import category_key, is_missing
from iris_gui.tables.column_types.temporal import TemporalSpec
from iris_gui.tables.duplicates import hash_cells, hash_rows
from iris_gui.tables.matching import infer_header, lookalike_categories, match_features
from iris_gui.tables.reading.reader import read_table, reread_categories
from iris_gui.tables.reading.source import Source
from iris_gui.tables.schema import Schema
from iris_gui.tables.table import Column, ReadOptions, Table
from iris_gui.tasks.task import Score
from iris_gui.training.checks import RowChecks
from iris_gui.training.model import Model, Predictions, finite_outputs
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
    features: list[Numbers]
    """Each feature's values, in the model's units and codes."""
    predictions: Predictions
    targets: Numbers | None
    """(rows,) The table's own targets, if it has that column. NaN where missing."""
    score: Score | None
    training_overlap: int
    """How many of the table's rows are identical to a training row."""
    notes: tuple[Note, ...]
    drift: Drift
    explanations: Explanations | None = None
    """Only `explain_batch` works them out."""


def predict_file(
    model: Model, split: Split, source: Source, options: ReadOptions | None = None
) -> Job[BatchPrediction]:
    """Read `source`, match its columns to the model's features and predict every row.

    `split` is used only to compare the rows with those that the model was trained on.
    """
    schema = model.schema
    table = yield from scale_progress(read_with_schema(schema, source, options), 0, 0.7)
    with naming_file(source.name):
        positions, columns = match_features(table, schema)

    predictions = yield from scale_progress(predict_columns(model, columns), 0.7, 0.97)

    hashes = []
    for values in row_blocks(model, columns):
        hashes.append(hash_rows(model.checker.mask_missing_codes(values).T))
        yield Progress(0.97)
    targets, score = find_targets(table, schema, model.task, positions), None
    training_overlap = _count_training_rows(split, np.concatenate(hashes), targets)
    yield Progress(1.0)

    if targets is not None and (given := ~np.isnan(targets)).any():
        score = model.task.score(None, predictions.y_pred[given], targets[given])
    notes = relevant_notes(table, schema, positions, columns)
    drift = measure_drift(split, model.task, columns, predictions.y_pred, targets)
    return BatchPrediction(
        source, table, model, columns, predictions, targets, score, training_overlap, notes, drift
    )


def explain_batch(result: BatchPrediction, split: Split) -> Job[BatchPrediction]:
    """Add every row's Shapley contributions, against typical training rows of `split`."""
    explainer = Explainer(result.model, background_rows(split))
    return replace(result, explanations=(yield from explainer.explain_all(result.features)))


def predict_columns(model: Model, columns: Sequence[Numbers]) -> Job[Predictions]:
    """Predict and check every row, from one array of values for each feature."""
    parts, done = [], 0
    for values in row_blocks(model, columns):
        parts.append(model.predict(values))
        yield Progress((done := done + len(values)) / len(columns[0]))
    outputs = np.concatenate([part.outputs for part in parts])
    checks = RowChecks.concatenate([part.checks for part in parts])
    return model.predictions_from_outputs(outputs, checks)


def predict_outputs(model: Model, columns: Sequence[Numbers]) -> Floats:
    """Return only the calibrated outputs, (rows, outputs), which spares checking the rows."""

    def forward(part: slice) -> Floats:
        networks, outputs = NetworkStack(model.network, model.weights), []
        for values in row_blocks(model, [column[part] for column in columns]):
            inputs = model.encoder.encode(model.checker.mask_missing_codes(values))
            outputs.append(model.combine(finite_outputs(networks, inputs))[0])
        return np.concatenate(outputs)

    count = len(columns[0])
    step = max(_BLOCK_VALUES // len(model.encoder.feature), math.ceil(count / core_count()))
    parts = [slice(start, start + step) for start in range(0, count, step)]
    return np.concatenate(map_threads(forward, parts))


def row_blocks(model: Model, columns: Sequence[Numbers]) -> Iterator[Numbers]:
    """Yield the rows as (rows, features), few enough at a time to keep their inputs small."""
    step = max(128, _BLOCK_VALUES // len(model.encoder.feature))
    for start in range(0, len(columns[0]), step):
        yield np.array([column[start : start + step] for column in columns]).T


def relevant_notes(
    table: Table, schema: Schema, positions: Sequence[int], columns: Sequence[Numbers]
) -> tuple[Note, ...]:
    """Return the notes that bear on the predictions, given what `match_features` found."""
    matched = zip(schema.features, positions, columns, strict=True)
    continuous = [each for each in matched if each[0].is_continuous]
    numeric = {position for spec, position, _ in continuous if not isinstance(spec, TemporalSpec)}
    notes = [
        each
        for each in table.notes
        if each.name in _REPORTED_NOTES
        and ("column" not in each.values or each.values["column"][0] in numeric)
    ]
    for _, position, values in continuous:
        column = table.columns[position]
        if position not in numeric:
            notes += _unread_cells(ReadingNote.BAD_TIME, table, column, values)
        elif column.categories:
            notes += _unread_cells(ReadingNote.BAD_CELL, table, column, values)
    return tuple(notes)


def _unread_cells(name: ReadingNote, table: Table, column: Column, numbers: Numbers) -> list[Note]:
    """Note the cells that gave no number, in a column whose type the reader did not know."""
    lost = np.flatnonzero(np.isnan(numbers) & ~np.isnan(column.values))
    codes, inverse = np.unique(column.values[lost], return_inverse=True)
    is_text = np.array([not is_missing(column.format_value(code)) for code in codes], bool)
    unread = [row for row in column.bad_cells if np.isnan(numbers[row])]
    if not len(bad := np.union1d(lost[is_text[inverse]], np.array(unread, np.intp))):
        return []
    line, text = int(table.lines[bad[0]]), column.cell_text(int(bad[0]))
    return [note(name, column=column.reference, line=line, text=text, count=len(bad))]


def read_with_schema(
    schema: Schema, source: Source, options: ReadOptions | None = None
) -> Job[Table]:
    """Read a table that is expected to have the columns of `schema`."""
    options = options or ReadOptions()
    if bool(source.images) != schema.is_embedded:
        problem = Problem.IMAGES_WANTED if schema.is_embedded else Problem.TABLE_WANTED
        raise ProblemError(problem, file=source.name)
    table = yield from read_table(source, options, for_schema=True)
    if table.is_embedded:
        return table
    if (refined := _options_from_schema(options, table, schema)) != options:
        table = yield from scale_progress(read_table(source, refined, for_schema=True), 1, 1)
    if known := lookalike_categories(table, schema):
        table = yield from scale_progress(reread_categories(source, table, known), 1, 1)
    return table


def _options_from_schema(options: ReadOptions, table: Table, schema: Schema) -> ReadOptions:
    """Settle ambiguous read options from the training table: a few rows are too few to tell."""
    if options.transposed is None and _has_features_in_rows(table, schema):
        return replace(options, transposed=True)
    if options.header is None:
        options = replace(options, header=infer_header(table, schema))
    if any(n.name is ReadingNote.AMBIGUOUS_NUMBER for n in table.notes):
        options = replace(options, decimal="," if schema.has_decimal_commas else None)
    read_as_missing = {n.values["text"] for n in table.notes if n.name is ReadingNote.WORD_AS_GAP}
    specs = (*schema.features, *schema.targets) if read_as_missing else ()
    known = {category_key(word) for spec in specs for word in spec.categories}
    words = sorted(word for word in read_as_missing if category_key(word) in known)
    return replace(options, keep_words=(*options.keep_words, *words))


def _has_features_in_rows(table: Table, schema: Schema) -> bool:
    """Whether the features' names run down the first column, and not along the header."""
    names = {spec.name for spec in schema.features if spec.name}
    if len(names) < 2 or not names.isdisjoint(column.name for column in table.columns[1:]):
        return False
    rows = range(min(len(table), schema.column_count))
    return len(names & set(map(table.columns[0].cell_text, rows))) > len(names) / 2


def _count_training_rows(split: Split, hashes: NDArray[np.uint64], targets: Numbers | None) -> int:
    """Count the rows that have a training row's features and, where they have one, its target."""
    dataset, rows = split.dataset, split.train_rows
    known = hash_rows([column.values for column in dataset.features])[rows]
    if targets is None:
        return _count_matches(hashes, known)
    is_blank, position = np.isnan(targets), len(dataset.features)
    labelled = known + hash_cells(dataset.targets[rows], position)
    with_targets = hashes[~is_blank] + hash_cells(targets[~is_blank], position)
    return _count_matches(hashes[is_blank], known) + _count_matches(with_targets, labelled)


def _count_matches(hashes: NDArray[np.uint64], known: NDArray[np.uint64]) -> int:
    """Count the entries of `hashes` that occur in `known`."""
    hashes, known = np.sort(hashes), np.sort(known)
    return int((known[np.minimum(np.searchsorted(known, hashes), len(known) - 1)] == hashes).sum())
