import io
from pathlib import Path

import numpy as np
import openpyxl
import pytest

from iris_gui.analysis import batch_predict
from iris_gui.jobs import run_to_end
from iris_gui.notes import Problem, ReadingNote
from iris_gui.project.read import open_project
from iris_gui.tables.editing.choices import with_class_name, with_missing_values
from iris_gui.tables.reading.source import Source
from iris_gui.text import abstention
from iris_gui.text.notes import note_text
from iris_gui.training.snapshot import take_snapshot
from tests.making import article_file, dataset_of, problem_of, sample_text, text_of, trained

FIXTURES = Path(__file__).parents[1] / "fixtures"
PENGUIN = "island,bill_length_mm,bill_depth_mm,flipper_length_mm,body_mass_g,sex,year\n"


@pytest.fixture(scope="module")
def flowers(iris):
    return trained(iris)


@pytest.fixture(scope="module")
def birds(penguins):
    return trained(penguins, "general", epochs=10)


def predict_text(snapshot, content):
    source = Source("new.csv", content if isinstance(content, bytes) else content.encode())
    return run_to_end(batch_predict.predict_file(snapshot.model, snapshot.split, source))


def flags(result):
    return abstention.row_warnings(result.model, result.predictions)


@pytest.mark.parametrize(
    "text",
    [
        "6.7,3.1,5.6,2.4",
        "6,7;3,1;5,6;2,4\n",
        "6.7\t3.1\t5.6\t2.4\tvirginica\n",
        "Petal.Width,note,PETAL LENGTH,Sepal.Width,SepalLengthCm\n2.4,hello,5.6,3.1,6.7\n",
        "がく片の長さ,がく片の幅,花びらの長さ,花びらの幅\n6.7,3.1,5.6,2.4\n",
    ],
)
def test_one_row_is_matched_by_name_or_by_position(flowers, text):
    expected = flowers.model.predict(np.array([[6.7, 3.1, 5.6, 2.4]])).outputs
    assert np.array_equal(predict_text(flowers, text).predictions.outputs, expected)


def test_a_missing_column_is_named(flowers):
    note = problem_of(predict_text, flowers, "sepal_length,sepal_width,petal_length\n1,2,3\n")
    assert note_text(note).endswith("missing here: petal_width.")
    assert problem_of(predict_text, flowers, "1,2,3\n4,5,7\n").name is Problem.COLUMN_COUNT


def test_a_file_with_classes_gets_a_score(flowers, iris):
    right = (flowers.model.predict(iris.values(iris.rows)).y_pred == iris.targets).sum()
    for text in (sample_text("iris"), article_file(), sample_text("iris").replace(",v", ",Iris-v")):
        score = predict_text(flowers, text).score
        assert (score.correct, score.total) == (right, 150)
    assert predict_text(flowers, "6.7,3.1,5.6,2.4").score is None


def test_every_row_gets_an_answer_and_doubtful_ones_a_flag(birds):
    rows = ["Dream,50,19,196,3700,male,2008", "DREAM ,50,19,196,3700,Male,2008"]
    rows += ["Dream,50,19,,3700,male,2008", "Ross,50,19,196,3700,male,2008"]
    result = predict_text(birds, PENGUIN + "\n".join([*rows, "Dream,500,19,196,3700,male,2008"]))
    assert result.predictions.outputs[0] == pytest.approx(result.predictions.outputs[1])
    clean, spelled, filled, unseen, wild = flags(result)
    assert clean == spelled == ""
    assert filled == "A missing value was filled in: Flipper length."
    assert unseen == "A value was never seen in training: Island."
    assert wild.startswith("Not sure. Bill length is far outside")


def test_a_row_that_is_mostly_gaps_is_not_sure(flowers):
    (flag,) = flags(
        predict_text(flowers, "sepal_length,sepal_width,petal_length,petal_width\n5,NA,NA,NA")
    )
    assert flag.startswith("Not sure. Most of its values are missing.")
    assert flag.endswith("Sepal width and 2 more.")


