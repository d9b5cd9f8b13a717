"""Turns the meal log and the lists into the columns of the kitchen's datasets."""

from collections.abc import Sequence

import numpy as np

from core.query.dataset import UNDATED, Labels, Mask, Rows, RowText, days_column, ints, logged_since, minutes_column
from core.query.query import TEXT, FieldValue
from features.kitchen.logic.ingredients import table
from features.kitchen.logic.meals import KINDS
from features.kitchen.logic.words import words
from features.kitchen.services import pantry, shopping
from features.kitchen.sql import meals as stored
from features.kitchen.subjects import KitchenSubject
from features.shared.context import Context


def meals(context: Context) -> Rows:
    return context.workspace.cached("meal rows", [KitchenSubject.MEALS], lambda: _meals(context), context.today)


def shopping_list(context: Context) -> Rows:
    to_buy = [entry for entry in shopping.entries(context) if not entry.ticked]
    titles = [f"{entry.name} ({entry.amount})" if entry.amount else entry.name for entry in to_buy]
    return _checklist([entry.name for entry in to_buy], titles, "#kitchen/shopping")


def pantry_list(context: Context) -> Rows:
    names = sorted(pantry.at_home(context))
    return _checklist(names, names, "#kitchen/pantry")


def _checklist(names: Sequence[str], titles: Sequence[str], link: str) -> Rows:
    days = ints(UNDATED for _ in names)
    return Rows(days, np.arange(len(names)), lambda row: RowText(titles[row], link), search=Labels.of(names).holding)


def _food(text: str) -> list[FieldValue]:
    """A known food that was never logged was eaten no times, which is an answer."""
    if text in KINDS:
        return [FieldValue(field="kind", value=KINDS[text])]
    return [FieldValue(field=TEXT, value=text)] if words(text) in table() else []


def _meals(context: Context) -> Rows:
    with context.workspace.read() as db:
        eaten = stored.oldest_first(db)
    days, dishes = days_column(meal.at for meal in eaten), Labels.of(meal.text.lower() for meal in eaten)
    kinds_of_food = Labels.of(meal.words for meal in eaten)

    def describe(row: int) -> RowText:
        meal = eaten[row]
        link, name = f"#kitchen/meals/{meal.at.date()}", meal.text[:1].upper() + meal.text[1:]
        return RowText(f"{meal.text} ({meal.kind})", link, f"meal:{meal.id}", name=name, detail=meal.kind.capitalize())

    def search(text: str) -> Mask:
        """A meal is also found by what its foods are, as salmon is by "fish"."""
        return dishes.holding(text) | kinds_of_food.holding(text)

    return Rows(
        days,
        ints(meal.id for meal in eaten),
        describe,
        fields={"kind": Labels.of(meal.kind for meal in eaten), "dish": dishes},
        covers=logged_since(days, context.today),
        minutes=minutes_column(meal.at for meal in eaten),
        search=search,
        resolve=_food,
    )
