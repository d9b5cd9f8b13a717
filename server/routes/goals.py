"""Goals of every kind that an area declares."""

from typing import Annotated, Any

from fastapi import APIRouter, Body, Response

from features.shared import goals
from features.shared.context import Context
from features.shared.goals import Goal
from features.shared.web import CurrentContext, json_reply

router = APIRouter(prefix="/api/goals")
GoalFields = Annotated[dict[str, Any], Body()]


def _shown(context: Context, goal: Goal[Any]) -> dict[str, object]:
    common = {"id": goal.id, "kind": goal.kind, "name": goal.name, "started": goal.started, "date": goal.date}
    return {**common, **goal.target.model_dump(), "progress": goals.progress_of(context, goal)}


@router.get("")
def list_goals(context: CurrentContext, kind: str = "") -> Response:
    """The `goals` with their `progress`. `kind` may list several, with commas between."""
    found = goals.all_goals(context, *filter(None, kind.split(",")))
    kinds = sorted(context.machine.areas.goal_kinds)
    return json_reply({"goals": [_shown(context, goal) for goal in found], "kinds": kinds})


@router.post("")
def add_goal(context: CurrentContext, fields: GoalFields) -> Response:
    """Adds a goal of a `kind`: `saving` (`amount`, optional `saved`), `race` (`distance_km`, `date`), `lift`
    (`exercise`, `weight_kg`) or `fitness` (`workouts_per_week`). Any may have a `name` and a `date`.
    """
    return json_reply(_shown(context, goals.add_goal(context, str(fields.pop("kind", "")), fields)))


@router.patch("/{goal}")
def change_goal(context: CurrentContext, goal: int, changes: GoalFields) -> Response:
    """Changes the fields that are given."""
    return json_reply(_shown(context, goals.change_goal(context, goal, changes)))


@router.delete("/{goal}")
def remove_goal(context: CurrentContext, goal: int) -> Response:
    """Deletes a goal."""
    goals.remove_goal(context, goal)
    return json_reply({"deleted": goal})
