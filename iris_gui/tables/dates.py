"""Parses and formats dates, as days since 1970. A time of day is the fraction of its day.

A column keeps the clock of one time zone, and times in other zones are converted to it.
"""

import math
import re
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from iris_gui.arrays import Mask, Numbers
from iris_gui.tables.digit_fields import Fields, digit_groups, read_fields
from iris_gui.tables.durations import (
    CLOCK,
    CLOCK_FIELDS,
    SECONDS_PER_DAY,
    clock_fields,
    to_seconds,
    utc_offsets,
)

FIRST_DAY, LAST_DAY = -719_162, 2_932_896
"""1 January of the year 1, and 31 December 9999."""
LAST_SHORT_YEAR = 49
"""A year of two digits is in this century up to here, and else in the last."""

SUMMER_TIME = 3600
"""An offset within so many seconds of the column's is the same zone's, whose clock has changed."""

_MILLISECONDS_PER_DAY = 1000 * SECONDS_PER_DAY
MONTH_NAMES = (  # English, German, French, Spanish, Italian, Portuguese and Dutch
    "january januar jänner janvier enero gennaio janeiro januari",
    "february februar février fevrier febrero febbraio fevereiro februari",
    "march märz mrz mars marzo março maart mrt",
    "april avril abril aprile",
    "may mai mayo maggio maio mei",
    "june juni juin junio giugno junho",
    "july juli juillet julio luglio julho",
    "august août aout agosto augustus",
    "september septembre septiembre settembre setembro",
    "october oktober octobre octubre ottobre outubro",
    "november novembre noviembre novembro",
    "december dezember décembre decembre diciembre dicembre dezembro",
)
ERAS = {"令和": 2018, "平成": 1988, "昭和": 1925, "大正": 1911, "r": 2018, "h": 1988, "s": 1925}
"""The year before each Japanese era's first."""

# These match templates, in which every digit is 0. The take-away page runs them too.
TIME_PATTERN = re.compile(rf"(?:(?<=0)t|\bat |[,:] ?)?{CLOCK}")
WEEKDAY_PATTERN = re.compile(
    r"^ *(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,?|[^\W\d]+\.?,) |\(\w{1,3}\)|\w曜日?"
)
_MONTH, _YEAR = r"(?P<name>[^\W\d]{3,10})\.?", r"'?(?P<year>0000|00)"
_DAY, _GAP = r"(?P<day>00?)(?:st|nd|rd|th|er|\.)?", r"(?:[-/, ]*| of | de )"
DATE_PATTERNS = [
    re.compile(rf" *{pattern} *")
    for pattern in (
        r"(?P<year>0000) ?[-/. 年년] ?(?P<month>00?) ?[-/. 月월] ?(?P<day>00?) ?[日일.]?",
        r"(?P<year>0000)(?P<month>00)(?P<day>00)",
        r"(?P<year>0000)[-/年m](?P<month>00?)月?",
        r"(?P<year>0000)[- ]?q(?P<quarter>0)",
        r"q(?P<quarter>0)[- ](?P<year>0000)",
        r"(?P<month>00?)[-/](?P<year>0000)",
        r"(?P<first>00?)(?P<mark>[-/.]) ?(?P<second_part>00?)(?P=mark) ?(?P<year>0000|00)",
        rf"(?P<era>{'|'.join(ERAS)}) ?(?P<year>00?|元)[年./](?P<month>00?)[月./](?P<day>00?)日?",
        rf"{_DAY}{_GAP}{_MONTH}{_GAP}{_YEAR}",
        rf"{_MONTH}{_GAP}{_DAY}[-/, ]+{_YEAR}",
        rf"(?P<year>0000){_GAP}{_MONTH}(?:{_GAP}{_DAY})?",
        rf"{_MONTH}{_GAP}(?P<year>0000)",
        rf"{_MONTH}-(?P<year>00)",
    )
]
_FIELDS = ("year", "month", "day", "quarter", "first", "second_part", "era", "is_short", "has_dots")


