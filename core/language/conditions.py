"""Finds the conditions of a message, so that a tool that cannot keep to one does not answer as if it had."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from core.language.bounds import find_ranges
from core.language.lexicon import Lexicon
from core.language.negation import find_negations
from core.language.spans import overlaps

ConditionKind = Literal["exclusion", "supposition", "bound", "days"]
"""As in "without rent", "if I cancel it", "under $5" and "on days I ran"."""
ALL_CONDITIONS: tuple[ConditionKind, ...] = ("exclusion", "supposition", "bound", "days")

WORDS = Lexicon(Path(__file__).parent / "data" / "conditions.toml")
_REST_OF_CLAUSE = r"(?:(?!, |[;?!]|\.(?!\d)| (?:then|how|what|when|will|would|can|could|should) ).)*"
_SUPPOSITION = re.compile(rf"{WORDS.source('cues.supposition')} {WORDS.source('cues.subject')}{_REST_OF_CLAUSE}")
_DAYS = re.compile(rf"(?:\bon )?{WORDS.source('cues.days')}(?: (?:when |that )?(?:i|we)\b{_REST_OF_CLAUSE})?")
_ASKS_WHETHER = re.compile(rf"{WORDS.source('asking.verbs')} $")
_AFTER_A_HELPER = re.compile(rf"{WORDS.source('asking.helpers')} $")


@dataclass(frozen=True)
class StatedCondition:
    kind: ConditionKind
    where: slice


def find_conditions(text: str) -> list[StatedCondition]:
    """`text` is in plain spelling. Of two that overlap, the one that starts first is kept."""
    harmless = WORDS.find(text, "harmless.phrases")
    kept: list[StatedCondition] = []
    for condition in sorted(_all(text), key=lambda one: one.where.start):
        opening = slice(condition.where.start, condition.where.start + 1)
        if not any(overlaps(opening, where) for where in [*harmless, *(one.where for one in kept)]):
            kept.append(condition)
    return kept


def _all(text: str) -> Iterator[StatedCondition]:
    for match in _SUPPOSITION.finditer(text):
        if not (match[0].startswith("if") and _ASKS_WHETHER.search(text, 0, match.start())):
            yield StatedCondition("supposition", slice(*match.span()))
    for negation in find_negations(text):
        takes_out = negation.kind == "except" or WORDS.pattern("cues.exclusion").fullmatch(text[negation.cue])
        denies_a_verb = text[negation.cue] == "not" and _AFTER_A_HELPER.search(text, 0, negation.cue.start)
        if takes_out and text[negation.scope] and not denies_a_verb:
            yield StatedCondition("exclusion", negation.where)
    yield from (StatedCondition("bound", found.where) for found in find_ranges(text) if not (found.low and found.high))
    yield from (StatedCondition("days", slice(*match.span())) for match in _DAYS.finditer(text))
