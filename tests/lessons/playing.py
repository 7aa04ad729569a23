"""Plays a lesson as a clicker would. The tests and the benchmark both use it."""

from PySide6.QtCore import Qt

from iris_gui.state.job_queue import JobQueue
from iris_gui.ui.lessons.player import Phase
from tests.driver import until


def settle(player):
    queues = player.workspace.findChildren(JobQueue)
    until(lambda: not any(queue.busy for queue in queues))


def play_step(player, press):
    """From its question to its explanation, skipping ahead through any training."""
    assert player.phase is Phase.ASKING
    press()
    if player.phase is Phase.RUNNING:
        press()
    settle(player)
    assert player.phase is Phase.EXPLAINING


def begin(app, number, step=1):
    app.window.start_lesson(number)
    app.click(f"lessonStep{step}")
    player = app.window.lesson.player
    settle(player)
    return player


def play_by_clicker(app):
    play_step(app.window.lesson.player, lambda: app.press(Qt.Key.Key_PageDown))
