"""Negations and exceptions, each with the words that it reaches."""

import re
from dataclasses import dataclass
from typing import Literal

from core.language.clauses import find_clauses
from core.language.lexicon import ENGLISH
from core.language.spans import blanked, overlaps, trimmed

_CUES = ("negation.not", "negation.ended", "negation.except", "negation.after")
_LEAVES_OUT = re.compile(r"\b(?P<verb>leav(?:e|ing)) (?P<scope>\w+(?:,? \w+){0,5}?) out\b", re.IGNORECASE)
_WORD_BEFORE = re.compile(r"\w+[\s-]$")
_NEW_THOUGHT = re.compile(r",\s*(?:just|only)\b|\)|,[^,]*\b(?:is|are|how|what)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Negation:
    kind: Literal["not", "ended", "except"]
    """`ended` is for what was once so ("no longer", "gave up"), and `except` for "apart from"."""
    cue: slice
    scope: slice

    @property
    def where(self) -> slice:
        return slice(min(self.cue.start, self.scope.start), max(self.cue.stop, self.scope.stop))


def find_negations(text: str) -> list[Negation]:
    """A scope runs over a list, to the end of its clause or to the next cue. "Nut-free" reaches back."""
    plain = blanked(text, ENGLISH.find(text, "negation.false"))
    found = []
    for clause in find_clauses(text):
        cues = list(ENGLISH.pattern(*_CUES).finditer(plain, clause.start, clause.stop))
        for cue, following in zip(cues, [*cues[1:], None], strict=False):
            if negation := _negation(text, cue, slice(clause.start, following.start() if following else clause.stop)):
                found.append(negation)
        if not cues and (split := _LEAVES_OUT.search(text, clause.start, clause.stop)):
            found.append(Negation("except", slice(*split.span("verb")), slice(*split.span("scope"))))
    return found


def is_negated(text: str, where: slice) -> bool:
    """Whether the words at `where` are denied. In "no meat except fish", the fish is not."""
    denied, previous = False, None
    for negation in find_negations(text):
        if overlaps(negation.scope, where):
            follows_a_denial = previous and not text[previous.scope.stop : negation.cue.start].strip(" ,")
            denied = not (negation.kind == "except" and follows_a_denial)
        previous = negation if negation.kind != "except" else None
    return denied


def _negation(text: str, match: re.Match[str], reach: slice) -> Negation | None:
    cue = slice(*match.span())
    if ENGLISH.pattern("negation.after").fullmatch(match[0]):
        if match[0].lower() != "free":
            return Negation("not", cue, trimmed(text, slice(reach.start, cue.start)))
        word = _WORD_BEFORE.search(text, max(reach.start, cue.start - 30), cue.start)
        return Negation("not", cue, trimmed(text, slice(*word.span()))) if word else None
    if match[0].lower() == "no" and text[cue.stop : cue.stop + 1] == ",":  # "No, it was Friday"
        return None
    end = _NEW_THOUGHT.search(text, cue.stop, reach.stop)
    scope = trimmed(text, slice(cue.stop, end.start() if end else reach.stop))
    if ENGLISH.pattern("negation.except").fullmatch(match[0]):
        return Negation("except", cue, scope)
    has_ended = ENGLISH.pattern("negation.ended").fullmatch(match[0]) or ENGLISH.has(text[scope], "negation.still")
    return Negation("ended" if has_ended else "not", cue, scope)
