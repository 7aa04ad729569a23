"""Sentences on what an experiment was computed from: a sample, or another model."""

from iris_gui.analysis.experiments.record import Experiment, ExperimentName, Mismatch
from iris_gui.analysis.experiments.subsampling import Subsample
from iris_gui.language import format_list, tr
from iris_gui.text.setting_names import setting_text
from iris_gui.training.run import Run


def subsample_text(name: ExperimentName, subsample: Subsample | None) -> str:
    """Say that an outcome rests on a sample, and how all rows would differ; or nothing."""
    if subsample is None:
        return ""
    text = {
        ExperimentName.FOLDS: tr(
            "For speed, each fold learned from a sample: {rows:,} of {available:,} rows. "
            "With all of them it may do better."
        ),
        ExperimentName.STARTS: tr(
            "For speed, each start learned from a sample: {rows:,} of {available:,} rows. "
            "With all of them the scores may be better, and closer together."
        ),
        ExperimentName.RATES: tr(
            "For speed, this used a sample: {rows:,} of {available:,} training rows. "
            "With all of them a lower rate may do as well."
        ),
        ExperimentName.IMPORTANCE: tr(
            "For speed, this used a sample: {rows:,} of {available:,} test rows."
        ),
    }[name]
    return text.format(rows=subsample.rows, available=subsample.available)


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
