"""The Data page: what was inferred about the table, its rows, and ways to override any of it."""

from PySide6.QtCore import Qt, Signal

from iris_gui.language import tr
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.text.decisions import decision_lines
from iris_gui.text.notes import note_text
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.buttons import button
from iris_gui.ui.kit.card import Card
from iris_gui.ui.kit.layouts import clear_layout, container, hbox, scroll_area, vbox
from iris_gui.ui.kit.text import label, named, with_role
from iris_gui.ui.pages.data.controls import DatasetControls
from iris_gui.ui.pages.data.distributions import DistributionsPanel
from iris_gui.ui.pages.data.rows import RowsPanel
from iris_gui.ui.pages.data.unplaced import UnplacedPanel
from iris_gui.ui.panel import Panel
from iris_gui.ui.panels.files.exporting import add_export_actions

MAX_FIXES = 20
_CARD_PADDING, _LINE_HEIGHT = 120, 18


class DecisionsPanel(Panel):
    """Lists the decisions and notes. Those with a one-click fix come first, with its button."""

    line_count_changed = Signal(int)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._text = named(label(wrap=True), "decisions")
        self._fixes = vbox(spacing=4)
        self._text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        area = scroll_area(container(vbox(self._fixes, self._text, None, spacing=4)))
        area.setMinimumHeight(_LINE_HEIGHT)
        self.setLayout(vbox(area))
        self.set_renderers(self._show)

    def _show(self, scene: Scene) -> None:
        split, dataset = scene.split, scene.split.dataset
        fixes = [(note, self.workspace.opener.remedy(note)) for note in dataset.notes]
        offers = dict([(note_text(note), remedy) for note, remedy in fixes if remedy][:MAX_FIXES])
        sizes = tr("{train} train the network, and {test:,} are kept back to test it.")
        first, *others = (line for line in decision_lines(dataset) if line not in offers)
        train = split.schema.row_noun.counted(len(split.train_rows))
        sizes = sizes.format(train=train, test=len(split.test_rows))
        self._text.setText("\n".join([first, sizes, *others]))
        self.line_count_changed.emit(2 + len(others) + 2 * len(offers))
        clear_layout(self._fixes)
        for text, remedy in offers.items():
            line = container(hbox((label(text, wrap=True), 1), button("remedy", *remedy), margin=3))
            line.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
            self._fixes.addWidget(with_role(line, "notice"))


class DataPage(Panel):
    """Lays out the decisions, the rows and the column histograms."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        notes = DecisionsPanel(workspace)
        content = vbox((notes, 1), DatasetControls(workspace))
        decided = Card("decidedCard", tr("How was the table read?"), "", content)
        distributions = DistributionsPanel(workspace)
        caption = tr(
            "It learns from the ticked ones. The less their colours overlap, the more they help."
        )
        columns = add_export_actions(
            Card("columnsCard", tr("Which columns help?"), caption, distributions),
            workspace,
            distributions,
        )
        left = vbox((decided, 42), (RowsPanel(workspace), 58), spacing=10)
        self._unplaced = UnplacedPanel(workspace)
        right = vbox((self._unplaced, 66), (columns, 34), spacing=10)
        self.setLayout(hbox((left, 74), (right, 26), spacing=10))
        self.set_renderers(self._show_unplaced)

        def fit_card_to_lines(lines: int) -> None:
            decided.setMaximumHeight(theme.current().px(_CARD_PADDING + _LINE_HEIGHT * lines))

        notes.line_count_changed.connect(fit_card_to_lines)

    def _show_unplaced(self, scene: Scene) -> None:
        table = scene.dataset.table
        self._unplaced.setVisible(bool(table.edits.unplaced) and table is scene.latest.table)
