"""What the user has said of trips."""

from sqlite3 import Connection

from features.timeline.logic.trips.trip import SavedTrip


def saved(db: Connection) -> list[SavedTrip]:
    return [SavedTrip(**row) for row in db.execute("SELECT * FROM trips ORDER BY first_day")]
