"""The week's dinners, their shopping list and the pantry."""

from datetime import date
from typing import Annotated

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field, StringConstraints

from core.profile import Money, PhraseList
from features.kitchen.services import pantry, planning, shopping, week
from features.shared.web import CurrentContext, json_reply

router = APIRouter(prefix="/api")


class DayChange(BaseModel):
    recipe: str | None = None
    locked: bool | None = None
    out: bool = False
    leftovers: bool = False


class WeekRequest(BaseModel):
    keep: bool = False
    leftovers: bool = False


class Ticks(BaseModel):
    ticks: dict[Annotated[str, StringConstraints(max_length=400)], bool] = Field(max_length=1000)
    list: str | None = None
    grams: dict[str, Annotated[float, Field(ge=0, le=1e7)]] = Field(default={}, max_length=1000)
    """What the list showed when each was ticked."""


class Extra(BaseModel):
    name: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]


class TypedPrice(Extra):
    price: Money | None


class PantryChange(BaseModel):
    add: PhraseList = []
    remove: PhraseList = []


@router.get("/week")
def read_week(context: CurrentContext) -> Response:
    """The week's `days`, `cautions` and `nutrition`."""
    return json_reply(planning.overview(context))


@router.post("/week")
def plan_week(context: CurrentContext, asked: WeekRequest | None = None) -> Response:
    """Plans the week, and returns it. `keep` fills only the gaps, and `leftovers` cooks once to eat twice."""
    asked = asked or WeekRequest()
    planning.make_plan(context, keep=asked.keep, leftovers=asked.leftovers)
    return json_reply(planning.overview(context) | {"card": week.plan_answer(context).card})


@router.patch("/week/{day}")
def change_day(context: CurrentContext, day: date, change: DayChange) -> Response:
    """Sets a day's recipe, locks it, or makes it a night out or leftovers. Returns the week."""
    if change.out:
        week.set_night_out(context, day)
    elif change.leftovers:
        week.set_leftovers(context, day)
    else:
        week.set_day(context, day, change.recipe, change.locked)
    return read_week(context)


@router.post("/week/{day}/swap")
def swap_day(context: CurrentContext, day: date) -> Response:
    """Picks another dinner, and returns the week."""
    week.swap(context, day)
    return read_week(context)


@router.delete("/week/{day}")
def clear_day(context: CurrentContext, day: date) -> Response:
    """Clears a day, and returns the week."""
    week.clear_day(context, day)
    return read_week(context)


@router.get("/shopping")
def read_shopping(context: CurrentContext) -> Response:
    """The list: `list` (its id), `items`, `text`, `cost` and `check`. Every write to it returns the same."""
    return json_reply(shopping.overview(context))


@router.patch("/shopping/ticks")
def tick(context: CurrentContext, sent: Ticks) -> Response:
    """Ticks or unticks items by name. `grams` holds the amounts that were shown."""
    shopping.tick(context, sent.ticks, sent.list, sent.grams)
    return read_shopping(context)


@router.delete("/shopping/ticks")
def clear_ticked(context: CurrentContext) -> Response:
    """Takes what was ticked off the list."""
    shopping.clear_ticked(context)
    return read_shopping(context)


@router.post("/shopping/extras")
def add_extra(context: CurrentContext, extra: Extra) -> Response:
    """Adds a thing to the list."""
    shopping.add_extra(context, extra.name)
    return read_shopping(context)


@router.delete("/shopping/extras")
def delete_extra(context: CurrentContext, name: str) -> Response:
    """Removes a thing that was added."""
    shopping.delete_extra(context, name)
    return read_shopping(context)


@router.put("/shopping/prices")
def set_price(context: CurrentContext, usual: TypedPrice) -> Response:
    """Sets the usual price of an item's listed amount."""
    shopping.set_price(context, usual.name, usual.price)
    return read_shopping(context)


@router.get("/pantry")
def read_pantry(context: CurrentContext) -> Response:
    """The `pantry`, and its `items` with their amounts."""
    return json_reply(pantry.overview(context))


@router.patch("/pantry")
def change_pantry(context: CurrentContext, change: PantryChange) -> Response:
    """Adds and removes foods, and returns the pantry."""
    pantry.edit(context, change.add, change.remove)
    return read_pantry(context)
