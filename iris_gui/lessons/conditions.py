"""The comparisons under which a sentence is true, such as "error < 0.5 * first_error"."""

import operator
import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from iris_gui.lessons.facts import Facts
from iris_gui.lessons.format import Case

_COMPARISONS: dict[str, Callable[[float, float], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    "==": operator.eq,
    ">=": operator.ge,
    ">": operator.gt,
}
_NAME, _NUMBER = r"[a-z_]+", r"-?\d+(?:\.\d+)?"
_CONDITION = re.compile(
    rf"(?P<fact>{_NAME}) (?P<sign>[<>]=?|==) "
    rf"(?:(?P<number>{_NUMBER})|(?:(?P<factor>{_NUMBER}) \* )?(?P<other>{_NAME}))"
)


class Condition(NamedTuple):
    """A parsed comparison of a fact with a number, or with a multiple of another fact."""

    fact: str
    comparison: str
    number: float
    other: str | None
    """A fact that the number is multiplied by."""

    def holds(self, facts: Facts) -> bool:
        limit = self.number * (float(facts[self.other]) if self.other else 1)
        return _COMPARISONS[self.comparison](float(facts[self.fact]), limit)


def parse_condition(text: str) -> Condition:
    if not (match := _CONDITION.fullmatch(text)):
        raise ValueError(f"{text!r} is not a comparison such as 'right >= 0.9 * total'")
    number = float(match["number"] or match["factor"] or 1)
    return Condition(match["fact"], match["sign"], number, match["other"])


def first_matching_case(cases: Iterable[Case], facts: Facts) -> Case | None:
    for case in cases:
        if all(parse_condition(text).holds(facts) for text in case.when):
            return case
    return None