class ParsedDates:
    """Texts read as dates. Those like 3/4/2024 still wait for the order of day and month."""

    def __init__(self, texts: Sequence[str], zone: str | None = "") -> None:
        """`zone` is such as UTC+09:00; "" for each clock as written; None for the commonest."""
        fields = read_fields(texts, (*_FIELDS, *CLOCK_FIELDS), _locate)
        first, second, year = fields["first"], fields["second_part"], fields["year"]
        is_swappable = ~np.isnan(first)
        month = np.where(np.isnan(fields["quarter"]), fields["month"], 3 * fields["quarter"] - 2)
        day = np.nan_to_num(fields["day"], nan=1)
        is_short = fields["is_short"] == 1
        if _starts_with_year(*(part[is_short & is_swappable] for part in (first, second, year))):
            turned = is_short & is_swappable
            day[turned], month[turned], year[turned] = year[turned], second[turned], first[turned]
            is_swappable &= ~turned
        century = np.where(year <= LAST_SHORT_YEAR, 2000, 1900)
        year = year + np.where(is_short, century, np.nan_to_num(fields["era"]))
        seconds = to_seconds(fields)
        seconds[seconds > SECONDS_PER_DAY] = np.nan
        seconds[np.isnan(fields["hour"])] = 0
        offsets = utc_offsets(fields)
        self.zone = _commonest_zone(offsets) if zone is None else zone
        shifts = zone_offset(self.zone) - offsets
        seconds += np.where(np.abs(shifts) > SUMMER_TIME, shifts, 0)

        def days(swapped_month: Numbers, swapped_day: Numbers) -> Numbers:
            months = np.where(is_swappable, swapped_month, month)
            whole = _to_days(year, months, np.where(is_swappable, swapped_day, day))
            return (whole * _MILLISECONDS_PER_DAY + np.rint(1000 * seconds)) / _MILLISECONDS_PER_DAY

        self._day_first = days(second, first)
        self._month_first = days(first, second) if is_swappable.any() else self._day_first
        self._has_dots = bool((fields["has_dots"] == 1).any())

    def days(self, day_first: bool | None) -> Numbers:
        """(texts,) NaN for a text that is no date, or needs an order that is not given."""
        if day_first is None:
            either = np.fmin(self._day_first, self._month_first)
            return np.where(self.is_ambiguous, np.nan, either)
        return self._day_first if day_first else self._month_first

    @property
    def is_ambiguous(self) -> Mask:
        """(texts,) Which are two different dates, depending on the order."""
        return np.abs(self._day_first - self._month_first) > 0

    def order(self, given: bool | None) -> bool | None:
        """Whether the day is first: by a 13 or more, or else as `given`, or else by the dots."""
        if lead := int(np.isnan(self._month_first).sum() - np.isnan(self._day_first).sum()):
            return lead > 0
        return True if given is None and self._has_dots else given


def format_date(days: float) -> str:
    """ISO 8601, with as much of the time as is not zero. NaN gives ""."""
    if math.isnan(days):
        return ""
    milliseconds = round(min(max(days, FIRST_DAY), LAST_DAY + 0.99999) * _MILLISECONDS_PER_DAY)
    text = str(np.datetime64(milliseconds, "ms")).replace("T", " ")
    return text.removesuffix(" 00:00:00.000").removesuffix(":00.000").removesuffix(".000")


def zone_offset(zone: str) -> float:
    """Seconds east of Greenwich for UTC+09:00 and the like, and NaN for any other text."""
    if not (match := re.fullmatch(r"UTC(?:([+-])(\d\d):(\d\d))?", zone)):
        return math.nan
    sign, hours, minutes = match.groups("0")
    return (-1 if sign == "-" else 1) * (3600 * int(hours) + 60 * int(minutes))


def _commonest_zone(offsets: Numbers) -> str:
    distinct, counts = np.unique(offsets[~np.isnan(offsets)], return_counts=True)
    if not len(distinct):
        return ""
    minutes = int(distinct[counts.argmax()]) // 60
    hours, rest = divmod(abs(minutes), 60)
    return f"UTC{'-' if minutes < 0 else '+'}{hours:02}:{rest:02}" if minutes else "UTC"


def has_date_form(template: str) -> bool:
    return _locate(template) is not None


@lru_cache(maxsize=4096)
def _locate(template: str) -> Fields | None:
    fields: dict[str, slice | float] = {}
    if time := TIME_PATTERN.search(template):
        fields |= clock_fields(time)
        template = _blank(template, time)
    if weekday := WEEKDAY_PATTERN.search(template):
        template = _blank(template, weekday)
    for match in filter(None, (pattern.fullmatch(template) for pattern in DATE_PATTERNS)):
        words = match.groupdict()
        fields |= digit_groups(match)
        if name := words.get("name"):
            fields["month"] = month_number(name)
        if era := words.get("era"):
            fields = {"year": 1, "era": ERAS[era], **fields}  # 元年 is the first year
        is_short = not era and len(words["year"]) == 2
        return {**fields, "is_short": is_short, "has_dots": words.get("mark") == "."}
    return None


def _blank(template: str, match: re.Match[str]) -> str:
    """The other fields keep their places."""
    return template[: match.start()] + " " * len(match[0]) + template[match.end() :]


def month_number(name: str) -> float:
    """NaN unless exactly one month has a name that starts so."""
    found = [number for number, names in enumerate(MONTH_NAMES, 1) if f" {name}" in f" {names}"]
    return found[0] if len(found) == 1 else math.nan


def _starts_with_year(first: Numbers, second: Numbers, last: Numbers) -> bool:
    """Whether texts like 24/05/31 are year, month and day: days vary more than years do."""
    if not len(first) or first.min() <= 12 or second.max() > 12 or not 1 <= last.min() <= 31:
        return False
    is_varied = len(np.unique(last)) > 2 * len(np.unique(first))
    return bool(last.max() <= 31 and (first.min() > 31 or is_varied))


def _to_days(year: Numbers, month: Numbers, day: Numbers) -> Numbers:
    """NaN where the calendar has no such date."""
    is_valid = (year >= 1) & (month >= 1) & (month <= 12) & (day >= 1)
    months = np.where(is_valid, 12 * (year - 1970) + month - 1, 0).astype(np.int64)
    start, end = (
        each.astype("datetime64[M]").astype("datetime64[D]").astype(np.int64)
        for each in (months, months + 1)
    )
    return np.where(is_valid & (start + day <= end), start + day - 1, np.nan)
