"""Default settings against scikit-learn's scaled default MLP, on the same 2 x 5 folds."""

import json
import warnings

import numpy as np
from sklearn import datasets
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from iris_gui.jobs import finish
from iris_gui.learning.comparisons import stratified_folds, validate
from iris_gui.learning.exercise import exercise_on
from iris_gui.learning.settings import default_preset, preset
from tests.making import dataset_of
from tests.outside import PUBLIC_FILES


def public_tables():
    for name, facts in json.loads((PUBLIC_FILES / "expected.json").read_bytes()).items():
        if facts["label"] is not None:
            label = facts["label"] if facts["ambiguous"] else None
            yield name, dataset_of((PUBLIC_FILES / name).read_bytes(), label)


def other_tables():
    """These had a say in the defaults, as the public files did."""
    diabetes, progress = datasets.load_diabetes(return_X_y=True)
    yield "breast cancer, diagnostic", *datasets.load_breast_cancer(return_X_y=True)
    yield "diabetes, above the median", diabetes, progress > np.median(progress)
    yield "moons", *datasets.make_moons(500, noise=0.25, random_state=1)
    yield (
        "nested shells",
        *datasets.make_gaussian_quantiles(n_samples=900, n_features=5, random_state=1),
    )
    yield "noisy, 300 x 30", *generated(300, 30, 5, 2, flip_y=0.1)
    yield "5 classes, 6,000 x 16", *generated(6000, 16, 10, 5)


def fresh_tables():
    """These had none."""
    yield "80 x 6", *generated(80, 6, 4, 2)
    yield "220 x 9, 6 classes", *generated(220, 9, 6, 6)
    yield "750 x 8, unbalanced", *generated(750, 8, 5, 2, weights=[0.7], flip_y=0.15)
    yield "2,000 x 40, 4 classes", *generated(2000, 40, 12, 4)
    yield "rings", *datasets.make_circles(400, noise=0.15, factor=0.6, random_state=2)
    values, height = datasets.make_friedman1(1200, noise=1, random_state=2)
    yield (
        "Friedman's surface, in thirds",
        values,
        np.searchsorted(np.quantile(height, [1 / 3, 2 / 3]), height),
    )


def generated(rows, features, telling, classes, **options):
    return datasets.make_classification(
        rows, features, n_informative=telling, n_classes=classes, random_state=1, **options
    )


def lead_on(name, values, labels):
    lines = (",".join(map(str, row)) + f",c{k}" for row, k in zip(values, labels, strict=True))
    return lead(name, dataset_of("\n".join(lines)))[0]


def lead(name, dataset):
    settings, theirs = preset(default_preset(dataset), dataset), []
    ours = 100 * np.mean(finish(validate(dataset, settings, 5, 2)).network)
    for train, test in stratified_folds(dataset, settings.split_seed, 5, 2):
        fold = finish(exercise_on(dataset, train, test, settings.but(precision="float64")))
        peer = make_pipeline(StandardScaler(), MLPClassifier(random_state=0))
        peer.fit(fold.train_inputs[:, :-1], fold.train_labels)
        theirs.append(100 * peer.score(fold.test_inputs[:, :-1], fold.test_labels))
    print(f"{name:32} {ours:5.1f}  scikit-learn {np.mean(theirs):5.1f}", flush=True)
    return ours - np.mean(theirs), dataset.is_iris


def summarise(title, leads):
    print(f"{title}: {len(leads)} tables, mean {np.mean(leads):+.2f}, worst {min(leads):+.2f}\n")


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    if PUBLIC_FILES.exists():
        results = [lead(*each) for each in public_tables()]
        summarise("Public files", [points for points, _ in results])
        summarise("Without iris", [points for points, is_iris in results if not is_iris])
    summarise("Other tables", [lead_on(*each) for each in other_tables()])
    summarise("Fresh tables", [lead_on(*each) for each in fresh_tables()])
