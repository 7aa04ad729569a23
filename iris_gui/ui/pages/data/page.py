"""The Data page: the table, under the decisions and questions about it."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from iris_gui.language import tr
from iris_gui.state.questions import target_question
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.ui.kit.card import Card
from iris_gui.ui.kit.layouts import hbox, vbox
from iris_gui.ui.pages.data.decisions import ExclusionsTile, SplitTile, TargetTile
from iris_gui.ui.pages.data.distributions import DistributionsPanel
from iris_gui.ui.pages.data.questions import QuestionsPanel
from iris_gui.ui.pages.data.rows import RowsPanel
from iris_gui.ui.pages.data.unplaced import UnplacedPanel
from iris_gui.ui.panel import Panel, Switcher
from iris_gui.ui.panels.files.exporting import add_export_actions


class DataPage(Switcher):
    """Shows a board for embedded images, and the grid for any other table."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, _page_type)


def _page_type(scene: Scene) -> Callable[[Workspace], QWidget]:
    if scene.split.schema.is_embedded:
        from iris_gui.ui.pages.data.images import image_data_page

        return image_data_page
    return _TablePage


class _TablePage(Panel):
    """Lays out the decisions, the questions, the rows and the column histograms."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        tiles = (
            (TargetTile(workspace), 0),
            (SplitTile(workspace), 29),
            (ExclusionsTile(workspace), 35),
        )
        self._tiles = hbox(*tiles, spacing=10)
        self._tiles.setContentsMargins(0, 0, 0, 8)
        distributions = DistributionsPanel(workspace)
        caption = tr("The less the colours overlap, the more it helps.")
        columns = add_export_actions(
            Card("columnsCard", tr("Columns it uses"), caption, distributions),
            workspace,
            distributions,
        )
        self._unplaced = UnplacedPanel(workspace)
        right = vbox((self._unplaced, 66), (columns, 34), spacing=10)
        table = hbox((RowsPanel(workspace), 74), (right, 26), spacing=10)
        self.setLayout(vbox(self._tiles, QuestionsPanel(workspace), (table, 1), spacing=0))
        self.set_renderers(self._widen_question, self._show_unplaced)

    def _widen_question(self, scene: Scene) -> None:
        self._tiles.setStretch(0, 50 if target_question(self.workspace, scene) else 36)

    def _show_unplaced(self, scene: Scene) -> None:
        table = scene.dataset.table
        self._unplaced.setVisible(bool(table.edits.unplaced) and table is scene.latest.table)
