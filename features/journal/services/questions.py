"""The journal's answers in chat."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from statistics import fmean

from core import wording
from core.cards import Action, Answer, Card, Covers, Fact, Item
from core.query import Span
from features.journal.logic.entry import Entry
from features.journal.logic.items import ListName
from features.journal.logic.moods import describe
from features.journal.services import editing
from features.journal.services.insights import whole_days
from features.journal.services.lists import SHOWN, as_item
from features.journal.services.moods import daily_mood
from features.journal.sql import entries, lists
from features.journal.sql.entries import EntryFilter
from features.shared.context import Context
from features.shared.undo import undoable

MATCHES, NEIGHBOURS, FACT_CHARS = 8, 2, 70


def _covers(context: Context) -> Covers | None:
    with context.workspace.read() as db:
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


def _answer(
    context: Context, kind: str, headline: str, items: Sequence[Item] = (), facts: Sequence[Fact] = ()
) -> Answer:
    return Answer(Card(kind, headline, items, covers=_covers(context)), "journal", facts)


def _nothing(context: Context, what: str) -> Answer:
    headline = f"Your journal has {what}." if _covers(context) else "Your journal has no entries yet."
    return Answer(
        Card("unknown", headline, covers=_covers(context), actions=[Action("Write", href="#journal")]), "journal"
    )


def matches(context: Context, query: str, k: int = MATCHES) -> list[tuple[Entry, str]]:
    """The entries that match well in words or meaning, best first, each with its matching passage."""
    hits = [hit for hit in context.recall(query, k, kinds=["entry"]).hits if hit.good]
    passages = {int(hit.note.source.partition(":")[2] or 0): hit.passage for hit in hits}
    with context.workspace.read() as db:
        found = {entry.id: entry for entry in entries.find(db, EntryFilter(ids=list(passages)), k)}
    return [(found[entry_id], passage) for entry_id, passage in passages.items() if entry_id in found]


def search_entries(context: Context, query: str) -> Answer:
    if not (found := matches(context, query)):
        return _nothing(context, "nothing about that")
    best, passage = found[0]
    headline = f"On {wording.day(best.at)} you wrote: “{wording.shorten(passage, 240)}”"
    return _answer(context, "entries", headline, [_item(*match) for match in found], [_fact(best, passage)])


def _of_period(context: Context, period: Span | None) -> tuple[list[Entry], int]:
    with context.workspace.read() as db:
        return entries.find(db, EntryFilter(period), SHOWN), entries.count(db, EntryFilter(period))


def _count(total: int) -> str:
    return wording.count(total, "entry", "entries")


def entries_in(context: Context, period: Span | None) -> Answer:
    found, total = _of_period(context, period)
    if not found:
        return _nothing(context, f"no entries {wording.period(period)}")
    latest = f"“{found[0].title}”" if total == 1 else f"the latest is “{found[0].title}”"
    headline = f"You wrote {_count(total)} {wording.period(period)}: {latest}."
    return _answer(context, "entries", headline, [_item(entry) for entry in found], [_fact(found[0])])


def summarise(context: Context, period: Span | None) -> Answer:
    """With no period, the last seven days."""
    period = period or whole_days(context.today - timedelta(6), context.today)
    found, total = _of_period(context, period)
    if not found:
        return _nothing(context, f"no entries {wording.period(period)}")
    with context.workspace.read() as db:
        topics = [topic for topic, _ in entries.tally(db, "topics", period).most_common(3)]
        moods = [mood for mood, _ in entries.tally(db, "moods", period).most_common(2)]
    last = (period.end - timedelta(microseconds=1)).date()
    scores = [mood for day, mood in daily_mood(context).items() if period.start.date() <= day <= last]
    headline = f"You wrote {_count(total)} {wording.period(period)}"
    facts = []
    if topics:
        headline += f", mostly about {wording.listing(topics)}"
        facts.append(Fact(f"The user wrote about {wording.listing(topics)}", "journal"))
    if scores and moods:
        headline += f". Your mood was {describe(fmean(scores))} overall, and most often {wording.listing(moods)}"
        facts.append(Fact(f"The user most often felt {wording.listing(moods)}", "mood"))
    return _answer(context, "journal_summary", f"{headline}.", [_item(entry) for entry in found], facts)


def around(context: Context, query: str) -> Answer:
    """The best match, between the entries written just before and after it."""
    if not (found := matches(context, query)):
        return _nothing(context, "nothing about that")
    middle, passage = found[0]
    with context.workspace.read() as db:
        before = entries.find(db, EntryFilter(Span(datetime.min, middle.at)), NEIGHBOURS)
        later = entries.find(db, EntryFilter(Span(middle.at, datetime.max)), NEIGHBOURS + 1, oldest_first=True)
    after = [entry for entry in later if entry.id != middle.id][:NEIGHBOURS]
    sides = [f"{side} it came “{near[0].title}”" for side, near in (("before", before), ("after", after)) if near]
    headline = "; ".join([f"On {wording.day(middle.at)} you wrote “{middle.title}”", *sides]) + "."
    items = [
        *(_item(entry, badge="before") for entry in reversed(before)),
        _item(middle, passage, "match"),
        *(_item(entry, badge="after") for entry in after),
    ]
    return _answer(context, "entries", headline, items, [_fact(middle, passage)])


def _list(context: Context, kind: ListName, noun: str) -> Answer:
    with context.workspace.read() as db:
        found, total = lists.newest(db, kind, "open", SHOWN), lists.count(db, kind, "open")
    if not found:
        return _answer(context, f"{kind}s", f"Your journal has no {noun}s.")
    newest = "; ".join(wording.shorten(item.text, 90) for item in found[:3])
    headline = f"You have {wording.count(total, noun)}{'. The newest' if total > 3 else ''}: {newest}"
    if headline[-1].isalnum():
        headline += "."
    return _answer(context, f"{kind}s", headline, [as_item(item) for item in found])


def ideas(context: Context) -> Answer:
    return _list(context, "idea", "idea")


def action_items(context: Context) -> Answer:
    return _list(context, "todo", "open to-do")


@undoable
def add_entry(context: Context, text: str) -> Answer:
    entry = editing.create(context, text)
    tagged = f", tagged {wording.listing(entry.tags)}" if entry.tags else ""
    actions = [Action("Open", href=f"#journal/entry/{entry.id}")]
    card = Card(
        "entry_saved", f"Saved “{entry.title}” in your journal{tagged}.", actions=actions, data={"id": entry.id}
    )
    return Answer(card, "journal")
