"""The bar that says what went wrong, asks how to open a file, or shows slow work."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal

from iris_gui.language import tr
from iris_gui.state.files.loading import OpenAttempt
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.text.notes import note_text
from iris_gui.ui.kit.accessibility import Announcer
from iris_gui.ui.kit.buttons import button, icon_button
from iris_gui.ui.kit.layouts import clear_layout, container, hbox, vbox
from iris_gui.ui.kit.text import label, named, set_style_flag, with_role
from iris_gui.ui.panel import Panel
from iris_gui.ui.panels.read_options import ReadOptionsPanel


class MessageBar(Panel):
    """It stays visible with no height, so that it hears of news."""

    asking_changed = Signal(bool)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._text = named(label(wrap=True), "message")
        self._text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._announcer = Announcer(self._text)
        self._actions, self._question = hbox(), hbox()
        self._close = icon_button("dismiss", "close", tr("Dismiss"), self.dismiss)
        layout = vbox(hbox((self._text, 1), self._actions, self._close), self._question, spacing=4)
        layout.setContentsMargins(14, 4, 14, 4)
        self.bar = named(container(layout), "messageBar")
        self.bar.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.setLayout(vbox(self.bar))
        self.set_renderers(self._announce_question, self._show)

    def dismiss(self) -> None:
        self.workspace.opener.dismiss()
        self.workspace.messages.clear()

    def _announce_question(self, scene: Scene) -> None:
        self.asking_changed.emit(scene.open_attempt is not None)

    def _show(self, scene: Scene) -> None:
        slow, message, attempt = scene.slow_work, scene.message, scene.open_attempt
        clear_layout(self._actions)
        clear_layout(self._question)
        if slow:
            self._text.setText(slow[1])
            self._actions.addWidget(button("cancel", tr("Cancel"), slow[0].cancel))
        elif message:
            self._text.setText(message.text)
            for text, action in message.actions:
                self._actions.addWidget(
                    button("messageAction", text, partial(self._run_action, action))
                )
        elif attempt and attempt.problem:
            self._text.setText(note_text(attempt.problem))
            self._offer_formats(attempt)
        elif attempt:
            self._offer_to_classify(attempt)
        else:
            self._text.clear()
        self._announcer.announce("" if slow else self._text.text())
        self._close.setVisible(not slow)
        set_style_flag(
            self.bar, "problem", not slow and (message.is_problem if message else bool(attempt))
        )
        self.bar.setVisible(bool(self._text.text()))

    def _run_action(self, action: Callable[[], object]) -> None:
        self.workspace.messages.clear()
        action()

    def _offer_formats(self, attempt: OpenAttempt) -> None:
        panel = ReadOptionsPanel("question_")
        panel.chosen.connect(self.workspace.opener.retry)
        panel.show_options(attempt.options, attempt.table)
        self._question.addWidget(container(hbox(panel, None)))

    def _offer_to_classify(self, attempt: OpenAttempt) -> None:
        def classify() -> None:
            self.dismiss()
            self.workspace.file_predictor.predict_file(
                attempt.file or attempt.source, attempt.options
            )

        text = tr("{file} has the columns that your network reads, but not the one it predicts.")
        self._text.setText(text.format(file=attempt.source.name))
        instead = button("classifyInstead", tr("Classify these rows"), classify)
        self._actions.addWidget(with_role(instead, "action"))
        self._actions.addWidget(
            button(
                "openAsTable",
                tr("Open as a new table instead"),
                self.workspace.opener.open_as_table,
            )
        )
