import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

from iris_gui.analysis.walkthrough import trace_update
from iris_gui.formatting import format_percent
from iris_gui.jobs import run_to_end
from iris_gui.state import job_queue, pacing
from iris_gui.training.snapshot import model_at
from tests.driver import pump, until
from tests.making import trained


def same_as_the_engine(app, iris, name="scorecard", **changes):
    expected = trained(iris, name, seed=app.document.run.settings.seed, **changes)
    return app.weights_shown() == expected.model.matrix(0, 0, is_raw=True).tolist()


def test_one_click_trains_iris(app, iris):
    assert (app.text("verdict"), app.text("answer")) == ("Not trained yet", "not trained yet")
    app.train()
    assert app.text("verdict") == "30 of 30 test flowers right; guessing gets 10"
    assert app.text("epoch") == "Epoch 100 / 100"
    assert same_as_the_engine(app, iris)
    model = app["weightTable"].model()
    assert model.headerData(4, Qt.Orientation.Vertical) == "Always add"
    assert len(app["errorPlot"].curves[1].getData()[0]) > 100


def test_watched_and_paused_gives_the_numbers_of_instant(app, iris, monkeypatch):
    monkeypatch.setattr(pacing, "WATCH_SECONDS", 1.0)
    app.type("epochs", "60")
    app.press(Qt.Key.Key_Tab)
    app["train"].setFocus()
    app.press(Qt.Key.Key_Space)
    until(lambda: app.snapshot.epoch > 2)
    assert app.text("train") == "Pause"
    app.click("train")
    paused_at = app.snapshot.epoch
    pump(80)
    assert (app.text("train"), app.snapshot.epoch) == ("Resume", paused_at)
    app.menu("step")
    app.settle()
    assert app.snapshot.epoch == paused_at + 1 < 60
    app.click("train")
    app.settle()
    assert same_as_the_engine(app, iris, epochs=60)
    assert len(app.document.project.runs) == 1


def test_training_on_equals_one_longer_run(app, iris):
    app.train(20)
    app.type("epochs", "30")
    app.click("trainMore")
    app.settle()
    assert same_as_the_engine(app, iris, epochs=50)
    assert "other settings" not in app.text("advice")


def test_stop_ends_the_run_and_reset_clears_the_screen(app):
    app.start_long_run()
    app.click("stop")
    epoch = app.snapshot.epoch
    app.settle()
    assert (app.text("train"), app.text("epoch")) == ("Train", f"Epoch {epoch:,} / {epoch:,}")
    app.menu("reset")
    assert app.text("verdict") == "Not trained yet"
    assert [kept.run.epoch for kept in app.document.project.runs] == [epoch]


def test_each_run_starts_afresh_unless_the_seed_is_locked(app):
    for _ in range(3):
        app.train(1)
    assert len({kept.run.settings.seed for kept in app.document.project.runs}) > 1
    app.click("more")
    app.type("seed", "42")
    assert app["lockSeed"].isChecked()
    app["morePanel"].close()
    app.train()
    app.train()
    assert [kept.run.settings.seed for kept in app.document.project.runs[3:]] == [42, 42]


def test_settings_changed_in_mid_run_do_not_reach_it(app):
    app.start_long_run()
    app.type("learningRate", "0.001")
    app.choose("preset", "Hidden layer")
    pump(50)
    assert app.text("advice").startswith("Made with other settings")
    assert (app.text("train"), app.document.run.settings.rate) == ("Pause", 0.1)


@pytest.mark.parametrize("text", ["", "0", "-1", "fast"])
def test_an_unusable_rate_is_refused_not_replaced(app, text):
    app.type("learningRate", text)
    app.train()
    assert "Learning rate must be a number" in app.text("message")
    assert (app.text("learningRate"), app.document.project.runs) == (text, ())


def test_a_diverging_run_says_to_lower_the_rate(app):
    app.choose("preset", "Hidden layer")
    app.click("more")
    app.choose("optimiser", "Plain descent")
    app["morePanel"].close()
    app.type("learningRate", "100000")
    app.train()
    assert "Lower the learning rate" in app.text("message")
    app.click("showWeights")
    assert np.isfinite(app.weights_shown()).all()


