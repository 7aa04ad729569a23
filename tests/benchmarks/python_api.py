"""`iris_gui.train` and the model's predictions, beside scikit-learn's MLP on the same data frame.

The peer is a scaler and an MLP in a pipeline. "Alike" gives it our network, batches and epochs;
"defaults" is what each does unasked, so the scores on the same fresh rows are printed too.
"""

import warnings

from tests.benchmarks.measuring import blobs, processor_seconds, report

# isort: split
import pandas as pd
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import iris_gui

FRESH_ROWS = 2_000


def compare(rows, features, with_defaults=True):
    whole = pd.read_csv(blobs(rows + FRESH_ROWS, features))
    table, fresh = whole[:rows], whole[rows:]
    x, y, size = table.drop(columns="kind"), table["kind"], f"{rows:,} x {features}"
    learned = slice(rows * 4 // 5)  # as many as are left to us after the test rows
    repeats = 3 if rows < 10_000 else 1

    def train_both(title, options, network):
        fitted, peer = {}, make_pipeline(StandardScaler(), network)

        def ours():
            fitted["model"] = iris_gui.train(table, label="kind", **options)
            return fitted["model"].test_score_

        theirs = processor_seconds(lambda: peer.fit(x[learned], y[learned]), repeats)
        report(f"Train {size}, {title}", processor_seconds(ours, repeats), "scikit-learn", theirs)
        scores = fitted["model"].score(fresh), peer.score(fresh[x.columns], fresh["kind"])
        print("    right on fresh rows: ours {:.1%}, scikit-learn {:.1%}".format(*scores))
        return fitted["model"], peer

    def predict_both(title, model, peer):
        for name, part, calls in ((size, x, 1), ("one row, 100 times", x[:1], 100)):
            seconds = [
                processor_seconds(
                    lambda e=each, p=part, n=calls: [e.predict(p) for _ in range(n)], 3
                )
                for each in (model, peer)
            ]
            report(f"Predict {name}, {title}", seconds[0], "scikit-learn", seconds[1])

    epochs = 100 if rows < 10_000 else 10
    alike = {"preset": "general", "hidden": 64, "batch": 128, "epochs": epochs, "rate": 0.003}
    network = MLPClassifier(
        64, batch_size=128, max_iter=epochs, n_iter_no_change=epochs, learning_rate_init=0.003
    )
    predict_both("alike", *train_both("alike", alike, network))
    if with_defaults:
        predict_both("defaults", *train_both("defaults", {}, MLPClassifier(random_state=0)))


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    compare(300, 10)
    compare(3_000, 30)
    compare(100_000, 20, with_defaults=False)  # `engine` has those, and the peer needs long
