"""Queries a plan whose title would hide a day, a time or a repeat that was not read."""

import re

from core.language import unread
from core.language.lexicon import ENGLISH
from features.schedule.logic.plans import PlanKind
from features.schedule.logic.words import WORDS

SAY_WHEN = "Can you say when in other words, as in “Friday at 3pm”?"
_NAMED_NUMBER = re.compile(
    rf"(?:{ENGLISH.source('numbers.labels')}\.? ?|#|[$£€] ?|\b(?-i:[A-Z]{{2,3}}) ?)(?!0\d{{3}}\b)\d[\d.,]*"
    r"|\d{3,}(?: \d{3,})+|\b1[:-](?:2-)?1\b|\b1 (?:on|to|2) 1\b",
    re.IGNORECASE,
)
_ANY_TIME = re.compile(
    r"\b\d\d?:\d\d|\b[0-3]\d\.[01]\d$|\b\d[\d.]* ?[ap]\.?m\b|\b(?:half|quarter) (?:past|to|of|\d)|\bo['’ ]?clock"
    r"|\b(?:from|at|between|until|till?|and|to|-) \d\d?(?:[:.]\d\d)?(?: (?:to|and|till?|until))?$"
    r"|\b(?:[ap]m|next|this|last|each|until(?: \w+)?|till|\d[\d.:]* ?(?:-|to) ?[\d.:]*)$"
    r"|(?<!for )\b(?:an?|\d+|two|three|other) (?:day|night|week|fortnight|month)s?$|\bevery(?: \w+)?$",
    re.IGNORECASE,
)
_A_MISSING_TIME = re.compile(
    r"(?<![\w.,])(?:(?:[01]?\d|2[0-3])[. ][0-5]\d|(?:[01]\d|2[0-3])[0-5][05](?<!20[23]\d)|(?:1[0-2]|[1-9])(?:[ap]|ish)"
    r"|(?:1[0-2]|[1-9])(?=$|,| (?:with|at|in|on|to)\b))\b",
    re.IGNORECASE,
)
_OF_AN_EVENT = re.compile(
    r"\b(?:before|after|week|for \w+ (?:nights|days|weeks|hours|hrs?))$|\b\d+ ?(?:mins?|minutes|hours|hrs)\b",
    re.IGNORECASE,
)
_OF_A_REMINDER = re.compile(r"^(?:\d+|(?:after|before|when|once|as soon as)\b.*?)(?= (?:to|about) )", re.IGNORECASE)


def check_title(rest: str, kind: PlanKind, *, has_when: bool, has_clock: bool, repeats: bool) -> None:
    """`rest` is the title without the time phrases that are known to be part of it. Raises `Unclear`."""
    rest = " ".join(_NAMED_NUMBER.sub("x", rest).split())
    if kind == "reminder" and not has_clock and (when := _OF_A_REMINDER.search(rest)):
        raise unread.not_placed(when[0], SAY_WHEN)
    unread.check_read(rest, "day")
    if not has_when:
        return
    if zone := WORDS.pattern("titles.zones").search(rest):
        raise unread.not_placed(zone[0], "What time is that where you are?")
    # What a reminder is about may hold such words: "check every window", "buy 2 or 3 limes".
    if kind == "event" or repeats:
        unread.check_read(rest, "repeat", "choice")
    is_a_sum = ENGLISH.has(rest, "numbers.paying")
    patterns = [
        _ANY_TIME,
        *([] if has_clock or is_a_sum else [_A_MISSING_TIME]),
        *([_OF_AN_EVENT] if kind == "event" else []),
    ]
    if found := next(filter(None, (pattern.search(rest) for pattern in patterns)), None):
        raise unread.not_placed(found[0], SAY_WHEN)
    if found := re.search(r"\bor \d\S*$", rest, re.IGNORECASE):
        raise unread.not_placed(found[0], SAY_WHEN)
