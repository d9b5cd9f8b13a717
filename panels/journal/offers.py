"""Meals and workouts that an entry mentions, which the user can log with one click."""

from dataclasses import dataclass

from features.journal.entry import clean_text
from panels.health import logbook
from panels.journal.entries import get
from panels.kitchen import meals
from panels.life import Life
from store.journal import lists

READ_CHARS, MAX_OFFERS = 10_000, 6
READERS = (("meal", "/api/meals/line", meals.mentions), ("workout", "/api/workouts/line", logbook.mentions))


@dataclass(frozen=True)
class Offer:
    """Posting `text` and the entry's time to `path` logs it."""

    kind: str
    path: str
    text: str


def open_offers(life: Life, entry_id: int) -> list[Offer]:
    text = get(life, entry_id).enhanced[:READ_CHARS]
    with life.workspace.read() as db:
        settled = lists.settled_offers(db, entry_id)
    found = [Offer(kind, path, clause) for kind, path, mentions in READERS for clause in mentions(life, text)]
    return [offer for offer in found if (offer.kind, offer.text) not in settled][:MAX_OFFERS]


def settle(life: Life, entry_id: int, kind: str, text: str) -> None:
    """It was logged or waved away, so it is not offered again."""
    with life.workspace.write("journal") as db:
        lists.settle_offer(db, get(life, entry_id).id, kind, clean_text(text))
