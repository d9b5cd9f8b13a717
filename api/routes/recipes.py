"""The recipe book."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from api.common import CurrentLife, Limit, json_reply
from api.uploads import Upload, upload
from features.food.recipes import Draft
from panels.kitchen import book, meals

router = APIRouter()


@router.get("/api/recipes")
def list_recipes(
    life: CurrentLife, q: Annotated[str, Query(max_length=200)] = "", kind: str = "", limit: Limit = 200
) -> Response:
    return json_reply(book.search(life, q, kind, limit))


@router.get("/api/recipes/{recipe_id}")
def read_recipe(
    life: CurrentLife, recipe_id: str, servings: Annotated[int | None, Query(ge=1, le=200)] = None
) -> Response:
    return json_reply(book.opened(life, recipe_id, servings))


@router.post("/api/recipes")
def add_recipe(life: CurrentLife, draft: Draft) -> Response:
    return json_reply(book.opened(life, book.save(life, draft), draft.servings))


@router.put("/api/recipes/{recipe_id}")
def change_recipe(life: CurrentLife, recipe_id: str, draft: Draft) -> Response:
    return json_reply(book.opened(life, book.save(life, draft, recipe_id), draft.servings))


@router.delete("/api/recipes/{recipe_id}")
def delete_recipe(life: CurrentLife, recipe_id: str) -> Response:
    book.delete(life, recipe_id)
    return json_reply({"deleted": True})


@router.post("/api/recipes/{recipe_id}/cooked")
def cooked(life: CurrentLife, recipe_id: str) -> Response:
    meal = meals.cooked(life, recipe_id)
    return json_reply({"meal": meal, "card": meals.logged_card([meal])})


@router.post("/upload/recipes")
def import_recipes(life: CurrentLife, file: Annotated[Upload, upload("recipe_bytes")]) -> Response:
    return json_reply(book.import_file(life, file.path, file.cancel))
