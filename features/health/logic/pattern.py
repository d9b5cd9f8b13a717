"""The shape of recent training: weeks, streaks, load and habits. A log is sorted, oldest first."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from statistics import median_high
from typing import Literal

from features.health.logic.activities import GENTLE
from features.health.logic.analysis import Trained
from features.health.logic.exercises import MUSCLES

Log = Sequence[Trained]
DAY, WEEK = timedelta(days=1), timedelta(weeks=1)
HABIT_WEEKS = 8


@dataclass
class Total:
    sessions: int = 0
    minutes: float = 0
    km: float = 0
    untimed_km: float = 0


@dataclass(frozen=True)
class Load:
    """The last 7 days against the weekly average of the last 28. `ratio` needs three weeks of log."""

    week: float
    usual: float
    ratio: float | None

    @property
    def trend(self) -> Literal["unknown", "low", "steady", "rising", "spike"]:
        if self.ratio is None:
            return "unknown"
        return (
            "low" if self.ratio < 0.8 else "steady" if self.ratio <= 1.3 else "rising" if self.ratio <= 1.5 else "spike"
        )


def between(log: Log, first: date, last: date) -> Log:
    """Both days are included."""
    return log[bisect_left(log, first, key=lambda t: t.day) : bisect_right(log, last, key=lambda t: t.day)]


def last_days(log: Log, last: date, days: int) -> Log:
    return between(log, last - (days - 1) * DAY, last)


def monday(day: date) -> date:
    return day - day.weekday() * DAY


def by_type(log: Iterable[Trained]) -> dict[str, Total]:
    totals: dict[str, Total] = {}
    for trained in log:
        for bout in trained.bouts:
            total = totals.setdefault(bout.type, Total())
            total.sessions += 1
            total.minutes += bout.minutes or 0
            total.km += bout.km or 0
            if not bout.minutes:
                total.untimed_km += bout.km or 0
    return dict(sorted(totals.items(), key=lambda pair: -pair[1].minutes))


def sets_per_muscle(log: Iterable[Trained]) -> dict[str, int]:
    counts = dict.fromkeys(MUSCLES, 0)
    for trained in log:
        for lift in trained.lifts:
            muscle = lift.exercise.muscle or "other"
            counts[muscle] = counts.get(muscle, 0) + len(lift.sets)
    return counts


def load(log: Log, last: date) -> Load:
    week, month = (sum(trained.load for trained in last_days(log, last, days)) for days in (7, 28))
    weeks = min(28, (last - log[0].day).days + 1) / 7 if log else 0
    usual = month / max(1, weeks)
    return Load(week, usual, week / usual if weeks >= 3 and month > week else None)


def days_in_a_row(log: Iterable[Trained], last: date) -> int:
    days, run = {trained.day for trained in log}, 0
    while last - run * DAY in days:
        run += 1
    return run


def goal_streaks(log: Log, today: date, goal: int) -> tuple[int, int]:
    """Weeks in a row at the goal: now, and at best. The week under way breaks no streak."""
    weeks = Counter((trained.day.toordinal() - 1) // 7 for trained in log)
    this_week, runs = (today.toordinal() - 1) // 7, dict[int, int]()
    for week, sessions in weeks.items():
        if sessions >= goal:
            runs[week] = runs.get(week - 1, 0) + 1
    return runs.get(this_week) or runs.get(this_week - 1, 0), max(runs.values(), default=0)


def usual_days(log: Log, last: date) -> set[int]:
    """Weekdays with a workout in at least half of the recent weeks. Empty with under three weeks to go by."""
    days = {trained.day for trained in last_days(log, last, HABIT_WEEKS * 7)}
    weeks = ((last - min(days)).days + 1) / 7 if days else 0
    counts = Counter(day.weekday() for day in days)
    return {weekday for weekday, n in counts.items() if weeks >= 3 and n >= weeks / 2}


def usual_per_week(log: Log, today: date) -> int | None:
    """The median of the recent whole weeks that had training, in days. None with under three such weeks.

    Walks and stretches count only for someone who does little else.
    """
    recent = last_days(log, monday(today) - DAY, HABIT_WEEKS * 7)
    for counted in ([trained for trained in recent if trained.workout.type not in GENTLE], recent):
        weeks = Counter(monday(day) for day in {trained.day for trained in counted})
        if len(weeks) >= 3:
            return median_high(weeks.values())
    return None
