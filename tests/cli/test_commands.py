import csv
import re
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import iris_gui
from iris_gui.cli import commands
from iris_gui.cli.main import main
from iris_gui.cli.options import make_parser
from iris_gui.jobs import run_to_end
from iris_gui.project.project import Project
from iris_gui.project.read import open_project
from iris_gui.project.write import save_project
from iris_gui.training.presets import PRESETS
from tests.making import article_file, sample_text, slope_text, text_of, trained

MANUAL = Path(__file__).parents[2] / "docs/reference/command-line.md"


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    path = tmp_path_factory.mktemp("cli") / "iris.irisproj"
    assert main(["train", "--epochs", "30", "--save", str(path), "--json"]) == 0
    return path


def test_inspect(cli, write):
    path = write(
        "t.csv",
        "id,size,soil,species\n"
        + "".join(f"{i},{i % 4}.5,{'xyy'[i % 3]},{'ab'[i % 2]}\n" for i in range(12))
        + "12,9,x,\n",
    )
    status, facts, said = cli("inspect", path, "--json")
    assert (status, facts["rows"], facts["label"]) == (0, 12, "species")
    assert facts["classes"] == {"a": 6, "b": 6}
    assert facts["features"] == {"size": pytest.approx(2.0), "soil": None}
    assert list(facts["left_out"]) == ["id"]
    assert "line 14" in facts["notes"][0] and "line 14" in said


def test_train_gives_the_engine_s_numbers(cli, iris):
    _, facts, _ = cli(
        "train", "--preset", "general", "--hidden", "5,4", "--seed", 7, "--rate", "0,02", "--json"
    )
    snapshot = trained(iris, "general", hidden=(5, 4), seed=7, rate=0.02)
    assert facts["weights"] == [matrix.tolist() for matrix in snapshot.model.matrices[0]]
    assert [len(matrix) for matrix in facts["initial_weights"]] == [5, 6, 5]
    assert facts["test_outputs"] == snapshot.predictions.outputs.tolist()
    assert (facts["test_correct"], facts["test_total"]) == (snapshot.score.correct, 30)


def test_plain_output_holds_all_that_the_article_prints(cli, write, iris):
    _, text, _ = cli(
        "train", write("iris3.csv", article_file()), "--preset", "article", "--seed", 1
    )
    snapshot = trained(iris, "article", seed=1)
    assert all(f"{output:.10f}" in text for output in snapshot.predictions.outputs.ravel())
    assert all(f"{weight:.6f}" in text for weight in snapshot.model.weights[0])
    assert text.count("(1, 0)") == 11
    assert "(1, 1)  setosa" in text
    assert "30 of 30 test flowers right" in text


def test_starts_and_validate(cli, iris):
    _, facts, _ = cli("starts", "--preset", "article", "--seed", 3, "--count", 2, "--json")
    assert facts["test_correct"] == [trained(iris, "article", seed=s).score.correct for s in (3, 4)]
    _, facts, _ = cli("validate", "--folds", 3, "--repeats", 2, "--epochs", 50, "--json")
    assert len(facts["folds"]) == 6
    assert 0.9 < facts["accuracy"] < 1
    assert "33.3%" in cli("validate", "--epochs", 1)[1]
    assert "Starts tried: 3." in cli("starts", "--epochs", 1, "--count", 3)[1]


def test_a_saved_project_classifies_a_file(cli, write, tmp_path):
    _, run, _ = cli("train", "--epochs", 50, "--save", project := tmp_path / "p.irisproj", "--json")
    rows = write("new.csv", "5.0,3.5,1.3,0.3\n6.7,3.1,5.6,2.4\n")
    _, facts, _ = cli("classify", project, rows, "--json")
    assert facts["predictions"] == ["setosa", "virginica"]
    assert facts["outputs"][0] == pytest.approx(run["test_outputs"][0], abs=1e-12)
    assert (
        cli("classify", project, rows)[1].splitlines()[2].startswith("6.7,3.1,5.6,2.4,virginica,")
    )
    assert cli("classify", project, rows, "--save", rows)[0] == 2
    assert rows.read_text(encoding="utf-8").startswith("5.0")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["inspect", "nowhere.csv"], "nowhere.csv"),
        (["train", "--epochs", "0"], "from 1 to 1,000,000"),
        (["train", "--rate", "nan"], "--rate"),
        (["train", "--hidden", "1,1,1,1,1"], "at most 4"),
        (["train", "--label", "petal_width", "--task", "classes"], "continuous"),
        (["train", "--task", "number", "--label", "species"], "number"),
        (["train", "--hidden", "1024,1024,1024"], "weights"),
        (["train", "--threshold", "1"], "Threshold"),
        (["train", "--group", "nobody"], "nobody"),
        (["validate", "--folds", "1"], "Folds"),
        (["validate", "--rate", "0"], "rate"),
        (["starts", "--count", "0"], "Number of starts"),
        (["classify", __file__, __file__], "not a project"),
    ],
    ids=range(13),
)
def test_bad_input_is_one_line_and_status_2(cli, arguments, words):
    status, out, said = cli(*arguments)
    assert (status, out, said.count("\n")) == (2, "", 1)
    assert words in said


