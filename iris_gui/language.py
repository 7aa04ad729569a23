"""Translation without importing Qt. Qt's lupdate collects every literal passed to `tr`."""

from collections.abc import Callable, Iterable

_translate: Callable[[str], str] = str


def tr(text: str) -> str:
    return _translate(text)


def translate_with(translate: Callable[[str], str]) -> None:
    global _translate
    _translate = translate


def listed(items: Iterable[object], most: int = 8, count: int = 0) -> str:
    """Join the first `limit` items. `count` is their total, if not all are given."""
    texts = [str(item) for item in items]
    shown = tr(", ").join(texts[:most])
    more = max(count, len(texts)) - len(texts[:most])
    return tr("{items} and {count:,} more").format(items=shown, count=more) if more else shown


def shortened(text: str, most: int = 40) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"
