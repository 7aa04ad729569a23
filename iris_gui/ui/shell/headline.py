"""Above every page: the task, how it is going, and what to make of that."""

import numpy as np

from iris_gui.analysis.diagnosis import diagnose
from iris_gui.analysis.experiments.folds import Validation, compare
from iris_gui.language import shortened, tr
from iris_gui.state.pacing import Example
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.tables.drawing import is_drawing
from iris_gui.training.snapshot import Snapshot
from iris_gui.ui.kit.card import STAYS
from iris_gui.ui.kit.layouts import hbox, vbox
from iris_gui.ui.kit.marks import class_mark
from iris_gui.ui.kit.text import Paragraph, named
from iris_gui.ui.panel import Panel, Switcher
from iris_gui.ui.panels.flower import Bouquet, typical_bloom
from iris_gui.ui.panels.scatter_sliders import ScatterSliders, has_sliders
from iris_gui.words import verdicts
from iris_gui.words.contest import contest

_STEADY_TEST_ROWS = 5_000
"""With fewer, a cross-validation says more than the one test does."""


class _Kinds(Panel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._bouquet = Bouquet()
        self.setLayout(vbox(self._bouquet))
        self.follow(self._show)

    def _show(self, scene: Scene) -> None:
        split, task, kinds = scene.split, scene.split.task(scene.run_settings), []
        for kind in np.unique(split.train.targets).astype(int).tolist():
            kinds.append((task.text_of(kind), typical_bloom(split, kind), class_mark(kind).colour))
        self._bouquet.show_kinds(kinds)


class Headline(Panel):
    """The question, the verdict and a line of advice."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.setProperty(STAYS, True)
        self._question = named(Paragraph("lead"), "question")
        self._verdict = named(Paragraph("large"), "verdict")
        self._advice = named(Paragraph("muted"), "advice")
        texts = vbox(self._question, self._verdict, self._advice, spacing=0)
        self._beside = Switcher(workspace, _beside)
        self.setLayout(hbox((texts, 1), self._beside))
        self._is_brief = False
        self.follow(self._ask, self._judge)

    def set_brief(self, is_brief: bool) -> None:
        """Without its advice, unless that is that the result is out of date."""
        if is_brief != self._is_brief:
            self._is_brief = is_brief
            self.redraw(self._judge)

    def _ask(self, scene: Scene) -> None:
        split = scene.split
        self._question.setText(verdicts.question_about(split, split.task(scene.run_settings)))

    def _judge(self, scene: Scene) -> None:
        snapshot = scene.snapshot
        if scene.example:
            verdict, advice = _about_example(snapshot, scene.example)
        elif snapshot.is_handmade and not scene.is_training:
            verdict, advice = contest(snapshot, scene.rival)
        elif not snapshot.is_trained:
            verdict = tr("Not trained yet")
            advice = tr("With the random weights that it starts from: {score}.")
            advice = advice.format(score=verdicts.brief_score(snapshot))
        elif is_drawing(scene.dataset) and snapshot.run.is_carried_on:
            verdict = verdicts.brief_score(snapshot)  # a longer one would move the sheet
            advice = tr("The outlined dots are kept from it, as a test.")
        elif scene.is_training or scene.is_replaying or not snapshot.is_result:
            verdict = verdicts.brief_score(snapshot)
            advice = tr(
                "It guesses, sees how wrong it was, and nudges its weights. Again and again."
            )
        else:
            verdict, advice = verdicts.headline(snapshot), _about_result(snapshot, scene.validation)
        if scene.is_outdated:
            advice = tr("Made with other settings. Press Train to use the new ones.")
        self._verdict.setText(verdict)
        self._advice.setText(advice)
        self._advice.setVisible(not self._is_brief or scene.is_outdated)
        self._beside.setVisible(not self._is_brief or has_sliders(scene.dataset))


def _beside(scene: Scene) -> type[Panel]:
    if scene.split.outline.is_whole_flower:
        return _Kinds
    return ScatterSliders if has_sliders(scene.dataset) else Panel


def _about_result(snapshot: Snapshot, validation: Validation | None) -> str:
    if symptom := diagnose(snapshot):
        return verdicts.advice(symptom, snapshot)
    if validation and len(snapshot.test_rows) < _STEADY_TEST_ROWS:
        return verdicts.cross_validated(compare(snapshot.dataset, validation))
    uncertainty = snapshot.score.uncertainty()
    if kept := verdicts.kept_epoch(snapshot):
        return f"{uncertainty} {kept}"
    if snapshot.dataset.table.sample:
        return tr("Nudging its weights got it here.") + " " + uncertainty
    return uncertainty


def _about_example(snapshot: Snapshot, example: Example) -> tuple[str, str]:
    task, target = snapshot.model.task, snapshot.dataset.targets[example.row]
    names = {
        "guess": shortened(task.text_of(example.guess), 14),
        "truth": shortened(task.text_of(target), 14),
    }
    if example.nudges is None:
        verdict = tr("It guesses {guess}…")
        advice = tr("It looks at one example, whose true answer we know.")
    elif task.misses(np.array([example.guess]), np.array([target]))[0]:
        verdict = tr("It guessed {guess}. No: {truth}.")
        advice = tr("So the weights that were to blame are nudged, and its answers shift.")
    else:
        verdict = tr("It guessed {guess}. Yes: {truth}.")
        advice = tr("The weights are still nudged a little, to make it surer.")
    return verdict.format(**names), advice
