import html
import json
import re
import shlex
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

from iris_gui.analysis.experiments import cross_validation
from iris_gui.analysis.experiments.importance import permutation_importance
from iris_gui.analysis.experiments.rate_sweep import sweep_rates
from iris_gui.analysis.experiments.record import Experiment, ExperimentName, weights_checksum
from iris_gui.analysis.experiments.seed_sweep import sweep_seeds
from iris_gui.analysis.reliability import count_confident
from iris_gui.cli.main import main
from iris_gui.exports.report import save_report
from iris_gui.exports.report_parts import importance
from iris_gui.exports.report_parts.classification import confusion_figure
from iris_gui.exports.report_parts.scores import format_with_interval
from iris_gui.formatting import format_auc, format_percent
from iris_gui.jobs import run_to_end
from iris_gui.project.project import Project, SavedRun
from iris_gui.project.write import save_project
from iris_gui.tables.editing.choices import with_class_name, with_column_used, with_group
from iris_gui.tables.editing.edits import with_cell
from iris_gui.tables.editing.reloading import reload_dataset
from iris_gui.tables.inference.make_dataset import make_dataset
from iris_gui.tables.samples import GeneratorOptions, sample_table
from iris_gui.tasks.task import Metric
from iris_gui.text import verdicts
from iris_gui.text.tasks import task_text
from iris_gui.training.run import start_run, train, with_weights
from iris_gui.training.snapshot import take_snapshot
from iris_gui.training.splitting.assignment import assign_all, inherit_assignments, split_key
from tests import making
from tests.column_types import model_of_new_types
from tests.exports.awkward import MARKUP, NETWORKS, network
from tests.making import (
    dataset_of,
    noise,
    patients,
    sample,
    sample_text,
    table_of,
    trained,
    untrained,
)
from tests.simulations import NUMBER, in_time


def project_of(snapshot):
    return Project(snapshot.dataset, snapshot.run.settings, (SavedRun(1, snapshot.run),), 1)


@pytest.fixture
def report(tmp_path):
    def written(snapshot, project=None):
        run_to_end(
            save_report(project or project_of(snapshot), snapshot, path := tmp_path / "r.html")
        )
        page = path.read_text(encoding="utf-8")
        assert not re.search(r"\b(nan|inf)\b", page)
        return ElementTree.fromstring(page[page.index("<body>") : page.index("</html>")])

    return written


def text_of(element):
    return "".join(element.itertext())


def rows_of(body):
    return {text_of(row[0]): list(map(text_of, row[1:])) for row in body.find("section").iter("tr")}


@pytest.mark.parametrize("name", NETWORKS)
def test_it_gives_the_score_beside_the_baselines_and_keeps_names_as_text(report, name):
    snapshot = network(name)
    body, task = report(snapshot), snapshot.model.task
    assert verdicts.headline(snapshot) in text_of(body)
    assert f"<b>{MARKUP}" in text_of(body)
    assert not {"b", "img", "script"} & {element.tag for element in body.iter()}
    rows, score = rows_of(body), snapshot.score
    column = score.metrics.index(Metric.ACCURACY if snapshot.dataset.classes else Metric.RMSE)
    ours, guessing = (
        task_text(task).format_metric(task.metric(skill))
        for skill in (score.skill, score.baseline_skill)
    )
    assert rows["This network"][column].startswith(f"{ours} (")
    assert rows[task_text(task).baseline_name()][column].startswith(f"{guessing} (")
    assert re.fullmatch(r"\S+ \(\S+–\S+\)", rows["A linear model"][0])
    assert ("ROC curve for" in text_of(body)) == name.startswith("threshold")


def test_it_describes_every_type_of_column_and_names_no_rare_category(report):
    text = text_of(report(model_of_new_types()))
    assert all(each in text for each in ("Bike, Car, Tram", "b, g, r, (other)", "Fourier terms"))
    assert "rare 4" not in text


