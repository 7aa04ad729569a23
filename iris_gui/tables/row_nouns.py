"""What one row of a table is called on screen: a flower, a penguin, or just a row."""

from enum import Enum, auto

from iris_gui.language import tr
from iris_gui.tables.dataset import Dataset
from iris_gui.tables.images import detect_image_format


class RowNoun(Enum):
    """Each phrase is translated whole, since in many languages the noun decides how to count."""

    ROW = auto()
    FLOWER = auto()
    PENGUIN = auto()
    CAR = auto()
    WINE = auto()
    DIGIT = auto()
    PICTURE = auto()
    LETTER = auto()
    DOT = auto()

    @property
    def plural(self) -> str:
        return {
            RowNoun.ROW: tr("rows"),
            RowNoun.FLOWER: tr("flowers"),
            RowNoun.PENGUIN: tr("penguins"),
            RowNoun.CAR: tr("cars"),
            RowNoun.WINE: tr("wines"),
            RowNoun.DIGIT: tr("digits"),
            RowNoun.PICTURE: tr("pictures"),
            RowNoun.LETTER: tr("letters"),
            RowNoun.DOT: tr("dots"),
        }[self]

    def counted(self, count: int) -> str:
        """Such as "344 penguins"."""
        return {
            RowNoun.ROW: tr("{count:,} rows"),
            RowNoun.FLOWER: tr("{count:,} flowers"),
            RowNoun.PENGUIN: tr("{count:,} penguins"),
            RowNoun.CAR: tr("{count:,} cars"),
            RowNoun.WINE: tr("{count:,} wines"),
            RowNoun.DIGIT: tr("{count:,} digits"),
            RowNoun.PICTURE: tr("{count:,} pictures"),
            RowNoun.LETTER: tr("{count:,} letters"),
            RowNoun.DOT: tr("{count:,} dots"),
        }[self].format(count=count)

    def counted_as_test(self, count: int) -> str:
        """Such as "69 test penguins"."""
        return {
            RowNoun.ROW: tr("{count:,} test rows"),
            RowNoun.FLOWER: tr("{count:,} test flowers"),
            RowNoun.PENGUIN: tr("{count:,} test penguins"),
            RowNoun.CAR: tr("{count:,} test cars"),
            RowNoun.WINE: tr("{count:,} test wines"),
            RowNoun.DIGIT: tr("{count:,} test digits"),
            RowNoun.PICTURE: tr("{count:,} test pictures"),
            RowNoun.LETTER: tr("{count:,} test letters"),
            RowNoun.DOT: tr("{count:,} test dots"),
        }[self].format(count=count)


_SAMPLE_NOUNS = {
    "iris": RowNoun.FLOWER,
    "penguins": RowNoun.PENGUIN,
    "cars": RowNoun.CAR,
    "wine": RowNoun.WINE,
    "digits": RowNoun.DIGIT,
    "xor": RowNoun.DOT,
    "circles": RowNoun.DOT,
    "spirals": RowNoun.DOT,
}


def row_noun(dataset: Dataset) -> RowNoun:
    if dataset.table.sample in _SAMPLE_NOUNS:
        return _SAMPLE_NOUNS[dataset.table.sample]
    if dataset.predicts_letters:
        return RowNoun.LETTER
    if dataset.is_iris:
        return RowNoun.FLOWER
    is_image = dataset.table.is_embedded or detect_image_format(dataset)
    return RowNoun.PICTURE if is_image else RowNoun.ROW
