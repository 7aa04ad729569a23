"""The pages that a teacher prints."""

import re

import numpy as np
import pytest

from iris_gui.lessons.loading import bundled_lessons
from iris_gui.lessons.plans import bundled_plans
from iris_gui.ui.lessons.player import Phase
from iris_gui.ui.lessons.rehearsal import Rehearsal
from tests.driver import pump, until
from tests.lessons.playing import begin


@pytest.fixture
def printed(app, choose_file):
    def save(number, item):
        path, player = choose_file("page.html"), begin(app, number, 2)
        app.menu(item)
        until(path.exists)
        assert (player.index, player.phase) == (1, Phase.ASKING)
        return path.read_text(encoding="utf-8").partition("<body>")[2]

    return save


def test_the_notes_have_a_rehearsals_results(printed):
    page = printed(6, "saveNotes")
    assert all(step.title["en"] in page for step in bundled_lessons()[5].steps)
    assert "still has 10 versicolor" in page
    assert re.search(r"finds only [0-5] of 10 new virginica", page)


def test_the_worksheets_sum_is_blank_and_its_key_can_be_checked_by_hand(printed):
    sheet, key = printed(1, "saveWorksheet").replace("−", "-").split("</article>")[:2]
    product = r'<td>(\S+) × (\S+) = <span class="box">(\S*)</span>'
    asked, answered = re.findall(product, sheet), re.findall(product, key)
    assert len(asked) == 12 and [(a, b, "") for a, b, _ in answered] == asked
    for value, weight, points in answered:
        assert float(value) * float(weight) == pytest.approx(float(points), abs=0.0051)
    assert "✓" not in sheet and key.count("✓") == 2
    assert "<b>virginica</b>" in key and "<b>virginica</b>" not in sheet
    assert re.findall(r'<li value="(\d+)"', sheet) == ["4", "5", "6", "8", "9", "10"]
    assert "outlined" not in sheet  # as they are on screen alone


def test_only_the_key_has_the_border(printed):
    sheet, key = printed(4, "saveWorksheet").split("</article>")[:2]
    assert sheet.count("<circle") == key.count("<circle") == 80
    assert "<polyline" in key and "<polyline" not in sheet
    circle = re.findall(r"([\d.]+),([\d.]+)", re.search('<polyline points="(.*?)"', key)[1])
    width, height = np.ptp(np.array(circle, float), axis=0)
    assert width == pytest.approx(height, rel=0.04)


def test_leaving_ends_a_rehearsal(app, choose_file):
    path = choose_file("page.html")
    begin(app, 5)
    app.menu("saveNotes")
    app.click("leaveLesson")
    until(lambda: not app.workspace.findChildren(Rehearsal))
    pump(50)
    assert not path.exists()


@pytest.mark.parametrize(
    ("language", "quoted"), [("en", r"^Lesson (\d), “(.+?)”"), ("ja", r"^レッスン(\d)「(.+?)」")]
)
def test_the_plans_fill_their_time_with_lessons_that_exist(language, quoted):
    plans = bundled_plans()
    assert [sum(each.minutes for each in plan.activities) for plan in plans] == [15, 50, 50]
    lines = [each.do[language] for plan in plans for each in plan.activities]
    named = {title for line in lines for title in re.findall(quoted, line)}
    assert named == {(str(n), each.title[language]) for n, each in enumerate(bundled_lessons(), 1)}
