"""How often each 95% interval holds, each false "it beats" is avoided, and each range holds.

    python -m tests.benchmarks.coverage

The first part has made-up predictions. The others train real networks on made-up tables.
"""

import numpy as np

from iris_gui.analysis.experiments.cross_validation import compare_models, cross_validate
from iris_gui.jobs import run_to_end
from iris_gui.tasks.intervals import wilson_interval
from iris_gui.training.presets import general
from tests.making import dataset_of, text_of, trained
from tests.simulations import SERIES, SIMULATIONS, holds, rate

NEW_ROWS = 5_000


def table(x, y):
    return dataset_of(text_of(**{f"x{n}": each for n, each in enumerate(x.T)}, y=y), "y")


def cross_validation(repeats=150):
    """Against the accuracy on new rows of the network that the same table gives."""
    held = []
    for seed in range(repeats):
        random = np.random.default_rng(seed)
        x = random.normal(size=(100 + NEW_ROWS, 10)).round(3)
        y = np.where(x[:, :3].sum(axis=1) + random.normal(0, 2, len(x)) > 0, "a", "b")
        dataset = table(x[:100], y[:100])
        settings = general(dataset).with_changes(epochs=30)
        score = compare_models(dataset, run_to_end(cross_validate(dataset, settings))).score
        answers = trained(dataset, "general", epochs=30).model.predict(x[100:]).y_pred
        truth = np.mean(np.array(dataset.classes)[answers.astype(int)] == y[100:])
        uncorrected = wilson_interval(score.skill, 100)
        held.append([holds(score.accuracy.interval, truth), holds(uncorrected, truth)])
    print("Cross-validation: {:.1%}; with independent rows {:.1%}".format(*np.mean(held, axis=0)))


def ranges(rows, repeats=8):
    """The noise grows with the answer, which is skewed."""
    fifths = []
    for seed in range(repeats):
        random = np.random.default_rng(seed)
        x = random.normal(size=(rows + NEW_ROWS, 4)).round(3)
        y = np.exp(5 + x[:, 0] + 0.5 * x[:, 1] + random.normal(0, 0.25, len(x))).round(2)
        model = trained(table(x[:rows], y[:rows])).model
        answers = model.predict(x[rows:]).y_pred
        is_held = ~model.task.is_error(answers, y[rows:])
        fifths.append([each.mean() for each in np.array_split(is_held[np.argsort(answers)], 5)])
    print(f"Ranges by fifth, {rows} rows:", *(f"{each:.0%}" for each in np.mean(fifths, axis=0)))


def risks(rows, repeats=8):
    ratios = []
    for seed in range(repeats):
        random = np.random.default_rng(seed)
        x = random.normal(size=(rows + NEW_ROWS, 8)).round(3)
        is_ill = x[:, 0] + x[:, 1] * x[:, 2] + random.logistic(size=len(x)) > 3.5
        model = trained(table(x[:rows], np.where(is_ill, "ill", "well")[:rows])).model
        risk = model.predict(x[rows:]).outputs[:, model.task.positive].mean()
        ratios.append(risk / is_ill[:rows].mean())
    print(f"Mean risk over the table's rate, {rows} rows: {min(ratios):.2f} to {max(ratios):.2f}")


def series(repeats=1_000):
    shapes = [(0.0, 100), (0.5, 30), (0.9, 30), (0.9, 100), (0.97, 100), (0.99, 1_500)]
    print("Series, by autocorrelation and test rows:", *shapes)
    for name, simulate in SERIES.items():
        random = np.random.default_rng(1)
        rates = [np.mean([simulate(random, *shape) for _ in range(repeats)]) for shape in shapes]
        print(f"{name:40}", *(f"{each:6.1%}" for each in rates), flush=True)


if __name__ == "__main__":
    for name in SIMULATIONS:
        print(f"{name:40} {rate(name, 4_000, seed=1):.1%}", flush=True)
    series()
    for rows in (300, 2_000):
        ranges(rows)
        risks(rows)
    cross_validation()
