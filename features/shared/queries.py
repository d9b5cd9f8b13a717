"""Answers a `Query` from a workspace: the card with its sentence, rows, chart and reading."""

from datetime import date
from functools import cache

from core import wording
from core.cards import Action, Answer, Card, Chart, Covers, Fact, Item, Table
from core.query import engine, sentences
from core.query.chips import chips
from core.query.dataset import UNDATED
from core.query.engine import TIME_GROUPS, Result, Tables
from core.query.phrases import Phrases, plural
from core.query.query import Query
from features.shared.context import Context

ROWS, ITEMS, BARS = 100, 50, 12


def tables(context: Context) -> Tables:
    profile = context.profile
    load = cache(lambda dataset: dataset.load(context))
    imperial = profile.units == "imperial"
    return Tables(context.machine.areas.datasets, load, context.now, profile.currency, imperial, profile.is_southern)


def answer(context: Context, query: Query) -> Answer:
    """The card's kind is `unknown` where the records hold no answer."""
    known_tables = tables(context)
    asked = known_tables.datasets.get(query.dataset)
    if asked and asked.renew:
        asked.renew(context)
    result = engine.run(query, known_tables)
    dataset, say = result.dataset, Phrases(result, known_tables)
    headline, known = sentences.headline(result, known_tables)
    shown = _shown(result) if known else []
    described = [result.rows.describe(row) for row in shown]
    moments = [say.moment(row).removeprefix("on ") for row in shown]

    items, table = [], None
    if dataset.time != "past" and len(shown) > 1:
        pairs = zip(described[:ITEMS], moments, strict=False)
        items = [Item(row.title, moment, actions=row.actions) for row, moment in pairs]
    elif shown and dataset.time == "past":
        title = f"The {plural(dataset.noun)}" if len(result.found) <= ROWS else f"{ROWS} of {len(result.found):,}"
        lines = [[moment, row.title] for row, moment in zip(described, moments, strict=True)]
        table = Table(f"{title} behind this", ["Date", dataset.noun.capitalize()], lines)

    reach = result.covers or result.rows.covers
    card = Card(
        dataset.kind if known else "unknown",
        headline,
        items,
        table,
        _chart(result, say) if known else None,
        Covers(reach[0].start, reach[-1].end) if reach and dataset.time == "past" else None,
        [*(described[0].actions if len(shown) == 1 else ()), Action("Open", href=_link(result, shown))],
        data={"query": query, "chips": chips(say)},
        sources=list(dict.fromkeys(row.record for row in described if row.record)),
    )
    subject = next((term.value for term in query.wanted), "")
    worth_words = known and dataset.time == "past" and query.aggregate != "list"
    return Answer(card, dataset.area, [Fact(wording.shorten(headline, 200), subject)] if worth_words else [])


def _shown(result: Result) -> list[int]:
    """What has happened is shown newest first."""
    in_order = result.dataset.time != "past" or (result.query.order and not result.query.by)
    return list((result.found if in_order else result.found[::-1])[:ROWS].tolist())


def _link(result: Result, shown: list[int]) -> str:
    return result.rows.describe(shown[0]).link if len(shown) == 1 else result.dataset.view


def _chart(result: Result, say: Phrases) -> Chart | None:
    query = result.query
    if result.dataset.time != "past" or len(result.found) < 2 or query.others or (query.order and not query.by):
        return None
    by = query.by or _stretch(result)
    if not query.by and not (query.aggregate in ("total", "count", "average", "median", "change") and by):
        return None
    groups = result.groups[:BARS] if query.by and (query.order or by not in TIME_GROUPS) else result.grouped(by)[-BARS:]
    if len(groups) < (2 if query.by else 3):
        return None
    scale = result.measure.scale if result.measure and query.aggregate != "count" else 1
    labels = [_short(say.group(group.key, by), group.key, by) for group in groups]
    values, texts = [one.value / scale for one in groups], [say.amount(one.value) for one in groups]
    return Chart(f"By {by}", labels, values, texts, ranks="" if by in TIME_GROUPS or min(values) < 0 else by)


def _stretch(result: Result) -> str:
    first, last = result.rows.days[result.found[[0, -1]]].tolist()
    return "" if first == UNDATED else "month" if last - first > 75 else "week" if last - first > BARS else "day"


def _short(label: str, key: int, by: str) -> str:
    if by not in ("day", "week", "month"):
        return label
    day = date.fromordinal(key)
    return f"{day:%b %Y}" if by == "month" else f"{day:%b} {day.day}"
