"""The user's changes to trips. A trip that was only found is stored when it is first changed."""

from dataclasses import replace
from datetime import date
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from core import wording
from core.errors import Conflict, NotFound, Problem
from features.shared.context import Context
from features.timeline.logic.trips.assembling import FullTrip
from features.timeline.logic.trips.trip import PaymentMove, SavedTrip
from features.timeline.services.trips.finding import findings
from features.timeline.services.trips.listing import all_trips, trip_on
from features.timeline.sql import trips as stored
from features.timeline.subjects import TimelineSubject

LONGEST_DAYS = 366
TripName = Annotated[str, StringConstraints(strip_whitespace=True, max_length=80)]
TripDay = Annotated[date, Field(ge=date(1900, 1, 1), le=date(2200, 12, 31))]


class NewTrip(BaseModel):
    model_config = ConfigDict(extra="forbid")

    start: TripDay
    end: TripDay
    name: TripName = ""


class TripChange(BaseModel):
    """An empty name gives a trip back the name of its places."""

    model_config = ConfigDict(extra="forbid")

    start: TripDay | None = None
    end: TripDay | None = None
    name: TripName | None = None


def add(context: Context, new: NewTrip) -> FullTrip:
    _check_days(context, new.start, new.end)
    days = (new.start.toordinal(), new.end.toordinal())
    _save(context, SavedTrip(*days, True, *days, new.name))
    return trip_on(context, new.start)


def change(context: Context, day: date, wanted: TripChange) -> FullTrip:
    one = trip_on(context, day)
    start, end, saved = wanted.start or one.trip.start, wanted.end or one.trip.end, one.saved
    if (start, end) != (one.trip.start, one.trip.end):
        _check_days(context, start, end, one)
        saved = _with_days(saved, start.toordinal(), end.toordinal())
    if wanted.name is not None and wanted.name != one.trip.name:
        saved = replace(saved, name=wanted.name)
    _save(context, saved)
    return trip_on(context, start)


def merge(context: Context, day: date, other_day: date) -> FullTrip:
    """The two become one trip, with the days between them."""
    one, other = trip_on(context, day), trip_on(context, other_day)
    if one.trip == other.trip:
        raise Problem("Choose another trip to merge this one with.")
    start, end = min(one.trip.start, other.trip.start), max(one.trip.end, other.trip.end)
    _check_days(context, start, end, one, other)
    both = replace(
        _with_days(one.saved, start.toordinal(), end.toordinal(), other.saved), name=one.saved.name or other.saved.name
    )
    with context.workspace.write(TimelineSubject.TRIPS) as db:
        kept = stored.save(db, both)
        if other.saved.id:
            stored.absorb(db, kept, other.saved.id)
    return trip_on(context, start)


def dismiss(context: Context, day: date) -> None:
    _save(context, replace(trip_on(context, day).saved, dismissed=True))


def restore(context: Context, day: date) -> FullTrip:
    one = trip_on(context, day, dismissed=True)
    _check_days(context, one.trip.start, one.trip.end)
    _save(context, replace(one.saved, dismissed=False))
    return trip_on(context, day)


def move_payment(context: Context, day: date, transaction: int, included: bool) -> FullTrip:
    one = trip_on(context, day)
    payment = next((paid.payment for paid in findings(context).purchases if paid.payment.id == transaction), None)
    if payment is None:
        raise NotFound("There is no such payment. Income and transfers cannot be part of a trip.")
    if included or any(paid.payment.id == transaction for paid in one.payments):
        with context.workspace.write(TimelineSubject.TRIPS) as db:
            stored.move(db, PaymentMove(transaction, payment.fingerprint, stored.save(db, one.saved), included))
    return trip_on(context, day)


def _save(context: Context, trip: SavedTrip) -> None:
    with context.workspace.write(TimelineSubject.TRIPS) as db:
        stored.save(db, trip)


def _with_days(saved: SavedTrip, first: int, last: int, *others: SavedTrip) -> SavedTrip:
    first_claimed = min(first, *(one.first_claimed for one in (saved, *others)))
    last_claimed = max(last, *(one.last_claimed for one in (saved, *others)))
    return replace(
        saved, first_day=first, last_day=last, dated=True, first_claimed=first_claimed, last_claimed=last_claimed
    )


def _check_days(context: Context, start: date, end: date, *own: FullTrip) -> None:
    if end < start:
        raise Problem("A trip cannot end before it starts.")
    if (end - start).days >= LONGEST_DAYS:
        raise Problem("A trip can last a year at most.")
    for other in (one.trip for one in all_trips(context)):
        if other.start <= end and start <= other.end and other not in [one.trip for one in own]:
            since = wording.day(other.start)
            raise Conflict(
                f"These days take in the trip “{other.name}”, from {since}. Merge, trim or dismiss that first."
            )
