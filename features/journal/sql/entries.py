"""Entries, their tags, and the counts that tie words to tags."""

import json
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from functools import cache
from sqlite3 import Connection, Row
from typing import NamedTuple

from core.db.changes.steps import Edit
from core.db.changes.tables import ColumnValues
from core.query import Span
from features.journal.logic.entry import Entry, fingerprint
from features.journal.logic.matching import Identity
from features.journal.logic.patterns import Observation
from features.journal.logic.photo import Photo
from features.journal.logic.prose import straight
from features.journal.logic.tags import SMART, clean_tag
from features.journal.logic.topics import word_tag_pairs
from features.journal.sql import photos

_LISTS = ("moods", "tags", "topics", "made_by", "model_tags")
_PLAIN = ("mood_score", "read_by_model", "title", "summary", "text", "enhanced")
_COLUMNS = ("at", "fingerprint", *_LISTS, *_PLAIN)
_LISTED = "(SELECT value FROM json_each(?))"


class Outline(NamedTuple):
    """An entry without its text."""

    id: int
    at: datetime
    mood_score: float | None
    moods: list[str]


@dataclass(frozen=True)
class EntryFilter:
    period: Span | None = None
    tag: str = ""
    words: Sequence[str] = ()
    ids: Sequence[int] | None = None

    def sql(self) -> tuple[str, list[str]]:
        conditions = ["1"]
        values: list[str] = []
        if self.period:
            conditions.append("at >= ? AND at < ?")
            values += [self.period.start.isoformat(), self.period.end.isoformat()]
        if self.tag:
            conditions.append("id IN (SELECT entry FROM entry_tags WHERE tag = ?)")
            values.append(self.tag)
        if self.ids is not None:
            conditions.append(f"id IN {_LISTED}")
            values.append(json.dumps(self.ids))
        for word in self.words:
            # Phones curl apostrophes, and a tag is stored without its #.
            column = "replace({}, char(8217), char(39))" if "'" in straight(word) else "{}"
            tests = (rf"{column.format(name)} LIKE ? ESCAPE '\'" for name in ("text", "title", "tags"))
            conditions.append(f"({' OR '.join(tests)})")
            values += [_containing(straight(each)) for each in (word, word, clean_tag(word) or word)]
        return " AND ".join(conditions), values


def _containing(word: str) -> str:
    return "%{}%".format(re.sub(r"[\\%_]", r"\\\g<0>", word))


def _entry(row: Row | ColumnValues, shown: Sequence[Photo] = ()) -> Entry:
    fields = {name: json.loads(row[name]) for name in _LISTS} | {name: row[name] for name in ("id", *_PLAIN)}
    fields.update(at=datetime.fromisoformat(row["at"]), read_by_model=bool(row["read_by_model"]))
    return Entry(**fields, photos=list(shown))


def _values(entry: Entry) -> list[object]:
    lists = (json.dumps(getattr(entry, name), ensure_ascii=False) for name in _LISTS)
    return [entry.at.isoformat(), fingerprint(entry.at, entry.text), *lists, *(getattr(entry, n) for n in _PLAIN)]


def insert(db: Connection, new: Sequence[tuple[Entry, str]]) -> list[int]:
    """Each entry comes with the fingerprint of its origin."""
    query = f"INSERT INTO entries (origin, {', '.join(_COLUMNS)}) VALUES (?{', ?' * len(_COLUMNS)})"
    ids = [db.execute(query, (origin, *_values(entry))).lastrowid or 0 for entry, origin in new]
    tagged = ((tag, entry_id) for (entry, _), entry_id in zip(new, ids, strict=True) for tag in entry.tags)
    db.executemany("INSERT INTO entry_tags VALUES (?, ?)", tagged)
    _count_words(db, added=(entry for entry, _ in new))
    return ids


def update(db: Connection, old: Entry, new: Entry) -> None:
    db.execute(f"UPDATE entries SET {' = ?, '.join(_COLUMNS)} = ? WHERE id = ?", (*_values(new), old.id))
    if (old.text, old.tags) != (new.text, new.tags):
        db.execute("DELETE FROM entry_tags WHERE entry = ?", (old.id,))
        db.executemany("INSERT INTO entry_tags VALUES (?, ?)", [(tag, old.id) for tag in new.tags])
        _count_words(db, added=[new], removed=[old])


def delete(db: Connection, doomed: Sequence[Entry]) -> None:
    db.executemany("DELETE FROM entries WHERE id = ?", [(entry.id,) for entry in doomed])
    _count_words(db, removed=doomed)


def recount_words(db: Connection, undone: Collection[Edit]) -> None:
    _count_words(db, [_tagged(new) for _, new in undone if new], [_tagged(old) for old, _ in undone if old])


class _Tagged(NamedTuple):
    text: str
    tags: list[str]


def _tagged(row: ColumnValues) -> _Tagged:
    return _Tagged(row["text"], json.loads(row["tags"]))


