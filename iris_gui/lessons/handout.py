"""A lesson's script and notes as one page, for the teacher to print."""

from collections.abc import Iterator
from string import Formatter, ascii_uppercase

from iris_gui.exports.markup import PAGE_END, Markup, joined, page_start, resource, tag
from iris_gui.language import tr
from iris_gui.lessons.facts import Facts
from iris_gui.lessons.format import Lesson, Step, Text, in_language
from iris_gui.lessons.staging import Stagehand

BLANK = "…"
"""Stands for a fact that is not known until the lesson is given."""
_SETTLED_BY_THE_SCENE = {
    *("rows", "inputs", "train_total", "total", "kind_seen", "kind_total"),
    *("weights", "units", "rate", "decay", "epochs"),
}


def handout(number: int, lesson: Lesson) -> bytes:
    title = f"{number}  {in_language(lesson.title)}"
    keys = tr(
        "Page Down does whatever comes next, and Page Up goes back. F11 fills the screen. "
        "Where this page has …, the screen has what your class really got."
    )
    stage = Stagehand(lesson, seed=0)
    body = [
        tag("h1", title),
        tag("p", in_language(lesson.aim)),
        tag("p", keys, class_="keys"),
        *(_section(place, step, stage) for place, step in enumerate(lesson.steps, 1)),
    ]
    return page_start(title, resource("lessons", "handout.css")) + joined(body).encode() + PAGE_END


def _section(place: int, step: Step, stage: Stagehand) -> Markup:
    project, snapshot = stage.set_up(step)
    facts = Facts(project, snapshot, snapshot.split.encoder.typical, step.kind)
    return tag(
        "section", tag("h2", f"{place}. {in_language(step.title)}"), tag("dl", _script(step, facts))
    )


def _script(step: Step, facts: Facts) -> Iterator[Markup]:
    yield tag("dt", tr("Ask"))
    yield tag("dd", _with_blanks(step.ask, facts))
    for letter, option in zip(ascii_uppercase, step.options, strict=False):
        line = f"{letter}. {in_language(option.say)}"
        yield tag("dd", tag("b", line + " ✓") if option.right else line)
    for place, case in enumerate(step.then):
        yield tag("dt", tr("Or") if place else tr("Then"))
        yield tag("dd", _with_blanks(case.say, facts))
    if step.note:
        yield tag("dt", tr("Note"))
        yield tag("dd", in_language(step.note), class_="note")


def _with_blanks(text: Text, facts: Facts) -> str:
    parts = []
    for words, fact, spec, _ in Formatter().parse(in_language(text)):
        parts.append(words)
        if fact:
            is_known = fact in _SETTLED_BY_THE_SCENE
            parts.append(format(facts[fact], spec or "") if is_known else BLANK)
    return "".join(parts)
