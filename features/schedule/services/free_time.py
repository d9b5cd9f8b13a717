"""Answers when the user is free, and which events clash."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, time, timedelta

from core import wording
from core.cards import Answer, Card, Item, Table
from core.language import timephrases
from core.language.plain import plain
from core.language.spans import blanked
from core.language.words import terms
from core.query import Span
from features.schedule.logic import availability, plans
from features.schedule.logic.availability import FREE_WORDS, FreeTimeQuestion
from features.schedule.logic.plans import Occurrence, Plan
from features.schedule.services import calendar
from features.schedule.services.questions import NAMED, OPEN, within_a_year
from features.shared.context import Context

CLASH_DAYS, ROWS = 90, 100


@dataclass(frozen=True)
class _Opening:
    """A window that was asked about, with what is in it."""

    window: Span
    events: Sequence[Occurrence]
    slots: Sequence[Span]
    all_day: Sequence[Plan]
    """The events that cover its day. They take no hours, but the day is not empty."""

    @property
    def day(self) -> str:
        return f"{self.window.start:%A}, {wording.day(self.window.start)}"

    @property
    def hours(self) -> str:
        return wording.listing(list(map(_hours, self.slots)))

    @property
    def taken(self) -> timedelta:
        return sum((min(e.end, self.window.end) - max(e.start, self.window.start) for e in self.events), timedelta())


def _hours(span: Span) -> str:
    return f"{wording.clock(span.start)} to {wording.clock(span.end)}"


def is_of_another(context: Context, text: str) -> bool:
    return availability.is_of_another(plain(text), context.now)


def asks_of_clashes(_: Context, text: str) -> bool:
    return FREE_WORDS.has(text, "asks.any_clash")


def free_slots(context: Context, period: Span | None, text: str = "") -> Answer:
    """`text` is the question, and takes the place of `period`."""
    text = plain(text)
    asked = availability.read(text, context.now) if text else _of_period(context, period)
    if asked.unread:
        question = f"I cannot take “{wording.shorten(asked.unread, 40)}” into account. Which days or hours would do?"
        return Answer(Card("clarify", question), "schedule")
    now = context.now.replace(second=0, microsecond=0)
    windows = [Span(max(one.start, now), one.end) for one in asked.windows if one.end > now]
    if not windows:
        return Answer(Card("unknown", "That time has passed. Name one that is still to come."), "schedule")
    first_day, last_day = (datetime.combine(one.start, time()) for one in (windows[0], windows[-1]))
    events = calendar.between(context, Span(first_day, max(last_day + plans.DAY, *(one.end for one in windows))))
    if asked.beside and not (windows := _beside(windows, events, *asked.beside)):
        question = f"I find no “{asked.beside[1]}” in your schedule then. {asked.beside[0].capitalize()} what time?"
        return Answer(Card("clarify", question), "schedule")
    openings = [_opening(window, events, asked) for window in windows]
    if FREE_WORDS.has(text, "asks.quietest", "asks.busiest") and len(openings) > 1:
        headline = _ranked(openings, FREE_WORDS.has(text, "asks.busiest")) + _all_day_events(openings)
    elif asked.whole and len(openings) > 2:
        headline = _wholly_free(openings, as_weekends=FREE_WORDS.has(text, "days.weekend"))
    else:
        headline = _free_hours(openings, asked) + _all_day_events(openings)
    if FREE_WORDS.has(text, "asks.shared"):
        headline = f"LifeOS knows only your own schedule. {headline}"
    rows = [[one.day, _hours(slot)] for one in openings for slot in one.slots]
    table = Table("Free time", ["Day", "Hours"], rows[:ROWS])
    return Answer(Card("free_slots", headline, table=table, actions=[OPEN]), "schedule")


def _of_period(context: Context, period: Span | None) -> FreeTimeQuestion:
    span = within_a_year(period or calendar.days_from_today(context, 1))
    return FreeTimeQuestion(plans.free_slots([], Span(span.start, max(span.end, span.start + plans.SHORTEST_SLOT))))


def _beside(windows: Sequence[Span], events: Sequence[Occurrence], side: str, word: str) -> list[Span]:
    named = {one.start.date(): one for one in events if set(terms(word)) & set(terms(one.plan.title))}
    return [
        replace(window, start=max(window.start, event.end))
        if side == "after"
        else replace(window, end=min(window.end, event.start))
        for window in windows
        if (event := named.get(window.start.date()))
    ]


def _opening(window: Span, events: Sequence[Occurrence], asked: FreeTimeQuestion) -> _Opening:
    within = [one for one in events if one.plan.kind == "event" and one.start < window.end and window.start < one.end]
    timed = [one for one in within if one.takes_time]
    slots = [slot for slot in plans.gaps(timed, window) if slot.end - slot.start >= asked.length]
    return _Opening(window, timed, slots, [one.plan for one in within if one.plan.all_day])


def _all_day_events(openings: Sequence[_Opening]) -> str:
    first_days: dict[str, datetime] = {}
    for one in openings:
        for plan in one.all_day:
            first_days.setdefault(plan.title, one.window.start)
    named = [title if len(openings) == 1 else f"{title} ({day:%b} {day.day})" for title, day in first_days.items()]
    return f" All day there is {wording.listing(named[:NAMED])}." if named else ""


def _free_hours(openings: Sequence[_Opening], asked: FreeTimeQuestion) -> str:
    """Two days are each told. Of more, the first with room is, and how many others have some."""
    needed = f"{wording.number(asked.length / timedelta(hours=1), 2)} h"
    gap = "half hour" if asked.length == plans.SHORTEST_SLOT else f"stretch of {needed}"
    with_room = [one for one in openings if one.slots]
    if not with_room:
        taken = list(dict.fromkeys(event.plan.title for one in openings for event in one.events))
        return f"You have no free {gap} then{f', because of {wording.listing(taken[:NAMED])}' if taken else ''}."
    told = [
        f"On {one.day} you are free from {one.hours}." if one.slots else f"On {one.day} you have no free {gap}."
        for one in (openings if len(openings) <= 2 else with_room[:1])
    ]
    if len(openings) > 2 and (others := with_room[1:]):
        days = [f"{day:%A}" for day in dict.fromkeys(one.window.start.date() for one in others)]
        named = wording.listing(days) if len(openings) <= 7 else wording.count(len(days), "more day")
        told.append(f"There is room on {named} too.")
    return " ".join(told)


def _wholly_free(openings: Sequence[_Opening], as_weekends: bool) -> str:
    """A birthday, or anything else that comes every year, leaves its day free."""
    free = [one for one in openings if not one.events and all(plan.is_yearly for plan in one.all_day)]
    if as_weekends:
        days = {one.window.start.date() for one in free}
        if saturday := next((day for day in sorted(days) if day + plans.DAY in days), None):
            return f"Your next weekend with nothing in it starts on Saturday, {wording.day(saturday)}."
        free = []
    if not free:
        return f"None is wholly free up to {openings[-1].day}."
    named = [f"{one.window.start:%A} {one.window.start:%b} {one.window.start.day}" for one in free[:7]]
    return f"You have nothing from {_hours(openings[-1].window)} on {wording.listing(named)}."


def _ranked(openings: Sequence[_Opening], busiest: bool) -> str:
    taken = (max if busiest else min)(one.taken for one in openings)
    if busiest and not taken:
        return "You have no events on any of those days."
    days = [one.day for one in openings if one.taken == taken]
    hours = f"{wording.number(taken / timedelta(hours=1))} h of events" if taken else "no events"
    others = (
        f" So {'has' if len(days) == 2 else 'have'} {wording.count(len(days) - 1, 'other day')}." if days[1:] else ""
    )
    return f"The {'busiest' if busiest else 'quietest'} day is {days[0]}, with {hours}.{others}"


def clashes(context: Context, period: Span | None, text: str = "") -> Answer:
    """Of the events that `text` names, or of all. With a clock time, it asks what a new event would run into."""
    times = timephrases.find_all(text, context.now, "future")
    if any(phrase.has_time for phrase in times):
        return free_slots(context, period, text)
    span = within_a_year(period or Span(context.now, calendar.days_from_today(context, CLASH_DAYS).end))
    during = wording.period(span) if period else f"in the next {CLASH_DAYS} days"
    events = [one for one in calendar.between(context, span) if not one.plan.done]
    said = set(terms(blanked(text, [*(phrase.where for phrase in times), *FREE_WORDS.find(text, "asks.clashing")])))
    named = {one.plan.title for one in events if said & set(terms(one.plan.title))}
    if named:
        during = f"with {wording.listing(sorted(named)[:NAMED])} {during}"
    items = [
        Item(
            f"{one.plan.title} and {other.plan.title}",
            f"{other.start:%A}, {wording.day(other.start)} from {_hours(Span(other.start, min(one.end, other.end)))}",
            tone="warn",
        )
        for one, others in zip(events, plans.all_clashes(events), strict=True)
        for other in others
        if (one.start, one.plan.id) < (other.start, other.plan.id)
        and (not named or named & {one.plan.title, other.plan.title})
    ]
    headline = f"No events overlap {during}."
    if items:
        first = f"{items[0].title} overlap on {items[0].detail}."
        headline = f"You have {wording.count(len(items), 'clash', 'clashes')} {during}. {first}"
    return Answer(Card("clashes", headline, items[:ROWS] if items[1:] else (), actions=[OPEN]), "schedule")
