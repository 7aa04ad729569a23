"""Turns a project into a manifest and parts, and saves them as a zip."""

import zipfile
from dataclasses import asdict, fields
from pathlib import Path

import numpy as np

from iris_gui.analysis.experiments.folds import Validation
from iris_gui.analysis.experiments.rates import Rates
from iris_gui.analysis.experiments.starts import Starts
from iris_gui.jobs import Job, Progress
from iris_gui.notes import concerning
from iris_gui.project import schema
from iris_gui.project.atomic import replacing
from iris_gui.project.parts import Catalogue, as_json, check_size
from iris_gui.project.project import KeptRun, Outcome, Project
from iris_gui.project.versions import bases_of
from iris_gui.tables.dataset import Dataset
from iris_gui.tables.table import Mends, Table
from iris_gui.training.inputs.encoder import Encoder
from iris_gui.training.splitting.split import Split

_STATE_BLOCK_BYTES = 1 << 17


def save_project(project: Project, path: Path) -> Job[None]:
    with concerning(path.name):
        manifest = as_json(describe(project, catalogue := Catalogue()))
        with replacing(path) as file, zipfile.ZipFile(file, "w") as archive:
            archive.writestr(schema.MANIFEST, manifest, zipfile.ZIP_DEFLATED, compresslevel=1)
            for done, (name, write) in enumerate(catalogue.parts.items()):
                with archive.open(name, "w", force_zip64=True) as part:
                    write(part)
                yield Progress(done / len(catalogue.parts))
            check_size(sum(part.file_size for part in archive.infolist()), schema.MAX_MEGABYTES)


def describe(project: Project, catalogue: Catalogue) -> schema.Manifest:
    """Whatever several runs share is stored once."""
    catalogue.begin()
    splits = list(dict.fromkeys(kept.run.split for kept in project.runs))
    experiments = [each for each in project.experiments if each.is_finished]
    used = [split.dataset for split in splits] + [each.dataset for each in experiments]
    datasets = list(dict.fromkeys([project.dataset, project.latest, *used]))
    tables = list(dict.fromkeys(dataset.table for dataset in datasets))
    bases = bases_of([*used, *datasets])  # the runs' first, since those stay from edit to edit
    manifest = schema.Manifest(
        format=schema.FORMAT,
        version=schema.VERSION,
        tables=[
            catalogue.record(
                (table, bases[table].table), _table(table, bases[table].table, catalogue)
            )
            for table in tables
        ],
        datasets=[
            _dataset(each, tables.index(each.table), bases[each.table], catalogue)
            for each in datasets
        ],
        splits=[_split(each, datasets.index(each.dataset), catalogue) for each in splits],
        settings=schema.Settings(**vars(project.settings)),
        runs=[_run(kept, splits.index(kept.run.split), catalogue) for kept in project.runs],
        shown=project.shown,
        experiments=[
            schema.Experiment(
                datasets.index(each.dataset),
                schema.Settings(**vars(each.settings)),
                _outcome(each.outcome, catalogue),
                each.weights_checksum,
            )
            for each in experiments
        ],
        noise=project.noise,
        newer=datasets.index(project.newer) if project.newer else None,
    )
    check_size(catalogue.size, schema.MAX_MEGABYTES)  # never write what could not be opened
    return manifest


def _table(table: Table, base: Table, catalogue: Catalogue) -> schema.Table:
    columns = [
        schema.Column(
            c.name,
            c.content,
            catalogue.like(c.values, base.columns[c.position].values),
            c.words,
            dict(c.flaws),
            c.unit,
            c.gap_codes,
        )
        for c in table.columns
    ]
    return schema.Table(
        table.name,
        table.sample,
        catalogue.like(table.lines, base.lines),
        columns,
        schema.Declared(**asdict(table.declared)),
        [schema.Note(note.name, dict(note.values)) for note in table.notes],
        schema.ReadOptions(**asdict(table.read_with)),
        _mends(table.mends, catalogue) if table.mends else None,
    )


def _mends(mends: Mends, catalogue: Catalogue) -> schema.Mends:
    originals = [(line, position, text) for (line, position), text in mends.originals.items()]
    left_out = catalogue.array(mends.left_out)
    return schema.Mends(left_out, mends.first_added, originals, sorted(mends.retyped))


def _dataset(dataset: Dataset, table: int, base: Dataset, catalogue: Catalogue) -> schema.Dataset:
    return schema.Dataset(
        table,
        dataset.target_columns,
        dataset.task,
        catalogue.like(dataset.targets, base.targets),
        dataset.classes,
        dict(dataset.left_out),
        schema.Group(**asdict(dataset.group)) if dataset.group else None,
        tuple(schema.Sides(*key, catalogue.array(sides)) for key, sides in dataset.sides.items()),
    )


def _split(split: Split, dataset: int, catalogue: Catalogue) -> schema.Split:
    encoder = {f.name: catalogue.array(getattr(split.encoder, f.name)) for f in fields(Encoder)}
    train, test = (catalogue.array(rows, np.int32) for rows in (split.train_rows, split.test_rows))
    return schema.Split(dataset, train, test, encoder, split.precision, split.seed)


def _run(kept: KeptRun, split: int, catalogue: Catalogue) -> schema.Run:
    run = kept.run
    if isinstance(run.states, np.ndarray):
        states = [catalogue.array(run.states)]
    else:  # in blocks, so that while it trains only the last is new each time
        step = max(1, _STATE_BLOCK_BYTES // run.states[0].nbytes)
        states = [
            catalogue.arrays(run.states[i : i + step]) for i in range(0, len(run.epochs), step)
        ]
    return schema.Run(
        number=kept.number,
        name=kept.name,
        split=split,
        settings=schema.Settings(**vars(run.settings)),
        goal=max(run.goal, run.epoch),
        curve=catalogue.array(run.curve),
        epochs=run.epochs,
        states=states,
        diverged=run.diverged,
        edited_at=run.edited_at,
        best_epoch=run.best_epoch,
        threshold=run.threshold,
        is_carried_on=run.is_carried_on,
    )


def _outcome(
    outcome: Outcome, catalogue: Catalogue
) -> schema.Rates | schema.Starts | schema.Folds | schema.Importance:
    part = catalogue.array
    if isinstance(outcome, Rates):
        arrays = part(outcome.rates), part(outcome.epochs), part(outcome.errors)
        return schema.Rates(*arrays, outcome.held_out, outcome.paces, outcome.best)
    if isinstance(outcome, Starts):
        return schema.Starts(outcome.tallies, outcome.total)
    if isinstance(outcome, Validation):
        return schema.Folds(part(outcome.sizes), part(outcome.rows), part(outcome.predictions))
    return schema.Importance(part(outcome.losses), outcome.rows)
