"""`strong` against scikit-learn's defaults on the same five folds, and how far to trust it.

    python -m tests.benchmarks.accuracy [FOLDER]

FOLDER holds CSV files in `classes/` and `numbers/`, each with its target in the last column. The
peers' scores are kept between runs, by the content of each file.
"""

import hashlib
import json
import sys
import time
import warnings
from dataclasses import replace
from pathlib import Path

from tests.benchmarks.measuring import FOLDER

# isort: split
import numpy as np
from sklearn import ensemble
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from iris_gui.analysis.experiments.cross_validation import make_folds
from iris_gui.jobs import run_to_end
from iris_gui.tables.dataset import TaskName
from iris_gui.tables.inference.make_dataset import make_dataset
from iris_gui.training.checks import AbstentionReason
from iris_gui.training.inputs.scaling import fit_encoder
from iris_gui.training.presets import strong
from iris_gui.training.run import start_run, train
from iris_gui.training.settings import Settings
from iris_gui.training.snapshot import take_snapshot
from iris_gui.training.splitting.split import make_split
from tests.making import table_of
from tests.outside import SHARED

FOLDS, SURE = 5, 0.9
PEERS = {
    TaskName.CLASSIFICATION: {
        "forest": ensemble.RandomForestClassifier(random_state=0),
        "boosted": ensemble.HistGradientBoostingClassifier(random_state=0),
        "mlp": make_pipeline(StandardScaler(), MLPClassifier(random_state=0)),
    },
    TaskName.REGRESSION: {"forest": ensemble.RandomForestRegressor(random_state=0)},
}


def load(path, task):
    """Every other column is a feature, and no column names a subject."""
    table = table_of(path.read_bytes())
    dataset = run_to_end(make_dataset(table, (len(table.columns) - 1,), task))
    return replace(dataset, group=None, excluded_columns={})


def figure(dataset, predictions):
    """From each fold's predictions: points of accuracy, or the root mean squared error."""
    truths = [dataset.targets[test] for _, test in make_folds(dataset, 0, FOLDS, 1)]
    pairs = list(zip(predictions, truths, strict=True))
    if dataset.classes:
        return 100 * np.mean([np.mean(ours == truth) for ours, truth in pairs])
    return np.sqrt(np.mean([np.mean((ours - truth) ** 2) for ours, truth in pairs]))


def peers_on(path, dataset):
    kept = FOLDER / f"peers-{hashlib.sha256(path.read_bytes()).hexdigest()[:16]}.json"
    if not kept.exists():
        predictions = {name: [] for name in PEERS[dataset.task]}
        for rows, test in make_folds(dataset, 0, FOLDS, 1):
            encoder = run_to_end(fit_encoder(dataset, rows, Settings()))
            known, new = (encoder.encode(dataset.values(each))[:, :-1] for each in (rows, test))
            for name, peer in PEERS[dataset.task].items():
                predictions[name].append(peer.fit(known, dataset.targets[rows]).predict(new))
        FOLDER.mkdir(exist_ok=True)
        kept.write_text(json.dumps({name: figure(dataset, p) for name, p in predictions.items()}))
    return json.loads(kept.read_text())


def ours_on(dataset):
    settings, began, results = strong(dataset), time.process_time(), []
    for fold, (rows, test) in enumerate(make_folds(dataset, 0, FOLDS, 1)):
        split = run_to_end(make_split(dataset, rows, test, settings))
        results.append(
            take_snapshot(run_to_end(train(start_run(split, settings.with_changes(seed=fold)))))
        )

    def pooled(marks_of):
        return np.concatenate([marks_of(result) for result in results])

    missed = pooled(lambda r: r.model.task.is_error(r.predictions.y_pred, r.test_targets))
    facts = {
        "strong": figure(dataset, [result.predictions.y_pred for result in results]),
        "seconds": (time.process_time() - began) / FOLDS,
        "% strange": 100
        * pooled(lambda r: r.predictions.checks.abstentions != AbstentionReason.NONE).mean(),
    }
    if not dataset.classes:
        return {**facts, "% in range": 100 * (1 - missed.mean())}
    sure = pooled(lambda r: (r.predictions.outputs.max(axis=1) >= SURE) & ~r.predictions.abstains)
    return {**facts, "sure": sure.sum(), "sure but wrong": (sure & missed).sum()}


def measure(folder, task):
    """Each fact, as an array with an entry for each table."""
    tables = []
    for path in sorted(folder.glob("*.csv")):
        dataset = load(path, task)
        tables.append(facts := {**ours_on(dataset), **peers_on(path, dataset)})
        print(f"{path.stem:28}", *(f" {name} {x:.4g}" for name, x in facts.items()), flush=True)
    return {name: np.array([facts[name] for facts in tables]) for name in tables[0]}


def classes(folder):
    facts = measure(folder, TaskName.CLASSIFICATION)
    means = (
        f" {name} {facts[name].mean():.2f}" for name in ("strong", *PEERS[TaskName.CLASSIFICATION])
    )
    print(f"{len(facts['strong'])} tables, mean accuracy:", *means)
    print(f"Sure answers: {facts['sure'].sum()}, of which wrong: {facts['sure but wrong'].sum()}\n")


def numbers(folder):
    facts = measure(folder, TaskName.REGRESSION)
    ratio = np.exp(np.log(facts["strong"] / facts["forest"]).mean())
    print(f"{len(facts['strong'])} tables, error against the forest's: {ratio:.3f}")
    print(f"Rows inside their range: {facts['% in range'].mean():.1f}%\n")


if __name__ == "__main__":
    warnings.simplefilter("ignore")  # scikit-learn warns when it reaches the last epoch
    root = Path(sys.argv[1]) if sys.argv[1:] else SHARED / "tables"
    for section in (classes, numbers):
        if any((root / section.__name__).glob("*.csv")):
            section(root / section.__name__)
        else:
            print(f"Skipped: no tables in {root / section.__name__}")
