"""Gathers the evidence for trips from the other areas, and keeps what was found in it.

Finding reads every payment. Beside a long history, a card therefore takes what was found a moment ago, and
`catch_up` finds again once the writes have paused.
"""

import time
from collections.abc import Hashable
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import cache

from core.bulk import many_records
from core.query import Span
from features.journal import public as journal
from features.money import public as money
from features.schedule import public as schedule
from features.shared.context import Context
from features.timeline.logic.trips import mentions
from features.timeline.logic.trips.descriptors import Descriptor
from features.timeline.logic.trips.evidence import BankPayment, DiaryEntry, DiaryEvent, PlaceMention, TripEvidence
from features.timeline.logic.trips.finding import Findings, find_trips
from features.timeline.subjects import TimelineSubject

SOURCES = (money.MoneySubject.MONEY, schedule.ScheduleSubject.SCHEDULE, journal.JournalSubject.JOURNAL)
QUICK_SECONDS = 0.05
"""Finding that takes no longer is done on the spot."""
AN_IMPORT, TOO_MANY_TO_WAIT_FOR = 50, 20_000
"""In transactions. A card waits for the trips of a new file, unless the history is very long."""
PAUSE_SECONDS = 2


@dataclass
class _Latest:
    findings: Findings | None = None
    inputs: tuple[object, ...] = ()
    """What they were found in."""
    stamp: Hashable = None
    transactions: int = 0
    seconds: float = 0
    descriptors: dict[tuple[str, str], Descriptor] = field(default_factory=dict)
    was_outdated: bool = False
    """Whether a card has shown findings that were out of date."""
    waiting: tuple[Hashable, float] = (None, 0)
    """The stamp that `catch_up` last saw, and since when."""


def findings(context: Context) -> Findings:
    """Up to date, which may take a second or more."""
    context = context.confine()
    inputs = (context.today, context.profile.home_country)
    return context.workspace.cached("trip findings", SOURCES, lambda: _find(context), *inputs)


def recent_findings(context: Context) -> Findings:
    """Quick, and perhaps without the last few writes."""
    context = context.confine()
    latest = _latest(context)
    if latest.findings and latest.stamp == _stamp(context):
        return latest.findings
    count = money.count_transactions(context)
    is_worth_waiting = latest.seconds < QUICK_SECONDS or abs(count - latest.transactions) >= AN_IMPORT
    if is_worth_waiting and count <= TOO_MANY_TO_WAIT_FOR:
        return findings(context)
    latest.was_outdated = True
    return latest.findings or _nothing()


def catch_up(context: Context) -> None:
    context = context.confine()
    latest, stamp, now = _latest(context), _stamp(context), time.monotonic()
    if stamp != latest.waiting[0]:
        latest.waiting = (stamp, now)
    elif stamp != latest.stamp and now - latest.waiting[1] >= PAUSE_SECONDS:
        latest.waiting = (stamp, float("inf"))  # so that a failure is not tried again and again
        findings(context)
    if latest.was_outdated and stamp == latest.stamp:
        latest.was_outdated = False
        context.workspace.changed(TimelineSubject.TRIPS)


@cache
def _nothing() -> Findings:
    return find_trips(TripEvidence(today=1))


def _latest(context: Context) -> _Latest:
    return context.workspace.cached("latest trip findings", [], _Latest)


def _stamp(context: Context) -> Hashable:
    return context.workspace.revision(*SOURCES), context.today, context.profile.home_country


@many_records()
def _find(context: Context) -> Findings:
    latest, stamp, began = _latest(context), _stamp(context), time.thread_time()
    today, country = context.today, context.profile.home_country
    events = context.workspace.cached("trip events", SOURCES[1:2], lambda: _events(context), today)
    mentioned = context.workspace.cached("trip mentions", SOURCES[2:], lambda: _mentions(context))
    inputs = (context.workspace.revision(money.MoneySubject.MONEY), today, country, events, mentioned)
    # Most entries and plans say nothing of a trip, and then the payments need not be read again.
    if not latest.findings or inputs != latest.inputs:
        payments = [BankPayment._make(row) for row in money.all_payments(context)]
        evidence = TripEvidence(today.toordinal(), payments, events, mentioned, country)
        latest.findings, latest.inputs = find_trips(evidence, latest.descriptors), inputs
        latest.seconds = time.thread_time() - began
    latest.stamp, latest.transactions = stamp, money.count_transactions(context)
    return latest.findings


def _events(context: Context) -> list[DiaryEvent]:
    past = Span(datetime(1900, 1, 3), datetime.combine(context.today + timedelta(days=1), datetime.min.time()))
    events = []
    for one in schedule.single_events(context, past):
        first, last = one.start.toordinal(), max(one.start, one.end - timedelta(minutes=1)).toordinal()
        lasts = one.end - one.start > timedelta(hours=24)
        events.append(DiaryEvent(one.plan.id, first, last if lasts else first, one.plan.title, one.plan.place))
    return events


def _mentions(context: Context) -> list[PlaceMention]:
    entries = (DiaryEntry(key, day.toordinal(), text) for key, day, text in journal.dated_texts(context))
    return mentions.places_in_entries(entries)
