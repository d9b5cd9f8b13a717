"""Requests to change a record: their verb, the words that point at the record, and its new value."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from core.language import stance
from core.language.clauses import find_clauses
from core.language.lexicon import ENGLISH
from core.language.spans import blanked, filler, left_over

EditVerb = Literal["add", "change", "remove", "finish"]
_VERBS: tuple[EditVerb, ...] = ("add", "change", "remove", "finish")
_SPLIT_VERBS: dict[EditVerb, re.Pattern[str]] = {
    "finish": re.compile(
        rf"(?:check|mark|set|take)\b.*(?:{ENGLISH.source('edits.done')})|(?:check|mark)\b.*\boff\b", re.I
    ),
    "remove": re.compile(r"(?:take|pull|knock) (?!out\b|.*\bevery\b).*\b(?:off|out|away)\b", re.IGNORECASE),
    "change": re.compile(
        r"make (?:it|that|this)\b|bring\b.*\bforward\b"
        r"|make (?!an? |me ).+ (?:weekly|daily|monthly|recurring)(?: thing)?\W*$",
        re.IGNORECASE,
    ),
}
_PIVOT = re.compile(
    rf"(?P<state>{ENGLISH.source('edits.states')})|{ENGLISH.source('edits.pivots')}"
    r"|\b(?=back\b|forward\b|(?:an?|half an|\w+) (?:hours?|minutes?|mins?|days?|weeks?) (?:earlier|later))",
    re.IGNORECASE,
)
_OLD_AFTER = re.compile(
    r"(?:,? (?:and |but )?not| instead of| rather than) ([^,;]+?)(?:[,;.!]+(?=\s|$)|$)", re.IGNORECASE
)
_MEND_IT = re.compile(
    r"(?i),? (?:(?:can|could) (?:you|u) |please |pls )*(?:fix|change|update|correct)(?: it| that)?(?: please| pls)?$"
)
_RUN_ON = re.compile(r"(?i)(?<!that)(?<!where)(?<!when)(?<!if) (?:i'?m|s?he'?s|they'?re|we're|it's) (?:\w+ ?){1,4}\W*$")
"""A short reason with no comma before it: "cancel the dentist im ill"."""
_OLD_FIRST = re.compile(
    r"\b(was|is)(?:n['’]?t| not) ([^,;]+?)[,;]? (?:but |it was |it is |it['’]?s )+(.+)", re.IGNORECASE
)
_INTERJECTION = re.compile(r"^(?:\W*(?:no|wait|sorry|oops|actually|correction)\b)+\W*", re.IGNORECASE)
_CORRECTS = re.compile(
    r"\bcorrection\b|\bi meant\b|\b(?:is|was) (?:a typo|a mistake|wrong|incorrect)\b.*\d"
    r"|\b(?:was|were) (?:actually|really only|really(?= \W?\d))\b"
    r"|^\W*(?:oops|whoops|sorry|no|wait)\W+(?:the|that)\b.*\bwas\b"
    r"|\b(?:was|were)\b[^,;]*,? not (?!bad|great|too)\w"
    r"|\b(?:was|is)(?: at)? \W?\d[\w.:]*(?: \w+)?,? (?:actually\W*$|not (?:at )?\W?\d)",
    re.IGNORECASE,
)
_FROM_TO = re.compile(r" from (.+?)(?= to )", re.IGNORECASE)
_DENIED_ORDER = re.compile(
    rf"\b(?:don['’]?t|do not|never|didn['’]?t (?:want|mean|ask you) to|no need to)\s+(?:you\s+)?"
    r"(?:(?:want|need)(?: you)? to\s+)?"
    rf"(?:{ENGLISH.source(*stance.ORDERS)}|put\b|set\b|mark\b|undo\b)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Amendment:
    """One way to read a correction. In "the ride was 30 km, not 20", they are "the ride", "30 km" and "20"."""

    target: str
    new: str
    old: str = ""
    pivot: str = ""
    """The word between `target` and `new`, or "was" for any that says what is so."""


def verb_of(text: str) -> EditVerb | None:
    """What the first order in the text asks for, if its verb says."""
    for clause in (text[where] for where in find_clauses(text)):
        if order := stance.request(clause):
            split = next((verb for verb, words in _SPLIT_VERBS.items() if words.match(clause, order.start)), None)
            named = (verb for verb in _VERBS if ENGLISH.pattern(f"edits.{verb}").fullmatch(clause[order]))
            if verb := split or next(named, None):
                return verb
    return None


def is_correction(text: str) -> bool:
    """It puts right what was said before, so it must not be logged as something new."""
    return bool(_CORRECTS.search(text))


def is_denied(text: str) -> bool:
    """As in "don't cancel it"."""
    return bool(_DENIED_ORDER.search(text))


def order_clause(text: str) -> str:
    """The clause that gives the order, without those that give its reasons. With no order, all of the text."""
    order = next((text[where] for where in find_clauses(text) if stance.request(text[where])), None)
    return _RUN_ON.sub("", order) if order else text


def wording(text: str) -> list[slice]:
    """The words that any request for a change may have, and that name no record."""
    order = stance.request(text)
    return [
        *filler(text),
        *ENGLISH.find(text, "edits.plain", "edits.slips", "edits.gone", "edits.done"),
        *([order] if order else []),
    ]


def read_edits(text: str) -> Iterator[Amendment]:
    """Each reading, the likeliest first. The caller takes the first whose two sides it can account for."""
    text = _MEND_IT.sub("", text.rstrip(" .!?")).removesuffix(" actually")
    text, old = _OLD_FIRST.sub(r"\1 \3, not \2", text), ""
    if match := _OLD_AFTER.search(text) or _FROM_TO.search(text):
        pause = ", " if match[0][-1] in ",;." else ""
        text, old = f"{text[: match.start()]}{pause}{text[match.end() :]}", match[1]
    starts = [where.start for where in find_clauses(text)]
    ends = [where.stop for where in reversed(find_clauses(text))]
    stretches = [
        text[start:end] for start in starts for end in ends if start < end and not re.search(r"\d", text[end:])
    ]
    for stretch in stretches:
        for pivot in _PIVOT.finditer(stretch):
            word = "was" if pivot["state"] else pivot[0].lower()
            if stretch[pivot.end() :].strip():
                yield Amendment(stretch[: pivot.start()], stretch[pivot.end() :].strip(), old, word)
        for at in re.finditer(r"\b(?=(?:at|on) )", stretch) if old or "instead" in text else ():
            yield Amendment(stretch[: at.start()], stretch[at.start() :], old, "was")
    for stretch in stretches:
        order = stance.request(stretch)
        if order and stretch[order].lower() in ("make", "set", "put"):
            for space in re.finditer(" ", stretch[order.stop + 1 :]):
                at = order.stop + 1 + space.start()
                yield Amendment(stretch[:at], stretch[at + 1 :], old, "to")
        elif not order and left_over(blanked(stretch, wording(stretch))):
            yield Amendment("", _INTERJECTION.sub("", stretch), old)
