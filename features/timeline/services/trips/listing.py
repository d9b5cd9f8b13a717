"""The trips of a workspace: those that were found, with the user's changes.

Finding reads every payment, so only the Trips page and questions about trips wait for it. All else takes the trips
that were listed last, and `catch_up` lists them again once the writes have paused.
"""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from datetime import date
from threading import Event

from core.errors import NotFound
from features.shared.context import Context
from features.timeline.logic.trips.assembling import FullTrip, assemble
from features.timeline.logic.trips.finding import Findings
from features.timeline.logic.trips.pacing import in_the_background
from features.timeline.logic.trips.trip import PaymentMove, SavedTrip, Trip
from features.timeline.services.trips.finding import findings, stamp_of
from features.timeline.sql import trips as stored
from features.timeline.subjects import TimelineSubject

_Edits = tuple[tuple[SavedTrip, ...], tuple[PaymentMove, ...]]


@dataclass(frozen=True, eq=False)
class TripListing:
    findings: Findings | None = None
    """None until trips have first been looked for."""
    edits: _Edits = ((), ())
    trips: Sequence[FullTrip] = ()
    """Oldest first, with the dismissed ones."""

    @property
    def kept(self) -> list[FullTrip]:
        return [one for one in self.trips if not one.saved.dismissed]


@dataclass
class _ListingState:
    listing: TripListing = TripListing()
    stamp: Hashable = None
    """Of the records that it was found in."""
    seen: Hashable = None
    """The stamp at the last call of `catch_up`."""
    tried: Hashable = None
    was_outdated: bool = False
    """Whether a page may have shown trips that were out of date."""
    awaited: Event = field(default_factory=Event)


def trips_between(context: Context, first: date, last: date) -> list[Trip]:
    """The trips that touch these days, both included, oldest first. It is quick enough for any card."""
    return [one.trip for one in recent_listing(context).kept if one.trip.start <= last and one.trip.end >= first]


def recent_listing(context: Context) -> TripListing:
    """It never waits for the finder, so it may lack the last few writes. The user's own changes are always in it."""
    context = context.confine()
    progress, edits = _progress(context), _edits(context)
    progress.was_outdated |= progress.stamp != stamp_of(context)
    listing = progress.listing
    if not listing.findings or listing.edits == edits:
        return listing
    return _listed(context, "recent trips", listing.findings, edits)


def all_trips(context: Context, dismissed: bool = False) -> list[FullTrip]:
    """Up to date, oldest first."""
    context = context.confine()
    _progress(context).awaited.set()
    return [one for one in _list_again(context).trips if one.saved.dismissed == dismissed]


def trip_on(context: Context, day: date, dismissed: bool = False) -> FullTrip:
    """Trips never overlap, so any of its days names one."""
    if found := [one for one in all_trips(context, dismissed) if one.trip.start <= day <= one.trip.end]:
        return found[-1]
    raise NotFound("There is no trip on that day any more.")


def catch_up(context: Context) -> None:
    """It waits for a call that finds nothing changed, since a run of writes would undo its work each time."""
    context = context.confine()
    progress, stamp = _progress(context), stamp_of(context)
    if stamp != progress.seen:
        progress.seen = stamp
    elif stamp not in (progress.stamp, progress.tried):
        progress.tried = stamp  # so that a failure is not tried again and again
        progress.awaited.clear()
        with in_the_background(progress.awaited):
            _list_again(context)
    if progress.was_outdated and stamp == progress.stamp:
        progress.was_outdated = False
        context.workspace.changed(TimelineSubject.TRIPS)


def _list_again(context: Context) -> TripListing:
    progress, stamp = _progress(context), stamp_of(context)
    listing = _listed(context, "trips", findings(context), _edits(context))
    progress.listing, progress.stamp = listing, stamp
    return listing


def _progress(context: Context) -> _ListingState:
    return context.workspace.cached("trips listed", [], _ListingState)


def _edits(context: Context) -> _Edits:
    def read() -> _Edits:
        with context.workspace.read() as db:
            return tuple(stored.saved(db)), tuple(stored.moves(db))

    return context.workspace.cached("trip edits", [TimelineSubject.TRIPS], read)


def _listed(context: Context, key: str, found: Findings, edits: _Edits) -> TripListing:
    return context.workspace.cached(key, [], lambda: TripListing(found, edits, assemble(found, *edits)), found, edits)
