"""Decides from a question's tags what to give: a total, a count, a pick, a ranking, an average for each week."""

import re
from collections.abc import Sequence
from typing import Any

from assistant.questions.draft import SKIPPED, Draft
from assistant.questions.filters import best_measured
from core.query.dataset import Measure
from core.query.query import Match, Query

SAYING = (
    *("count", "much", "aggregate", "order", "best", "measure", "asks", "list", "when"),
    *("field", "stretch", "breakdown", "distinct", "absent", "per"),
)
"""A follow-up with none of these keeps the aggregate of the question before."""
PRECEDENCE = ("streak", "elapsed", "change", "median", "average", "total")
PLACE = re.compile(r"(?:market|restaurant|cafe|(?<!food )shop|store|station|takeaway|service|charit(?:y|ie))s?$")
MOST_PICKED, FEW = 100, 5
Changes = dict[str, Any]


def measure_asked(draft: Draft) -> Measure | None:
    """That of a superlative wins: in "how far was my fastest run", pace picks the run."""
    places = draft.places("measure")
    ranked = [place for place in places if draft.kind_beside(place, -1, ()) in ("order", "more", "aggregate")]
    picks = any(tag.value in ("largest", "smallest") for tag in draft.tags if tag.kind == "order")
    weak = [] if picks and not draft.has("stretch") else draft.places("asks")
    in_a_unit = [place for place in places if draft.kind_beside(place, 1, ()) == "unit" and not draft.has("order")]
    for place in in_a_unit or ranked or [*places, *weak]:
        if measure := draft.dataset.measure(draft.tags[place].value):
            return measure
    return None


def read_aggregate(draft: Draft, query: Query, measure: Measure | None) -> Query:
    """`query` has its filters, and `measure` is the one that was asked for, if any."""
    aggregate, unit = _named(draft, query)
    order, limit = _order(draft, query)
    if order in ("largest", "smallest") and draft.has("best") and not measure and query.bounds:
        measure, order = draft.dataset.measure("pace"), "smallest"
    frequent = bool(draft.take("frequent"))
    counts = _counts(draft, measure) or frequent
    changes = _groups(draft, order, counts, aggregate)
    changes = changes or _different(draft, query, counts)
    ranks = order in ("largest", "smallest")
    if frequent or (ranks and ("per" in changes or _ranks_kinds(draft) or _ranks_places(draft))):
        changes["by"] = changes.get("by") or _free_field(draft, query.matches)
    asks_on_what = (
        not order
        and not query.wanted
        and draft.dataset.usual == "measure"
        and draft.has("which")
        and _ends_with_on(draft)
    )
    if (draft.take("breakdown") or asks_on_what) and not changes.get("by"):
        changes["by"] = changes.pop("per", "") or ("month" if query.wanted else _free_field(draft, query.matches))
    by, per = changes.get("by"), changes.get("per")
    wants_size = bool(measure) or draft.has("much")
    measure = measure or best_measured(draft, [match for match in query.matches if not match.exclude])
    usual = measure.usual if measure else "count"
    by_count = counts or not measure or (not wants_size and _counts_by_nature(draft, query, by or per))

    if _absence(draft):
        aggregate, changes = "days without", changes | {"distinct": ""}
    elif aggregate in ("streak", "change"):
        _refuse_ranking(draft, aggregate)
        order = None
    elif aggregate == "elapsed":
        order = order or "latest"
    elif per in ("week", "month", "year") and not by and usual in ("average", "latest") and not by_count:
        is_closing = any(tag.text in ("end", "closing") for tag in draft.tags)
        changes["by"] = changes.pop("per")  # "my monthly average weight"
        aggregate = aggregate or ("list" if is_closing else "average")
    elif by or (per and usual == "total") or (per and by_count):
        aggregate = "count" if by_count else aggregate if by and aggregate else "total" if usual == "total" else usual
        aggregate = aggregate if aggregate in ("count", "total", "average", "median") else "list"
    elif counts:
        aggregate = "count"
        if (
            draft.has("often")
            and not (query.period or draft.has("past", "ever") or query.joins)
            and draft.dataset.time == "past"
        ):
            changes["per"] = "week"
    elif order and (limit == 1 or not aggregate):
        aggregate = "total" if limit > 1 and wants_size and usual == "total" and order == "latest" else "list"
    elif aggregate and measure and not (aggregate == "total" and by_count):
        changes.pop("per", None)
    else:
        changes.pop("per", None)
        aggregate, order = _usual(
            draft, query, usual if wants_size or draft.dataset.usual == "measure" else "", aggregate
        )
    if order and not by and limit == 1 and aggregate == "count":  # one record has nothing in it to count
        draft.taken.difference_update(place for place, tag in enumerate(draft.tags) if tag.kind == "count")
    is_sized = wants_size or aggregate not in ("count", "change", "list", "elapsed") or order in ("largest", "smallest")
    name = measure.name if measure and is_sized else ""
    return query.but(aggregate=aggregate, order=order, limit=limit, measure=name, unit=unit, **changes)


