"""HTML building blocks of the report: sections, tables, lists and figures."""

from collections.abc import Iterable, Sequence

from iris_gui.exports.markup import Content, Markup, tag

MAX_UNBROKEN_ROWS = 10


def section(title: str, *content: Content) -> Markup:
    return tag("section", tag("h2", title), *content)


def paragraph(*sentences: str) -> Content:
    text = " ".join(filter(None, sentences))
    return tag("p", text) if text else ""


def footnote(text: str) -> Markup:
    return tag("p", text, class_="muted")


def bullets(lines: Iterable[str]) -> Markup:
    return tag("ul", (tag("li", line) for line in lines if line))


def table(headings: Sequence[str], rows: Iterable[Sequence[str]], style: str = "figures") -> Markup:
    """Build a table in which each row's first cell is its header."""
    head = tag("thead", tag("tr", (tag("th", heading, scope="col") for heading in headings)))
    lines = [
        tag("tr", tag("th", name, scope="row"), (tag("td", cell) for cell in cells))
        for name, *cells in rows
    ]
    style += " together" if len(lines) <= MAX_UNBROKEN_ROWS else ""
    return tag("table", head, tag("tbody", lines), class_=style)


def figure(image: Content, caption: str) -> Markup:
    return tag("figure", image, tag("figcaption", caption))


def figure_row(*figures: Content) -> Markup:
    return tag("div", *figures, class_="pair")
