"""The to-dos and ideas that entries hold."""

from datetime import timedelta

from common.errors import NotFound
from features import wording
from features.cards import Action, Item
from features.journal.tags import ItemState
from panels.life import Life
from store.journal import lists
from store.journal.lists import Listed

CURRENT = timedelta(days=60)
SHOWN = 50


def as_item(listed: Listed) -> Item:
    tick = [Action("Done", "PATCH", f"/api/journal/items/{listed.id}", {"state": "done"})] * (listed.kind == "todo")
    return Item(
        listed.text,
        f"Written {wording.day(listed.at)}",
        actions=[*tick, Action("Open", href=f"#journal/entry/{listed.entry}")],
        data={"id": listed.id, "entry": listed.entry, "at": listed.at},
    )


def open_todos(life: Life) -> list[Item]:
    """Newest first, from the last two months: an imported journal holds years of things long since done."""
    with life.workspace.read() as db:
        return [as_item(todo) for todo in lists.newest(db, "todo", "open", SHOWN) if todo.at >= life.now - CURRENT]


def set_state(life: Life, item_id: int, state: ItemState) -> Listed:
    with life.workspace.write("journal") as db:
        if changed := lists.set_state(db, item_id, state):
            return changed
    raise NotFound("That item is no longer in its entry.")
