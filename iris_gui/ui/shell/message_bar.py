"""The bar that says what went wrong, asks which column to predict, or shows slow work."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal

from iris_gui.language import tr, truncate
from iris_gui.notes import DatasetProblem
from iris_gui.state.files.opener import OpenAttempt
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.tables.table import Table
from iris_gui.text.names import target_option_name
from iris_gui.text.notes import note_text
from iris_gui.ui.kit.buttons import button, icon_button, popover_button
from iris_gui.ui.kit.inputs import ComboBox
from iris_gui.ui.kit.layouts import clear_layout, container, hbox, vbox
from iris_gui.ui.kit.text import label, named, set_style_flag, with_role
from iris_gui.ui.panel import Panel
from iris_gui.ui.panels.read_options import ReadOptionsPanel

OPTIONS_AS_BUTTONS = 3


class MessageBar(Panel):
    """It stays visible with no height, so that it hears of news."""

    asking_changed = Signal(bool)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._text = named(label(wrap=True), "message")
        self._text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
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
        self.asking_changed.emit(scene.question is not None)

    def _show(self, scene: Scene) -> None:
        slow, message, question = scene.slow_work, scene.message, scene.question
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
        elif question and question.problem:
            self._text.setText(note_text(question.problem))
            self._ask(question, scene.is_trained)
        else:
            self._text.clear()
        self._close.setVisible(not slow)
        set_style_flag(
            self.bar, "problem", not slow and (message.is_problem if message else bool(question))
        )
        self.bar.setVisible(bool(self._text.text()))

    def _run_action(self, action: Callable[[], object]) -> None:
        self.workspace.messages.clear()
        action()

    def _ask(self, question: OpenAttempt, is_trained: bool) -> None:
        parts = hbox(spacing=6)
        if question.table:
            self._offer_columns(question, question.table, parts.addWidget)
        parts.addStretch(1)
        if question.table and is_trained and not question.is_reread:
            instead = button(
                "classifyInstead", tr("Classify these rows"), partial(self._classify, question)
            )
            parts.addWidget(instead)
        reading = partial(self._reading_panel, question)
        # With a table to show for it, the reading is probably right.
        parts.addWidget(
            popover_button("questionReading", tr("File format…"), reading)
            if question.table
            else reading()
        )
        self._question.addWidget(container(parts))

    def _reading_panel(self, question: OpenAttempt) -> ReadOptionsPanel:
        panel = ReadOptionsPanel("question_")
        panel.chosen.connect(self.workspace.opener.retry)
        panel.show_options(question.options, question.table)
        return panel

    def _offer_columns(
        self, question: OpenAttempt, table: Table, add: Callable[..., object]
    ) -> None:
        assert question.problem
        answer = self.workspace.opener.choose_target
        likely = question.problem.values.get("options", [])
        if question.problem.name is DatasetProblem.WHICH_CLASS:
            self._text.setText(
                tr("{file}: which column should it learn to predict?").format(file=table.name)
            )
        for place, option in enumerate(likely[:OPTIONS_AS_BUTTONS]):
            text = truncate(target_option_name(option), 16).replace("&", "&&")
            columns = tuple(p for p, _ in option)
            add(
                with_role(
                    button(f"useLabel{place}", text, partial(answer, columns)),
                    "" if place else "action",
                )
            )
        alone = {option[0][0] for option in likely if len(option) == 1}
        options = likely + [
            [column.reference] for column in table.columns if column.position not in alone
        ]
        combo = ComboBox("questionLabel", tr("Column to predict"), 14)
        combo.set_options(
            (tuple(p for p, _ in option), target_option_name(option)) for option in options
        )
        combo.setPlaceholderText(tr("Another column"))
        combo.set_value(None)
        combo.picked.connect(answer)
        add(combo)

    def _classify(self, question: OpenAttempt) -> None:
        self.dismiss()
        self.workspace.file_predictor.predict_file(
            question.file or question.source, question.options
        )
