"""Importing workouts, and what is computed from them."""

from typing import Annotated

from fastapi import APIRouter, Body, Response

from features.health.logic.records import UnitKind
from features.health.services import history, importing, limits, overview
from features.shared.uploads import Upload, upload
from features.shared.web import CurrentContext, json_reply

router = APIRouter()


@router.post("/upload/workouts")
def import_workouts(context: CurrentContext, file: Annotated[Upload, upload("workout_bytes")]) -> Response:
    """Imports an export, with an optional `date_order`. Returns `imported`, `duplicates`, `skipped`, `readings` and
    `questions`.
    """
    result = importing.import_file(context, file.path, file.fields.get("date_order", ""), file.cancel)
    return json_reply(
        vars(result) | {"questions": [one for one in importing.unit_questions(context) if not one.answer]}
    )


@router.get("/api/training/sources")
def list_sources(context: CurrentContext) -> Response:
    """The imported `sources`, and the questions about their `units`."""
    return json_reply({"sources": importing.sources(context), "units": importing.unit_questions(context)})


@router.delete("/api/training/sources")
def remove_source(context: CurrentContext, source: str) -> Response:
    """Deletes the workouts of one source."""
    return json_reply({"deleted": importing.remove_source(context, source)})


@router.put("/api/training/units")
def answer_unit(
    context: CurrentContext,
    source: Annotated[str, Body()],
    quantity: Annotated[UnitKind, Body()],
    unit: Annotated[str, Body()],
) -> Response:
    """Says which unit a source uses: `kg`, `lb`, `km` or `mi`."""
    importing.answer_unit(context, source, quantity, unit)
    return list_sources(context)


@router.get("/api/training/pattern")
def read_pattern(context: CurrentContext) -> Response:
    """`week`, `streak`, `rest_days`, `load`, `by_type`, `sets_per_muscle`, `days` and `weeks` with their `sessions`."""
    return json_reply(overview.training_pattern(context))


@router.get("/api/training/records")
def read_records(context: CurrentContext) -> Response:
    """The best `lifts` and `cardio`, and the `subjects` that can be charted."""
    return json_reply(overview.records(context))


@router.get("/api/training/progress")
def read_progress(context: CurrentContext, subject: str) -> Response:
    """A subject's `title` and `points`, in the user's own units."""
    return json_reply(overview.progress_line(context, subject))


@router.get("/api/training/limits")
def read_limits(context: CurrentContext, source: str = "") -> Response:
    """The `limits` in force, or those of a `source` such as `entry:12`: `key`, `text`, `origin`, `source`, `since`,
    `until`, `meaning`, `understood`, `stops_training`, `allowed`, `asking`.
    """
    return json_reply({"limits": limits.limits_in_force(context, source)})


@router.put("/api/training/limits/{key}")
def reply_to_limit(
    context: CurrentContext,
    key: str,
    reply: Annotated[limits.LimitReply, Body()],
    allowed: Annotated[list[str] | None, Body(max_length=20)] = None,
) -> Response:
    """Lifts or keeps a limit, or lists the workout types that are `allowed` despite it."""
    limits.reply_to(context, key, reply, allowed or [])
    return read_limits(context)


@router.get("/api/training/exercises")
def list_exercises(context: CurrentContext) -> Response:
    """Each exercise as it was last done."""
    return json_reply({"exercises": history.last_sets(context)})
