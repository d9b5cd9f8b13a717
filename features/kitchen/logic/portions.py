"""What a meal that was logged in a few words holds, with a usual portion for each food whose amount was not said."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from core.language.clauses import find_items
from features.kitchen.logic import amounts
from features.kitchen.logic.food_phrases import foods_in, identify
from features.kitchen.logic.ingredient_lines import read_line
from features.kitchen.logic.ingredients import Ingredient, by_name, named_in
from features.kitchen.logic.nutrition import Estimate
from features.kitchen.logic.recipes import Recipe
from features.kitchen.logic.words import singular, tokens, word_list

BESIDE = re.compile(r"\s(?:with|on|in|over|topped with|followed by|then)\s", re.IGNORECASE)
OCCASION = re.compile(r"\s(?:at|from|for|after|before|while)\s.*", re.IGNORECASE)
# Whoever weighs these on a plate weighs them cooked.
AS_EATEN = {"rice": "cooked rice", "pasta": "cooked pasta", "noodles": "cooked pasta"}


@dataclass(frozen=True)
class Portion:
    name: str
    amount: float = 0
    unit: str = "g"
    """Or `serving`, of a recipe."""
    assumed: bool = True
    estimate: Estimate = field(default_factory=Estimate)


def _parts(text: str) -> Iterator[str]:
    """ "Fish and chips" is one."""
    items, place = find_items(text), 0
    while place < len(items):
        pair = text[items[place].start : items[min(place + 1, len(items) - 1)].stop]
        is_one = any("and" in phrase for phrase, _ in named_in(pair))
        part = pair if is_one else text[items[place]]
        yield from [part] if any("on" in phrase for phrase, _ in named_in(part)) else BESIDE.split(part)
        place += 1 + is_one


def _as_eaten(food: Ingredient) -> Ingredient:
    cooked = by_name().get(f"cooked {food.name}") if food.aisle == "cupboard" else None
    is_dry = food.family in AS_EATEN and food.nutrients and food.nutrients.kcal > 250
    return cooked or (by_name()[AS_EATEN[food.family]] if is_dry else food)


def _portion(food: Ingredient, amount: amounts.Amount | None, changed: Mapping[str, float]) -> Portion:
    eaten = _as_eaten(food)
    said = amount.grams(eaten) if amount else None
    usual = eaten.weights.get("serving", 0) * (amount.value if amount else 1)
    if not amount and "fruit" in food.tags and 70 <= eaten.weights.get("piece", 0) <= 200:
        usual = eaten.weights["piece"]
    grams = changed.get(food.name, said or usual)
    if not eaten.nutrients or not (grams or food.name in changed):
        return Portion(food.name, estimate=Estimate(left_out=(food.name,)))
    edible = 1 if food.aisle == "cans" else eaten.weights.get("edible", 1)
    estimate = Estimate(eaten.nutrients.times(grams * edible / 100), counted=1)
    return Portion(food.name, round(grams), "g", not said and food.name not in changed, estimate)


def of_text(text: str, changed: Mapping[str, float] | None = None) -> list[Portion]:
    """`changed` has the grams that the user set, by name."""
    found = []
    for part in _parts(OCCASION.sub("", text)):
        written = tokens(part)
        food, mentions = identify(written), foods_in(written)
        after = {singular(token) for token in written[mentions[-1].stop :]} if mentions else set()
        if not food or not after <= word_list("plain", "ordinary", "dish_endings") | {","}:
            found.append(Portion(part.strip(), estimate=Estimate(left_out=(part.strip(),))))
        elif mentions[-1].food.name == "salad":  # its leaves say little about a chicken salad
            found += [_portion(mention.food, None, changed or {}) for mention in mentions]
        else:
            found.append(_portion(food, read_line(part).amount, changed or {}))
    return found


def of_recipe(recipe: Recipe, changed: Mapping[str, float] | None = None) -> Portion:
    servings = (changed or {}).get(recipe.name)
    amount = 1 if servings is None else servings
    return Portion(recipe.name, amount, "serving", servings is None, recipe.nutrition.times(amount))


def total(portions: list[Portion]) -> Estimate:
    return sum((portion.estimate for portion in portions), Estimate())
