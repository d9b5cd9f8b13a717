"""The plan, routines, and logging in the gym."""

from typing import Annotated

from fastapi import APIRouter, Path, Query, Response
from pydantic import BaseModel, ConfigDict, Field

from features.health.logic.entry import ExerciseName, WorkoutForm, as_json
from features.health.logic.routines import Routine, RoutineLine
from features.health.services import gym, history, programme
from features.shared.web import CurrentContext, json_reply

router = APIRouter(prefix="/api/training")
RoutineId = Annotated[int, Path(ge=1, lt=2**63)]


class SlotEntry(BaseModel):
    model_config = ConfigDict(extra="forbid")

    exercise: ExerciseName
    sets: int | None = Field(default=None, ge=1, le=10)
    reps: int | None = Field(default=None, ge=1, le=100)


class RoutineForm(BaseModel):
    model_config = ConfigDict(extra="forbid")

    name: ExerciseName
    exercises: list[SlotEntry] = Field(min_length=1, max_length=30)

    def as_routine(self, routine_id: int = 0) -> Routine:
        return Routine(
            self.name, tuple(RoutineLine(one.exercise, one.sets, one.reps) for one in self.exercises), routine_id
        )


@router.get("/plan")
def read_plan(context: CurrentContext, days: Annotated[int, Query(ge=1, le=programme.MOST_DAYS)] = 7) -> Response:
    """The plan from tomorrow, as `days`: `date`, `type` (`rest` too), `kind`, `distance_km`, `minutes`, `sets`,
    `summary`, `reasons`.
    """
    return json_reply({"days": programme.as_days(context, days)})


@router.post("/routines")
def add_routine(context: CurrentContext, form: RoutineForm) -> Response:
    """Adds a lifting routine, and returns its `id`."""
    return json_reply({"id": gym.save_routine(context, form.as_routine()).id})


@router.put("/routines/{routine_id}")
def change_routine(context: CurrentContext, routine_id: RoutineId, form: RoutineForm) -> Response:
    """Replaces a routine."""
    return json_reply({"id": gym.save_routine(context, form.as_routine(routine_id)).id})


@router.delete("/routines/{routine_id}")
def delete_routine(context: CurrentContext, routine_id: RoutineId) -> Response:
    """Deletes a routine."""
    gym.delete_routine(context, routine_id)
    return json_reply({"deleted": True})


@router.get("/gym")
def read_gym(context: CurrentContext) -> Response:
    """`today`, `routines` and `exercises`, each with its planned and last sets."""
    return json_reply(gym.offer(context))


@router.get("/gym/exercise")
def read_exercise(context: CurrentContext, name: Annotated[str, Query(min_length=1, max_length=200)]) -> Response:
    """One exercise, with its planned and last sets."""
    return json_reply(gym.exercise(context, name))


@router.post("/gym/{session_id}")
def finish_session(
    context: CurrentContext, session_id: Annotated[str, Path(pattern=r"^\w{6,40}$")], entry: WorkoutForm
) -> Response:
    """Logs a workout. The id is the sender's own, so that it is stored once."""
    return json_reply(as_json(gym.finish(context, session_id, entry), history.units(context)))
