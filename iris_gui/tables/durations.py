"""Parses and formats durations such as 3:07 and times of day such as 1:15 PM, as seconds."""

import math
import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy as np

from iris_gui.arrays import Numbers
from iris_gui.tables.digit_fields import Fields, digit_groups, read_fields

SECONDS_PER_DAY = 86_400
MAX_SECONDS = 1e12

# These match templates, in which every digit is 0. The take-away page runs them too.
_FRACTION = r"(?:[.,](?P<fraction>0+))?"
_ZONE = (
    r"(?:(?:gmt|utc)? ?(?P<zone_sign>[+-])(?P<zone_hour>00?)(?::?(?P<zone_minute>00))?"
    r"|(?P<utc>z|utc|gmt)|msk|(?!oct|sat|sept)[a-z]{2,3}t)\b(?: \(.*\))?"
)
CLOCK = (
    r"(?P<half_2>午前|午後|오전|오후)? ?(?<!0)(?P<hour>00?)"
    rf"(?::(?P<minute>00)(?::(?P<second>00){_FRACTION})?"
    r"|時(?:(?P<minute_2>00?)分(?:(?P<second_2>00?)秒)?)?|(?= ?[ap]\.?m\b))"
    rf"(?: ?(?P<half>[ap]\.? ?m\b\.?|午前|午後))?(?: ?{_ZONE})?"
)
_TIME_FIELDS = ("hour", "minute", "second", "fraction", "is_afternoon")
CLOCK_FIELDS = (*_TIME_FIELDS, "zone_sign", "zone_hour", "zone_minute")
CLOCK_PATTERN = re.compile(rf" *{CLOCK} *")
DURATION_PATTERNS = [
    re.compile(rf" *(?P<sign>[-+−]?){pattern} *")
    for pattern in (
        rf"(?:(?P<days>0+) days?,? )?(?P<hour>0+):(?P<minute>00):(?P<second>00){_FRACTION}",
        rf"(?P<minute>0+):(?P<second>00){_FRACTION}",
        rf"(?P<second>0+){_FRACTION}",
        r"p?(?:(?P<days>0+) ?(?:d|days?|日),? ?)?t?(?:(?P<hour>0+) ?(?:h|hrs?|hours?|時間),? ?)?"
        r"(?:(?P<minute>0+) ?(?:m|mins?|minutes?|分),? ?)?"
        rf"(?:(?P<second>0+){_FRACTION} ?(?:s|secs?|seconds?|秒))?",
    )
]


def parse_durations(texts: Sequence[str]) -> Numbers:
    """(texts,) Seconds, or NaN. 3:07 is minutes and seconds, and a bare number is seconds."""
    fields = read_fields(texts, (*CLOCK_FIELDS, "days", "sign"), _locate_duration)
    seconds = to_seconds(fields) + SECONDS_PER_DAY * np.nan_to_num(fields["days"])
    return _round_to_milliseconds(np.where(seconds < MAX_SECONDS, seconds * fields["sign"], np.nan))


def parse_times(texts: Sequence[str]) -> Numbers:
    """(texts,) Seconds since midnight, or NaN. 3:07 is hours and minutes, and 25:30 is allowed."""
    fields = read_fields(texts, CLOCK_FIELDS, _locate_time)
    return _round_to_milliseconds(np.where(np.isnan(fields["hour"]), np.nan, to_seconds(fields)))


def format_duration(seconds: float) -> str:
    """Such as 3:07, 3:07.25 or 1:03:07. NaN gives ""."""
    if math.isnan(seconds):
        return ""
    hours, minutes, rest = _split(abs(seconds))
    text = f"{hours}:{minutes:02}:{rest}" if hours else f"{minutes}:{rest}"
    return f"-{text}" if seconds < 0 else text


def format_time(seconds: float) -> str:
    """Such as 09:30 or 09:30:15. NaN gives ""."""
    if math.isnan(seconds):
        return ""
    hours, minutes, rest = _split(max(seconds, 0))
    return f"{hours:02}:{minutes:02}" + ("" if rest == "00" else f":{rest}")


def has_time_form(template: str) -> bool:
    """Whether a template (see digit_fields.py) is that of a duration or a time of day."""
    return bool(_locate_duration(template) or _locate_time(template))


def clock_fields(match: re.Match[str]) -> Fields:
    """Return the fields of a match of CLOCK."""
    fields = digit_groups(match)
    if half := match["half"] or match["half_2"]:
        fields["is_afternoon"] = half.startswith(("p", "午後", "오후"))
    if match["zone_sign"] or match["utc"]:
        fields["zone_sign"] = -1 if match["zone_sign"] == "-" else 1
    return fields


def utc_offsets(fields: Mapping[str, Numbers]) -> Numbers:
    """Seconds east of Greenwich. NaN where no offset is written."""
    hours, minutes = np.nan_to_num([fields["zone_hour"], fields["zone_minute"]])
    return np.asarray(fields["zone_sign"] * (3600 * hours + 60 * minutes))


def to_seconds(fields: Mapping[str, Numbers]) -> Numbers:
    """Add up a time's fields. NaN where minutes or seconds of 60 or more follow a larger unit."""
    hour, minute, second, fraction, is_afternoon = (fields[name] for name in _TIME_FIELDS)
    overflows = ((minute >= 60) & (hour >= 0)) | ((second >= 60) & (minute >= 0))
    hour = np.where(np.isnan(is_afternoon) | (hour > 12), hour, hour % 12 + 12 * is_afternoon)
    parts = ((3600, hour), (60, minute), (1, second), (1, fraction))
    return np.where(overflows, np.nan, sum(size * np.nan_to_num(part) for size, part in parts))


@lru_cache(maxsize=4096)
def _locate_duration(template: str) -> Fields | None:
    for match in filter(None, (pattern.fullmatch(template) for pattern in DURATION_PATTERNS)):
        if fields := digit_groups(match):
            return {**fields, "sign": 1 if match["sign"] in ("", "+") else -1}
    return None


@lru_cache(maxsize=4096)
def _locate_time(template: str) -> Fields | None:
    return clock_fields(match) if (match := CLOCK_PATTERN.fullmatch(template)) else None


def _round_to_milliseconds(seconds: Numbers) -> Numbers:
    """Round to what the formats show, so that a value reads back exactly."""
    return np.rint(1000 * seconds) / 1000


def _split(seconds: float) -> tuple[int, int, str]:
    minutes, milliseconds = divmod(round(1000 * min(seconds, MAX_SECONDS)), 60_000)
    return *divmod(minutes, 60), f"{milliseconds / 1000:06.3f}".rstrip("0").removesuffix(".")
