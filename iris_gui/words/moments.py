"""Short labels for a run's progress, in epochs or updates."""

from iris_gui.language import tr
from iris_gui.training.snapshot import Snapshot


def epoch_text(epoch: int, goal: int) -> str:
    return tr("Epoch {epoch:,} / {goal:,}").format(epoch=epoch, goal=goal)


def update_text(update: int) -> str:
    return tr("Epoch 1, update {update}").format(update=update)


def moment_text(snapshot: Snapshot) -> str:
    if snapshot.update and not snapshot.epoch:
        return update_text(snapshot.update)
    return epoch_text(snapshot.epoch, snapshot.run.goal)
