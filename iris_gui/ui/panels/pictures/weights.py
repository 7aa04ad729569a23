"""What has it learned? The first layer's weights, laid out like the pixels that they weigh."""

from iris_gui.analysis.pictures.hand import hand_of
from iris_gui.analysis.pictures.picture_views import weight_pictures
from iris_gui.language import tr
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.card import Card
from iris_gui.ui.kit.layouts import vbox
from iris_gui.ui.panel import Panel
from iris_gui.ui.panels.files.exporting import with_exports
from iris_gui.ui.panels.members import MemberChooser
from iris_gui.ui.panels.pictures.weight_tiles import WeightTiles

MOST_TILES, MOST_TITLES = 36, 16


class WeightPicturesPanel(Panel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.plot = WeightTiles()
        content = vbox((self.plot, 1), MemberChooser(workspace, "picturedMember"), spacing=2)
        self.card = Card("weightPicturesCard", tr("What has it learned?"), "", content)
        self.setLayout(vbox(with_exports(self.card, workspace, self.plot)))
        self.follow(self._explain, self._show)

    def _explain(self, scene: Scene) -> None:
        self._hand, self._names = hand_of(scene.split), scene.unit_names[1]
        has_hidden = len(scene.unit_names) > 2
        self._is_titled = not has_hidden and len(self._names) <= MOST_TITLES
        text = (
            tr("Each square is a pattern that it looks for. Ink on purple fits; on pink, not.")
            if has_hidden
            else tr("A square for each answer. Ink on purple counts for it; on pink, against.")
        )
        if len(self._names) > MOST_TILES:
            counts = {"shown": MOST_TILES, "count": len(self._names)}
            text += " " + tr("The first {shown} of {count:,}.").format(**counts)
        self.card.explain(text)

    def _show(self, scene: Scene) -> None:
        pictures = weight_pictures(scene.snapshot.model, scene.member, self._hand, MOST_TILES)
        self.plot.show_tiles(theme.current().weight_colours(pictures), self._names, self._is_titled)
