"""Each lesson is given in the real window, and shows what it says that it will."""

import re

import numpy as np
import pytest
from PySide6.QtCore import Qt

from iris_gui.analysis.landscape import make_landscape
from iris_gui.lessons.loading import bundled_lessons
from iris_gui.state.writing_state import writing_state
from iris_gui.ui.lessons import actions
from iris_gui.ui.lessons.player import LessonPlayer, LessonWorkspace, Phase
from tests.driver import pump, until
from tests.lessons.playing import begin, play_by_clicker, play_step, settle
from tests.pictures.drawing import draw
from tests.ui.fitting import misfits, painted_texts

NUMBERS = range(1, len(bundled_lessons()) + 1)


def faults_of(app):
    for _ in range(4):  # wrapped text and keys settle their heights in turn
        pump(0)
    return misfits(app.window)


@pytest.mark.parametrize("number", NUMBERS)
def test_a_clicker_gives_the_whole_lesson_and_every_claim_holds(app, number):
    app.window.resize(1024, 700)
    player = begin(app, number)
    for index, step in enumerate(player.lesson.steps):
        assert player.index == index
        assert app["lessonNext"].isEnabled() != player.is_last
        question = app.text("lessonText")
        play_by_clicker(app)
        assert player.outcome, f"{step.title['en']}: {app.text('lessonText')}"
        assert app.text("lessonText") == player.outcome.say["en"].format_map(player.facts)
        assert app.text("lessonText") != question
        assert faults_of(app) == [], step.title["en"]
        message = player.workspace.messages.current
        assert not (message and message.is_problem)
        if not player.is_last:
            app.press(Qt.Key.Key_PageDown)
    assert player.is_last and player.phase is Phase.EXPLAINING
    assert app.text("lessonStep") == question  # the recap answers it


@pytest.mark.parametrize("number", NUMBERS)
def test_any_step_can_come_first_and_fits_a_projector_in_japanese(app, in_japanese, number):
    app.menu("present")
    app.window.showNormal()  # the test's screen has a size of its own
    app.window.resize(1024, 768)
    steps = bundled_lessons()[number - 1].steps
    player = begin(app, number, len(steps))
    for step in reversed(steps):
        settle(player)
        assert app.text("lessonText") == step.ask["ja"].format_map(player.facts)
        assert app["lessonText"].font().pixelSize() >= 24
        assert app.window.lesson.workspace.scene.is_trained == step.trained
        assert faults_of(app) == [], step.title["en"]
        app.press(Qt.Key.Key_PageUp)


def test_the_numbers_in_a_sentence_are_those_on_screen(app):
    player = begin(app, 1, 5)
    play_by_clicker(app)
    correct = player.workspace.document.snapshot.score.correct
    assert app.text("verdict").startswith(f"{correct} of 30")
    assert f"names {correct} of these 30" in app.text("lessonText")


def test_the_class_does_a_sum_before_the_card_shows_it(app):
    begin(app, 1, 2)

    def figures():
        return {text for text, _ in painted_texts(app["scoreColumns"]) if "." in text}

    weights = figures()
    play_by_clicker(app)
    points = re.search(r"The most, (\S+),", app.text("lessonText"))[1]
    assert len(weights) <= 15 < len(figures())
    assert points in figures()


def test_a_nudge_too_small_to_show_on_the_card_is_explained(app):
    workspace = LessonWorkspace(app.workspace)
    player = LessonPlayer(workspace, bundled_lessons()[0], seed=16600)
    player.go_to(2)
    play_step(player, player.forward)
    assert player.facts.truth_points <= player.facts.truth_points_before
    assert "already right, and 90% sure" in player.sentence()


def test_nothing_around_the_picture_contradicts_the_step(app):
    begin(app, 1, 3)
    play_by_clicker(app)
    assert not app["verdict"].isVisible()  # one nudge can lower it
    app.press(Qt.Key.Key_PageDown)
    assert app["verdict"].isVisible() and app["lessonKey"].isVisible()
    begin(app, 2, 1)
    pump()
    assert app.text("cardIntro").startswith("Drag a weight")  # they do not start at random
    begin(app, 2, 2)
    assert app["verdict"].isVisible() and not app["lessonKey"].isVisible()


