"""The Python API, as a scikit-learn user would call it."""

import csv
import io
import pickle
import re
import shutil
import subprocess
import sys
from datetime import timedelta
from decimal import Decimal
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

import iris_gui

ROOT = Path(__file__).parents[2]
PENGUINS, CARS = ROOT / "data" / "penguins.csv", ROOT / "data" / "cars.csv"
QUICK = {"epochs": 6, "members": 2}


@pytest.fixture(scope="module")
def birds():
    return pd.read_csv(PENGUINS)


@pytest.fixture(scope="module")
def model(birds, tmp_path_factory):
    birds.to_csv(path := tmp_path_factory.mktemp("birds") / "birds.csv", index=False)
    return iris_gui.train(path, label="species", **QUICK)


@pytest.fixture(scope="module")
def cars():
    return iris_gui.train(CARS, label="mpg", **QUICK)


def labelled(labels):
    """Rows whose `x` tells their label."""
    kinds = np.arange(90) % len(labels)
    x = kinds + np.random.default_rng(0).normal(0, 0.05, 90)
    return [{"x": value, "y": labels[kind]} for value, kind in zip(x, kinds, strict=True)]


FORMS = {
    "frame": lambda frame: frame,
    "nullable": lambda frame: frame.convert_dtypes(),
    "objects": lambda frame: frame.astype(object),
    "categorical": lambda frame: frame.astype(
        {"sex": "category", "year": pd.CategoricalDtype(ordered=True)}
    ),
    "another index": lambda frame: frame.set_axis(frame.index[::-1] * 3),
    "dicts": lambda frame: frame.to_dict("records"),
    "sparse dicts": lambda frame: [row.dropna().to_dict() for _, row in frame.iterrows()],
    "columns": lambda frame: frame.convert_dtypes().to_dict("list"),
    "strings": lambda frame: list(csv.DictReader(io.StringIO(frame.to_csv(index=False)))),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_a_table_gives_what_its_file_does(form, birds, model):
    table = FORMS[form](birds)
    other = iris_gui.train(table, label="species", **QUICK)
    assert other.notes_ == model.notes_ and other.test_results_ == model.test_results_
    assert np.array_equal(other.predict_proba(table), model.predict_proba(PENGUINS))
    assert other.flags(table) == model.flags(PENGUINS)


def test_a_categorical_of_integers_holds_categories():
    site = np.arange(300) % 15 * 10
    frame = pd.DataFrame({"site": site, "x": np.random.default_rng(0).random(300), "y": site % 20})
    model = iris_gui.train(frame.astype({"site": "category"}), "y", use=["site"], **QUICK)
    assert model.classes_.tolist() == [0, 10]
    known, between = model.flags([{"site": 10, "x": 0.5}, {"site": 15, "x": 0.5}])
    assert not known and "site" in between
    assert iris_gui.train(frame[["x"]], frame.site, **QUICK).task_ == "number"
    classes = iris_gui.train(frame[["x"]], frame.site.astype("category"), **QUICK).classes_
    assert classes.tolist() == sorted(set(site))


def test_feature_names_are_the_frame_s_own(birds, tmp_path):
    frame = birds.rename(columns={"sex": " sex ", "island": "home\n  island"})
    iris_gui.train(frame, "species", **QUICK).save(path := tmp_path / "birds.iris")
    model = iris_gui.load(path)
    assert {" sex ", "home\n  island"} < set(model.feature_names_in_)
    assert np.array_equal(model.predict(frame[model.feature_names_in_]), model.predict(frame))


def test_untidy_text_in_a_frame_is_read_as_in_a_file(tmp_path):
    rows = [
        {
            "size": "oops" if row == 7 else f"{row % 9},{row % 7 + 1}",
            "share": f"{row % 11}%",
            "length": np.inf if row == 3 else -999 if row == 5 else row % 13 / 2,
            "code": ["007", "7b", "x", "y"][row % 4],
            "flag": row % 5 == 0,
            "kind": ["Yes", "yes", "no"][row % 3],
        }
        for row in range(60)
    ]
    pd.DataFrame(rows).to_csv(path := tmp_path / "t.csv", index=False)
    one, other = (iris_gui.train(each, "kind", **QUICK) for each in (path, rows))
    assert one.notes_ == other.notes_ and "oops" in " ".join(one.notes_)
    assert np.array_equal(one.predict_proba(rows[8:]), other.predict_proba(rows[8:]))
    assert (
        other.flags(rows[:1]) == one.flags(rows[:8:4])[:1]
        and "never" not in other.flags(rows[0])[0]
    )


def test_it_is_the_command_line_s_model(cli, model, tmp_path):
    project, saved = tmp_path / "cli.irisproj", tmp_path / "api.irisproj"
    _, facts, _ = cli("train", PENGUINS, "--epochs", 6, "--members", 2, "--json", "--save", project)
    assert model.test_score_ == facts["test_correct"] / facts["test_total"]
    assert model.verdict_.startswith(facts["verdict"])
    model.save(saved)
    _, facts, _ = cli("classify", saved, PENGUINS, "--json", "--explain")
    loaded = iris_gui.load(project)
    assert loaded.predict(PENGUINS).tolist() == facts["predictions"]
    assert loaded.predict_proba(PENGUINS) == pytest.approx(np.array(facts["outputs"]), abs=1e-12)
    assert loaded.flags(PENGUINS) == facts["flags"]
    why = loaded.explain(pd.read_csv(PENGUINS)[:5])
    assert why.baselines.tolist() == facts["baselines"][:5]
    for ours, theirs in zip(why.contributions, facts["contributions"], strict=False):
        assert dict(zip(why.feature_names, ours, strict=True)) == pytest.approx(theirs, abs=1e-12)


def test_the_targets_can_be_given_apart(birds, model):
    x, y = birds.drop(columns="species"), birds.species
    for table, label in ((x, y), (birds, y), (x, list(y)), (x.to_numpy(), y.to_numpy())):
        assert iris_gui.train(table, label, **QUICK).test_results_ == model.test_results_
    with pytest.raises(ValueError, match="y has 343 values"):
        iris_gui.train(x, list(y[1:]))


def test_reading_options_go_with_a_path(birds, model, tmp_path):
    with pd.ExcelWriter(path := tmp_path / "b.xlsx", engine="xlsxwriter") as book:
        birds[:30].to_excel(book, sheet_name="Old", index=False)
        birds[-3:].to_excel(book, sheet_name="New", index=False)
    assert np.array_equal(model.predict_proba(path, sheet="New"), model.predict_proba(birds[-3:]))
    for call in (model.predict, iris_gui.train):
        with pytest.raises(ValueError, match="sheet applies only to a file"):
            call(birds, sheet="New")
    with pytest.raises(TypeError, match="epochs"):
        model.predict(path, epochs=3)


def test_columns_match_by_name_or_else_by_order(birds, model):
    expected = model.predict_proba(birds)
    features = birds[model.feature_names_in_]
    assert model.n_features_in_ == 7
    for table in (
        birds[birds.columns[::-1]].assign(extra="x"),
        features.to_numpy(),
        features.to_numpy().tolist(),
        birds.itertuples(index=False),
        features.to_records(index=False),
        [row[::-1] for _, row in features.iterrows()],
    ):
        assert np.array_equal(model.predict_proba(table), expected)


def test_a_table_that_is_shared_among_threads_keeps_its_order(birds, model):
    expected = np.tile(model.predict_proba(birds), (30, 1))
    assert model.predict_proba(pd.concat([birds] * 30)) == pytest.approx(expected, abs=1e-12)


def test_a_row_s_answer_does_not_depend_on_the_rows_beside_it(birds, model):
    rows = birds[:4].assign(island=["Dream", None, "Biscoe", None]).to_dict("records")
    rows.append({})
    alone = [model.predict_proba(dict.fromkeys(birds.columns) | row)[0] for row in rows]
    assert model.predict_proba(rows) == pytest.approx(np.array(alone), abs=1e-12)
    assert model.flags(rows)[-1].startswith("Not sure")


@pytest.mark.parametrize(
    "labels",
    [[10, 2, -1], [True, False], ["b", "Z", "a10", "a9"], ["01", "2", "10"], [0.5, 1.5], [0, 1]],
    ids=str,
)
def test_labels_come_back_as_they_were_given_and_sorted(labels, tmp_path):
    rows = labelled(labels)
    iris_gui.train(rows, "y", preset="general", rate=0.05).save(tmp_path / "p.irisproj")
    model = iris_gui.load(tmp_path / "p.irisproj")
    given, chances = [row["y"] for row in rows], model.predict_proba(rows)
    assert repr(model.classes_.tolist()) == repr(sorted(labels))
    assert repr(model.predict(rows).tolist()) == repr(given)
    assert model.classes_[chances.argmax(axis=1)].tolist() == given
    assert chances.sum(axis=1) == pytest.approx(1)
    assert model.score(rows) == model.score([[row["x"]] for row in rows], given) == 1


def test_the_article_s_two_outputs_give_three_probabilities():
    model = iris_gui.train(sample="iris", epochs=20)
    chances = model.predict_proba(np.array([[5.1, 3.5, 1.4, 0.2]]))
    assert chances.shape == (1, 3) and chances.sum() == pytest.approx(1)
    assert model.classes_[chances.argmax()] == "setosa"


def test_a_number_has_an_interval_an_r2_and_contributions(cars):
    table = pd.read_csv(CARS)[:40]
    numbers, (low, high) = cars.predict(table), cars.predict_interval(table).T
    assert (low < numbers).all() and (numbers < high).all()
    r2 = 1 - ((numbers - table.mpg) ** 2).sum() / ((table.mpg - table.mpg.mean()) ** 2).sum()
    assert (
        cars.score(table) == cars.score(table.drop(columns="mpg"), table.mpg) == pytest.approx(r2)
    )
    assert cars.test_score_ == cars.test_results_["test_r2"] and cars.task_ == "number"
    why = cars.explain(table)
    assert why.baselines + why.contributions.sum(axis=1) == pytest.approx(numbers, abs=1e-10)


def test_score_skips_missing_labels_and_counts_unknown_ones_as_wrong(birds, model):
    y = [*model.predict(birds[:4])[:2], None, "Emperor"]
    assert model.score(birds[:4], y) == model.score(birds[:4].assign(species=y)) == 2 / 3


def test_what_belongs_to_the_other_task_is_refused(model, cars):
    assert not hasattr(cars, "classes_")
    with pytest.raises(ValueError, match="predicts a number"):
        cars.predict_proba(CARS)
    with pytest.raises(ValueError, match="names a class"):
        model.predict_interval(PENGUINS)


def test_named_tuples_match_by_name(birds, model):
    rows = list(birds[birds.columns[::-1]].itertuples())
    assert np.array_equal(model.predict_proba(rows), model.predict_proba(birds))


def test_y_may_be_one_column_and_its_labels_are_read_as_in_training():
    rows = pd.DataFrame(labelled([" low", "high ", "mid", "Mid"]))
    model = iris_gui.train(rows[["x"]], rows[["y"]], preset="general", rate=0.05)
    assert "“y”" in model.notes_[0] and len(model.classes_) == 3
    for y in (rows["y"], rows[["y"]], rows[["y"]].to_numpy()):
        assert model.score(rows[["x"]], y) == model.score(rows) == 1


def test_other_kinds_of_value_are_numbers_or_missing():
    rows = labelled([0, 1])
    model = iris_gui.train(rows, "y", **QUICK)
    expected = model.predict_proba([[1.0], [np.nan]])
    for column in (
        [Decimal(1), Decimal("NaN")],
        [np.int8(1), pd.NA],
        np.ma.masked_array([1, 5], [False, True]),
        pd.to_timedelta([1, None], "s"),
        [timedelta(seconds=1), pd.NaT],
        ["1", "NA"],
    ):
        assert np.array_equal(model.predict_proba({"x": column}), expected)
    with pytest.warns(UserWarning, match="“tall” is not a number"):
        assert np.array_equal(
            model.predict_proba({"x": ["1", "tall", "wide"]}),
            model.predict_proba([[1], [None], [None]]),
        )


def test_the_model_shares_nothing_with_its_table_and_can_be_pickled():
    values = np.array([[row["x"], row["y"]] for row in labelled([0, 1])])
    model = iris_gui.train(values, label=-1, **QUICK)
    before = model.explain([[0.5]]).baselines
    values[:] = 0
    vars(model).pop("_explainer")
    assert pickle.loads(pickle.dumps(model)).explain([[0.5]]).baselines == before


def test_options_take_numpy_s_values_and_lone_items(birds):
    options = {"epochs": np.int64(2), "hidden": 5, "rate": np.float32(0.5), "leave_out": "island"}
    model = iris_gui.train(birds, 0, **options)
    assert [model.settings_[name] for name in ("epochs", "hidden", "rate")] == [2, (5,), 0.5]
    assert "island" not in model.feature_names_in_
    again = iris_gui.train(birds, "species", leave_out=["island"], **model.settings_)
    assert np.array_equal(again.predict_proba(birds), model.predict_proba(birds))


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"epoch": 3}, TypeError, "Try: epochs"),
        ({"epochs": 2.5}, ValueError, "epochs cannot be 2.5"),
        ({"epochs": 0}, ValueError, "1,000,000"),
        ({"hidden": "wide"}, ValueError, "hidden cannot be 'wide'"),
        ({"preset": "best"}, ValueError, "'strong'"),
        ({"label": "kind"}, ValueError, "“kind”"),
        ({"threshold": 0.3}, ValueError, "two classes"),
        ({"sample": "iris"}, ValueError, "either"),
    ],
)
def test_a_bad_option_is_named(options, error, message):
    with pytest.raises(error, match=message):
        iris_gui.train(PENGUINS, **options)


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ([], "no rows"),
        (pd.DataFrame({"sex": []}), "no rows"),
        ([1.0, 2.0], r"pass \[row\]"),
        (None, "A table is"),
        (io.StringIO("a,b"), "A table is"),
        ([[1, 2], [3]], "equally long"),
        ({"a": [1, 2], "b": [3]}, "equally long"),
        (np.ones((2, 3)), "There are 3 columns"),
        (np.ones((2, 7, 1)), "one value for each row"),
        ([{"sex": "male"}], "missing here: island"),
        (pd.DataFrame([[1, 2]], columns=["a", "a"]), "a name of its own"),
        (SimpleNamespace(toarray=list), "sparse"),
    ],
    ids=range(12),
)
def test_a_bad_table_is_a_value_error(table, message, model):
    with pytest.raises(ValueError, match=message):
        model.predict(table)


