"""Makes a Project of a manifest and its parts, checking that they agree with each other."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import TypeVar

import numpy as np
from msgspec.structs import asdict

from iris_gui.analysis.experiments.cross_validation import COMPARED_MODELS, CrossValidation
from iris_gui.analysis.experiments.importance import PermutationImportance
from iris_gui.analysis.experiments.rate_sweep import RATE_COUNT, RateSweep
from iris_gui.analysis.experiments.record import Experiment, ExperimentName, Outcome
from iris_gui.analysis.experiments.seed_sweep import SeedSweep
from iris_gui.analysis.experiments.subsampling import Subsample
from iris_gui.arrays import Numbers
from iris_gui.jobs import Job, Progress, run_to_end, scale_progress
from iris_gui.notes import Note, ProblemError, ReadingNote
from iris_gui.project import schema
from iris_gui.project.parts import PartReader, damaged_on, require
from iris_gui.project.project import Project, SavedRun
from iris_gui.project.stored_checkpoints import read_checkpoints
from iris_gui.project.stored_model import read_calibration, read_encoder, read_fit
from iris_gui.project.version2.calibration import calibrate_as_version_2
from iris_gui.project.version2.fitting import fit_as_version_2
from iris_gui.tables import limits
from iris_gui.tables.column_types.categorical import are_indices
from iris_gui.tables.dataset import Dataset, GroupColumn, SplitKey, TaskName, check_dataset
from iris_gui.tables.embedding.backbone import FEATURE_COUNT
from iris_gui.tables.embedding.table import FIRST_FEATURE
from iris_gui.tables.inference.exclusion import ExclusionReason
from iris_gui.tables.inference.leaks import LeakKind
from iris_gui.tables.table import (
    Column,
    DeclaredRoles,
    ReadOptions,
    SourceDigest,
    Table,
    TableEdits,
    UnplacedEdits,
)
from iris_gui.tables.time_order import TimeOrder
from iris_gui.tasks.task import Metric
from iris_gui.text.notes import note_text
from iris_gui.training.checkpoints import weights_only
from iris_gui.training.evaluator import METRICS
from iris_gui.training.first_updates import FirstUpdates
from iris_gui.training.run import EPOCH, Run
from iris_gui.training.settings import CHOICES, Settings
from iris_gui.training.splitting.forward import folds_look_forwards
from iris_gui.training.splitting.split import Split, folds_key

T = TypeVar("T")


def rebuild(manifest: schema.Manifest, parts: PartReader) -> Job[Project]:
    tables = []
    for name in manifest.tables:
        tables.append(
            (yield from scale_progress(_table(parts.record(name, schema.Table), parts), 0, 0.7))
        )
    datasets = [_dataset(each, _at(tables, each.table), parts) for each in manifest.datasets]
    splits = []
    for index, record in enumerate(manifest.splits):
        own_runs = [run for run in manifest.runs if run.split == index]
        splits.append(_split(record, _at(datasets, record.dataset), own_runs, parts))
        yield Progress(0.7)
    runs = []
    for each in manifest.runs:
        runs.append(SavedRun(each.number, _run(each, _at(splits, each.split), parts), each.name))
        yield Progress(0.7 + 0.3 * len(runs) / len(manifest.runs))
    require(len({saved.number for saved in runs}) == len(runs) and 0 <= manifest.noise <= 1)
    experiments = [_experiment(e, _at(datasets, e.dataset), parts) for e in manifest.experiments]
    shown = next((saved for saved in runs if saved.number == manifest.shown), None)
    dataset = shown.run.split.dataset if shown else _at(datasets, 0)
    latest = _at(datasets, manifest.newer or 0)
    return Project(
        dataset,
        _settings(manifest.settings),
        tuple(runs),
        shown.number if shown else None,
        tuple(experiments),
        manifest.noise,
        None if latest.table is dataset.table else latest,
    )


def _at(items: Sequence[T], index: int) -> T:
    require(0 <= index < len(items))
    return items[index]


def _table(record: schema.Table, parts: PartReader) -> Job[Table]:
    lines, columns = parts.cells(record.lines, np.int32, None), []
    limits.check_shape(len(lines), len(record.columns))
    for position, stored in enumerate(record.columns):
        columns.append(_column(stored, position, len(lines), parts))
        yield Progress(position / len(record.columns))
    with damaged_on(ValueError, LookupError, TypeError):
        notes = tuple(Note(ReadingNote(note.name), note.values) for note in record.notes)
        require(all(map(note_text, notes)))
    options = ReadOptions(**asdict(record.read_options))
    declared = DeclaredRoles(**asdict(record.declared))
    edits = _edits(record.edits, len(columns), parts) if record.edits else TableEdits()
    sources = tuple(SourceDigest(each.name, each.content) for each in record.sources)
    return Table(
        record.name,
        tuple(columns),
        lines,
        options,
        declared,
        notes,
        (),
        record.sample,
        edits,
        sources,
        _thumbnails(record, columns, parts),
    )


def _column(record: schema.Column, position: int, row_count: int, parts: PartReader) -> Column:
    values = parts.cells(record.values, float, row_count)
    column = Column(
        position,
        record.name,
        record.content,
        values,
        record.categories,
        record.bad_cells,
        record.unit,
        record.missing_codes,
        parts.buffer(record.values),
        record.day_first,
    )
    require(column.spec.are_valid(values))
    require(all(0 <= row < row_count for row in record.bad_cells))
    return column


def _thumbnails(record: schema.Table, columns: list[Column], parts: PartReader) -> dict[str, bytes]:
    thumbnails = {key: parts.file(name) for key, name in record.thumbnails.items()}
    if thumbnails:
        from iris_gui.tables.embedding.pixels import open_thumbnail  # Pillow is slow to import

        require(len(columns) == FIRST_FEATURE + FEATURE_COUNT)
        with damaged_on(Exception):  # the decoders fail in a dozen ways
            for thumbnail in filter(None, thumbnails.values()):  # a blank row's is empty
                open_thumbnail(thumbnail)
    return thumbnails


def _edits(record: schema.TableEdits, column_count: int, parts: PartReader) -> TableEdits:
    originals = {(line, position): text for line, position, text in record.originals}
    positions = {*record.retyped, *(position for _, position in originals)}
    require(all(0 <= position < column_count for position in positions))
    require(record.first_added_line is None or 0 < record.first_added_line < 2**31)
    require(all(0 <= line < 2**31 for line, _ in originals))
    excluded = parts.array(record.excluded_lines, np.int32, None)
    unplaced = tuple(_unplaced(each, parts) for each in record.unplaced)
    return TableEdits(
        excluded, record.first_added_line, originals, frozenset(record.retyped), unplaced
    )


def _unplaced(record: schema.Unplaced, parts: PartReader) -> UnplacedEdits:
    require(not (record.rows.edits and record.rows.edits.unplaced))
    rows = run_to_end(_table(record.rows, parts))
    cells = {(line, position): text for line, position, text in record.cells}
    require({line for line, _ in cells} <= set(rows.lines.tolist()))
    for position in {*record.is_feature, *(p for _, p in cells), record.id_column or 0}:
        _at(rows.columns, position)
    return UnplacedEdits(
        rows,
        cells,
        record.is_feature,
        parts.array(record.is_unique, bool, len(rows)),
        parts.array(record.suggested_lines, np.int32, len(rows)),
        record.id_column,
    )


def _dataset(record: schema.Dataset, table: Table, parts: PartReader) -> Dataset:
    targets = parts.cells(record.targets, float, len(table))
    group = GroupColumn(**asdict(record.group)) if record.group else None
    for position in (
        *record.target_columns,
        *record.excluded_columns,
        group.position if group else 0,
    ):
        _at(table.columns, position)
    require(bool(record.target_columns) and len(record.classes) <= limits.MAX_CLASSES)
    require(bool(record.classes) == (record.task is TaskName.CLASSIFICATION))
    is_number = table.columns[record.target_columns[0]].is_quantity and not np.isinf(targets).any()
    require(are_indices(targets, len(record.classes)) if record.classes else is_number)
    time = TimeOrder(record.time.position) if record.time else None
    _at(table.columns, time.position or 0 if time else 0)
    for position in (*record.leaks, *record.confirmed):
        _at(table.columns, position)
    for position, reason in record.excluded_columns.items():
        kind = record.leaks.get(position, LeakKind.PREDICTIVE)
        require(reason is not ExclusionReason.LEAK or kind is not LeakKind.PREDICTIVE)
    near_copies = None
    if record.near_copies:
        near_copies = parts.array(record.near_copies, np.intp, 2, None)
        require(((near_copies >= 0) & (near_copies < len(table))).all())
    assignments = {
        SplitKey(each.test_fraction, each.seed, each.in_time): parts.array(
            each.rows, np.int8, len(table)
        )
        for each in record.assignments
    }
    dataset = Dataset(
        table,
        record.target_columns,
        record.task,
        targets,
        record.classes,
        record.excluded_columns,
        group,
        assignments,
        time=time,
        near_copies=near_copies,
        screens_leaks=record.screens_leaks,
        leaks=record.leaks,
        confirmed_columns=frozenset(record.confirmed),
    )
    with damaged_on(ProblemError):
        return check_dataset(dataset)


def _split(
    record: schema.Split, dataset: Dataset, runs: list[schema.Run], parts: PartReader
) -> Split:
    """`runs` are those on this split."""
    train, test = (parts.indices(n, 0, len(dataset.table)) for n in (record.train, record.test))
    require(not np.isnan(dataset.targets[np.append(train, test)]).any())
    require((np.diff(test) > 0).all())  # they are looked up by bisection
    require(record.precision in CHOICES["precision"] and record.seed >= 0)
    encoder = read_encoder(record.encoder, dataset, parts)
    in_time = any(run.settings.split == "time" for run in runs)
    split = Split(dataset, train, test, encoder, record.precision, record.seed, in_time)
    keys = {folds_key(_settings(run.settings)) for run in runs}
    if record.fit is None:
        return replace(split, stored=fit_as_version_2(split, keys))
    return replace(split, stored=read_fit(record.fit, split, keys, parts))


def _run(record: schema.Run, split: Split, parts: PartReader) -> Run:
    settings, epochs = _settings(record.settings), record.epochs
    with damaged_on(ProblemError):
        weight_count = split.network(settings).weight_count
    shape = split.network_count(settings), weight_count
    states = read_checkpoints(record.states, settings, shape, parts)
    curve = parts.array(record.curve, float, None, len(METRICS) + 1)
    require(len(states) == len(epochs) > 0 < len(curve))
    require(epochs[0] == curve[0, EPOCH] == 0 and epochs[-1] == curve[-1, EPOCH])
    require(all(a < b for a, b in pairwise(epochs)) and (np.diff(curve[:, EPOCH]) > 0).all())
    require(epochs[-1] <= record.target_epochs < 2**31 and settings.precision == split.precision)
    require(record.best_epoch in (None, *epochs))
    require(record.threshold is None or 0 < record.threshold < 1)
    require(0 <= record.optimiser_reset_at < 2**31)
    calibration = None
    if record.calibration:
        calibration = read_calibration(record.calibration, len(split.dataset.classes))
    return Run(
        split,
        settings,
        record.target_epochs,
        curve,
        epochs,
        states,
        FirstUpdates(split, settings, weights_only(states[0])),
        record.diverged,
        record.edited_at,
        record.best_epoch,
        record.threshold,
        record.is_warm_started,
        record.optimiser_reset_at,
        stored_calibration=calibration,
        calibrator=calibrate_as_version_2 if record.calibration_rules == 2 else None,
    )


def _settings(record: schema.Settings) -> Settings:
    with damaged_on(ValueError, ProblemError):
        return Settings(**asdict(record))


def _experiment(record: schema.Experiment, dataset: Dataset, parts: PartReader) -> Experiment:
    stored, settings = record.outcome, _settings(record.settings)
    outcome: Outcome
    if isinstance(stored, schema.Rates):
        rates = parts.array(stored.rates, float, RATE_COUNT)
        epochs = parts.indices(stored.epochs, 0, 2**31)
        errors = parts.array(stored.errors, float, len(epochs), RATE_COUNT)
        require(len(stored.verdicts) == RATE_COUNT > stored.best >= 0 and (rates > 0).all())
        name = ExperimentName.RATES
        outcome = RateSweep(
            rates, epochs, errors, stored.validation_rows, stored.verdicts, stored.best
        )
    elif isinstance(stored, schema.Starts):
        require(bool(stored.scores))
        name = ExperimentName.STARTS
        outcome = SeedSweep(stored.scores, stored.total, settings.epochs)
    elif isinstance(stored, schema.Folds):
        name, in_time = ExperimentName.FOLDS, folds_look_forwards(dataset, settings)
        outcome = replace(_cross_validation(stored, dataset, parts), in_time=in_time)
    else:
        losses = parts.array(stored.losses, float, len(dataset.features), None)
        require(losses.size > 0 and np.isfinite(losses).all())
        metric = stored.metric or (Metric.ACCURACY if dataset.classes else Metric.RMSE)
        name, outcome = (
            ExperimentName.IMPORTANCE,
            PermutationImportance(losses, stored.rows, metric),
        )
    if record.subsample:
        subsample = Subsample(*record.subsample)
        require(0 < subsample.rows < subsample.available <= len(dataset.table))
        outcome = replace(outcome, subsample=subsample)
    require(record.trained_epochs is None or 0 < record.trained_epochs < 2**31)
    require(record.threshold is None or 0 < record.threshold < 1)
    return Experiment(
        name,
        dataset,
        settings,
        outcome,
        record.weights_checksum,
        record.split_checksum,
        record.trained_epochs,
        record.threshold,
    )


def _cross_validation(stored: schema.Folds, dataset: Dataset, parts: PartReader) -> CrossValidation:
    sizes = parts.indices(stored.sizes, 1, len(dataset.table))
    rows = parts.indices(stored.rows, 0, len(dataset.table), int(sizes.sum()))
    predictions = parts.array(stored.predictions, float, len(COMPARED_MODELS), len(rows))
    require(np.isfinite(predictions).all() and not np.isnan(dataset.targets[rows]).any())
    require(not dataset.classes or are_indices(predictions, len(dataset.classes)))

    def probabilities(part: schema.Part | None, *shape: int) -> Numbers | None:
        if not part:
            return None
        array = parts.array(part, float, *shape)
        require(bool(dataset.classes) and np.isfinite(array).all())
        return array

    validation = CrossValidation(
        sizes,
        rows,
        predictions,
        probabilities(stored.probabilities, 2, len(rows)),
        linear_probabilities=probabilities(stored.linear_probabilities, len(rows)),
        class_probabilities=probabilities(
            stored.class_probabilities, 2, len(rows), len(dataset.classes)
        ),
        ablated=_cross_validation(stored.ablated, dataset, parts) if stored.ablated else None,
        suspects=stored.suspects,
    )
    if not (stored.removed_rows and stored.removed_predictions):
        return validation
    removed = parts.indices(stored.removed_rows, 0, len(dataset.table))
    removed_predictions = parts.array(stored.removed_predictions, float, len(removed))
    require(np.isfinite(removed_predictions).all())
    return replace(validation, removed_rows=removed, removed_predictions=removed_predictions)
