"""Builds a query from the tags of one question, on its own or as a change to the query before."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from assistant.questions import periods, senses
from assistant.questions.aggregates import SAYING, measure_asked, read_aggregate
from assistant.questions.comparing import compared
from assistant.questions.draft import Draft
from assistant.questions.filters import Filters, best_measured, facet, matches_of, read_bounds, read_filters
from assistant.questions.pieces import UNKNOWN, opens_with_helper
from assistant.questions.tags import Tagged
from core.query import Span
from core.query.query import Bound, Join, Match, Query

_SO_FAR = re.compile(
    r"\b(?:yet|already)\b|^(?:is|has) (?:the|my|our) .*\b(?:paid|gone out|come out|come in|cleared)\W*$"
)
GUESS_WEIGHTS = {"past": 0.75, "none": 0.75, "both": 1.5}
"""Words in a log's text show little, while those in the title of a plan name it."""


@dataclass(frozen=True)
class QueryReading:
    query: Query
    tags: Sequence[Tagged]
    left_over: Sequence[Tagged] = ()
    guess_weight: float = 0.75
    set_aside: tuple[str, ...] = ()

    @property
    def evidence(self) -> float:
        """How surely the words point at this dataset."""
        weights = {"anchor": 1, "noun": 0.5, "measure": 0.75, "absent": 1, "field": 0.25, "asks": 0.25, "history": 2}
        names = sum(
            self.guess_weight if tag.guessed else 1.5 for tag in self.tags if tag.kind == "name" and tag.is_found
        )
        return names + sum(weights.get(tag.kind, 0) for tag in self.tags)

    @property
    def is_a_guess(self) -> bool:
        """Nothing points at this dataset but that some record holds the words."""
        return not any(
            tag.kind in ("anchor", "noun", "measure") or (tag.kind == "name" and not tag.guessed) for tag in self.tags
        )

    @property
    def keywords(self) -> set[str]:
        """The words on which it rests."""
        return {tag.text for tag in self.tags if tag.kind in ("name", "anchor", "noun", "measure", "asks", "much")}

    @property
    def unknown(self) -> list[str]:
        """The left-over words that name something. The others are known, but have no place in this query."""
        return [tag.text for tag in self.left_over if tag.kind in UNKNOWN]

    def has(self, *kinds: str) -> bool:
        return any(tag.kind in kinds for tag in self.tags)


def build(
    draft: Draft, joins: Sequence[Join] = (), base: Query | None = None, earlier: Span | None = None
) -> QueryReading:
    """With a `base`, only what the question names is changed."""
    senses.settle(draft)
    filters = read_filters(draft, earlier)
    query = base or Query(dataset=draft.dataset.name)
    query = query.but(joins=(*query.joins, *joins)[-4:], whether=False, test=None)
    query = _so_far(_filtered(query, filters, draft), draft)
    measure = measure_asked(draft)
    wanted = [match for match in query.matches if not match.exclude]
    if base is None or draft.has(*SAYING):
        fresh = query.but(by="", per=None, distinct="", order=None, limit=1)
        carried = (
            draft.dataset.measure(base.measure) if base and base.measure and not draft.has("count", "name") else None
        )
        asked = read_aggregate(draft, fresh, measure or carried)
        query = _carried_on(base, asked, draft) if base else asked
    elif units := draft.take("unit"):  # "what is that in miles?"
        query = query.but(unit=units[0].value)
    if bounds := read_bounds(draft, measure or best_measured(draft, wanted)):
        query = _bounded(query, bounds, draft)
    query = compared(_whole_session(query, draft), filters, draft, base)
    # "Yes" would be the wrong answer to "are we out of rice" when there is some.
    is_open = draft.has("much", "or", "history") or any(tag.text == "out of" for tag in draft.tags)
    asks_whether = opens_with_helper(draft.tags) or (base and base.whether and not draft.has(*SAYING))
    if asks_whether and not (query.others or query.test or is_open):
        query = query.but(whether=query.aggregate in ("list", "count", "total") and not query.by and not query.order)
    _refuse_wrong_tense(query, draft)
    query = _without_dates(query, draft) if draft.dataset.time == "none" else query
    return QueryReading(
        query, draft.tags, draft.left_over, 1.5 if draft.dataset.checklist else GUESS_WEIGHTS[draft.dataset.time]
    )


