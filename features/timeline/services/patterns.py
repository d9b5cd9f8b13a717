"""Connections: the search over a workspace, as a card."""

from collections.abc import Sequence
from datetime import date

from core import wording
from core.cards import Answer, Card, Covers
from core.query.engine import Tables
from features.shared import queries
from features.shared.context import Context
from features.timeline.logic.patterns import Pairing, PairSearch, search
from features.timeline.logic.patterns_topics import NamedTopic, distinct
from features.timeline.logic.patterns_wording import pairing_card
from features.timeline.services import series

MOST = 8
KIND = "cross_insights"
NEEDS = (
    "It takes four weeks or more in which two logs overlap, such as workouts and a journal, or sleep and statements."
)
NO_CAUSE = "A connection need not be a cause."


def searched(context: Context, tables: Tables) -> PairSearch:
    every, today = series.searched(context, tables), tables.now.toordinal()
    return context.workspace.cached("connections", [], lambda: search(every, today), today, *every)


def connections(context: Context, topics: Sequence[NamedTopic] = ()) -> Answer:
    """Topics only choose among the findings of the one search, so asking more raises no more false alarms."""
    tables, topics = queries.tables(context), distinct(topics)
    result = searched(context, tables)
    names = wording.listing([f"“{topic.words}”" for topic in topics])
    between = f" {'between' if len(topics) > 1 else 'with'} {names}" if topics else ""
    if not (tried := [one for one in result.tried if _is_about(one, topics)]):
        lacking = [f"“{topic.words}”" for topic in topics if not topic.series]
        reason = f"I have no daily figures for {wording.listing(lacking)}." if lacking else NEEDS
        return Answer(Card("unknown", f"There is too little to compare yet. {reason}"))

    fitting = (next((one for one in story if _is_about(one, topics)), None) for story in result.stories)
    found = [one for one in fitting if one]
    parts = [pairing_card(one, tables, clear=True) for one in found[:MOST]]
    among = f"among the {wording.count(len(tried), 'pair')} of daily figures that I tried"
    headline = f"No connection{between} stands out from chance, {among}."
    if found:
        count = wording.count(len(found), "connection")
        headline = f"{count}{between} {'stands' if len(found) == 1 else 'stand'} out from chance, {among}. {NO_CAUSE}"
    elif len(topics) > 1:
        parts = [pairing_card(one, tables, clear=False) for one in _plainest(tried)]
    first, last = min(int(one.days[0]) for one in tried), max(int(one.days[-1]) + one.lag for one in tried)
    covers = Covers(date.fromordinal(first), date.fromordinal(last))
    return Answer(Card(KIND, headline, parts=parts, covers=covers, data={"tried": len(tried), "found": len(found)}))


def _is_about(pairing: Pairing, topics: Sequence[NamedTopic]) -> bool:
    sides = sum(any(side in topic.series for topic in topics) for side in (pairing.first, pairing.second))
    return sides >= min(2, len(topics))


def _plainest(tried: Sequence[Pairing]) -> list[Pairing]:
    """What a person would look at first, rather than what came nearest. A night has a day on each side."""

    def fuss(one: Pairing) -> tuple[int, int, int]:
        sides = one.first, one.second
        return sum(bool(side.kind) for side in sides), one.lag, sum(bool(side.measure) for side in sides)

    ranked = sorted(tried, key=fuss)
    nights = [one for one in ranked[1:] if one.lag and one.second.dataset.overnight]
    return [*nights[:1], ranked[0]]
