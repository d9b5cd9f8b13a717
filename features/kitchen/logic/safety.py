"""The hard filter: which recipes, and which foods in a sentence, an allergy or diet rules out."""

import re
from collections.abc import Sequence
from functools import cache

from features.kitchen.logic import restrictions
from features.kitchen.logic.ingredients import find_foods, major
from features.kitchen.logic.recipes import Recipe, shipped_drafts, shipped_recipe
from features.kitchen.logic.restrictions import Restriction
from features.kitchen.logic.words import singular, tokens

WARNS_BEFORE = re.compile(
    r"\b(?:no|without|avoid|avoiding|skip|allergic to|allergy to|free of|free from)(?: any| all)?$"
)
WARNS_AFTER = ("free", "allergy", "intolerance")
DIETS = ("vegan", "vegetarian", "pescatarian", "gluten-free", "dairy-free", "nut-free")


def objection(recipe: Recipe, rules: Sequence[Restriction]) -> str | None:
    """Why the recipe is ruled out, or None if it is not."""
    for rule in rules:
        if rule.broken_by(recipe.tags) or rule.words & recipe.words:
            parts = [(line.name, line.tags) for line in recipe.lines] + [(a.name, a.tags) for a in recipe.asides]
            culprits = [name for name, tags in parts if rule.broken_by(tags)] + sorted(rule.words & recipe.words)
            return f"Ruled out by “{rule.said}”" + (f": it has {culprits[0]}" if culprits else "")
    if rules and (unknown := next((line for line in recipe.lines if not line.known), None)):
        return f"LifeOS cannot tell what is in “{unknown.wording}”"
    return None


@cache
def _diet_rules() -> list[Restriction]:
    return restrictions.rules([], DIETS)


def diets(recipe: Recipe) -> list[str]:
    return [rule.said for rule in _diet_rules() if not objection(recipe, [rule])]


def allergens(recipe: Recipe) -> list[str]:
    return sorted(restrictions.label(tag) for tag in recipe.tags & major())


@cache
def _recipe_ids_by_name() -> dict[str, str]:
    return {f" {' '.join(tokens(draft.name))} ": recipe_id for recipe_id, (_, draft) in shipped_drafts().items()}


def unsafe_foods(sentence: str, allergies: Sequence[str], diet: Sequence[str]) -> list[str]:
    """The foods and recipes in a sentence that are ruled out. A warning, as in "no peanuts", does not count."""
    return ruled_out_in(sentence, restrictions.rules(allergies, diet))


def ruled_out_in(sentence: str, rules: Sequence[Restriction]) -> list[str]:
    if not rules:
        return []
    unsafe, text = [], f" {' '.join(tokens(sentence))} "
    for name, recipe_id in _recipe_ids_by_name().items():
        if name in text:
            text, recipe = text.replace(name, " it "), shipped_recipe(recipe_id)
            unsafe += [recipe.name] if objection(recipe, rules) else []
    written = text.split()
    said = [singular(token) for token in written]
    found = [
        (mention.start, mention.phrase)
        for mention in find_foods(written)
        if any(rule.broken_by(mention.tags) for rule in rules)
    ]
    found += [(start, (word,)) for start, word in enumerate(said) if any(word in rule.words for rule in rules)]
    for start, phrase in found:
        after = said[start + len(phrase) : start + len(phrase) + 1]
        if not WARNS_BEFORE.search(" ".join(said[max(0, start - 3) : start])) and not set(after) & set(WARNS_AFTER):
            unsafe.append(" ".join(phrase))
    return list(dict.fromkeys(unsafe))
