"""Builds the filters of a query from a question's tags: names, exclusions, times and bounds."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta

import numpy as np
from dateutil.relativedelta import relativedelta

from assistant.questions import periods
from assistant.questions.draft import SKIPPED, Draft
from assistant.questions.tags import DIMENSIONS, Tagged
from core.language.quantities import Quantity
from core.query import Span
from core.query.dataset import Measure
from core.query.engine import EVENING, matching
from core.query.phrases import MILE, POUND
from core.query.query import TEXT, Bound, FieldValue, Match, Relation

EXCLUDABLE = ("name", "weekdays", "period")
# Names of these fields narrow a question down. Those of any other field are its subject.
OWN_FACET = ("kind", "account")
STILL = ("still", "left", "remaining")
COUNTED = {"reps": "reps"}


@dataclass
class Filters:
    """Each with the place of its tag, by which a comparison tells its sides apart."""

    names: list[tuple[int, list[FieldValue]]] = field(default_factory=list)
    periods: list[tuple[int, Span]] = field(default_factory=list)
    weekdays: list[tuple[int, tuple[int, ...]]] = field(default_factory=list)
    excluded: list[FieldValue] = field(default_factory=list)
    skipped: list[Span] = field(default_factory=list)
    hours: tuple[int, int] | None = None
    bounds: list[Bound] = field(default_factory=list)


def facet(term: FieldValue) -> str:
    return term.field if term.field in OWN_FACET else "subject"


def read_filters(draft: Draft, earlier: Span | None) -> Filters:
    """`earlier` is the period of the question before, at which "that month" may point."""
    filters = Filters()
    _exclusions(draft, filters)
    for place in draft.places("name"):
        filters.names.append((place, draft.tags[place].value))
    filters.weekdays += [(place, draft.tags[place].value) for place in draft.places("weekdays")]
    draft.take("name", "weekdays")
    _refuse_contradiction(draft, filters)
    _periods(draft, filters, earlier)
    if draft.dataset.overnight or draft.dataset.name == "weight":
        draft.take("hours")
    elif draft.rows.minutes is not None and len(places := draft.places("hours")) == 1:
        start, end = draft.tags[places[0]].value.split("-")
        filters.hours = (int(start), int(end))
        draft.take("hours")
    return filters


def matches_of(names: Sequence[tuple[int, list[FieldValue]]], draft: Draft) -> list[Match]:
    """Names in a list are alternatives: "rent and Netflix". Otherwise each narrows: "coffee at Costa"."""
    groups: list[list[FieldValue]] = []
    last = -1
    for place, terms in names:
        between = {tag.kind for tag in draft.tags[last + 1 : place]}
        listed = bool(between & {"and", "or", "break", "also", "versus"})
        group = next((one for one in groups[::-1] if _joins(one, terms, listed, draft)), None)
        if group is None:
            groups.append(list(terms))
        else:
            group += [term for term in terms if term not in group]
        last = place
    return [Match(terms=tuple(group[:200])) for group in groups]


def _joins(group: list[FieldValue], terms: list[FieldValue], listed: bool, draft: Draft) -> bool:
    fields = {group[-1].field, terms[0].field}
    if len(fields) == 1 and fields != {TEXT}:
        return True
    if facet(group[-1]) != facet(terms[0]):
        return listed and draft.dataset.area == "money" and "account" not in fields
    return listed


def _refuse_contradiction(draft: Draft, filters: Filters) -> None:
    """For "groceries at Target", where Target is filed under shopping, "no payments" would mislead."""
    subjects = [one for one in matches_of(filters.names, draft) if one.terms[0].field in ("merchant", "category")]
    if len(subjects) < 2 or draft.has("versus", "more"):
        return
    if not np.logical_and.reduce([matching(draft.rows, one) for one in subjects]).any():
        kinds = [name for name in filters.names if name[1][0].field == "category"]
        draft.taken.difference_update(place for place, _ in kinds if draft.tags[place].text != "shopping")
        filters.names = [name for name in filters.names if name not in kinds]


def _exclusions(draft: Draft, filters: Filters) -> None:
    for place in draft.places("except", "not", "excepted"):
        cue = draft.tags[place]
        following = draft.tags[place + 1 :][:1]
        turns = draft.kind_beside(place, -1, {"filler"}) in ("", "it", "them", "break") and not draft.has("anchor")
        if cue.text == "but" and (
            turns or (following and following[0].text in ("for", "at", "in", "with", "only", "just"))
        ):
            draft.taken.add(place)  # "the same but for May"
            continue
        stacked = bool(following) and following[0].kind in ("except", "not")
        withdraws = cue.text == "take out" and (
            not following or (following[0].kind != "name" and following[0].text != "the")
        )
        if stacked or withdraws:  # "but leave out", "take out at the bank"
            draft.taken.add(place)
            continue
        reach = _reach(draft, place, -1 if cue.kind == "excepted" else 1)
        if not reach and cue.kind == "except":  # "with the rent left out"
            reach = _reach(draft, place, -1)[:1] if cue.text.endswith(("out", "ignored")) else []
        # "Days I did not run" are no records at all.
        denies_a_verb = (
            cue.kind == "not" and place > 1 and {draft.tags[place - 1].text, draft.tags[place - 2].text} & {"i", "we"}
        )
        counts_days = (
            draft.kind_beside(place, -1, {*SKIPPED, "anchor"}) == "stretch"
            and not draft.has("per")
            and cue.text in ("no", "without", "zero")
        )
        if not reach or denies_a_verb or counts_days:
            continue
        draft.taken.update([place, *reach])
        for tag in (draft.tags[other] for other in reach):
            if tag.kind == "name":
                filters.excluded += tag.value
            elif tag.kind == "period":
                filters.skipped.append(tag.value)
        if days := {day for other in reach if draft.tags[other].kind == "weekdays" for day in draft.tags[other].value}:
            filters.weekdays.append((place, tuple(day for day in range(7) if day not in days)))


def _reach(draft: Draft, place: int, step: int) -> list[int]:
    """The list of names, or of times, beside a word such as "except"."""
    reach: list[int] = []
    for other, tag in draft.beside(place, step, {*SKIPPED, "noun", "anchor", "also"}):
        first = draft.tags[reach[0]].kind if reach else tag.kind
        if tag.kind in EXCLUDABLE and other not in draft.taken and tag.kind == first:
            words = {one.text for one in draft.tags[min(reach[-1], other) : max(reach[-1], other)]} if reach else set()
            if words & {"at", "on", "for", "from", "did"} and not words & {"and", "or"}:
                break
            reach.append(other)
        elif tag.kind == "order" and tag.text in ("big", "huge"):
            draft.taken.add(other)
        elif not (reach and (tag.kind in ("and", "or") or tag.text == ",")):
            break
    return reach


def _periods(draft: Draft, filters: Filters, earlier: Span | None) -> None:
    if draft.dataset.time == "none":
        now = Span(draft.now, draft.now)
        if draft.dataset.checklist:  # a list is always today's
            draft.taken.update(place for place in draft.places("period") if _holds(draft.tags[place].value, now))
        return
    for place in draft.places("period", "shift", "then"):
        tag, last = draft.tags[place], filters.periods[-1][1] if filters.periods else earlier
        if tag.kind == "period":
            filters.periods.append((place, _fitted(_in_tense(tag, draft), draft)))
        elif tag.kind == "shift":
            if last is None and (draft.has("versus", "more") or tag.value.unit in ("", "day")):
                continue
            if last and datetime.min < last.start and last.end < datetime.max:
                filters.periods.append((place, tag.value.of(last)))
            else:
                filters.periods.append((place, tag.value.of(periods.whole_days(Span(draft.now, draft.now)))))
        elif last is None:
            continue
        else:
            tonight = periods.whole_days(Span(draft.now, draft.now)).end
            last = _widened(last, tag.value.unit)
            filters.periods[-1:] = [(place, Span(last.start, max(last.end, tonight)) if tag.value.since else last)]
        draft.taken.add(place)
    if len(filters.periods) == 2 and not draft.has("versus", "more", "or"):
        (place, first), (_, second) = sorted(filters.periods, key=lambda one: one[1].start)
        if first.end == second.start and second.end - first.start == timedelta(days=2):  # "yesterday and today"
            filters.periods = [(place, Span(first.start, second.end))]
    if len(filters.periods) == 2 and not draft.has("versus", "more", "or", "and"):
        (place, first), (_, second) = filters.periods
        if first.start < second.end and second.start < first.end:  # "last year, in March"; "in May, before the 10th"
            filters.periods = [(place, Span(max(first.start, second.start), min(first.end, second.end)))]
        elif periods.unit_of(first) != periods.unit_of(second):  # no list, so one of them was misread
            draft.taken.discard(place)


def _widened(span: Span, unit: str) -> Span:
    """After a question about one day, "that month" is all of the month around it."""
    if unit not in ("week", "month", "year") or span.start == datetime.min:
        return span
    return around if _holds(around := periods.whole(span.start, unit), span) else span


def _in_tense(tag: Tagged, draft: Draft) -> Span:
    """In January, a log's "this December" is last month. What is "still to come this month" starts now."""
    span: Span = tag.value
    is_yearly = tag.text.startswith("this ") and span.end - span.start > timedelta(days=27)
    if draft.dataset.time == "past" and span.start > draft.now and is_yearly:
        return Span(span.start - relativedelta(years=1), span.end - relativedelta(years=1))
    lies_ahead = draft.has("future") or any(one.text in STILL for one in draft.tags)
    if draft.dataset.time == "both" and lies_ahead and span.start < draft.now < span.end:
        return Span(draft.now, span.end)
    return span