def test_an_ambiguous_class_names_the_candidates(cli, write):
    path = write("t.csv", "tree,size,soil\n" + "oak,1.5,clay\nelm,2.5,clay\noak,3.5,sand\n" * 4)
    status, _, said = cli("inspect", path)
    assert status == 2
    assert "soil, tree" in said and "--label" in said


@pytest.mark.parametrize("command", ["inspect", "train", "starts", "validate", "classify"])
def test_every_command_names_the_column_that_it_used(cli, project, write, iris_text, command):
    arguments = {"inspect": [], "classify": [project, write("new.csv", iris_text)]}
    status, facts, said = cli(command, *arguments.get(command, ["--epochs", 1]), "--json")
    assert (status, facts["label"], facts["task"]) == (0, "species", "classes")
    assert "“Species”" in said


def test_a_number_is_learned_saved_and_predicted(cli, write, tmp_path):
    table, saved = write("t.csv", slope_text(300)), tmp_path / "p.irisproj"
    options = [table, "--label", "target", "--epochs", 30]
    assert cli("inspect", table, "--label", "target", "--json")[1]["task"] == "number"
    _, run, _ = cli("train", *options, "--save", saved, "--json")
    assert 1.5 < run["test_rmse"] < 3 and 0.9 < run["test_r2"] < 1
    assert 1.7 < cli("validate", *options, "--folds", 2, "--json")[1]["rmse"] < 3
    assert len(cli("starts", *options, "--count", 2, "--json")[1]["test_rmse"]) == 2
    assert re.search(r"\n1 +\d+ +[\d.]+ +[\d.]+ +likely \d+", cli("train", *options)[1])

    _, facts, _ = cli("classify", saved, write("new.csv", "x,other\n1,0\n40,0\n"), "--json")
    (low, high), _ = facts["intervals"]
    assert low < facts["predictions"][0] < high
    assert facts["predictions"][0] == pytest.approx(60, abs=2)
    assert facts["flags"][0] == "" and facts["flags"][1].startswith("Not sure")


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("target", ["abab", [1.5, 2.25, 7.5, 3.125]], ids=["classes", "number"])
def test_awkward_tables_run_with_every_preset(cli, write, tmp_path, preset, target):
    random, task = np.random.default_rng(0), "classes" if target == "abab" else "number"
    tables = [
        text_of(a=[0.5, 3.25, 1.5, 2.75], target=target),
        text_of(a="xyz" * 8, b="ppqqqppq" * 3, target=list(target) * 6),
        text_of(
            a=random.normal(size=20) * 1e300, b=random.random(20) * 1e-300, target=[*target] * 5
        ),
    ]
    for text in tables:
        table, saved = write("t.csv", text), tmp_path / "p.irisproj"
        options = [table, "--label", "target", "--task", task, "--preset", preset, "--epochs", 2]
        for arguments in (
            ["train", *options, "--save", saved],
            ["validate", *options, "--folds", 2],
            ["classify", saved, table],
        ):
            status, out, _ = cli(*arguments)
            assert status == 0 and not re.search(r"\b(nan|inf)\b", out)


def test_every_setting_can_be_given(cli, tmp_path):
    words = (
        "--epochs 2 --rate 0.02 --batch 7 --weight-decay 0.01 --seed 3 --split-seed 4 --hidden 3,2 "
        "--activation tanh --output sigmoids --optimiser momentum --start balanced --split random "
        "--precision float32 --test-share 0.3 --standardise --learn-bias --shuffle --members 2 "
        "--robust --ramps 3 --schedule cosine --keep-best --whiten --linear-start --gates"
    )
    cli("train", "--preset", "article", *words.split(), "--save", tmp_path / "p.irisproj")
    project = run_to_end(open_project(tmp_path / "p.irisproj"))
    defaults = PRESETS["article"](project.dataset)
    assert project.settings.differences(defaults) == list(vars(defaults))


