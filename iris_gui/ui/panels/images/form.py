"""The form for images: a drawing pad, the prediction, and buttons that correct it."""

from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QWidget

from iris_gui.language import tr
from iris_gui.state.editing.teaching import is_in_table, teach_drawing
from iris_gui.state.pad_state import pad_state
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.buttons import button
from iris_gui.ui.kit.card import Card
from iris_gui.ui.kit.inputs import ComboBox
from iris_gui.ui.kit.layouts import clear_layout, container, hbox, vbox
from iris_gui.ui.kit.text import Paragraph, named, with_role
from iris_gui.ui.panel import Panel
from iris_gui.ui.panels.form.answer import AnswerText, ProbabilityBars, fit_in_a_row
from iris_gui.ui.panels.images.gallery import NearestImagesPanel
from iris_gui.ui.panels.images.pad import PadPanel

_BELOW_THE_PAD, _MIN_HEIGHT_FOR_NEAREST = 39, 505


class CorrectionPanel(Panel):
    """Buttons that add the pad's drawing to the table with its true class, and fine-tune."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._pad_state = pad_state(workspace)
        self._names = tuple[str, ...]()
        self._prompt = named(Paragraph("caption"), "correction")
        self._choices = hbox(spacing=1)
        self._holder = container(self._choices)
        self.setLayout(vbox(self._prompt, self._holder, spacing=2))
        self.set_renderers(self._show_classes, self._enable)

    def _show_classes(self, scene: Scene) -> None:
        if (names := scene.split.dataset.classes) != self._names:
            self._names = names
            clear_layout(self._choices)
            for each in self._buttons() if fit_in_a_row(names) else [self._list()]:
                self._choices.addWidget(each)

    def _enable(self, scene: Scene) -> None:
        is_drawn = self._pad_state.is_in_form(scene) and not self._pad_state.problem
        is_known = is_drawn and is_in_table(scene)
        is_busy = scene.is_training or scene.is_editing
        self._holder.setEnabled(
            is_drawn and scene.snapshot.epoch > 0 and not is_known and not is_busy
        )
        self._prompt.setText(
            tr("This one is in the table.") if is_known else tr("Wrong? Teach it. That was:")
        )

    def _buttons(self) -> list[QWidget]:
        buttons: list[QWidget] = []
        for class_index, name in enumerate(self._names):
            tip = tr("No, that was “{name}”").format(name=name)
            correct_to = partial(teach_drawing, self.workspace, class_index)
            each = named(
                button(f"teach{class_index}", name.replace("&", "&&"), correct_to, tip),
                f"teach{class_index}",
                tip,
            )
            each.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            each.setStyleSheet("padding: 3px 0")
            buttons.append(each)
        return buttons

    def _list(self) -> QWidget:
        combo = with_role(ComboBox("teach", tr("What the drawing really is"), 8), "small")
        combo.set_options(enumerate(self._names))
        combo.setPlaceholderText(tr("Choose…"))
        combo.setCurrentIndex(-1)

        def correct_to(class_index: int) -> None:
            combo.setCurrentIndex(-1)
            teach_drawing(self.workspace, class_index)

        combo.activated.connect(correct_to)
        return combo


class ImageForm(Panel):
    """A pad or a photograph, with the answer below it, or beside it in a wide card."""

    def __init__(self, workspace: Workspace, image: Panel, *extras: Panel) -> None:
        super().__init__(workspace)
        self._pad = image
        self._nearest = NearestImagesPanel(workspace)
        answer = vbox(
            ProbabilityBars(workspace),
            AnswerText(workspace, min_lines=3 if extras else 2),
            *extras,
            self._nearest,
            None,
            spacing=6,
        )
        self._content = vbox((self._pad, 100), answer, spacing=6)
        self.setLayout(vbox(Card("form", tr("Try your own"), "", self._content)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        style, direction = theme.current(), QBoxLayout.Direction
        is_wide = self.width() > self.height()
        self._content.setDirection(direction.LeftToRight if is_wide else direction.TopToBottom)
        self._content.setStretch(1, 100 if is_wide else 1)
        self._pad.setMaximumHeight(self.width() + style.px(_BELOW_THE_PAD))
        self._nearest.setVisible(self.height() >= style.px(_MIN_HEIGHT_FOR_NEAREST))


def digit_form(workspace: Workspace) -> ImageForm:
    return ImageForm(workspace, PadPanel(workspace), CorrectionPanel(workspace))


def sketch_form(workspace: Workspace) -> ImageForm:
    return ImageForm(workspace, PadPanel(workspace))


def photo_form(workspace: Workspace) -> ImageForm:
    from iris_gui.ui.panels.images.photo import PhotoPanel  # it imports Pillow

    return ImageForm(workspace, PhotoPanel(workspace))
