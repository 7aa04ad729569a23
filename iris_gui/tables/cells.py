"""What one cell's text means: a number, a number with a unit, a date, a gap or a word."""

import math
import re
import unicodedata

MISSING = frozenset(
    {"", "?", "na", "n/a", "n.a.", "n.a", "nan", "null", "<na>", "(null)", "\\n", "欠損", "欠測"}
    | {"#n/a", "#na", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!"}
)
MAYBE_MISSING = frozenset(
    {"-", "--", "---", "–", "—", "―", "ー", ".", "..", "...", "*", "??"}
    | {"none", "nil", "missing", "unknown", "nd", "n.d.", "不明", "なし"}
)
"""Gaps among numbers, but possibly real values among words: "none", or "-" beside "+"."""

_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f\u200b\ufeff]")
_PLAIN = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?")
_GROUPED = {
    ".": re.compile(r"[+-]?[1-9]\d{0,2}(([, '’]\d{3})+|(,\d\d)+,\d{3})(\.\d*)?"),
    ",": re.compile(r"[+-]?[1-9]\d{0,2}([. '’]\d{3})+(,\d*)?"),
}
_WITH_UNIT = re.compile(
    r"([$€£¥]?) ?([+-]?[.,]?\d[\d.,' ]{0,40}?) ?"
    r"([%‰°$€£¥\"]|°?[^\W\d_]{1,7}[23.]?(?:/[^\W\d_]{1,4}[23]?)?|)"
)
_GENOTYPE = re.compile(r"(([a-z])\2)+", re.IGNORECASE)  # AA, Aa and aa differ
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DATE = re.compile(
    r"([a-z]{3,9},? )?("
    r"\d{4}[-/年]\d\d?(\b|月)|\d{4}\.\d\d?\.\d|\d\d?[-/.]\d\d?[-/.]\d\d|\d\d?:\d\d|\d\d?月\d\d?日"
    rf"|\d\d?(st|nd|rd|th|\.)?[- ]?{_MONTH}([- ,]*\d\d|$)|{_MONTH}[- ]\d|(令和|平成|昭和)\d)",
    re.IGNORECASE,
)


def tidy(text: str) -> str:
    """The text as it is shown: no stray spaces, control characters or enclosing quotes."""
    text = " ".join(_INVISIBLE.sub("", unicodedata.normalize("NFC", text)).split())
    if len(text) > 1 and text[0] == text[-1] and text[0] in "'\"":
        return text[1:-1].strip()
    return text


def word_key(text: str) -> str:
    """Equal for spellings that differ only in case, spaces, width or a final full stop."""
    key = unicodedata.normalize("NFKC", tidy(text)).replace(" ", "")
    key = key if _GENOTYPE.fullmatch(key) else key.casefold()
    return key.removesuffix(".") or key


def name_key(name: str) -> str:
    """Equal for column names such as `Sepal.Length` and `sepal length`."""
    return re.sub(r"[\W_]", "", word_key(name.casefold())) or name


def is_missing(text: str, among_numbers: bool = True) -> bool:
    mark = _narrow(text).casefold()
    if text == "Na":  # sodium
        return among_numbers
    return mark in MISSING or (among_numbers and mark in MAYBE_MISSING)


def is_date(text: str) -> bool:
    return _DATE.match(_narrow(text)) is not None


def parse_number(text: str, decimal: str = ".") -> float | None:
    """A finite number in any usual spelling. `decimal` settles only those like 1,234."""
    text = _narrow(text)
    return _number_with(text, decimal, _number_with(text, "," if decimal == "." else "."))


def parse_typed(text: str) -> float | None:
    """A number typed into a field, where one comma is a decimal mark: 5,125 is a little over 5."""
    return parse_number(text, "." if "." in _narrow(text) else ",")


def parse_layers(text: str) -> tuple[int, ...] | None:
    """Layer sizes such as "32, 16". Nothing, 0 and "none" mean no layers."""
    parts = re.findall(r"[^\s,;、]+", _narrow(text).casefold())
    if parts in (["0"], ["none"]):
        return ()
    return tuple(map(int, parts)) if all(p.isdecimal() and len(p) < 9 for p in parts) else None


def parse_quantity(text: str, decimal: str = ".") -> tuple[float, str] | None:
    """A number and the unit typed with it, which may be empty."""
    if (number := parse_number(text, decimal)) is not None:
        return number, ""
    if (match := _WITH_UNIT.fullmatch(_narrow(text))) and not is_date(text):
        number = parse_number(match[2], decimal)
        if number is not None:
            return number, (match[1] + match[3]).casefold().removesuffix(".")
    return None


def decimal_marks(text: str) -> str:
    """The decimal marks that `text` could be using: "." or "," or both, or none if it has none."""
    if "," not in text and "." not in text:
        return ""
    match = _WITH_UNIT.fullmatch(text := _narrow(text))
    digits = match[2] if match else text
    return "".join(mark for mark in ".," if _number_with(digits, mark) is not None)


def format_number(value: float) -> str:
    """The shortest text that reads back as `value`."""
    return repr(float(value)).removesuffix(".0")


def _narrow(text: str) -> str:
    return unicodedata.normalize("NFKC", tidy(text)).replace("−", "-").replace("。", ".")


def _number_with(text: str, decimal: str, otherwise: float | None = None) -> float | None:
    if _GROUPED[decimal].fullmatch(text):
        text = re.sub(rf"[^\d+\-{decimal}]", "", text)
    if decimal == ",":
        text = text.replace(".", "!").replace(",", ".")
    if len(text) < 400 and _PLAIN.fullmatch(text) and math.isfinite(number := float(text)):
        return number
    return otherwise
