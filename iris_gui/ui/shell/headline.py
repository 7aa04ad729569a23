"""Above every page: the task, how it is going, and what to make of that."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy, QWidget

from iris_gui.analysis.diagnosis import diagnose
from iris_gui.analysis.experiments.ablation import Ablation, AblationKey, ablate_leaks, ablation_key
from iris_gui.analysis.experiments.cross_validation import CrossValidation, compare_models
from iris_gui.language import tr, truncate
from iris_gui.state.pacing import TrainingExample
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.tables.drawing import is_drawing
from iris_gui.tables.embedding.sketches import needs_sketches
from iris_gui.text import leaks, verdicts
from iris_gui.text.images import sketches_wanted_text
from iris_gui.text.tasks import task_text
from iris_gui.text.verdicts import manual_vs_trained_text
from iris_gui.training.snapshot import Snapshot
from iris_gui.ui.kit.accessibility import Announcer
from iris_gui.ui.kit.card import STAYS_VISIBLE
from iris_gui.ui.kit.layouts import hbox, vbox
from iris_gui.ui.kit.text import LargeText, Paragraph, named
from iris_gui.ui.panel import Panel
from iris_gui.ui.panels.background import BackgroundValue
from iris_gui.ui.panels.generator_sliders import GeneratorSliders, has_sliders

_STEADY_TEST_ROWS = 5_000
"""With fewer, a cross-validation says more than the one test does."""


class Headline(Panel):
    """The question, the verdict and a line of advice, beside the training controls."""

    def __init__(self, workspace: Workspace, controls: QWidget) -> None:
        super().__init__(workspace)
        self.setProperty(STAYS_VISIBLE, True)
        self._question = named(Paragraph("muted"), "question")
        self._verdict = named(LargeText(), "verdict")
        self._advice = named(Paragraph("muted"), "advice")
        self._announcer = Announcer(self._verdict)
        self._sliders = GeneratorSliders(workspace)
        top = hbox((vbox(None, self._question, self._verdict, spacing=0), 1), controls, spacing=12)
        bottom = hbox((self._advice, 1), self._sliders)
        bottom.setAlignment(self._sliders, Qt.AlignmentFlag.AlignRight)
        self.setLayout(vbox(top, bottom, spacing=1))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self._is_brief = False
        self._ablation = BackgroundValue[Ablation | None](self, self._show_verdict)
        self._ablation_key: AblationKey | None = None
        self.set_renderers(self._show_question, self._show_verdict)

    def set_brief(self, is_brief: bool) -> None:
        """Without its advice, unless that is that the result is out of date."""
        if is_brief != self._is_brief:
            self._is_brief = is_brief
            self.redraw(self._show_verdict)

    def _show_question(self, scene: Scene) -> None:
        split = scene.split
        self._question.setText(verdicts.split_question(split, split.task(scene.run_settings)))
        self._sliders.setVisible(has_sliders(scene.dataset))

    def _show_verdict(self, scene: Scene) -> None:
        snapshot = scene.snapshot
        key = None if scene.is_training else ablation_key(snapshot)
        if key != self._ablation_key:  # with no key, the job only cancels the one before
            self._ablation_key = key
            self._ablation.request(lambda: ablate_leaks(snapshot), key)
        if needs_sketches(scene.dataset):
            verdict, advice = tr("Draw a few of each kind"), sketches_wanted_text()
        elif scene.example:
            verdict, advice = _example_texts(snapshot, scene.example)
        elif snapshot.is_hand_edited and not scene.is_training:
            verdict, advice = manual_vs_trained_text(snapshot, scene.reference)
        elif not snapshot.is_trained:
            verdict = tr("Not trained yet")
            advice = tr("With the random weights that it starts from: {score}.")
            advice = advice.format(score=verdicts.brief_score(snapshot))
        elif is_drawing(scene.dataset) and snapshot.run.is_warm_started:
            verdict = verdicts.brief_score(snapshot)  # a longer one would move the sheet
            advice = tr("The outlined dots are kept from it, as a test.")
        elif scene.is_moving or not snapshot.is_result:
            verdict = verdicts.brief_score(snapshot)
            advice = tr(
                "It guesses, sees how wrong it was, and nudges its weights. Again and again."
            )
        elif snapshot.dataset.suspected_columns:
            verdict, advice = _leak_texts(snapshot, self._ablation.value)
        else:
            verdict, advice = (
                verdicts.headline(snapshot),
                _result_advice(snapshot, scene.validation),
            )
        if scene.is_outdated:
            advice = tr("Made with other settings. Press Train to use the new ones.")
        self._verdict.setText(verdict)
        self._advice.setText(advice)
        is_settled = snapshot.is_trained and snapshot.is_result and not scene.is_moving
        self._announcer.announce(f"{verdict} {advice}" if is_settled else "")
        self._advice.setVisible(not self._is_brief or scene.is_outdated)


def _leak_texts(snapshot: Snapshot, latest: Ablation | None) -> tuple[str, str]:
    dataset, key = snapshot.dataset, ablation_key(snapshot)
    columns = leaks.quoted_columns(dataset, dataset.suspected_columns)
    advice = tr("Will {columns} be known when the answer is needed? Say so on the Data page.")
    ablation = latest if latest and latest.key == key else None
    if key and not ablation:
        verdict = tr("Testing it without {columns} too…").format(columns=columns)
    else:
        verdict = leaks.verdict(snapshot, ablation)
    return verdict, advice.format(columns=columns)


def _result_advice(snapshot: Snapshot, validation: CrossValidation | None) -> str:
    if symptom := diagnose(snapshot):
        return verdicts.symptom_advice(symptom, snapshot)
    is_steady = len(snapshot.test_rows) >= _STEADY_TEST_ROWS
    is_fairer = not is_steady and not snapshot.dataset.predicts_letters
    if validation and is_fairer and not validation.subsample:
        return verdicts.cross_validation_text(compare_models(snapshot.dataset, validation))
    uncertainty = verdicts.uncertainty(snapshot)
    if kept := verdicts.best_epoch_text(snapshot):
        return f"{uncertainty} {kept}"
    return uncertainty


def _example_texts(snapshot: Snapshot, example: TrainingExample) -> tuple[str, str]:
    task, target = snapshot.model.task, snapshot.dataset.targets[example.row]
    names = {
        "guess": truncate(task_text(task).format_value(example.prediction), 14),
        "truth": truncate(task_text(task).format_value(target), 14),
    }
    if example.weight_deltas is None:
        verdict = tr("It guesses {guess}…")
        advice = tr("It looks at one example, whose true answer we know.")
    elif task.is_error(np.array([example.prediction]), np.array([target]))[0]:
        verdict = tr("It guessed {guess}. No: {truth}.")
        advice = tr(
            "So the weights to blame are nudged. "
            "A higher learning rate nudges further: quicker, but it may overshoot."
        )
    else:
        verdict = tr("It guessed {guess}. Yes: {truth}.")
        advice = tr("The weights are still nudged a little, to make it surer.")
    return verdict.format(**names), advice
