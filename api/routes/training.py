"""Importing workouts, and what is computed from them."""

from typing import Annotated

from fastapi import APIRouter, Body, Response

from api.common import CurrentLife, json_reply
from api.uploads import Upload, upload
from features.health.records import Quantity
from panels.health import history, importing, overview, told

router = APIRouter()


@router.post("/upload/workouts")
def import_workouts(life: CurrentLife, file: Annotated[Upload, upload("workout_bytes")]) -> Response:
    result = importing.import_file(life, file.path, file.fields.get("date_order", ""), file.cancel)
    return json_reply(vars(result) | {"questions": [one for one in importing.unit_questions(life) if not one.answer]})


@router.get("/api/training/sources")
def list_sources(life: CurrentLife) -> Response:
    return json_reply({"sources": importing.sources(life), "units": importing.unit_questions(life)})


@router.delete("/api/training/sources")
def remove_source(life: CurrentLife, source: str) -> Response:
    return json_reply({"deleted": importing.remove_source(life, source)})


@router.put("/api/training/units")
def answer_unit(
    life: CurrentLife,
    source: Annotated[str, Body()],
    quantity: Annotated[Quantity, Body()],
    unit: Annotated[str, Body()],
) -> Response:
    importing.answer_unit(life, source, quantity, unit)
    return list_sources(life)


@router.get("/api/training/pattern")
def read_pattern(life: CurrentLife) -> Response:
    return json_reply(overview.training_pattern(life))


@router.get("/api/training/records")
def read_records(life: CurrentLife) -> Response:
    return json_reply(overview.records(life))


@router.get("/api/training/progress")
def read_progress(life: CurrentLife, subject: str) -> Response:
    return json_reply(overview.progress_line(life, subject))


@router.get("/api/training/limits")
def read_limits(life: CurrentLife) -> Response:
    return json_reply({"limits": told.limits_in_force(life)})


@router.get("/api/training/exercises")
def list_exercises(life: CurrentLife) -> Response:
    return json_reply({"exercises": history.last_sets(life)})
