"""Answers about foods and recipes, from the user's own words: how is it made, may I eat it, is it on sale."""

import re
from collections.abc import Sequence

from core import wording
from core.cards import Action, Answer, Card, Item, Table
from core.language import timephrases
from core.language.clauses import find_items
from core.language.negation import find_negations
from core.language.spans import blanked
from features.kitchen.logic import restrictions, safety, swaps, wishes
from features.kitchen.logic.asking import foods_named, subject_of
from features.kitchen.logic.flyers.deal import Deal
from features.kitchen.logic.food_names import Term, ordinary_words
from features.kitchen.logic.food_phrases import foods_in
from features.kitchen.logic.food_terms import find_terms
from features.kitchen.logic.ingredient_lines import read_line
from features.kitchen.logic.ingredients import Ingredient
from features.kitchen.logic.picks import cite_deal
from features.kitchen.logic.products import match_all
from features.kitchen.logic.restrictions import Restriction, label
from features.kitchen.logic.words import QUESTIONS, tokens, words
from features.kitchen.services import picks, recipe_book, shopping
from features.shared.context import Context

SHOWN = 4
CHECK_LABEL = "Check the label, since brands differ."
HOLDS = (
    re.compile(r"(?i)(?:does|do) (?!i |we )(?P<food>.+?) (?:have|contain) (?P<part>.+?)(?: in (?:it|them))?"),
    re.compile(r"(?i)(?:is|are) there (?P<part>.+?) in (?P<food>.+)"),
)


def _answer(kind: str, headline: str, **more: object) -> Answer:
    return Answer(Card(kind, headline, **more), "kitchen")  # type: ignore[arg-type]


def open_recipe(context: Context, text: str) -> Answer:
    """ "How do I make ...?" Only a recipe whose name has every word that was asked for is opened."""
    if QUESTIONS.has(text, "recipe.book"):
        headline = f"Your recipe book has {wording.count(len(recipe_book.book(context)), 'recipe')}."
        return _answer("recipes", headline, actions=[Action("Open the book", href="#kitchen/recipes")])
    asked = subject_of(text, "recipe.asking")
    if not words(asked):
        return _answer("clarify", "Which dish would you like the recipe for?")
    wish, by_name = wishes.read(text), recipe_book.named(context, text, within=True)
    if not by_name and (wish.rules or wish.conditions or re.search(r"(?i)\brecipes? (?:with|using|that)\b", text)):
        return picks.recommend(context, text)
    close = recipe_book.closest(context, asked)
    wanted = set(words(asked)) - (ordinary_words() - {word for food in foods_named(asked) for word in words(food.name)})
    exact = [recipe for recipe in close if wanted and wanted <= recipe.labels]
    if not by_name and exact and _is_one_ingredient(asked):
        headline = f"Your recipe book has nothing for plain {asked}, but it has these dishes with it."
        items = [Item(other.name, actions=picks.recipe_actions(other.id)[:1]) for other in exact[:3]]
        return _answer("unknown", headline, items=items, sources=recipe_book.sources(exact[:3]))
    if not (recipe := by_name or next(iter(exact), None)):
        nearest = f" The nearest {'is' if len(close) == 1 else 'are'} below." if close else ""
        return _answer(
            "unknown",
            f"Your recipe book has no “{wording.shorten(asked, 60)}”.{nearest}",
            items=[Item(other.name, actions=picks.recipe_actions(other.id)[:1]) for other in close[:3]],
            actions=[Action("Add or import it", href="#kitchen/recipes")],
            sources=recipe_book.sources(close[:3]),
        )
    shown = recipe_book.opened(context, recipe.id, wish.people)
    others = [other for other in exact if other is not recipe][:3]
    takes = f" takes {recipe.draft.minutes} minutes and" if recipe.draft.minutes else ""
    objection = shown["ruled_out"] or safety.objection(recipe, wish.rules)
    warning = f" {objection}." if objection else ""
    lines = [line["text"] for line in shown["lines"]]
    return _answer(
        "recipe",
        f"{recipe.name}{takes} needs {wording.listing(list(recipe.needs)[:12])}.{warning}",
        items=[Item(f"Ingredients for {shown['servings']}", reasons=lines), Item("Steps", reasons=shown["steps"])],
        actions=[
            Action("Cook it step by step", href=f"#kitchen/recipes/{recipe.id}/cook/{shown['servings']}"),
            *picks.recipe_actions(recipe.id),
            *(Action(other.name, href=f"#kitchen/recipes/{other.id}") for other in others),
        ],
        data={"recipe": recipe.id},
        sources=recipe_book.sources([recipe, *others]),
    )


