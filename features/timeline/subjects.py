"""The parts of Timeline's data that caches and open pages follow."""

from core.subjects import Subject


class TimelineSubject(Subject):
    TRIPS = "trips"
