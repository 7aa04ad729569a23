"""Parses one cell's text: a number, a quantity, a date, a missing value or a category."""

import math
import re
import unicodedata
from decimal import Decimal

FRACTION = "100%"
"""The unit of a percentage stored as a fraction: 27% is 0.27."""
PERCENT = "%"
"""The unit of a percentage held in hundredths, as under a header that says %: 27% is 27."""

MISSING_MARKERS = frozenset(
    {"", "?", "na", "n/a", "n.a.", "n.a", "nan", "null", "欠損", "欠測"}
    | {"<na>", "<null>", "(null)", "\\n"}
)
AMBIGUOUS_MISSING_MARKERS = frozenset(
    {"-", "--", "---", "–", "—", "―", "ー", ".", "..", "...", "*", "??", "~"}
    | {"missing", "unknown", "不明"}
)
"""Missing among numbers, but possibly a category, as "-" is beside "+"."""
NO_AMOUNT_MARKERS = frozenset({"none", "nil", "nd", "n.d.", "なし"})
"""Missing among numbers, but real categories: no rash, North Dakota, a pear."""

# In most languages Excel's errors end in ! or ?. Those for "not available" do not.
_SPREADSHEET_ERROR = re.compile(
    r"#[¡¿]?[^\W\d_][\w/. ]{1,16}[!?]|err:\d{3}|#{3,}"
    r"|#(n/?a|nv|n/[bd]|n\.d|н/д|i/t|saknas|puuttuu|yok|hiányzik|není_k_dispozici|δ/υ)"
)
_CURRENCY_SIGN = r"[$¢-¥฿\u20a0-\u20bf]"
_CURRENCY = rf"(?:[A-Z]{{1,2}}\$|{_CURRENCY_SIGN})"
"""Any currency's sign, or a dollar's with its country, as in R$."""
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f\u200b\ufeff]")
_PLAIN_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?")
_GROUPED_NUMBER = {
    ".": re.compile(r"[+-]?[1-9]\d{0,2}(([, '’]\d{3})+|(,\d\d)+,\d{3})(\.\d*)?"),
    ",": re.compile(r"[+-]?[1-9]\d{0,2}([. '’]\d{3})+(,\d*)?"),
}
_WITH_UNIT = re.compile(
    rf"({_CURRENCY}?) ?([+-]?[.,]?\d[\d.,' ]{{0,40}}?) ?"
    rf"({_CURRENCY_SIGN}|[%‰°\"]|°?[^\W\d_]{{1,7}}[23.]?(?:/[^\W\d_]{{1,4}}[23]?)?|)"
)
_BOUND = re.compile(rf"([<>]=?|[≤≥≦≧]) ?(?=(?:[-+.,]|{_CURRENCY})?\d)")
_MARKED_NEGATIVE = re.compile(
    rf"[▲△▼▽] ?(?P<after_triangle>{_CURRENCY}?[.,]?\d.*)"
    rf"|(?P<currency>{_CURRENCY}?) ?\( ?"
    rf"(?P<in_brackets>{_CURRENCY}?[.,]?\d[\d.,' ]*(?:%|{_CURRENCY_SIGN})?)\)"
    rf"|-(?P<after_minus>{_CURRENCY}.*)"
)
_NOT_ALPHANUMERIC = re.compile(r"[\W_]")
_GENOTYPE = re.compile(r"(([a-z])\2)+", re.IGNORECASE)  # AA, Aa and aa differ
_MONTH = (
    r"(jan(uary?)?|feb(ruary?)?|mar(ch)?|apr(il)?|may|ju[nl][eiy]?|aug(ust)?|sept?(ember)?"
    r"|oct(ober)?|nov(ember)?|dec(ember)?)\.?"
)
_TIME = r"[012]?\d:[0-5]\d(?!\d)"
_DATE = re.compile(
    r"([a-z]{3,9},? )?("
    rf"\d{{4}}[-/年]\d\d?(\b|月)|\d{{4}}\.\d\d?\.\d|\d\d?[-/.]\d\d?[-/.]\d\d|{_TIME}"
    rf"|\d\d?(st|nd|rd|th|\.)?[- ]?{_MONTH}([- ,]*\d\d|$)|{_MONTH}[- ]\d"
    r"|\d\d?月\d\d?日|(令和|平成|昭和)\d)",
    re.IGNORECASE,
)


def clean_text(text: str) -> str:
    """The text as it is shown: no stray spaces, control characters or enclosing quotes."""
    if text.isascii() and text.isalnum():
        return text
    text = " ".join(_INVISIBLE.sub("", unicodedata.normalize("NFC", text)).split())
    if len(text) > 1 and text[0] == text[-1] and text[0] in "'\"":
        return text[1:-1].strip()
    return text


def category_key(text: str) -> str:
    """Equal for spellings that differ only in case, spaces, width or a final full stop."""
    key = unicodedata.normalize("NFKC", clean_text(text)).replace(" ", "")
    key = key if _GENOTYPE.fullmatch(key) else key.casefold()
    return key.removesuffix(".") or key


def name_key(name: str) -> str:
    """Equal for column names such as `Sepal.Length` and `sepal length`."""
    key = name.casefold()
    is_plain = key.isascii() and key.isprintable()
    return _NOT_ALPHANUMERIC.sub("", key if is_plain else category_key(key)) or name


