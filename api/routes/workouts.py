"""Workouts and body readings: listing, logging, editing and deleting."""

from datetime import date as Date
from datetime import datetime
from itertools import islice
from typing import Annotated

from fastapi import APIRouter, Body, Path, Query, Response
from pydantic import BaseModel, ConfigDict

from api.common import CurrentLife, Limit, json_reply
from common.errors import Problem
from features.health.entry import Entry, as_json
from features.health.records import BodyReading, Reading
from panels.health import history, logbook

router = APIRouter(prefix="/api")
Id = Annotated[int, Path(ge=1, lt=2**63)]
Place = Annotated[int, Path(ge=0, lt=10**6)]


class ReadingEntry(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    kind: Reading
    value: float
    date: Date | None = None


@router.get("/workouts")
def list_workouts(
    life: CurrentLife, limit: Limit = 100, offset: Annotated[int, Query(ge=0, lt=10**9)] = 0, type: str = ""
) -> Response:
    found = [trained for trained in history.log(life) if not type or trained.workout.type == type]
    units = history.units(life)
    page = islice(reversed(found), offset, offset + limit)
    return json_reply({"workouts": [as_json(trained, units) for trained in page], "total": len(found)})


@router.post("/workouts")
def add_workout(life: CurrentLife, entry: Entry) -> Response:
    return json_reply(as_json(logbook.enter(life, entry), history.units(life)))


@router.post("/workouts/line")
def log_line(
    life: CurrentLife, text: Annotated[str, Body()], at: Annotated[datetime | None, Body()] = None
) -> Response:
    answer = logbook.log_text(life, text, at and life.local(at))
    if answer is None:
        raise Problem("LifeOS found no workout in that. Try “ran 5k in 28 min” or “bench 3x8 at 60kg”.")
    return json_reply({"card": answer.card})


@router.patch("/workouts/{workout_id}")
def change_workout(life: CurrentLife, workout_id: Id, entry: Entry) -> Response:
    return json_reply(as_json(logbook.enter(life, entry, workout_id), history.units(life)))


@router.delete("/workouts/{workout_id}")
def delete_workout(life: CurrentLife, workout_id: Id) -> Response:
    logbook.delete(life, [workout_id])
    return json_reply({"deleted": True})


@router.delete("/workouts/{workout_id}/sets/{start}/{stop}")
def delete_sets(
    life: CurrentLife, workout_id: Id, start: Place, stop: Place, note: Annotated[str, Body(embed=True)] = ""
) -> Response:
    logbook.delete_sets(life, workout_id, start, max(start, stop), note)
    return json_reply({"deleted": True})


@router.get("/body")
def list_readings(life: CurrentLife) -> Response:
    return json_reply({"readings": history.readings(life)})


@router.post("/body")
def add_reading(life: CurrentLife, entry: ReadingEntry) -> Response:
    return json_reply(logbook.save_reading(life, BodyReading(entry.date or life.today, entry.kind, entry.value)))


@router.put("/body/{reading_id}")
def change_reading(life: CurrentLife, reading_id: Id, entry: ReadingEntry) -> Response:
    return json_reply(
        logbook.save_reading(life, BodyReading(entry.date or life.today, entry.kind, entry.value, reading_id))
    )


@router.delete("/body/{reading_id}")
def delete_reading(life: CurrentLife, reading_id: Id) -> Response:
    logbook.delete_reading(life, reading_id)
    return json_reply({"deleted": True})
