"""A plan and its occurrences. An event keeps to its own zone's clock, and a reminder or to-do to the user's."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from typing import Literal
from zoneinfo import ZoneInfo

from core.errors import Problem
from core.query import Span
from features.schedule.logic import rules

PlanKind = Literal["event", "reminder", "todo"]
DAY = timedelta(days=1)
MINUTE = timedelta(minutes=1)
MOST_ALARMS = 5
KIND_PROPERTY = "X-LIFEOS-KIND"
WAKING_HOURS = (time(8), time(20))
SHORTEST_SLOT = timedelta(minutes=30)


@dataclass(frozen=True)
class Plan:
    """Only a to-do may have no `start`. `repeat` is an iCalendar RRULE, and `skipped` lists starts left out of it."""

    kind: PlanKind
    title: str
    start: datetime | None
    zone: str
    minutes: int = 0
    all_day: bool = False
    repeat: str = ""
    skipped: Sequence[datetime] = ()
    done: bool = False
    seen_until: datetime | None = None
    """The user has dismissed its reminders up to this local time."""
    uid: str = ""
    id: int = 0
    place: str = ""
    alarms: Sequence[int] = ()
    """Of an event, in minutes before its start."""
    sequence: int = 0
    """The revision that its calendar gave it, so that an older file never overwrites a newer."""

    @property
    def is_yearly(self) -> bool:
        return "FREQ=YEARLY" in self.repeat


@dataclass(frozen=True)
class Occurrence:
    """`start` and `end` are in the user's zone. `key` is the start in the plan's own."""

    plan: Plan
    start: datetime
    end: datetime
    key: datetime

    @property
    def takes_time(self) -> bool:
        return is_tied_to_a_zone(self.plan)


def validate(plan: Plan) -> None:
    if plan.start is None and (plan.kind != "todo" or plan.repeat):
        raise Problem("This needs a day.")
    if plan.start and not 1900 <= plan.start.year <= 2200:
        raise Problem("The year must be between 1900 and 2200.")
    if plan.repeat and plan.start:
        rules.check(plan.repeat, plan.start)


def wall_clock(moment: date, zone: str) -> datetime:
    """A time with no zone stays as it is, and a day begins at midnight."""
    if not isinstance(moment, datetime):
        return datetime.combine(moment, time())
    return moment.astimezone(ZoneInfo(zone)).replace(tzinfo=None, fold=0) if moment.tzinfo else moment


def is_tied_to_a_zone(plan: Plan) -> bool:
    return plan.kind == "event" and not plan.all_day


def occurrences(plans: Iterable[Plan], span: Span, zone: ZoneInfo) -> list[Occurrence]:
    """Those that touch the span, in order."""
    found = [one for plan in plans for one in _around(plan, span, zone)]
    touching = [one for one in found if one.start < span.end and (one.end > span.start or one.start >= span.start)]
    return sorted(touching, key=lambda one: (one.start, not one.plan.all_day, one.plan.id))


def _around(plan: Plan, span: Span, zone: ZoneInfo) -> Iterable[Occurrence]:
    if plan.start is None:
        return
    length = timedelta(minutes=plan.minutes)
    first, last = (span.start - length - 2 * DAY).date(), (span.end + 2 * DAY).date()
    for key in rules.starts_between(plan.repeat, plan.start, first, last) if plan.repeat else [plan.start]:
        if key in plan.skipped:
            continue
        if not is_tied_to_a_zone(plan):
            yield Occurrence(plan, key, key + (max(length, DAY) if plan.all_day else length), key)
            continue
        moment = key.replace(tzinfo=ZoneInfo(plan.zone)).astimezone(UTC)
        start, end = (edge.astimezone(zone).replace(tzinfo=None) for edge in (moment, moment + length))
        # When the clocks go back, an hour's event can end at the time that it began.
        yield Occurrence(plan, start, end if end > start else start + length, key)


def clashes(one: Occurrence, others: Iterable[Occurrence]) -> list[Occurrence]:
    busy = (other for other in others if one.takes_time and other.takes_time and other.plan.id != one.plan.id)
    return [other for other in busy if other.start < one.end and one.start < other.end]


def all_clashes(in_order: Sequence[Occurrence]) -> list[list[Occurrence]]:
    """Those of each occurrence, found in one pass."""
    found: list[list[Occurrence]] = [[] for _ in in_order]
    running: list[int] = []
    for place, one in enumerate(in_order):
        if one.takes_time:
            running = [earlier for earlier in running if in_order[earlier].end > one.start]
            for earlier in running:
                other = in_order[earlier]
                if other.plan.id != one.plan.id and other.start < one.end:
                    found[earlier].append(one)
                    found[place].append(other)
            running.append(place)
    return found


def free_slots(busy: Sequence[Occurrence], span: Span) -> list[Span]:
    """Gaps of half an hour or more between events. `busy` is in order. A span within a day is taken as it is."""
    windows = [span]
    if span.end - span.start >= DAY / 2:
        days = (span.start.date() + DAY * n for n in range((span.end - span.start).days + 2))
        waking = ([datetime.combine(day, hour) for hour in WAKING_HOURS] for day in days)
        windows = [Span(max(first, span.start), min(last, span.end)) for first, last in waking]
    return [slot for window in windows for slot in gaps(busy, window) if slot.end - slot.start >= SHORTEST_SLOT]


def gaps(busy: Sequence[Occurrence], window: Span) -> list[Span]:
    """What the events, which are in order, leave of the window."""
    found, free_from = [], window.start
    for one in busy:
        if one.takes_time and one.start < window.end:
            found.append(Span(free_from, one.start))
            free_from = max(free_from, one.end)
    return [gap for gap in [*found, Span(free_from, window.end)] if gap.start < gap.end]
