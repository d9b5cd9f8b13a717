"""Mood by day."""

from datetime import date

from panels.life import Life
from store.journal import entries


def days(life: Life) -> dict[date, tuple[int, float | None]]:
    """Each day's number of entries and mean mood, in order."""

    def load() -> dict[date, tuple[int, float | None]]:
        with life.workspace.read() as db:
            return entries.days(db)

    return life.workspace.cached("journal days", ["journal"], load)


def daily_mood(life: Life) -> dict[date, float]:
    """From -1 to 1, for the days on which an entry shows a mood."""
    return {day: mood for day, (_, mood) in days(life).items() if mood is not None}
