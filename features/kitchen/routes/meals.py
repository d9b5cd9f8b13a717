"""The meal log."""

from datetime import date, datetime
from typing import Annotated

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel, Field

from features.kitchen.logic.meals import Meal, MealKind, kind_at
from features.kitchen.services import meals
from features.shared.web import CurrentContext, PageSize, json_reply

router = APIRouter(prefix="/api/meals")


class MealLine(BaseModel):
    text: str = Field(max_length=2000)
    at: datetime | None = None


class NewMeal(MealLine):
    kind: MealKind | None = None


class MealChange(BaseModel):
    text: str | None = None
    at: datetime | None = None
    kind: MealKind | None = None


@router.get("")
def list_meals(
    context: CurrentContext,
    limit: PageSize = 100,
    q: Annotated[str, Query(max_length=200)] = "",
    on: date | None = None,
) -> Response:
    """`meals` (`id`, `text`, `at`, `kind`, `recipe`) and `total`."""
    return json_reply(meals.listed(context, limit, q, on))


@router.post("")
def add_meal(context: CurrentContext, new: NewMeal) -> Response:
    """Logs a meal as given, and returns it."""
    at = context.local(new.at or context.now)
    return json_reply(meals.add(context, [Meal(new.text, at, new.kind or kind_at(at.time()))])[0])


@router.post("/line")
def add_line(context: CurrentContext, line: MealLine) -> Response:
    """Logs a line that was written `at` that time. Returns `meals` and a `card`."""
    with context.workspace.change() as change:
        logged = meals.log_line(context, line.text, line.at)
    return json_reply({"meals": logged, "card": meals.logged_card(logged, change.id)})


@router.patch("/{meal_id}")
def change_meal(context: CurrentContext, meal_id: int, change: MealChange) -> Response:
    """Changes the fields that are given."""
    return json_reply(meals.change(context, meal_id, change.text, change.at, change.kind))


@router.delete("/{meal_id}")
def delete_meal(context: CurrentContext, meal_id: int) -> Response:
    """Deletes a meal."""
    meals.delete(context, meal_id)
    return json_reply({"deleted": True})
