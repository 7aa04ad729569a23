"""Two maps of test pictures: sorted by the network's answers, and as its hidden layer has them."""

from abc import abstractmethod

import numpy as np

from iris_gui.analysis.pictures import picture_views
from iris_gui.arrays import Floats, Numbers
from iris_gui.language import tr
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.state.writer import writer_of
from iris_gui.tables.pictures import pictures_of
from iris_gui.tasks.classes.task import Classes
from iris_gui.ui.kit.card import Card
from iris_gui.ui.kit.layouts import vbox
from iris_gui.ui.kit.marks import class_mark
from iris_gui.ui.panel import Panel
from iris_gui.ui.panels.files.exporting import with_exports
from iris_gui.ui.panels.pictures.images import form_picture
from iris_gui.ui.panels.pictures.picture_map import PictureMap
from iris_gui.words.verdicts import row_tip

MOST_LABELS = 26


class _MapPanel(Panel):
    def __init__(self, workspace: Workspace, name: str, title: str, count: int) -> None:
        super().__init__(workspace)
        self._count, self.plot = count, PictureMap(name, title)
        self.plot.picked.connect(lambda index: workspace.focus.select(self._rows[[index]]))
        self.plot.describe = lambda index: row_tip(
            workspace.scene.snapshot, int(self._rows[index]), float(self._predictions[index])
        )
        self._card = Card(f"{name}Card", title, "", self.plot)
        self.setLayout(vbox(with_exports(self._card, workspace, self.plot)))
        self.follow(self._choose_rows, self._explain, self._show_rows, self._show_own)

    @abstractmethod
    def _explain(self, scene: Scene) -> None: ...

    @abstractmethod
    def _places_of_rows(self, scene: Scene, outputs: Floats) -> Numbers: ...

    @abstractmethod
    def _place_of_own(self, scene: Scene) -> Numbers: ...

    def _choose_rows(self, scene: Scene) -> None:
        test, dataset = scene.split.test, scene.split.dataset
        positions = picture_views.in_turns(test.targets.astype(np.intp))[: self._count]
        self._rows, self._targets = test.rows[positions], test.targets[positions]
        self._inputs = test.inputs(positions)
        colours = [class_mark(int(kind)).colour for kind in self._targets]
        self.plot.show_pictures(pictures_of(dataset, self._rows), colours)

    def _show_rows(self, scene: Scene) -> None:
        outputs, self._predictions = scene.snapshot.model.respond(self._inputs)
        places = self._places_of_rows(scene, outputs)
        self.plot.show_places(places, self._predictions != self._targets)

    def _show_own(self, scene: Scene) -> None:
        is_empty = writer_of(self.workspace).is_pad_empty(scene)
        self.plot.show_own(None if is_empty else (form_picture(scene), self._place_of_own(scene)))


class SortingPanel(_MapPanel):
    """The classes lie on a ring, and each image at their probability-weighted mean."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "sorting", tr("How does it sort them?"), 70)

    def _explain(self, scene: Scene) -> None:
        names = _classes(self.workspace.scene).names
        shown = range(0, len(names), 1 + (len(names) - 1) // MOST_LABELS)
        places = picture_views.ring(len(names))
        colours = [class_mark(k).colour for k in shown]
        self.plot.show_labels(places[shown], [names[k] for k in shown], colours)
        self._card.explain(tr("Each picture moves towards its answer. A red ring is a mistake."))

    def _places_of_rows(self, scene: Scene, outputs: Floats) -> Numbers:
        shares = _classes(scene).shares(outputs)
        return picture_views.ring_places(shares) + picture_views.elbow_room(*shares.shape)

    def _place_of_own(self, scene: Scene) -> Numbers:
        return np.asarray(
            picture_views.ring_places(_classes(scene).shares(scene.answer.outputs))[0]
        )


class HiddenMapPanel(_MapPanel):
    """The first two principal components of the last hidden layer's activations."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "hiddenMap", tr("Which look alike to it?"), 150)

    def _explain(self, scene: Scene) -> None:
        self._places: Numbers | None = None
        self._card.explain(
            tr(
                "Pictures that stir the same hidden units lie close together. As it learns, "
                "each kind gathers."
            )
            if len(scene.network.sizes) > 2
            else tr("With no hidden layer, only their pixels place them, so they never move.")
        )

    def _places_of_rows(self, scene: Scene, outputs: Floats) -> Numbers:
        points = picture_views.last_hidden(scene.snapshot.model, scene.member, self._inputs)
        self._middle, self._axes = picture_views.flattened(points, self._places)
        self._places = (points - self._middle) @ self._axes
        return self._places

    def _place_of_own(self, scene: Scene) -> Numbers:
        model = scene.snapshot.model
        inputs = model.encoder.encode(scene.values[None])
        point = picture_views.last_hidden(model, scene.member, inputs)[0]
        return np.asarray((point - self._middle) @ self._axes)


def _classes(scene: Scene) -> Classes:
    task = scene.snapshot.model.task
    assert isinstance(task, Classes)
    return task
