"""The network's answer for the form's values, and the reasons behind it."""

import math

from iris_gui.analysis.explain import wrong_pushes
from iris_gui.analysis.survey import survey_of
from iris_gui.language import listed, shortened, tr
from iris_gui.numerals import percent
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.state.writer import writer_of
from iris_gui.tasks.classes.task import Classes
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.layouts import hbox, vbox
from iris_gui.ui.kit.marks import class_mark, mark_icon
from iris_gui.ui.kit.text import Line, Paragraph, label, named, plain_tip
from iris_gui.ui.panel import Panel
from iris_gui.ui.panels.form.answer_bars import AnswerBars
from iris_gui.ui.panels.pictures.images import has_pictures
from iris_gui.ui.panels.pictures.reading import reading_of
from iris_gui.ui.panels.pictures.share_columns import ShareColumns, fit_in_a_row
from iris_gui.ui.task_views import view_of
from iris_gui.ui.task_views.view import Bar
from iris_gui.words import doubts
from iris_gui.words.names import feature_name

NEAREST, MOST_OUTPUTS = 3, 4


def is_answered(scene: Scene) -> bool:
    return scene.is_trained and not scene.unreadable and not scene.answer.unsure[0]


class Answer(Panel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._shows_outputs = False
        self._name = named(Paragraph("large"), "answer")
        self._reason = named(Paragraph("caption", 3), "reason")
        self._bars, self._columns = AnswerBars(), ShareColumns()
        self.setLayout(vbox(self._name, self._bars, self._columns, self._reason, spacing=2))
        self.follow(self._arrange, self._show)

    def show_outputs(self, on: bool) -> None:
        self._shows_outputs = on
        self.redraw()

    def _arrange(self, scene: Scene) -> None:
        self._has_pictures = has_pictures(scene.split)
        self._has_columns = self._has_pictures and fit_in_a_row(scene.split.dataset.classes)
        self._columns.setVisible(self._has_columns)
        self._bars.setVisible(not self._has_columns)

    def _show(self, scene: Scene) -> None:
        model, answers = scene.snapshot.model, scene.answer
        prediction = float(answers.predictions[0])
        view = view_of(model.task)
        if self._has_pictures:
            doubt, is_blank = reading_of(scene, writer_of(self.workspace))
        else:
            doubt, is_blank = doubts.doubt(model, answers, 0), False
        if scene.unreadable:
            name = tr("no answer")
            reasons = [doubts.unreadable(feature_name(model.outline, min(scene.unreadable)))]
        elif not scene.is_trained:
            name = tr("not trained yet")
            reasons = [tr("Press Train, and the answer follows as it learns.")]
        elif is_blank:
            name, reasons = tr("nothing drawn"), [doubt]
        else:
            name = tr("not sure") if doubt else view.answer_text(prediction)
            remark = view.remark(prediction)
            reasons = [doubt, remark, *_about_row(scene), *doubts.substitutions(model, answers, 0)]
        self._name.setText(name)
        self._reason.setText(" ".join(filter(None, reasons)))
        bars = self._bars_for(scene)
        if is_blank:
            bars = [bar._replace(text="", end=0.0) for bar in bars]
        if self._shows_outputs or not scene.is_trained or (self._has_pictures and doubt):
            bars = [bar._replace(colour=theme.current().faint) for bar in bars]
        plot = self._columns if self._has_columns else self._bars
        plot.show_bars(() if scene.unreadable else bars)

    def _bars_for(self, scene: Scene) -> list[Bar]:
        task, outputs = scene.snapshot.model.task, scene.answer.outputs[0]
        if self._has_columns:
            assert isinstance(task, Classes)
            shares = enumerate(zip(task.names, task.shares(outputs).tolist(), strict=True))
            return [
                Bar(name, percent(round(share, 2), 0), class_mark(k).colour, share)
                for k, (name, share) in shares
            ]
        if not self._shows_outputs:
            return view_of(task).answer_bars(outputs, float(scene.answer.predictions[0]))
        named_outputs = list(zip(task.output_names(), outputs.tolist(), strict=True))
        if task.output_count > MOST_OUTPUTS:
            named_outputs.sort(key=lambda pair: -pair[1])
        return [Bar(n, f"{o:.3f}", "", min(1, max(0, o))) for n, o in named_outputs[:MOST_OUTPUTS]]


def _about_row(scene: Scene) -> list[str]:
    """For the selected row: what it really is, and why the answer missed that."""
    split, model = scene.split, scene.snapshot.model
    dataset, task, rows = split.dataset, model.task, scene.selected[:1]
    if not len(rows) or math.isnan(dataset.targets[rows[0]]):
        return []
    row = int(rows[0])
    text = (
        tr("Really {truth} (line {line}, kept back for the test).")
        if split.is_test[row]
        else tr("Really {truth} (line {line}, used in training).")
    )
    truth = shortened(task.text_of(dataset.targets[row]))
    parts = [text.format(line=dataset.table.lines[row], truth=truth)]
    # A mistake is explained once training has stopped. A picture shows its own reasons.
    is_miss = task.misses(scene.answer.predictions, dataset.targets[rows])[0]
    if is_miss and not scene.is_training and not has_pictures(split):
        pushes = [
            tr("{name} {value} (usually {usual})").format(
                name=shortened(feature_name(split.outline, feature), 24),
                value=shortened(dataset.features[feature].text_at(row) or "?", 12),
                usual=shortened(split.outline.features[feature].text_of(usual), 12),
            )
            for feature, usual in wrong_pushes(model, split, row)[:2]
        ]
        parts += [tr("Misled by {causes}.").format(causes=listed(pushes))] if pushes else []
    return parts


class Nearest(Panel):
    """The training rows most like the form's values."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._lines = [(label(), named(Line(), f"nearest{i}")) for i in range(NEAREST)]
        lines = [hbox(mark, (text, 1), spacing=4) for mark, text in self._lines]
        self.setLayout(vbox(Line(tr("Nearest known rows"), "caption"), *lines, spacing=2))
        self.follow(self._show)

    def _show(self, scene: Scene) -> None:
        dataset, task = scene.split.dataset, scene.split.task(scene.run_settings)
        found = survey_of(scene.split).neighbours.nearest(scene.values, NEAREST + 1).tolist()
        rows = [row for row in found if row not in scene.selected[:1] and not scene.unreadable]
        for (mark, text), row in zip(self._lines, rows + [None] * NEAREST, strict=False):
            mark.clear()
            text.clear()
            if row is not None:
                target, line = float(dataset.targets[row]), dataset.table.lines[row]
                cells = (column.text_at(row) or "?" for column in dataset.features[:8])
                mark.setPixmap(
                    mark_icon(view_of(task).mark_of(target)).pixmap(theme.current().px(14))
                )
                text.setText(tr("{name}, line {line}").format(name=task.text_of(target), line=line))
                text.setToolTip(plain_tip(listed(cells, count=len(dataset.features))))
