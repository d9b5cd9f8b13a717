"""Messages that lean on the kitchen's last answer: "something else", "the second one", "and protein?"."""

from core.language import timephrases
from core.language.spans import blanked
from features.kitchen.logic.asking import foods_named, subject_of
from features.kitchen.logic.recipes import Recipe
from features.kitchen.logic.words import QUESTIONS, words
from features.kitchen.services import recipe_book
from features.kitchen.services.nutrition_questions import UNITS
from features.shared.context import Context
from features.shared.tools import LastTurn, Restated

PICKS, RECIPE, NUTRITION = "read recipes picks", "read recipes open", "read nutrition"
PLACES = ("first", "second", "third")
NUTRIENTS = tuple(f"nutrients.{name}" for name in UNITS)


def _is_only(text: str, *lists: str) -> bool:
    return not words(subject_of(text, "following.idle", *lists))


def _shown(context: Context, last: LastTurn) -> list[Recipe]:
    book = recipe_book.book(context)
    ids = [one.get("data", {}).get("recipe") for one in [last.card, *last.card.get("items", ())]]
    return [book[key] for key in ids if key in book]


def after_a_dish(context: Context, text: str, last: LastTurn) -> Restated | None:
    """After picks or a recipe. "It" is the first that was shown."""
    if not (shown := _shown(context, last)):
        return None
    is_picks = "shortlist" in last.card.get("data", {})
    if is_picks and QUESTIONS.has(text, "following.others") and _is_only(text, "following.others"):
        passed = [*last.card["data"].get("passed", ()), *(recipe.id for recipe in shown)]
        return Restated(PICKS, last.request, {"passed": passed})
    places = [f"following.{name}" for name in PLACES]
    named = [recipe for recipe, name in zip(shown, places, strict=False) if QUESTIONS.has(text, name)]
    recipe = (named or shown)[0]
    if QUESTIONS.has(text, *NUTRIENTS, "following.nutrition") and _is_only(text, "nutrition.asking", *places):
        asked = " and ".join(text[where] for where in QUESTIONS.find(text, *NUTRIENTS)) or "nutrition"
        return Restated(NUTRITION, f"{asked} in {recipe.name}")
    if (named or QUESTIONS.has(text, "recipe.asking")) and is_picks and _is_only(text, "recipe.asking", *places):
        return Restated(RECIPE, f"recipe for {recipe.name}")
    return None


def after_nutrition(context: Context, text: str, last: LastTurn) -> Restated | None:
    """Another nutrient of the same thing, or the same of another food."""
    if timephrases.find_all(text, context.now):
        return None
    if (asked := QUESTIONS.find(text, *NUTRIENTS)) and _is_only(text, *NUTRIENTS):
        rest = blanked(last.request, QUESTIONS.find(last.request, *NUTRIENTS))
        return Restated(NUTRITION, f"{' and '.join(text[where] for where in asked)} {rest}")
    if food := _another_food(text):
        nutrients = " and ".join(last.request[where] for where in QUESTIONS.find(last.request, *NUTRIENTS))
        return Restated(NUTRITION, f"{nutrients or 'nutrition'} in {food}")
    return None


def _another_food(text: str) -> str:
    """The food of "and pears?" or "what about pears?"."""
    opening = next(iter(QUESTIONS.find(text, "following.opening")), None)
    food = subject_of(text[opening.stop :], "following.opening") if opening and opening.start == 0 else ""
    is_bare = len(words(food)) <= 4 and not QUESTIONS.has(text, "nutrition.own", "following.orders")
    return food if is_bare and foods_named(food) else ""


def after_a_check(_: Context, text: str, last: LastTurn) -> Restated | None:
    """The limits that the last question named would be lost, so only a plain one is carried on."""
    food = _another_food(text)
    is_plain = last.request.lower().startswith(("can i eat", "can i have")) and "," not in last.request
    return Restated("read limits food", f"can I eat {food}") if food and is_plain else None


def after_a_swap(_: Context, text: str, __: LastTurn) -> Restated | None:
    return Restated("read recipes swap", f"instead of {food}") if (food := _another_food(text)) else None


def after_deals(_: Context, text: str, __: LastTurn) -> Restated | None:
    return Restated("read shopping deals", f"deals on {food}") if (food := _another_food(text)) else None
