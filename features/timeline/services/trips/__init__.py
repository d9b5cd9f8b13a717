"""The trips of a workspace."""

from features.timeline.services.trips.listing import trips_between

__all__ = ["trips_between"]
