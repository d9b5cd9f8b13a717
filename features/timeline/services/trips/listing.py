"""The trips of a workspace: those that were found, with the user's changes."""

from datetime import date

from core.errors import NotFound
from features.shared.context import Context
from features.timeline.logic.trips.assembling import FullTrip, assemble
from features.timeline.logic.trips.finding import Findings
from features.timeline.logic.trips.trip import Trip
from features.timeline.services.trips.finding import findings, recent_findings
from features.timeline.sql import trips as stored
from features.timeline.subjects import TimelineSubject


def trips_between(context: Context, first: date, last: date) -> list[Trip]:
    """The trips that touch these days, both included, oldest first. It is quick enough for any card."""
    return [one.trip for one in recent_trips(context) if one.trip.start <= last and one.trip.end >= first]


def recent_trips(context: Context) -> list[FullTrip]:
    """Quick, and perhaps without the last few payments."""
    return [one for one in _assembled(context, recent_findings(context)) if not one.saved.dismissed]


def all_trips(context: Context, dismissed: bool = False) -> list[FullTrip]:
    """Up to date, oldest first."""
    return [one for one in _assembled(context, findings(context)) if one.saved.dismissed == dismissed]


def trip_on(context: Context, day: date, dismissed: bool = False) -> FullTrip:
    """Trips never overlap, so any of its days names one."""
    if found := [one for one in all_trips(context, dismissed) if one.trip.start <= day <= one.trip.end]:
        return found[-1]
    raise NotFound("There is no trip on that day any more.")


def _assembled(context: Context, found: Findings) -> list[FullTrip]:
    def compute() -> list[FullTrip]:
        with context.workspace.read() as db:
            return assemble(found, stored.saved(db), stored.moves(db))

    return context.workspace.cached("trips", [TimelineSubject.TRIPS], compute, found)
