"""Builds a dataset and settings from the command line's options."""

from argparse import Namespace
from dataclasses import fields

from iris_gui.cli.terminal import print_stderr, run_with_progress
from iris_gui.project.read import is_project, open_project
from iris_gui.tables.dataset import Dataset
from iris_gui.tables.editing.choices import with_column_used, with_group, with_missing_values
from iris_gui.tables.inference.make_dataset import make_dataset
from iris_gui.tables.inference.target_values import resolve_columns
from iris_gui.tables.reading.reader import read_table
from iris_gui.tables.reading.source import load_source
from iris_gui.tables.samples import sample_table
from iris_gui.tables.table import ReadOptions
from iris_gui.text.decisions import decision_lines
from iris_gui.training.presets import PRESETS, default_preset
from iris_gui.training.settings import Settings


def read_options(options: Namespace) -> ReadOptions:
    given = {field.name: getattr(options, field.name) for field in fields(ReadOptions)}
    given["keep_words"] = tuple(options.keep_words)
    return ReadOptions(**given)


def load_dataset(options: Namespace) -> Dataset:
    return _apply_overrides(_inferred_dataset(options), options)


def print_decisions(dataset: Dataset) -> None:
    """The column to predict comes first. Check the options before, so that a fault stands alone."""
    print_stderr(*(f"{dataset.table.name}: {line}" for line in decision_lines(dataset)))


def make_settings(options: Namespace, dataset: Dataset) -> Settings:
    given = {field.name: getattr(options, field.name) for field in fields(Settings)}
    preset = PRESETS[options.preset or default_preset(dataset)](dataset)
    return preset.with_changes(
        **{name: value for name, value in given.items() if value is not None}
    )


def _inferred_dataset(options: Namespace) -> Dataset:
    targets = None
    if not options.file:
        table = run_with_progress(sample_table(options.sample))
    elif is_project(options.file):
        dataset = run_with_progress(open_project(options.file)).dataset
        if options.label is None and options.task in (None, dataset.task):
            return dataset
        table, targets = dataset.table, dataset.target_columns
    else:
        table = run_with_progress(read_table(load_source(options.file), read_options(options)))
    if options.label is not None:
        targets = resolve_columns(table, options.label)
    return run_with_progress(make_dataset(table, targets, options.task))


def _apply_overrides(dataset: Dataset, options: Namespace) -> Dataset:
    table = dataset.table
    if options.no_group:
        dataset = with_group(dataset, None)
    elif options.group is not None:
        dataset = with_group(dataset, resolve_columns(table, options.group)[0])
    for names, used in ((options.use, True), (options.leave_out, False)):
        for position in (p for name in names for p in resolve_columns(table, name)):
            dataset = with_column_used(dataset, position, used)
    return (
        with_missing_values(dataset, dataset.suspicious_values) if options.odd_as_gaps else dataset
    )
