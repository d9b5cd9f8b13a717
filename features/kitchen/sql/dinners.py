"""The user's own recipes, the planned dinners and the shopping."""

import json
from collections.abc import Iterable
from dataclasses import asdict
from datetime import date
from sqlite3 import Connection

from features.kitchen.logic.plan import Planned
from features.kitchen.logic.recipes import RecipeDraft
from features.kitchen.logic.shopping import Bought


def recipes(db: Connection) -> list[tuple[int, str]]:
    """Each with its draft as JSON."""
    return [(number, draft) for number, draft in db.execute("SELECT id, draft FROM recipes")]


def save_recipe(db: Connection, draft: RecipeDraft, number: int | None = None) -> int:
    query = "INSERT OR REPLACE INTO recipes (id, draft) VALUES (?, ?)"
    return db.execute(query, (number, draft.model_dump_json())).lastrowid or 0


def delete_recipe(db: Connection, number: int, recipe_id: str) -> None:
    db.execute("DELETE FROM recipes WHERE id = ?", (number,))
    db.execute("DELETE FROM planned_dinners WHERE recipe = ?", (recipe_id,))
    db.execute("DELETE FROM recipe_ratings WHERE recipe = ?", (recipe_id,))


def planned(db: Connection, first: date, last: date) -> list[Planned]:
    query = "SELECT * FROM planned_dinners WHERE day BETWEEN ? AND ? ORDER BY day"
    return [
        Planned(date.fromisoformat(day), recipe, bool(locked), meal, json.loads(passed), of and date.fromisoformat(of))
        for day, recipe, locked, meal, passed, of in db.execute(query, (first.isoformat(), last.isoformat()))
    ]


def plan(db: Connection, dinner: Planned) -> None:
    values = (dinner.day.isoformat(), dinner.recipe, dinner.locked, dinner.meal, json.dumps(list(dinner.passed)))
    source = dinner.leftovers_of.isoformat() if dinner.leftovers_of else None
    db.execute("INSERT OR REPLACE INTO planned_dinners VALUES (?, ?, ?, ?, ?, ?)", (*values, source))


def unplan(db: Connection, days: Iterable[date]) -> None:
    db.executemany("DELETE FROM planned_dinners WHERE day = ?", [(day.isoformat(),) for day in days])


def list_id(db: Connection) -> str:
    return str(db.execute("SELECT id FROM shopping_list").fetchone()[0])


def purchases(db: Connection, before: date = date.max) -> dict[str, Bought]:
    rows = db.execute("SELECT name, grams, listed, ticked FROM purchases WHERE day < ?", (before.isoformat(),))
    return {name: Bought(grams, bool(listed), ticked) for name, grams, listed, ticked in rows}


def set_purchase(db: Connection, name: str, bought: Bought, day: date | None) -> None:
    """With no `day`, it keeps the one that it has."""
    query = """INSERT INTO purchases (name, grams, day, listed, ticked)
        VALUES (:name, :grams, coalesce(:day, ''), :listed, :ticked)
        ON CONFLICT DO UPDATE SET grams = :grams, day = coalesce(:day, day), listed = :listed, ticked = :ticked"""
    db.execute(query, {"name": name, "day": day and day.isoformat(), **asdict(bought)})


def drop_purchases(db: Connection, names: Iterable[str]) -> None:
    db.executemany("DELETE FROM purchases WHERE name = ?", [(name,) for name in names])


def clear_ticked(db: Connection) -> None:
    db.execute("UPDATE purchases SET listed = 0, ticked = 0 WHERE listed")
    db.execute("DELETE FROM shopping_extras WHERE ticked")


def extras(db: Connection) -> dict[str, bool]:
    """Whether each is ticked."""
    return {name: bool(ticked) for name, ticked in db.execute("SELECT name, ticked FROM shopping_extras")}


def set_extra(db: Connection, name: str, ticked: bool) -> None:
    db.execute("INSERT OR REPLACE INTO shopping_extras VALUES (?, ?)", (name, ticked))


def delete_extra(db: Connection, name: str) -> None:
    db.execute("DELETE FROM shopping_extras WHERE name = ?", (name,))