def _filtered(query: Query, filters: Filters, draft: Draft) -> Query:
    matches = list(query.matches)
    for match in matches_of(filters.names, draft):
        same = [old for old in query.matches if not old.exclude and facet(old.terms[0]) == facet(match.terms[0])]
        back_in = [old for old in query.matches if old.exclude and set(match.terms) & set(old.terms)]
        words = {word for tag in draft.tags if tag.kind == "them" for word in tag.text.split()}
        cues = ("plus", "add") if "same" in words and not back_in else ("plus", "add", "with")  # "same with tea" swaps
        adds = draft.has("also") or any(tag.text in cues for tag in draft.tags)
        if back_in and adds:
            kept = [
                old.but(terms=rest) for old in back_in if (rest := tuple(t for t in old.terms if t not in match.terms))
            ]
            matches = [old for old in matches if old not in back_in] + kept
        elif same and adds:
            matches = [old.but(terms=(*old.terms, *match.terms)[:200]) if old is same[0] else old for old in matches]
        else:
            matches = [*(old for old in matches if old not in (*same, *back_in)), match]
    if filters.excluded:
        matches.append(Match(terms=tuple(filters.excluded[:200]), exclude=True))
    weekdays = tuple(sorted({day for _, days in filters.weekdays for day in days}))
    period = filters.periods[0][1] if filters.periods else None if draft.has("ever") else query.period
    return query.but(
        matches=tuple(matches[-20:]),
        period=period,
        weekdays=weekdays or query.weekdays,
        skipped=(*query.skipped, *filters.skipped)[-20:],
        hours=filters.hours or query.hours,
    )


def _so_far(query: Query, draft: Draft) -> Query:
    """This month is meant by "have I paid the rent yet", and today by "have I eaten yet"."""
    said = " ".join(tag.text for tag in draft.tags)
    if query.period or draft.dataset.time != "past" or not _SO_FAR.search(said):
        return query
    return query.but(period=periods.whole(draft.now, "month" if draft.dataset.field("merchant") else "day"))


def _whole_session(query: Query, draft: Draft) -> Query:
    """What was lifted "last session" is all of that day's sets, and not only the last one."""
    if query.order != "latest" or query.limit > 1 or not draft.has("distinct") or draft.has("when"):
        return query
    is_summed = any(tag.value == "total" for tag in draft.tags if tag.kind == "aggregate")
    summed = {"aggregate": "total", "measure": "reps" if query.measure == "reps" else "volume"} if is_summed else {}
    return query.but(order=None, joins=(*query.joins[-3:], Join(query=query)), **summed)


def _carried_on(base: Query, asked: Query, draft: Draft) -> Query:
    """A follow-up that names one part of an aggregate keeps the others."""
    kept = {name: getattr(base, name) for name in ("aggregate", "measure", "by", "per", "distinct", "order", "limit")}
    names_order = draft.has("order", "best")
    if base.relation == "share" and draft.has("much", "count", "measure"):
        return asked.but(others=(), relation="compare")  # "what is that in money?"
    looks_further = "have i" in " ".join(tag.text for tag in draft.tags) and draft.has("much")
    if looks_further:  # "when did I last go?", then "how much have I spent there?"
        return asked
    is_its_sum = base.limit == 1 and draft.has("it") and asked.aggregate == "total"  # "and it came to?"
    sums_up = draft.has("count", "per", "by", "each", "breakdown") or (draft.has("aggregate") and not is_its_sum)
    if base.order and not names_order and not sums_up:
        return asked.but(**kept)  # "when was that?": the answer holds all that there is to say of the record
    if (
        names_order
        and base.by
        and not asked.by
        and asked.order in ("largest", "smallest")
        and not draft.has("noun", "it")
    ):
        return asked.but(by=base.by, aggregate=base.aggregate, measure=base.measure)
    if not draft.has("count", "much", "aggregate", "order", "best", "list", "when", "field", "stretch", "breakdown"):
        aggregate = asked.aggregate if base.aggregate in ("count", "list") else base.aggregate
        return asked.but(**kept | {"aggregate": aggregate, "measure": asked.measure, "distinct": ""})
    return asked


