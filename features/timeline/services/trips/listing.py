"""Lists trips."""

from datetime import date

from features.shared.context import Context
from features.timeline.logic.trips.trip import Trip
from features.timeline.sql import trips as stored


def trips_between(context: Context, first: date, last: date) -> list[Trip]:
    """The trips that touch these days, both included, oldest first. It is quick enough for any card."""
    with context.workspace.read() as db:
        kept = [one for one in stored.saved(db) if not one.dismissed]
    trips = [Trip(date.fromordinal(one.first_day), date.fromordinal(one.last_day), one.name) for one in kept]
    return [trip for trip in trips if trip.start <= last and trip.end >= first]
