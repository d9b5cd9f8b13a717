"""Gathers the evidence for trips from the other areas, and keeps what was found in it."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from datetime import datetime, timedelta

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
from features.timeline.logic.trips.pacing import paced

SOURCES = (money.MoneySubject.MONEY, schedule.ScheduleSubject.SCHEDULE, journal.JournalSubject.JOURNAL)


@dataclass
class _Latest:
    findings: Findings | None = None
    inputs: tuple[object, ...] = ()
    """What they were found in."""
    descriptors: dict[tuple[str, str], Descriptor] = field(default_factory=dict)


def findings(context: Context) -> Findings:
    """Up to date, which may take seconds."""
    context = context.confine()
    return context.workspace.cached("trip findings", SOURCES, lambda: _find(context), stamp_of(context))


def stamp_of(context: Context) -> Hashable:
    """It changes whenever the findings may."""
    return context.workspace.revision(*SOURCES), context.today, context.profile.home_country


@many_records()
def _find(context: Context) -> Findings:
    latest = context.workspace.cached("latest trip findings", [], _Latest)
    today, country = context.today, context.profile.home_country
    events = context.workspace.cached("trip events", SOURCES[1:2], lambda: _events(context), today)
    mentioned = context.workspace.cached("trip mentions", SOURCES[2:], lambda: _mentions(context))
    inputs = (context.workspace.revision(money.MoneySubject.MONEY), today, country, events, mentioned)
    # Most entries and plans say nothing of a trip, and then the payments need not be read again.
    if not latest.findings or inputs != latest.inputs:
        payments = [BankPayment._make(row) for row in paced(money.all_payments(context))]
        evidence = TripEvidence(today.toordinal(), payments, events, mentioned, country)
        latest.findings, latest.inputs = find_trips(evidence, latest.descriptors), inputs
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
