import json
import os
import subprocess
import sys

import pytest

from iris_gui.cli.main import main
from tests.making import article_file, trained


@pytest.fixture
def cli(capsys):
    def cli(*arguments):
        try:
            status = main([str(each) for each in arguments])
        except SystemExit as end:
            status = end.code
        out, err = capsys.readouterr()
        return status, json.loads(out) if "--json" in arguments and out else out, err

    return cli


def run_module(module, *arguments, **environment):
    program = f"import sys; from iris_gui.{module} import main; sys.exit(main())"
    kept = {k: v for k, v in os.environ.items() if "DISPLAY" not in k and not k.startswith("QT_")}
    command = [sys.executable, "-c", program, *arguments]
    return subprocess.run(command, env=kept | environment, capture_output=True, timeout=60)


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
    assert facts["weights"] == [matrix.tolist() for matrix in snapshot.model.matrices]
    assert [len(matrix) for matrix in facts["initial_weights"]] == [5, 6, 5]
    assert facts["test_outputs"] == snapshot.test_outputs.tolist()
    assert (facts["test_correct"], facts["test_total"]) == (snapshot.correct, 30)


def test_plain_output_holds_all_that_the_article_prints(cli, write, iris):
    _, text, _ = cli(
        "train", write("iris3.csv", article_file()), "--preset", "article", "--seed", 1
    )
    snapshot = trained(iris, "article", seed=1)
    assert all(f"{output:.10f}" in text for output in snapshot.test_outputs.ravel())
    assert all(f"{weight:.6f}" in text for weight in snapshot.model.weights)
    assert text.count("(1, 0)") == 11
    assert "(1, 1)  setosa" in text
    assert "30 of 30 test flowers right" in text


def test_starts_and_validate(cli, iris):
    _, facts, _ = cli("starts", "--preset", "article", "--seed", 3, "--count", 2, "--json")
    assert facts["test_correct"] == [trained(iris, "article", seed=s).correct for s in (3, 4)]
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
        (["train", "--label", "petal_width"], "continuous"),
        (["starts", "--count", "0"], "Number of starts"),
        (["classify", __file__, __file__], "not a project"),
    ],
    ids=range(7),
)
def test_bad_input_is_one_line_and_status_2(cli, arguments, words):
    status, out, said = cli(*arguments)
    assert (status, out, said.count("\n")) == (2, "", 1)
    assert words in said


def test_an_ambiguous_class_names_the_candidates(cli, write):
    path = write("t.csv", "tree,size,soil\n" + "oak,1.5,clay\nelm,2.5,clay\noak,3.5,sand\n" * 4)
    status, _, said = cli("inspect", path)
    assert status == 2
    assert "tree, soil" in said and "--label" in said


def test_an_ascii_locale_changes_nothing(write, iris_text):
    path = write("t.csv", iris_text.replace("setosa", "セトサ"))
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert (
        "セトサ"
        in json.loads(run_module("cli.main", "inspect", path, "--json", **ascii_only).stdout)[
            "classes"
        ]
    )
    assert b"30 of 30" in run_module("cli.main", "train", path, **ascii_only).stdout


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack a display")
def test_with_no_display_the_app_gives_the_real_remedy():
    done = run_module("app", XDG_SESSION_TYPE="tty")
    assert done.returncode == 1
    assert b"no display" in done.stderr and b"xcb-cursor" not in done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="the remedy is for Linux")
def test_with_a_library_missing_the_app_says_what_to_install(write):
    fake = write("PySide6.py", "raise ImportError('libEGL.so.1: cannot open shared object file')")
    done = run_module("app", PYTHONPATH=str(fake.parent))
    assert done.returncode == 1
    assert b"libEGL.so.1" in done.stderr and b"apt install" in done.stderr
