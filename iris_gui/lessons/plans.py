"""The teacher's plans for a talk and for school periods, as one page to print."""

import tomllib
from collections.abc import Iterator

import msgspec

from iris_gui.exports.markup import Markup, read_resource, tag
from iris_gui.language import tr
from iris_gui.lessons.format import LessonStruct, LocalizedText, localized
from iris_gui.lessons.handout import printable_page


class Activity(LessonStruct, frozen=True):
    """One line of a plan."""

    minutes: int
    do: LocalizedText


class Plan(LessonStruct, frozen=True):
    """A talk or a period."""

    title: LocalizedText
    activities: tuple[Activity, ...]


def bundled_plans() -> tuple[Plan, ...]:
    source = read_resource("lessons", "teacher", "plans.toml")
    return msgspec.convert(tomllib.loads(source)["plans"], tuple[Plan, ...])


def render_plans() -> bytes:
    title = tr("Lesson plans")
    sections = (
        tag("section", tag("h2", localized(plan.title)), tag("dl", _timetable(plan)))
        for plan in bundled_plans()
    )
    advice = tr("Beforehand, print each lesson's worksheet from its File menu.")
    return printable_page(title, tag("h1", title), tag("p", advice), sections)


def _timetable(plan: Plan) -> Iterator[Markup]:
    start = 0
    for activity in plan.activities:
        end = start + activity.minutes
        yield tag("dt", tr("{start}–{end} min").format(start=start, end=end))
        yield tag("dd", localized(activity.do))
        start = end