def _is_one_ingredient(asked: str) -> bool:
    foods = foods_named(asked)
    return len(words(asked)) == len(foods) == 1 and foods[0].aisle in ("cupboard", "produce", "dairy")


def asks_leave(_: Context, text: str) -> bool:
    """It opens with "can I eat", which the meal log cannot answer."""
    opens = re.match(r"(?:can|may) (?:i|we) (?:still |safely )?eat ", text)
    return bool(opens and (foods_named(text) or QUESTIONS.has(text, "eat.other_matters")))


def is_no_check(context: Context, text: str) -> bool:
    """It asks how to keep a food, when or how often to eat it, or what an animal may. An allergy still answers."""
    if not QUESTIONS.has(text, "eat.other_matters") or _limits_in(text):
        return False
    return not any(rule.broken_by(food.tags) for rule in recipe_book.rules(context) for food in foods_named(text))


def _holds(context: Context, text: str) -> Answer | None:
    """For "does pesto have nuts?" and "is there egg in mayonnaise?"."""
    if not (match := next(filter(None, (form.fullmatch(text.strip(" ?.!")) for form in HOLDS)), None)):
        return None
    part, food = subject_of(match["part"], "eat.holding"), subject_of(match["food"], "eat.holding")
    rule = restrictions.read(part, is_allergy=True)
    if not rule.understood or not any(term.is_known for term in find_terms(part)):
        return None
    if recipe := recipe_book.named(context, food):
        verb = "Yes, your recipe for {} has" if safety.objection(recipe, [rule]) else "No, your recipe for {} has no"
        return _answer("food_check", f"{verb.format(recipe.name)} {part}.", sources=recipe_book.sources([recipe]))
    line = read_line(food, recipe_book.taught(context))
    if rule.broken_by(line.tags):
        return _answer("food_check", f"Yes, {food} commonly holds {part}.", data={"safe": False})
    if not line.ingredient or "vague" in line.tags or line.ingredient.aisle == "dishes":
        return _cannot_tell(food)
    return _answer("food_check", f"LifeOS knows of no {part} in {food}. {CHECK_LABEL}")


def _cannot_tell(food: str) -> Answer:
    headline = f"LifeOS cannot tell what is in “{wording.shorten(food, 60)}”, so check its label or ask the cook."
    return _answer("unknown", headline, data={"safe": None})


def _limits_in(text: str) -> list[Term]:
    """Those that a question states or asks about. The "vegan" of "vegan cheese" only describes the food."""

    def describes(term: Term) -> bool:
        after = tokens(re.sub(r"(?i)^[ -]free\b", "", text[term.where.stop :]))
        return term.verdict != "allergy" and any(mention.start == 0 for mention in foods_in(after))

    terms = find_terms(text)
    return [term for term in terms if (term.is_diet or term.verdict in ("allergy", "refusal")) and not describes(term)]


