"""A name for each column, from the header's cells."""

import re
from collections import Counter
from collections.abc import Iterable

from iris_gui.tables.cells import tidy
from iris_gui.tables.reading.blocks import Row
from iris_gui.tables.reading.preview import Preview
from iris_gui.tables.reading.text_file import SPACES


def column_names(
    header: Row, above: list[Row], below: list[Row], preview: Preview, separator: str | None
) -> list[str]:
    """Return a distinct name for each column; an unnamed column gets an empty one."""
    names = uncommented(header, separator)
    if len(header.cells) == preview.width - 1 and _starts_with_row_names(below, preview):
        names.insert(0, "")  # R and pandas give the column of row names no header cell
    names += [""] * (preview.width - len(names))
    incomplete = len(set(names)) < len(names) or "" in names[1:]
    if incomplete and above and above[-1].filled > 1:
        names = _with_groups(names, above[-1])
    return made_distinct(names)


def uncommented(row: Row, separator: str | None) -> list[str]:
    names = [tidy(cell) for cell in row.cells[: row.extent]]
    if names[0] in ("#", "%") and len(names) > 1 and separator == SPACES:
        return names[1:]
    return [re.sub(r"^# *(?=\S)", "", names[0]), *names[1:]]


def made_distinct(names: Iterable[str]) -> list[str]:
    """Number the repeats of a name: x, x (2), x (3)."""
    seen, distinct = Counter[str](), []
    for name in names:
        seen[name] += 1
        distinct.append(f"{name} ({seen[name]})" if name and seen[name] > 1 else name)
    return distinct


def cells_under(rows: list[Row], position: int) -> set[str]:
    return {row.cells[position] for row in rows if position < len(row.cells)}


def _starts_with_row_names(rows: list[Row], preview: Preview) -> bool:
    all_differ = len(cells_under(rows, 0)) == len(rows)
    return all_differ or (preview.numeric[-1] and not preview.numeric[0])


def _with_groups(names: list[str], groups: Row) -> list[str]:
    """Completes names from the row above: Sepal and Petal over length, width, length, width."""
    counts, group, completed = Counter(names), "", []
    for position, name in enumerate(names):
        own = tidy(groups.cells[position]) if position < len(groups.cells) else ""
        group = own or group
        if not name:
            completed.append(own)
        else:
            completed.append(f"{group} {name}".strip() if counts[name] > 1 else name)
    return completed
