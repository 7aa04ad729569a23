"""The images of each class in a row of thumbnails, with the means to add and remove them."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QDragEnterEvent, QDragLeaveEvent, QDropEvent, QGuiApplication
from PySide6.QtWidgets import QFrame, QLineEdit, QMenu

from iris_gui.language import tr
from iris_gui.state.editing import image_editing
from iris_gui.state.messages import Message
from iris_gui.state.pad_state import pad_state
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.tables.embedding import sketches
from iris_gui.tables.embedding.table import embedded_images, image_name
from iris_gui.tables.reading.source import image_source
from iris_gui.tables.sample_names import display_names
from iris_gui.text.images import pretrained_text
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.buttons import add_action, button, icon_button
from iris_gui.ui.kit.card import Card
from iris_gui.ui.kit.layouts import clear_layout, container, hbox, scroll_area, vbox
from iris_gui.ui.kit.markers import class_marker, marker_icon
from iris_gui.ui.kit.text import named, set_style_flag, with_role
from iris_gui.ui.panel import Panel
from iris_gui.ui.panels.files.actions import images_from_mime_data
from iris_gui.ui.panels.files.dialogs import ask_for_folder, ask_for_images
from iris_gui.ui.panels.images.gallery import Gallery, Thumbnail

_PITCHES, _NAME_WIDTH = (96, 38), 118


class _ClassRow(QFrame):
    """One class: its name, its images, and its buttons."""

    def __init__(self, workspace: Workspace, index: int) -> None:
        super().__init__()
        with_role(named(self, f"kind{index}"), "dropTarget")
        self._workspace, self._index, self._rows = workspace, index, list[int]()
        self._name = with_role(named(QLineEdit(), f"kindName{index}", tr("Name of a kind")), "form")
        self._name.addAction(
            marker_icon(class_marker(index)), QLineEdit.ActionPosition.LeadingPosition
        )
        self._name.editingFinished.connect(self._rename)
        tip = tr("Show the next pictures of this kind.")
        self._count = with_role(button(f"nextPictures{index}", "", self._turn_page, tip), "link")
        self._thumbnails: list[Thumbnail] = []
        self._gallery = Gallery(f"kindPictures{index}", tr("Pictures of one kind"), *_PITCHES)
        self._gallery.is_centred = True
        self._gallery.picked.connect(lambda place: workspace.focus.select([self._rows[place]]))
        self.line = hbox(self._name, self._count, (self._gallery, 1), spacing=6, margin=2)
        self.setLayout(self.line)

    def show_images(self, scene: Scene, empty_text: str) -> None:
        dataset, style = scene.split.dataset, theme.current()
        table, images = dataset.table, embedded_images(dataset.table)
        if not self._name.isModified():
            self._name.setText(display_names(dataset.classes, bool(table.sample))[self._index])
            self._name.setCursorPosition(0)
        own = np.flatnonzero(dataset.targets == self._index).tolist()
        own = [row for row in own if images[row].thumbnail]
        # The user's latest come first, since there may not be room for all.
        is_added = table.is_added | sketches.is_sketchbook(dataset)
        self._rows = sorted(own, key=lambda row: -row if is_added[row] else row)
        colour, is_ready = class_marker(self._index).colour, not sketches.needs_sketches(dataset)
        self._thumbnails = [
            Thumbnail(
                images[row].thumbnail,
                colour,
                tip=image_name(table, row),
                tag=tr("test") if scene.split.is_test[row] and is_ready else "",
            )
            for row in self._rows
        ]
        self._gallery.show_thumbnails(self._thumbnails, empty_text)
        self._count.setText(f"{len(own):,} ›")
        self._count.ensurePolished()  # for the font that it will be shown in
        widest = self._count.fontMetrics().horizontalAdvance(f"{len(table):,} ›")
        self._count.setFixedWidth(widest + style.px(12))
        self._name.setFixedWidth(style.px(_NAME_WIDTH))
        self._gallery.setMinimumHeight(style.px(_PITCHES[1] - 3))

    def show_selection(self, scene: Scene) -> None:
        self._gallery.show_selection(np.flatnonzero(np.isin(self._rows, scene.selected)).tolist())

    def _turn_page(self) -> None:
        """Move the images that are in view to the end of the row."""
        if (shown := len(self._gallery.frames())) < len(self._rows):
            self._rows = self._rows[shown:] + self._rows[:shown]
            self._thumbnails = self._thumbnails[shown:] + self._thumbnails[:shown]
            self._gallery.show_thumbnails(self._thumbnails)
            self.show_selection(self._workspace.scene)

    def _rename(self) -> None:
        if self._name.objectName() and self._name.isModified():
            self._name.setModified(False)
            self._workspace.editor.rename_class(self._index, self._name.text())


class _PhotoRow(_ClassRow):
    """Takes photographs that are dropped on it, pasted or chosen."""

    def __init__(self, workspace: Workspace, index: int) -> None:
        super().__init__(workspace, index)
        self.setAcceptDrops(True)
        add = with_role(button(f"addTo{index}", tr("Add")), "quiet")
        add.setMenu(QMenu(add))
        add_action(add.menu(), f"chooseInto{index}", tr("Pictures from files…"), self._choose)
        add_action(add.menu(), f"pasteInto{index}", tr("Paste a picture"), self._paste)
        self.line.addWidget(add)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if images_from_mime_data(event.mimeData()):
            set_style_flag(self, "hovered", True)
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        set_style_flag(self, "hovered", False)

    def dropEvent(self, event: QDropEvent) -> None:
        set_style_flag(self, "hovered", False)
        self._add(event.mimeData())
        event.setDropAction(Qt.DropAction.CopyAction)  # a move would delete the user's file
        event.accept()

    def _choose(self) -> None:
        if paths := ask_for_images(self, self._workspace):
            image_editing.add_images(self._workspace, image_source(paths), self._index)

    def _paste(self) -> None:
        self._add(QGuiApplication.clipboard().mimeData())

    def _add(self, data: QMimeData | None) -> None:
        if source := images_from_mime_data(data):
            image_editing.add_images(self._workspace, source, self._index)
        else:
            text = tr("There is no picture to paste. Copy one first.")
            self._workspace.messages.show(Message(text, is_problem=True))


class _SketchRow(_ClassRow):
    """Takes the drawing that is on the pad."""

    def __init__(self, workspace: Workspace, index: int) -> None:
        super().__init__(workspace, index)
        add = partial(image_editing.add_sketch, workspace, index)
        tip = tr("Add the drawing on the pad to this kind.")
        self.add = with_role(button(f"addTo{index}", tr("Add drawing"), add, tip), "action")
        remove = partial(image_editing.remove_sketch_class, workspace, index)
        self.remove = icon_button(f"removeKind{index}", "close", tr("Remove a kind"), remove)
        self.line.insertWidget(0, self.remove)
        self.line.addWidget(self.add)


class _Board(Panel):
    """A card with a row of thumbnails for each class."""

    def __init__(
        self, workspace: Workspace, title: str, make_row: Callable[[Workspace, int], _ClassRow]
    ) -> None:
        super().__init__(workspace)
        self._make_row, self._list = make_row, vbox(spacing=0)
        self._rows: list[_ClassRow] = []
        self._bin = icon_button(
            "removePicture", "bin", tr("Remove the chosen picture"), self._remove
        )
        self._new = with_role(button("addKind", tr("Add a kind"), self._add_class), "quiet")
        self._controls = hbox(self._bin, self._new, spacing=4)
        area = scroll_area(container(self._list))
        self._card = Card("boardCard", title, "", area, self._controls)
        self.setLayout(vbox(self._card))

    def _remove(self) -> None:
        raise NotImplementedError

    def _add_class(self) -> None:
        raise NotImplementedError

    def _show_rows(self, scene: Scene, empty_text: str = "") -> None:
        if (count := len(scene.split.dataset.classes)) != len(self._rows):
            clear_layout(self._list)
            self._rows = [self._make_row(self.workspace, index) for index in range(count)]
            for row in self._rows:
                self._list.addWidget(row, 1)
        for row in self._rows:
            row.show_images(scene, empty_text)

    def _show_selection(self, scene: Scene) -> None:
        self._bin.setEnabled(len(scene.selected) > 0)
        for row in self._rows:
            row.show_selection(scene)


class PhotoBoard(_Board):
    """The board for photographs. Removing one excludes its row."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, tr("What does it learn from?"), _PhotoRow)
        self._card.set_caption(tr("Drop pictures on a kind to add them.") + " " + pretrained_text())
        add_action(
            self._card.menu, "restorePictures", tr("Take removed pictures back"), self._restore_all
        )
        self.set_renderers(self._show_rows, self._show_selection)

    def _remove(self) -> None:
        self.workspace.table_editor.use_rows(self.workspace.focus.rows, False)

    def _restore_all(self) -> None:
        rows = np.flatnonzero(self.workspace.document.dataset.table.is_excluded)
        self.workspace.table_editor.use_rows(rows, True)

    def _add_class(self) -> None:
        if folder := ask_for_folder(self, self.workspace, tr("Choose the folder of a new kind")):
            image_editing.add_images(self.workspace, image_source([folder]), None)


class SketchBoard(_Board):
    """The board for sketches, which come from the pad."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, tr("Draw, and add it to a kind"), _SketchRow)
        self._card.set_caption(pretrained_text())
        tip = tr("Remove every drawing, to teach it your own. Type over a name to change it.")
        clear = partial(image_editing.clear_sketches, workspace)
        self._controls.addWidget(
            with_role(button("startBlank", tr("Start blank"), clear, tip), "quiet")
        )
        self.set_renderers(self._show_sketches, self._show_selection, self._enable)

    def _show_sketches(self, scene: Scene) -> None:
        self._show_rows(scene, tr("No drawings yet"))

    def _enable(self, scene: Scene) -> None:
        pad = pad_state(self.workspace)
        self._new.setEnabled(len(self._rows) < sketches.MAX_CLASSES)
        for row in self._rows:
            assert isinstance(row, _SketchRow)
            row.add.setEnabled(pad.is_in_form(scene) and not pad.problem)
            row.remove.setEnabled(len(self._rows) > sketches.MIN_CLASSES)

    def _remove(self) -> None:
        image_editing.remove_sketches(self.workspace, self.workspace.focus.rows.tolist())

    def _add_class(self) -> None:
        image_editing.add_sketch_class(self.workspace)
