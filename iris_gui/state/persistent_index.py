"""Finds what the user pointed at when giving a command, once that command's turn has come."""

from collections.abc import Sequence

import numpy as np

from iris_gui.arrays import Indices
from iris_gui.state.command_queue import StaleCommandError
from iris_gui.state.document import Document
from iris_gui.state.table_ids import Ids


class PersistentIndex:
    """Maps positions in the dataset as it was on screen to the document's current dataset.

    It is to a command what QPersistentModelIndex is to a view. Make it when the command is given,
    and ask it in the command's body. Each method raises `StaleCommandError` rather than guess.
    """

    def __init__(self, document: Document) -> None:
        self._document, self._seen, self._ids = document, document.dataset, document.table_ids

    def check_project(self) -> None:
        """Check that nothing else has been opened since."""
        if self._document.table_ids is not self._ids:
            raise StaleCommandError

    def rows(self, rows: Indices | Sequence[int]) -> Indices:
        """Where these rows are now, in no particular order."""
        self.check_project()
        seen, now = self._ids[self._seen.table], self._ids[self._document.dataset.table]
        return _find(np.asarray(rows, np.intp), seen.rows, now.rows)

    def row(self, row: int) -> int:
        return int(self.rows([row])[0])

    def column(self, position: int) -> int:
        self.check_project()
        seen, now = self._ids[self._seen.table], self._ids[self._document.dataset.table]
        return int(_find(np.array([position]), seen.columns, now.columns)[0])

    def check_target(self) -> None:
        """Check that the same columns are being predicted."""
        columns = tuple(map(self.column, self._seen.target_columns))
        if columns != self._document.dataset.target_columns:
            raise StaleCommandError

    def class_index(self, index: int) -> int:
        self.check_target()
        seen, now = self._seen, self._document.dataset
        if now.targets is seen.targets:  # it may have been renamed, but it has not moved
            return index
        if seen.classes[index] not in now.classes:
            raise StaleCommandError
        return now.classes.index(seen.classes[index])

    def check_form(self) -> None:
        """Check that the form's values still mean the same: the same features, coded alike."""
        self.check_target()
        seen, now = self._seen.features, self._document.dataset.features
        if [self.column(each.position) for each in seen] != [each.position for each in now]:
            raise StaleCommandError
        for before, after in zip(seen, now, strict=True):
            has_same_codes = after.categories[: len(before.categories)] == before.categories
            if after.content is not before.content or not has_same_codes:
                raise StaleCommandError


def _find(positions: Indices, seen: Ids, now: Ids) -> Indices:
    if now is seen:
        return positions
    found = np.flatnonzero(np.isin(now, seen[positions]))
    if len(found) < len(positions):
        raise StaleCommandError
    return found
