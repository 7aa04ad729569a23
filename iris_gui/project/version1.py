"""Version 1 of the project format, and the way from it to version 2. Neither may change."""

from typing import Any

import numpy as np
from msgspec import Struct

from iris_gui.project import schema
from iris_gui.project.parts import PartReader, require
from iris_gui.tables.dataset import TaskName
from iris_gui.tables.inference.exclusion import ExclusionReason
from iris_gui.tables.table import Content

_ENCODER = ("feature", "level", "fill", "shift", "scale", "low", "high")
_ADDED_TO_ENCODER = {"floor": -1e30, "ceiling": 1e30, "softness": 0.0}


class Column(Struct):
    name: str
    content: Content
    levels: tuple[str, ...]
    flaws: dict[int, str]
    unit: str


class Declared(Struct):
    label: int | None
    ignored: tuple[int, ...]
    class_names: tuple[str, ...]


class Note(Struct):
    kind: str
    values: dict[str, Any]


class Table(Struct):
    name: str
    sample: str
    columns: list[Column]
    declared: Declared
    notes: list[Note]


class Dataset(Struct):
    label: tuple[int, ...]
    classes: tuple[str, ...]
    left_out: dict[int, ExclusionReason]


class Split(Struct):
    dataset: int


class Run(Struct):
    number: int
    name: str
    split: int
    settings: schema.Settings
    """Version 2 only added settings, whose defaults are what version 1 always did."""
    goal: int
    diverged: bool
    edited_at: int | None


class Manifest(schema.Header):
    table: Table
    datasets: list[Dataset]
    splits: list[Split]
    settings: schema.Settings
    runs: list[Run]
    shown: int | None


def to_version_2(old: Manifest, parts: PartReader) -> tuple[schema.Manifest, dict[str, Any]]:
    """The new manifest, and the parts that it needs besides the old file's own."""
    added: dict[str, Any] = {"table.json": _table(old.table)}

    def add(name: str, array: np.ndarray) -> schema.Part:
        added[f"migrated/{name}"] = array
        return f"migrated/{name}"

    datasets, targets = [], {}
    for i, each in enumerate(old.datasets):
        labels = parts.array(f"datasets/{i}/labels.npy", np.intp, None)
        if (key := (each.label, labels.tobytes())) not in targets:  # so that renaming reaches all
            targets[key] = add(f"targets/{i}", np.where(labels < 0, np.nan, labels))
        datasets.append(
            schema.Dataset(
                0, each.label, TaskName.CLASSIFICATION, targets[key], each.classes, each.left_out
            )
        )

    splits = []
    for i, split in enumerate(old.splits):
        users = [run.settings for run in old.runs if run.split == i]
        require(bool(users))
        encoder = {name: f"splits/{i}/{name}.npy" for name in _ENCODER}
        encoder["kind"] = encoder.pop("level")
        inputs = len(parts.array(encoder["feature"], np.intp, None))
        for name, value in _ADDED_TO_ENCODER.items():
            encoder[name] = add(f"{name}/{i}", np.full(inputs, value))
        rows = (f"splits/{i}/train.npy", f"splits/{i}/test.npy")
        record = schema.Encoder(**encoder, lookups=(), projection=None)
        splits.append(
            schema.Split(split.dataset, *rows, record, users[0].precision, users[0].split_seed)
        )

    runs = []
    for i, run in enumerate(old.runs):
        curve = parts.array(f"runs/{i}/curve.npy", float, None, 5)
        # The epoch has moved to the end, after the new held-out error.
        curve = np.column_stack([curve[:, 1:], np.full(len(curve), np.nan), curve[:, 0]])
        states = parts.array(f"runs/{i}/states.npy", float, None, None, None)
        runs.append(
            schema.Run(
                number=run.number,
                name=run.name,
                split=run.split,
                settings=run.settings,
                target_epochs=run.goal,
                curve=add(f"curve/{i}", curve),
                epochs=tuple(parts.array(f"runs/{i}/epochs.npy", np.intp, None).tolist()),
                states=[add(f"states/{i}", states[:, :, None])],  # an ensemble of one
                diverged=run.diverged,
                edited_at=run.edited_at,
            )
        )
    manifest = schema.Manifest(
        old.format, 2, ["table.json"], datasets, splits, old.settings, runs, old.shown, []
    )
    return manifest, added


def _table(old: Table) -> schema.Table:
    columns = [
        schema.Column(c.name, c.content, f"table/{i}.npy", c.levels, c.flaws, c.unit)
        for i, c in enumerate(old.columns)
    ]
    declared = schema.DeclaredRoles(
        old.declared.label, old.declared.ignored, old.declared.class_names
    )
    notes = [schema.Note(note.kind, note.values) for note in old.notes]
    return schema.Table(old.name, old.sample, "table/lines.npy", columns, declared, notes)
