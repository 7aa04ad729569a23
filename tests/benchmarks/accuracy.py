"""`strong` against its peers on the same five folds, and how far to trust it.

    python -m tests.benchmarks.accuracy [ordinary] [wide] [small] [noisy] [copies]

public_tables.py lists the tables. The peers' scores are kept between runs, by each table's content.
"""

import hashlib
import json
import sys
import time
import warnings
from dataclasses import replace

from tests.benchmarks.measuring import FOLDER

# isort: split
import numpy as np
import pandas as pd
from catboost import CatBoostClassifier, CatBoostRegressor
from sklearn.cross_decomposition import PLSRegression
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.linear_model import LogisticRegressionCV, RidgeCV
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from iris_gui.analysis.experiments.cross_validation import make_folds
from iris_gui.jobs import run_to_end
from iris_gui.tables.dataset import TaskName
from iris_gui.tables.inference.make_dataset import make_dataset
from iris_gui.training.checks import AbstentionReason
from iris_gui.training.presets import strong
from iris_gui.training.run import start_run, train
from iris_gui.training.snapshot import take_snapshot
from iris_gui.training.splitting.split import make_split
from tests.benchmarks import public_tables
from tests.making import linear_predictions, table_of

FOLDS, SURE = 5, 0.9
TABLES = {
    TaskName.CLASSIFICATION: public_tables.CLASSES,
    TaskName.REGRESSION: public_tables.NUMBERS,
}
PEERS = {
    "ordinary": ("linear", "forest", "catboost"),
    "wide": ("linear", "forest", "pls"),
    "small": ("linear", "forest", "catboost"),
    "noisy": ("linear", "forest"),
    "copies": ("linear", "forest"),
}


def make_peer(name, task, rows):
    """The linear models and PLS are tuned on the training rows. The others have their defaults."""
    is_number, folds = task is TaskName.REGRESSION, KFold(5, shuffle=True, random_state=0)
    if name == "forest":
        return (RandomForestRegressor if is_number else RandomForestClassifier)(random_state=0)
    if name == "catboost":
        catboost = CatBoostRegressor if is_number else CatBoostClassifier
        return catboost(verbose=0, thread_count=1, allow_writing_files=False)
    if name == "pls":
        components = {"n_components": range(1, min(20, rows // 2) + 1)}
        return GridSearchCV(PLSRegression(), components, cv=folds, scoring="neg_mean_squared_error")
    if is_number:
        return make_pipeline(StandardScaler(), RidgeCV(np.logspace(-5, 5, 21)))
    return make_pipeline(StandardScaler(), LogisticRegressionCV(cv=min(5, rows // 8)))


def load(content, task):
    """Every other column is a feature, and no column names a subject."""
    table = table_of(content)
    dataset = run_to_end(make_dataset(table, (len(table.columns) - 1,), task))
    return replace(dataset, group=None, excluded_columns={})


def figure(dataset, predictions):
    """From each fold's predictions: points of accuracy, or the root mean squared error."""
    truths = np.hstack([dataset.targets[test] for _, test in make_folds(dataset, 0, FOLDS, 1)])
    predicted = np.hstack([np.ravel(each) for each in predictions])
    if dataset.classes:
        return 100 * np.mean(predicted == truths)
    return np.sqrt(np.mean((predicted - truths) ** 2))


def peer_on(name, frame, dataset):
    digest = hashlib.sha256(frame.to_csv().encode()).hexdigest()[:16]
    kept = FOLDER / f"{name}-{digest}.json"
    if not kept.exists():
        inputs, predictions = pd.get_dummies(frame.iloc[:, :-1]).astype(float), []
        for rows, test in make_folds(dataset, 0, FOLDS, 1):
            filled = inputs.fillna(inputs.iloc[rows].mean()).to_numpy()
            peer = make_peer(name, dataset.task, len(rows))
            predictions.append(peer.fit(filled[rows], dataset.targets[rows]).predict(filled[test]))
        FOLDER.mkdir(exist_ok=True)
        kept.write_text(json.dumps(figure(dataset, predictions)))
    return json.loads(kept.read_text())


def ours_on(dataset):
    settings, began, results = strong(dataset), time.process_time(), []
    folds = list(make_folds(dataset, 0, FOLDS, 1))
    for fold, (rows, test) in enumerate(folds):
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
        "baseline": figure(dataset, [linear_predictions(dataset, *f) for f in folds]),
        "% strange": 100
        * pooled(lambda r: r.predictions.checks.abstentions != AbstentionReason.NONE).mean(),
    }
    if not dataset.classes:
        return {**facts, "% in range": 100 * (1 - missed.mean())}
    sure = pooled(lambda r: (r.predictions.outputs.max(axis=1) >= SURE) & ~r.predictions.abstains)
    return {**facts, "sure": sure.sum(), "sure but wrong": (sure & missed).sum()}


def datasets(task, shape):
    """Each table's name, data frame and dataset."""
    for name, make in TABLES[task][shape].items():
        frame = public_tables.first_of_shuffled(make, public_tables.MAX_ROWS)
        yield name, frame, load(frame.to_csv(index=False), task)


def measure(task, shape):
    """Print a line for each table, and then their means; geometric ones for an error."""
    peers = [name for name in PEERS[shape] if name != "pls" or task is TaskName.REGRESSION]
    tables = {
        name: ours_on(dataset) | {peer: peer_on(peer, frame, dataset) for peer in peers}
        for name, frame, dataset in datasets(task, shape)
    }
    facts = pd.DataFrame(tables).T
    means = facts.mean()
    if task is TaskName.REGRESSION:
        models = ["strong", "baseline", *peers]
        means[models] = np.exp(np.log(facts[models].div(facts["forest"], axis=0)).mean())
    facts.loc["mean" if task is TaskName.CLASSIFICATION else "mean, against the forest"] = means
    print(f"\n{shape}, {task}\n{facts.to_string(float_format='{:.4g}'.format)}", flush=True)


if __name__ == "__main__":
    warnings.simplefilter("ignore")  # scikit-learn warns when it reaches its last iteration
    for shape in sys.argv[1:] or PEERS:
        for task in TABLES:
            measure(task, shape)
