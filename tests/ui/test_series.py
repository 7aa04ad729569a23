"""A series in time, in the window."""

import numpy as np

from tests.making import text_of
from tests.series import days, panel_text, walk_columns


def test_a_series_is_shown_along_time_and_a_reload_moves_the_test_on(app, write):
    columns = walk_columns(200)
    columns["target"] = columns.pop("y")
    path = write("s.csv", text_of(**{name: values[:150] for name, values in columns.items()}))
    app.drop(path)
    app.train(5)
    app.page("results")
    panel = app["alongTimeCard"].parentWidget()
    assert np.array_equal(panel.naive.getData()[1], columns["target"][119:149])
    assert np.allclose(panel.answers.getData()[1], app.snapshot.predictions.y_pred)
    assert np.array_equal(panel.truth.getData()[1][-30:], columns["target"][120:150])

    write("s.csv", text_of(**columns))
    app.menu("reload")
    app.settle()
    assert app.snapshot.split.test_rows.tolist() == list(range(160, 200))


def test_classes_are_shown_as_strips(app, write):
    spells = np.array(["off", "on"])[np.arange(150) // 10 % 2]
    app.drop(write("s.csv", text_of(at=days(150), x=np.arange(150) % 7, label=spells)))
    app.train(2)
    app.page("results")
    truth, _, naive = (strip.image[0] for strip in app["alongTimeCard"].parentWidget().strips)
    assert np.array_equal(naive[1:], truth[:-1]) and len(np.unique(truth, axis=0)) == 2


def test_with_subjects_it_asks_whose_future_and_the_answer_can_be_undone(app, write):
    app.drop(write("p.csv", panel_text().replace(",y\n", ",target\n", 1)))
    assert "new subjects" in app.text("questionText") and not app.snapshot.split.in_time
    app.click("series0")
    app.settle()
    assert app.snapshot.split.test_rows[:4].tolist() == [12, 13, 14, 27]
    assert "their own future" in app.decisions()
    app.menu("undo")
    app.settle()
    assert not app.snapshot.split.in_time


def test_the_split_setting_makes_a_series_of_a_panel_and_unmakes_it(app, write):
    app.drop(write("p.csv", panel_text().replace(",y\n", ",target\n", 1)))
    app.click("splitSettings")
    app.choose("split", "The latest in time")
    app.settle()
    assert app.snapshot.split.in_time and app["timeColumn"].currentText() == "date"
    app.choose("split", "The last rows")
    app.settle()
    assert app.document.dataset.time is None and app.document.settings.split == "last"
