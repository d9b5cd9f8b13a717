"""Turns the journal into the columns of its datasets."""

from collections.abc import Iterator, Sequence
from datetime import date

import numpy as np

from core import wording
from core.language.word_search import SearchableTexts
from core.language.words import snippet, terms
from core.query.dataset import Floats, Ints, Labels, Mask, Rows, RowText, days_column, floats, ints, logged_since
from features.journal.logic.moods import SCORES
from features.journal.logic.photo import thumbnail_path
from features.journal.logic.quoting import gist
from features.journal.sql import entries as stored
from features.journal.sql.entries import Outline
from features.journal.subjects import JournalSubject
from features.shared.context import Context

QUOTED_CHARS = 160


def entries(context: Context) -> Rows:
    def compute() -> Rows:
        return _rows(context, _outlines(context), {}, {})

    return context.workspace.cached("entry rows", [JournalSubject.JOURNAL], compute, context.today)


def moods(context: Context) -> Rows:
    """A row for each mood of an entry."""

    def compute() -> Rows:
        felt = [(one, mood) for one in _outlines(context) if one.mood_score is not None for mood in one.moods]
        names = list(dict.fromkeys([*SCORES, *(mood for _, mood in felt)]))
        feelings = Labels(ints(names.index(mood) for _, mood in felt), names)
        scores = floats(one.mood_score for one, _ in felt)
        return _rows(context, [one for one, _ in felt], {"mood": scores}, {"feeling": feelings})

    return context.workspace.cached("mood rows", [JournalSubject.JOURNAL], compute, context.today)


def dated_texts(context: Context) -> Iterator[tuple[int, date, str]]:
    """The id, day and text of every entry."""
    with context.workspace.read() as db:
        yield from stored.dated_texts(db)


def _searchable(context: Context) -> tuple[Ints, SearchableTexts]:
    def load() -> tuple[Ints, SearchableTexts]:
        written = list(dated_texts(context))
        return ints(key for key, _, _ in written), SearchableTexts(text for _, _, text in written)

    return context.workspace.cached("entry texts", [JournalSubject.JOURNAL], load)


def _outlines(context: Context) -> list[Outline]:
    def load() -> list[Outline]:
        with context.workspace.read() as db:
            return stored.outlines(db)

    return context.workspace.cached("entry outlines", [JournalSubject.JOURNAL], load)


def _rows(
    context: Context, outlines: Sequence[Outline], measures: dict[str, Floats], fields: dict[str, Labels]
) -> Rows:
    days, ids = days_column(one.at for one in outlines), ints(one.id for one in outlines)

    def describe(row: int) -> RowText:
        with context.workspace.read() as db:
            entry = stored.get(db, outlines[row].id)
        title, pictures = "", []
        if entry:
            title = f"“{wording.shorten(gist(entry.text), QUOTED_CHARS)}”" if entry.text else entry.title
            pictures = [thumbnail_path(photo.id) for photo in entry.photos]
        felt = f" ({wording.listing(outlines[row].moods)})" if fields else ""
        return RowText(title + felt, f"#journal/entry/{ids[row]}", f"entry:{ids[row]}", pictures=pictures)

    def quote(row: int, words: str) -> str:
        with context.workspace.read() as db:
            entry = stored.get(db, outlines[row].id)
        pieces = snippet(entry.text if entry else "", terms(words), QUOTED_CHARS)
        return f"“{' '.join(''.join(piece for piece, _ in pieces).split())}”"

    def search(words: str) -> Mask:
        entry_ids, texts = _searchable(context)
        return np.isin(ids, entry_ids[texts.holding(words)])

    return Rows(days, ids, describe, measures, fields, logged_since(days, context.today), search=search, quote=quote)
