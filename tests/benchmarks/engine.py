"""Training, reading, classifying and saving, each beside its peer.

Name sections on the command line to run only those.
"""

import runpy
import sys
import warnings
from functools import partial
from unittest.mock import patch

from iris_gui.training.snapshot import take_snapshot
from tests.benchmarks.measuring import FOLDER, best_seconds, blobs, digits, report

# isort: split
from sklearn.neural_network import MLPClassifier

from iris_gui.analysis.batch_predict import predict_file
from iris_gui.analysis.experiments.rate_sweep import sweep_rates
from iris_gui.analysis.experiments.seed_sweep import sweep_seeds
from iris_gui.jobs import run_to_end
from iris_gui.project.project import Project, SavedRun
from iris_gui.project.read import open_project
from iris_gui.project.write import save_project
from iris_gui.tables.inference.make_dataset import make_dataset
from iris_gui.tables.reading.reader import read_table
from iris_gui.tables.reading.source import load_source
from iris_gui.training.run import train
from tests.making import sample, trained, untrained
from tests.outside import ARTICLE


def read(path):
    return run_to_end(make_dataset(run_to_end(read_table(load_source(path)))))


def against_scikit_learn(name, run, targets, repeats=5, **options):
    settings, inputs = run.settings, run.split.train.cached[:, :-1].copy()
    peer = MLPClassifier(
        settings.hidden,
        batch_size=settings.batch,
        max_iter=settings.epochs,
        n_iter_no_change=settings.epochs,
        learning_rate_init=settings.rate,
        shuffle=settings.shuffle,
        **options,
    )
    ours = best_seconds(lambda: run_to_end(train(run)))
    report(name, ours, "scikit-learn", best_seconds(lambda: peer.fit(inputs, targets), repeats))
    return ours


def article():
    run = untrained(sample("iris"), "article")
    codes = run.split.task(run.settings).encode_targets(run.split.train.targets)
    one = against_scikit_learn(
        "The article's run", run, codes, 2, solver="sgd", momentum=0, alpha=0
    )
    rates = best_seconds(lambda: run_to_end(sweep_rates(run.split, run.settings)))
    report("32 rates", rates, "one run", one)
    if ARTICLE.exists():
        program = runpy.run_path(str(ARTICLE / "run_article.py"))["run"]
        compiled = min(program([[0.1, 0.1]] * 5)["seconds"] for _ in range(20))
        report("The article's run", one, "its C++", compiled)
        many = best_seconds(lambda: run_to_end(sweep_seeds(run.split, run.settings, 1000)))
        report("1,000 article runs", many, "its C++", 1000 * compiled)


def mini_batches():
    small, large = read(digits()), read(blobs(100_000))
    for name, dataset, changes in (
        ("Digits, general", small, {}),
        ("Digits, 32 hidden, batch 32", small, {"hidden": (32,), "batch": 32, "epochs": 30}),
        ("Digits, 100 hidden, batch 200", small, {"hidden": (100,), "batch": 200, "epochs": 30}),
        ("100,000 x 20, general", large, {}),
    ):
        run = untrained(dataset, "general", **changes)
        decay = run.settings.weight_decay * run.settings.batch
        one = against_scikit_learn(name, run, run.split.train.targets, 3, alpha=decay)
        if dataset is small and not changes:
            rates = best_seconds(
                lambda run=run: run_to_end(sweep_rates(run.split, run.settings)), 1
            )
            report("32 rates on digits", rates, "one run", one)


def strong():
    """From the split to the scored result, against the fit alone of the default MLP."""
    for shape in ((100, 20), (3_000, 20), (20_000, 20), (100_000, 20), (200, 4_000), (10**6, 20)):
        dataset = read(blobs(*shape))
        rows = untrained(dataset, "general", precision="float64").split.train
        peer = MLPClassifier(random_state=0)
        report(
            "{:,} x {:,}, strong".format(*shape),
            best_seconds(lambda dataset=dataset: trained(dataset, "strong").score, 2),
            "scikit-learn's defaults",
            best_seconds(partial(peer.fit, rows.cached[:, :-1], rows.targets), 1),
        )


def many_starts():
    run = untrained(read(blobs(1_000_000)), "general", epochs=2)
    many = best_seconds(lambda: run_to_end(sweep_seeds(run.split, run.settings, 100)), 1)
    report(
        "100 starts on 1,000,000 x 20",
        many,
        "one run",
        best_seconds(lambda: run_to_end(train(run))),
    )


def files():
    path, run = blobs(1_000_000), trained(read(blobs(200_000)), "general", epochs=1)
    reading = best_seconds(lambda: run_to_end(read_table(load_source(path))), 2)
    report(
        "Classifying 1,000,000 rows",
        best_seconds(lambda: run_to_end(predict_file(run.model, run.split, load_source(path))), 2),
        "reading",
        reading,
    )

    iris, path = sample("iris"), FOLDER / "twenty.irisproj"
    runs = tuple(SavedRun(seed + 1, trained(iris, seed=seed).run) for seed in range(20))
    project = Project(iris, runs[0].run.settings, runs, 1)
    saving = best_seconds(lambda: run_to_end(save_project(project, path)))
    opening = best_seconds(lambda: run_to_end(open_project(path)))
    print(f"An iris project with 20 runs: saved in {saving:.3f} s, opened in {opening:.3f} s")


def checkpoints():
    """The bytes of a default run, beside the same run with every checkpoint whole."""
    tables = {name: sample(name) for name in ("penguins", "cars", "digits")}
    tables |= {f"{n} x {k}": read(blobs(n, k)) for n, k in ((200, 60), (60, 2_000), (10_000, 20))}
    for name, dataset in tables.items():
        start, path = untrained(dataset, "strong"), FOLDER / "run.irisproj"
        run = run_to_end(train(start))
        with patch("iris_gui.training.checkpoints.BUDGET_BYTES", 10**12):
            whole = run_to_end(train(start))
        sizes = []
        for each in (start, run, whole):
            run_to_end(save_project(Project(dataset, run.settings).with_run(1, each), path))
            sizes.append(path.stat().st_size / 1e6)
        change = max(
            abs(take_snapshot(run, i).score.skill - take_snapshot(whole, i).score.skill)
            for i in range(len(run.states))
        )
        print(
            f"{name:12} {len(run.states):3} checkpoints   {sizes[1] - sizes[0]:.2f} MB   "
            f"whole {sizes[2] - sizes[0]:.1f} MB   largest change in skill {change:.4f}"
        )


if __name__ == "__main__":
    warnings.simplefilter("ignore")  # scikit-learn warns when it reaches the last epoch
    sections = {
        each.__name__: each
        for each in (article, mini_batches, strong, many_starts, files, checkpoints)
    }
    for name in sys.argv[1:] or sections:
        sections[name]()