def _bounded(query: Query, bounds: list[Bound], draft: Draft) -> Query:
    measure = draft.dataset.measure(bounds[0].measure)
    assert measure
    if query.distinct in ("day", "week", "month", "year") and measure.usual == "total" and not draft.has("noun"):
        bounds = [bound.but(per=query.distinct) for bound in bounds]
    elif draft.has("stretch") and query.aggregate in ("list", "total") and not query.per and measure.usual == "total":
        unit = next(tag.value for tag in draft.tags if tag.kind == "stretch")
        if unit != "weekday" and not draft.has("noun") and not query.order:  # "which months did I spend over $3,000"
            query, bounds = query.but(by=unit, aggregate="total"), [bound.but(per=unit) for bound in bounds]
    # "Did I spend over $500 in May" is about the sum, and "am I under 70 kg" about the last reading.
    about_the_sum = query.period or measure.usual == "latest" or query.aggregate == "average"
    single = draft.has("noun", "ever") or any(tag.text in ("any", "anything", "single") for tag in draft.tags)
    testable = len(bounds) == 1 and bounds[0].relation != "about" and measure.usual != "largest"
    if opens_with_helper(draft.tags) and testable and about_the_sum and not single and not query.by:
        aggregate = "average" if query.aggregate == "average" else measure.usual
        return query.but(test=bounds[0], measure=measure.name, aggregate="list" if aggregate == "latest" else aggregate)
    if draft.has("best") and any(bound.relation == "about" for bound in bounds) and draft.dataset.measure("pace"):
        query = query.but(measure="pace", order="smallest")
    names_records = draft.has("noun") or (draft.dataset.overnight and draft.has("stretch"))
    sums_up = draft.has("count", "much", "aggregate", "order", "per")
    if names_records and not (sums_up or query.bounds or query.by) and query.aggregate in ("total", "average"):
        query = query.but(aggregate="list")
    replaced = {(bound.measure, bound.relation) for bound in bounds}
    return query.but(
        bounds=(*(old for old in query.bounds if (old.measure, old.relation) not in replaced), *bounds)[-20:]
    )


def _without_dates(query: Query, draft: Draft) -> Query:
    """A price list shows each price's last change, and no other course over time."""
    if query.aggregate in ("change", "streak", "elapsed") or (query.order and draft.has("history")):
        draft.taken.difference_update(n for n, tag in enumerate(draft.tags) if tag.kind in ("aggregate", "order"))
        return query.but(aggregate="list")
    return query


def _refuse_wrong_tense(query: Query, draft: Draft) -> None:
    """A log says nothing of what is to come, and a price list nothing of what was."""
    if draft.dataset.time == "past" and query.period and query.period.start > draft.now:
        draft.taken.difference_update(place for place, tag in enumerate(draft.tags) if tag.kind == "period")
    is_over = query.period and query.period.end <= draft.now
    wrong = {
        "past": "future",
        "both": "future" if is_over else "",
        "none": "when" if draft.dataset.checklist else "when past future",
    }[draft.dataset.time]
    for place, tag in enumerate(draft.tags):
        if tag.kind in wrong.split() and not draft.has("history") and not (tag.kind == "past" and tag.text == "been"):
            draft.tags[place] = Tagged("tense", tag.text)
