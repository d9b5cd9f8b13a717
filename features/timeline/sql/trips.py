"""What the user has said of trips."""

from dataclasses import asdict, astuple
from sqlite3 import Connection

from features.timeline.logic.trips.trip import PaymentMove, SavedTrip


def saved(db: Connection) -> list[SavedTrip]:
    return [SavedTrip(**row) for row in db.execute("SELECT * FROM trips ORDER BY first_day")]


def save(db: Connection, trip: SavedTrip) -> int:
    """Add the trip, or change the one with its id. Returns the id."""
    values = asdict(trip)
    settings = ", ".join(f"{column} = :{column}" for column in values if column != "id")
    query = f"""INSERT INTO trips ({", ".join(values)}) VALUES ({", ".join(f":{column}" for column in values)})
        ON CONFLICT (id) DO UPDATE SET {settings} RETURNING id"""
    return int(db.execute(query, values).fetchone()[0])


def absorb(db: Connection, trip: int, other: int) -> None:
    """Delete the other trip, and hand its moved payments to this one."""
    db.execute("UPDATE trip_moves SET trip = ? WHERE trip = ?", (trip, other))
    db.execute("DELETE FROM trips WHERE id = ?", (other,))


def moves(db: Connection) -> list[PaymentMove]:
    return [PaymentMove(**row) for row in db.execute("SELECT * FROM trip_moves")]


def move(db: Connection, moved: PaymentMove) -> None:
    query = """INSERT INTO trip_moves VALUES (?, ?, ?, ?)
        ON CONFLICT (payment) DO UPDATE SET trip = excluded.trip, included = excluded.included"""
    db.execute(query, astuple(moved))
