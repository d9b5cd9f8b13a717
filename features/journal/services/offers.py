"""Meals and workouts that an entry mentions, which the user can log with one click."""

from dataclasses import dataclass

from features.health import public as health
from features.journal.logic.entry import clean_text
from features.journal.logic.quoting import own_words
from features.journal.services.editing import get
from features.journal.sql import lists
from features.journal.subjects import JournalSubject
from features.kitchen import public as kitchen
from features.shared.context import Context

READ_CHARS, MAX_OFFERS = 10_000, 6
READERS = (("meal", "/api/meals/line", kitchen.mentions), ("workout", "/api/workouts/line", health.mentions))


@dataclass(frozen=True)
class Offer:
    """Posting `text` and the entry's time to `path` logs it."""

    kind: str
    path: str
    text: str


def open_offers(context: Context, entry_id: int) -> list[Offer]:
    text = own_words(get(context, entry_id).enhanced)[:READ_CHARS]
    with context.workspace.read() as db:
        settled = lists.settled_offers(db, entry_id)
    found = [Offer(kind, path, clause) for kind, path, mentions in READERS for clause in mentions(context, text)]
    return [offer for offer in found if (offer.kind, offer.text) not in settled][:MAX_OFFERS]


def settle(context: Context, entry_id: int, kind: str, text: str) -> None:
    """It was logged or waved away, so it is not offered again."""
    with context.workspace.write(JournalSubject.JOURNAL) as db:
        lists.settle_offer(db, get(context, entry_id).id, kind, clean_text(text))
