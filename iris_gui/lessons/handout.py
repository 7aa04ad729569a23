"""A lesson's script and notes as one page, for the teacher to print."""

from collections.abc import Iterator
from string import Formatter, ascii_uppercase

from iris_gui.exports.markup import PAGE_END, Markup, page_start, read_resource, tag, to_markup
from iris_gui.language import tr
from iris_gui.lessons.facts import Facts
from iris_gui.lessons.format import Lesson, LessonStep, LocalizedText, localized
from iris_gui.lessons.step_builder import StepBuilder

BLANK = "…"
"""Stands for a fact that is not known until the lesson is given."""
_STATIC_FACTS = {
    *("rows", "inputs", "train_total", "total", "kind_seen", "kind_total"),
    *("weights", "units", "rate", "decay", "epochs"),
}


def render_handout(number: int, lesson: Lesson) -> bytes:
    title = f"{number}  {localized(lesson.title)}"
    keys = tr(
        "Page Down does whatever comes next, and Page Up goes back. F11 fills the screen. "
        "Where this page has …, the screen has what your class really got."
    )
    builder = StepBuilder(lesson, seed=0)
    body = [
        tag("h1", title),
        tag("p", localized(lesson.aim)),
        tag("p", keys, class_="keys"),
        *(_section(index, step, builder) for index, step in enumerate(lesson.steps, 1)),
    ]
    return (
        page_start(title, read_resource("lessons", "handout.css"))
        + to_markup(body).encode()
        + PAGE_END
    )


def _section(index: int, step: LessonStep, builder: StepBuilder) -> Markup:
    project, snapshot = builder.build(step)
    facts = Facts(project, snapshot, snapshot.split.encoder.typical_values, step.kind)
    return tag(
        "section", tag("h2", f"{index}. {localized(step.title)}"), tag("dl", _script(step, facts))
    )


def _script(step: LessonStep, facts: Facts) -> Iterator[Markup]:
    yield tag("dt", tr("Ask"))
    yield tag("dd", _with_blanks(step.ask, facts))
    for letter, option in zip(ascii_uppercase, step.options, strict=False):
        line = f"{letter}. {localized(option.say)}"
        yield tag("dd", tag("b", line + " ✓") if option.right else line)
    for index, case in enumerate(step.then):
        yield tag("dt", tr("Or") if index else tr("Then"))
        yield tag("dd", _with_blanks(case.say, facts))
    if step.note:
        yield tag("dt", tr("Note"))
        yield tag("dd", localized(step.note), class_="note")


def _with_blanks(text: LocalizedText, facts: Facts) -> str:
    parts = []
    for literal, fact, spec, _ in Formatter().parse(localized(text)):
        parts.append(literal)
        if fact:
            is_known = fact in _STATIC_FACTS
            parts.append(format(facts[fact], spec or "") if is_known else BLANK)
    return "".join(parts)