def _count_words(
    db: Connection, added: Iterable[Entry | _Tagged] = (), removed: Iterable[Entry | _Tagged] = ()
) -> None:
    changes = Counter(pair for entry in added for pair in word_tag_pairs(entry.text, entry.tags))
    changes.subtract(pair for entry in removed for pair in word_tag_pairs(entry.text, entry.tags))
    query = "INSERT INTO tag_words VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET entries = entries + excluded.entries"
    db.executemany(query, ((*pair, change) for pair, change in sorted(changes.items()) if change))
    fewer = (pair for pair, change in changes.items() if change < 0)
    db.executemany("DELETE FROM tag_words WHERE word = ? AND tag = ? AND entries <= 0", fewer)


def word_counts(db: Connection, words: Iterable[str]) -> list[tuple[str, str, int]]:
    query = f"SELECT * FROM tag_words WHERE word IN {_LISTED} AND (entries > 1 OR tag IN ('', word))"
    return [(word, tag, entries) for word, tag, entries in db.execute(query, (json.dumps(list(words)),))]


def get(db: Connection, entry_id: int) -> Entry | None:
    return next(iter(find(db, EntryFilter(ids=[entry_id]), 1)), None)


def find(db: Connection, wanted: EntryFilter, limit: int, offset: int = 0, oldest_first: bool = False) -> list[Entry]:
    where, values = wanted.sql()
    order = "at, id" if oldest_first else "at DESC, id DESC"
    query = f"SELECT * FROM entries WHERE {where} ORDER BY {order} LIMIT ? OFFSET ?"
    rows = db.execute(query, (*values, limit, offset)).fetchall()
    shown = photos.by_entry(db, [row["id"] for row in rows])
    return [_entry(row, shown.get(row["id"], ())) for row in rows]


def count(db: Connection, wanted: EntryFilter) -> int:
    where, values = wanted.sql()
    return int(db.execute(f"SELECT count(*) FROM entries WHERE {where}", values).fetchone()[0])


def everything(db: Connection) -> Iterator[Entry]:
    shown = photos.by_entry(db)
    return (_entry(row, shown.get(row["id"], ())) for row in db.execute("SELECT * FROM entries ORDER BY at, id"))


def identities(db: Connection) -> list[Identity]:
    return [Identity(*row) for row in db.execute("SELECT id, origin, fingerprint FROM entries")]


def unread(db: Connection) -> list[int]:
    """Entries that the model has not been over, newest first."""
    return [row[0] for row in db.execute("SELECT id FROM entries WHERE NOT read_by_model ORDER BY at DESC")]


def first_and_last(db: Connection) -> tuple[date, date] | None:
    first, last = db.execute("SELECT (SELECT min(at) FROM entries), (SELECT max(at) FROM entries)").fetchone()
    return (date.fromisoformat(first[:10]), date.fromisoformat(last[:10])) if first else None


def days(db: Connection) -> dict[date, tuple[int, float | None]]:
    """Each day's number of entries and mean mood, in order."""
    query = "SELECT substr(at, 1, 10) AS day, count(*), avg(mood_score) FROM entries GROUP BY day ORDER BY day"
    return {date.fromisoformat(day): (entries, mood) for day, entries, mood in db.execute(query)}


def tag_counts(db: Connection) -> dict[str, int]:
    """The most used first."""
    return dict(db.execute("SELECT tag, count(*) AS n FROM entry_tags GROUP BY tag ORDER BY n DESC, tag").fetchall())


def tally(db: Connection, column: str, period: Span | None) -> Counter[str]:
    """How many entries of a period have each of the `moods` or `topics`."""
    where, values = EntryFilter(period).sql()
    shown = "AND mood_score IS NOT NULL" if column == "moods" else ""
    lists = db.execute(f"SELECT json_group_array(json({column})) FROM entries WHERE {where} {shown}", values)
    return Counter(value for values in json.loads(lists.fetchone()[0]) for value in values)


def observations(db: Connection, limit: int) -> list[Observation]:
    """Of the latest entries. A name that is also a tag or a topic counts as that."""
    found = []
    for row in db.execute("SELECT id, at, mood_score, tags, topics FROM entries ORDER BY at DESC LIMIT ?", (limit,)):
        about = {topic.lower(): topic for topic in json.loads(row["topics"])[::-1]}
        about |= {tag: tag for tag in json.loads(row["tags"]) if tag not in SMART}
        found.append(Observation(row["id"], datetime.fromisoformat(row["at"]), row["mood_score"], [*about.values()]))
    return found


def outlines(db: Connection) -> list[Outline]:
    """Oldest first."""
    rows = db.execute("SELECT id, at, mood_score, moods FROM entries ORDER BY at, id")
    decoded = cache(json.loads)  # few of the lists differ
    return [Outline(key, datetime.fromisoformat(at), score, decoded(moods)) for key, at, score, moods in rows]


def dated_texts(db: Connection) -> Iterator[tuple[int, date, str]]:
    return (
        (key, date.fromisoformat(at[:10]), text) for key, at, text in db.execute("SELECT id, at, text FROM entries")
    )
