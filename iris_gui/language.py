"""Translation without importing Qt. Qt's lupdate collects every literal passed to `tr`."""

from collections.abc import Callable, Iterable

_translate: Callable[[str], str] = str


def tr(text: str) -> str:
    return _translate(text)


def set_translator(translate: Callable[[str], str]) -> None:
    global _translate
    _translate = translate


def format_list(items: Iterable[object], limit: int = 8, count: int = 0) -> str:
    """Join the first `limit` items. `count` is their total, if not all are given."""
    texts = [str(item) for item in items]
    shown = tr(", ").join(texts[:limit])
    more = max(count, len(texts)) - len(texts[:limit])
    return tr("{items} and {count:,} more").format(items=shown, count=more) if more else shown


def truncate(text: str, limit: int = 40) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"