def can_eat(context: Context, text: str) -> Answer:
    """ "Can I eat ...?" A limit that the question itself names counts too. In doubt the answer is never yes."""
    if question := picks.unclear_restriction(context):
        return Answer(question, "kitchen")
    if held := _holds(context, text):
        return held
    text = re.sub(r"(?i)^can (?:my|our) \w+ (?=eat|have|drink)", "can I ", text)
    limits = _limits_in(text)
    named = [restrictions.read(text[term.where], is_allergy=term.verdict == "allergy") for term in limits]
    rules = [*recipe_book.rules(context), *named]
    asked = subject_of(
        re.sub(r"(?i)(?<= )[ -]free\b", "", blanked(text, [term.where for term in limits])), "eat.asking"
    )
    if (
        not foods_named(asked)
        and (limits or QUESTIONS.has(text, "eat.open"))
        and ordinary_words().issuperset(words(asked))
    ):
        return picks.recommend(context, text)  # "what can I eat?"
    if not words(asked):
        readings = [f"{rule.said} ({rule.reading})" for rule in rules]
        return _answer(
            "clarify", f"Which food? LifeOS would check it against {wording.listing(readings) or 'nothing'}."
        )
    if not rules:
        headline = f"You have set no allergies or diet, so nothing that LifeOS knows of rules out {asked}."
        return _answer("food_check", headline, actions=[Action("Set them", href="#settings")])
    items = [asked[where] for where in find_items(asked)]
    if len(items) < 2 or recipe_book.named(context, asked):
        return _check(context, asked, rules)
    cards = [_check(context, food, rules).card for food in [*items, asked]]
    # The worst verdict stands. The whole is checked too, since "fish and chips" holds more than its parts.
    refused = [card for card in cards if card.data["safe"] is False]
    doubted = [card for card in cards[:-1] if card.data["safe"] is None]
    if not (refused or doubted):
        return _fits(asked, rules, CHECK_LABEL)
    return Answer((refused or doubted)[0], "kitchen")


def _fits(food: str, rules: Sequence[Restriction], note: str) -> Answer:
    avoided = "; ".join(rule.reading for rule in rules)
    headline = f"Yes, as far as LifeOS knows: {food} fits your limits ({avoided}). {note}".strip()
    return _answer("food_check", headline, data={"safe": True})


def _check(context: Context, asked: str, rules: Sequence[Restriction]) -> Answer:
    if recipe := recipe_book.named(context, asked):
        objection = safety.objection(recipe, rules)
        headline = (
            f"No. {objection}." if objection else f"Yes, your recipe for {recipe.name} has nothing that you avoid."
        )
        return _answer("food_check", headline, data={"safe": not objection}, sources=recipe_book.sources([recipe]))
    line = read_line(asked, recipe_book.taught(context))
    if broken := next((rule for rule in rules if rule.broken_by(line.tags) or rule.words & set(words(asked))), None):
        causes = wording.listing(sorted({label(tag) for tag in broken.tags & line.tags})[:3])
        verb = "commonly holds" if "blend" in line.tags else "counts as"
        why = f", since it {verb} {causes}" if causes and words(causes) != words(asked) else ""
        return _answer("food_check", f"No. “{broken.said}” rules out {asked}{why}.", data={"safe": False})
    if not line.ingredient or "vague" in line.tags or line.ingredient.aisle == "dishes":
        return _cannot_tell(asked)
    return _fits(asked, rules, CHECK_LABEL if "blend" in line.tags else "")


def substitute(context: Context, text: str) -> Answer:
    """ "What can I use instead of ...?" """
    if not QUESTIONS.has(text, "swap.asking") and wishes.read(text).reading:
        return picks.recommend(context, text)
    cue = next((where for where in QUESTIONS.find(text, "swap.before") if foods_named(text[where.stop :])), None)
    if not (foods := foods_named(text[cue.stop :] if cue else text)):
        return _answer("clarify", "Which ingredient do you want to replace? LifeOS found none that it knows.")
    scope = next((text[one.scope] for one in find_negations(text) if cue and one.cue.start == cue.start), "")
    listed = foods_named(re.split(r"(?i)\b(?:in|for|when|to|with|on)\b", scope)[0])
    if len(listed) < 2:
        return _swap(context, text, cue, foods[0])
    cards = [_swap(context, text, cue, food).card for food in listed[:SHOWN]]
    return _answer("swap", " ".join(card.headline for card in cards))


def _swap(context: Context, text: str, cue: slice | None, food: Ingredient) -> Answer:
    diets = [rule for rule in wishes.read(text).rules if rule.said not in " ".join(words(food.name)) + food.name]
    options = swaps.swaps(food, [*recipe_book.rules(context), *diets])
    offered = _offered(text, cue, food, options)
    if not (options := options[:SHOWN]):
        return _answer("unknown", f"LifeOS knows nothing that can stand in for {food.name} and that you can eat.")
    others = f" Or try {' or '.join(option.split(',')[0] for option in options[1:])}." if options[1:] else ""
    headline = f"{offered}In place of {food.name}, use {options[0]}.{others}"
    return _answer("swap", headline, items=[Item(one) for one in options])


