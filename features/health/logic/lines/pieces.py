"""A typed line in pieces, each of which loses its figures as they are read."""

import re
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from itertools import pairwise
from pathlib import Path

from core.errors import BLANK, Unclear
from core.language import timephrases
from core.language.lexicon import ENGLISH, Lexicon
from core.language.numbers import with_digits
from core.language.quantities import Dimension, Quantity, find_quantities
from core.language.spans import blanked, left_over
from core.query import Span
from features.health.logic.activities import SPOKEN
from features.health.logic.exercises import identify

WORDS = Lexicon(Path(__file__).with_name("words.toml"))
_BREAK = re.compile(r"[;\n]|,|[.!](?!\d)|:(?=\s)|\s(?:and then|then|and|but|plus|followed by|\+|-|–)\s", re.IGNORECASE)
_REP_LIST = re.compile(
    r"(?!(?<=at )\d+,? (?:and )?\d\d? at )"  # "5 at 110, 3 at 120"
    r"(?<![\d.x×])\d{1,3}(?:(?:,\s?|,? and )\d{1,3}(?![\d.:]))+(?=\s*(?:$|[,;.]|reps|at\b|@|with\b|on\b|yester|today))",
    re.IGNORECASE,
)
_SETS_BY_REPS = re.compile(r"\d ?[x×] ?\d", re.IGNORECASE)
_NAME_OF_A_LIFT = re.compile(r"(?<![\w.])(?!(?:at|x|kgs?|lbs?|reps?)\b)[a-z][a-z -]*[a-z](?= \d)", re.IGNORECASE)
_PART_OF_A_LIFT = re.compile(
    r"(?:(?P<sets>\d+ ?sets?)|(?P<reps>\d+ ?reps?)|(?P<both>\d+ ?(?:x|sets? of) ?\d+(?: reps)?)"
    r"|(?P<load>(?:at |with |@ ?)?[\d.]+ ?(?:kgs?|kilos?|lbs?|pounds)))(?: each)?",
    re.IGNORECASE,
)
_SAID_ALREADY = {
    "sets": r"sets?\b|\d ?x ?\d",
    "reps": r"reps?\b|(?:x|of|for) ?\d",
    "both": r"(?:set|rep)s?\b|(?:x|for) ?\d",
    "load": r"\d ?(?:kg|kilo|lb|pound)|(?:at|@) ?\d",
}
_RACES = {r"\bhalf[- ]marathon\b": "21.0975 km run", r"\bmarathon\b(?! pace| training)": "42.195 km run"}
_THOUSAND_STEPS = re.compile(r"(\d{1,3}(?:\.\d)?) ?k steps", re.IGNORECASE)
_RACE_NAME = re.compile(r"\b(?:half[- ])?marathon\b", re.IGNORECASE)


@dataclass(frozen=True)
class TypedTime:
    at: datetime
    has_time: bool = False
    is_night: bool = False


