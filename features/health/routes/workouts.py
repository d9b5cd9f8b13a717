"""Workouts and body readings: listing, logging, editing and deleting."""

from datetime import date, datetime
from datetime import date as Date
from itertools import islice
from typing import Annotated

from fastapi import APIRouter, Body, Path, Query, Response
from pydantic import BaseModel, ConfigDict

from core.errors import Problem
from features.health.logic.entry import WorkoutForm, as_json
from features.health.logic.records import BodyMeasure, BodyReading
from features.health.services import editing, history
from features.shared.web import CurrentContext, PageSize, json_reply

router = APIRouter(prefix="/api")
Id = Annotated[int, Path(ge=1, lt=2**63)]
SetIndex = Annotated[int, Path(ge=0, lt=10**6)]


class ReadingEntry(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    kind: BodyMeasure
    value: float
    date: Date | None = None


@router.get("/workouts")
def list_workouts(
    context: CurrentContext,
    limit: PageSize = 100,
    offset: Annotated[int, Query(ge=0, lt=10**9)] = 0,
    type: str = "",
    on: date | None = None,
) -> Response:
    """`workouts`, newest first, and `total`."""
    found = [trained for trained in history.log(context) if not type or trained.workout.type == type]
    if on:
        found = [trained for trained in found if trained.day == on]
    units = history.units(context)
    page = islice(reversed(found), offset, offset + limit)
    return json_reply({"workouts": [as_json(trained, units) for trained in page], "total": len(found)})


@router.post("/workouts")
def add_workout(context: CurrentContext, entry: WorkoutForm) -> Response:
    """Logs a workout, and returns it."""
    return json_reply(as_json(editing.enter(context, entry), history.units(context)))


@router.post("/workouts/line")
def log_line(
    context: CurrentContext, text: Annotated[str, Body()], at: Annotated[datetime | None, Body()] = None
) -> Response:
    """Logs a typed line, and returns a `card` with Undo."""
    answer = editing.log_text(context, text, at and context.local(at))
    if answer is None:
        raise Problem("LifeOS found no workout in that. Try “ran 5k in 28 min” or “bench 3x8 at 60kg”.")
    return json_reply({"card": answer.card})


@router.patch("/workouts/{workout_id}")
def change_workout(context: CurrentContext, workout_id: Id, entry: WorkoutForm) -> Response:
    """Changes the fields that are given."""
    return json_reply(as_json(editing.enter(context, entry, workout_id), history.units(context)))


@router.delete("/workouts/{workout_id}")
def delete_workout(context: CurrentContext, workout_id: Id) -> Response:
    """Deletes a workout."""
    editing.delete(context, [workout_id])
    return json_reply({"deleted": True})


@router.delete("/workouts/{workout_id}/sets/{start}/{stop}")
def delete_sets(
    context: CurrentContext,
    workout_id: Id,
    start: SetIndex,
    stop: SetIndex,
    note: Annotated[str, Body(embed=True)] = "",
) -> Response:
    """Deletes a run of sets, and the line `note` from the workout's note."""
    editing.delete_sets(context, workout_id, start, max(start, stop), note)
    return json_reply({"deleted": True})


@router.get("/body")
def list_readings(context: CurrentContext) -> Response:
    """Body weight and sleep, as `readings`."""
    return json_reply({"readings": history.readings(context)})


@router.post("/body")
def add_reading(context: CurrentContext, entry: ReadingEntry) -> Response:
    """Adds a weight in kilograms, or sleep in hours."""
    return json_reply(editing.save_reading(context, BodyReading(entry.date or context.today, entry.kind, entry.value)))


@router.put("/body/{reading_id}")
def change_reading(context: CurrentContext, reading_id: Id, entry: ReadingEntry) -> Response:
    """Replaces a reading."""
    return json_reply(
        editing.save_reading(context, BodyReading(entry.date or context.today, entry.kind, entry.value, reading_id))
    )


@router.delete("/body/{reading_id}")
def delete_reading(context: CurrentContext, reading_id: Id) -> Response:
    """Deletes a reading."""
    editing.delete_reading(context, reading_id)
    return json_reply({"deleted": True})