def _offered(text: str, cue: slice | None, food: Ingredient, options: Sequence[str]) -> str:
    """A verdict on the stand-in that a question such as "can I use oil instead of butter?" names."""
    if not QUESTIONS.has(text, "swap.offering"):
        return ""
    before, after = (text[: cue.start], text[cue.stop :]) if cue else (text, "")
    offering = next(iter(QUESTIONS.find(after, "swap.offering")), None)  # "out of butter, can I use oil?"
    others = [one for one in foods_named(f"{before} {after[offering.stop :] if offering else ''}") if one != food]
    if not others:
        return ""
    fitting = next((option for option in options if set(words(others[0].name)[-1:]) <= set(words(option))), None)
    if options and fitting == options[0]:
        return "Yes. "
    return f"Yes: {fitting}. " if fitting else f"LifeOS does not list {others[0].name} as a stand-in that suits you. "


def is_no_grocery(context: Context, text: str) -> bool:
    """It looks for a bargain on something that is no food, and that no flyer lists."""
    asked = subject_of(text, "deals.asking")
    if (
        QUESTIONS.has(text, "deals.listed", "deals.flyers")
        or foods_named(asked)
        or any(term.is_known for term in find_terms(asked))
    ):
        return False
    strange = set(words(asked)) - ordinary_words()
    return bool(strange) and not any(_is_about(deal, asked) for deal in picks.suitable_deals(context))


def on_sale(context: Context, text: str) -> Answer:
    """This week's deals that the user can eat: all, those on the list, or those on a food or a kind of food."""
    deals, currency = picks.suitable_deals(context), context.profile.currency
    if not deals:
        return _answer(
            "unknown", "No current flyer has a deal for you.", actions=[Action("Add a flyer", href="#kitchen/flyers")]
        )
    when = timephrases.find(text, context.now, "future")
    if when and (when.span.end <= context.now or (when.span.start - context.now).days >= 6):
        return _answer("unknown", "LifeOS knows only the deals that run now. Ask what is on sale this week.")
    asked, about = subject_of(blanked(text, [when.where] if when else []), "deals.asking"), ""
    if QUESTIONS.has(text, "deals.listed"):
        names = {read_line(item.name).name for item in shopping.entries(context) if not item.ticked}
        deals, about = [deal for deal in deals if any(f.name in names for f in match_all(deal.item))], " for your list"
    elif set(words(asked)) - ordinary_words() or foods_named(asked):
        deals, about = [deal for deal in deals if _is_about(deal, asked)], f" for “{wording.shorten(asked, 40)}”"
    if not deals:
        return _answer("deals", f"This week's flyers have no deal{about}.")
    deals.sort(key=lambda deal: (deal.doubtful, deal.usual))
    cited = [f"{deal.item} at {cite_deal(deal, currency)}" for deal in deals[:SHOWN]]
    rows = [[deal.item, cite_deal(deal, currency), deal.store] for deal in deals[:100]]
    opening = f"This week has {wording.count(len(deals), 'deal')}{about}{', among them' if deals[SHOWN:] else ':'}"
    return _answer(
        "deals",
        f"{opening} {wording.listing(cited)}.",
        table=Table("Deals", ["Item", "Price", "Store"], rows),
        actions=[Action("Flyers", href="#kitchen/flyers")],
        sources=[f"deal:{deal.id}" for deal in deals[:100]],
    )


def _is_about(deal: Deal, asked: str) -> bool:
    foods, said = match_all(deal.item), set(words(asked))
    if said & {"vegetable", "veg", "veggie", "produce"}:
        return any(food.aisle == "produce" and ("produce" in said or "fruit" not in food.tags) for food in foods)
    if terms := [term for term in find_terms(asked) if term.is_known]:
        is_sort = len(said) == 1  # "cheese" takes in cheddar, but potato chips are no potatoes
        return any(
            food.name in term.tags or (is_sort and "blend" not in food.tags and term.tags & food.own_tags)
            for food in foods
            for term in terms
        )
    return said - ordinary_words() <= set(words(f"{deal.item} {deal.store}"))