def test_new_rows_are_read_in_the_training_table_s_terms():
    rows = "".join(f"1.40{n};0,{n} cm;a\n2.90{n};1,{n} cm;b\n" for n in (0, 5, 5, 7, 2))
    model = trained(dataset_of("mass;size;kind\n" + rows))
    assert predict_text(model, "mass;size\n1.400;1\n").table.columns[0].values.tolist() == [1400]
    assert problem_of(predict_text, model, "mass;size\n1400;5 mm\n").name is Problem.OTHER_UNIT


def test_rows_that_it_was_trained_on_are_counted(birds, monkeypatch):
    monkeypatch.setattr(batch_predict, "_BLOCK_VALUES", 1)
    header, *lines = sample_text("penguins").splitlines()
    trained_on, tested = birds.split.train_rows, birds.split.test_rows
    assert predict_text(birds, sample_text("penguins")).training_overlap == len(trained_on)
    mixed = [lines[row] for row in (*tested[:20], *trained_on[:7])]
    assert predict_text(birds, "\n".join([header, *mixed])).training_overlap == 7
    adelie = next(lines[row] for row in trained_on if "Adelie" in lines[row])
    for species, count in (("Gentoo", 0), ("", 1)):
        text = "\n".join([header, lines[tested[0]], adelie.replace("Adelie", species)])
        assert predict_text(birds, text).training_overlap == count


def test_a_renamed_class_is_still_recognised_by_its_old_name(penguins):
    snapshot = trained(with_class_name(penguins, 0, "Small"), "general", epochs=10)
    assert predict_text(snapshot, sample_text("penguins")).score.skill > 0.95


def test_a_class_that_the_network_never_met_counts_as_a_miss(flowers):
    header = "sepal_length,sepal_width,petal_length,petal_width,species\n"
    rows = "5,3.4,1.5,0.2,setosa\n5,3.4,1.4,0.2,rose\n5,3.3,1.4,0.2,\n"
    score = predict_text(flowers, header + rows).score
    assert (score.correct, score.total) == (1, 2)


SHARES = [n * n * 37 % 100 for n in range(50)] * 2
KINDS = ["high" if share > 50 else "low" for share in SHARES]


