"""The details for a number: the size of its errors, and how well its ranges hold."""

from iris_gui.language import tr
from iris_gui.numerals import percent
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.tasks.number.score import NumberScore
from iris_gui.tasks.number.task import Number
from iris_gui.ui.kit.card import Card
from iris_gui.ui.kit.layouts import vbox
from iris_gui.ui.kit.text import label, named
from iris_gui.ui.panel import Panel


class NumberDetails(Panel):
    """A regression's error, its R² and the coverage of its prediction intervals."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._text = named(label(wrap=True), "sure")
        content = vbox(self._text, None)
        self.setLayout(vbox(Card("errorSizesCard", tr("How large are its errors?"), "", content)))
        self.follow(self._show)

    def _show(self, scene: Scene) -> None:
        score, task = scene.snapshot.score, scene.snapshot.model.task
        assert isinstance(score, NumberScore) and isinstance(task, Number)
        held = score.total - int(task.misses(score.predictions, score.targets).sum())
        ranges = tr(
            "Its likely range, {margin} to each side, held {held:,} of the {total:,} true"
            " values ({share}). It aims for 90%."
        )
        lines = [
            score.uncertainty(),
            ranges.format(
                margin=task.figure_text(task.margin),
                held=held,
                total=score.total,
                share=percent(held / score.total, 0),
            ),
        ]
        if score.r2 is not None:
            lines.append(
                tr("R² is {r2:.3f}: 1 is perfect, and 0 is no better than the average.").format(
                    r2=max(-99, score.r2)
                )
            )
        self._text.setText("\n\n".join(lines))
