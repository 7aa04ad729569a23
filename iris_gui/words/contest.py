"""Weights set by hand, against those that training finds."""

import numpy as np

from iris_gui.language import tr
from iris_gui.training.snapshot import Snapshot


def contest(yours: Snapshot, machine: Snapshot | None) -> tuple[str, str]:
    """Return the scores of hand-set and of trained weights, and a caption that explains them."""
    task, total = yours.model.task, yours.score.total
    you = task.tally_text(task.tallies(np.array([yours.score.merit]), total)[0])
    rival = "…"
    if machine:
        rival = task.tally_text(task.tallies(np.array([machine.score.merit]), total)[0])
    scores = tr("You {you}, machine {machine}").format(you=you, machine=rival)
    caveat = tr("{measure}: with your weights, and with those that training finds.")
    if not yours.dataset.table.sample:
        caveat += " " + tr("Weights that were set by watching the test rows score too well.")
    return scores, caveat.format(measure=task.tally_name(total))
