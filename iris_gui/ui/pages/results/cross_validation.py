"""The cross-validation scores of the network, a linear model and the baseline."""

from functools import partial
from typing import NamedTuple

from iris_gui.analysis.experiments.cross_validation import (
    COMPARED_MODELS,
    NETWORK,
    CrossValidation,
    compare_models,
)
from iris_gui.analysis.experiments.record import Experiment, ExperimentName
from iris_gui.jobs import as_job
from iris_gui.language import tr
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.tables.dataset import Dataset
from iris_gui.text import leaks, verdicts
from iris_gui.text.tasks import task_text
from iris_gui.training.splitting.forward import folds_look_forwards
from iris_gui.ui.pages.results.score_bars import ScoreBar, ScoreBars
from iris_gui.ui.panels.background import BackgroundValue
from iris_gui.ui.panels.experiment import ExperimentPanel, ExperimentTexts

_QUICK_ROWS = 50_000


class _Chart(NamedTuple):
    """All that the panel shows of one cross-validation."""

    bars: list[ScoreBar]
    axis_title: str
    is_percentage: bool
    verdict: str


class CrossValidationPanel(ExperimentPanel):
    """A bar for each model, with a dot for each fold."""

    def __init__(self, workspace: Workspace) -> None:
        self._bars = ScoreBars("folds", tr("Scores in cross-validation"))
        texts = ExperimentTexts(tr("How good is it really?"), "", tr("Cross-validate"))
        sizes = {size: tr("{count} folds").format(count=size) for size in (5, 10)}
        super().__init__(workspace, ExperimentName.FOLDS, texts, self._bars, sizes)
        self._slow = BackgroundValue[tuple[object, _Chart]](self, self.show_result)

    def purpose(self, scene: Scene) -> str:
        if folds_look_forwards(scene.dataset, scene.settings):
            return tr(
                "One stretch of time can be easy or hard by chance. Here several take a turn, each "
                "predicted from the rows before it."
            )
        return tr(
            "One test can be easy or hard by chance. Here every row takes a turn as a test row, "
            "which gives a fairer figure."
        )

    def show_outcome(self, experiment: Experiment | None, scene: Scene) -> str:
        chart = self._chart(scene.dataset, experiment) if experiment else None
        if chart is None:
            self._bars.show_bars([], "")
            return ""
        bars = list(chart.bars)
        if scene.experiment_result and scene.experiment_result.mismatch:
            bars[NETWORK] = bars[NETWORK]._replace(name=tr("Another network"))
        self._bars.show_bars(bars, chart.axis_title, chart.is_percentage)
        return chart.verdict

    def _chart(self, dataset: Dataset, experiment: Experiment) -> _Chart | None:
        """Many rows are scored on a thread. Meanwhile, the folds before the latest stand in."""
        validation = experiment.outcome
        assert isinstance(validation, CrossValidation)
        if len(validation.rows) <= _QUICK_ROWS:
            return _make_chart(dataset, validation)
        subject = dataset, experiment.settings, experiment.trained_epochs, validation.subsample
        job = partial(as_job, lambda: (subject, _make_chart(dataset, validation)))
        self._slow.request(job, dataset, validation)
        found = self._slow.value
        return found[1] if found and found[0] == subject else None


def _make_chart(dataset: Dataset, validation: CrossValidation) -> _Chart:
    comparison = compare_models(dataset, validation)
    names, shown = verdicts.compared_model_names(comparison.task), comparison.leading
    bars = [
        ScoreBar(
            names[each],
            shown.scores[each].value(shown.metric) or 0.0,
            shown.primary_by_fold[each].tolist(),
            verdicts.fold_score_text(shown, each),
        )
        for each in COMPARED_MODELS
    ]
    title = leaks.validation_metric_title(dataset, comparison)
    return _Chart(
        bars,
        tr("{figure}; each dot is one fold").format(figure=title),
        task_text(shown.task).format_score(shown.metric, 1).endswith("%"),
        leaks.validation_verdict(dataset, comparison),
    )