def is_missing(text: str, among_numbers: bool = True) -> bool:
    mark = _normalize(text).casefold()
    if text == "Na":  # sodium
        return among_numbers
    if mark in MISSING_MARKERS or _SPREADSHEET_ERROR.fullmatch(mark):
        return True
    return among_numbers and (mark in AMBIGUOUS_MISSING_MARKERS or mark in NO_AMOUNT_MARKERS)


def is_censored(text: str) -> bool:
    """Whether the cell is a censored value, which gives only a limit, such as "<0.05"."""
    return _BOUND.match(_normalize(text)) is not None


def is_date(text: str) -> bool:
    return _DATE.match(_normalize(text)) is not None


def parse_number(text: str, decimal: str = ".") -> float | None:
    """A finite number in any usual spelling. `decimal` settles only those like 1,234."""
    return _parse_either_decimal(_normalize_minus(_normalize(text)), decimal)


def parse_typed_number(text: str) -> float | None:
    """A number typed into a field, where one comma is a decimal mark: 5,125 is a little over 5."""
    text = _normalize_minus(_normalize(text))
    number = _parse_either_decimal(text.removesuffix("%").rstrip(), "." if "." in text else ",")
    return shift_decimal_point(number, -2) if number is not None and text.endswith("%") else number


def settle_thousands(text: str, number: float, span: tuple[float, float], is_whole: bool) -> float:
    """`number` as typed in `text`; but 3,750 or 3.750 is 3750 if only that suits its column."""
    text, (low, high) = _normalize(text), span
    if not re.fullmatch(r"[+-]?[1-9]\d{0,2}[.,]\d{3}", text):
        return number
    thousands = shift_decimal_point(number, 3)
    is_unsuited = not low <= number <= high or (is_whole and "," in text)
    return thousands if is_unsuited and low <= thousands <= high else number


def parse_layers(text: str) -> tuple[int, ...] | None:
    """Layer sizes such as "32, 16". Nothing, 0 and "none" mean no layers."""
    parts = re.findall(r"[^\s,;、]+", _normalize(text).casefold())
    if parts in (["0"], ["none"]):
        return ()
    return tuple(map(int, parts)) if all(p.isdecimal() and len(p) < 9 for p in parts) else None


def parse_quantity(text: str, decimal: str = ".") -> tuple[float, str] | None:
    """A number and the unit typed with it, which may be empty. A bound counts as its limit."""
    text = _strip_bound(text)
    if (number := _parse_either_decimal(text, decimal)) is not None:
        return number, ""
    match = _WITH_UNIT.fullmatch(text)
    if (
        not match
        or _DATE.match(text)
        or (number := _parse_either_decimal(match[2].strip(), decimal)) is None
    ):
        return None
    unit = (match[1] + match[3]).removesuffix(".")
    return (shift_decimal_point(number, -2), FRACTION) if unit == "%" else (number, unit)


def is_same_unit(first: str, second: str) -> bool:
    """Case is ignored, since people type kg, Kg and KG alike."""
    return first.casefold() == second.casefold()


def decimal_marks(text: str) -> str:
    """The decimal marks that `text` could be using: "." or "," or both, or none if it has none."""
    if "," not in text and "." not in text:
        return ""
    match = _WITH_UNIT.fullmatch(text := _strip_bound(text))
    digits = match[2] if match else text
    if digits.rstrip().endswith(","):
        return ""  # as in "1990, July"
    return "".join(mark for mark in ".," if _parse_with_decimal(digits, mark) is not None)


def shift_decimal_point(value: float, places: int) -> float:
    """`value` times a power of ten, exactly as if typed so: 27.3 / 100 is not quite 0.273."""
    return float(Decimal(repr(float(value))).scaleb(places))


def format_number(value: float) -> str:
    """The shortest text that reads back as `value`."""
    return repr(float(value)).removesuffix(".0")


def _normalize(text: str) -> str:
    return unicodedata.normalize("NFKC", clean_text(text)).replace("−", "-").replace("。", ".")


def _strip_bound(text: str) -> str:
    text = _normalize(text)
    return _normalize_minus(text[bound.end() :] if (bound := _BOUND.match(text)) else text)


def _normalize_minus(text: str) -> str:
    """Accounts write a loss as (8.49), ▲3.1 or -$5. This puts a minus before the digits."""
    if not (match := _MARKED_NEGATIVE.fullmatch(text)):
        return text
    amount = "".join(match.groups(""))
    digits = re.sub(rf"^{_CURRENCY} ?", "", amount)
    return f"{amount.removesuffix(digits)}-{digits}".strip()


def _parse_either_decimal(text: str, decimal: str) -> float | None:
    number = _parse_with_decimal(text, decimal)
    return _parse_with_decimal(text, "," if decimal == "." else ".") if number is None else number


def _parse_with_decimal(text: str, decimal: str) -> float | None:
    if _GROUPED_NUMBER[decimal].fullmatch(text):
        text = re.sub(rf"[^\d+\-{decimal}]", "", text)
    if decimal == ",":
        text = text.replace(".", "!").replace(",", ".")
    if len(text) < 400 and _PLAIN_NUMBER.fullmatch(text) and math.isfinite(number := float(text)):
        return number
    return None
