"""Three picks from a shortlist of six."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from functools import cache, partial

from core import wording
from core.cards import Action, Answer, Card, Choice, Fact, Item
from core.language import timephrases
from core.language.conditions import find_conditions
from core.language.plain import plain
from core.subjects import CoreSubject
from features.health.public import HealthSubject, was_hard
from features.kitchen.logic import picks as scoring
from features.kitchen.logic import plating, safety, wishes
from features.kitchen.logic.flyers.deal import Deal
from features.kitchen.logic.ingredients import Ingredient
from features.kitchen.logic.picks import PICKS, KitchenState, Pick
from features.kitchen.logic.products import match_all
from features.kitchen.logic.restrictions import NO_FOOD
from features.kitchen.logic.wishes import Wish
from features.kitchen.logic.words import words
from features.kitchen.services import guests, meals, pantry, recipe_book
from features.kitchen.services.flyers.deals import current_deals
from features.kitchen.subjects import KitchenSubject
from features.shared.context import Context

SUBJECTS = (
    KitchenSubject.KITCHEN,
    KitchenSubject.MEALS,
    KitchenSubject.FLYERS,
    HealthSubject.WORKOUTS,
    CoreSubject.PROFILE,
)
CHEAP = ("beans", "lentils", "eggs", "tofu", "")
QUESTION = "Which three of these dinners suit the user best tonight?"


def deals(context: Context) -> dict[str, Deal]:
    """By the name of the ingredient. "Chicken with peanut sauce" is no deal for someone allergic to peanuts."""
    rules = recipe_book.rules(context)

    def usable(item: str) -> list[Ingredient]:
        found = match_all(item)
        return [] if found and safety.ruled_out_in(item, rules) else found

    def load() -> dict[str, Deal]:
        matcher = context.workspace.cached("deal matcher", [], lambda: cache(usable), context.today, *rules)
        return scoring.deals_by_ingredient(current_deals(context), matcher)

    return context.workspace.cached("deals by ingredient", [KitchenSubject.FLYERS], load, context.today, *rules)


def suitable_deals(context: Context) -> list[Deal]:
    """Today's deals, without those that an allergy or diet rules out."""
    rules = recipe_book.rules(context)

    def load() -> list[Deal]:
        return [deal for deal in current_deals(context) if not safety.ruled_out_in(deal.item, rules)]

    return list(context.workspace.cached("suitable deals", [KitchenSubject.FLYERS], load, context.today, *rules))


def scored(context: Context, *, tonight: bool, dinners: bool = True) -> list[Pick]:
    """Every dinner, or every other recipe, that the user may eat, best first. Training only bears on tonight."""
    profile, today = context.profile, context.today

    def load() -> list[Pick]:
        situation = KitchenState(
            today,
            deals(context),
            pantry.at_home(context),
            scoring.tastes(profile.likes),
            scoring.tastes(profile.dislikes),
            profile.cooking_minutes,
            meals.last_days(context.workspace, today),
            hard_training=tonight and (was_hard(context, today) or was_hard(context, today - timedelta(days=1))),
            ratings=recipe_book.ratings(context),
        )
        recipes = [recipe for recipe in recipe_book.allowed(context) if recipe.draft.dinner == dinners]
        return scoring.scored(recipes, situation, recipe_book.book(context))

    name = "scored recipes", tonight, dinners
    # The profile itself is an input, since a file edited by hand changes no revision.
    return context.workspace.cached(name, SUBJECTS, load, today, profile.model_dump_json())


def _deal_line(deal: Deal, currency: str) -> str:
    return f"{deal.item}: {scoring.cite_deal(deal, currency)}{f' at {deal.store}' if deal.store else ''}"


def recipe_actions(recipe_id: str, servings: int | None = None) -> list[Action]:
    return [
        Action("Recipe", href=f"#kitchen/recipes/{recipe_id}" + (f"/for/{servings}" if servings else "")),
        Action("Cooked it", "POST", f"/api/recipes/{recipe_id}/cooked", {"servings": servings} if servings else None),
    ]


def _item(pick: Pick, currency: str, servings: int | None, shortfall: Sequence[str] = ()) -> Item:
    recipe = pick.recipe
    used = list({deal.id or deal.item: deal for deal in pick.deals.values()}.values())
    return Item(
        recipe.name,
        recipe.draft.cuisine,
        f"{recipe.draft.minutes} min" if recipe.draft.minutes else "",
        wording.count(len(used), "deal") if used else "",
        "good",
        [*shortfall, *(_deal_line(deal, currency) for deal in used), *pick.reasons],
        recipe_actions(recipe.id, servings),
        {"recipe": recipe.id, "deals": used, "plate": plating.plate(recipe)},
    )


