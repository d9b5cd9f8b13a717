"""What a recipe looks like when it is served, from its name and ingredients. The page draws it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from features.kitchen.logic.ingredients import Ingredient
from features.kitchen.logic.recipes import Recipe
from features.kitchen.logic.words import FoodWords, by_phrase, data_file, phrases, words

MOST_PIECES = 4
BED_SHAPES = ("grain", "strand", "tube")
BROTH = "#dfb062"


@dataclass(frozen=True)
class Morsel:
    shape: str
    colour: str


@dataclass(frozen=True)
class Plate:
    dish: str
    bed: Morsel | None
    """The rice, pasta or noodles."""
    sauce: str
    pieces: Sequence[Morsel]
    """Meat and fish first, then the rest by weight."""
    herbs: bool


@cache
def _dishes() -> dict[FoodWords, str]:
    return by_phrase(data_file("plating")["dishes"])


@cache
def _by_name(table: str) -> dict[str, str]:
    entries = data_file("plating")[table].items()
    return {name.strip(): value for names, value in entries for name in names.split(",")}


def _piece(food: Ingredient) -> Morsel | None:
    looks = _by_name("pieces")
    look = looks.get(food.name) or looks.get(food.family) or looks.get(food.aisle)
    return Morsel(*look.split()) if look else None


def _sauce(foods: Sequence[Ingredient]) -> str:
    held = {name for food in foods for name in (food.name, food.family)}
    return next((colour for name, colour in _by_name("sauces").items() if name in held), BROTH)


def _dish(name: str, bed: Morsel | None) -> str:
    subject = re.split(r"(?i)\s(?:with|in|on)\s", name)[0]
    named = [_dishes()[phrase] for _, phrase in phrases(words(subject), _dishes())]
    if named:
        return named[-1]
    return "heap" if bed and bed.shape != "grain" else "plate"


@lru_cache(maxsize=2000)
def plate(recipe: Recipe) -> Plate:
    heaviest_first = sorted(recipe.lines, key=lambda line: -line.grams)
    foods = [line.ingredient for line in heaviest_first if line.ingredient]
    foods.sort(key=lambda food: food.aisle not in ("meat", "fish"))
    seen = list(dict.fromkeys(piece for food in foods if (piece := _piece(food))))
    bed = next((piece for piece in seen if piece.shape in BED_SHAPES), None)
    dish = _dish(recipe.name, bed)
    pieces = [piece for piece in seen if piece.shape not in BED_SHAPES]
    if dish in ("round", "bake", "heap"):  # here an egg is beaten in
        pieces = [piece for piece in pieces if piece.shape != "egg"]
    herbs = any(food.family == "fresh herbs" or food.name == "spring onions" for food in foods)
    return Plate(dish, bed, _sauce(foods), pieces[:MOST_PIECES], herbs)
