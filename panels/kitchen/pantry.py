"""The pantry, which the profile holds, and how shopping fills it and cooking empties it."""

from collections.abc import Collection, Mapping
from datetime import timedelta

import memory
from features.food import shopping
from features.food.ingredients import match
from features.food.picks import pantry_name
from features.food.recipes import Recipe
from panels.life import Life
from store import kitchen as stored

FRESH_FOR = timedelta(days=7)
CRUMBS = 1


def _names(life: Life) -> dict[str, str]:
    entries = tuple(life.profile.pantry)
    return life.workspace.cached("pantry", [], lambda: {entry: pantry_name(entry) for entry in entries}, entries)


def _gone_off(life: Life) -> set[str]:
    """Fresh food that was ticked over a week ago."""
    with life.workspace.read() as db:
        old = stored.purchases(db, before=life.today - FRESH_FOR)
    return {name for name in old if (food := match(name)) and food.perishable}


def at_home(life: Life) -> frozenset[str]:
    """By the names that recipes use."""
    return frozenset(_names(life).values()) - _gone_off(life)


def change(life: Life, add: Collection[str] = (), remove: Collection[str] = ()) -> None:
    """`remove` takes entries as they are written, or by the names that recipes use."""
    with life.workspace.exclusive():
        kept = {entry: name for entry, name in _names(life).items() if entry not in remove and name not in remove}
        have = set(kept.values())
        entries = [*kept, *(entry for entry in add if pantry_name(entry) not in have)]
        if entries != life.profile.pantry:
            memory.update_profile(life.workspace, pantry=entries)


def edit(life: Life, add: Collection[str] = (), remove: Collection[str] = ()) -> None:
    """The user's own word on what is at home, which overrides what was bought."""
    with life.workspace.write("kitchen") as db:
        stored.drop_purchases(db, map(pantry_name, [*add, *remove]))
        change(life, add, remove)


def drop_old(life: Life) -> None:
    edit(life, remove=_gone_off(life))


def use_up(life: Life, recipe: Recipe) -> dict[str, float]:
    """Take a cooked recipe from what was bought for it, and return the grams taken."""
    needed = shopping.needs([recipe], life.profile.household_size)
    with life.workspace.write("kitchen") as db:
        bought = stored.purchases(db)
        used = {
            name: min(need.grams, bought[name].grams)
            for name, need in needed.items()
            if name in bought and shopping.runs_out(need.ingredient)
        }
        for name, grams in used.items():
            stored.add_to_purchase(db, name, -grams, life.today)
        edit(life, remove=[name for name, grams in used.items() if bought[name].grams - grams < CRUMBS])
    return used


def put_back(life: Life, used: Mapping[str, float]) -> None:
    with life.workspace.write("kitchen") as db:
        for name, grams in used.items():
            stored.add_to_purchase(db, name, grams, life.today)
        change(life, add=used)
