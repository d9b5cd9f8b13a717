"""Finds the town, region or country in a bank's description."""

import re
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

from features.timeline.logic.trips import gazetteer
from features.timeline.logic.trips.gazetteer import Naming, Place, key_of
from features.timeline.logic.trips.wordings import word_set

LONGEST_NAME = 4
MOST_CANDIDATES = 8
LARGE_TOWN = 100
"""In thousands."""
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_DATE = re.compile(
    rf"(?:\bon )?0+ ?{_MONTH}[a-z]*|\b{_MONTH} 0|\b(?:on|am|du|le|del|op|vom) 0+([-/.])0+\1|(?<=0)t(?=0)"
)
_TOKEN = re.compile(r"([a-z]+)|[0,/\\·|;:(]+|\s{2,}")


class Certainty(IntEnum):
    NONE = 0
    HINT = 1
    """A town's name somewhere in the shop's, as in Whitby Fish Bar or Pizza Napoli."""
    CODE = 2
    """What looks like a country or state, after no town that is known there."""
    LIKELY = 3
    """A town where banks put one."""
    SURE = 4
    """A town with its own state or country."""


class Whereabouts(NamedTuple):
    """`candidates` are the places of that name, the likeliest first."""

    certainty: Certainty = Certainty.NONE
    candidates: tuple[Place, ...] = ()


def whereabouts(text: str, only_a_place: bool = False) -> Whereabouts:
    """`text` is folded, with a zero for each digit. With `only_a_place` it holds no shop's name."""
    words, ends = _words(text)
    coded, first = Whereabouts(), 0 if only_a_place else 1
    for end in ends:
        for areas, start in _areas_before(words, end):
            if towns := _town_in(areas, words[:start]):
                return _found(Certainty.SURE, towns)
            # Italy's provinces have the codes of other countries' states.
            if large := [one for one in _town_before(words[:start], 1) if one.place.thousands >= LARGE_TOWN]:
                coded = coded if coded.certainty else _found(Certainty.LIKELY, large)
            elif start >= first and not coded.certainty:
                coded = Whereabouts(Certainty.CODE, tuple(areas))
        if towns := _town_in_one_word(words[:end]):
            return _found(Certainty.SURE, towns)
    if coded.certainty is Certainty.LIKELY:
        return coded
    for end in ends:
        if plain := _town_before(words[:end], first):
            return _found(Certainty.LIKELY, plain)
    return coded if coded.certainty else _found(Certainty.HINT, _hints(words))


def _words(text: str) -> tuple[list[str], list[int]]:
    """With the places where a stretch of words ends, the last first."""
    words: list[str] = []
    ends, filler = set(), word_set("bank", "filler")
    for word in _TOKEN.findall(_DATE.sub("0", text).replace("'", "")):
        if word and word not in filler:
            words.append(word)
        else:
            ends.add(len(words))
    return words, sorted((ends | {len(words)}) - {0}, reverse=True)


def _found(certainty: Certainty, namings: Iterable[Naming]) -> Whereabouts:
    ranked = sorted(namings, key=lambda one: -(one.place.thousands + 1) * (1 if one.own else 0.1))
    places = list(dict.fromkeys(one.place for one in ranked))
    # The largest of each country stays, or a name that is common in America would hide the one in Wales.
    leading = {place.country: place for place in reversed(places)}.values()
    kept = tuple(place for rank, place in enumerate(places) if rank < MOST_CANDIDATES or place in leading)
    return Whereabouts(certainty, kept) if kept else Whereabouts()


def _areas_before(words: Sequence[str], end: int) -> Iterator[tuple[list[Place], int]]:
    """Each reading of the last words as a state or country, with the place where it starts."""
    codes, last = gazetteer.by_code(), words[end - 1]
    pairs = [(words[end - 2], last, end - 2)] if end > 1 else []
    pairs += [(last[:cut], last[cut:], end - 1) for cut in (2, 3) if 4 <= len(last) <= 6]
    for region, country, start in pairs:
        within = {place.country for place in codes.get(country, ()) if place.kind == "country"}
        if regions := [one for one in codes.get(region, ()) if one.kind == "region" and one.country in within]:
            yield regions, start
    if last in codes:
        yield codes[last], end - 1
    for start in range(max(0, end - 3), end):
        if named := gazetteer.by_name().get(key_of(words[start:end])):
            yield named, start


def _last_keys(words: Sequence[str], first: int = 0) -> list[str]:
    """The longest first."""
    return [key_of(words[start:]) for start in range(max(first, len(words) - LONGEST_NAME), len(words))]


def _town_before(words: Sequence[str], first: int) -> Sequence[Naming]:
    for key in _last_keys(words, first):
        if len(key) > 3 and key not in word_set("bank", "no_town") and (towns := gazetteer.towns_named(key)):
            return towns
    return ()


def _town_in(areas: Sequence[Place], words: Sequence[str]) -> list[Naming]:
    """A column of fixed width cuts a long town short, and runs a long shop's name into it."""

    def inside(towns: Iterable[Naming]) -> list[Naming]:
        return [one for one in towns if any(gazetteer.lies_in(one.place, area, 50) for area in areas)]

    keys = _last_keys(words)
    for key in keys:
        if towns := inside(gazetteer.towns_named(key)) or (len(key) >= 8 and inside(gazetteer.towns_starting(key))):
            return towns
    tail = "".join(words[-2:])[-14:]
    for cut in range(len(tail) - 5):
        if towns := [one for one in inside(gazetteer.towns_named(tail[cut:])) if one.place.thousands >= 10]:
            return towns
    return []


def _town_in_one_word(words: Sequence[str]) -> list[Naming]:
    """A town that fills its column runs into the code, as in "SAN FRANCISCOCA"."""
    for size in (2, 3):
        if areas := gazetteer.by_code().get(words[-1][-size:]):
            for key in _last_keys([*words[:-1], words[-1][:-size]]):
                towns = gazetteer.towns_named(key) if len(key) >= 9 else ()
                if inside := [one for one in towns if any(gazetteer.lies_in(one.place, area, 0) for area in areas)]:
                    return inside
    return []


def _hints(words: Sequence[str]) -> list[Naming]:
    found: list[Naming] = []
    for start in range(len(words)):
        for end in range(start + 1, min(len(words), start + LONGEST_NAME) + 1):
            key = key_of(words[start:end])
            if len(key) > 3 and key not in word_set("bank", "no_town"):
                found += gazetteer.towns_named(key)
                found += [Naming(one) for one in gazetteer.by_name().get(key, ()) if one.kind == "region"]
                if end == len(words) and start and len(key) > 4:
                    found += [one for one in gazetteer.towns_starting(key) if one.own and one.place.thousands >= 10]
            if not gazetteer.opens_a_town(key):
                break
    return found
