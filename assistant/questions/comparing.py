"""Turns a question that names two periods, names or sets of weekdays into queries side by side."""

from datetime import datetime

from assistant.questions import periods
from assistant.questions.draft import Draft
from assistant.questions.filters import Filters, facet, matches_of
from core.query.query import Match, Query

MOST_SIDES = 12


def compared(query: Query, filters: Filters, draft: Draft, base: Query | None) -> Query:
    """Two periods, names or sets of weekdays become two queries side by side."""
    cues = draft.places("versus", "more")
    choice = (
        draft.has("or") and query.order in ("largest", "smallest") and len(filters.names) + len(filters.periods) > 1
    )
    compares = bool(cues) or choice
    if beside := _beside_the_usual(query, draft, base):
        draft.taken.update(cues)
        return beside
    changes = _sides(filters, draft, compares or (draft.has("each") and not query.by and not query.per))
    if not changes and compares:
        changes = _implied_sides(query, filters, draft, base)
    if not changes:
        if base and query.others:
            shared = {name: value for name, value in query if value != getattr(base, name)}
            if base.relation == "share" and set(base.others[0].matches) != set(base.matches):
                shared.pop("matches", None)  # "and Aldi?" changes the part, not the whole
                query = query.but(matches=tuple(dict.fromkeys([*base.others[0].matches, *query.matches])))
            return query.but(others=() if "period" in shared else tuple(one.but(**shared) for one in base.others))
        return query
    draft.taken.update(cues)
    if query.aggregate == "list" or choice:
        measure = draft.dataset.measure(query.measure)
        by_size = measure and (draft.dataset.usual == "measure" or draft.has("measure", "asks", "much"))
        usual = measure.usual if measure and by_size else "count"
        picks = query.order and not choice and not query.by and usual != "latest"
        if not picks:
            query = query.but(aggregate=usual if usual in ("total", "average", "count") else "list", order=None, by="")
    elif query.aggregate == "change":
        measure = draft.dataset.measure(query.measure)
        query = query.but(
            aggregate="count"
            if not query.measure and draft.dataset.usual != "measure"
            else "list"
            if not measure or measure.usual in ("latest", "largest")
            else measure.usual
        )
    if "joins" in changes[0] and query.aggregate in ("total", "count") and not query.per:
        query = query.but(per="day")
    if "joins" in changes[0] and query.aggregate == "list" and not query.order:  # the last readings would say nothing
        query = query.but(aggregate="average")
    first, *others = [query.but(others=(), **change) for change in changes[:MOST_SIDES]]
    return first.but(others=tuple(others), relation="compare" if compares else "sum")


def _beside_the_usual(query: Query, draft: Draft, base: Query | None) -> Query | None:
    """In "more than usual", a month is set beside the average month."""
    cue = min(draft.places("versus"), default=None)
    unit = query.period and periods.unit_of(query.period)
    if cue is None or draft.kind_beside(cue, 1) != "aggregate" or query.aggregate not in ("average", "count"):
        return None
    measure = draft.dataset.measure(query.measure)
    if not query.period:
        query, unit = query.but(period=periods.lately(draft.now)), "month"
    if not unit:
        return None
    if measure and measure.usual != "total":
        return query.but(others=(query.but(period=None),), relation="compare")
    counts = base.aggregate == "count" if base else draft.dataset.usual == "count" and not draft.has("measure", "asks")
    query = query.but(aggregate="count" if counts else "total", others=())
    return query.but(others=(query.but(period=None, per=unit),), relation="compare")


def _sides(filters: Filters, draft: Draft, compares: bool) -> list[dict[str, object]]:
    varied: dict[str, list[object]] = {}
    if len(filters.periods) > 1:
        varied["period"] = [span for _, span in filters.periods]
    if compares and len(filters.weekdays) > 1:
        varied["weekdays"] = [days for _, days in filters.weekdays]
    sides = _name_sides(filters, draft) if compares else []
    if sides and (
        not varied or ({len(values) for values in varied.values()} == {len(sides)} and _interleaved(filters))
    ):
        varied["matches"] = list(sides)
    count = min(map(len, varied.values()), default=0)
    return [{name: values[side] for name, values in varied.items()} for side in range(count)]


def _interleaved(filters: Filters) -> bool:
    """As in "rent in May against food in June"."""
    names, times = [place for place, _ in filters.names], [place for place, _ in (filters.periods or filters.weekdays)]
    return max(names) > min(times) and max(times) > min(names)


def _name_sides(filters: Filters, draft: Draft) -> list[tuple[Match, ...]]:
    facets = [facet(terms[0]) for _, terms in filters.names]
    varying = next((one for one in facets if facets.count(one) > 1), None)
    rivals = [name for name, one in zip(filters.names, facets, strict=True) if one == varying]
    if not rivals:
        return []
    shared = matches_of([name for name in filters.names if name not in rivals], draft)
    if filters.excluded:
        shared.append(Match(terms=tuple(filters.excluded[:200]), exclude=True))
    cut = next((place for place in draft.places("versus") if rivals[0][0] < place < rivals[-1][0]), None)
    halves = [[one for one in rivals if one[0] < cut], [one for one in rivals if one[0] > cut]] if cut else []
    several_cuts = len(draft.places("versus")) > 1 and len(rivals) > 2
    groups = halves if halves and not several_cuts else [[one] for one in rivals]
    return [(*shared, *matches_of(group, draft)) for group in groups]


def _implied_sides(query: Query, filters: Filters, draft: Draft, base: Query | None) -> list[dict[str, object]]:
    """A comparison that names one side only."""
    if base and filters.periods and base.period and base.period != query.period:
        return [{"period": base.period}, {"period": query.period}]
    if base and filters.names and base.matches != query.matches:
        return [{"matches": base.matches}, {"matches": query.matches}]
    if len(query.joins) == 1 and (join := query.joins[0]).relation in ("on", "not on"):
        return [{"joins": (join,)}, {"joins": (join.but(relation="not on" if join.relation == "on" else "on"),)}]
    if query.weekdays and len(query.weekdays) < 7:
        return [{"weekdays": query.weekdays}, {"weekdays": tuple(day for day in range(7) if day not in query.weekdays)}]
    span = query.period
    if not span or span.start == datetime.min or span.end == datetime.max:
        return []
    cue = min(draft.places("versus"), default=len(draft.tags))
    measure = draft.dataset.measure(query.measure)
    if filters.periods and filters.periods[0][0] > cue and measure and measure.usual == "latest":
        return [{"period": None}, {"period": span}]  # "lighter than in May"
    if filters.periods and filters.periods[0][0] > cue and (current := periods.current_like(span, draft.now)):
        return [{"period": current}, {"period": span}]  # "more than last month"
    if filters.periods and filters.periods[0][0] > cue and span.end < draft.now and not draft.has("past"):
        rate = {"per": query.per or "week"} if query.aggregate in ("total", "count") else {}
        return [{"period": periods.lately(draft.now), **rate}, {"period": span, **rate}]  # "less than in the summer"
    return [{"period": span}, {"period": periods.before(span)}]
