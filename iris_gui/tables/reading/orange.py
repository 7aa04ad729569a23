"""Orange's tables: names, then a row of types and one of flags; or prefixes such as `cD#`."""

import re
from dataclasses import replace

from iris_gui.tables.cells import clean_text
from iris_gui.tables.reading.blocks import Row
from iris_gui.tables.reading.header import deduplicate_names
from iris_gui.tables.reading.layout import Attribute, Layout
from iris_gui.tables.reading.preview import Preview, build_preview
from iris_gui.tables.table import Content, DeclaredRoles, ReadOptions

NA_VALUES = frozenset({"", "?", "~", ".", "NA", "nan"})
_TYPES = {
    **dict.fromkeys(("c", "continuous", "n", "numeric"), Content.NUMBERS),
    **dict.fromkeys(("d", "discrete", "categorical"), Content.CATEGORIES),
    **dict.fromkeys(("s", "string", "text", "basket"), Content.CATEGORIES),
    **dict.fromkeys(("t", "time"), Content.DATES),
}
_NOT_INPUT_TYPES = frozenset({"s", "string", "text", "basket"})
_CLASS_FLAGS = frozenset({"class", "c"})
_NOT_INPUT_FLAGS = frozenset({"meta", "m", "ignore", "i", "weight", "w"})
_PREFIXED = re.compile(r"([cmiw][CNDST]?|[CNDST][cmiw]?)#(.+)")


def orange_layout(rows: list[Row], preview: Preview, options: ReadOptions) -> Layout | None:
    """Return the declared layout, or None unless the first rows are Orange's header."""
    top = rows[0]
    names = [clean_text(cell) for cell in top.cells[: top.trimmed_length]]
    if options.header is False or len(rows) < 2:
        return None
    if any(map(_PREFIXED.fullmatch, names)):
        names, types, flags = _parse_prefixes(names)
        first_line = rows[1].line
    elif found := _parse_header_rows(rows, preview):
        types, flags, first_line = found
    else:
        return None

    width = max(len(names), preview.width)
    if width > preview.width:
        preview = build_preview(rows, width, options.decimal, options.separator)
    names, types, flags = ((cells + [""] * width)[:width] for cells in (names, types, flags))
    attributes = dict(enumerate(map(_parse_attribute, types)))
    for position, attribute in attributes.items():
        if attribute.content is Content.DATES and preview.numeric[position]:
            attributes[position] = replace(attribute, content=Content.NUMBERS)  # seconds, or years
    declared = _parse_roles(types, flags)
    return Layout(tuple(deduplicate_names(names)), first_line, preview, declared, attributes)


def _parse_prefixes(cells: list[str]) -> tuple[list[str], list[str], list[str]]:
    """Names, types and flags. In a prefix, the capital is the type and the small letter a flag."""
    names, types, flags = [], [], []
    for cell in cells:
        prefix, name = match.groups() if (match := _PREFIXED.fullmatch(cell)) else ("", cell)
        names.append(name)
        types.append(prefix.strip("cmiw").lower())
        flags.append(prefix.strip("CNDST"))
    return names, types, flags


def _parse_header_rows(
    rows: list[Row], preview: Preview
) -> tuple[list[str], list[str], int] | None:
    """Types, flags and the first line of data. Either row may be blank, and flags may be absent."""
    top = rows[0].line
    by_line = {row.line: row.cells for row in rows[1:3]}
    types, flags = ([cell.strip() for cell in by_line.get(top + i, [])] for i in (1, 2))
    if not all(map(_is_type, types)):
        return None
    has_flags = all(map(_is_flags, flags))
    if has_flags and _names_a_role(flags):
        return types, flags, top + 3
    if not _are_surely_types(types, preview, has_flags and not any(flags)):
        return None
    return (types, flags, top + 3) if has_flags else (types, [], top + 2)


def _is_type(cell: str) -> bool:
    return not cell or cell in _TYPES or len(_split(cell)) > 1


def _is_flags(cell: str) -> bool:
    known = _CLASS_FLAGS | _NOT_INPUT_FLAGS
    return all(flag in known or "=" in flag for flag in _split(cell))


def _names_a_role(flags: list[str]) -> bool:
    words = {flag for cell in flags for flag in _split(cell)}
    return bool(words & {"class", "meta", "ignore"}) or ("c" in words and "" in flags)


def _are_surely_types(types: list[str], preview: Preview, blank_below: bool) -> bool:
    """Single letters may as well be data, or units: s for seconds, d for days."""
    if {"continuous", "discrete"} & set(types):
        return True
    if not types or "" in types[: preview.width]:
        return False
    over_numbers = {cell for cell, numeric in zip(types, preview.numeric, strict=False) if numeric}
    if blank_below:
        return bool({"c", "d"} & set(types))
    return "c" in over_numbers and not over_numbers & {"s", "t"}


def _split(cell: str) -> list[str]:
    """At spaces, except those after a backslash."""
    return [part.replace("\\ ", " ") for part in re.split(r"(?<!\\) +", cell) if part]


def _parse_attribute(type_name: str) -> Attribute:
    if not type_name or type_name in _TYPES:
        return Attribute(_TYPES.get(type_name), NA_VALUES)
    return Attribute(Content.CATEGORIES, NA_VALUES, tuple(_split(type_name)))


def _parse_roles(types: list[str], cells: list[str]) -> DeclaredRoles:
    flags = [set(_split(cell)) for cell in cells]
    classes = [i for i, column_flags in enumerate(flags) if column_flags & _CLASS_FLAGS]
    target = classes[0] if classes else None
    ignored = tuple(
        i
        for i, column_flags in enumerate(flags)
        if i != target
        and (column_flags & (_NOT_INPUT_FLAGS | _CLASS_FLAGS) or types[i] in _NOT_INPUT_TYPES)
    )
    numeric = tuple(
        i for i, type_name in enumerate(types) if _TYPES.get(type_name) is Content.NUMBERS
    )
    return DeclaredRoles(target, ignored, numeric=numeric)
