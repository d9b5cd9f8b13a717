"""Gathers the limits and warning signs that hold on a day, from the profile and from dated notes."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Literal

from features.health.body import ACHE, CLEARED, warning_sign, without_denials
from features.health.limits import OTHER_PEOPLE, Rule, normalise, read_limit, states_limit

ACHE_DAYS, INJURY_DAYS, WARNING_DAYS, IMPORTED_DAYS = 4, 28, 28, 90
_MILD = re.compile(r"\b(?:sore\w*|stiff|tight|ach(?:e|es|ed|ing|y)|niggl\w+)\b")
_STANDING = re.compile(
    r"\b(?:no|never|avoid\w*|can'?t|cannot|must\w*|should\w*|needs?|max\w*|only|between|when(?:ever)?|chronic|always)\b"
)
_TERM = re.compile(r"\bfor (?:the next |another )?(\d{1,3}|a) (day|week|month)s?\b|\b(this|next) (week|month)\b")
_TERM_DAYS = {"day": 1, "week": 7, "month": 31}
_WORD = re.compile("[a-z]+")
# Nearly all notes say nothing of the kind. Each one that does has a word that starts like one of these.
_CUES = """no not neve avoi can cant cann must shou don dont unab stay lay keep off bann forb noth out stop most max maxi limi only
    than betw cons row othe seco nd alte apar rest day days hour easy care prot sore hurt pain ache achi achy inju spra stra twea
    twin nigg torn tore pull twis roll swol stif tigh tend burs arth fasc spli scia hern frac brok surg impi disl acti flar both
    aggr bad dodg weak froz ches angi fain pass blac coll sync pop popp snap crac tear gave coul clea take"""
CUES = frozenset(_CUES.split())

Source = Literal["typed", "imported", "remembered", "diary"]


@dataclass(frozen=True)
class Concern:
    """One sentence of a note, and the last day it holds. With no `until`, it holds while the note stands."""

    text: str
    at: datetime
    until: date | None
    rules: Sequence[Rule] = ()
    warning: str = ""
    clears: bool = False
    """It says that a doctor has allowed training again."""


def concerns_in(note: str, at: datetime, source: Source) -> list[Concern]:
    found: list[Concern] = []
    if CUES.isdisjoint(word[:4] for word in _WORD.findall(note.lower())):
        return found
    for sentence in filter(None, map(str.strip, re.split(r"(?<=[.!?])\s|\n", note))):
        text = normalise(sentence)
        if CLEARED.search(text) and not re.search(r"\b(?:not|until|once|if|when)\b|n't|1 times", text):
            found.append(Concern(sentence, at, None, clears=True))
            text = CLEARED.split(text)[-1]
        about_others = (
            OTHER_PEOPLE.search(text) and not re.search(r"\b(?:i|me)\b", text) and source in ("remembered", "diary")
        )
        if (sign := warning_sign(text)) and not about_others:
            found.append(Concern(sentence, at, at.date() + timedelta(days=WARNING_DAYS), warning=sign))
        if source != "diary" and (
            states_limit(text) or (source != "remembered" and ACHE.search(without_denials(text)))
        ):
            days = _days_held(text, source)
            until = None if days is None else at.date() + timedelta(days=days)
            found.append(Concern(sentence, at, until, read_limit(sentence)))
    return found


def _days_held(text: str, source: Source) -> int | None:
    standing = _STANDING.search(without_denials(text))
    if standing and (term := _TERM.search(text)):
        count = int(term[1]) if (term[1] or "").isdigit() else 2 if term[3] == "next" else 1
        return count * _TERM_DAYS[term[2] or term[4]]
    if source == "remembered":
        return None
    if standing:
        return IMPORTED_DAYS if source == "imported" else None
    return INJURY_DAYS if ACHE.search(_MILD.sub("", without_denials(text))) else ACHE_DAYS


def rules_on(day: date, limits: Iterable[str], concerns: Iterable[Concern]) -> list[Rule]:
    noted = [rule for concern in concerns if concern.until is None or day <= concern.until for rule in concern.rules]
    return list(dict.fromkeys([*(rule for limit in limits for rule in read_limit(limit)), *noted]))


def warning_on(day: date, concerns: Sequence[Concern]) -> Concern | None:
    """The latest warning sign that is recent and that no doctor has cleared since."""
    cleared = max((concern.at for concern in concerns if concern.clears), default=datetime.min)
    open_signs = [c for c in concerns if c.warning and c.at > cleared and (c.until is None or day <= c.until)]
    return max(open_signs, key=lambda concern: concern.at, default=None)
