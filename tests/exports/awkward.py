"""A table with all that an export must treat as the app does, and networks trained on it."""

from dataclasses import replace
from functools import cache

import numpy as np

from iris_gui.tables.editing.choices import with_column_used, with_missing_values
from iris_gui.training.snapshot import take_snapshot
from tests.making import dataset_of, trained

MARKUP = "</script><img src=x>$title"
NETWORKS = {
    "article": ("kind", "article", {"rate": 1e-9}),
    "repaired": ("kind", "repaired", {}),
    "sigmoids": ("kind", "general", {"hidden": (6, 5), "activation": "tanh", "output": "sigmoids"}),
    "committee": ("kind", "strong", {}),
    "threshold": ("ill", "strong", {"threshold": 0.2}),
    "threshold on a code": ("ill", "repaired", {"threshold": 0.3}),
    "threshold on sigmoids": ("ill", "general", {"threshold": 0.7, "output": "sigmoids"}),
    "number, no hidden layer": ("yield", "repaired", {"rate": 0.01}),
    "number": ("yield", "general", {"activation": "sigmoid"}),
    "number by committee": ("yield", "strong", {}),
}


@cache
def awkward(target):
    """Gaps, the code 99, a tick box, a percentage, a large offset, and markup in the names."""
    random = np.random.default_rng(1)
    lines = [f"pressure,<b>{MARKUP},site,stage,smoker,humidity,{target}"]
    for row in range(200):
        a, b = random.normal(size=2)
        answer = {
            "kind": [MARKUP, "mid", "高い"][int(np.digitize(a + b / 2, [-0.5, 0.5]))],
            "ill": "yes" if a + b / 2 > 0.7 else "no",
            "yield": f"{max(0, 10 + 8 * a + b):.3f}",
        }
        cells = [
            f"{101_328 + 2 * a:.3f}",
            "" if row % 17 == 0 else f"{a + b / 5:.5f}",
            "" if row % 13 == 0 else random.choice(["north", "南", MARKUP]),
            99 if row % 11 == 0 else random.integers(1, 6),
            random.choice(["x", ""]),
            f"{50 + 9 * b:.2f}%",
        ]
        lines.append(",".join(map(str, [*cells, answer[target]])))
    dataset = dataset_of("\n".join(lines), target)
    dataset = with_missing_values(dataset, dataset.suspicious_values)
    dataset = with_column_used(with_column_used(dataset, 0, True), 1, True)  # they are no leaks
    assert dataset.checkbox_columns and dataset.features[3].missing_codes == (99,)
    return dataset


@cache
def network(name):
    target, preset, changes = NETWORKS[name]
    settings = {key: value for key, value in changes.items() if key != "threshold"}
    run = trained(awkward(target), preset, epochs=12, **settings).run
    return take_snapshot(replace(run, threshold=changes.get("threshold")))


def trial_values(dataset):
    """Some of its rows, then rows with the code, far out, at odds with themselves, and empty."""
    values = dataset.values(np.arange(45))
    values[-5, 3], values[-4, 0], values[-3, :2] = 99, 5e5, (101_332, -2)
    values[-2, :4] = values[-1] = np.nan
    return values
