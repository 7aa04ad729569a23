"""Short labels for a run's progress, in epochs or updates."""

from iris_gui.language import tr
from iris_gui.training.snapshot import Snapshot


def epoch_text(epoch: int, target_epochs: int) -> str:
    return tr("Epoch {epoch:,} / {goal:,}").format(epoch=epoch, goal=target_epochs)


def update_text(update: int) -> str:
    return tr("Epoch 1, update {update}").format(update=update)


def progress_text(snapshot: Snapshot) -> str:
    if snapshot.update and not snapshot.epoch:
        return update_text(snapshot.update)
    return epoch_text(snapshot.epoch, snapshot.run.target_epochs)