def test_the_timeline_rewinds_every_view(app, iris):
    app.train(40)
    app["timeline"].setFocus()
    app.press(Qt.Key.Key_Home)
    assert app.text("answer") == "not trained yet"
    app.press(Qt.Key.Key_Right)
    assert app.text("epoch") == "Epoch 1, update 1"
    after = run_to_end(trace_update(app.snapshot, 0)).after[0]
    assert app.weights_shown() == app.snapshot.split.encoder.to_raw_weights(after).tolist()
    for _ in range(119):
        app.press(Qt.Key.Key_Right)
    assert app.text("epoch") == "Epoch 1 / 40"
    assert same_as_the_engine(app, iris, epochs=1)
    then = trained(iris, "scorecard", epochs=1, seed=app.document.settings.seed)
    assert app.text("verdict") == f"{then.score.correct} of 30 test flowers right"
    assert len(app["errorPlot"].curves[0].getData()[0]) == 121
    app.click("timeline", QPointF(app["timeline"].width() - 3, 8))
    assert app.text("epoch") == "Epoch 40 / 40"


def test_replay_passes_through_the_run(app, monkeypatch):
    monkeypatch.setattr(pacing, "WATCH_SECONDS", 0.3)
    app.train(40)
    app.click("replay")
    assert app.snapshot.epoch == 0
    until(lambda: not app.workspace.timeline.is_replaying)
    assert app.snapshot.epoch == 40


@pytest.mark.parametrize(
    ("texts", "answer", "reason"),
    [
        (("5.1", "3.5", "1.4", "0.2"), "setosa", "Slide into a colour"),
        (("6,7", "３．１", "5,625", "2.4"), "virginica", "Slide into a colour"),
        (("6.7", "3.1", "44", "2.4"), "not sure", "Petal length is far outside the training data, "
         "which runs 1 to 6.9."),
        (("6.7", "3.1", "5.6", "-0.1"), "not sure", "Petal width is far outside"),
        (("6.7", "abc", "5.6", "2.4"), "no answer", "Sepal width is not a number."),
        (("6.7", "", "5.6", "2.4"), "virginica", "A missing value was filled in: Sepal width."),
        (("6.0", "2.8", "4.9", "1.62"), "not sure", "No answer stands out"),
    ],
    ids=range(7),
)  # fmt: skip
def test_the_form_answers_as_you_type(app, texts, answer, reason):
    app.fill_form(*texts)
    app.train()
    assert (app.text("answer"), app.text("reason")[: len(reason) or None]) == (answer, reason)
    assert tuple(app.text(f"measurement{i}") for i in range(4)) == texts


def test_a_slider_moves_its_field(app):
    app["slider2"].setFocus()
    app.press(Qt.Key.Key_End)
    app.press(Qt.Key.Key_Left)
    assert app.text("measurement2") == "6.8"


def test_clicking_a_flower_s_bars_fills_the_form(app):
    app.train(50)
    bars = app["outputBars"]
    at = QPointF(bars.x_of(bars.slot_of(20) + 0.5), 60)
    app.click(bars, at)
    assert [app.text(f"measurement{i}") for i in range(4)] == ["6.7", "3.1", "5.6", "2.4"]
    assert app.text("reason") == "Really virginica (line 142, kept back for the test)."
    assert f"{app.snapshot.predictions.outputs[20, 0]:.10f}" in bars.tooltip_at(at)


def test_the_outputs_can_be_copied_as_a_table(app):
    app.train(5)
    app.menu("showOutputs")
    app["outputTable"].setFocus()
    app.press(Qt.Key.Key_C, Qt.KeyboardModifier.ControlModifier)
    _, *rows = (line.split("\t") for line in QApplication.clipboard().text().splitlines())
    assert [list(map(float, row[3:6])) for row in rows] == app.snapshot.predictions.outputs.tolist()


def test_weights_are_shown_for_raw_measurements(app):
    app.choose("preset", "Repaired")
    app.train(5)
    raw = np.array(app.weights_shown())
    output = 1 / (1 + np.exp(-np.array([5.0, 3.5, 1.3, 0.3, 1]) @ raw))
    assert output == pytest.approx(app.snapshot.predictions.outputs[0])


def test_editing_a_weight_changes_the_answers_and_spares_the_run(app):
    app.train(100)
    before, table = app.weights_shown(), app["weightTable"]
    table.setFocus()
    table.setCurrentIndex(table.model().index(4, 0))
    app.press(Qt.Key.Key_F2)
    QTest.keyClicks(table.findChild(QLineEdit), "-50")
    QTest.keyClick(table.findChild(QLineEdit), Qt.Key.Key_Return)
    pump(10)
    assert np.allclose(app.weights_shown(), [*before[:4], [-50, *before[4][1:]]], atol=1e-12)
    assert app.snapshot.score.correct <= 20
    assert model_at(app.document.project.runs[0].run).matrix(0, 0, is_raw=True).tolist() == before


