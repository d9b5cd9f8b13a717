"""The meal log. Each meal is also a note in long-term memory."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from typing import Any

import rag
from core import wording
from core.cards import Answer, Card, Item
from core.db.notes import Note
from core.db.workspace import Workspace
from core.errors import NotFound, Problem
from core.query import Span
from features.kitchen.logic import meals as reading
from features.kitchen.logic.ingredients import named_in
from features.kitchen.logic.meals import Meal, MealKind
from features.kitchen.logic.words import words
from features.kitchen.services import pantry, recipe_book, week
from features.kitchen.sql import dinners
from features.kitchen.sql import meals as stored
from features.kitchen.subjects import KitchenSubject
from features.shared.context import Context
from features.shared.undo import undo_actions, undoable

RECENT_DAYS = 7


def _words(context: Context, meal: Meal) -> set[str]:
    """What a question about a food may find it by: "fish" finds salmon."""
    tags = set[str]().union(*(food.own_tags for _, food in named_in(meal.text)))
    if meal.recipe and (recipe := recipe_book.book(context).get(meal.recipe)):
        tags |= recipe.flavours
    return {meal.kind, *words(" ".join([meal.text, *tags]))}


def _note(meal: Meal) -> Note:
    what = "as a snack" if meal.kind == "snack" else f"for {meal.kind}"
    text = f"Had {meal.text}." if meal.kind in words(meal.text) else f"Had {meal.text} {what}."
    return Note(text, meal.at, "event", f"meal:{meal.id}")


def _checked(context: Context, meal: Meal) -> Meal:
    meal = replace(meal, text=" ".join(meal.text.split()), at=context.local(meal.at).replace(microsecond=0))
    if not meal.text or len(meal.text) > reading.LONGEST:
        raise Problem(f"Say what you ate, in at most {reading.LONGEST} characters.")
    if meal.at.date() > context.today:
        raise Problem("That day has not come yet. To plan a dinner, use the week.")
    if meal.at.year < 1900:
        raise Problem("That date is too long ago. Check its year.")
    return meal


def add(context: Context, new: Sequence[Meal]) -> list[Meal]:
    checked = [_checked(context, meal) for meal in new]
    with context.workspace.write(KitchenSubject.MEALS) as db:
        logged = [replace(meal, id=stored.insert(db, meal, _words(context, meal))) for meal in checked]
        rag.add_notes(context.workspace, map(_note, logged))
    return logged


def _get(context: Context, meal_id: int) -> Meal:
    with context.workspace.read() as db:
        if meal := stored.get(db, meal_id):
            return meal
    raise NotFound("There is no such meal.")


def change(context: Context, meal_id: int, text: str | None, at: datetime | None, kind: MealKind | None) -> Meal:
    with context.workspace.write(KitchenSubject.MEALS) as db:
        old = _get(context, meal_id)
        text = old.text if text is None else text
        meal = _checked(
            context, Meal(text, at or old.at, kind or old.kind, old.recipe if text == old.text else "", old.id)
        )
        stored.update(db, meal, _words(context, meal))
        rag.drop_sources(context.workspace, [f"meal:{meal_id}"])
        rag.add_notes(context.workspace, [_note(meal)])
    return meal


def delete(context: Context, meal_id: int) -> None:
    """Deleting today's "Cooked it" also puts its ingredients back."""
    with context.workspace.write(KitchenSubject.MEALS, KitchenSubject.KITCHEN) as db:
        meal = _get(context, meal_id)
        used = stored.used(db, meal_id)
        stored.delete(db, meal_id)
        rag.drop_sources(context.workspace, [f"meal:{meal_id}"])
        if meal.at.date() == context.today:
            pantry.adjust(context, used)


def cooked(context: Context, recipe_id: str, servings: int | None = None) -> Meal:
    """Log a recipe as eaten now, mark its day in the week, and take its ingredients from the pantry."""
    recipe, now = recipe_book.get(context, recipe_id), context.now
    kind: MealKind = "dinner" if recipe.draft.dinner and now.hour not in range(11, 15) else reading.kind_at(now.time())
    with context.workspace.write(KitchenSubject.MEALS, KitchenSubject.KITCHEN) as db:
        dinner = next(
            (one for one in week.dinners(context).values() if one.recipe.id == recipe_id and not one.planned.meal), None
        )
        [meal] = add(context, [Meal(recipe.name, now, "dinner" if dinner else kind, recipe_id)])
        if dinner:
            dinners.plan(db, replace(dinner.planned, meal=meal.id))
        if not (dinner and dinner.is_leftovers):
            servings = servings or (dinner.servings if dinner else context.profile.household_size)
            stored.set_used(db, meal.id, pantry.use_up(context, recipe, servings))
    return meal


def logged_card(meals: Sequence[Meal], change_id: str | None = None) -> Card:
    sources = [f"meal:{meal.id}" for meal in meals]
    if len(meals) == 1:
        headline = f"Logged {meals[0].kind} on {wording.day(meals[0].at)}: {meals[0].text}."
        return Card("meal_logged", headline, actions=undo_actions(change_id), sources=sources)
    items = [Item(meal.text, f"{meal.kind.capitalize()}, {wording.day(meal.at)}") for meal in meals]
    headline = f"Logged {wording.listing([meal.text for meal in meals])}."
    return Card("meal_logged", headline, items, actions=undo_actions(change_id), sources=sources)


@undoable
def log_text(context: Context, text: str) -> Answer | None:
    """None when the text reports no meal."""
    found = reading.find(text, context.now, is_meant=True)
    return Answer(logged_card(add(context, found)), "kitchen") if found else None


def log_line(context: Context, text: str, at: datetime | None = None) -> list[Meal]:
    """`at` is when the line was written, which "last night" counts from."""
    if found := reading.read_line(text, context.local(at) if at else context.now):
        return add(context, found)
    raise Problem('Say what you ate, today or on one earlier day, as in "lentil soup for lunch yesterday".')


def mentions(context: Context, text: str) -> list[str]:
    return reading.clauses(text, context.now)


def listed(context: Context, limit: int, query: str = "", on: date | None = None) -> dict[str, Any]:
    day = Span(datetime.combine(on, time()), datetime.combine(on, time.max)) if on else None
    with context.workspace.read() as db:
        return {"meals": stored.find(db, day, words(query), limit), "total": stored.count(db, day, words(query))}


def last_days(workspace: Workspace, today: date) -> list[Meal]:
    """Today and the seven days before it, newest first."""
    tomorrow = datetime.combine(today, time()) + timedelta(days=1)
    with workspace.read() as db:
        return stored.find(db, Span(tomorrow - timedelta(days=RECENT_DAYS + 1), tomorrow), limit=100)


def recent_meals(workspace: Workspace, today: date) -> dict[str, Any]:
    names = dict.fromkeys(wording.shorten(meal.text, 32) for meal in last_days(workspace, today))
    return {"recent_meals": list(names)[:5]}
