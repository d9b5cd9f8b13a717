"""Names a trip by where its signs were, and words its dates and cost."""

from collections import Counter
from collections.abc import Sequence
from datetime import date

from core import wording
from features.timeline.logic.trips import gazetteer
from features.timeline.logic.trips.gazetteer import Place, lies_in
from features.timeline.logic.trips.homes import NEIGHBOURHOOD_KM
from features.timeline.logic.trips.signs import AwaySign, SignKind
from features.timeline.logic.trips.trip import TripCost

WORTH_NAMING = 0.2
"""The share of a trip's signs that a place needs."""


def main_places(signs: Sequence[AwaySign]) -> list[Place]:
    """The most visited first. A suburb counts for its city, and a country only where no town in it is known."""
    counts = Counter[Place]()
    # A usual shop's town may only be where it is registered.
    counted = [sign for sign in signs if sign.weight] or signs
    foreign = [sign for sign in counted if sign.kind is SignKind.FOREIGN]
    if 2 * len(foreign) > len(counted):  # the towns on the way to the airport do not name a trip abroad
        abroad = {sign.place.country for sign in foreign if sign.place}
        counted = [s for s in counted if s.kind is not SignKind.TOWN or (s.place and s.place.country in abroad)]
    for sign in counted:
        if sign.place:
            counts[sign.place] += 3 if sign.until else 1
    areas = Counter[Place]()
    for place in sorted(counts, key=lambda one: (one.kind != "town", -counts[one] * (one.thousands + 1) ** 0.5)):
        same = (area for area in areas if lies_in(area, place, NEIGHBOURHOOD_KM))
        areas[next(same, place)] += counts[place]
    ranked = areas.most_common()
    return [place for place, count in ranked if count >= WORTH_NAMING * ranked[0][1]]


def countries_of(places: Sequence[Place], signs: Sequence[AwaySign]) -> list[Place]:
    """Those of the main places, or else the one that the money points to."""
    codes = dict.fromkeys(place.country for place in places)
    if codes:
        return [gazetteer.countries()[code] for code in codes if code in gazetteer.countries()]
    currencies = Counter(sign.purchase.foreign for sign in signs if sign.purchase)
    users = gazetteer.only_user_of()
    return [users[code] for code, count in currencies.most_common(2) if code in users and count > 1]


def name_of(places: Sequence[Place], signs: Sequence[AwaySign], first: int, home_country: str | None) -> str:
    countries = countries_of(places, signs)
    is_tour = len(places) > 2 and all(country.country != home_country for country in countries)
    if named := countries[:3] if is_tour or not places else places[:2]:
        return wording.listing([place.name for place in named])
    if title := next((sign.title for sign in signs if sign.until), ""):
        return wording.shorten(title, 60)
    is_abroad = any(sign.kind is SignKind.FOREIGN for sign in signs)
    return f"{'Abroad' if is_abroad else 'Away'} in {date.fromordinal(first):%B %Y}"


def dates_words(start: date, end: date) -> str:
    return wording.day(start) if start == end else f"{wording.day(start)} to {wording.day(end)}"


def cost_words(costs: Sequence[TripCost]) -> str:
    return wording.listing([wording.money(-cost.amount, cost.currency) for cost in costs]) if costs else "nothing"