def unclear_restriction(context: Context) -> Card | None:
    """The question to ask before anything is picked, if an allergy or diet was not understood."""
    if not (rule := next((rule for rule in recipe_book.rules(context) if not rule.understood), None)):
        return None
    no_food = {"kind": "restriction", "wording": rule.said, "means": NO_FOOD}
    return Card(
        "clarify",
        f"Which foods does “{wording.shorten(rule.said, 60)}” rule out? LifeOS picks nothing until it knows.",
        actions=[
            Action("Name the foods", href="#kitchen/pantry"),
            Action("It rules out no food", "PUT", "/api/food-meanings", no_food),
        ],
        data={"shortlist": [], "unclear": rule.said},
    )


def _to_buy(pick: Pick, home: frozenset[str]) -> list[str]:
    """Seasonings are taken to be at home."""
    seasonings = pick.recipe.in_aisles("seasonings")
    return [name for name in pick.recipe.needs if name not in home and name not in seasonings]


def _shortfall(pick: Pick, wish: Wish, home: frozenset[str]) -> list[str]:
    """Each way in which a recipe is not what was asked for."""
    found = [f"Not “{said}”" for said in wish.unmet(pick.recipe)]
    if wish.wanted and not wish.uses(pick.recipe):
        found.append(f"Has no {' or '.join(one.said for one in wish.wanted)}")
    if wish.from_pantry and (missing := _to_buy(pick, home)):
        found.append(f"You would need {wording.listing(missing)}")
    return found


def _nearest(context: Context, safe: Sequence[Pick], wish: Wish) -> Answer:
    home = pantry.at_home(context)

    def distance(pick: Pick) -> tuple[float, ...]:
        recipe = pick.recipe
        lacks = bool(wish.wanted) and not wish.uses(recipe)
        is_akin = any(one.is_near(recipe) for one in wish.wanted)
        late = max(0, (recipe.draft.minutes or 60) - wish.minutes) if wish.minutes else 0
        missing = len(_to_buy(pick, home)) if wish.from_pantry else 0
        return len(wish.unmet(recipe)) + lacks * (1 if is_akin else 1.5), missing, late

    near = sorted(safe, key=distance)[:PICKS]
    asked = "; ".join(wish.reading)
    card = Card(
        "food_picks",
        f"No recipe in the book fits all of that ({asked}). The nearest is {near[0].recipe.name}.",
        [_item(pick, context.profile.currency, wish.people, _shortfall(pick, wish, home)) for pick in near],
        data={"shortlist": [], "nearest": [pick.recipe.id for pick in near], "read_as": wish.reading},
        sources=recipe_book.sources(pick.recipe for pick in near),
    )
    return Answer(card, "kitchen")


def _notes(wish: Wish, best: Pick) -> list[Card]:
    notes = [f"Read as: {'; '.join(wish.reading)}."] if wish.reading else []
    if len(used := wish.uses(best.recipe)) < len(wish.wanted) and not wish.any_will_do:
        notes.append(f"No recipe uses them all. The first uses {wording.listing(used)}.")
    if wish.carried:
        said = wording.listing([f"“{rule.said}”" for rule in wish.carried])
        notes.append(f"What you said of {said} still holds.")
    strange = [rule.said for rule in wish.carried if not rule.understood]
    if strange:
        notes.append(f"LifeOS does not know which foods hold {wording.listing(strange)}, so check the ingredients.")
    if wish.unread:
        notes.append(f"LifeOS does not know {wording.listing([f'“{word}”' for word in wish.unread])}, and left it out.")
    if wish.doubted:
        doubted = wording.listing(wish.doubted)
        notes.append(f"LifeOS could not tell whether you want {doubted}. If you do, say “with {doubted}”.")
    if wish.unjudged:
        notes.append(f"LifeOS cannot pick by {wording.listing([f'“{said}”' for said in wish.unjudged])}.")
    is_unsure = wish.unread or strange or wish.doubted or wish.unjudged
    return [Card("caution" if is_unsure else "reading", " ".join(notes))] if notes else []


def _answer(context: Context, six: Sequence[Pick], wish: Wish, names: Sequence[str] = ()) -> Answer:
    """`names` can only reorder the shortlist, and an allergy told meanwhile still counts."""
    current, currency = recipe_book.rules(context), context.profile.currency
    safe = [pick for pick in six if not safety.objection(pick.recipe, current)]
    safe.sort(key=lambda pick: names.index(pick.recipe.name) if pick.recipe.name in names else len(names))
    if not (top := safe[:PICKS]):
        limits = "; ".join(rule.reading for rule in [*current, *wish.rules])
        headline = f"No recipe in the book fits your allergies and diet ({limits}). Add one of your own."
        actions = [Action("Recipes", href="#kitchen/recipes")]
        return Answer(Card("food_picks", headline, actions=actions, data={"shortlist": []}), "kitchen")
    first, others = top[0].recipe.name, " or ".join(pick.recipe.name for pick in top[1:])
    opening = f"The pick {wish.occasion}".strip() if wish.breakfast or wish.occasion else "Tonight's pick"
    shortlist = [recipe_book.summary(pick.recipe, current) for pick in safe]
    cited = [f"deal:{deal.id}" for pick in top for deal in pick.deals.values() if deal.id]
    card = Card(
        "food_picks",
        f"{opening} is {first}." + (f" Or try {others}." if others else ""),
        [_item(pick, currency, wish.people) for pick in top],
        parts=_notes(wish, top[0]),
        data={"shortlist": shortlist, "read_as": wish.reading, "passed": wish.passed},
        sources=[*recipe_book.sources(pick.recipe for pick in safe), *dict.fromkeys(cited)],
    )
    return Answer(card, "kitchen", [Fact(f"{pick.recipe.name}: {pick.brief}", pick.recipe.name) for pick in top])


