"""Build HTML and SVG with automatic escaping, and the start and end that all pages share."""

from collections.abc import Iterable
from html import escape
from importlib.resources import files

from iris_gui.language import tr


class Markup(str):
    """A string that is already safe HTML. Any other str is escaped when it is inserted."""


Content = str | Iterable["Content"]

_CONTENT_SECURITY_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'"
)
PAGE_END = b"\n</body>\n</html>\n"


def to_markup(content: Content) -> Markup:
    """Concatenate nested content, escaping every string that is not Markup."""
    if isinstance(content, Markup):
        return content
    return Markup(escape(content) if isinstance(content, str) else "".join(map(to_markup, content)))


def tag(name: str, /, *content: Content, **attributes: str | float) -> Markup:
    """Build an element. Among attributes, `class_` means class and `font_size` font-size."""
    pairs = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{_format_attribute(value)}"'
        for key, value in attributes.items()
    )
    return Markup(f"<{name}{pairs}>{to_markup(content)}</{name}>")


def read_resource(*parts: str) -> Markup:
    return Markup(files("iris_gui.resources").joinpath("/".join(parts)).read_text(encoding="utf-8"))


def page_start(title: str, style: Markup) -> bytes:
    #: The code of the language itself, such as ja. Browsers choose their fonts by it.
    language = tr("en")
    lines = [
        "<!doctype html>",
        f'<html lang="{escape(language)}">',
        "<head>",
        '<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f'<meta http-equiv="Content-Security-Policy" content="{_CONTENT_SECURITY_POLICY}">',
        tag("title", title),
        tag("style", style),
        "</head>",
        "<body>\n",
    ]
    return "\n".join(lines).encode(errors="replace")


def _format_attribute(value: str | float) -> str:
    return escape(value) if isinstance(value, str) else f"{round(value, 2):g}"
