"""How is it wired? For pictures, each unit of the first hidden layer shows its own weights."""

from iris_gui.analysis.pictures.hand import hand_of
from iris_gui.analysis.pictures.picture_views import weight_pictures
from iris_gui.language import tr
from iris_gui.state.scene import Scene
from iris_gui.ui.kit import theme
from iris_gui.ui.pages.inside.network import MOST_TILES, NetworkPanel


class PicturedNetworkPanel(NetworkPanel):
    """For images: each unit of the first hidden layer shows its weights as an image."""

    def _explain(self, scene: Scene) -> None:
        self._card.explain(
            tr("Pixels go in on the left. Each line is a weight: purple for, pink against.")
        )

    def _make_tiles(self, scene: Scene) -> None:
        self._tiles = []
        if len(scene.unit_names) > 2:
            model, hand = scene.snapshot.model, hand_of(scene.split)
            pictures = weight_pictures(model, scene.member, hand, MOST_TILES)
            colours = theme.current().weight_colours(pictures[:, ::-1])  # a tile runs upwards
            self._tiles = [colours, *(colours[:0] for _ in scene.unit_names[3:])]
