"""The recipe book: the built-in recipes and the user's own, and which of them this user may eat."""

import threading
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from core.db import jobs
from core.errors import NotFound, Problem
from core.files import Imported
from core.subjects import CoreSubject
from features.kitchen.logic import amounts, cooking, plating, recipes, restrictions, safety
from features.kitchen.logic.ingredient_lines import read_line
from features.kitchen.logic.readers import read as reader
from features.kitchen.logic.recipes import OWN, Recipe, RecipeDraft
from features.kitchen.logic.restrictions import Restriction
from features.kitchen.logic.words import words
from features.kitchen.sql import dinners as stored
from features.kitchen.sql import preferences
from features.kitchen.sql.preferences import MeaningKind
from features.kitchen.subjects import KitchenSubject
from features.shared.context import Context

READ_JOB = "read recipes"


def taught(context: Context, kind: MeaningKind = "ingredient") -> dict[str, str]:
    def load() -> dict[str, str]:
        with context.workspace.read() as db:
            return preferences.meanings(db, kind)

    return context.workspace.cached(("food meanings", kind), [KitchenSubject.KITCHEN], load)


def teach(context: Context, kind: MeaningKind, said: str, means: str | None) -> None:
    """Keep what an unknown ingredient is, or what an allergy or diet rules out. None forgets it."""
    if means and kind == "ingredient" and not read_line(means).ingredient:
        raise Problem(f"LifeOS does not know “{means}” either. Name plain foods, as in “sesame seeds and salt”.")
    if means and kind == "restriction" and not restrictions.read(means, is_allergy=False).understood:
        raise Problem(f"LifeOS does not know “{means}” either. Name the foods to avoid, as in “peanuts, sesame”.")
    with context.workspace.write(KitchenSubject.KITCHEN) as db:
        preferences.set_meaning(db, kind, said.lower(), means)


def ratings(context: Context) -> dict[str, int]:
    with context.workspace.read() as db:
        return preferences.ratings(db)


def rate(context: Context, recipe_id: str, stars: int | None) -> None:
    with context.workspace.write(KitchenSubject.KITCHEN) as db:
        preferences.set_rating(db, get(context, recipe_id).id, stars)


def book(context: Context) -> dict[str, Recipe]:
    def load() -> dict[str, Recipe]:
        own, read = _own(context), _already_read(context)
        read.clear()
        read.update(own)
        return {recipe.id: recipe for recipe in own.values()} | recipes.built_in()

    return context.workspace.cached("recipe book", [KitchenSubject.KITCHEN], load)


def some_of_book(context: Context, ids: frozenset[str]) -> dict[str, Recipe]:
    """These recipes, where they exist. After a start, Today need not wait for all the others to be read."""

    def load() -> dict[str, Recipe]:
        own = {recipe.id: recipe for recipe in _own(context, ids).values()}
        return own if ids <= own.keys() else own | recipes.some_built_in(ids)

    return context.workspace.cached("some recipes", [KitchenSubject.KITCHEN], load, ids)


def _already_read(context: Context) -> dict[tuple[int, str], Recipe]:
    """Reading a recipe takes two milliseconds, so those that have not changed are kept from the last time."""
    return context.workspace.cached("recipes read", [], dict, *taught(context).items())


def _own(context: Context, only: frozenset[str] | None = None) -> dict[tuple[int, str], Recipe]:
    known, read = taught(context), _already_read(context)
    with context.workspace.read() as db:
        rows = [row for row in stored.recipes(db) if only is None or f"{OWN}-{row[0]}" in only]
    return {
        row: read.get(row) or recipes.build(f"{OWN}-{row[0]}", OWN, RecipeDraft.model_validate_json(row[1]), known)
        for row in rows
    }


def queue_reading(context: Context) -> None:
    with context.workspace.write(CoreSubject.JOBS) as db:
        jobs.add(db, READ_JOB)


def read_ahead(context: Context, _job: jobs.Job) -> None:
    book(context)


def get(context: Context, recipe_id: str) -> Recipe:
    if recipe := book(context).get(recipe_id):
        return recipe
    raise NotFound("There is no such recipe.")


def named(context: Context, text: str, *, within: bool = False) -> Recipe | None:
    """The recipe of that name or, with `within`, the longest name in the text. The user's own comes first."""

    def load() -> dict[str, Recipe]:
        return {f" {' '.join(words(recipe.name))} ": recipe for recipe in reversed(book(context).values())}

    names, said = context.workspace.cached("recipe names", [KitchenSubject.KITCHEN], load), f" {' '.join(words(text))} "
    if not within:
        return names.get(said) or names.get(said.removeprefix(" a").removeprefix(" the"))
    return names.get(max((name for name in names if name.strip() and name in said), key=len, default=""))


def closest(context: Context, text: str) -> list[Recipe]:
    """Those whose names share the most words with the text."""
    said = set(words(text)) - {"and", "with", "of", "a", "the", "in", "for"}
    sharing = [recipe for recipe in book(context).values() if said & recipe.name_words]
    return sorted(sharing, key=lambda r: (-len(said & r.labels), -len(said & r.name_words), len(r.name_words)))[:8]


