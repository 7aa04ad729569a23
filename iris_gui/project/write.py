"""Turns a project into a manifest and parts, and saves them as a zip."""

import zipfile
from dataclasses import asdict
from pathlib import Path

import numpy as np

from iris_gui.analysis.experiments.cross_validation import CrossValidation
from iris_gui.analysis.experiments.rate_sweep import RateSweep
from iris_gui.analysis.experiments.record import Outcome
from iris_gui.analysis.experiments.seed_sweep import SeedSweep
from iris_gui.jobs import Job, Progress
from iris_gui.notes import naming_file
from iris_gui.project import schema
from iris_gui.project.atomic import atomic_write
from iris_gui.project.parts import PartWriter, as_json, check_size
from iris_gui.project.project import Project, SavedRun
from iris_gui.project.stored_checkpoints import write_checkpoints
from iris_gui.project.stored_model import write_calibration, write_encoder, write_fit
from iris_gui.project.table_versions import find_bases
from iris_gui.project.version2.calibration import calibrate_as_version_2
from iris_gui.tables.dataset import Dataset
from iris_gui.tables.table import Table, TableEdits, UnplacedEdits
from iris_gui.training.splitting.split import Split


def save_project(project: Project, path: Path) -> Job[None]:
    with naming_file(path.name):
        manifest = as_json(build_manifest(project, writer := PartWriter()))
        with atomic_write(path) as file, zipfile.ZipFile(file, "w") as archive:
            archive.writestr(schema.MANIFEST, manifest, zipfile.ZIP_DEFLATED, compresslevel=1)
            for done, (name, write) in enumerate(writer.parts.items()):
                with archive.open(name, "w", force_zip64=True) as part:
                    write(part)
                yield Progress(done / len(writer.parts))
            check_size(sum(part.file_size for part in archive.infolist()), schema.MAX_MEGABYTES)


def build_manifest(project: Project, writer: PartWriter) -> schema.Manifest:
    """Whatever several runs share is stored once."""
    writer.begin()
    splits = list(dict.fromkeys(saved.run.split for saved in project.runs))
    experiments = [each for each in project.experiments if each.is_finished]
    used = [split.dataset for split in splits] + [each.dataset for each in experiments]
    datasets = list(dict.fromkeys([project.dataset, project.latest, *used]))
    tables = list(dict.fromkeys(dataset.table for dataset in datasets))
    bases = find_bases([*used, *datasets])  # the runs' first, since those stay from edit to edit
    manifest = schema.Manifest(
        format=schema.FORMAT,
        version=schema.VERSION,
        tables=[
            writer.record((table, bases[table].table), _table(table, bases[table].table, writer))
            for table in tables
        ],
        datasets=[
            _dataset(each, tables.index(each.table), bases[each.table], writer) for each in datasets
        ],
        splits=[_split(each, datasets.index(each.dataset), project, writer) for each in splits],
        settings=schema.Settings(**vars(project.settings)),
        runs=[_run(saved, splits.index(saved.run.split), writer) for saved in project.runs],
        shown=project.shown,
        experiments=[
            schema.Experiment(
                datasets.index(each.dataset),
                schema.Settings(**vars(each.settings)),
                _outcome(each.outcome, writer),
                each.weights_checksum,
                each.split_checksum,
                each.trained_epochs,
                each.threshold,
                each.outcome.subsample,
            )
            for each in experiments
        ],
        noise=project.noise,
        newer=datasets.index(project.newer) if project.newer else None,
    )
    check_size(writer.size, schema.MAX_MEGABYTES)  # never write what could not be opened
    return manifest


def _table(table: Table, base: Table, writer: PartWriter) -> schema.Table:
    columns = [
        schema.Column(
            c.name,
            c.content,
            writer.patch(c.values, base.columns[c.position].values),
            c.categories,
            dict(c.bad_cells),
            c.unit,
            c.missing_codes,
            c.day_first,
        )
        for c in table.columns
    ]
    return schema.Table(
        table.name,
        table.sample,
        writer.patch(table.lines, base.lines),
        columns,
        schema.DeclaredRoles(**asdict(table.declared)),
        [schema.Note(note.name, dict(note.values)) for note in table.notes],
        schema.ReadOptions(**asdict(table.read_options)),
        _edits(table.edits, writer) if table.edits else None,
        sources=[schema.SourceDigest(each.name, each.content) for each in table.sources],
        thumbnails={key: writer.file(each, ".image") for key, each in table.thumbnails.items()},
    )


