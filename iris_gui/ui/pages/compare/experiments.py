"""Panels for the learning-rate sweep and the seed sweep."""

from PySide6.QtCore import QSignalBlocker

from iris_gui.analysis.experiments.rate_sweep import RATE_COUNT, RateSweep, RateVerdict
from iris_gui.analysis.experiments.record import Experiment, ExperimentName
from iris_gui.analysis.experiments.run_batch import offset_seed
from iris_gui.analysis.experiments.seed_sweep import SeedSweep
from iris_gui.language import tr
from iris_gui.state.messages import Message
from iris_gui.state.pacing import Speed
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.text.setting_names import rate_verdict_names, value_text
from iris_gui.text.tasks import task_text
from iris_gui.ui.kit.buttons import button
from iris_gui.ui.kit.inputs import Slider
from iris_gui.ui.kit.layouts import hbox
from iris_gui.ui.kit.text import label, named
from iris_gui.ui.pages.compare.histogram import Histogram
from iris_gui.ui.pages.compare.rate_plots import RatePlots
from iris_gui.ui.panels.experiment import ExperimentPanel, ExperimentTexts


class RateSweepPanel(ExperimentPanel):
    """Plots a learning-rate sweep, and applies the rate chosen with a slider."""

    def __init__(self, workspace: Workspace) -> None:
        self._result: RateSweep | None = None
        self._plots = RatePlots()
        self._slider = Slider("rateSlider", tr("Learning rate"))
        self._slider.setMaximum(RATE_COUNT - 1)
        self._slider.setPageStep(4)
        self._rate = named(label(wrap=True), "rateChosen")
        self._use = button("useRate", tr("Use this rate"), self._apply)
        purpose = tr(
            "Trains 32 rates from the same start, and judges them on rows held out of the "
            "training set. The test rows play no part."
        )
        texts = ExperimentTexts(tr("Which learning rate?"), purpose, tr("Try learning rates"))
        footer = hbox((self._slider, 1), (self._rate, 1), self._use)
        super().__init__(workspace, ExperimentName.RATES, texts, self._plots, footer=footer)
        self._slider.valueChanged.connect(self._show_rate)
        self._plots.picked.connect(self._slider.setValue)

    def show_outcome(self, experiment: Experiment | None, scene: Scene) -> str:
        outcome, before = experiment.outcome if experiment else None, self._result
        self._result = result = outcome if isinstance(outcome, RateSweep) else None
        self._plots.apply_theme()
        for each in (self._slider, self._use):
            each.setEnabled(result is not None)
        if result and result.verdicts and result is not before:
            with QSignalBlocker(self._slider):
                self._slider.setValue(result.best)
        self._show_rate()
        if not result or not result.verdicts:
            return ""
        good = result.rates[[verdict is RateVerdict.GOOD for verdict in result.verdicts]]
        text = tr(
            "Rates from {low:g} to {high:g} do well; {best:g} is a safe choice. "
            "Judged on {rows:,} held-out rows."
        )
        return text.format(
            low=good[0], high=good[-1], best=result.rates[result.best], rows=result.validation_rows
        )

    def _show_rate(self) -> None:
        result, index = self._result, self._slider.value()
        self._plots.show_rates(result, index)
        text = (
            tr("Rate {rate}").format(rate=value_text(float(result.rates[index]))) if result else ""
        )
        self._rate.setText(
            f"{text}: {rate_verdict_names()[result.verdicts[index]]}"
            if result and result.verdicts
            else text
        )

    def _apply(self) -> None:
        if self._result:
            self.workspace.trainer.change(rate=float(self._result.rates[self._slider.value()]))


class SeedSweepPanel(ExperimentPanel):
    """A histogram of a seed sweep. Clicking a bar trains one of its seeds, unless lucky."""

    def __init__(self, workspace: Workspace) -> None:
        self._plot = Histogram()
        purpose = tr(
            "Trains the same network from many random starting weights, and counts the scores."
        )
        texts = ExperimentTexts(tr("Was that luck?"), purpose, tr("Try many starts"))
        super().__init__(
            workspace, ExperimentName.STARTS, texts, self._plot, {100: "100", 1000: "1,000"}
        )
        self._plot.picked.connect(self._open)

    def show_outcome(self, experiment: Experiment | None, scene: Scene) -> str:
        if experiment is None:
            self._plot.show_scores([], "")
            return ""
        result, task = experiment.outcome, scene.split.task(scene.run_settings)
        assert isinstance(result, SeedSweep)
        score_name = task_text(task).run_score_name(result.total, scene.split.schema.row_noun)
        self._plot.show_scores(result.scores, score_name)
        if result.epoch < experiment.settings.epochs:
            return tr("Scores so far, at epoch {epoch:,}.").format(epoch=result.epoch)
        summary = task_text(task).starts_summary(result.scores, result.total)
        hint = tr("The number on a bar counts its runs. Click a usual or poor score to open one.")
        return summary if result.subsample else f"{summary} {hint}"

    def _open(self, runs: list[int]) -> None:
        scene = self.workspace.scene
        experiment = scene.experiment_result.experiment if scene.experiment_result else None
        if not experiment or not isinstance(sweep := experiment.outcome, SeedSweep):
            return
        if sweep.subsample:  # all rows would give another score
            return
        settings = experiment.settings
        is_lucky = sweep.beats_median(scene.split.task(settings))
        if (run := next((run for run in runs if not is_lucky[run]), None)) is None:
            text = tr(
                "These starts were lucky with the test rows. Keeping one for its score would "
                "promise too much, so only usual and poor ones open."
            )
            self.workspace.messages.show(Message(text, is_about_last_step=True))
            return
        seed = offset_seed(settings, run)
        self.workspace.trainer.train_with(settings.with_changes(seed=seed), Speed.INSTANT)
