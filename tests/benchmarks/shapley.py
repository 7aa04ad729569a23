"""Shapley contributions beside the shap library: the same figures, and the time at equal error.

shap explains our own model, against the same background rows. The error is the root mean square
distance from a reference, relative to the reference's size. shap's permutations are doubled until
its error is as small as ours.
"""

import time
import warnings

from tests.benchmarks.measuring import blobs, processor_seconds, report

# isort: split
import numpy as np
import shap

from iris_gui.analysis.shapley import Explainer, background_rows
from iris_gui.jobs import run_to_end
from iris_gui.tasks.classification.task import Classification
from tests.making import dataset_of, sample, trained

ROWS, REFERENCE_COALITIONS = 12, 400_000


def error(found, reference):
    return np.linalg.norm(found - reference) / np.linalg.norm(reference)


def compare(name, dataset):
    snapshot = trained(dataset, "strong")
    model, background = snapshot.model, background_rows(snapshot.split)
    rows = dataset.values(snapshot.test_rows[:: len(snapshot.test_rows) // ROWS][:ROWS])
    is_classes = isinstance(model.task, Classification)
    answers = model.predict(rows).y_pred.astype(int) if is_classes else np.zeros(ROWS, int)

    def predict(values):
        outputs, numbers = model.forward(model.encoder.encode(values))
        return model.task.probabilities(outputs) if is_classes else numbers[:, None]

    def by_shap(explainer, **options):
        explainer(rows[:1], silent=True, **options)  # it compiles its loops on first use
        began = time.process_time()
        values = explainer(rows, silent=True, **options).values.reshape(*rows.shape, -1)
        return values[np.arange(ROWS), :, answers], time.process_time() - began

    def ours(**options):
        explainer = Explainer(model, background, **options)
        return run_to_end(explainer.explain_all(list(rows.T))).contributions

    masker = shap.maskers.Independent(background, max_samples=len(background))
    reference = ours(coalitions=REFERENCE_COALITIONS)
    if len(dataset.features) <= 12:
        exact, _ = by_shap(shap.ExactExplainer(predict, masker))
        print(f"{name}: our exact values differ from shap's by {error(reference, exact):.0e}")

    own_error, seconds = error(ours(), reference), processor_seconds(ours)
    for permutations in (1, 2, 4, 8, 16, 32):
        evaluations = permutations * (2 * len(dataset.features) + 1)
        explainer = shap.PermutationExplainer(predict, masker, seed=0)
        values, theirs = by_shap(explainer, max_evals=evaluations)
        if error(values, reference) <= own_error:
            break
    report(f"Explain {ROWS} rows of {name}", seconds, "shap", theirs)
    print(
        f"    error: ours {own_error:.1%}, "
        f"shap {error(values, reference):.1%} with {permutations} permutations"
    )
    one = Explainer(model, background)
    print(f"    one row: {1e3 * processor_seconds(lambda: one.explain(rows[0])):.1f} ms")


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    compare("cars", sample("cars"))
    compare("penguins", sample("penguins"))
    compare("wine", sample("wine"))
    compare("30 columns", dataset_of(blobs(2_000, 30).read_text(), "kind"))