def test_the_manual_and_the_program_have_the_same_options():
    (subcommands,) = make_parser()._subparsers._group_actions
    helps = " ".join(each.format_usage() for each in subcommands.choices.values())
    offered, shown = (
        set(re.findall(r"--(?:no-)?(?!no-)([a-z][a-z-]+)", text))
        for text in (helps, MANUAL.read_text(encoding="utf-8"))
    )
    assert offered == shown


def test_the_manual_and_the_program_have_the_same_json_keys(cli, project, write, iris_text):
    table = write("t.csv", slope_text(40))
    cli(
        "train", table, "--label", "target", "--epochs", 1, "--save", numbers := f"{table}.irisproj"
    )
    calls = {
        "inspect": [[], [numbers]],
        "classify": [[project, write("new.csv", iris_text)], [numbers, table]],
    }
    manual = MANUAL.read_text(encoding="utf-8")
    for command in ("inspect", "train", "starts", "validate", "classify"):
        shown = {"label", "task", "group"}
        for row in re.findall(rf"^\| [^|]*`{command}`.*?\|(.*)", manual, re.MULTILINE):
            shown |= set(re.findall(r"`(\w+)`", re.sub(r"\(.*?\)", "", row)))
        both = calls.get(command, [["--epochs", 1], [numbers, "--epochs", 1, "--members", 1]])
        assert {key for each in both for key in cli(command, *each, "--json")[1]} == shown


