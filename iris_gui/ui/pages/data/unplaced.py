"""The Data page's list of the edits that a reload could not place. It is hidden while empty."""

from itertools import islice

import numpy as np
from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QListWidget

from iris_gui.language import tr
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.tables.editing.unplaced import UnplacedItem, unplaced_items
from iris_gui.text.editing import unplaced_change_text, unplaced_origin_text
from iris_gui.ui.kit.buttons import add_action, button
from iris_gui.ui.kit.card import Card
from iris_gui.ui.kit.layouts import hbox, vbox
from iris_gui.ui.kit.text import named
from iris_gui.ui.panel import Panel

MAX_LISTED = 50
"""The later ones move up as these are dealt with."""


class UnplacedPanel(Panel):
    """The user picks a change here and its row in the grid, and then places or discards it."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._items: list[UnplacedItem] = []
        self._selected_row: int | None = None
        title = tr("Changes to place")
        self._list = named(QListWidget(), "unplacedList", title)
        self._list.setWordWrap(True)
        self._list.setSpacing(2)
        self._list.setResizeMode(QListWidget.ResizeMode.Adjust)
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._list.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self._list.currentRowChanged.connect(self._select_suggested_row)
        self._list.clicked.connect(self._select_suggested_row)
        self._place = button("placeEdit", "", self._place_item)
        self._discard = button("discardEdit", tr("Discard"), self._discard_item)
        content = vbox((self._list, 1), hbox((self._place, 1), self._discard), spacing=6)
        self._card = card = Card("unplacedCard", title, "", content)
        editor = workspace.table_editor
        self._place_all = add_action(
            card.menu,
            "placeSuggested",
            tr("Place all on their likely lines"),
            editor.place_suggested,
        )
        add_action(card.menu, "discardEdits", tr("Discard all"), editor.discard_all_unplaced)
        self.setLayout(vbox(card))
        self.set_renderers(self._show_items, self._show_buttons)

    def _show_items(self, scene: Scene) -> None:
        table = scene.dataset.table
        self._items = list(islice(unplaced_items(table), MAX_LISTED))
        caption = tr("{count:,} waiting. Pick one, then its row.")
        self._card.set_caption(caption.format(count=table.edits.unplaced_count))
        self._place_all.setEnabled(any(each.suggested_lines.any() for each in table.edits.unplaced))
        with QSignalBlocker(self._list):
            self._list.clear()
            for item in self._items:
                lines = [unplaced_change_text(item), unplaced_origin_text(item, table)]
                if item.suggested_line:
                    lines.append(tr("Likely line {line} now").format(line=item.suggested_line))
                self._list.addItem("\n".join(lines))

    def _show_buttons(self, scene: Scene) -> None:
        item, selected = self._current_item(), scene.selected
        self._selected_row = int(selected[0]) if len(selected) == 1 else None
        self._discard.setEnabled(item is not None)
        if item and item.is_added_row:
            self._place.setText(tr("Add the row"))
            self._place.setEnabled(True)
        elif item and item.row is not None and self._selected_row is not None:
            line = scene.dataset.table.lines[self._selected_row]
            self._place.setText(tr("Place on line {line}").format(line=line))
            self._place.setEnabled(True)
        else:
            self._place.setText(tr("Place"))
            self._place.setEnabled(False)

    def _current_item(self) -> UnplacedItem | None:
        index = self._list.currentRow()
        return self._items[index] if index >= 0 else None

    def _select_suggested_row(self) -> None:
        """With no suggestion, no row stays selected, so that none gets the change by accident."""
        if item := self._current_item():
            table = self.workspace.scene.dataset.table
            rows = table.rows_at_lines(np.array([item.suggested_line], np.int32))
            self.workspace.focus.select(rows[rows >= 0])
        self.redraw(self._show_buttons)

    def _place_item(self) -> None:
        if item := self._current_item():
            row = None if item.is_added_row else self._selected_row
            self.workspace.table_editor.place_unplaced(item, row)

    def _discard_item(self) -> None:
        if item := self._current_item():
            self.workspace.table_editor.discard_unplaced(item)
