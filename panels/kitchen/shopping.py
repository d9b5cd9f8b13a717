"""The shopping list of the dinners still to cook, and ticking it off."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from common.errors import Conflict, TooLarge
from features import wording
from features.cards import Action, Answer, Card, Table
from features.food import shopping
from features.food.ingredients import AISLES, match
from features.food.picks import describe_deal, pantry_name
from features.food.shopping import ANY_STORE, OTHER, Entry, Need
from panels.kitchen import pantry, picks, week
from panels.life import Life
from store import kitchen as stored

MOST_EXTRAS = 500


def _needs(life: Life) -> dict[str, Need]:
    recipes = (dinner.recipe for dinner in week.dinners(life).values() if dinner.to_cook)
    return shopping.needs(recipes, life.profile.household_size)


def entries(life: Life) -> list[Entry]:
    profile, deals = life.profile, picks.deals(life)
    with life.workspace.read() as db:
        bought, extras = stored.purchases(db), stored.extras(db)
    listed = shopping.entries(_needs(life), pantry.at_home(life), bought, profile.units == "imperial")
    planned = {entry.name for entry in listed}
    for name, ticked in extras.items():
        if name not in planned:
            aisle = AISLES[food.aisle] if (food := match(name)) else OTHER
            listed.append(Entry(name, aisle=aisle, ticked=ticked, extra=True))

    def with_deal(entry: Entry) -> Entry:
        if not (deal := deals.get(pantry_name(entry.name))):
            return entry
        return replace(
            entry, store=deal.store or ANY_STORE, deal=f"{deal.item}, {describe_deal(deal, profile.currency)}"
        )

    return shopping.in_walking_order(map(with_deal, listed))


def overview(life: Life) -> dict[str, Any]:
    listed = entries(life)
    with life.workspace.read() as db:
        return {"list": stored.list_id(db), "items": listed, "text": shopping.as_text(listed), "at": life.now}


def tick(life: Life, ticks: Mapping[str, bool], list_id: str | None = None) -> None:
    """Ticked food goes into the pantry, even if the plan changed while the user was in the shop."""
    with life.workspace.write("kitchen") as db:
        if list_id not in (None, stored.list_id(db)):
            raise Conflict("These ticks belong to another shopping list.")
        needed, extras, bought, home = _needs(life), stored.extras(db), stored.purchases(db), pantry.at_home(life)
        add, remove = [], []
        for name, ticked in ticks.items():
            if name in extras:
                stored.set_extra(db, name, ticked)
            food = pantry_name(name)
            if ticked and (name in needed or match(name)) and (food in bought or food not in home):
                before = bought[food].grams if food in bought and food in home else 0
                stored.buy(db, food, max(before, needed[food].grams if food in needed else 0), life.today)
                add.append(food)
            elif not ticked and food in bought:
                remove.append(food)
        stored.drop_purchases(db, remove)
        pantry.change(life, add, remove)


def clear_ticked(life: Life) -> None:
    with life.workspace.write("kitchen") as db:
        stored.clear_ticked(db)


def add_extra(life: Life, name: str) -> None:
    with life.workspace.write("kitchen") as db:
        if len(stored.extras(db)) >= MOST_EXTRAS:
            raise TooLarge(f"The list holds up to {MOST_EXTRAS} things added by hand. Clear some first.")
        stored.set_extra(db, name, False)


def delete_extra(life: Life, name: str) -> None:
    with life.workspace.write("kitchen") as db:
        stored.delete_extra(db, name)


def list_answer(life: Life) -> Answer:
    to_buy = [entry for entry in entries(life) if not entry.ticked]
    if not to_buy:
        return Answer(Card("shopping", "There is nothing on your shopping list.", actions=[week.OPEN_WEEK]), "kitchen")
    names = [entry.name for entry in to_buy]
    shown = names if len(names) <= 9 else [*names[:8], f"{len(names) - 8} more"]
    rows = [[entry.name, entry.amount, entry.store, entry.deal] for entry in to_buy[:100]]
    card = Card(
        "shopping",
        f"You have {wording.count(len(names), 'thing')} to buy: {wording.listing(shown)}.",
        table=Table("The whole list", ["Item", "Amount", "Store", "Deal"], rows),
        actions=[Action("Open the list", href="#kitchen/shopping")],
    )
    return Answer(card, "kitchen")