def sources(quoted: Iterable[Recipe]) -> list[str]:
    """For a card that shows these."""
    return [f"recipe:{recipe.id.removeprefix(f'{OWN}-')}" for recipe in quoted if recipe.kind == OWN]


def readings(context: Context) -> list[Restriction]:
    """How each allergy and diet was read, even one that rules out nothing."""
    allergies, diet, known = (
        tuple(context.profile.allergies),
        tuple(context.profile.diet),
        taught(context, "restriction"),
    )
    inputs = allergies, diet, *known.items()
    return context.workspace.cached("food rules", [], lambda: restrictions.readings(allergies, diet, known), *inputs)


def rules(context: Context) -> list[Restriction]:
    return [rule for rule in readings(context) if rule.tags or rule.words]


def allowed(context: Context) -> list[Recipe]:
    """The only source of recipes for picks and plans."""
    current = rules(context)
    return [recipe for recipe in book(context).values() if not safety.objection(recipe, current)]


def summary(recipe: Recipe, current: list[Restriction]) -> dict[str, Any]:
    return {
        "id": recipe.id,
        "name": recipe.name,
        "kind": recipe.kind,
        "cuisine": recipe.draft.cuisine,
        "minutes": recipe.draft.minutes,
        "protein": None if recipe.nutrition.left_out else recipe.protein,
        "kcal": None if recipe.nutrition.left_out else round(recipe.nutrition.nutrients.kcal),
        "ruled_out": safety.objection(recipe, current),
        "plate": plating.plate(recipe),
    }


def search(context: Context, query: str, kind: str, limit: int) -> dict[str, Any]:
    """By name, with those that are ruled out last. `kind` may also be a diet."""
    wanted, current = set(words(query)), rules(context)

    def fits(recipe: Recipe) -> bool:
        if kind and recipe.kind != kind and not (kind in safety.DIETS and kind in safety.diets(recipe)):
            return False
        return all(w in recipe.flavours or any(label.startswith(w) for label in recipe.labels) for w in wanted)

    found = [recipe for recipe in book(context).values() if fits(recipe)]
    found.sort(key=lambda recipe: (bool(safety.objection(recipe, current)), recipe.kind != OWN, recipe.name.casefold()))
    return {
        "recipes": [summary(recipe, current) for recipe in found[:limit]],
        "total": len(found),
        "kinds": [*dict.fromkeys(recipe.kind for recipe in book(context).values()), *safety.DIETS],
    }


def opened(context: Context, recipe_id: str, servings: int | None = None) -> dict[str, Any]:
    recipe, profile = get(context, recipe_id), context.profile
    servings = servings or profile.household_size
    factor, imperial = servings / recipe.draft.servings, profile.units == "imperial"
    as_written, steps = recipe.kind == OWN and factor == 1, recipe.draft.steps
    lines = [line.text if as_written else line.scaled(factor, imperial) for line in recipe.lines]
    steps = steps if recipe.kind == OWN else [amounts.scale_step(step, factor, imperial) for step in steps]
    return summary(recipe, rules(context)) | {
        "draft": recipe.draft,
        "servings": servings,
        "lines": [
            {"text": text, "known": line.known, "wording": line.wording, "taught": taught(context).get(line.wording)}
            for text, line in zip(lines, recipe.lines, strict=True)
        ],
        "steps": steps,
        "cooking": cooking.steps(recipe, lines, steps),
        "nutrition": recipe.nutrition.shown,
        "not_estimated": recipe.nutrition.left_out,
        "stars": ratings(context).get(recipe.id),
        "diets": safety.diets(recipe),
        "allergens": safety.allergens(recipe),
    }


def _number(context: Context, recipe_id: str) -> int:
    if get(context, recipe_id).kind != OWN:
        raise Problem("A built-in recipe cannot be changed. Save your own copy of it instead.")
    return int(recipe_id.removeprefix(f"{OWN}-"))


def save(context: Context, draft: RecipeDraft, recipe_id: str | None = None) -> str:
    with context.workspace.write(KitchenSubject.KITCHEN) as db:
        return f"{OWN}-{stored.save_recipe(db, draft, _number(context, recipe_id) if recipe_id else None)}"


def delete(context: Context, recipe_id: str) -> None:
    with context.workspace.write(KitchenSubject.KITCHEN) as db:
        stored.delete_recipe(db, _number(context, recipe_id), recipe_id)


def import_file(context: Context, path: Path, cancel: threading.Event | None = None) -> Imported:
    """A recipe with the same name and ingredients as one in the book is a duplicate."""
    with context.workspace.pinned():
        drafts, skipped = context.machine.workers.run(reader.read, path, context.limits, cancel=cancel)
        with context.workspace.write(KitchenSubject.KITCHEN) as db:
            known = {(recipe.name, *recipe.draft.ingredients) for recipe in book(context).values()}
            new = {key: draft for draft in drafts if (key := (draft.name, *draft.ingredients)) not in known}
            for draft in new.values():
                stored.save_recipe(db, draft)
    book(context)  # read them now, and not when the next card is asked for
    return Imported(len(new), len(drafts) - len(new), skipped)
