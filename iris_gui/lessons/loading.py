"""Reads the lesson files, and checks all that can be checked without playing them."""

import tomllib
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from string import Formatter

import msgspec

from iris_gui.lessons.conditions import parse_condition
from iris_gui.lessons.facts import FACT_NAMES
from iris_gui.lessons.format import AddSketches, Draw, Lesson, LessonStep, LocalizedText, Teach
from iris_gui.lessons.step_builder import override_settings
from iris_gui.notes import ProblemError
from iris_gui.tables.samples import SAMPLES
from iris_gui.training.presets import PRESETS
from iris_gui.training.settings import Settings


class LessonError(ValueError):
    """A mistake in a lesson file, with a message for its author."""


@cache
def bundled_lessons() -> tuple[Lesson, ...]:
    """Load the lessons that ship with the app, in the order of their file names."""
    folder = files("iris_gui.resources").joinpath("lessons")
    found = [file for file in folder.iterdir() if file.name.endswith(".toml")]
    found.sort(key=lambda file: file.name)
    return tuple(read_lesson(file.name, file.read_text(encoding="utf-8")) for file in found)


def read_lesson(name: str, source: str) -> Lesson:
    location = name
    try:
        lesson = msgspec.convert(tomllib.loads(source), Lesson)
        _check_text(lesson.title)
        _check_text(lesson.aim)
        for number, step in enumerate(lesson.steps, 1):
            location = f"{name}, step {number}"
            _check_scene(lesson, step)
            _check_step_texts(step)
    except (ValueError, TypeError, ProblemError, msgspec.ValidationError) as error:
        raise LessonError(f"{location}: {error}") from error
    return lesson


def step_texts(step: LessonStep) -> Iterator[LocalizedText]:
    yield from (step.title, step.ask)
    yield from (each.say for each in (*step.during, *step.then))
    yield from (option.say for option in step.options)
    yield from filter(None, (step.otherwise, step.note, step.ask_on_paper))


def quoted_facts(sentence: str) -> set[str]:
    return {name for _, name, _, _ in Formatter().parse(sentence) if name is not None}


def _check_scene(lesson: Lesson, step: LessonStep) -> None:
    if (setup := lesson.scenes.get(step.scene)) is None:
        raise ValueError(f"there is no scene called {step.scene!r}")
    if setup.sample not in SAMPLES or setup.preset not in PRESETS:
        raise ValueError(f"the samples are {list(SAMPLES)}, and the presets {list(PRESETS)}")
    drawings = {step.do.drawing} if isinstance(step.do, Draw | Teach | AddSketches) else set()
    if isinstance(step.do, AddSketches):
        drawings.update(*step.do.examples.values())
    drawings.update(*setup.examples.values())
    if unknown := drawings - lesson.drawings.keys():
        raise ValueError(f"there is no drawing called {min(unknown)!r}")
    for changes in (setup.settings, step.settings, *step.rivals):
        override_settings(Settings(), changes)


def _check_step_texts(step: LessonStep) -> None:
    for text in step_texts(step):
        _check_text(text)
    for case in (*step.during, *step.then):
        for condition in map(parse_condition, case.when):
            _check_facts({condition.fact, condition.other or condition.fact})
    if step.then[-1].when and not step.otherwise:
        raise ValueError("it needs an `otherwise`, for when none of its cases holds")
    if step.options and sum(option.right for option in step.options) != 1:
        raise ValueError("exactly one of its options must be right")


def _check_text(text: LocalizedText) -> None:
    if "en" not in text:
        raise ValueError(f"{text} has no English")
    for sentence in text.values():
        _check_facts(quoted_facts(sentence))


def _check_facts(names: set[str]) -> None:
    if unknown := names - FACT_NAMES:
        raise ValueError(f"there is no fact called {min(unknown)!r}")
