"""The meal log."""

from datetime import datetime
from typing import Annotated

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel, Field

from api.common import CurrentLife, Limit, json_reply
from features.food.meals import Kind, Meal, kind_at
from panels.kitchen import meals

router = APIRouter(prefix="/api/meals")


class Line(BaseModel):
    text: str = Field(max_length=2000)
    at: datetime | None = None


class NewMeal(Line):
    kind: Kind | None = None


class MealChange(BaseModel):
    text: str | None = None
    at: datetime | None = None
    kind: Kind | None = None


@router.get("")
def list_meals(life: CurrentLife, limit: Limit = 100, q: Annotated[str, Query(max_length=200)] = "") -> Response:
    return json_reply(meals.listed(life, limit, q))


@router.post("")
def add_meal(life: CurrentLife, new: NewMeal) -> Response:
    at = life.local(new.at or life.now)
    return json_reply(meals.add(life, [Meal(new.text, at, new.kind or kind_at(at.time()))])[0])


@router.post("/line")
def add_line(life: CurrentLife, line: Line) -> Response:
    logged = meals.log_line(life, line.text, line.at)
    return json_reply({"meals": logged, "card": meals.logged_card(logged)})


@router.patch("/{meal_id}")
def change_meal(life: CurrentLife, meal_id: int, change: MealChange) -> Response:
    return json_reply(meals.change(life, meal_id, change.text, change.at, change.kind))


@router.delete("/{meal_id}")
def delete_meal(life: CurrentLife, meal_id: int) -> Response:
    meals.delete(life, meal_id)
    return json_reply({"deleted": True})
