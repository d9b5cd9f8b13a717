"""Says when idle time is worth spending on caches that the next write would expire."""

from collections.abc import Hashable
from dataclasses import dataclass

from features.shared.context import Context


@dataclass
class _Progress:
    seen: object = None
    is_done: bool = False


def state_of(context: Context) -> Hashable:
    """It changes with any of the datasets' records, and with the day."""
    subjects = [subject for area in context.machine.areas.listed if area.datasets for subject in area.subjects]
    return context.workspace.revision(*subjects), context.today


def is_due(context: Context, work: str) -> bool:
    """Once after each run of writes to the datasets' records: at the first call that finds nothing changed."""
    state = state_of(context)
    progress = context.workspace.cached(("idle", work), [], _Progress)
    has_settled, was_done = state == progress.seen, progress.is_done
    progress.seen, progress.is_done = state, has_settled
    return has_settled and not was_done
