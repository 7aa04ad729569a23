"""Shortcuts from text or a sample to a Dataset, and on to a trained run."""

from dataclasses import replace

import numpy as np

from iris_gui.analysis.experiments.linear import linear_outputs
from iris_gui.jobs import run_to_end
from iris_gui.notes import ProblemError
from iris_gui.tables.inference.make_dataset import make_dataset
from iris_gui.tables.inference.target_values import resolve_columns
from iris_gui.tables.reading.reader import read_table
from iris_gui.tables.reading.source import Source
from iris_gui.tables.samples import sample_table, sample_text
from iris_gui.tables.table import ReadOptions
from iris_gui.training.presets import PRESETS, default_preset
from iris_gui.training.run import start_run, train
from iris_gui.training.snapshot import take_snapshot
from iris_gui.training.splitting.split import split_dataset


def table_of(content, **options):
    raw = content if isinstance(content, bytes) else content.encode()
    return run_to_end(read_table(Source("table.csv", raw), ReadOptions(**options)))


def dataset_of(content, label=None, **options):
    table = table_of(content, **options)
    return run_to_end(make_dataset(table, resolve_columns(table, label) if label else None))


def sample(name):
    return run_to_end(make_dataset(run_to_end(sample_table(name))))


def untrained(dataset, name=None, weights=None, **changes):
    settings = PRESETS[name or default_preset(dataset)](dataset).with_changes(**changes)
    return start_run(run_to_end(split_dataset(dataset, settings)), settings, weights)


def trained(dataset, name=None, weights=None, **changes):
    return take_snapshot(run_to_end(train(untrained(dataset, name, weights, **changes))))


def days_after(start, offsets):
    return np.datetime64(start) + np.asarray(offsets).astype("timedelta64[D]")


def text_of(**columns):
    """A CSV with these columns."""
    rows = [columns, *zip(*columns.values(), strict=True)]
    return "".join(",".join(map(str, row)) + "\n" for row in rows)


def noise(rows, features, signal=0.0):
    """Two classes, which depend on the first feature as far as `signal` says."""
    random = np.random.default_rng(1)
    values = random.normal(size=(rows, features))
    labels = signal * values[:, 0] + random.normal(size=rows) > 0
    return dataset_of(
        "\n".join(",".join(map(str, [*v, k])) for v, k in zip(values, labels, strict=True))
    )


def slope_text(rows, seed=0):
    """A number to predict: 50 + 10 * x, give or take 2. `other` has no bearing on it."""
    x, other, error = np.random.default_rng(seed).normal(size=(3, rows)).round(4)
    return text_of(x=x, other=other, target=(50 + 10 * x + 2 * error).round(4))


def patients(count=40, visits=5):
    """Each patient's visits are alike, and the class is a matter of chance."""
    random = np.random.default_rng(2)
    who = random.permutation(np.repeat(np.arange(count), visits))
    values = random.normal(size=(4, count))[:, who] + random.normal(0, 0.02, (4, len(who)))
    measured = dict(zip("abcd", values.round(4), strict=True))
    arms = np.array(["drug", "placebo"])[who % 2]
    return dataset_of(text_of(patient=[f"P{n}" for n in who], **measured, arm=arms), "arm")


def with_values(dataset, rows, value):
    """The same dataset, with every measurement of these rows replaced."""
    columns = list(dataset.table.columns)
    for column in dataset.features:
        values = column.values.copy()
        values[rows] = value if column.is_numeric else 0
        columns[column.position] = replace(column, values=values)
    return replace(dataset, table=replace(dataset.table, columns=tuple(columns)))


def write_blobs(path, rows, features, classes=3, seed=0):
    """A CSV of overlapping clouds of points, one for each class."""
    random = np.random.default_rng(seed)
    centres = random.normal(size=(classes, features)) * 2.5 / features**0.5
    with path.open("w", encoding="utf-8") as file:
        file.write(",".join(f"m{i}" for i in range(features)) + ",kind\n")
        for start in range(0, rows, 20_000):
            labels = random.integers(classes, size=min(20_000, rows - start))
            values = centres[labels] + random.normal(size=(len(labels), features))
            np.savetxt(file, np.column_stack([values, labels]), "%.4f," * features + "c%d")
    return path


def article_file():
    """Iris as the article's program reads it: no header, and a code in place of each name."""
    text = sample_text("iris").partition("\n")[2]
    for name, code in (("setosa", "1.0,1.0"), ("versicolor", "1.0,0.0"), ("virginica", "0.0,0.0")):
        text = text.replace(name, code)
    return text.replace(",", ", ")


def problem_of(work, *arguments, **options):
    """The Note of the problem that `work` must raise."""
    try:
        work(*arguments, **options)
    except ProblemError as problem:
        return problem.note
    raise AssertionError("no problem was raised")


def dataset_from_array(values, classes=None):
    """The last column is a number to predict, unless `classes` are given for the rows."""
    rows = [[f"{value:.9g}" for value in row] for row in values]
    if classes is not None:
        rows = [[*row, f"kind {int(label)}"] for row, label in zip(rows, classes, strict=True)]
    names = [f"x{column}" for column in range(len(rows[0]) - 1)]
    return dataset_of("\n".join(",".join(row) for row in [[*names, "y"], *rows]), "y")


def spectra(rows=60, wavelengths=80):
    """The target is the height of one faint band, on a baseline that shifts and tilts."""
    random, axis = np.random.default_rng(0), np.linspace(0, 1, wavelengths)
    level, tilt, height = random.normal(size=(3, rows, 1))
    values = level + tilt * axis + 0.03 * height * np.exp(-np.square(10 * axis - 5))
    return dataset_from_array(np.hstack([values + random.normal(0, 0.002, values.shape), height]))


def linear_predictions(dataset, train_rows, test_rows):
    task, outputs = run_to_end(linear_outputs(dataset, train_rows, test_rows))
    return task.decode(outputs)