def _different(draft: Draft, query: Query, counts: bool) -> Changes:
    """In "how many different dinners", the dishes are counted."""
    if not draft.has("different") or draft.has("stretch", "field"):
        return {}
    return {"distinct" if counts else "by": _free_field(draft, query.matches, of_records=True)}


def _refuse_ranking(draft: Draft, aggregate: str) -> None:
    """No query says which thing has changed the most, or counts a streak in weeks."""
    for place, tag in enumerate(draft.tags):
        ranks = aggregate == "change" and tag.kind == "order" and tag.value in ("largest", "smallest")
        is_a_lift = draft.dataset.measure() and draft.dataset.measures[0].usual == "largest" and draft.has("name")
        if (ranks and not is_a_lift) or (aggregate == "streak" and tag.kind == "stretch" and tag.value != "day"):
            draft.taken.discard(place)


def _named(draft: Draft, query: Query) -> tuple[str, str]:
    """The aggregate and the unit that the question names. It also takes the words for measures."""
    draft.taken.update(
        place for place in draft.places("measure", "asks") if draft.dataset.measure(draft.tags[place].value)
    )
    if any(tag.value == "duration" for tag in draft.tags if tag.kind in ("measure", "asks")):
        draft.take("timed")
    unit = next((tag.value for tag in draft.take("unit")), query.unit)
    said = {tag.value for tag in draft.take("aggregate")}
    aggregate = next((name for name in PRECEDENCE if name in said), "")
    if aggregate and (
        lasts := [
            n
            for n in draft.places("order")
            if draft.tags[n].text == "last" and draft.kind_beside(n, 1) in ("", "break", "period")
        ]
    ):
        draft.taken.update(lasts)  # "how long do they usually last"
    return aggregate, unit


def _order(draft: Draft, query: Query) -> tuple[str | None, int]:
    places = draft.places("order", "best")
    said = [draft.tags[place].value or "largest" for place in places]
    sizes = [order for order in said if order in ("largest", "smallest")]
    order = next(iter(sizes[-1:] or said), None)  # in "top three cheapest", "top" only counts
    if order == "next" and draft.dataset.time != "both":
        return None, 1
    if not order and draft.places("more") and draft.has("field") and not draft.has("versus", "or"):
        order = "smallest" if draft.take("more")[0].text in ("less", "fewer") else "largest"
    # "My last long run" asks for two orders, and no query has both.
    if len({order in ("largest", "smallest") for order in said}) == 1:
        draft.taken.update(places)
    if order and (nth := draft.take("nth")):
        return order, int(nth[0].value)
    for place in draft.places("quantity") if order else ():
        quantity = draft.tags[place].value
        near = {draft.kind_beside(place, -1, {"me"}), draft.kind_beside(place, 1)}
        if quantity.unit in ("", "times", "sets") and near & {"order", "best", "field", "stretch"}:
            draft.taken.add(place)
            return order, max(1, min(int(quantity.value), MOST_PICKED))
    several = any(
        tag.kind in ("noun", "field")
        and tag.text.endswith("s")
        and draft.kind_beside(place, -1, {"name", "filler"}) == "order"
        for place, tag in enumerate(draft.tags)
    )
    vague = any(tag.text == "recent" for tag in draft.tags)
    fewest = any(tag.text in ("most", "fewest", "least") for tag in draft.tags)
    ranked = any(tag.text.startswith("rank") for tag in draft.tags)
    return order, FEW if order and (ranked or (several and (vague or not fewest))) else 1


