"""The recipe book."""

from typing import Annotated

from fastapi import APIRouter, Body, Query, Response

from features.kitchen.logic.recipes import RecipeDraft
from features.kitchen.services import meals, recipe_book
from features.shared.uploads import Upload, upload
from features.shared.web import CurrentContext, PageSize, json_reply

router = APIRouter()


@router.get("/api/recipes")
def list_recipes(
    context: CurrentContext, q: Annotated[str, Query(max_length=200)] = "", kind: str = "", limit: PageSize = 200
) -> Response:
    """`recipes`, `total` and `kinds`. `kind` may also be a diet."""
    return json_reply(recipe_book.search(context, q, kind, limit))


@router.get("/api/recipes/{recipe_id}")
def read_recipe(
    context: CurrentContext, recipe_id: str, servings: Annotated[int | None, Query(ge=1, le=200)] = None
) -> Response:
    """A recipe with scaled `lines` and `steps`, `diets`, `allergens`, `ruled_out`, the `nutrition` of a serving,
    `not_estimated`, `cooking`, `stars` and the `plate` that the page draws.
    """
    return json_reply(recipe_book.opened(context, recipe_id, servings))


@router.post("/api/recipes")
def add_recipe(context: CurrentContext, draft: RecipeDraft) -> Response:
    """Adds a recipe, and returns it."""
    return json_reply(recipe_book.opened(context, recipe_book.save(context, draft), draft.servings))


@router.put("/api/recipes/{recipe_id}")
def change_recipe(context: CurrentContext, recipe_id: str, draft: RecipeDraft) -> Response:
    """Replaces a recipe. A built-in one is saved as a copy."""
    return json_reply(recipe_book.opened(context, recipe_book.save(context, draft, recipe_id), draft.servings))


@router.delete("/api/recipes/{recipe_id}")
def delete_recipe(context: CurrentContext, recipe_id: str) -> Response:
    """Deletes one of the user's recipes."""
    recipe_book.delete(context, recipe_id)
    return json_reply({"deleted": True})


@router.post("/api/recipes/{recipe_id}/cooked")
def cooked(
    context: CurrentContext, recipe_id: str, servings: Annotated[int | None, Body(embed=True, ge=1, le=200)] = None
) -> Response:
    """Logs it as eaten, and returns the `meal` and a `card`."""
    with context.workspace.change() as change:
        meal = meals.cooked(context, recipe_id, servings)
    return json_reply({"meal": meal, "card": meals.logged_card([meal], change.id)})


@router.put("/api/recipes/{recipe_id}/rating")
def rate(
    context: CurrentContext, recipe_id: str, stars: Annotated[int | None, Body(embed=True, ge=1, le=5)] = None
) -> Response:
    """Gives it 1 to 5 stars, or null for none."""
    recipe_book.rate(context, recipe_id, stars)
    return json_reply({"stars": stars})


@router.post("/upload/recipes")
def import_recipes(context: CurrentContext, file: Annotated[Upload, upload("recipe_zip_bytes")]) -> Response:
    """Imports a page or an export. Returns `imported`, `duplicates` and `skipped`."""
    return json_reply(recipe_book.import_file(context, file.path, file.cancel))