def _holds(outer: Span, inner: Span) -> bool:
    return outer.start <= inner.start and inner.end <= outer.end


def _fitted(span: Span, draft: Draft) -> Span:
    """A part of a day means the whole day, unless the records are told apart by their time."""
    if span.end - span.start >= timedelta(days=1) or draft.dataset.time == "both":
        return span
    if draft.dataset.overnight and span.start.hour >= EVENING:
        return periods.whole_days(Span(span.start + timedelta(days=1), span.start + timedelta(days=1)))
    return span if draft.dataset.name == "meals" and not draft.has("name") else periods.whole_days(span)


def read_bounds(draft: Draft, measure: Measure | None) -> list[Bound]:
    """`measure` is what a bare number is taken to be."""
    bounds: list[Bound] = []
    for place in draft.places("range", "quantity"):
        tag = draft.tags[place]
        ends: list[tuple[Quantity | None, Relation]] = [(tag.value, "about")]
        if tag.kind == "range":
            closed = tag.value.includes_ends
            ends = [
                (tag.value.low, "at least" if closed else "over"),
                (tag.value.high, "at most" if closed else "under"),
            ]
        elif not tag.value.unit and not (measure and measure.unit in ("money", "kg") and tag.value.value > 12):
            continue
        if tag.kind == "range" and tag.value.low == tag.value.high:
            ends = [(tag.value.low, "about")]
        found = [_bound(draft, quantity, relation, measure) for quantity, relation in ends if quantity]
        if all(found):
            bounds += [one for one in found if one and one not in bounds]
            draft.taken.add(place)
    return bounds