def _edits(edits: TableEdits, writer: PartWriter) -> schema.TableEdits:
    originals = [(line, position, text) for (line, position), text in edits.originals.items()]
    left_out = writer.array(edits.excluded_lines)
    unplaced = [_unplaced(each, writer) for each in edits.unplaced]
    return schema.TableEdits(
        left_out, edits.first_added_line, originals, sorted(edits.retyped), unplaced
    )


def _unplaced(edits: UnplacedEdits, writer: PartWriter) -> schema.Unplaced:
    return schema.Unplaced(
        _table(edits.rows, edits.rows, writer),
        [(line, position, text) for (line, position), text in edits.cells.items()],
        dict(edits.is_feature),
        writer.array(edits.is_unique),
        writer.array(edits.suggested_lines),
        edits.id_column,
    )


def _dataset(dataset: Dataset, table: int, base: Dataset, writer: PartWriter) -> schema.Dataset:
    return schema.Dataset(
        table,
        dataset.target_columns,
        dataset.task,
        writer.patch(dataset.targets, base.targets),
        dataset.classes,
        dict(dataset.excluded_columns),
        schema.Group(**asdict(dataset.group)) if dataset.group else None,
        tuple(
            schema.Assignment(key.test_fraction, key.seed, writer.array(assignment), key.in_time)
            for key, assignment in dataset.assignments.items()
        ),
        time=schema.Time(dataset.time.position) if dataset.time else None,
        near_copies=None if dataset.near_copies is None else writer.array(dataset.near_copies),
        screens_leaks=dataset.screens_leaks,
        leaks=dict(dataset.leaks),
        confirmed=sorted(dataset.confirmed_columns),
    )


def _split(split: Split, dataset: int, project: Project, writer: PartWriter) -> schema.Split:
    train, test = (writer.array(rows, np.int32) for rows in (split.train_rows, split.test_rows))
    encoder = write_encoder(split.encoder, writer)
    run_settings = [saved.run.settings for saved in project.runs if saved.run.split is split]
    fit = write_fit(split, run_settings, writer)
    return schema.Split(dataset, train, test, encoder, split.precision, split.seed, fit)


def _run(saved: SavedRun, split: int, writer: PartWriter) -> schema.Run:
    run = saved.run
    return schema.Run(
        number=saved.number,
        name=saved.name,
        split=split,
        settings=schema.Settings(**vars(run.settings)),
        target_epochs=max(run.target_epochs, run.epoch),
        curve=writer.array(run.curve),
        epochs=run.checkpoint_epochs,
        states=write_checkpoints(run.states, writer),
        diverged=run.diverged,
        edited_at=run.edited_at,
        best_epoch=run.best_epoch,
        threshold=run.threshold,
        is_warm_started=run.is_warm_started,
        optimiser_reset_at=run.optimiser_reset_at,
        calibration=write_calibration(run),
        calibration_rules=2 if run.calibrator is calibrate_as_version_2 else 3,
    )


def _outcome(
    outcome: Outcome, writer: PartWriter
) -> schema.Rates | schema.Starts | schema.Folds | schema.Importance:
    part = writer.array
    if isinstance(outcome, RateSweep):
        arrays = part(outcome.rates), part(outcome.epochs), part(outcome.errors)
        return schema.Rates(*arrays, outcome.validation_rows, outcome.verdicts, outcome.best)
    if isinstance(outcome, SeedSweep):
        return schema.Starts(outcome.scores, outcome.total)
    if isinstance(outcome, CrossValidation):
        return _folds(outcome, writer)
    return schema.Importance(part(outcome.losses), outcome.rows, outcome.metric)


def _folds(validation: CrossValidation, writer: PartWriter) -> schema.Folds:
    def optional(array: np.ndarray | None) -> schema.Part | None:
        return None if array is None or not array.size else writer.array(array)

    return schema.Folds(
        writer.array(validation.fold_sizes),
        writer.array(validation.rows),
        writer.array(validation.predictions),
        optional(validation.probabilities),
        optional(validation.removed_rows),
        optional(validation.removed_predictions),
        optional(validation.linear_probabilities),
        optional(validation.class_probabilities),
        _folds(validation.ablated, writer) if validation.ablated else None,
        validation.suspects,
    )
