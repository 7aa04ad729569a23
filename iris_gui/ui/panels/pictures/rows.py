"""Galleries of a table's rows: the mistakes, and those nearest to the form's picture."""

import numpy as np

from iris_gui.analysis.survey import survey_of
from iris_gui.language import tr
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.state.writer import writer_of
from iris_gui.tables.pictures import pictures_of
from iris_gui.ui.kit.card import Card
from iris_gui.ui.kit.layouts import vbox
from iris_gui.ui.kit.marks import class_mark
from iris_gui.ui.kit.text import Paragraph
from iris_gui.ui.panel import Panel
from iris_gui.ui.panels.files.exporting import with_exports
from iris_gui.ui.panels.pictures.gallery import Exhibit, Gallery
from iris_gui.words.verdicts import row_tip

MOST_MISTAKES, NEAREST = 120, 6
_MISTAKE_PITCHES, _NEAREST_PITCH = (80, 42), 42


class MistakesPanel(Panel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._rows = np.zeros(0, np.intp)
        title = tr("Which does it get wrong?")
        self.plot = Gallery("mistakes", title, *_MISTAKE_PITCHES)
        self.plot.picked.connect(lambda index: workspace.focus.select(self._rows[[index]]))
        self._card = Card("mistakesCard", title, "", self.plot)
        self.setLayout(vbox(with_exports(self._card, workspace, self.plot)))
        self.follow(self._show, self._show_selection)

    def _show(self, scene: Scene) -> None:
        snapshot, task = scene.snapshot, scene.snapshot.model.task
        wrong = np.flatnonzero(task.misses(snapshot.answers.predictions, snapshot.test_targets))
        caption = tr("Mistakes: {count:,}. Under each: what it really is → what it was taken for.")
        self._card.explain(caption.format(count=len(wrong)))
        wrong = wrong[:MOST_MISTAKES]
        self._rows, exhibits = snapshot.test_rows[wrong], []
        for picture, index in zip(pictures_of(snapshot.dataset, self._rows), wrong, strict=True):
            truth, answer = snapshot.test_targets[index], snapshot.answers.predictions[index]
            text = f"{task.text_of(truth)} → {task.text_of(answer)}"
            tip = row_tip(snapshot, snapshot.test_rows[index], answer)
            exhibits.append(Exhibit(picture, class_mark(int(truth)).colour, text, tip))
        self.plot.show_exhibits(exhibits, tr("None."))

    def _show_selection(self, scene: Scene) -> None:
        self.plot.show_selection(np.flatnonzero(np.isin(self._rows, scene.selected)).tolist())


class NearestPictures(Panel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        title = tr("Closest that it learned from")
        self.plot = Gallery("nearestPictures", title, _NEAREST_PITCH)
        self._caption = Paragraph("caption")
        self.plot.picked.connect(lambda index: workspace.focus.select([self._rows[index]]))
        self.setLayout(vbox(self._caption, self.plot, spacing=2))
        self.follow(self._arrange, self._show)

    def _arrange(self, scene: Scene) -> None:
        self.plot.fix_size(_NEAREST_PITCH + 13)

    def _show(self, scene: Scene) -> None:
        dataset, task = scene.split.dataset, scene.split.task(scene.run_settings)
        is_empty = writer_of(self.workspace).is_pad_empty(scene)
        self._caption.setText("" if is_empty else self.plot.accessibleName())
        found = survey_of(scene.split).neighbours.nearest(scene.values, 0 if is_empty else NEAREST)
        self._rows = [row for row in found.tolist() if row not in scene.selected[:1]]
        exhibits = []
        for picture, row in zip(pictures_of(dataset, self._rows), self._rows, strict=True):
            kind = int(dataset.targets[row])
            name, line = task.text_of(kind), dataset.table.lines[row]
            tip = tr("{name}, line {line}").format(name=name, line=line)
            exhibits.append(Exhibit(picture, class_mark(kind).colour, name, tip))
        self.plot.show_exhibits(exhibits)