def test_page_up_returns_to_the_question_and_then_to_the_last_step(app):
    player = begin(app, 3, 2)
    question = app.text("lessonText")
    play_by_clicker(app)
    app.press(Qt.Key.Key_PageUp)
    assert (app.text("lessonText"), app.text("verdict")) == (question, "Not trained yet")
    app.press(Qt.Key.Key_PageUp)
    assert player.index == 0 and not app["lessonBack"].isEnabled()


def test_the_clicker_works_from_inside_a_field_and_the_words_follow_the_class(app):
    player = begin(app, 4, 4)
    app.type("weight_decay", "0.5")
    play_by_clicker(app)
    assert player.outcome is None
    assert app.text("lessonText").startswith("With a weight decay of 0.5,")


def test_space_trains_and_pauses_and_leaving_a_step_ends_its_run(app):
    player = begin(app, 1, 4)
    app.press(Qt.Key.Key_Space)
    assert app.text("train") == "Pause"
    until(lambda: player.workspace.scene.is_trained)
    app.press(Qt.Key.Key_Space)
    assert app.text("train") == "Resume"
    app.click("train")
    app.click("lessonBack")
    settle(player)
    assert (player.phase, app.text("verdict")) == (Phase.ASKING, "Not trained yet")


def test_each_flower_is_narrated_while_it_learns_slowly(app):
    player = begin(app, 1, 3)
    app.click("train")
    until(lambda: player.workspace.scene.example)
    assert app.text("lessonText").startswith(f"It guesses {player.facts.guess}")


def test_adding_a_unit_asks_again_and_explains_the_new_network(app):
    player = begin(app, 3, 2)
    play_by_clicker(app)
    app.click("addUnit0")
    assert player.phase is Phase.ASKING
    play_by_clicker(app)
    assert app.text("lessonText").startswith("Hidden units: 3.")


def test_weights_set_by_hand_are_not_overruled(app):
    player = begin(app, 2)
    model = app["weightTable"].model()
    for row, column, text in ((0, 0, "-1"), (1, 0, "2.5"), (0, 2, "1"), (1, 2, "-4.8")):
        model.setData(model.index(row, column), text)
        settle(player)
    play_by_clicker(app)
    assert app.text("lessonText").startswith("Well done")
    assert app.text("verdict") == "You 30, machine 30"


def test_a_digit_of_ones_own_is_read_and_can_be_taught(app):
    player = begin(app, 5, 3)
    pump()
    draw(app, [np.array([[60, 20], [60, 50], [60, 90]])])
    play_by_clicker(app)
    assert player.facts.answer == "1" and "We wrote" not in app.text("lessonText")

    app.click("lessonStep5")
    pump()
    draw(app, [np.array([[20, 20], [90, 20], [20, 90], [90, 90]])])
    drawn, before = player.workspace.focus.values, player.workspace.document.run.split
    play_by_clicker(app)
    after = player.workspace.document.run.split
    assert np.array_equal(after.dataset.values(after.train_rows[-1:])[0], drawn)
    assert np.array_equal(after.test_rows, before.test_rows)


def add_drawings(app, class_index, *names):
    """Draw each of lesson 7's drawings by hand. With no class, the last stays on the pad."""
    player = app.window.lesson.player
    for name in names:
        pump()
        draw(app, [110 * np.array(stroke) for stroke in player.lesson.drawings[name]])
        if class_index is not None:
            app.click(f"addTo{class_index}")
            settle(player)


