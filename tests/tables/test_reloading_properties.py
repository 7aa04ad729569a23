"""However a file is changed, an edit lands on its own row or is reported, and is never lost.

Each row of the simulated file has a hidden identity, which the reader never sees.
"""

import random
from dataclasses import dataclass, field

import numpy as np
import pytest

from iris_gui.jobs import run_to_end
from iris_gui.tables.editing import edits
from iris_gui.tables.editing.choices import with_column_used
from iris_gui.tables.editing.reloading import reload_dataset
from iris_gui.tables.editing.row_matching import MIN_RENUMBERED_ROWS
from iris_gui.tables.editing.unplaced import unplaced_items
from tests.making import dataset_of, table_of

SEEDS = 10
MARK = 9000
"""An edit writes this number plus its row's identity, which no cell of the file holds."""
IDS = ("none", "codes", "counter", "renumbered")


@dataclass
class File:
    chance: random.Random
    ids: str
    values: int
    """How many different ones a cell may have. With few, many rows are the same."""
    names: dict = field(default_factory=dict)
    """By hidden column, its header, in the file's order."""
    rows: list = field(default_factory=list)
    count: int = 0
    touched: set = field(default_factory=set)
    """The identities of rows that were deleted, copied or corrected in the edited column."""
    corrected: set = field(default_factory=set)

    def __post_init__(self):
        columns = ["id"] * (self.ids != "none") + ["mass", "span", "depth", "girth", "species"]
        self.names = {each: each for each in columns}
        self.rows = [self.new_row() for _ in range(40)]

    def cell(self):
        return self.chance.randrange(self.values) + 0.5

    def new_row(self):
        self.count += 1
        row = {column: self.cell() for column in self.names}
        code = f"P{self.chance.randrange(100)}x{self.count * 7}"
        return row | {
            "identity": self.count,
            "id": code if self.ids == "codes" else self.count,
            "species": self.chance.choice(["oak", "elm"]),
        }

    def text(self):
        if self.ids == "renumbered":
            for number, row in enumerate(self.rows, 1):
                row["id"] = number
        lines = [self.names.values(), *([row[c] for c in self.names] for row in self.rows)]
        return "\n".join(",".join(map(str, line)) for line in lines)

    def position(self, column):
        return list(self.names).index(column)

    def some_row(self):
        return self.chance.randrange(len(self.rows))

    def delete(self, row=None):
        self.touched.add(self.rows.pop(self.some_row() if row is None else row)["identity"])

    def insert(self):
        self.rows.insert(self.some_row(), self.new_row())

    def append(self):
        self.rows.append(self.new_row())

    def correct(self, row=None):
        row = self.rows[self.some_row() if row is None else row]
        row[column := self.chance.choice(["mass", "span", "depth"])] = self.cell()
        (self.touched if column == "mass" else self.corrected).add(row["identity"])

    def delete_and_correct_the_next(self):
        self.delete(row := self.chance.randrange(len(self.rows) - 1))
        self.correct(row)

    def replace_by_a_similar_row(self):
        row = self.some_row()
        similar = self.new_row() | {c: self.rows[row][c] for c in ("mass", "span", "species")}
        self.delete(row)
        self.rows.insert(row, similar)

    def sort(self):
        column = self.chance.choice(["span", "species", "girth"])
        self.rows.sort(key=lambda row: row[column])

    def duplicate(self):
        row = self.rows[self.some_row()]
        self.rows.insert(self.some_row(), dict(row))
        self.touched.add(row["identity"])

    def rename_column(self):
        column = self.chance.choice(["mass", "girth", "span"])
        self.names[column] += "x"

    def add_column(self):
        column = f"extra{len(self.names)}"
        self.names[column] = column
        for row in self.rows:
            row[column] = self.cell()

    def reorder_columns(self):
        self.names = dict(self.chance.sample(list(self.names.items()), len(self.names)))

    def change(self):
        changes = [
            *(self.delete, self.insert, self.append, self.correct, self.sort, self.duplicate),
            *(self.delete_and_correct_the_next, self.rename_column, self.add_column),
            self.reorder_columns,
        ]
        if self.ids != "renumbered":  # there, nothing at all tells it from a correction
            changes.append(self.replace_by_a_similar_row)
        for change in self.chance.choices(changes, k=self.chance.randint(1, 5)):
            change()


def contents(row):
    return [row[column] for column in ("mass", "span", "depth", "girth", "species")]


def with_edits(file):
    """Ten rows get a marked mass, ten others are left out, a row is added, a column unticked."""
    dataset = dataset_of(file.text(), "species")
    rows = file.chance.sample(range(len(file.rows)), 20)
    for row in rows[:10]:
        mark = str(MARK + file.rows[row]["identity"])
        dataset = edits.with_cell(dataset, row, file.position("mass"), mark)
    dataset = edits.with_rows_used(dataset, np.array(rows[10:]), False)
    dataset = edits.with_rows(dataset, np.full((1, len(dataset.features)), -7.0), ["oak"])
    return with_column_used(dataset, file.position("girth"), False), rows[:10], rows[10:]


@pytest.mark.parametrize("values", [3, 1000])
@pytest.mark.parametrize("ids", IDS)
def test_an_edit_lands_on_its_own_row_or_is_reported(ids, values):
    for seed in range(SEEDS):
        file = File(random.Random(seed), ids, values)
        dataset, edited, excluded = with_edits(file)
        edited, excluded = ([file.rows[r]["identity"] for r in rows] for rows in (edited, excluded))
        history = {row["identity"]: [contents(row)] for row in file.rows}
        # With few values and no ids, a row cannot be told from another with the same cells.
        has_twins = values == 3 and ids != "codes"
        for step in range(3 if not has_twins else 1):
            file.change()
            dataset = run_to_end(reload_dataset(dataset, table_of(file.text()))).dataset
            table, where = dataset.table, f"seed {seed}, step {step}"

            def is_own(row, identity, file=file, history=history, has_twins=has_twins):
                found = file.rows[row]
                is_twin = has_twins and contents(found) in history[identity]
                return found["identity"] == identity or is_twin

            items = list(unplaced_items(table))
            cells = [float(text) for each in table.edits.unplaced for text in each.cells.values()]
            masses = table.columns[file.position("mass")].values
            marked = {row: masses[row] - MARK for row in np.flatnonzero(masses > MARK)}
            assert all(is_own(row, identity) for row, identity in marked.items()), where
            assert sorted([*marked.values(), *(c - MARK for c in cells)]) == sorted(edited), where
            assert {position for _, position in table.edits.originals} <= {file.position("mass")}

            left_out = np.flatnonzero(table.is_excluded)
            assert all(any(is_own(row, each) for each in excluded) for row in left_out), where
            waiting = sum(int(each.rows.is_excluded.sum()) for each in table.edits.unplaced)
            assert len(left_out) + waiting == len(excluded), where

            assert table.added_count + sum(item.is_added_row for item in items) == 1, where
            is_unticked = file.position("girth") in dataset.excluded_columns
            assert is_unticked or any(item.column is not None for item in items), where

            if values == 1000:  # reporting everything would be no answer
                in_doubt = file.touched | (set() if ids == "codes" else file.corrected)
                placed = {*marked.values(), *(file.rows[row]["identity"] for row in left_out)}
                missed = {*edited, *excluded} - in_doubt - placed
                # A few rows that are renumbered cannot be told from a few that are corrected.
                assert len(missed) <= (MIN_RENUMBERED_ROWS if ids == "renumbered" else 0), where
                assert is_unticked and table.added_count == 1, where
