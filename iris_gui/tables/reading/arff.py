"""Weka's ARFF: attribute lines in place of a header, then comma-separated or sparse rows."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from iris_gui.notes import ProblemError, ReadingNote, ReadingProblem, note
from iris_gui.tables import limits
from iris_gui.tables.cells import clean_text
from iris_gui.tables.reading.blocks import BLOCK_CELLS, Block, FlatCells
from iris_gui.tables.reading.cell_types import CellType
from iris_gui.tables.reading.encoding import EncodedText
from iris_gui.tables.reading.header import deduplicate_names
from iris_gui.tables.reading.layout import Attribute, Layout
from iris_gui.tables.reading.preview import Preview
from iris_gui.tables.table import Content, DeclaredRoles

MAX_STRAY_LINES = 5
"""Comment lines without their % that may stand above the first declaration."""
NA_VALUES = frozenset({"?", ""})
_QUOTED = r"""'[^'\\]*(?:\\.[^'\\]*)*'|"[^"\\]*(?:\\.[^"\\]*)*\""""
_TOKEN = re.compile(rf"{_QUOTED}|%.*|[{{}}]|[^\s,{{}}%]+")
_LIST_ITEM = re.compile(rf"{_QUOTED}|[^\s,][^,]*")
_BEFORE_COMMENT = re.compile(rf"(?:{_QUOTED}|[^%])*")
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*(.*)", re.IGNORECASE)
_FIRST_STATEMENT = re.compile(r"@(relation|attribute)\s")
_NEEDS_TOKENS = re.compile(r"""['"%{]""")
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}


@dataclass(frozen=True)
class ArffFile:
    """The @data section of an ARFF file."""

    text: EncodedText
    first_line: int
    sparse_defaults: tuple[str, ...]
    """For each column, the value of a cell that a sparse row omits."""

    def blocks(self, swapped: bool = False) -> Iterator[Block]:
        """Never swapped: the format has decimal points."""
        with self.text.open() as stream:
            numbered = enumerate(stream, 1)
            while part := list(islice(numbered, BLOCK_CELLS // len(self.sparse_defaults) + 1)):
                notes = self.text.decoding_notes("".join(text for _, text in part), part[0][0])
                lines, rows = [], []
                for line, text in part:
                    if line >= self.first_line and not _is_blank(text):
                        cells, has_weight = self._parse_row(text.strip(), line)
                        lines.append(line)
                        rows.append(cells)
                        notes += (note(ReadingNote.WEIGHTS_UNUSED),) if has_weight else ()
                yield Block(
                    lines, FlatCells.from_rows(rows), self.text.fraction_read(stream), notes=notes
                )

    def _parse_row(self, text: str, line: int) -> tuple[list[str], bool]:
        """Return the cells, and whether a {weight} followed them."""
        if not _NEEDS_TOKENS.search(text) and len(cells := text.split(",")) == len(
            self.sparse_defaults
        ):
            return list(map(str.strip, cells)), False
        tokens = [token for token in _TOKEN.findall(text) if token[0] != "%"]
        if any(token[0] in "'\"" and not re.fullmatch(_QUOTED, token) for token in tokens):
            raise ProblemError(ReadingProblem.OPEN_QUOTE, line=line)
        if has_weight := len(tokens) > 3 and tokens[-3] == "{" and tokens[-1] == "}":
            del tokens[-3:]
        if tokens[:1] == ["{"]:
            return self._parse_sparse_row(tokens[1:-1], line), has_weight
        return list(map(_unquote, tokens)) or [""], has_weight

    def _parse_sparse_row(self, tokens: list[str], line: int) -> list[str]:
        cells = list(self.sparse_defaults)
        positions, values = tokens[::2], tokens[1::2]
        known = all(p.isdecimal() and len(p) < 9 and int(p) < len(cells) for p in positions)
        if not known or len(positions) != len(values):
            raise ProblemError(ReadingProblem.BAD_SPARSE_ROW, line=line, last=len(cells) - 1)
        for position, value in zip(positions, values, strict=True):
            cells[int(position)] = _unquote(value)
        return cells


def is_arff(text: EncodedText) -> bool:
    with text.open() as stream:
        statements = (line.lstrip().lower() for line in stream if not _is_blank(line))
        first = islice(statements, MAX_STRAY_LINES + 1)
        return any(map(_FIRST_STATEMENT.match, first))


def open_arff(text: EncodedText) -> tuple[ArffFile, Layout]:
    names, types, first_line = _read_header(text)
    attributes = list(map(_parse_attribute, types))
    numeric = [attribute.content is Content.NUMBERS for attribute in attributes]
    called_class = (i for i, name in enumerate(names) if name.lower() == "class")
    declared = DeclaredRoles(
        target=next(called_class, len(names) - 1),
        ignored=tuple(i for i, type_name in enumerate(types) if type_name.lower() == "relational"),
        numeric=tuple(i for i, is_numeric in enumerate(numeric) if is_numeric),
    )
    column_types = tuple(CellType.NUMBER if is_numeric else CellType.TEXT for is_numeric in numeric)
    preview = Preview(column_types, (".",) * len(names))
    names = deduplicate_names(names)
    layout = Layout(tuple(names), first_line, preview, declared, dict(enumerate(attributes)))
    return ArffFile(text, first_line, tuple(map(_sparse_default, attributes))), layout


def _read_header(text: EncodedText) -> tuple[list[str], list[str], int]:
    """Return each attribute's name and type, and the line after @data."""
    names: list[str] = []
    types: list[str] = []
    depth = 0  # within a relational attribute, whose own attributes are not columns
    with text.open() as stream:
        for line, raw_line in enumerate(stream, 1):
            statement = "".join(_BEFORE_COMMENT.findall(raw_line)[:1]).strip()
            if match := _ATTRIBUTE.match(statement):
                if not depth:
                    names.append(clean_text(_unquote(match[1])))
                    types.append(match[2])
                    limits.check_shape(1, len(names))
                depth += match[2].lower() == "relational"
            elif statement.lower().startswith("@end"):
                depth = max(0, depth - 1)
            elif statement.lower().startswith("@data") and names:
                return names, types, line + 1
            elif types and types[-1].startswith("{") and not types[-1].endswith("}"):
                types[-1] += statement  # a long list of values goes on over several lines
    raise ProblemError(ReadingProblem.NO_ROWS)


def _parse_attribute(type_name: str) -> Attribute:
    if type_name.startswith("{"):
        listed = type_name[1:].removesuffix("}")
        values = (_LIST_ITEM if "," in listed else _TOKEN).findall(listed)
        return Attribute(
            Content.CATEGORIES, NA_VALUES, tuple(_unquote(each.strip()) for each in values)
        )
    if type_name.lower().startswith(("numeric", "real", "integer")):
        return Attribute(Content.NUMBERS, NA_VALUES)
    return Attribute(
        Content.DATES if type_name.lower().startswith("date") else Content.CATEGORIES, NA_VALUES
    )


def _sparse_default(attribute: Attribute) -> str:
    if attribute.content is Content.NUMBERS:
        return "0"
    return attribute.categories[0] if attribute.categories else "?"


def _is_blank(line: str) -> bool:
    return line.lstrip()[:1] in ("", "%")


def _unquote(token: str) -> str:
    """Remove quotes and escapes. A quoted ? keeps its quotes, since it is not a missing value."""
    if token[0] not in "'\"" or token[-1] != token[0]:
        return token
    text = re.sub(r"\\(.)", lambda match: _ESCAPES.get(match[1], match[1]), token[1:-1])
    return "'?'" if text == "?" else text