def test_the_class_teaches_its_own_kinds_sees_them_fail_and_mends_them(app):
    player = begin(app, 7)
    app.type("kindName1", "home")
    app.press(Qt.Key.Key_Return)
    add_drawings(app, 0, "smiley_1", "smiley_2")
    add_drawings(app, 1, "house_1", "house_2")
    add_drawings(app, None, "house_3")
    play_by_clicker(app)
    assert player.facts.rows == 4
    assert app.text("lessonText").startswith("It says “home”")

    app.press(Qt.Key.Key_PageDown)
    add_drawings(app, None, "round_house")
    play_by_clicker(app)
    assert app.text("lessonText").startswith("It says “smiley”")

    app.press(Qt.Key.Key_PageDown)
    add_drawings(app, 1, "round_1", "round_3")
    add_drawings(app, None, "round_house")
    play_by_clicker(app)
    assert app.text("lessonText").startswith("Now it says “home”")

    for step in (4, 1, 2, 3):  # away and back: none is lost, and a clicker adds none to theirs
        app.click(f"lessonStep{step}")
        settle(player)
        play_by_clicker(app)
        assert player.facts.rows == (30 if step == 4 else 6)
        assert player.facts.demonstrated == (step == 4)


def test_a_clickers_drawings_go_on_to_the_next_step_and_its_domes_do_not_come_back(app):
    player = begin(app, 7)
    play_by_clicker(app)
    first = player.workspace.document.run.split
    app.click("lessonStep3")
    settle(player)
    play_by_clicker(app)
    app.click("lessonStep2")
    second = player.workspace.document.run.split
    assert np.array_equal(first.test_rows, second.test_rows)
    assert np.array_equal(*(each.dataset.values(each.dataset.rows) for each in (first, second)))


def test_a_clicker_rolls_a_word_letter_by_letter_and_leaving_stops_the_dice(app, monkeypatch):
    monkeypatch.setattr(actions, "ROLL_MS", 5)
    player = begin(app, 8, 3)
    words = []
    player.changed.connect(lambda: words.append(player.facts.word))
    assert app.text("beginning") == "ma"
    app.press(Qt.Key.Key_PageDown)
    until(lambda: player.phase is Phase.EXPLAINING)
    word = app.text("beginning")
    assert {word[:end] for end in range(3, len(word) + 1)} <= set(words)
    assert f"“{word}”" in app.text("lessonText") and writing_state(player.workspace).is_finished

    app.press(Qt.Key.Key_PageUp)
    writing_state(player.workspace).set_beginning("ma", is_finished=True)
    assert "picked “end” at once" in app.text("lessonText")

    app.press(Qt.Key.Key_PageUp)
    player.forward()
    player.go_to(3)
    pump(30)
    assert app.text("beginning") == ""


def test_the_nudges_are_shown_however_quickly_the_clicker_is_pressed(app):
    player = begin(app, 1, 3)
    player.forward()
    player.forward()
    settle(player)
    assert player.facts.updates == 1
    assert player.workspace.scene.example.weight_deltas.any()


def test_the_flower_of_the_sum_is_the_one_that_is_nudged_and_its_total_rises(app):
    player = begin(app, 1, 2)
    values, before = player.workspace.focus.values, player.workspace.document.snapshot
    app.click("lessonStep3")
    play_by_clicker(app)
    after, row = player.workspace.document.snapshot, player.workspace.scene.example.row
    assert np.array_equal(after.dataset.values([row])[0], values)
    column = int(after.dataset.targets[row])
    totals = [
        np.append(values, 1) @ each.model.matrix(0, 0, is_raw=True)[:, column]
        for each in (before, after)
    ]
    quoted = re.search(r"rose from (\S+) to (\S+)\. ", app.text("lessonText")).groups()
    assert list(map(float, quoted)) == pytest.approx(totals, abs=0.1)


def test_the_ball_that_is_said_to_reach_the_valley_ends_at_its_bottom(app):
    player = begin(app, 2, 3)
    play_by_clicker(app)
    snapshot = player.workspace.document.snapshot
    errors = make_landscape(snapshot.run, snapshot.model.weights[0], (2, 5), 5).error_grid
    assert player.facts.error < errors.min() + 0.01


def test_the_cured_border_is_shown_beside_one_that_is_far_longer(app):
    begin(app, 4, 4)
    play_by_clicker(app)
    pump()
    plots = app["referencePlot"], app["mapPlot"]
    segments = [plot.lines["answers"].coordinates for plot in plots]
    before, after = (np.hypot(*(each[:, :2] - each[:, 2:]).T).sum() for each in segments)
    assert before > 1.5 * after
    assert [len(plot.points.coordinates) for plot in plots] == [80, 80]


