"""The recipe book: the built-in recipes and the user's own, and which of them this user may eat."""

import threading
from pathlib import Path
from typing import Any

from common.errors import NotFound, Problem
from features.files import Imported
from features.food import amounts, recipes, restrictions, safety, schema_org
from features.food.recipes import OWN, Draft, Recipe
from features.food.restrictions import Rule
from features.food.words import words
from panels import hooks
from panels.life import Life
from store import jobs
from store import kitchen as stored

READ_JOB = "read recipes"


def book(life: Life) -> dict[str, Recipe]:
    def load() -> dict[str, Recipe]:
        # Reading a recipe takes a millisecond, so those that have not changed are kept from the last time.
        read: dict[tuple[int, str], Recipe] = life.workspace.cached("recipes read", [], dict)
        with life.workspace.read() as db:
            rows = stored.recipes(db)
        own = {
            row: read.get(row) or recipes.build(f"{OWN}-{row[0]}", OWN, Draft.model_validate_json(row[1]))
            for row in rows
        }
        read.clear()
        read.update(own)
        return {recipe.id: recipe for recipe in own.values()} | recipes.built_in()

    return life.workspace.cached("recipe book", ["kitchen"], load)


@hooks.opened
def _read_soon(life: Life) -> None:
    with life.workspace.write("jobs") as db:
        jobs.add(db, READ_JOB)


@hooks.job(READ_JOB)
def _read_ahead(life: Life, _job: jobs.Job) -> None:
    book(life)


def get(life: Life, recipe_id: str) -> Recipe:
    if recipe := book(life).get(recipe_id):
        return recipe
    raise NotFound("There is no such recipe.")


def rules(life: Life) -> list[Rule]:
    allergies, diet = tuple(life.profile.allergies), tuple(life.profile.diet)
    return life.workspace.cached("food rules", [], lambda: restrictions.rules(allergies, diet), allergies, diet)


def allowed(life: Life) -> list[Recipe]:
    """The only source of recipes for picks and plans."""
    current = rules(life)
    return [recipe for recipe in book(life).values() if not safety.objection(recipe, current)]


def summary(recipe: Recipe, current: list[Rule]) -> dict[str, Any]:
    return {
        "id": recipe.id,
        "name": recipe.name,
        "kind": recipe.kind,
        "cuisine": recipe.draft.cuisine,
        "minutes": recipe.draft.minutes,
        "protein": recipe.protein if all(line.known for line in recipe.lines) else None,
        "ruled_out": safety.objection(recipe, current),
    }


def search(life: Life, query: str, kind: str, limit: int) -> dict[str, Any]:
    """By name, with those that are ruled out last. `kind` may also be a diet."""
    wanted, current = set(words(query)), rules(life)

    def fits(recipe: Recipe) -> bool:
        if kind and recipe.kind != kind and not (kind in safety.DIETS and kind in safety.diets(recipe)):
            return False
        return all(w in recipe.flavours or any(label.startswith(w) for label in recipe.labels) for w in wanted)

    found = [recipe for recipe in book(life).values() if fits(recipe)]
    found.sort(key=lambda recipe: (bool(safety.objection(recipe, current)), recipe.kind != OWN, recipe.name.casefold()))
    return {
        "recipes": [summary(recipe, current) for recipe in found[:limit]],
        "total": len(found),
        "kinds": [*dict.fromkeys(recipe.kind for recipe in book(life).values()), *safety.DIETS],
    }


def opened(life: Life, recipe_id: str, servings: int | None = None) -> dict[str, Any]:
    recipe, profile = get(life, recipe_id), life.profile
    servings = servings or profile.household_size
    factor, imperial = servings / recipe.draft.servings, profile.units == "imperial"
    as_written, steps = recipe.kind == OWN and factor == 1, recipe.draft.steps
    return summary(recipe, rules(life)) | {
        "draft": recipe.draft,
        "servings": servings,
        "lines": [
            {"text": line.text if as_written else line.scaled(factor, imperial), "known": line.known}
            for line in recipe.lines
        ],
        "steps": steps if recipe.kind == OWN else [amounts.scale_step(step, factor, imperial) for step in steps],
        "diets": safety.diets(recipe),
        "allergens": safety.allergens(recipe),
    }


def _number(life: Life, recipe_id: str) -> int:
    if get(life, recipe_id).kind != OWN:
        raise Problem("A built-in recipe cannot be changed. Save your own copy of it instead.")
    return int(recipe_id.removeprefix(f"{OWN}-"))


def save(life: Life, draft: Draft, recipe_id: str | None = None) -> str:
    with life.workspace.write("kitchen") as db:
        return f"{OWN}-{stored.save_recipe(db, draft, _number(life, recipe_id) if recipe_id else None)}"


def delete(life: Life, recipe_id: str) -> None:
    with life.workspace.write("kitchen") as db:
        stored.delete_recipe(db, _number(life, recipe_id), recipe_id)


def import_file(life: Life, path: Path, cancel: threading.Event | None = None) -> Imported:
    """A recipe with the same name and ingredients as one in the book is a duplicate."""
    with life.workspace.pinned():
        drafts, skipped = life.machine.workers.run(schema_org.read, path, life.limits, cancel=cancel)
        with life.workspace.write("kitchen") as db:
            known = {(recipe.name, *recipe.draft.ingredients) for recipe in book(life).values()}
            new = {key: draft for draft in drafts if (key := (draft.name, *draft.ingredients)) not in known}
            for draft in new.values():
                stored.save_recipe(db, draft)
    book(life)  # read them now, and not when the next card is asked for
    return Imported(len(new), len(drafts) - len(new), skipped)
