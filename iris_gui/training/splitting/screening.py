"""Screens a dataset for leaking columns, on the training rows of a split and no others."""

import zlib
from dataclasses import replace
from weakref import WeakKeyDictionary

from iris_gui.jobs import Job
from iris_gui.tables.dataset import Dataset, check_dataset
from iris_gui.tables.inference.exclusion import ExclusionReason
from iris_gui.tables.inference.leaks import LeakKind, find_leaks
from iris_gui.tables.inference.series import shares_only_trend
from iris_gui.tables.table import Table
from iris_gui.training.settings import Settings
from iris_gui.training.splitting.assignment import assign_test_rows, split_key

_latest = WeakKeyDictionary[Table, tuple[object, dict[int, LeakKind]]]()
"""Each table's latest findings, with what they depend on. Every tick makes a new split."""


def screen_leaks(dataset: Dataset, settings: Settings) -> Job[Dataset]:
    """Return the dataset with its leaks listed, and the certain ones excluded unless confirmed.

    It is the same object if nothing changes. Once a table is edited its findings stand, as its
    other decisions do: a corrected label must not bring a leak back.
    """
    table = dataset.table
    if not dataset.screens_leaks or (table.edits and dataset.leaks):
        return dataset
    excluded: dict[int, ExclusionReason] = {
        p: r for p, r in dataset.excluded_columns.items() if r is not ExclusionReason.LEAK
    }
    # Deselected columns are judged too, so that the findings do not depend on the order of ticks.
    unused = {p for p, reason in excluded.items() if reason is not ExclusionReason.DESELECTED}
    unused.update(dataset.target_columns)
    columns = [column for column in table.columns if column.position not in unused]
    train_rows = dataset.rows[~assign_test_rows(dataset, split_key(settings))]
    checksums = (zlib.crc32(each.tobytes()) for each in (train_rows, dataset.targets))
    key = (unused, dataset.task, dataset.group, dataset.near_copies is None, *checksums)
    if _latest.get(table, (None,))[0] != key:
        name = table.columns[dataset.target_columns[0]].name
        found = yield from find_leaks(
            columns, name, dataset.targets, dataset.classes, train_rows, dataset.group_ids
        )
        found = {
            p: kind
            for p, kind in found.items()
            if kind is not LeakKind.PREDICTIVE
            or not shares_only_trend(dataset, table.columns[p], train_rows)
        }
        _latest[table] = key, found
    else:
        found = _latest[table][1]

    if dataset.time and found.get(dataset.time.position or 0) is LeakKind.PREDICTIVE:
        # A target that only rises follows from the date, which is always known.
        found = {p: kind for p, kind in found.items() if p != dataset.time.position}
    certain = {p for p, kind in found.items() if kind is not LeakKind.PREDICTIVE}
    certain -= {*dataset.confirmed_columns, *excluded}
    if len(certain) + len(excluded) + len(dataset.target_columns) < len(table.columns):
        excluded |= dict.fromkeys(sorted(certain), ExclusionReason.LEAK)
    if found == dataset.leaks and excluded == dataset.excluded_columns:
        return dataset
    return check_dataset(replace(dataset, leaks=found, excluded_columns=excluded))


def without_suspects(dataset: Dataset) -> Dataset:
    """Return the dataset without its suspected columns. It may have no feature left."""
    left_out = dict.fromkeys(dataset.suspected_columns, ExclusionReason.DESELECTED)
    return replace(dataset, excluded_columns={**dataset.excluded_columns, **left_out})
