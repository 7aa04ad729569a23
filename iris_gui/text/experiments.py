"""Sentences that say why an experiment's outcome is not that of the model on screen."""

from iris_gui.analysis.experiments.record import Experiment, Mismatch
from iris_gui.language import format_list, tr
from iris_gui.text.setting_names import setting_text
from iris_gui.training.run import Run


def mismatch_text(mismatch: Mismatch, experiment: Experiment, run: Run) -> str:
    """Say what differs between the experiment and `run`."""
    names = experiment.other_settings(run.settings)
    text = {
        Mismatch.DATA: tr("It was made with other rows or columns."),
        Mismatch.WEIGHTS: tr("It was measured on other weights."),
        Mismatch.SETTINGS: tr("It was made with other settings ({settings})."),
        Mismatch.SPLIT: tr("It was made with other test rows."),
        Mismatch.EDITED: tr("It does not cover weights that were edited by hand."),
        Mismatch.WARM_STARTED: tr("It does not cover learning on as rows were added."),
        Mismatch.UNFINISHED: tr("It does not cover a moment in the middle of training."),
        Mismatch.EPOCHS: tr("It was made with another number of epochs ({then:,}, not {now:,})."),
        Mismatch.THRESHOLD: tr("It was made with another threshold."),
    }[mismatch]
    return text.format(
        settings=format_list((setting_text(n, experiment.settings) for n in names), len(names)),
        then=experiment.epochs,
        now=run.target_epochs,
    )
