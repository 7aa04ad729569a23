"""The lesson files, and what their authors are told about a mistake."""

import re
from pathlib import Path

import pytest

from iris_gui.lessons.facts import FACT_NAMES
from iris_gui.lessons.loading import (
    LessonError,
    bundled_lessons,
    quoted_facts,
    read_lesson,
    step_texts,
)
from iris_gui.ui.lessons.player import LessonPlayer, LessonWorkspace
from tests.lessons.playing import play_step

GUIDE = (Path(__file__).parents[2] / "docs" / "lecture.md").read_text(encoding="utf-8")
EXAMPLE = re.search(r"```toml\n(.*?)```", GUIDE, re.DOTALL)[1]
LONGEST_SENTENCE = 210


@pytest.mark.parametrize("lesson", bundled_lessons(), ids=lambda lesson: lesson.title["en"])
def test_a_lesson_is_brief_in_both_languages_and_ends_with_two_questions_and_a_recap(lesson):
    assert [bool(step.options) for step in lesson.steps[-4:]] == [False, True, True, False]
    assert lesson.steps[-1].then[0].say["en"].count(".") == 1
    for step in lesson.steps:
        assert step.note or step.options or step is lesson.steps[-1]
        for text in (lesson.title, lesson.aim, *step_texts(step)):
            assert quoted_facts(text["en"]) == quoted_facts(text["ja"]), text["en"]
            assert text is step.note or len(text["en"]) <= LONGEST_SENTENCE, text["en"]


def test_the_guides_example_plays_with_no_python_of_its_own(app):
    player = LessonPlayer(
        LessonWorkspace(app.workspace), read_lesson("example.toml", EXAMPLE), seed=0
    )
    play_step(player, player.forward)
    assert player.outcome


def test_a_lesson_can_try_many_starts(app):
    source = EXAMPLE.replace('action = "train"', 'action = "starts"').replace("= 30", "= 2")
    source = source.replace("Nearly all: {right}", "{starts}: {stuck_starts}, {best_start}")
    lesson = read_lesson("starts.toml", source.replace("right >= 0.9", "best_start >= 0.5"))
    player = LessonPlayer(LessonWorkspace(app.workspace), lesson, seed=0)
    play_step(player, player.forward)
    assert player.sentence().startswith("100: ")


def test_the_guide_lists_every_fact():
    assert {name for name in FACT_NAMES if f"`{name}`" not in GUIDE} == set()


@pytest.mark.parametrize(
    ("right", "wrong", "told"),
    [
        ("panels =", "pannels =", "unknown field `pannels`"),
        ('"map"', '"atlas"', "atlas"),
        ('scene = "birds"', 'scene = "bees"', "step 1: there is no scene called 'bees'"),
        ('"penguins"', '"puffins"', "the samples are"),
        ("epochs = 30", "epoks = 30", "epoks"),
        ("epochs = 30", 'epochs = "many"', "step 1"),
        ("epochs = 30", "epochs = 0", "step 1"),
        ("{right}", "{rihgt}", "no fact called 'rihgt'"),
        (">= 0.9", "=> 0.9", "is not a comparison"),
        ("otherwise.en", "note.en", "needs an `otherwise`"),
        ("ask.en", "ask.ja", "has no English"),
        ("[[steps]]", "[[steps]", "line"),
    ],
)
def test_a_mistake_is_named(right, wrong, told):
    assert right in EXAMPLE
    with pytest.raises(LessonError, match=f"^mine.toml.*{re.escape(told)}"):
        read_lesson("mine.toml", EXAMPLE.replace(right, wrong))