def test_recall_precision_and_sure_answers_are_counted_from_the_test_rows(report):
    snapshot = network("threshold on a code")
    said, truth = snapshot.predictions.y_pred, snapshot.test_targets
    shares = snapshot.model.task.probabilities(snapshot.predictions.outputs)
    share = np.where(said == 1, shares[:, 1], shares[:, 0])
    body, sure = report(snapshot), ~snapshot.predictions.abstains & (share >= 0.9)
    recall, precision = (float(cell.partition("%")[0]) for cell in rows_of(body)["yes"][2:])
    assert recall == pytest.approx(100 * said[truth == 1].mean(), abs=0.05)
    assert precision == pytest.approx(100 * truth[said == 1].mean(), abs=0.05) != recall
    count, wrong = count_confident(snapshot)
    assert (count, wrong) == (sure.sum(), (said != truth)[sure].sum())
    assert f"sure of {count} of the {len(said)} test rows" in text_of(body)


def test_a_number_is_wrong_when_its_range_misses_the_truth(report):
    snapshot = network("number")
    low, high = snapshot.model.task.intervals(snapshot.predictions.y_pred)
    held = (low <= snapshot.test_targets) & (snapshot.test_targets <= high)
    assert count_confident(snapshot)[1] == (~held & ~snapshot.predictions.abstains).sum()
    assert f"ranges held {held.sum()} of the {len(held)} test rows" in text_of(report(snapshot))


def test_a_crowded_confusion_matrix_never_rounds_a_miss_away():
    counts = 100_000 * np.eye(28, dtype=int)
    counts[0, 1] = 1
    figure = confusion_figure([f"k{k}" for k in range(28)], counts)
    numbers = [html.unescape(text) for text in re.findall(r">(\d+)</text>", figure)]
    assert numbers == ["99", "1", *["100"] * 27]


@pytest.mark.parametrize("name", ["repaired", "number"])
def test_experiments_are_shown_only_for_the_network_that_they_are_of(report, name, iris):
    longer = network(name)
    settings = longer.run.settings.with_changes(epochs=2)
    snapshot = take_snapshot(run_to_end(train(start_run(longer.split, settings))))
    project = project_of(snapshot)
    for kind, job in (
        (ExperimentName.FOLDS, cross_validation.cross_validate(snapshot.dataset, settings, 3)),
        (ExperimentName.STARTS, sweep_seeds(snapshot.split, settings, 4)),
        (ExperimentName.RATES, sweep_rates(snapshot.split, settings)),
    ):
        project = project.with_experiment(
            Experiment(kind, snapshot.dataset, settings, run_to_end(job))
        )
    figures = ("Over 3 folds", "In 3-fold", "steadier test", "Starts tried: 4", "the best was")
    text = text_of(report(snapshot, project))
    assert all(words in text for words in figures)
    text = text_of(report(longer, project))
    assert not any(words in text for words in figures)
    assert text.count("is left out, since it is not for this network. It was made with") == 3
    assert "Experiments" not in text_of(report(trained(iris, epochs=2), project))


def test_a_stored_importance_is_reported_only_for_its_own_weights(report, monkeypatch):
    monkeypatch.setattr(importance, "MAX_SECONDS", -1)
    snapshot = network("repaired")
    outcome = run_to_end(permutation_importance(snapshot.model, snapshot.split))
    stored = Experiment(
        ExperimentName.IMPORTANCE,
        snapshot.dataset,
        snapshot.run.settings,
        outcome,
        weights_checksum(snapshot),
    )
    project = project_of(snapshot).with_experiment(stored)
    assert "is shuffled among" in text_of(report(snapshot, project))
    assert "is shuffled among" not in text_of(report(take_snapshot(snapshot.run, 1), project))


def test_the_order_of_the_dots_does_not_tell_which_row_is_which(report):
    snapshot = network("number")
    groups = [
        [(float(dot.get("cx")), float(dot.get("cy"))) for dot in group.findall("circle")]
        for chart in report(snapshot).iter("svg")
        if chart.get("aria-label") == "Answer / True value"
        for group in chart.iter("g")
    ]
    assert sum(map(len, groups)) == len(snapshot.test_rows)
    assert (np.diff(snapshot.test_targets) < 0).sum() > 5  # the rows are in no order themselves
    assert all(dots == sorted(dots) for dots in groups)


def with_own_choices():
    text = sample_text("penguins").replace("year", "-year's $count").replace(",", ";")
    dataset = dataset_of(text, "sex", keep_words=("NA",))
    dataset = with_group(with_column_used(dataset, 7, False), 2)
    changes = {"hidden": (5, 3), "robust": False, "test_share": 0.3, "split_seed": 4, "seed": 7}
    return trained(dataset, "strong", epochs=3, **changes), text


