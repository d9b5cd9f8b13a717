"""What kind of plan a typed line asks for, and which of its words are the title."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from core.language.lexicon import ENGLISH
from core.language.spans import blanked, left_over
from features.schedule.logic.plans import PlanKind
from features.schedule.logic.words import WORDS

_COURTESY = ENGLISH.source("filler.courtesy", "filler.asking")
_PLACES = WORDS.source("places.calendar", "places.todo", "places.reminders")
_MINE = r"(?:(?:my|the|our)\s+)"
_PLACE = re.compile(
    rf"(?:\b(?:to be |be )?(?:added|put|placed)\s+)?\b(?:to|in|on|into|onto)\s+{_MINE}?(?:['’]s\s+)?({_PLACES})"
    rf"(?:\s*:)?|{_MINE}({_PLACES})(?:\s+(?:that|with|needs)\b|\s*:)",
    re.IGNORECASE,
)
_KINDS: tuple[PlanKind, ...] = ("reminder", "todo", "event")
_NAMES_A_KIND = "|".join(f"(?P<{kind}>{WORDS.source('openings.' + kind)})" for kind in _KINDS)
_ORDER = rf"(?:(?P<verb>{WORDS.source('openings.adding')})(?:\s+me\b)?[\s:]*)?"
_ARTICLE = r"(?:(?:an?|another)\s+(?:new\s+)?)?"
_LINK = r"[\s:,]*(?:(?:set(?: up)?|for me|for myself|please)\b\s*)*(?:(?:to|about|that|of|for|called|saying)\s+)?"
_POLITE = rf"[\s,]*(?:(?:{_COURTESY}|and\b)[\s,:!]+)*"
_OPENINGS = [
    # "I need to" asks for a to-do, unless an order follows: "I need to add a meeting".
    re.compile(rf"{_POLITE}{_ORDER}{_ARTICLE}(?P<reminder>{WORDS.source('openings.reminder')}|提醒我){_LINK}", re.I),
    re.compile(rf"{_POLITE}(?=(?:add|put|create|set up)\b){_ORDER}{_ARTICLE}(?:(?:{_NAMES_A_KIND}){_LINK})?", re.I),
    re.compile(rf"{_POLITE.replace(')*', ')*?')}{_ORDER}{_ARTICLE}(?:{_NAMES_A_KIND}){_LINK}", re.I),
    re.compile(rf"{_POLITE}{_ORDER}", re.I),
]
_AFTERTHOUGHT = re.compile(
    rf"(?<![\s,;–-])(?:[\s,;–-]++(?:so|and)\b)?[\s,;.–-]++(?:{_COURTESY}\s+)*"
    r"(?:(?P<reminder>remind me|(?:(?:set|with|add) )?(?:an? )?(?:reminder|alert)(?=   )"
    r"|set a reminder|don['’]?t let me forget)(?: (?:about|of) (?:it|that))?"
    r"|(?:add|put|stick|pop|pencil|note)(?: (?:it|that|this)(?: in| on| down)?|(?=\s*$)))[\s.!?]*"
    r"(?:(?:please|before i forget|for me)\W*)?$",
    re.IGNORECASE,
)
_NO_OPENING = re.compile(rf"{WORDS.source('openings.false')}|(?<=need to |have to )do\b", re.IGNORECASE)
_LATE_REMINDER = re.compile(r"\b(?:remind me|set a reminder) (?:to|about|that)\b", re.IGNORECASE)
_LOOSE_START = re.compile(
    r"^(?:[\s,:;.–-]|(?:an?|and|to|for|that|about|of|on|at|in|is|as|i have(?= an?\s)|one(?= meeting))\s)+",
    re.IGNORECASE,
)
_LOOSE_END = re.compile(
    r"(?:[\s,:;.!?@–-]|\b(?:and|or|at|for|from|by|is|are|as|it['’]?s|starts|starting|please|pls|thanks|thank you|for me"
    r"|on it|would be (?:great|good)|sharp|due|later|onwards|(?:until|till) late|booked))+$",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Heading:
    kind: PlanKind | None
    """None if the line does not say."""
    is_order: bool
    """It asks for a plan outright, rather than only telling of one."""
    places: Sequence[slice]
    """Of the words that ask. They are no part of the title."""
    title_start: int
    verb: str = ""


def read_heading(text: str, has_notice: bool = False) -> Heading:
    """`text` has its times blanked, so that "on Friday remind me" starts with its opening.

    In a line that `has_notice`, such as "an hour before", a closing "remind me" asks for more than the plan itself.
    """
    places, kind = [], None
    for place in _PLACE.finditer(text):
        name = place[1] or place[2]
        if re.match(r"\s*\w", text[place.end() :]) and not re.search(r"\b(?:my|the|our|s)\b|:", place[0], re.I):
            continue  # "remind me to schedule the vet"
        places.append(slice(*place.span()))
        kind = _kind_of_place(name)
    if late := _AFTERTHOUGHT.search(blanked(text, places)):
        places.append(slice(*late.span()))
        kind = "reminder" if late["reminder"] and not has_notice else kind
    rest = _NO_OPENING.sub(lambda words: "x" * len(words[0]), blanked(text, places))
    start = late_order.start() if (late_order := _LATE_REMINDER.search(rest)) and not places else 0
    opening = next(filter(None, (pattern.match(rest, start) for pattern in _OPENINGS)))
    said = opening.groupdict()
    named = next((name for name in _KINDS if said.get(name)), None)
    is_order = bool(places or said["verb"] or named in ("reminder", "todo"))
    if kind != "todo" and named in ("reminder", "todo") and not (kind and named == "todo"):
        kind = named
    return Heading(kind, is_order, [*places, slice(0, opening.end())], opening.end(), (said["verb"] or "").lower())


def title_of(text: str, used: Sequence[slice], as_is: bool = False) -> str:
    """Empty if the words that are left name nothing, unless they are wanted `as_is`."""
    title = re.sub(r"\s+(?=[,.!?])", "", " ".join(re.sub(r"\(\s*\)", "", blanked(text, used)).split()))
    title = _LOOSE_END.sub("", _LOOSE_START.sub("", re.sub(r",(?:\s*,)+", ",", title)))
    if as_is:
        return title
    if not left_over(title, WORDS.find(title, "titles.empty")):
        return ""
    return title[0].upper() + title[1:]


def _kind_of_place(name: str) -> PlanKind:
    if WORDS.pattern("places.calendar").fullmatch(name):
        return "event"
    return "reminder" if WORDS.pattern("places.reminders").fullmatch(name) else "todo"
