"""The network's answer for the form's values, and the reasons behind it."""

import math

from iris_gui.analysis.explain import misleading_features
from iris_gui.analysis.split_summary import summarise_split
from iris_gui.formatting import format_percent
from iris_gui.language import format_list, tr, truncate
from iris_gui.state.pad_state import pad_state
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.tasks.classification.task import Classification
from iris_gui.text import abstention
from iris_gui.text.names import feature_name
from iris_gui.text.tasks import task_text
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.layouts import hbox, vbox
from iris_gui.ui.kit.markers import class_marker, marker_icon
from iris_gui.ui.kit.text import ElidedLabel, Paragraph, label, named, plain_tooltip
from iris_gui.ui.panel import Panel
from iris_gui.ui.panels.form.answer_bars import PredictionBars
from iris_gui.ui.panels.images.pad_status import pad_status
from iris_gui.ui.panels.images.probability_columns import ProbabilityColumns, fit_in_a_row
from iris_gui.ui.panels.images.rendering import has_images
from iris_gui.ui.task_views import task_view
from iris_gui.ui.task_views.view import Bar

NEAREST, MAX_OUTPUTS = 3, 4


def has_confident_prediction(scene: Scene) -> bool:
    return scene.is_trained and not scene.unreadable and not scene.prediction.abstains[0]


class PredictionPanel(Panel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._shows_outputs = False
        self._name = named(Paragraph("large"), "answer")
        self._reason = named(Paragraph("caption", 3), "reason")
        self._bars, self._columns = PredictionBars(), ProbabilityColumns()
        self.setLayout(vbox(self._name, self._bars, self._columns, self._reason, spacing=2))
        self.set_renderers(self._arrange, self._show)

    def show_outputs(self, on: bool) -> None:
        self._shows_outputs = on
        self.redraw()

    def _arrange(self, scene: Scene) -> None:
        self._has_images = has_images(scene.split)
        self._has_columns = self._has_images and fit_in_a_row(scene.split.dataset.classes)
        self._columns.setVisible(self._has_columns)
        self._bars.setVisible(not self._has_columns)

    def _show(self, scene: Scene) -> None:
        model, predictions = scene.snapshot.model, scene.prediction
        prediction = float(predictions.y_pred[0])
        view = task_view(model.task)
        if self._has_images:
            doubt, is_blank = pad_status(scene, pad_state(self.workspace))
        else:
            doubt, is_blank = abstention.row_abstention_text(model, predictions, 0), False
        if scene.unreadable:
            name = tr("no answer")
            reasons = [
                abstention.not_a_number_text(feature_name(model.schema, min(scene.unreadable)))
            ]
        elif not scene.is_trained:
            name = tr("not trained yet")
            reasons = [tr("Press Train, and the answer follows as it learns.")]
        elif is_blank:
            name, reasons = tr("nothing drawn"), [doubt]
        else:
            name = tr("not sure") if doubt else view.prediction_text(prediction)
            remark = view.remark(prediction)
            reasons = [
                doubt,
                remark,
                *_about_row(scene),
                *abstention.imputation_notes(model, predictions, 0),
            ]
        self._name.setText(name)
        self._reason.setText(" ".join(filter(None, reasons)))
        bars = self._bars_for(scene)
        if is_blank:
            bars = [bar._replace(text="", end=0.0) for bar in bars]
        if self._shows_outputs or not scene.is_trained or (self._has_images and doubt):
            bars = [bar._replace(colour=theme.current().faint) for bar in bars]
        plot = self._columns if self._has_columns else self._bars
        plot.show_bars(() if scene.unreadable else bars)

    def _bars_for(self, scene: Scene) -> list[Bar]:
        task, outputs = scene.snapshot.model.task, scene.prediction.outputs[0]
        if self._has_columns:
            assert isinstance(task, Classification)
            shares = enumerate(zip(task.names, task.probabilities(outputs).tolist(), strict=True))
            return [
                Bar(name, format_percent(round(share, 2), 0), class_marker(k).colour, share)
                for k, (name, share) in shares
            ]
        if not self._shows_outputs:
            return task_view(task).prediction_bars(outputs, float(scene.prediction.y_pred[0]))
        named_outputs = list(zip(task_text(task).output_names(), outputs.tolist(), strict=True))
        if task.output_count > MAX_OUTPUTS:
            named_outputs.sort(key=lambda pair: -pair[1])
        return [Bar(n, f"{o:.3f}", "", min(1, max(0, o))) for n, o in named_outputs[:MAX_OUTPUTS]]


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
    truth = truncate(task_text(task).format_value(dataset.targets[row]))
    parts = [text.format(line=dataset.table.lines[row], truth=truth)]
    # A mistake is explained once training has stopped. A picture shows its own reasons.
    is_miss = task.is_error(scene.prediction.y_pred, dataset.targets[rows])[0]
    if is_miss and not scene.is_training and not has_images(split):
        pushes = [
            tr("{name} {value} (usually {usual})").format(
                name=truncate(feature_name(split.schema, feature), 24),
                value=truncate(dataset.features[feature].cell_text(row) or "?", 12),
                usual=truncate(split.schema.features[feature].format_value(usual), 12),
            )
            for feature, usual in misleading_features(model, split, row)[:2]
        ]
        parts += [tr("Misled by {causes}.").format(causes=format_list(pushes))] if pushes else []
    return parts


class NearestRowsPanel(Panel):
    """The training rows most like the form's values."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._lines = [(label(), named(ElidedLabel(), f"nearest{i}")) for i in range(NEAREST)]
        lines = [hbox(mark, (text, 1), spacing=4) for mark, text in self._lines]
        self.setLayout(vbox(ElidedLabel(tr("Nearest known rows"), "caption"), *lines, spacing=2))
        self.set_renderers(self._show)

    def _show(self, scene: Scene) -> None:
        dataset, task = scene.split.dataset, scene.split.task(scene.run_settings)
        found = summarise_split(scene.split).neighbours.nearest(scene.values, NEAREST + 1).tolist()
        rows = [row for row in found if row not in scene.selected[:1] and not scene.unreadable]
        for (mark, text), row in zip(self._lines, rows + [None] * NEAREST, strict=False):
            mark.clear()
            text.clear()
            if row is not None:
                target, line = float(dataset.targets[row]), dataset.table.lines[row]
                cells = (column.cell_text(row) or "?" for column in dataset.features[:8])
                mark.setPixmap(
                    marker_icon(task_view(task).value_mark(target)).pixmap(theme.current().px(14))
                )
                text.setText(
                    tr("{name}, line {line}").format(
                        name=task_text(task).format_value(target), line=line
                    )
                )
                text.setToolTip(plain_tooltip(format_list(cells, count=len(dataset.features))))
