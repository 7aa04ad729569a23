"""Finds the dates whose day and month could be swapped, where that would change a result."""

from iris_gui.notes import Note, ReadingNote
from iris_gui.tables.dataset import Dataset


def ambiguous_dates(dataset: Dataset) -> list[Note]:
    """The reader's notes on such columns, if they are features or put the rows in order."""
    doubts = [each for each in dataset.table.notes if each.name is ReadingNote.AMBIGUOUS_DATE]
    used = {column.position for column in dataset.features} if doubts else set()
    time_column = dataset.time.position if dataset.time else None
    return [each for each in doubts if each.values["column"][0] in {*used, time_column}]
