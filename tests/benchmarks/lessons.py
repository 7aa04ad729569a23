"""Plays every lesson from many random starts, and counts the steps that miss their point.

python -m tests.benchmarks.lessons [STARTS] [LESSON ...]
"""

import os
import sys
import tempfile
from collections import Counter
from pathlib import Path

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from iris_gui.lessons.loading import bundled_lessons
from iris_gui.state import pacing
from iris_gui.state.workspace import Workspace
from iris_gui.ui.lessons.player import LessonPlayer, LessonWorkspace
from tests.lessons.playing import play_step

SEEDS_APART = 100
"""So that the hundred starts of one giving share none with the next."""


def measure(own, lesson, starts):
    """For each step, how often each of its cases was said. None counts the misses."""
    said = [Counter() for _ in lesson.steps]
    for start in range(starts):
        classroom = LessonWorkspace(own)
        player = LessonPlayer(classroom, lesson, start * SEEDS_APART)
        for counts, step in zip(said, lesson.steps, strict=True):
            play_step(player, player.forward)
            case = player.outcome
            counts[step.then.index(case) + 1 if case else None] += 1
            if case is None:
                print(f"  start {start}, step {player.index + 1}: {player.sentence()}", flush=True)
            player.forward()
        classroom.stop_work()
        classroom.deleteLater()
        QApplication.sendPostedEvents(classroom, QEvent.Type.DeferredDelete)
    return said


def main(starts=200, *numbers):
    _ = QApplication([])
    pacing.WATCH_SECONDS = pacing.FIRST_ROW_SECONDS = 0.5  # the pace never touches the numbers
    misses = 0
    with tempfile.TemporaryDirectory() as home:
        own = Workspace(Path(home))
        for number, lesson in enumerate(bundled_lessons(), 1):
            if numbers and number not in numbers:
                continue
            print(f"{number} {lesson.title['en']}", flush=True)
            for step, counts in zip(lesson.steps, measure(own, lesson, starts), strict=True):
                cases = [counts[case] for case in range(1, len(step.then) + 1)]
                print(f"  {step.title['en']:<30} cases {cases}, missed {counts[None]}", flush=True)
                misses += counts[None]
    return int(misses > 0)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