def test_files_fail_as_files_do_and_the_table_is_never_overwritten(tmp_path):
    for call in (iris_gui.train, iris_gui.load):
        with pytest.raises(FileNotFoundError, match="absent"):
            call(tmp_path / "absent")
    path = shutil.copy(PENGUINS, tmp_path)
    with pytest.raises(ValueError, match="project"):
        iris_gui.load(path)
    with pytest.raises(ValueError, match=r"penguins\.csv"):
        iris_gui.train(path, epochs=1).save(path)
    assert Path(path).read_bytes() == PENGUINS.read_bytes()


def test_the_manual_s_examples_run_as_a_plain_script_without_qt_or_pandas(tmp_path):
    manual = (ROOT / "docs/reference/python.md").read_text("utf-8")
    examples = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    before = "import sys, iris_gui\nassert 'numpy' not in sys.modules\nprint('once')\n"
    after = "assert not {'PySide6', 'pyqtgraph', 'pandas'} & set(sys.modules)"
    (tmp_path / "script.py").write_text("".join([before, *examples, after]), "utf-8")
    shutil.copytree(ROOT / "data", tmp_path / "data")
    command = [sys.executable, "-X", "utf8", "-W", "error", "script.py"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", timeout=120)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.count("once") == 1 and "test" in done.stdout
    assert all(f"`{name}" in manual for name in dir(iris_gui.TrainedModel) if name[0] != "_")
