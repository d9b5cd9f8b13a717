"""The cues and the figures in a limit on training."""

import math
import re

from core.language.lexicon import ENGLISH, Lexicon
from core.language.numbers import with_digits
from core.language.quantities import Quantity, find_quantities
from features.health.logic.body import DATA

LIMITS = Lexicon(DATA / "limits.toml")
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
FORBIDS = (
    rf"(?!{ENGLISH.source('permission.false')}){ENGLISH.source('permission.forbidden', 'permission.forbidden_after')}"
)
CAPS = (
    rf"(?:(?!up to|within|over|above|beyond){ENGLISH.source('bounds.at_most', 'bounds.above')}"
    rf"|{LIMITS.source('limits.caps')}|\bkeep \w+ {LIMITS.source('limits.kept')})"
)
_EXCEPT = rf"(?!ignor|leav|minus|unless){ENGLISH.source('negation.except')}"
_KEEP_OUT = r"(?:(?<!'t )(?<!ant )(?<!not )\b(?:keep|stay)(?:ing)? (?:out of|away from)|\b(?:can'?t|mustn'?t) go in)"
_REWRITES = {
    r"’": "'",
    r"\b(?:only )?(?:low|non)[- ](?:impact|weight[- ]bearing)(?: \w+(?= only))?(?: only)?": "no impact",
    rf"\b(?:nothing|{FORBIDS} do anything) (?:but\b|{_EXCEPT})": "only",
    rf"\b(?:any|every)thing but\b|(?:\b(?:any|every)thing )?{_EXCEPT}": "; no",
    rf"{_KEEP_OUT} (?:the )?(?:swimming )?(?:pools?|water|sea)\b|\bavoid the (?:pool|water)\b": "no swimming",
    rf"{_KEEP_OUT} the gym\b": "no gym",
    r"\bin a row\b": "consecutive",  # which is no lift
    r"\bone\b": "1",
    r"\bonce\b": "1 times",
    r"\btwice\b": "2 times",
    r"\bcouple(?: of)?\b": "2",
    r"\b(?:a )?few\b": "3",
}
_PER_WEEK = re.compile(r"\b(\d{1,2}) ?(?:x|[a-z]+(?: [a-z]+)?) (?:a|per|each) week")
_DAYS = re.compile(r"(\d{1,2}) (?:\w+ ){0,2}(day|week)")
_A_WEEK_OFF = re.compile(r"\ba week(?: off| of rest)? (?:between|after|apart)")


def normalise(text: str) -> str:
    """In lower case and digits, with each exception as a ban of its own."""
    text = with_digits(text).lower()
    for pattern, replacement in _REWRITES.items():
        text = re.sub(pattern, replacement, text)
    return text


def amounts(clause: str) -> list[Quantity]:
    """The loads, distances and lengths of a session."""
    found = find_quantities(clause, ["mass", "distance"])
    return [one for one in found if one.dimension in ("mass", "distance") or one.unit in ("h", "min", "s")]


def per_week(clause: str) -> int | None:
    """Five for both "5 times a week" and "2 rest days a week". None for "20 km a week"."""
    often = _PER_WEEK.search(clause)
    if not often or any(one.where.start <= often.start() < one.where.stop for one in amounts(clause)):
        return None
    return max(0, 7 - int(often[1])) if LIMITS.has(often[0], "limits.resting") else int(often[1])


def rest_days(clause: str) -> int:
    """Between two sessions. With "48 hours between runs", one whole day is free."""
    if LIMITS.has(clause, "limits.unbroken"):
        return 1
    if hours := [one.value for one in amounts(clause) if one.unit == "h"]:
        return max(1, math.ceil(hours[0] / 24) - 1)
    if days := _DAYS.search(clause):
        return max(1, int(days[1]) * (7 if days[2] == "week" else 1))
    return 7 if _A_WEEK_OFF.search(clause) else 1


def days_named(clause: str) -> frozenset[int]:
    """Monday is 0."""
    days = {index for index, name in enumerate(WEEKDAYS) if name in clause}
    if "weekend" in clause:
        days |= {5, 6}
    if "weekday" in clause:
        days |= set(range(5))
    return frozenset(days)
