"""The journal's answers in chat."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from statistics import fmean

from features import wording
from features.cards import Action, Answer, Card, Covers, Fact, Item
from features.journal.entry import Entry
from features.journal.moods import describe
from features.journal.tags import ListName
from features.query import Span
from panels.journal import entries as keeping
from panels.journal.insights import whole_days
from panels.journal.lists import SHOWN, as_item
from panels.journal.moods import daily_mood
from panels.life import Life
from store.journal import entries, lists
from store.journal.entries import Filter

MATCHES, NEIGHBOURS, FACT_CHARS = 8, 2, 70


def _covers(life: Life) -> Covers | None:
    with life.workspace.read() as db:
        ends = entries.first_and_last(db)
    return Covers(*ends) if ends else None


def _item(entry: Entry, passage: str = "", badge: str = "") -> Item:
    return Item(
        entry.title,
        wording.shorten(passage or entry.summary, 220),
        wording.day(entry.at),
        badge or (entry.moods[0] if entry.mood_score is not None else ""),
        actions=[Action("Open", href=f"#journal/entry/{entry.id}")],
        data={"id": entry.id, "at": entry.at, "tags": entry.tags},
    )


def _fact(entry: Entry, passage: str = "") -> Fact:
    return Fact(f"The user wrote: {wording.shorten(passage or entry.summary, FACT_CHARS)}", "journal")


def _answer(life: Life, kind: str, headline: str, items: Sequence[Item] = (), facts: Sequence[Fact] = ()) -> Answer:
    return Answer(Card(kind, headline, items, covers=_covers(life)), "journal", facts)


def _nothing(life: Life, what: str) -> Answer:
    headline = f"Your journal has {what}." if _covers(life) else "Your journal has no entries yet."
    return Answer(
        Card("unknown", headline, covers=_covers(life), actions=[Action("Write", href="#journal")]), "journal"
    )


def matches(life: Life, query: str, k: int = MATCHES) -> list[tuple[Entry, str]]:
    """The entries that match well in words or meaning, best first, each with its matching passage."""
    hits = [hit for hit in life.recall(query, k, kinds=["entry"]).hits if hit.good]
    passages = {int(hit.note.source.partition(":")[2] or 0): hit.passage for hit in hits}
    with life.workspace.read() as db:
        found = {entry.id: entry for entry in entries.find(db, Filter(ids=list(passages)), k)}
    return [(found[entry_id], passage) for entry_id, passage in passages.items() if entry_id in found]


def search_entries(life: Life, query: str) -> Answer:
    if not (found := matches(life, query)):
        return _nothing(life, "nothing about that")
    best, passage = found[0]
    headline = f"On {wording.day(best.at)} you wrote: “{wording.shorten(passage, 240)}”"
    return _answer(life, "entries", headline, [_item(*match) for match in found], [_fact(best, passage)])


def _of_period(life: Life, period: Span | None) -> tuple[list[Entry], int]:
    with life.workspace.read() as db:
        return entries.find(db, Filter(period), SHOWN), entries.count(db, Filter(period))


def _count(total: int) -> str:
    return wording.count(total, "entry", "entries")


def entries_in(life: Life, period: Span | None) -> Answer:
    found, total = _of_period(life, period)
    if not found:
        return _nothing(life, f"no entries {wording.period(period)}")
    latest = f"“{found[0].title}”" if total == 1 else f"the latest is “{found[0].title}”"
    headline = f"You wrote {_count(total)} {wording.period(period)}: {latest}."
    return _answer(life, "entries", headline, [_item(entry) for entry in found], [_fact(found[0])])


def summarise(life: Life, period: Span | None) -> Answer:
    """With no period, the last seven days."""
    period = period or whole_days(life.today - timedelta(6), life.today)
    found, total = _of_period(life, period)
    if not found:
        return _nothing(life, f"no entries {wording.period(period)}")
    with life.workspace.read() as db:
        topics = [topic for topic, _ in entries.tally(db, "topics", period).most_common(3)]
        moods = [mood for mood, _ in entries.tally(db, "moods", period).most_common(2)]
    last = (period.end - timedelta(microseconds=1)).date()
    scores = [mood for day, mood in daily_mood(life).items() if period.start.date() <= day <= last]
    headline = f"You wrote {_count(total)} {wording.period(period)}"
    facts = []
    if topics:
        headline += f", mostly about {wording.listing(topics)}"
        facts.append(Fact(f"The user wrote about {wording.listing(topics)}", "journal"))
    if scores and moods:
        headline += f". Your mood was {describe(fmean(scores))} overall, and most often {wording.listing(moods)}"
        facts.append(Fact(f"The user most often felt {wording.listing(moods)}", "mood"))
    return _answer(life, "journal_summary", f"{headline}.", [_item(entry) for entry in found], facts)


def around(life: Life, query: str) -> Answer:
    """The best match, between the entries written just before and after it."""
    if not (found := matches(life, query)):
        return _nothing(life, "nothing about that")
    middle, passage = found[0]
    with life.workspace.read() as db:
        before = entries.find(db, Filter(Span(datetime.min, middle.at)), NEIGHBOURS)
        later = entries.find(db, Filter(Span(middle.at, datetime.max)), NEIGHBOURS + 1, oldest_first=True)
    after = [entry for entry in later if entry.id != middle.id][:NEIGHBOURS]
    sides = [f"{side} it came “{near[0].title}”" for side, near in (("before", before), ("after", after)) if near]
    headline = "; ".join([f"On {wording.day(middle.at)} you wrote “{middle.title}”", *sides]) + "."
    items = [
        *(_item(entry, badge="before") for entry in reversed(before)),
        _item(middle, passage, "match"),
        *(_item(entry, badge="after") for entry in after),
    ]
    return _answer(life, "entries", headline, items, [_fact(middle, passage)])


def _list(life: Life, kind: ListName, noun: str) -> Answer:
    with life.workspace.read() as db:
        found, total = lists.newest(db, kind, "open", SHOWN), lists.count(db, kind, "open")
    if not found:
        return _answer(life, f"{kind}s", f"Your journal has no {noun}s.")
    newest = "; ".join(wording.shorten(item.text, 90) for item in found[:3])
    headline = f"You have {wording.count(total, noun)}{'. The newest' if total > 3 else ''}: {newest}"
    return _answer(life, f"{kind}s", headline + "." * headline[-1].isalnum(), [as_item(item) for item in found])


def ideas(life: Life) -> Answer:
    return _list(life, "idea", "idea")


def action_items(life: Life) -> Answer:
    return _list(life, "todo", "open to-do")


def add_entry(life: Life, text: str) -> Answer:
    entry = keeping.create(life, text)
    tagged = f", tagged {wording.listing(entry.tags)}" if entry.tags else ""
    actions = [Action("Undo", "DELETE", f"/api/entries/{entry.id}"), Action("Open", href=f"#journal/entry/{entry.id}")]
    card = Card(
        "entry_saved", f"Saved “{entry.title}” in your journal{tagged}.", actions=actions, data={"id": entry.id}
    )
    return Answer(card, "journal")