def percentages(form):
    if form != "xlsx":
        return text_of(damp=[form.format(share) for share in SHARES], kind=KINDS)
    book = openpyxl.Workbook()
    book.active.append(["damp", "kind"])
    for share, kind in zip(SHARES, KINDS, strict=True):
        book.active.append([share / 100, kind])
        book.active.cell(book.active.max_row, 1).number_format = "0%"
    book.save(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize(
    ("learned", "given"), [("{}%", "xlsx"), ("xlsx", "{}%"), ("{}.0", "{}%"), ("{}%", "{} %")]
)
def test_a_percentage_means_the_same_however_it_is_written(learned, given):
    snapshot = trained(dataset_of(percentages(learned), "kind"), "repaired", epochs=20)
    expected = predict_text(snapshot, percentages(learned)).predictions.outputs
    assert predict_text(snapshot, percentages(given)).predictions.outputs == pytest.approx(expected)


def test_a_version_1_project_that_learned_27_for_27_percent_still_understands_it():
    project = run_to_end(open_project(FIXTURES / "version1-percent.irisproj"))
    snapshot = take_snapshot(project.shown_run.run)
    expected = snapshot.model.predict(np.array(SHARES, float)[:, None]).outputs
    for form in ("{}%", "{}.0"):
        assert predict_text(snapshot, percentages(form)).predictions.outputs == pytest.approx(
            expected
        )
    assert snapshot.model.schema.features[0].parse("27%") == 27
    among_words = predict_text(snapshot, "damp,kind\n37%,low\nwet,low\ndry,low\nsoaked,low\n")
    assert among_words.predictions.outputs[0] == pytest.approx(expected[1])


def test_a_class_called_none_is_no_gap_in_a_small_new_file():
    sizes = [n % 3 * 10 + n / 100 for n in range(60)]
    text = text_of(size=sizes, damage=["None", "Mild", "Severe"] * 20)
    snapshot = trained(dataset_of(text, "damage"), "general", epochs=100)
    rows = text_of(size=[0.3, *[10.3, 20.3] * 8], damage=["None", *["Mild", "Severe"] * 8])
    score = predict_text(snapshot, rows).score
    assert (score.correct, score.total) == (17, 17)


def test_a_code_that_was_made_a_gap_is_one_in_new_rows_too():
    scores = [99 if n % 15 == 0 else n % 7 + 1 for n in range(120)]
    dataset = dataset_of(
        text_of(score=scores, size=np.arange(120) % 11 / 4, kind="ab" * 60), "kind"
    )
    snapshot = trained(
        with_missing_values(dataset, dataset.suspicious_values), "repaired", epochs=2
    )
    result = predict_text(snapshot, "score,size\n99,1.5\n,1.5\n3,1.5\n")
    coded, blank, given = result.predictions.outputs.tolist()
    assert coded == blank != given
    assert "filled in: score" in flags(result)[0] and "outside" not in flags(result)[0]


@pytest.mark.parametrize("tick", ["yes", "1"])
def test_a_blank_tick_box_is_a_value_in_new_rows_too(tick):
    sizes = np.random.default_rng(0).normal(size=90).round(3)
    text = text_of(size=sizes, smokes=[tick, "", ""] * 30, kind="abbabbabbaba" * 7 + "abbabb")
    snapshot = trained(dataset_of(text, "kind"), "repaired", epochs=60)
    both = predict_text(snapshot, f"size,smokes\n0.1,{tick}\n0.1,\n")
    assert (both.predictions.y_pred.tolist(), flags(both)) == ([0, 1], ["", ""])
    assert flags(predict_text(snapshot, "size,smokes\n0.1,\n")) == [""]


def test_a_file_s_own_numbers_give_a_score_only_where_they_are_in_the_same_terms():
    x = np.random.default_rng(0).uniform(1, 5, 120).round(2)
    lengths = [f"{999 if n % 15 == 0 else 2 * value} cm" for n, value in enumerate(x)]
    dataset = dataset_of(text_of(x=x, length=lengths), "length")
    snapshot = trained(
        with_missing_values(dataset, dataset.suspicious_values), "repaired", epochs=5
    )
    score = predict_text(snapshot, "x,length\n2,4 cm\n3,999 cm\n4,8 cm\n").score
    assert score.total == 2 and score.rmse < 0.1
    other_unit = predict_text(snapshot, "x,length\n2,40 mm\n")
    assert other_unit.score is None
    assert other_unit.predictions.y_pred == pytest.approx([4], abs=0.1)


def test_bare_numbers_under_a_percent_sign_are_percentages():
    snapshot = trained(dataset_of(percentages("{}%"), "kind"), "repaired", epochs=2)
    bare = percentages("{}").replace("damp", "damp %")
    expected = predict_text(snapshot, percentages("{}%")).predictions.outputs
    assert predict_text(snapshot, bare).predictions.outputs == pytest.approx(expected)


def test_numbers_that_only_happen_to_look_like_the_classes_give_no_score():
    x = np.random.default_rng(0).normal(size=40).round(2)
    snapshot = trained(dataset_of(text_of(x=x, grade=(x > 0) + 1), "grade"), "repaired", epochs=2)
    assert predict_text(snapshot, "visit,x\n1,0.5\n2,0.7\n1,0.2\n").score is None


def test_the_encoding_of_a_file_to_classify_is_told():
    snapshot = trained(dataset_of(percentages("{}%"), "kind"), "repaired", epochs=2)
    source = Source("new.csv", percentages("{}%").encode("utf-16"))
    result = run_to_end(batch_predict.predict_file(snapshot.model, snapshot.split, source))
    assert ReadingNote.ENCODING in [note.name for note in result.notes]
