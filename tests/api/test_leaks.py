"""While a column is suspected, every verdict gives the score without it first."""

import html
import re
import shlex
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import iris_gui
from iris_gui.analysis.experiments.ablation import ablate_leaks, ablation_key
from iris_gui.jobs import run_to_end
from iris_gui.project.read import open_project
from iris_gui.text import leaks
from iris_gui.training.run import train, with_weights
from iris_gui.training.snapshot import take_snapshot
from tests.making import dataset_of, text_of, trained

FIXTURES = Path(__file__).parents[1] / "fixtures"
REFUND = FIXTURES / "cases" / "leaking-column.csv"
QUICK = ("--label", "class", "--epochs", 15, "--seed", 1, "--members", 2)
A, B, C = np.random.default_rng(0).normal(10, 2, (3, 120)).round(2)


def test_the_score_without_a_suspect_is_that_of_leaving_it_out(cli):
    assert cli("inspect", REFUND, "--label", "class", "--json")[1]["leaks"] == ["refund"]
    both, used, left_out = (
        cli("train", REFUND, *QUICK, *choice, "--json")[1]
        for choice in ((), ("--use", "refund"), ("--leave-out", "refund"))
    )
    assert used["without_leaks"] is None and left_out["without_leaks"] is None
    assert both["test_correct"] == used["test_correct"] == 32
    assert both["without_leaks"]["columns"] == ["refund"]
    assert both["without_leaks"]["confusion"] == left_out["confusion"] != used["confusion"]
    assert both["verdict"].startswith(f"Without “refund”: {left_out['verdict']}. With it: 32 of 32")
    assert both["verdict"] in cli("train", REFUND, *QUICK)[1]


def test_cross_validation_is_also_given_without_it_first(cli):
    options = (REFUND, *QUICK, "--folds", 2)
    facts = cli("validate", *options, "--json")[1]
    assert facts["without_leaks"]["accuracy"] < 0.8 < facts["accuracy"]
    left_out = cli("validate", *options, "--leave-out", "refund", "--json")[1]
    assert facts["without_leaks"]["confusion"] == left_out["confusion"]
    printed = cli("validate", *options)[1]
    assert "Share right without “refund”" in printed and "With it: 100% right." in printed


def test_a_saved_project_keeps_the_question_and_its_report_leads_with_it(cli, tmp_path):
    model = iris_gui.train(REFUND, label="class", epochs=15, members=2)
    assert model.leaks_ == ["refund"] and model.verdict_.startswith("Without “refund”")
    model.save(tmp_path / "p.irisproj")
    reopened = iris_gui.load(tmp_path / "p.irisproj")
    assert reopened.verdict_ == model.verdict_
    assert reopened.test_results_["without_leaks"] == model.test_results_["without_leaks"]
    printed = cli("report", tmp_path / "p.irisproj", "--save", tmp_path / "r.html")[1].strip()
    assert model.verdict_.startswith(printed)
    assert f"<strong>{printed}</strong>" in html.unescape((tmp_path / "r.html").read_text("utf-8"))


@pytest.mark.parametrize(
    ("name", "choice"),
    [("leaking-column.csv", ["--use", "refund"]), ("near-copies.csv", ["--no-group"])],
)
def test_the_report_s_command_repeats_the_choice(name, choice, cli, tmp_path):
    cli("train", REFUND.with_name(name), *QUICK, *choice, "--save", tmp_path / "p.irisproj")
    cli("report", tmp_path / "p.irisproj", "--save", tmp_path / "r.html")
    command = re.search('id="command">(.*?)</pre>', (tmp_path / "r.html").read_text("utf-8"))[1]
    words = shlex.split(re.sub("<.*?>", "", command))
    assert words[2] == name and " ".join(choice) in " ".join(words)


def test_projects_keep_certain_leaks_out_and_near_copies_together(cli, write, tmp_path):
    table = write("t.csv", text_of(a=A, net=B, tax=(A + C - B).round(2), total=(A + C).round(2)))
    for path, label in ((table, "total"), (REFUND.with_name("near-copies.csv"), "class")):
        cli(
            "train", path, "--label", label, "--epochs", 1, "--save", tmp_path / f"{label}.irisproj"
        )
    facts = cli("inspect", tmp_path / "total.irisproj", "--json")[1]
    assert facts["leaks"] == list(facts["left_out"]) == ["net", "tax"]
    assert run_to_end(open_project(tmp_path / "class.irisproj")).dataset.group_count == 40


@pytest.mark.parametrize("name", ["version1.irisproj", "version2.irisproj"])
def test_earlier_projects_are_not_screened(name):
    dataset = run_to_end(open_project(FIXTURES / name)).dataset
    assert not dataset.screens_leaks and dataset.near_copies is None


def test_with_no_other_column_the_score_without_is_that_of_guessing():
    model = iris_gui.train({"a": A, "b": B, "y": A + B}, label="y", epochs=5, members=2)
    results = model.test_results_
    assert results["without_leaks"]["test_rmse"] == pytest.approx(results["guessing_rmse"])
    assert model.verdict_.startswith("Without “a”, “b” it could only guess")


def test_the_second_score_follows_the_model_or_is_withheld():
    snapshot = trained(dataset_of(REFUND.read_bytes(), "class"), epochs=10, members=2)
    run, first = snapshot.run, run_to_end(ablate_leaks(snapshot))

    moved = run_to_end(ablate_leaks(take_snapshot(replace(run, threshold=1e-6))))
    assert moved.key != first.key and len(set(moved.snapshot.predictions.y_pred)) == 1
    longer = take_snapshot(run_to_end(train(replace(run, target_epochs=20))))
    assert run_to_end(ablate_leaks(longer)).snapshot.run.epoch == 20

    edited = run_to_end(train(with_weights(run, -1, run.weights_at(-1) / 2)))
    for other in (take_snapshot(run, 1), take_snapshot(edited)):
        assert ablation_key(other) is None
        assert leaks.verdict(other, None).startswith("This counts on “refund”")
