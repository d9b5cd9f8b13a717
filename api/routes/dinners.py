"""The week's dinners, their shopping list and the pantry."""

from datetime import date
from typing import Annotated

from fastapi import APIRouter, Body, Response
from pydantic import BaseModel, Field, StringConstraints

from api.common import CurrentLife, json_reply
from features.profile import Phrases
from panels.kitchen import pantry, shopping, week

router = APIRouter(prefix="/api")


class DayChange(BaseModel):
    recipe: str | None = None
    locked: bool | None = None


class Ticks(BaseModel):
    ticks: dict[Annotated[str, StringConstraints(max_length=400)], bool] = Field(max_length=1000)
    list: str | None = None


class Extra(BaseModel):
    name: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]


class PantryChange(BaseModel):
    add: Phrases = []
    remove: Phrases = []


@router.get("/week")
def read_week(life: CurrentLife) -> Response:
    return json_reply(week.overview(life))


@router.post("/week")
def plan_week(life: CurrentLife, keep: Annotated[bool, Body(embed=True)] = False) -> Response:
    week.make_plan(life, keep=keep)
    return json_reply(week.overview(life) | {"card": week.plan_answer(life).card})


@router.patch("/week/{day}")
def change_day(life: CurrentLife, day: date, change: DayChange) -> Response:
    week.set_day(life, day, change.recipe, change.locked)
    return read_week(life)


@router.post("/week/{day}/swap")
def swap_day(life: CurrentLife, day: date) -> Response:
    week.swap(life, day)
    return read_week(life)


@router.delete("/week/{day}")
def clear_day(life: CurrentLife, day: date) -> Response:
    week.clear_day(life, day)
    return read_week(life)


@router.get("/shopping")
def read_shopping(life: CurrentLife) -> Response:
    return json_reply(shopping.overview(life))


@router.patch("/shopping/ticks")
def tick(life: CurrentLife, sent: Ticks) -> Response:
    shopping.tick(life, sent.ticks, sent.list)
    return read_shopping(life)


@router.delete("/shopping/ticks")
def clear_ticked(life: CurrentLife) -> Response:
    shopping.clear_ticked(life)
    return read_shopping(life)


@router.post("/shopping/extras")
def add_extra(life: CurrentLife, extra: Extra) -> Response:
    shopping.add_extra(life, extra.name)
    return read_shopping(life)


@router.delete("/shopping/extras")
def delete_extra(life: CurrentLife, name: str) -> Response:
    shopping.delete_extra(life, name)
    return read_shopping(life)


@router.patch("/pantry")
def change_pantry(life: CurrentLife, change: PantryChange) -> Response:
    pantry.edit(life, change.add, change.remove)
    return json_reply({"pantry": life.profile.pantry})