def test_columns_and_subjects_can_be_overruled(cli, write):
    sizes = np.random.default_rng(0).normal(size=(2, 60)).round(2)
    who, litter = [f"P{n // 4}" for n in range(60)], [f"L{n % 6}" for n in range(60)]
    kinds = ["ab"[n // 4 % 2] for n in range(60)]
    path = write("t.csv", text_of(patient=who, cage=litter, x=sizes[0], y=sizes[1], kind=kinds))

    def facts(*options):
        return cli("inspect", path, "--label", "kind", *options, "--json")[1]

    assert facts()["group"] == "patient"
    assert facts("--no-group")["group"] is None
    assert facts("--group", "cage")["group"] == "cage"
    chosen = facts("--use", "patient", "--leave-out", "x,y")["features"]
    assert "patient" in chosen and not {"x", "y"} & set(chosen)


def test_a_project_as_the_file_gives_its_table_and_choices(cli, write, tmp_path):
    table, saved = write("t.csv", sample_text("penguins")), tmp_path / "saved"
    options = ["--label", "sex", "--leave-out", "year"]
    cli("train", table, *options, "--epochs", 1, "--save", saved)
    assert cli("inspect", saved, "--json")[1] == cli("inspect", table, *options, "--json")[1]
    assert cli("inspect", saved, "--label", "island", "--json")[1]["label"] == "island"


def test_a_threshold_goes_with_the_project_or_is_said_to_be_unused(cli, write, tmp_path):
    table, saved = write("t.csv", sample_text("xor")), tmp_path / "p.irisproj"
    options = ["--preset", "repaired", "--epochs", 1, "--threshold", 0.001]
    cli("train", table, *options, "--save", saved)
    assert set(cli("classify", saved, table, "--json")[1]["predictions"]) == {"B"}
    assert "--threshold is not used" in cli("train", *options)[2]


def test_an_output_that_cannot_be_written_is_found_before_the_work(
    cli, project, write, tmp_path, iris_text, monkeypatch
):
    monkeypatch.setattr(commands, "run_with_progress", None)
    table, locked = write("t.csv", iris_text), write("locked", "kept")
    locked.chmod(0o444)
    for output in (tmp_path / "nowhere" / "out", tmp_path, locked, table):
        for command in (["train", table], ["classify", project, table]):
            status, _, said = cli(*command, "--save", output)
            assert (status, said.count("\n")) == (2, 1) and output.name in said
    assert cli("classify", project, table, "--save", project)[0] == 2
    assert cli("train", "--save", tmp_path / "both", "--onnx", tmp_path / "both")[0] == 2
    assert (locked.read_bytes(), table.read_bytes()) == (b"kept", iris_text.encode())
    assert set(tmp_path.iterdir()) == {table, locked}


FLOWERS = {"setosa": [5.0, 3.4, 1.5, 0.2], "virginica": [6.9, 3.1, 5.9, 2.3]}
NAMES = st.sampled_from(["#2-A", "a,b", 'say "x"', "two\nlines", "", "% x", "// y", "Total", "7"])


@settings(max_examples=60)
@given(
    st.lists(st.tuples(NAMES, st.sampled_from(list(FLOWERS)), st.booleans()), min_size=1),
    st.sampled_from(",;\t"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_NONNUMERIC]),
)
def test_every_answer_stays_on_its_row(cli, project, tmp_path, rows, separator, quoting):
    header = ["tag", "sepal_length", "sepal_width", "petal_length", "petal_width", "truth"]
    with (path := tmp_path / "new.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, delimiter=separator, quoting=quoting)
        writer.writerow(header)
        for name, kind, is_before_a_blank_line in (rows := [("first", "setosa", False), *rows]):
            writer.writerows([[name, *FLOWERS[kind], kind], *[[]] * is_before_a_blank_line])
    status, _, said = cli("classify", project, path, "--save", saved := tmp_path / "out.csv")
    assert status == 0
    with saved.open(encoding="utf-8-sig", newline="") as file:
        written = [(row["tag"], row["truth"], row["Answer"]) for row in csv.DictReader(file)]
    assert all(truth == answer for _, truth, answer in written)
    assert f"Rows classified: {len(written)}." in said
    if "skipped" not in said:
        assert written == [(name, kind, kind) for name, kind, _ in rows]


def test_an_input_is_not_overwritten_under_another_name(cli, write, iris_text):
    table = write("t.csv", iris_text)
    (link := table.with_name("link")).hardlink_to(table)
    assert "overwrite" in cli("train", table, "--save", link)[2]


def test_classify_uses_the_run_that_was_on_screen(cli, write, iris, tmp_path):
    shown, later = (trained(iris, epochs=epochs) for epochs in (1, 2))
    project = Project(iris, shown.run.settings).with_run(2, later.run).with_run(1, shown.run)
    run_to_end(save_project(project, path := tmp_path / "p.irisproj"))
    facts = cli("classify", path, write("new.csv", "5.0,3.5,1.3,0.3"), "--json")[1]
    assert facts["outputs"][0] == pytest.approx(shown.predictions.outputs[0])


def test_what_is_a_gap_can_be_overruled(cli, write):
    scores = [99 if n % 15 == 0 else n % 7 + 1 for n in range(120)]
    regions = ["NA", *["north", "south", "north"] * 39, "south", "south"]
    options = [write("t.csv", text_of(score=scores, region=regions, kind="ab" * 60)), "--label", 2]
    plain = cli("inspect", *options, "--json")[1]["features"]["score"]
    assert (
        plain > 10 > 5 > cli("inspect", *options, "--odd-as-gaps", "--json")[1]["features"]["score"]
    )
    assert "NA" not in cli("inspect", *options)[1]
    assert "NA" in cli("inspect", *options, "--keep-word", "NA")[1]


def test_a_preset_may_be_named_as_the_window_names_it(cli):
    by_window, by_name = (
        cli("train", "--preset", name, "--epochs", 2, "--json")[1]["weights"]
        for name in ("Hidden layer", "general")
    )
    assert by_window == by_name and len(by_name) == 2


@pytest.mark.parametrize("sample", ["iris", "cars"])
def test_contributions_add_up_and_are_the_same_in_json_and_in_sheets(sample, cli, write, tmp_path):
    project, rows = (
        tmp_path / "p.irisproj",
        write("t.csv", "\n".join(sample_text(sample).split("\n")[:9])),
    )
    cli("train", "--sample", sample, "--epochs", 5, "--save", project)
    assert "contributions" not in cli("classify", project, rows, "--json")[1]
    _, facts, _ = cli("classify", project, rows, "--explain", "--json")
    assert list(facts["contributions"][0]) == list(cli("inspect", project, "--json")[1]["features"])
    figures = np.column_stack(
        [facts["baselines"], [list(row.values()) for row in facts["contributions"]]]
    )
    model = iris_gui.load(project)
    explained = model.predict(rows) if sample == "cars" else model.predict_proba(rows).max(axis=1)
    assert figures.sum(axis=1) == pytest.approx(explained, abs=1e-10)
    for name, read in (
        ("out.csv", pd.read_csv),
        ("out.xlsx", partial(pd.read_excel, engine="openpyxl")),
    ):
        cli("classify", project, rows, "--explain", "--save", tmp_path / name)
        saved = read(tmp_path / name).filter(regex="Baseline|Contribution: ")
        assert saved.to_numpy() == pytest.approx(figures, abs=1e-10)
