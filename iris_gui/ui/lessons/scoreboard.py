"""Above a lesson's panels: how the network is doing, and what the colours mean."""

from iris_gui.language import tr
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.ui.kit.layouts import hbox
from iris_gui.ui.kit.legend import Legend
from iris_gui.ui.kit.text import Paragraph, label, named
from iris_gui.ui.panel import Panel
from iris_gui.ui.task_views import view_of
from iris_gui.words import verdicts
from iris_gui.words.contest import contest
from iris_gui.words.moments import epoch_text


class Scoreboard(Panel):
    """Above a lesson's panels: the score, the colour key and the epoch."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._verdict = named(Paragraph("large"), "verdict")
        self._epoch = label(role="muted")
        self._key = Legend(1)
        self._key.is_on_card = False
        self.setLayout(hbox((self._verdict, 3), (self._key, 2), self._epoch))
        self.follow(self._show_key, self._show_score)

    def _show_key(self, scene: Scene) -> None:
        """The map of any other table has a key of its own."""
        split = scene.split
        is_needed = split.outline.is_iris
        self._key.setVisible(is_needed)
        if is_needed:
            self._key.show_entries(view_of(split.task(scene.run_settings)).key())

    def _show_score(self, scene: Scene) -> None:
        snapshot = scene.snapshot
        if snapshot.is_handmade and not snapshot.epoch:
            self._verdict.setText(contest(snapshot, scene.rival)[0])
        elif snapshot.is_trained:
            self._verdict.setText(verdicts.brief_score(snapshot))
        else:
            self._verdict.setText(tr("Not trained yet"))
        widest = epoch_text(scene.goal, scene.goal)
        self._epoch.setMinimumWidth(self._epoch.fontMetrics().horizontalAdvance(widest) + 4)
        self._epoch.setText(epoch_text(snapshot.epoch, scene.goal) if snapshot.epoch else "")
