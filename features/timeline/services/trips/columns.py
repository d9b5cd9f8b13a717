"""Turns trips into the columns of their dataset, with a row for each category of each."""

from collections.abc import Sequence
from datetime import date

import numpy as np

from core import wording
from core.cards import Covers
from core.language.folding import words_of
from core.query.dataset import MONEY_SCALE, Labels, Mask, Rows, RowText, days_column, floats, ints
from core.query.query import TEXT, FieldValue
from features.shared.context import Context
from features.timeline.logic.trips import costing, naming
from features.timeline.logic.trips.assembling import FullTrip
from features.timeline.logic.trips.gazetteer import Place, lies_in, places_named
from features.timeline.logic.trips.homes import NEIGHBOURHOOD_KM
from features.timeline.logic.trips.signs import SignKind
from features.timeline.logic.trips.trip import TripCost
from features.timeline.logic.trips.wordings import word_set
from features.timeline.services.trips.listing import TripListing, recent_listing

ABROAD, AT_HOME = "abroad", "domestic"
WELL_KNOWN = 15
"""A town of this many thousand is taken for a place in a question, even if no trip went there."""


def trip_rows(context: Context) -> Rows:
    inputs = (recent_listing(context), context.profile.currency)
    return context.workspace.cached("trip rows", [], lambda: _rows(*inputs), *inputs)


def meant_by(name: str) -> list[Place]:
    """Rome is not the one in Georgia, so much smaller namesakes are left out."""
    places = places_named(name)
    largest = max((place.thousands for place in places), default=0)
    return [place for place in places if place.kind != "town" or 20 * place.thousands >= largest]


def went_to(one: FullTrip, name: str) -> bool:
    visited = {*one.places, *one.countries, *(sign.place for sign in one.signs if sign.place and sign.weight)}
    words = set(words_of(name))
    if words and any(words <= set(words_of(known)) for known in (one.trip.name, *(place.name for place in visited))):
        return True
    return any(lies_in(place, area, NEIGHBOURHOOD_KM / 2) for area in meant_by(name) for place in visited)


def _rows(listing: TripListing, currency: str) -> Rows:
    trips, found = listing.kept, listing.findings
    purchases, home_country = (found.purchases, found.homes.country) if found else ((), None)
    free = [("", TripCost(currency, costing.as_decimal(0, "")))]
    parts = [
        (number, category, cost, place == 0)
        for number, one in enumerate(trips)
        for place, (category, cost) in enumerate(costing.costs_by_category(one.payments) or free)
    ]
    ids = ints(number for number, *_ in parts)

    def describe(row: int) -> RowText:
        trip = trips[ids[row]].trip
        return RowText(f"{trip.name}, {wording.count(trip.days, 'day')}, {naming.cost_words(trip.costs)}", trip.link)

    def search(words: str) -> Mask:
        return np.array([went_to(one, words) for one in trips], bool)[ids]

    def resolve(words: str) -> Sequence[FieldValue]:
        is_known = any(place.kind != "town" or place.thousands >= WELL_KNOWN for place in places_named(words))
        is_place = (is_known and words not in word_set("bank", "no_town")) or search(words).any()
        return [FieldValue(field=TEXT, value=words[:300])] if is_place else []

    kinds = [ABROAD if _is_abroad(one, home_country) else AT_HOME for one in trips]
    fields = {
        "trip": Labels.of(trips[number].trip.name for number in ids),
        "category": Labels.of(category for _, category, *_ in parts),
        "country": Labels.of(next((place.name for place in trips[number].countries), "") for number in ids),
        "kind": Labels.of(kinds[number] for number in ids),
        "currency": Labels.of(cost.currency for _, _, cost, _ in parts),
    }
    measures = {
        "cost": floats(float(-cost.amount * MONEY_SCALE) for _, _, cost, _ in parts),
        "days": floats(trips[number].trip.days if is_first else None for number, _, _, is_first in parts),
    }
    days = [one.day for one in (*purchases[:1], *purchases[-1:])]
    days += [day for one in trips for day in (one.saved.first_day, one.saved.last_day)]
    covers = [Covers(date.fromordinal(min(days)), date.fromordinal(max(days)))] if days else []
    starts = days_column(trips[number].trip.start for number in ids)
    return Rows(starts, ids, describe, measures, fields, covers, search=search, resolve=resolve)


def _is_abroad(one: FullTrip, home_country: str | None) -> bool:
    if one.countries and home_country:
        return any(place.country != home_country for place in one.countries)
    return any(sign.kind is SignKind.FOREIGN and sign.weight for sign in one.signs)
