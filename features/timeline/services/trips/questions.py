"""Answers questions about trips and places. The query engine picks the trips, and words whatever is unusual."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from core import wording
from core.cards import Action, Answer, Card, Chart, Fact, Item, Table
from core.query import days_of, engine
from core.query.chips import chips
from core.query.phrases import Phrases
from core.query.query import TEXT, Match, Query
from features.shared import queries
from features.shared.context import Context
from features.timeline.logic.trips import costing
from features.timeline.logic.trips.assembling import FullTrip
from features.timeline.logic.trips.gazetteer import lies_in
from features.timeline.logic.trips.homes import NEIGHBOURHOOD_KM
from features.timeline.logic.trips.naming import cost_words, dates_words
from features.timeline.logic.trips.purchases import Purchase, between
from features.timeline.logic.trips.towns import Certainty
from features.timeline.services.trips.columns import ABROAD, AT_HOME, meant_by
from features.timeline.services.trips.finding import findings
from features.timeline.services.trips.listing import all_trips

VIEW, NAMED, LISTED, BARS = "#timeline/trips", 4, 50, 8


def answer(context: Context, query: Query) -> Answer:
    trips = all_trips(context)
    is_plain = not (query.others or query.per or query.test or query.distinct or query.by not in ("", "category"))
    if not is_plain or query.aggregate not in ("total", "list", "count"):
        return queries.answer(context, query)
    tables = queries.tables(context)
    result = engine.run(query.but(period=None, order=None, by="", aggregate="count", measure=""), tables)
    chosen = [trips[number] for number in dict.fromkeys(result.rows.ids[result.found].tolist()) if number < len(trips)]
    # The engine files a trip under its first day, but it belongs to every period that it touches.
    first, last = days_of(query.period) if query.period else (date.min, date.max)
    chosen = [one for one in chosen if one.trip.start <= last and one.trip.end >= first]
    categories = [match for match in query.matches if match.terms[0].field == "category"]
    if not query.by:
        chosen = list(_picked(chosen, query, context.today, categories))
    card = _one(chosen[0], query, categories) if len(chosen) == 1 else _several(chosen, query, categories)
    card = card if chosen else _none(context, query, (first, last))
    data = {"query": query, "chips": chips(Phrases(engine.run(query, tables), tables))}
    sources = [sign.record for one in chosen for sign in one.signs if sign.record and sign.title == one.trip.name]
    whole = replace(card, data=data, sources=[*card.sources, *sources])
    return Answer(whole, "timeline", [Fact(wording.shorten(card.headline, 200))] if chosen else [])


def _picked(trips: Sequence[FullTrip], query: Query, today: date, categories: Sequence[Match]) -> Sequence[FullTrip]:
    if query.order in ("largest", "smallest"):
        currencies = [cost.currency for one in trips for cost in one.trip.costs[:1]]
        usual = max(currencies, key=currencies.count, default="")

        def size(one: FullTrip) -> float:
            costs = costing.costs_of(one.payments, _counts(categories))
            spent = -sum(float(cost.amount) for cost in costs if cost.currency == usual)
            return one.trip.days if query.measure == "days" else spent

        return sorted(filter(size, trips), key=size, reverse=query.order == "largest")[: query.limit]
    if query.order == "next":
        return [one for one in trips if one.trip.start > today][: query.limit]
    if query.order == "latest":
        return [one for one in trips[::-1] if one.trip.start <= today][: query.limit]
    return trips[: query.limit] if query.order else trips


def _counts(categories: Sequence[Match]) -> costing.CategoryTest:
    def counts(category: str) -> bool:
        named = ((category.casefold() in {term.value.casefold() for term in one.terms}, one) for one in categories)
        return all(is_named != match.exclude for is_named, match in named)

    return counts


def _on(categories: Sequence[Match]) -> str:
    words = [
        f" {'apart from' if match.exclude else 'on'} {wording.listing([term.value.lower() for term in match.terms])}"
        for match in categories
    ]
    return "".join(words)


def _scope(query: Query) -> str:
    """As in " to Rome in 2024"."""
    words = ""
    for match in query.matches:
        values = list(dict.fromkeys(term.value for term in match.terms))
        if match.terms[0].field == "kind":
            words += " abroad" if (values == [ABROAD]) != match.exclude else " in your own country" * (len(values) == 1)
        elif match.terms[0].field != "category":
            words += f" {'apart from' if match.exclude else 'to'} {wording.listing([_proper(one) for one in values])}"
    sized = " of that size" if query.bounds else ""
    return words + sized + (f" {wording.period(query.period)}" if query.period else "")


def _proper(name: str) -> str:
    return name.title() if name.islower() and name != AT_HOME else name


def _one(one: FullTrip, query: Query, categories: Sequence[Match]) -> Card:
    trip, counts = one.trip, _counts(categories)
    dates, days = dates_words(trip.start, trip.end), wording.count(trip.days, "day")
    costs = costing.costs_of(one.payments, counts)
    booked = costing.costs_of([paid for paid in one.payments if paid.day < one.saved.first_day], counts)
    spent = f"cost {cost_words(costs)}{_on(categories)}" if costs else f"has no payments{_on(categories)}"
    ahead = f", with {cost_words(booked)} booked beforehand" if booked else ""
    scope = _scope(query)
    told = f"{dates} ({days})" if f" to {trip.name}" in scope else f"{trip.name}, {dates} ({days})"
    superlatives = {
        "largest": "longest" if query.measure == "days" else "dearest",
        "smallest": "shortest" if query.measure == "days" else "cheapest",
        "latest": "last",
    }
    if query.order and not query.by:
        which = superlatives.get(query.order, query.order)
        headline = f"Your {which} trip{scope} was {told}. It {spent}{ahead}."
    elif query.aggregate == "total" and query.measure != "days":
        headline = f"{trip.name}, {dates}, {spent}{ahead}."
    else:
        headline = f"You took 1 trip{scope}: {told}. It {spent}."
    return Card(
        "trips",
        ("Yes. " if query.whether else "") + headline,
        table=_table(one.payments),
        chart=_chart(one.payments),
        actions=[Action("Open the trip", href=trip.link)],
        sources=[f"transaction:{paid.payment.id}" for paid in one.payments[:100]],
    )


def _several(trips: Sequence[FullTrip], query: Query, categories: Sequence[Match]) -> Card:
    payments = [paid for one in trips for paid in one.payments]
    cost = cost_words(costing.costs_of(payments, _counts(categories))) + _on(categories)
    count, days = wording.count(len(trips), "trip") + _scope(query), sum(one.trip.days for one in trips)
    shown = list(trips if query.order else trips[::-1])
    names = list(dict.fromkeys(one.trip.name for one in shown))
    listed = wording.listing([*names[:NAMED], *(["more"] if len(names) > NAMED else [])])
    if query.measure == "days" and not query.order:
        headline = f"You were away for {days} days, on {count}."
    elif query.aggregate == "total" and not query.order:
        headline = f"Your {count} cost {cost} in all."
    elif query.order and not query.by:
        headline = f"{listed}: {days} days and {cost} in all."
    else:
        headline = f"You took {count}: {listed}. They came to {days} days and {cost}."
    items = [
        Item(
            one.trip.name,
            dates_words(one.trip.start, one.trip.end),
            cost_words(costing.costs_of(one.payments, _counts(categories))),
            actions=[Action("Open", href=one.trip.link)],
        )
        for one in shown[:LISTED]
    ]
    chart = _chart(payments) if query.by else None
    return Card(
        "trips",
        ("Yes. " if query.whether else "") + headline,
        items,
        chart=chart,
        actions=[Action("All trips", href=VIEW)],
    )


def _none(context: Context, query: Query, period: tuple[date, date]) -> Card:
    """A day out, a family's town and home itself are no trips, but the payments there still answer the question."""
    which = "to come" if query.order == "next" else ""
    missing = " ".join(f"I found no trip{_scope(query)} {which}".split()) + "."
    found = findings(context)
    areas = [area for term in query.wanted if term.field in (TEXT, "trip", "country") for area in meant_by(term.value)]
    there = {
        place
        for place in {paid.place for paid in found.purchases}
        if place and any(lies_in(place, area, NEIGHBOURHOOD_KM / 3) for area in areas)
    }
    paid = [
        one
        for one in between(found.purchases, *(day.toordinal() for day in period))
        if one.place in there and one.presence and found.homes.certainty(one) >= Certainty.LIKELY
    ]
    if not paid or which:
        return Card("unknown", f"{missing} You can add one under Trips.", actions=[Action("Trips", href=VIEW)])
    count, last = wording.count(len(paid), "payment"), wording.day(date.fromordinal(paid[-1].day))
    headline = f"You made {count} there, for {cost_words(costing.costs_of(paid))}, the last on {last}."
    sources = [f"transaction:{one.payment.id}" for one in paid[::-1][:100]]
    return Card("trips", f"{missing} {headline}", table=_table(paid[::-1]), sources=sources)


def _table(payments: Sequence[Purchase]) -> Table | None:
    rows = [
        [wording.day(date.fromordinal(one.day)), one.payment.name, cost_words(costing.costs_of([one]))]
        for one in payments[:100]
    ]
    return Table("The payments behind this", ["Date", "Merchant", "Amount"], rows) if rows else None


def _chart(payments: Sequence[Purchase]) -> Chart | None:
    parts = costing.costs_by_category(payments)
    parts = [(name, cost) for name, cost in parts if cost.currency == parts[0][1].currency and cost.amount < 0][:BARS]
    values, texts = [float(-cost.amount) for _, cost in parts], [cost_words([cost]) for _, cost in parts]
    return Chart("By category", [name for name, _ in parts], values, texts) if len(parts) > 1 else None