def _counts(draft: Draft, measure: Measure | None) -> bool:
    """In "how many km" nothing is counted."""
    counts = False
    for place in draft.places("count"):
        draft.taken.add(place)
        following = next((tag for _, tag in draft.beside(place, 1, {"often", "aggregate", "more", "different"})), None)
        is_size = following and (following.kind in ("measure", "unit") or following.text in ("dollars", "bucks"))
        if is_size and following and following.kind == "filler":
            continue
        counts |= not is_size
    most_of_them = any(
        tag.text in ("most", "fewest", "least", "more", "fewer") and draft.kind_beside(place, 1, {"name"}) == "noun"
        for place, tag in enumerate(draft.tags)
    )
    asks_both = counts and draft.has("and") and draft.has("asks") and measure  # a total says how many it is of
    return (counts and not asks_both) or (most_of_them and not measure)


def _counts_by_nature(draft: Draft, query: Query, grouped: object) -> bool:
    """Workouts a week are counted, as are visits a month."""
    if draft.dataset.usual == "measure":
        return bool(grouped) and any(tag.text in ("times", "visits", "trips") for tag in draft.tags)
    runs_most = bool(query.wanted) and draft.has("order") and not draft.has("noun") and draft.dataset.usual == "count"
    return not runs_most or any(tag.kind == "name" and tag.text.endswith("s") for tag in draft.tags)


def _groups(draft: Draft, order: str | None, counts: bool, aggregate: str) -> Changes:
    """What each word for a stretch of time, or for a field, is there for."""
    changes: Changes = {}
    ranks = order in ("largest", "smallest")
    if counts and (distinct := draft.places("distinct")):
        changes["distinct"] = draft.tags[distinct[0]].value
    draft.take("distinct")
    for place in draft.places("stretch", "field"):
        tag = draft.tags[place]
        before = draft.kind_beside(place, -1, {*SKIPPED, "name", "anchor", "often", "quantity", "absent", "order"})
        is_night = tag.value == "day" and (draft.dataset.overnight or draft.dataset.name == "weight")
        role = _role(tag.kind, before, ranks, counts, aggregate, draft.has("past", "list") and not counts)
        named = {one.value[0].field for one in draft.tags if one.kind == "name"}
        if role == "distinct" and tag.kind == "field" and tag.value in named:
            role = "nothing"  # "how many Aldi shops" counts the visits
        elif draft.dataset.time == "none" and tag.kind == "stretch":
            role = "nothing" if draft.dataset.measures and tag.value in ("month", "year") else ""
        elif is_night and role != "":
            role = "nothing" if role != "by" or ranks else role
        elif is_night:
            role = "nothing"
        elif tag.value == "weekday" or (tag.kind == "field" and not role):
            role = (
                "nothing"
                if order in ("latest", "first") or (tag.text in ("where", "who") and draft.has("it"))
                else "by"
            )
            role = "nothing" if tag.kind == "field" and not _asks_for_field(draft, place) else role
        if role and changes.setdefault(role, tag.value) == tag.value:
            draft.taken.add(place)
    for place in draft.places("per"):
        if draft.kind_beside(place, 1) in ("stretch", "field"):
            draft.taken.add(place)
    changes.pop("nothing", None)
    draft.taken.update(
        place for place in draft.places("stretch", "field") if draft.tags[place].value == "day" and "by" in changes
    )
    return changes


def _role(kind: str, before: str, ranks: bool, counts: bool, aggregate: str, itemises: bool) -> str:
    if before == "count":
        return "distinct"
    if ranks and kind == "stretch" and before in ("per", "each"):
        return "per"
    if ranks or before == "by" or aggregate == "change":
        return "by"
    if kind == "field":
        return "by" if before in ("per", "each") else ""
    if before == "each" and itemises and aggregate != "average":
        return "by"
    if before in ("per", "each") or (before in ("aggregate", "which", "much") and aggregate == "average"):
        return "per"
    if counts and not before:
        return "distinct"
    return "nothing" if before in ("which", "list", "when", "") or aggregate in ("streak", "elapsed") else ""


