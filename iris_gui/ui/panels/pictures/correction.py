"""Says what a drawing really is, so that the network can learn it."""

from functools import partial

from PySide6.QtWidgets import QSizePolicy, QWidget

from iris_gui.language import tr
from iris_gui.state.editing.correcting import correct, is_in_table
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.state.writer import writer_of
from iris_gui.ui.kit.buttons import button
from iris_gui.ui.kit.inputs import Combo
from iris_gui.ui.kit.layouts import empty, hbox, holding, vbox
from iris_gui.ui.kit.text import Paragraph, named, with_role
from iris_gui.ui.panel import Panel
from iris_gui.ui.panels.pictures.share_columns import fit_in_a_row


class Correction(Panel):
    """Buttons that add the pad's drawing to the table with its true class, and fine-tune."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._writer = writer_of(workspace)
        self._names = tuple[str, ...]()
        self._invitation = named(Paragraph("caption"), "correction")
        self._choices = hbox(spacing=1)
        self._holder = holding(self._choices)
        self.setLayout(vbox(self._invitation, self._holder, spacing=2))
        self.follow(self._offer, self._enable)

    def _offer(self, scene: Scene) -> None:
        if (names := scene.split.dataset.classes) != self._names:
            self._names = names
            empty(self._choices)
            for each in self._buttons() if fit_in_a_row(names) else [self._list()]:
                self._choices.addWidget(each)

    def _enable(self, scene: Scene) -> None:
        is_drawn = self._writer.is_in_form(scene) and not self._writer.flaw
        is_known = is_drawn and is_in_table(scene)
        is_busy = scene.is_training or scene.is_editing
        self._holder.setEnabled(
            is_drawn and scene.snapshot.epoch > 0 and not is_known and not is_busy
        )
        self._invitation.setText(
            tr("This one is in the table.") if is_known else tr("Wrong? Teach it. That was:")
        )

    def _buttons(self) -> list[QWidget]:
        buttons: list[QWidget] = []
        for kind, name in enumerate(self._names):
            tip = tr("No, that was “{name}”").format(name=name)
            teach = partial(correct, self.workspace, kind)
            each = named(
                button(f"teach{kind}", name.replace("&", "&&"), teach, tip), f"teach{kind}", tip
            )
            each.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            each.setStyleSheet("padding: 3px 0")
            buttons.append(each)
        return buttons

    def _list(self) -> QWidget:
        combo = with_role(Combo("teach", tr("What the drawing really is"), 8), "small")
        combo.fill(enumerate(self._names))
        combo.setPlaceholderText(tr("Choose…"))
        combo.setCurrentIndex(-1)

        def teach(kind: int) -> None:
            combo.setCurrentIndex(-1)
            correct(self.workspace, kind)

        combo.activated.connect(teach)
        return combo