def _bound(draft: Draft, quantity: Quantity, relation: Relation, measure: Measure | None) -> Bound | None:
    if quantity.unit in COUNTED:
        measure = draft.dataset.measure(COUNTED[quantity.unit])
    elif quantity.unit:
        measure = next((one for one in draft.dataset.measures if DIMENSIONS.get(one.unit) == quantity.dimension), None)
    if not measure or measure.unit in ("pace", "money a year") or abs(quantity.value) >= 10**11:
        return None
    if not quantity.unit and not draft.has("anchor", "name", "noun", "measure", "much"):
        return None  # "when did I get under 75" could be of anything
    if relation == "about" and measure.usual == "average" and measure.unit == "hours":
        relation = "at least"  # who "got eight hours" may have slept longer
    amount = quantity.standard / 60 if measure.unit == "hours" and quantity.unit else quantity.standard
    if not quantity.unit and draft.imperial:
        amount *= {"kg": POUND, "km": MILE}.get(measure.unit, 1)
    return Bound(measure=measure.name, relation=relation, amount=amount)


def best_measured(draft: Draft, matches: Sequence[Match]) -> Measure | None:
    """The first measure that most of the named records have: distance for runs, and time for yoga."""
    measures = draft.dataset.measures
    if len(measures) < 2:
        return next(iter(measures), None)
    named = np.logical_and.reduce([np.ones(len(draft.rows), bool), *(matching(draft.rows, one) for one in matches)])
    shares = [
        float((~np.isnan(draft.rows.measures[one.name][named])).mean()) if named.any() else 1 for one in measures[:2]
    ]
    enough = 0.6 if matches or draft.dataset.usual == "measure" else 1
    return measures[0] if shares[0] >= min(enough, shares[1]) else measures[1]