class Piece:
    def __init__(self, typed: str) -> None:
        self.typed = typed
        self.text = re.sub("[×*]", "x", typed.replace("’", "'"))
        if not any(quantity.dimension == "distance" for quantity in find_quantities(typed)):
            for name, distance in _RACES.items():
                self.text = re.sub(name, distance, self.text, flags=re.IGNORECASE)
        self.text = _RACE_NAME.sub("run", self.text)
        self.text = _THOUSAND_STEPS.sub(lambda steps: f"{float(steps[1]) * 1000:.0f} steps", self.text)
        self.moment: TypedTime | None = None

    def drop(self, where: slice) -> None:
        self.text = blanked(self.text, [where])

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if match := pattern.search(self.text):
            self.drop(slice(*match.span()))
        return match

    def quantities(self, *dimensions: Dimension) -> list[Quantity]:
        return [found for found in find_quantities(self.text, dimensions) if found.dimension in dimensions]

    def take_minutes(self) -> float | None:
        for found in find_quantities(self.text):
            if found.unit in ("h", "min", "s") and not self.text[found.where.stop :].startswith(" ago"):
                self.drop(found.where)
                return round(found.standard, 6)
        return None

    def take_moment(self, now: datetime) -> None:
        """Raises `Unclear` for "last week", since a record needs a day."""
        timephrases.check(self.text, now, "past")
        phrases = timephrases.find_all(self.text, now, prefer="past")
        if not phrases:
            return
        phrase = next((phrase for phrase in phrases if phrase.has_time), phrases[0])
        days = {one.span.start.date() for one in phrases if one.has_day}
        if len(days) > 1 or phrase.span.end - phrase.span.start > timedelta(days=1):
            raise Unclear("On which day was that?", self.typed.replace(self.text[phrase.where], f"on {BLANK}", 1))
        is_night = "night" in self.text[phrase.where].lower()
        self.moment = TypedTime(_within(phrase.span, phrase.has_time, now), phrase.has_time, is_night)
        for one in phrases:
            self.drop(slice(one.where.start, one.where.stop + 2 * self.text[one.where.stop :].startswith("'s")))

    def in_digits(self) -> None:
        self.text = " ".join(with_digits(self.text).split())

    def words(self, plain: str = "workouts.plain", *more: str) -> list[str]:
        """Those that say something."""
        said = left_over(self.text, [*WORDS.find(self.text, plain, *more), *ENGLISH.find(self.text, "filler.hedges")])
        return [word.lower() for word in said if word[0].isalpha()]


def split(text: str) -> list[str]:
    """At every comma and "and", but for those inside "1,500 m", "an hour and a half" and "8, 7 and 6"."""
    whole = [*(found.where for found in find_quantities(text)), *(slice(*m.span()) for m in _REP_LIST.finditer(text))]
    masked = list(text)
    for where in whole:
        masked[where] = "0" * len(text[where])
    edges = [0, *(edge for match in _BREAK.finditer("".join(masked)) for edge in match.span()), len(text)]
    pieces = (text[start:stop].strip() for start, stop in zip(edges[::2], edges[1::2], strict=True))
    return _with_sets_joined([part for piece in pieces if piece for part in _by_activity(piece)])


def _by_activity(piece: str) -> list[str]:
    """With no commas, as in "swim 1k run 5k" and "squat 3x5 100 dips 3x8", a name after figures starts another."""
    names = [slice(*word.span()) for word in SPOKEN.finditer(piece) if word.lastgroup != "other" and word[0] != "gym"]
    if len(_SETS_BY_REPS.findall(piece)) > 1:
        names = [slice(*word.span()) for word in _NAME_OF_A_LIFT.finditer(piece) if identify(word[0]).muscle]
    starts = [0]
    for name, following in zip(names, [*names[1:], None], strict=False):
        before, own = piece[starts[-1] : name.start], piece[name.stop : following.start if following else None]
        is_named = any(starts[-1] <= other.start < name.start for other in names)
        if is_named and re.search(r"\d\S*(?: \w+)? $", before) and re.match(r" \d", own):
            starts.append(name.start)
    return [piece[start:stop].strip() for start, stop in pairwise([*starts, len(piece)])]


def _with_sets_joined(pieces: list[str]) -> list[str]:
    """In "rows with 40 kg, 3 sets, 10 reps" all three pieces tell of the same sets."""
    joined: list[str] = []
    for piece in pieces:
        part = _PART_OF_A_LIFT.fullmatch(piece)
        is_of_a_lift = part and joined and identify(re.sub(r"\d\S*", "", joined[-1])).muscle
        if part and is_of_a_lift and not re.search(_SAID_ALREADY[part.lastgroup or ""], joined[-1], re.IGNORECASE):
            joined[-1] += f" {piece}"
        else:
            joined.append(piece)
    return joined


def _within(span: Span, has_time: bool, now: datetime) -> datetime:
    moment = span.start if has_time or span.start.time() != time() else span.start.replace(hour=12)
    return min(moment, now) if moment.date() == now.date() else moment
