"""Picks for a request, how restrictions were read, what unknown words mean, and nutrition."""

from typing import Annotated

from fastapi import APIRouter, Body, Query, Response
from pydantic import BaseModel, Field, StringConstraints

from features.kitchen.services import nutrition, picks, recipe_book
from features.kitchen.sql.preferences import MeaningKind
from features.shared.web import CurrentContext, json_reply

router = APIRouter(prefix="/api")
FoodText = Annotated[str, StringConstraints(strip_whitespace=True, max_length=300)]


class FoodMeaning(BaseModel):
    kind: MeaningKind
    wording: FoodText
    means: FoodText | None = None


@router.get("/picks")
def read_picks(context: CurrentContext, q: Annotated[str, Query(max_length=500)] = "") -> Response:
    """A `card` of dinners for the request `q`. `data.shortlist` has all six; if it is empty, `data.nearest` has the
    offers.
    """
    return json_reply({"card": picks.recommend(context, q).card})


@router.get("/restrictions")
def read_restrictions(context: CurrentContext) -> Response:
    """Allergies and diets, as `restrictions`: `said`, `reading`, `understood`."""
    taught = recipe_book.taught(context, "restriction")
    found = [
        {
            "said": rule.said,
            "reading": rule.reading,
            "understood": rule.understood,
            "taught": taught.get(rule.said.lower()),
        }
        for rule in recipe_book.readings(context)
    ]
    return json_reply({"restrictions": found})


@router.put("/food-meanings")
def set_meaning(context: CurrentContext, meaning: FoodMeaning) -> Response:
    """Teaches what a wording `means`. Null forgets it."""
    recipe_book.teach(context, meaning.kind, meaning.wording, meaning.means)
    return json_reply(meaning)


@router.get("/nutrition")
def read_nutrition(context: CurrentContext, days: Annotated[int, Query(ge=1, le=nutrition.MOST_DAYS)] = 7) -> Response:
    """`days` with their `meals` and `portions`, `average` and `target`."""
    return json_reply(nutrition.overview(context, days))


@router.patch("/meals/{meal_id}/portions")
def set_portions(
    context: CurrentContext,
    meal_id: int,
    portions: Annotated[dict[str, Annotated[float, Field(ge=0, le=10_000)]], Body(embed=True, max_length=100)],
) -> Response:
    """Sets a meal's portions: each name's grams, or servings of a recipe."""
    nutrition.set_portions(context, meal_id, portions)
    return json_reply({"portions": portions})