def trained_on_further():
    run = trained(sample("cars"), epochs=3).run
    return take_snapshot(run_to_end(train(replace(run, target_epochs=6))))


def with_an_edited_cell():
    text = sample_text("penguins")
    return trained(with_cell(dataset_of(text), 0, 2, "45"), epochs=2), text


def reloaded_with_more_rows():
    text = sample_text("penguins")
    old = dataset_of(text[: text.index("\n", len(text) * 9 // 10)])
    old = assign_all(old, [split_key(untrained(old).settings)])
    new = run_to_end(reload_dataset(old, table_of(text)))
    return trained(inherit_assignments(new.dataset, old, new.origins), epochs=2), text


REPRODUCIBLE = {
    "edited": with_an_edited_cell,
    "reloaded": reloaded_with_more_rows,
    "own choices": with_own_choices,
    "the article": lambda: trained(sample("iris"), "article", epochs=160),
    "rewound": lambda: take_snapshot(trained(sample("wine"), epochs=9).run, 4),
    "trained on further": trained_on_further,
    "diverged": lambda: trained(sample("cars"), "article", rate=1e-6),
    "gaps and a threshold": lambda: network("threshold"),
    "merged classes": lambda: trained(with_class_name(sample("iris"), 2, "setosa"), epochs=2),
    "other noise": lambda: trained(
        run_to_end(make_dataset(run_to_end(sample_table("xor", GeneratorOptions(400, 0.2))))),
        epochs=2,
    ),
}
FROM_THE_PROJECT = {"gaps and a threshold", "merged classes", "other noise", "edited", "reloaded"}


@pytest.mark.parametrize("name", REPRODUCIBLE)
def test_its_command_gives_the_same_network(report, name, write, tmp_path, monkeypatch, capsys):
    made = REPRODUCIBLE[name]()
    snapshot, text = made if isinstance(made, tuple) else (made, "")
    program, *words = shlex.split(text_of(report(snapshot).find(".//pre")))
    assert (program, "PROJECT.irisproj" in words) == ("iris-cli", name in FROM_THE_PROJECT)
    write("table.csv", text)
    run_to_end(save_project(project_of(snapshot), tmp_path / "PROJECT.irisproj"))
    monkeypatch.chdir(tmp_path)
    assert main([*words, "--json"]) == 0
    again = json.loads(capsys.readouterr().out)
    assert again["verdict"] == verdicts.headline(snapshot)
    assert again["test_outputs"] == snapshot.predictions.outputs.tolist()


def test_it_says_when_no_command_could(report, iris):
    run = trained(iris, epochs=3).run
    for snapshot, reason in (
        (take_snapshot(with_weights(run, 2, run.states[2][0] + 1)), "edited by hand"),
        (take_snapshot(network("committee").run, 2), "middle of training"),
        (take_snapshot(untrained(iris)), "middle of training"),
    ):
        body = report(snapshot)
        assert body.find(".//pre") is None
        assert reason in text_of(body[-1])


def test_the_command_line_writes_it(tmp_path, capsys):
    project, path = str(tmp_path / "p.irisproj"), tmp_path / "r.html"
    assert main(["train", "--epochs", "5", "--save", project]) == 0
    assert main(["report", project, "--save", str(path)]) == 0
    assert "--sample" in path.read_text(encoding="utf-8")


def clinic(rows, repeated=0):
    """Illness is rare. The marker tells of it only in women."""
    random = np.random.default_rng(0)
    is_woman, marker = random.random(rows) < 0.5, random.normal(size=rows).round(3)
    is_ill = np.where(is_woman, marker > 1.3, random.random(rows) < 0.1)
    other = random.integers(20, 80, rows)
    columns = {
        "marker": marker,
        "ward": np.resize(list("ABC"), rows),
        "age": other,
        "sex": np.where(is_woman, "F", "M"),
        "state": np.where(is_ill, "ill", "well"),
    }
    text = making.text_of(**{name: np.resize(v, rows + repeated) for name, v in columns.items()})
    return trained(dataset_of(text, "state"), epochs=12)


def test_a_reviewer_finds_discrimination_calibration_and_subgroups(report):
    snapshot = clinic(1500)
    body, task = report(snapshot), snapshot.model.task
    risks = snapshot.predictions.outputs[:, task.positive]
    is_ill = snapshot.test_targets == task.positive

    def auc(rows):
        return np.mean(risks[rows & is_ill, None] > risks[rows & ~is_ill])

    rows, everyone = rows_of(body), np.ones(len(risks), bool)
    assert rows["On the same 300 test rows"] == ["AUC", "Share right", "Brier score", "Log loss"]
    assert rows["This network"][3] == f"{-np.log(np.where(is_ill, risks, 1 - risks)).mean():.3f}"
    assert rows["This network"][0].startswith(f"{auc(everyone):.2f} (0.")
    assert rows["This network"][2] == f"{np.mean((risks - is_ill) ** 2):.3f}"
    assert re.fullmatch(r"0\.\d\d \(0\.\d\d–0\.\d\d\)", rows["A linear model"][0])
    assert rows["Always guessing the commonest class"][0] == "0.50"
    given, true = format_percent(risks.mean()), format_percent(is_ill.mean())
    assert f"“ill” a mean chance of {given}; the true share was {true}" in text_of(body)
    (plot,) = (each for each in body.iter("svg") if "Chance that" in each.get("aria-label", ""))
    assert len(plot.findall(".//circle")) == 10

    subgroups = {text_of(row[0]): text_of(row[2]) for row in body.findall("section")[1].iter("tr")}
    assert [name.split()[0] for name in subgroups][1:] == ["sex:"] * 2 + ["age"] * 2 + ["ward:"] * 3
    sex = snapshot.dataset.features[3]
    is_woman = np.array([sex.cell_text(row) == "F" for row in snapshot.test_rows])
    assert subgroups["sex: F"].startswith(format_auc(auc(is_woman), 2)) and auc(is_woman) > 0.9
    assert subgroups["sex: M"].startswith(f"{auc(~is_woman):.2f}") and auc(~is_woman) < 0.7
    assert f"Too few events: it was tested on only {is_ill.sum()} " in text_of(body[0])


def test_enough_events_get_no_warning(report):
    assert "few events" not in text_of(report(trained(noise(1200, 2, 1), "general", epochs=2)))


def test_it_claims_only_what_was_done(report):
    repeats = text_of(report(clinic(200, repeated=60)))
    assert "Repeats of one row were kept" in repeats and "one subject" not in repeats
    assert "were calibrated" in repeats
    subjects = text_of(report(trained(patients(), "general", epochs=2)))
    assert "Rows of one subject were kept" in subjects
    near = dataset_of(
        (Path(__file__).parents[1] / "fixtures/cases/near-copies.csv").read_bytes(), "class"
    )
    specimens = text_of(report(trained(near, "general", epochs=1)))
    assert "taken as one specimen" in specimens and "Repeats of one row" not in specimens
    assert "not calibrated" in subjects and "were calibrated" not in subjects


def test_a_subgroup_within_two_stretches_of_a_series_gets_no_interval():
    errors = np.random.default_rng(0).normal(size=80)
    score = NUMBER.score(None, errors, np.zeros(80), in_time(80))
    for rows, has_interval in ((20, False), (30, True)):
        text = format_with_interval(NUMBER, score.subset(slice(rows)), Metric.MAE)
        assert ("(" in text) == has_interval


def test_the_methods_give_no_interval_for_two_tested_subjects(report):
    for subjects, has_interval in ((8, False), (40, True)):
        snapshot = trained(with_group(making.patients(subjects), 0), epochs=2)
        assert (snapshot.tested.group_count >= 3) == has_interval
        words = text_of(report(snapshot))
        assert bool(re.search(r"\(95% interval [\d.]+% to", words)) == has_interval


def test_staff_who_were_brought_back_are_no_subgroups(report):
    x = np.random.default_rng(0).normal(size=200).round(2)
    text = making.text_of(surgeon=["Ada Lind", "Bo Berg"] * 100, x=x, ill=1 * (x > 0.3))
    dataset = with_column_used(dataset_of(text, "ill"), 0, True)
    words = text_of(report(trained(dataset, epochs=2)))
    assert "surgeon" in words and "Berg" not in words
