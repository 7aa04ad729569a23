"""The Data page: what was inferred about the table, its rows, and ways to override any of it."""

from PySide6.QtCore import Qt, Signal

from iris_gui.language import tr
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.buttons import button
from iris_gui.ui.kit.card import Card
from iris_gui.ui.kit.layouts import empty, hbox, holding, scrolled, vbox
from iris_gui.ui.kit.text import label, named, with_role
from iris_gui.ui.pages.data.choices import Choices
from iris_gui.ui.pages.data.distributions import Distributions
from iris_gui.ui.pages.data.rows import RowsPanel
from iris_gui.ui.panel import Panel
from iris_gui.ui.panels.files.exporting import with_exports
from iris_gui.words.decisions import decisions
from iris_gui.words.sentences import sentence

MOST_REMEDIES = 20
_AROUND_THE_NOTES, _LINE = 120, 18


class Decisions(Panel):
    """Lists the decisions and notes. Those with a one-click fix come first, with its button."""

    line_count_changed = Signal(int)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._text = named(label(wrap=True), "decisions")
        self._remedies = vbox(spacing=4)
        self._text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        area = scrolled(holding(vbox(self._remedies, self._text, None, spacing=4)))
        area.setMinimumHeight(_LINE)
        self.setLayout(vbox(area))
        self.follow(self._show)

    def _show(self, scene: Scene) -> None:
        split, dataset = scene.split, scene.split.dataset
        remedies = [(note, self.workspace.opener.remedy(note)) for note in dataset.notes]
        offers = dict(
            [(sentence(note), remedy) for note, remedy in remedies if remedy][:MOST_REMEDIES]
        )
        sizes = tr("{train:,} rows train the network, and {test:,} are kept back to test it.")
        first, *others = (line for line in decisions(dataset) if line not in offers)
        sizes = sizes.format(train=len(split.train_rows), test=len(split.test_rows))
        self._text.setText("\n".join([first, sizes, *others]))
        self.line_count_changed.emit(2 + len(others) + 2 * len(offers))
        empty(self._remedies)
        for text, remedy in offers.items():
            line = holding(hbox((label(text, wrap=True), 1), button("remedy", *remedy), margin=3))
            line.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
            self._remedies.addWidget(with_role(line, "notice"))


class DataPage(Panel):
    """Lays out the decisions, the rows and the column histograms."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        notes = Decisions(workspace)
        content = vbox((notes, 1), Choices(workspace))
        decided = Card("decidedCard", tr("How was the table read?"), "", content)
        shapes = Distributions(workspace)
        caption = tr(
            "It learns from the ticked ones. The less their colours overlap, the more they help."
        )
        columns = with_exports(
            Card("columnsCard", tr("Which columns help?"), caption, shapes), workspace, shapes
        )
        left = vbox((decided, 42), (RowsPanel(workspace), 58), spacing=10)
        self.setLayout(hbox((left, 74), (columns, 26), spacing=10))

        def leave_the_rest_to_the_rows(lines: int) -> None:
            decided.setMaximumHeight(theme.current().px(_AROUND_THE_NOTES + _LINE * lines))

        notes.line_count_changed.connect(leave_the_rest_to_the_rows)
