"""Towns, regions and countries by name. The towns stay in their sorted file, and a line is parsed when it is needed."""

import math
import tomllib
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import count, takewhile
from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np
from babel import Locale

from core.language.folding import words_of

DATA = Path(__file__).with_name("data")
EARTH_KM = 6371
SHORT_FORMS = {"saint": "st", "sankt": "st", "sainte": "ste", "mount": "mt", "fort": "ft"}
MOST_ENDINGS = 60
"""A beginning that more names than this share says nothing."""


class Place(NamedTuple):
    name: str
    country: str
    latitude: float
    longitude: float
    kind: Literal["town", "region", "country"] = "town"
    region: str = ""
    """The state or province, in the countries whose banks print one."""
    thousands: int = 0
    """Of inhabitants."""


class Naming(NamedTuple):
    place: Place
    own: bool = True
    """False for another language's name, or a shortened one."""


def key_of(words: Sequence[str]) -> str:
    """Banks drop spaces and shorten "Saint", so keys do too."""
    return "".join(SHORT_FORMS.get(word, word) for word in words)


def km_between(one: Place, other: Place) -> float:
    """On a flat map, which is near enough to tell a drive from a flight."""
    east = (abs(one.longitude - other.longitude) + 180) % 360 - 180
    east *= math.cos(math.radians(one.latitude + other.latitude) / 2)
    return EARTH_KM * math.radians(math.hypot(east, one.latitude - other.latitude))


@cache
def table(name: str) -> dict[str, Any]:
    return tomllib.loads((DATA / f"{name}.toml").read_text("utf-8"))


class _TownFile:
    def __init__(self) -> None:
        self._text = (DATA / "towns.tsv").read_bytes()
        ends = np.flatnonzero(np.frombuffer(self._text, np.uint8) == ord("\n"))
        self._starts = np.concatenate(([0], ends + 1)).astype(np.int32).data

    def starting(self, opening: str) -> Iterator[bytes]:
        text, starts, wanted = self._text, self._starts, opening.encode()
        first = bisect_left(starts, wanted, hi=len(starts) - 1, key=lambda at: text[at : at + len(wanted)])
        fitting = takewhile(lambda line: text.startswith(wanted, starts[line]), count(first))
        return (text[starts[line] : starts[line + 1]] for line in fitting)


_town_file = cache(_TownFile)


def _naming(line: bytes) -> Naming:
    key, name, where, latitude, longitude, size = line.decode().rstrip().split("\t")
    country, region = where[:2], table("places")["geonames_regions"].get(where, where[2:])
    thousands = int(size.rstrip("~"))
    town = Place(name or key.capitalize(), country, float(latitude), float(longitude), "town", region, thousands)
    return Naming(town, not size.endswith("~"))


@lru_cache(20_000)
def opens_a_town(key: str) -> bool:
    return next(_town_file().starting(key), None) is not None


@lru_cache(20_000)
def towns_named(key: str) -> tuple[Naming, ...]:
    return tuple(map(_naming, _town_file().starting(f"{key}\t")))


@lru_cache(20_000)
def towns_starting(key: str) -> tuple[Naming, ...]:
    """For a name that the bank has cut short."""
    lines = [line for _, line in zip(range(MOST_ENDINGS + 1), _town_file().starting(key), strict=False)]
    return tuple(map(_naming, lines)) if len(lines) <= MOST_ENDINGS else ()


@cache
def _country_rows() -> list[list[str]]:
    return [line.split("\t") for line in (DATA / "countries.tsv").read_text("utf-8").splitlines()]


@cache
def countries() -> dict[str, Place]:
    """By ISO code. Each lies at its largest town."""
    names = {**Locale("en").territories, **table("places")["short_names"]}
    return {
        code: Place(names.get(code, code), code, float(latitude), float(longitude), "country")
        for code, _, _, latitude, longitude in _country_rows()
    }


@cache
def currency_of() -> dict[str, str]:
    return {code: currency for code, _, currency, *_ in _country_rows()}


@cache
def only_user_of() -> dict[str, Place]:
    """The country that a currency points to. Euros and dollars are taken in too many."""
    own = {currency: countries()[code] for code, currency in currency_of().items() if currency[:2] == code}
    return {currency: place for currency, place in own.items() if currency != "USD"}


@cache
def by_code() -> dict[str, list[Place]]:
    """The countries and regions that a code may stand for, by the code in lower case."""
    found: dict[str, list[Place]] = {}
    for country, regions in table("places")["regions"].items():
        for codes, (name, latitude, longitude) in regions.items():
            for code in codes.split():
                region = Place(name, country, latitude, longitude, "region", codes.split()[0])
                found.setdefault(code.lower(), []).append(region)
    for code, long_code, *_ in _country_rows():
        for one in (code, long_code, *table("places")["other_codes"].get(code, "").split()):
            found.setdefault(one.lower(), []).append(countries()[code])
    return found


@cache
def by_name() -> dict[str, list[Place]]:
    """Countries, states and holiday regions, by key."""
    known = table("places")
    spelled = [(place.name, place) for places in by_code().values() for place in places]
    for language in known["languages"]:
        spelled += [
            (name, countries()[code]) for code, name in Locale(language).territories.items() if code in countries()
        ]
    spelled += [(name, countries()[code]) for code, names in known["other_names"].items() for name in names.split(",")]
    for names, (country, latitude, longitude) in known["destinations"].items():
        region = Place(names.split(",")[0], country, latitude, longitude, "region")
        spelled += [(name, region) for name in names.split(",")]
    found: dict[str, list[Place]] = {}
    for name, place in dict.fromkeys(spelled):
        if place not in (same := found.setdefault(key_of(words_of(name)), [])):
            same.append(place)
    return found


def places_named(name: str) -> list[Place]:
    """Whatever goes by exactly this name: countries and regions first, then towns, the largest first."""
    key = key_of(words_of(name))
    towns = sorted(towns_named(key), key=lambda one: -one.place.thousands) if key else []
    return [*by_name().get(key, ()), *(one.place for one in towns)]


def lies_in(place: Place, area: Place, reach_km: float) -> bool:
    """Whether a place is in a country or state, or near a town or holiday region."""
    if area.kind == "country" or area.country != place.country:
        return area.country == place.country
    if area.kind == "region" and area.region:
        return area.region == place.region
    is_point = place.kind == "town" or (place.kind == "region" and not place.region)
    return is_point and km_between(place, area) <= reach_km * (3 if "region" in (area.kind, place.kind) else 1)
