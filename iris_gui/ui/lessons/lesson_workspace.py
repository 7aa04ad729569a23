"""The workspace that a lesson plays in, so that the user's own is never touched."""

from iris_gui.state.job_queue import JobQueue, stop_all
from iris_gui.state.workspace import Workspace


class LessonWorkspace(Workspace):
    """Nothing in it is anybody's work, so it keeps no unsaved copies."""

    def __init__(self, user_workspace: Workspace) -> None:
        super().__init__(user_workspace.autosave.copies.folder.parent)
        self.setParent(user_workspace)  # so that whatever ends the user's threads ends these too
        self.autosave.release()

    def stop_work(self) -> bool:
        self.finish_commands()
        self.saver.queue.drain()
        stop_all(self.findChildren(JobQueue))
        return True
