"""A lesson's script and notes, for the teacher to print."""

from collections.abc import Iterator
from string import ascii_uppercase

from iris_gui.exports.markup import (
    PAGE_END,
    Content,
    Markup,
    page_start,
    read_resource,
    tag,
    to_markup,
)
from iris_gui.language import tr
from iris_gui.lessons.format import Lesson, LessonStep, localized
from iris_gui.lessons.transcript import PlayedStep, Transcript


def printable_page(title: str, *body: Content) -> bytes:
    style = read_resource("lessons", "handout.css")
    return page_start(title, style) + to_markup(body).encode() + PAGE_END


def lettered_options(step: LessonStep) -> Iterator[tuple[str, bool]]:
    """Yield each option's line, and whether it is the right one."""
    for letter, option in zip(ascii_uppercase, step.options, strict=False):
        yield f"{letter}. {localized(option.say)}", option.right


def rehearsal_caveat() -> Markup:
    text = tr("The numbers are from a rehearsal. Your class's may differ a little.")
    return tag("p", text, class_="keys")


def render_handout(number: int, lesson: Lesson, transcript: Transcript) -> bytes:
    title = f"{number}  {localized(lesson.title)}"
    keys = tr("Page Down does whatever comes next, and Page Up goes back. F11 fills the screen.")
    sections = (
        tag("section", tag("h2", f"{i}. {localized(each.step.title)}"), tag("dl", _script(each)))
        for i, each in enumerate(transcript, 1)
    )
    intro = tag("p", localized(lesson.aim)), tag("p", keys, class_="keys"), rehearsal_caveat()
    return printable_page(title, tag("h1", title), intro, sections)


def _script(played: PlayedStep) -> Iterator[Markup]:
    yield tag("dt", tr("Ask"))
    yield tag("dd", played.question)
    for line, is_right in lettered_options(played.step):
        yield tag("dd", tag("b", line + " ✓") if is_right else line)
    yield tag("dt", tr("Then"))
    yield tag("dd", played.answer)
    if played.step.note:
        yield tag("dt", tr("Note"))
        yield tag("dd", localized(played.step.note), class_="note")