def test_the_error_plot_reads_out_under_the_pointer_and_has_a_log_scale(app):
    app.train(20)
    plot = app["errorPlot"]
    app.menu("logScale")
    assert plot.curves[0].getData()[1][-20:] == pytest.approx(
        np.log10(app.document.run.curve[1:, 0])
    )
    place = plot.graph.view_box.mapViewToScene(
        QPointF(pacing.epoch_scale(app.document.run).fraction_at(3), -1)
    )
    QTest.mouseMove(plot.graph.viewport(), plot.graph.mapFromScene(place))
    train, test, _, right = app.document.run.curve[3, :4]
    assert plot.graph.toolTip() == f"Epoch 3\ntraining: {train:.3f}\ntest: {test:.3f}"
    app.menu("showScore")
    assert plot.graph.toolTip().endswith(f"test: {format_percent(right)} right")


def test_slow_plays_flower_by_flower_and_gives_the_same_numbers(app, iris, monkeypatch):
    monkeypatch.setattr(pacing, "FIRST_ROW_SECONDS", 0.3)
    app.type("epochs", "5")
    app.click("slow")
    app.click("train")
    until(lambda: app.text("verdict").startswith("It guesses"))
    row, before = app.workspace.scene.example.row, app.weights_shown()
    assert [float(app.text(f"measurement{i}")) for i in range(4)] == iris.values([row])[0].tolist()
    until(lambda: app.text("verdict").startswith("It guessed"))
    assert app.text("verdict").endswith(f": {iris.classes[iris.class_indices[row]]}.")
    assert app.weights_shown() != before
    assert len(app["scoreColumns"].nudges) == 4
    app.click("train")
    paused = app.text("epoch")
    assert paused.startswith("Epoch 1, update") and app.text("train") == "Resume"
    app.train()
    assert same_as_the_engine(app, iris, epochs=5)


def test_watch_also_shows_real_moments_inside_the_next_epochs(app, iris):
    app.menu("step")
    app.settle()
    app.click("train")
    until(lambda: app.snapshot.epoch and app.snapshot.update)
    app.click("train")
    paused = app.snapshot
    loop = paused.run.loop_at(-1)
    for position in loop.order()[: paused.update]:
        loop.learn(position[None])
    assert np.array_equal(paused.model.weights, loop.state()[0])
    QTest.keyClick(app["timeline"], Qt.Key.Key_Left)
    assert app.snapshot.fractional_epoch < paused.fractional_epoch
    app.train()
    assert same_as_the_engine(app, iris)


def test_watch_begins_inside_the_first_epoch(app):
    app.click("train")
    until(lambda: app.snapshot.is_trained)
    assert 0 < app.snapshot.fractional_epoch < 0.5
    app.click("stop")
    assert (app.text("verdict"), app.document.project.runs) == ("Not trained yet", ())


def test_a_job_in_a_hurry_gets_few_frames_when_drawing_is_slow(app, monkeypatch):
    """On a stand-in clock, by which each frame takes ten seconds of the window's time."""
    frames = []
    app.workspace.changed.connect(lambda: frames.append(app.snapshot))
    monkeypatch.setattr(job_queue, "_clocks", lambda: (0.5, 10.0 * len(frames), 10.0 * len(frames)))
    app.train(1500)
    assert app.snapshot.epoch == 1500
    assert {snapshot.epoch for snapshot in frames} == {0, 1500}


def test_space_trains_wherever_the_focus_is(app):
    app.page("data")
    app["dataTable"].setFocus()
    app["dataTable"].selectRow(3)
    app.page("train")
    for name in ("errorCardMenu", "preset", "weightTable", "instant"):
        app[name].setFocus()
        was_training = app.workspace.trainer.is_training
        app.press(Qt.Key.Key_Space)
        assert app.workspace.trainer.is_training != was_training, name
    app["measurement0"].setFocus()
    app.press(Qt.Key.Key_Space)
    assert not app.workspace.trainer.is_training


def test_two_outputs_still_give_a_bar_for_each_kind(app):
    app.choose("preset", "Repaired")
    app.page("classify")
    app.train(100)
    app.fill_form("6.0", "2.8", "4.9", "1.62")
    first, second = app.snapshot.model.predict(np.array([[6.0, 2.8, 4.9, 1.62]])).outputs[0]
    matches = np.array([first * second, first * (1 - second), (1 - first) * (1 - second)])
    bars = app["answerBars"].bars
    assert [bar.name for bar in bars] == ["setosa", "versicolor", "virginica"]
    assert [bar.end for bar in bars] == pytest.approx(matches / matches.sum())


def test_a_flower_unlike_any_other_is_not_sure_though_each_value_is_in_range(app):
    app.train(100)
    app.fill_form("4.9", "3", "1", "2.5")
    assert app.text("answer") == "not sure"
    assert app.text("reason").startswith("It is unlike the training rows: Petal")
