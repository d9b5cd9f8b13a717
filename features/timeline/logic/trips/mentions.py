"""Signs of being away in the calendar and the journal."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from core.language.folding import words_of
from features.timeline.logic.trips import gazetteer
from features.timeline.logic.trips.descriptors import shape_of
from features.timeline.logic.trips.evidence import DiaryEntry, DiaryEvent, PlaceMention
from features.timeline.logic.trips.gazetteer import Place
from features.timeline.logic.trips.homes import Homes
from features.timeline.logic.trips.signs import AwaySign, SignKind
from features.timeline.logic.trips.towns import Certainty, whereabouts
from features.timeline.logic.trips.wordings import phrases, word_set, wording

LONGEST_EVENT = 62
PLAINLY_A_TRIP, PERHAPS_A_TRIP, TIME_OFF, APPOINTMENT, ENTRY = 3.6, 2.3, 1.5, 1.0, 1.2
"""Weights, of which a trip needs a little over three."""
OFTEN = 8
_NAME = r"[^\W\d_a-z][\w'’.-]*(?: (?:de |del |la |am |of |upon )?[^\W\d_a-z][\w'’-]*){0,2}"
_AFTER_A_PREPOSITION = re.compile(rf"\b(?i:in|to|at|nach|à|a|en|naar)(?: the)? ({_NAME})")
_ANY_NAME = re.compile(_NAME)
_SENTENCE_END = re.compile(r"[.!?\n]")


def _named(name: str) -> list[Place]:
    """The places of the longest name that these words open with."""
    words = name.split()
    for length in range(len(words), 0, -1):
        shortened = " ".join(words[:length])
        is_ordinary = " ".join(words_of(shortened)) in word_set("bank", "no_town")
        if not is_ordinary and (places := gazetteer.places_named(shortened)):
            return places
    return []


def _in_title(title: str, is_trip: bool) -> Sequence[Place]:
    """A title may open with a person's name, so a bare name counts only alone, or beside a word such as "trip"."""
    names = _AFTER_A_PREPOSITION.findall(title)
    if found := next(filter(None, map(_named, names)), None) or gazetteer.places_named(re.sub(r"\d", "", title)):
        return found
    rest = wording("diary", "trip").sub(" ", " ".join(words_of(re.sub(r"\d", "", title))))
    if is_trip and (found := gazetteer.places_named(rest)):
        return found
    leading = [place for name in _ANY_NAME.findall(title)[:3] for place in _named(name)]
    return [place for place in leading if place.kind != "town" or place.thousands >= 100]


def _in_location(location: str) -> Sequence[Place]:
    if found := gazetteer.places_named(location):
        return found
    where = whereabouts(shape_of(location), only_a_place=True)
    return where.candidates if where.certainty >= Certainty.CODE else ()


def calendar_signs(events: Sequence[DiaryEvent], homes: Homes) -> Iterator[AwaySign]:
    read = []
    for event in events:
        words, lasts = " ".join(words_of(event.title)), event.last > event.first
        if event.last - event.first > LONGEST_EVENT or wording("diary", "not_mine").search(words):
            continue
        is_trip = bool(wording("diary", "trip").search(words))
        stated = _in_location(event.place) if event.place else ()
        in_title = lasts or wording("diary", "journey").search(words)
        candidates = stated or (_in_title(event.title, is_trip) if in_title else ())
        read.append((event, is_trip, bool(stated), homes.choose(candidates, event.first) if candidates else None))
    times = Counter(place for *_, place in read)
    for event, is_trip, is_stated, place in read:
        away = homes.is_away(place, event.first // 7) if place else None
        lasts = event.last > event.first
        if place and away is None and times[place] < OFTEN and place.kind != "country":
            away, is_stated = lasts or None, False
        if away:
            weight = APPOINTMENT if not lasts else PLAINLY_A_TRIP if is_trip or is_stated else PERHAPS_A_TRIP
        elif is_trip and lasts and away is None:
            weight, place = TIME_OFF, None
        else:
            continue
        until = event.last if lasts else None
        yield AwaySign(SignKind.CALENDAR, event.first, weight, place, None, until, f"plan:{event.id}", event.title)


def places_in_entries(entries: Iterable[DiaryEntry]) -> list[PlaceMention]:
    """Where an entry says that its writer is. Plans, memories and other people's travels are passed over."""
    cues = tuple(phrases("diary", "there"))
    named = re.compile(rf" (?:in|at|to|into|around|through|from|(?i:explor\w+|leaving))(?: the)? (?=({_NAME}))")
    found = []
    for entry in entries:
        for sentence in _SENTENCE_END.split(entry.text):
            for match in named.finditer(f" {sentence}"):
                before = " ".join(words_of(match.string[: match.end()])).removesuffix(" the")
                if before.endswith(cues) and not wording("diary", "another_time").search(" ".join(words_of(sentence))):
                    found += [PlaceMention(entry.id, entry.day, places) for places in [_named(match[1])] if places]
    return found


def journal_signs(mentions: Sequence[PlaceMention], homes: Homes) -> Iterator[AwaySign]:
    chosen = [(mention, homes.choose(mention.candidates, mention.day)) for mention in mentions]
    weeks = Counter(place for place, _ in {(place, mention.day // 7) for mention, place in chosen})
    for mention, place in chosen:
        away = homes.is_away(place, mention.day // 7)
        if away or (away is None and place.kind != "country" and weeks[place] < OFTEN / 2):
            yield AwaySign(SignKind.JOURNAL, mention.day, ENTRY, place, record=f"entry:{mention.entry}")
