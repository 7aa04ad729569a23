"""Classified images as thumbnails, each with its answer."""

from iris_gui.language import tr
from iris_gui.state.pad_state import pad_state
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.tables.embedding.table import embedded_images, image_name
from iris_gui.text.tasks import task_text
from iris_gui.ui.kit.layouts import vbox
from iris_gui.ui.kit.markers import class_marker
from iris_gui.ui.panel import Panel
from iris_gui.ui.panels.images.gallery import Gallery, Thumbnail

MAX_THUMBNAILS = 60


class ClassifiedImagesPanel(Panel):
    """The first of them. Clicking one puts it in the form, where its heat map is."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.gallery = Gallery("classifiedPictures", tr("Classified pictures"), 120, 64)
        self.gallery.picked.connect(self.show_in_form)
        self.setLayout(vbox(self.gallery))
        self.set_renderers(self._show)

    def show_in_form(self, row: int) -> None:
        result = self.workspace.scene.file_predictions
        if result and result.table.is_embedded:
            self.gallery.show_selection([row])
            pad_state(self.workspace).set_image(embedded_images(result.table)[row])

    def _show(self, scene: Scene) -> None:
        if not (result := scene.file_predictions) or not result.table.is_embedded:
            return
        predictions, text = result.predictions, task_text(result.model.task)
        self.gallery.show_selection([])
        self.gallery.show_thumbnails(
            [
                Thumbnail(
                    image.thumbnail,
                    class_marker(int(answer)).colour,
                    tr("not sure") if predictions.abstains[row] else text.format_value(answer),
                    image_name(result.table, row),
                )
                for row, (image, answer) in enumerate(
                    zip(
                        embedded_images(result.table)[:MAX_THUMBNAILS],
                        predictions.y_pred,
                        strict=False,
                    )
                )
            ]
        )
