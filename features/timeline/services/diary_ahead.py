"""Reads the diary's datasets while nothing else is going on, so that the page finds them ready."""

from features.shared import idle
from features.shared.context import Context
from features.timeline.services.diary import Diary


def read_ahead(context: Context) -> None:
    if idle.is_due(context, "diary"):
        diary = Diary(context)
        latest = diary.latest()
        diary.period(latest.start, latest.end)
        diary.calendar(latest.start, latest.end)
