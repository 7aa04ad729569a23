"""In a table of images, the target is the one column at either end that is no pixel."""

from iris_gui.tables.guessing.candidates import Candidates, Choice
from iris_gui.tables.pictures import paper_and_ink
from iris_gui.tables.profile import profile_of


def beside_pixels(found: Candidates) -> Choice:
    """In a table of images, the column at either end that is no pixel.

    Shifted by a column, images still look like images. But a corner is nearly always blank.
    """
    columns = found.table.columns
    target = min(columns[0], columns[-1], key=lambda column: profile_of(column).match_chance)
    pixels = [column for column in columns if column is not target and column.is_numeric]
    return (target,) if target in found.class_like and paper_and_ink(pixels) else ()
