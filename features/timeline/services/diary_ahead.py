"""Reads the diary's datasets while nothing else is going on, so that the page finds them ready."""

from collections.abc import Hashable
from dataclasses import dataclass

from features.shared.context import Context
from features.timeline.services.diary import Diary


@dataclass
class _Progress:
    seen: Hashable = None
    """The state of the records at the last call."""
    is_read: bool = False


def read_ahead(context: Context) -> None:
    """It waits for a call that finds nothing changed, since a run of writes would undo its work each time."""
    subjects = [subject for area in context.machine.areas.listed if area.datasets for subject in area.subjects]
    state = (context.workspace.revision(*subjects), context.today)
    progress = context.workspace.cached("diary read ahead", [], _Progress)
    if state != progress.seen:
        progress.seen, progress.is_read = state, False
    elif not progress.is_read:
        progress.is_read = True
        diary = Diary(context)
        latest = diary.latest()
        diary.period(latest.start, latest.end)
        diary.calendar(latest.start, latest.end)
