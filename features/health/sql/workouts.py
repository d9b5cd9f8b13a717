"""Workouts, the units of the apps they came from, and body readings."""

import json
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime
from sqlite3 import Connection, Row
from typing import Any

from core.db.rows import plain_rows
from features.health.logic.records import BodyReading, Set, UnitKind, Workout

_PLAIN = ("type", "minutes", "km", "effort", "title", "note", "source", "origin", "bare_weight", "bare_distance")
_FLAGS = ("timed", "edited")
_SAVE = (
    f"INSERT OR REPLACE INTO workouts (stamp, id, at, sets, {', '.join(_PLAIN + _FLAGS)})"
    f" VALUES (random(), ?, ?, ?{', ?' * len(_PLAIN + _FLAGS)})"
)


def _workout(row: Row) -> Workout:
    fields: dict[str, Any] = {name: row[name] for name in _PLAIN} | {name: bool(row[name]) for name in _FLAGS}
    return Workout(
        id=row["id"],
        at=datetime.fromisoformat(row["at"]),
        sets=tuple(map(Set._make, json.loads(row["sets"]))),
        **fields,
    )


def save(db: Connection, workout: Workout) -> Workout:
    """Adds a workout that has no id, and replaces one that has."""
    values = [getattr(workout, name) for name in _PLAIN + _FLAGS]
    at = workout.at.isoformat(timespec="seconds")
    cursor = db.execute(_SAVE, (workout.id or None, at, json.dumps(workout.sets), *values))
    return replace(workout, id=cursor.lastrowid or 0)


def delete(db: Connection, ids: Sequence[int]) -> int:
    return db.execute("DELETE FROM workouts WHERE id IN (SELECT value FROM json_each(?))", (json.dumps(ids),)).rowcount


def stamps(db: Connection) -> list[tuple[int, int]]:
    """Each workout's id and stamp, oldest workout first."""
    return plain_rows(db, "SELECT id, stamp FROM workouts ORDER BY at, id")


def with_ids(db: Connection, ids: Sequence[int]) -> list[Workout]:
    query = "SELECT * FROM workouts WHERE id IN (SELECT value FROM json_each(?))"
    return [_workout(row) for row in db.execute(query, (json.dumps(ids),))]


def between(db: Connection, start: datetime, end: datetime) -> list[Workout]:
    """Also those that were edited, since they may have been moved out of the range."""
    query = "SELECT * FROM workouts WHERE at BETWEEN ? AND ? OR edited ORDER BY at, id"
    return [_workout(row) for row in db.execute(query, (start.isoformat(), end.isoformat()))]


def units(db: Connection) -> dict[tuple[str, UnitKind], str]:
    return {(row["source"], row["quantity"]): row["unit"] for row in db.execute("SELECT * FROM workout_units")}


def set_unit(db: Connection, source: str, quantity: UnitKind, unit: str) -> None:
    db.execute("INSERT OR REPLACE INTO workout_units VALUES (?, ?, ?)", (source, quantity, unit))


def forget_units(db: Connection, source: str) -> None:
    db.execute("DELETE FROM workout_units WHERE source = ?", (source,))


def readings(db: Connection) -> list[BodyReading]:
    rows = db.execute("SELECT * FROM body_readings ORDER BY date, id")
    return [BodyReading(date.fromisoformat(row["date"]), row["kind"], row["value"], row["id"]) for row in rows]


def save_reading(db: Connection, reading: BodyReading) -> BodyReading:
    values = (reading.id or None, reading.date.isoformat(), reading.kind, reading.value)
    cursor = db.execute("INSERT OR REPLACE INTO body_readings VALUES (?, ?, ?, ?)", values)
    return replace(reading, id=cursor.lastrowid or 0)


def delete_reading(db: Connection, reading_id: int) -> bool:
    return db.execute("DELETE FROM body_readings WHERE id = ?", (reading_id,)).rowcount > 0