def test_careful_dice_fade_the_repeats_and_mark_no_copies(app):
    begin(app, 8, 4)
    play_by_clicker(app)
    grid = app["writtenWords"]
    until(lambda: len(set(grid.words)) < len(grid.words))
    assert grid.fades_repeats and grid.words == sorted(grid.words)
    assert not any(word.is_copy for word in grid.words)


def test_weights_of_zero_have_no_more_decimals_than_any(app):
    begin(app, 2)
    texts = {text for text, _ in painted_texts(app["scoreColumns"])}
    assert {text for text in texts if text.startswith("0.")} == {"0.00"}


def test_each_hidden_units_line_is_on_the_map(app):
    player = begin(app, 3, 2)
    play_by_clicker(app)
    pump()
    model = player.workspace.document.snapshot.model
    ends = app["mapPlot"].lines["units"].coordinates.reshape(-1, 2)
    matrix = model.matrix(0, 0, is_raw=True)
    distances = np.abs(ends @ matrix[:2] + matrix[2]) / np.hypot(*matrix[:2])
    assert distances.min(axis=1).max() < 0.03
    assert set(distances.argmin(axis=1)) == {0, 1}


def test_the_circle_is_round(app):
    begin(app, 4, 2)
    plot = app["mapPlot"]
    plot.grab()
    width, height = np.ptp(plot.axes.to_pixels(plot.lines["truth"].coordinates), axis=0)
    assert width == pytest.approx(height, rel=0.01)


def test_a_wrong_option_is_marked_beside_the_right_one(app):
    player = begin(app, 1, 8)
    app.click("lessonOption0")
    assert [app.text(f"lessonOption{i}") for i in range(3)] == ["✗", "✓", "C"]
    assert app.text("lessonStep") == player.step.ask["en"]


def test_the_arrow_keys_are_a_clicker_unless_a_slider_has_them(app):
    player = begin(app, 1, 5)
    app.press(Qt.Key.Key_Right)
    settle(player)
    assert player.phase is Phase.EXPLAINING
    app.press(Qt.Key.Key_Down)
    assert player.index == 5
    app.press(Qt.Key.Key_Left)
    assert player.index == 4

    app.click("lessonStep6")
    before = player.workspace.focus.values[0]
    app["slider0"].setFocus()
    app.press(Qt.Key.Key_Right)
    until(lambda: player.workspace.focus.values[0] > before)
    assert (player.index, player.phase) == (5, Phase.ASKING)


@pytest.mark.parametrize(
    ("number", "step", "is_shown"),
    [
        (2, 4, lambda app: app["landscapePlot"].lines.get("trail2")),
        (4, 1, lambda app: app["mapPlot"].lines.get("truth")),
        (5, 1, lambda app: painted_texts(app["pixels"])),
        (6, 1, lambda app: any("of" in text for text, _ in painted_texts(app["outputBars"]))),
        (8, 6, lambda app: app["letterBars"].chances.any()),
        (8, 7, lambda app: app.text("furtherTraining") != "?"),
    ],
)
def test_a_picture_keeps_its_answer_back_while_the_class_guesses(app, number, step, is_shown):
    begin(app, number, step)
    pump()
    assert not is_shown(app)
    play_by_clicker(app)
    pump()
    assert is_shown(app)


def test_only_the_middling_steps_reach_the_bottom_and_the_giant_ones_zigzag_in_view(app):
    begin(app, 2, 4)
    play_by_clicker(app)
    pump()
    tiny, middling, giant = (app["landscapePlot"].lines[f"trail{n}"].coordinates for n in range(3))
    bottom = middling[-1]
    assert np.hypot(*(bottom - middling[-2])) < 0.02
    assert np.hypot(*(tiny[-1] - bottom)) > 0.4 * np.hypot(*(tiny[0] - bottom))
    assert np.hypot(*(giant[-1] - bottom)) > 0.8
    steps = np.diff(giant[np.abs(giant).max(axis=1) < 5], axis=0)
    assert np.sum((steps[1:] * steps[:-1]).sum(axis=1) < 0) > 10
