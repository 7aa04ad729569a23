"""The card: the frame in which every plot and table is shown."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLayout, QMenu, QSizePolicy, QToolButton, QWidget

from iris_gui.language import tr
from iris_gui.ui.kit.buttons import add_toggle, icon_button
from iris_gui.ui.kit.layouts import LayoutItem, hbox, vbox
from iris_gui.ui.kit.text import label, named, with_role

BODY = "body"
"""The widget that an enlarged card fills."""
STAYS_VISIBLE = "stays"
"""A property of widgets that remain in view beside an enlarged card."""


class Card(QFrame):
    """A titled, captioned frame, with one menu for all that is seldom needed."""

    def __init__(
        self, name: str, title: str, caption: str, content: QWidget | QLayout, *controls: LayoutItem
    ) -> None:
        super().__init__()
        with_role(named(self, name, title), "card")
        self.heading = label(title, "heading", True)
        self.caption = label(caption, "caption", True)
        self._hidden: list[QWidget] | None = None
        opener = icon_button(f"{name}Menu", "more", tr("More for this panel"))
        self.menu = QMenu(opener)
        opener.setMenu(self.menu)
        opener.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self._enlarge = add_toggle(self.menu, f"{name}Enlarge", tr("Enlarge"), self._set_enlarged)
        self._header = hbox((self.heading, 1), *controls, opener, spacing=2)
        layout = vbox(self._header, self.caption, (content, 1), spacing=2)
        layout.setContentsMargins(10, 6, 8, 6)
        self.setLayout(layout)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.caption.setVisible(bool(caption))

    def put_caption_beside_title(self) -> None:
        """Save a line in a wide card. The caption still wraps where it has to."""
        self.heading.setWordWrap(False)
        self.heading.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self._header.setStretch(0, 0)
        self._header.insertSpacing(1, 12)
        self._header.insertWidget(2, self.caption, 1)

    def set_caption(self, caption: str, title: str = "") -> None:
        self.caption.setText(caption)
        self.caption.setVisible(bool(caption))
        if title:
            self.heading.setText(title)
            self.setAccessibleName(title)

    @property
    def is_enlarged(self) -> bool:
        return self._hidden is not None

    def restore(self) -> None:
        self._enlarge.setChecked(False)

    def _set_enlarged(self, is_enlarged: bool) -> None:
        """Hide everything else on the way up to the window's body, or bring it back."""
        for each in self._hidden or ():
            each.show()
        self._hidden = [] if is_enlarged else None
        child: QWidget = self
        while self._hidden is not None and child.objectName() != BODY:
            if (parent := child.parentWidget()) is None:
                break
            direct = Qt.FindChildOption.FindDirectChildrenOnly
            for each in parent.findChildren(QWidget, options=direct):
                if each is not child and each.isVisible() and not each.property(STAYS_VISIBLE):
                    self._hidden.append(each)
                    each.hide()
            child = parent


def restore_cards(within: QWidget) -> bool:
    """Restore all enlarged cards to their normal size. Return whether there were any."""
    enlarged = [card for card in within.findChildren(Card) if card.is_enlarged]
    for card in enlarged:
        card.restore()
    return bool(enlarged)
