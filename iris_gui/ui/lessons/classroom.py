"""The workspace that a lesson plays in, so that the user's own is never touched."""

from iris_gui.state.worker import Lane, end_all
from iris_gui.state.workspace import Workspace


class Classroom(Workspace):
    """Nothing in it is anybody's work, so it keeps no unsaved copies."""

    def __init__(self, own: Workspace) -> None:
        super().__init__(own.autosave.copies.folder.parent)
        self.setParent(own)  # so that whatever ends the user's threads ends these too
        self.autosave.release()

    def stop_work(self) -> bool:
        self.timeline.stop_replay()
        self.saver.lane.drain()
        end_all(self.findChildren(Lane))
        return True