def _fitting(context: Context, safe: Sequence[Pick], wish: Wish) -> list[Pick]:
    """Of those that meet the wish, the ones that use most of what is at hand."""
    home = pantry.at_home(context)
    fit = [pick for pick in safe if not _shortfall(pick, wish, home)]
    if len(wish.wanted) > 1 and not wish.any_will_do:
        most = max((len(wish.uses(pick.recipe)) for pick in fit), default=0)
        fit = [pick for pick in fit if len(wish.uses(pick.recipe)) == most]
    if wish.cheap:
        fit = [replace(pick, score=pick.score + 3 * len(pick.deals) + 2 * (pick.recipe.main in CHEAP)) for pick in fit]
    return sorted(fit, key=lambda pick: -pick.score)


def is_no_dinner(_: Context, text: str) -> bool:
    """It asks for a snack, a dessert or a drink, and for no meal."""
    named = wishes.WISHES.find(text, "idle.no_dinner")
    is_beside = re.search(
        r"(?i)\b(?:dinner|supper|lunch|tea|cook|with|without|using|no)\b", text[: named[0].start] if named else ""
    )
    return bool(named) and not is_beside


def _supposed(text: str) -> list[str]:
    """Suppositions that ask nothing of a recipe, such as "if it rains"."""
    said = [text[one.where] for one in find_conditions(text) if one.kind == "supposition"]
    return [wording.shorten(one, 40) for one in said if not wishes.read(one).reading]


def _occasion(context: Context, text: str) -> str:
    when = timephrases.find(text, context.now, "future")
    is_later = when and when.span.start.date() > context.today
    told = ["for lunch" if "lunch" in words(text) else "", wording.period(when.span) if when and is_later else ""]
    return " ".join(filter(None, told))


def recommend(
    context: Context, text: str = "", message: str = "", earlier: Sequence[str] = (), passed: Sequence[str] = ()
) -> Answer:
    """`text` is the user's request, with all that it says of guests, foods, time and people.

    Of the rest of its `message`, only what it rules out counts, and of the chat's `earlier` ones, allergies and diets.
    """
    wish = (
        wishes.read(text, {recipe.draft.cuisine for recipe in recipe_book.book(context).values()}) if text else Wish()
    )
    wish.occasion, wish.passed = _occasion(context, text), passed
    wish.unjudged += _supposed(plain(text))
    if message not in ("", text):
        wish.rules = list(dict.fromkeys([*wish.rules, *wishes.read(message).rules]))
    if strange := next((rule for rule in wish.rules if not rule.understood), None):
        headline = f"LifeOS does not know “{strange.said}”. Which foods should it leave out?"
        return Answer(Card("clarify", headline, data={"shortlist": []}), "kitchen")
    if question := unclear_restriction(context):
        return Answer(question, "kitchen")
    held = {rule.tags for rule in [*wish.rules, *recipe_book.rules(context)] if rule.understood}
    for rule in dict.fromkeys([*wishes.standing_rules(earlier), *guests.rules_today(context)]):
        if rule.tags not in held:
            wish.carried.append(rule)
    wish.rules += wish.carried
    safe = scored(context, tonight=True, dinners=not wish.breakfast)
    if wish.rules:
        safe = [pick for pick in safe if not safety.objection(pick.recipe, wish.rules)]
    if not (fit := _fitting(context, safe, wish)) and safe:
        return _nearest(context, safe, wish)
    if passed and not (fit := [pick for pick in fit if pick.recipe.id not in passed]):
        headline = "Those were all the recipes in the book that fit. Ask for something different, or add one."
        return Answer(Card("unknown", headline, actions=[Action("Recipes", href="#kitchen/recipes")]), "kitchen")
    six = scoring.shortlist(fit)
    answer, names = _answer(context, six, wish), list(dict.fromkeys(pick.recipe.name for pick in six))
    choice = Choice(QUESTION, names, PICKS, partial(_answer, context, six, wish)) if len(names) > PICKS else None
    return Answer(answer.card, "kitchen", answer.facts, choice)
