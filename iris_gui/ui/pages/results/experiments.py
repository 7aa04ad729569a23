"""Panels for cross-validation and permutation importance."""

import numpy as np

from iris_gui.analysis.experiments.cross_validation import (
    COMPARED_MODELS,
    NETWORK,
    CrossValidation,
    compare_models,
)
from iris_gui.analysis.experiments.importance import PermutationImportance
from iris_gui.analysis.experiments.record import Experiment, ExperimentName
from iris_gui.language import tr
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.tasks.classification.score import ClassificationScore
from iris_gui.text import verdicts
from iris_gui.text.names import feature_name
from iris_gui.text.tasks import task_text
from iris_gui.ui.kit.layouts import container, hbox
from iris_gui.ui.kit.text import named
from iris_gui.ui.pages.results.score_bars import Bar, ScoreBars
from iris_gui.ui.panels.confusion import ConfusionMatrixPlot
from iris_gui.ui.panels.experiment import ExperimentPanel, ExperimentTexts


class CrossValidationPanel(ExperimentPanel):
    """Each model's cross-validation scores, and the pooled confusion matrix."""

    def __init__(self, workspace: Workspace) -> None:
        self._bars = ScoreBars("folds", tr("Scores in cross-validation"))
        self._confusion = ConfusionMatrixPlot("pooledConfusion")
        plots = named(
            container(hbox((self._bars, 6), (self._confusion, 5), spacing=16)), "validation"
        )
        purpose = tr(
            "One test can be easy or hard by chance. Here every row takes a turn as a test row, "
            "which gives a fairer figure."
        )
        texts = ExperimentTexts(tr("How good is it really?"), purpose, tr("Cross-validate"))
        sizes = {size: tr("{count} folds").format(count=size) for size in (5, 10)}
        super().__init__(workspace, ExperimentName.FOLDS, texts, plots, sizes)

    def show_outcome(self, experiment: Experiment | None, scene: Scene) -> str:
        if experiment is None:
            self._bars.show_bars([], "", str)
            self._confusion.hide()
            return ""
        assert isinstance(experiment.outcome, CrossValidation)
        comparison = compare_models(scene.dataset, experiment.outcome)
        names = verdicts.compared_model_names(comparison)
        if scene.experiment_result and scene.experiment_result.mismatch:
            names[NETWORK] = tr("Another network")
        task = comparison.task
        score = comparison.score
        bars = [
            Bar(
                names[each],
                float(comparison.overall[each]),
                comparison.by_fold[each].tolist(),
                verdicts.fold_score_text(comparison, each),
            )
            for each in COMPARED_MODELS
        ]
        axis = tr("{figure}; each dot is one fold").format(figure=task_text(task).metric_name())
        self._bars.show_bars(bars, axis, task_text(task).format_metric)
        self._confusion.setVisible(isinstance(score, ClassificationScore))
        if isinstance(score, ClassificationScore):
            self._confusion.show_matrix(score.confusion, score.classes)
        return verdicts.validation_summary(comparison)


class ImportancePanel(ExperimentPanel):
    """Permutation importance, as a bar for each feature."""

    def __init__(self, workspace: Workspace) -> None:
        self._bars = ScoreBars("importance", tr("Permutation importance"))
        purpose = tr(
            "Shuffles one column at a time among the test rows, and sees how much the "
            "network suffers."
        )
        texts = ExperimentTexts(
            tr("Which measurements matter?"), purpose, tr("Shuffle each column")
        )
        super().__init__(workspace, ExperimentName.IMPORTANCE, texts, self._bars)

    def show_outcome(self, experiment: Experiment | None, scene: Scene) -> str:
        if experiment is None:
            self._bars.show_bars([], "", str)
            return ""
        assert isinstance(experiment.outcome, PermutationImportance)
        losses, task = experiment.outcome.losses, scene.split.task(scene.run_settings)
        means = losses.mean(axis=1)
        bars = [
            Bar(
                feature_name(scene.split.schema, i),
                means[i],
                losses[i].tolist(),
                task_text(task).format_metric(means[i]),
            )
            for i in np.argsort(-means, kind="stable").tolist()
        ]
        self._bars.show_bars(
            bars,
            tr("How much worse it gets; each dot is one shuffle"),
            task_text(task).format_metric,
        )
        text = tr(
            "On {rows:,} test rows. Below zero, shuffling happened to help. Columns that say the "
            "same thing can stand in for each other, and so look less important."
        )
        return text.format(rows=experiment.outcome.rows)
