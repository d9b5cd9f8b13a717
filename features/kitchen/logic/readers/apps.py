"""Turns a recipe that Mealie, Paprika or Tandoor exported into schema.org's terms. Nextcloud writes those itself."""

from typing import Any

Json = dict[str, Any]


def _name(value: Any) -> str:
    return str((value.get("name") if isinstance(value, dict) else value) or "")


def _names(values: Any) -> str:
    return ", ".join(map(_name, values or []))


def _line(quantity: Any, ingredient: Json) -> str:
    number = f"{round(float(quantity), 3):g}" if quantity and float(quantity) else ""
    named = " ".join(filter(None, [number, _name(ingredient.get("unit")), _name(ingredient.get("food"))]))
    return ", ".join(filter(None, [named, ingredient.get("note")]))


def _mealie_line(ingredient: Json | str) -> str:
    """Until Mealie has parsed a line, all of it is in the note, beside a quantity of 1 that means nothing."""
    if isinstance(ingredient, str):
        return ingredient
    if ingredient.get("food"):
        return _line(ingredient.get("quantity"), ingredient)
    return str(ingredient.get("note") or ingredient.get("original_text") or ingredient.get("display") or "")


def _mealie(recipe: Json) -> Json:
    return {
        "name": recipe.get("name"),
        "recipeYield": recipe.get("recipe_servings") or recipe.get("recipe_yield"),
        "totalTime": recipe.get("total_time"),
        "prepTime": recipe.get("prep_time"),
        "cookTime": recipe.get("perform_time") or recipe.get("cook_time"),
        "recipeCategory": _names(recipe.get("recipe_category")),
        "recipeIngredient": [_mealie_line(ingredient) for ingredient in recipe["recipe_ingredient"]],
        "recipeInstructions": [step["text"] for step in recipe.get("recipe_instructions") or []],
    }


def _paprika(recipe: Json) -> Json:
    return {
        "name": recipe.get("name"),
        "recipeYield": recipe.get("servings"),
        "totalTime": recipe.get("total_time"),
        "prepTime": recipe.get("prep_time"),
        "cookTime": recipe.get("cook_time"),
        "recipeCategory": _names(recipe.get("categories")),
        "recipeIngredient": recipe["ingredients"],
        "recipeInstructions": recipe["directions"],
    }


def _tandoor_line(ingredient: Json) -> str:
    if ingredient.get("is_header"):
        return f"{ingredient.get('note') or _name(ingredient.get('food'))}:"
    return _line(0 if ingredient.get("no_amount") else ingredient.get("amount"), ingredient)


def _tandoor(recipe: Json) -> Json:
    steps = recipe["steps"]
    return {
        "name": recipe.get("name"),
        "recipeYield": recipe.get("servings"),
        "totalTime": round(sum(float(recipe.get(part) or 0) for part in ("working_time", "waiting_time"))),
        "recipeCategory": _names(recipe.get("keywords")),
        "recipeIngredient": [_tandoor_line(ingredient) for step in steps for ingredient in step.get("ingredients", [])],
        "recipeInstructions": [step.get("instruction") or "" for step in steps],
    }


def as_schema_org(value: Json) -> Json | None:
    """None if it is no recipe of these apps. One of the wrong shape raises `TypeError` or its like."""
    if "recipe_ingredient" in value:
        return _mealie(value)
    if "directions" in value and isinstance(value.get("ingredients"), str):
        return _paprika(value)
    return _tandoor(value) if "steps" in value and "working_time" in value else None