def _asks_for_field(draft: Draft, place: int) -> bool:
    """In "that coffee place", the word for a field is only part of a name."""
    return draft.kind_beside(place, -1, ()) != "name"


def _ranks_kinds(draft: Draft) -> bool:
    """As in "what do I eat most" and "what did I spend the most on"."""
    words = [
        tag.text
        for tag in draft.tags
        if tag.kind not in ("period", "break", "weekdays") and tag.text not in ("in", "the", "money")
    ]
    spends_on = "on" in words[-1:] or words[:1] == ["on"]
    does_most = words[-1:] in (["most"], ["least"]) and draft.dataset.usual != "measure" and not draft.has("name")
    return spends_on or does_most or not draft.dataset.measures


def _ends_with_on(draft: Draft) -> bool:
    return [tag.text for tag in draft.tags if tag.kind != "break"][-1:] == ["on"]


def _ranks_places(draft: Draft) -> bool:
    """In "my top supermarkets" and "which cafe", a category's word stands for its merchants."""
    for place, tag in enumerate(draft.tags):
        if tag.kind == "name" and tag.value[0].field == "category" and PLACE.search(tag.text):
            asked_for = draft.kind_beside(place, -1, {*SKIPPED, "quantity"}) in ("order", "which")
            return asked_for and draft.kind_beside(place, 1, ()) != "noun"
    return False


def _free_field(draft: Draft, matches: Sequence[Match], of_records: bool = False) -> str:
    """The field that a ranking is of when the question names none."""
    used = {term.field for match in matches if not match.exclude for term in match.terms}
    never_ranked = ("kind", "rhythm", "currency", "account")
    names = [field.name for field in draft.dataset.fields if field.name not in never_ranked]
    if "category" in names and not used and not (of_records or draft.has("frequent")):
        return "category"
    return next((name for name in names if name not in used), "day")


def _absence(draft: Draft) -> bool:
    """As in "how many days did I not train"."""
    if draft.dataset.time == "none" or not (
        draft.places("absent") or (draft.places("not", "except") and draft.has("stretch"))
    ):
        return False
    if not all(tag.value == "day" for tag in draft.tags if tag.kind == "stretch"):
        return False
    draft.take("absent", "not", "except", "stretch")
    return True


def _usual(draft: Draft, query: Query, usual: str, said: str) -> tuple[str, str | None]:
    """The aggregate and the order of a question that names neither."""
    dataset = draft.dataset
    dates = draft.has("when") or any(
        tag.kind == "stretch" and draft.kind_beside(n, -1) == "which" for n, tag in enumerate(draft.tags)
    )
    if dataset.time == "both" and not query.period and not draft.has("list") and not query.joins:
        plural = any(tag.kind in ("noun", "name") and tag.text.endswith("s") and not tag.guessed for tag in draft.tags)
        if draft.has("past") and dates:
            return "list", "latest"
        if dates or (draft.has("much") and query.wanted and not plural):
            return "list", "next"
    plural = any(tag.kind == "noun" and tag.text.endswith("s") for tag in draft.tags)
    lists_them = plural and (draft.has("which") or usual == "latest")
    lists_them |= draft.has("which") and draft.has("noun") and draft.has("it")  # "what was that payment"
    lists_them |= any(tag.text in ("buy", "bought") for tag in draft.tags)
    if not said and (dates or (draft.has("list") and not draft.has("much")) or (lists_them and not draft.has("much"))):
        return "list", None
    if usual in ("latest", "largest"):
        return "list", usual if usual == "latest" or draft.has("much", "measure") or not query.period else None
    if usual:
        return "list" if dataset.time == "both" and not draft.has("much", "measure") and not said else usual, None
    return "count" if said or (dataset.usual == "count" and not draft.has("which")) else "list", None
