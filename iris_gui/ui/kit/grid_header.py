"""The names along the top or the side of a grid."""

from collections.abc import Callable
from heapq import nlargest

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QHeaderView

_SECTIONS_AT_EACH_END, _SECTIONS_MEASURED = 1000, 8


class GridHeader(QHeaderView):
    """A header whose size hint changes only in `fit`.

    QHeaderView's own makes thousands of calls to the model whenever a font or a name changes.
    """

    def __init__(self, orientation: Qt.Orientation) -> None:
        super().__init__(orientation)
        self._size = QSize(0, 0)
        self.setSectionsClickable(True)
        self.setTextElideMode(Qt.TextElideMode.ElideRight)

    def sizeHint(self) -> QSize:
        return self._size

    def fit(self, name_of: Callable[[int], str]) -> None:
        """Resize to fit the longest section names."""
        sections = range(self.count())
        ends = {*sections[:_SECTIONS_AT_EACH_END], *sections[-_SECTIONS_AT_EACH_END:]}
        size = QSize(0, 0)
        for section in nlargest(_SECTIONS_MEASURED, ends, key=lambda each: len(name_of(each))):
            size = size.expandedTo(self.sectionSizeFromContents(section))
        if size != self._size:
            self._size = size
            self.geometriesChanged.emit()
