"""The things that a message names for the shopping list or the pantry."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from core.language import edits, stance, timephrases
from core.language.clauses import clauses, find_items
from core.language.lexicon import ENGLISH
from core.language.negation import find_negations
from core.language.numbers import find_numbers
from core.language.spans import blanked, overlaps, trimmed
from features.kitchen.logic.ingredients import named_in
from features.kitchen.logic.words import TYPED

KitchenList = Literal["shopping", "pantry"]
LONGEST_NAME = 6
_CUES: dict[KitchenList, tuple[str, ...]] = {
    "shopping": ("shopping.lacking", "shopping.bought", "shopping.plain"),
    "pantry": ("pantry.having", "pantry.gone", "pantry.plain"),
}
_IF_MISSING = re.compile(
    r"\b(?:if|unless)(?: (?:it|they|that|i|we)(?:['’]\w+)?\b[^,]*?(?=,|$| (?:can|could|please|add|put|then)\b)| not\b)"
    r"|\b(?:not sure|check|see) (?:if|whether)\b|\b(?:aren|isn)['’]?t\b(?= (?:already )?on)|^if\b|\byet\b",
    re.IGNORECASE,
)
_PURPOSE = re.compile(r"\s(?:for|from|at|when|before|so|because|that)\s.*", re.IGNORECASE)
_NO_NAME = re.compile(r"\b(?:i|we|you|it|they|is|are|was|were|not|don['’]?t|have|has|to|if|us|me)\b", re.IGNORECASE)
_WORD = re.compile(r"\S+")


@dataclass(frozen=True)
class NamedThings:
    names: Sequence[str]
    is_all: bool
    """As in "clear the list". The `names` are then the exceptions."""
    unread: Sequence[str]
    """Words that are too much like a sentence to be a name."""


def read_listed(text: str, name: KitchenList, now: datetime, known: Iterable[str] = ()) -> NamedThings:
    """From the clause that gives the order or, where that says only "it", from the others."""
    known = list(known)
    parts = sorted(clauses(text), key=lambda clause: not stance.request(clause))
    orders = [clause for clause in parts if stance.request(clause)]
    names = [found for clause in orders for found in _names(clause, name, now, known)]
    if not names:
        each = (_names(clause, name, now, known) for clause in parts if clause not in orders)
        names = [found for some in each for found in some]
        names = [found for found in names if _is_a_name(found)] or names
    is_all = ENGLISH.has(text, "edits.all") and (not names or ENGLISH.has(text, "negation.except"))
    is_all |= not names and bool(re.search(r"\b(?:clear|empty|wipe|reset|over|done)\b", text, re.IGNORECASE))
    unread = [found for found in names if not _is_a_name(found)]
    return NamedThings(list(dict.fromkeys(found for found in names if found not in unread)), is_all, unread)


def is_for_sale(name: str) -> bool:
    """Whether it is known to be a food or a thing for the house."""
    return bool(named_in(name)) or TYPED.has(name, "shopping.household")


def _is_a_name(found: str) -> bool:
    return len(found.split()) <= LONGEST_NAME and not (
        _NO_NAME.search(found) or ENGLISH.has(found, "clauses.past_verbs")
    )


def _names(clause: str, name: KitchenList, now: datetime, known: Sequence[str]) -> list[str]:
    whole = [slice(*match.span()) for one in known if (match := re.search(rf"\b{re.escape(one)}\b", clause, re.I))]
    whole += TYPED.find(clause, "shopping.whole")
    masked = list(clause)
    for where in whole:
        masked[where] = "x" * len(clause[where])
    text = "".join(masked)
    text = blanked(text, [slice(*match.span()) for match in _IF_MISSING.finditer(text)])
    places = TYPED.find(text, f"{name}.place")
    text = blanked(text, places)
    for place in places:  # what follows "on the list" says why or when
        if purpose := _PURPOSE.match(text, place.stop):
            text = blanked(text, [slice(*purpose.span())])
    cues = TYPED.find(text, *_CUES[name])
    denials = [one for one in find_negations(blanked(text, cues)) if one.kind != "except"]
    text = blanked(text, [one.where for one in denials])
    text = blanked(text, [phrase.where for phrase in timephrases.find_all(text, now) if phrase.has_day])
    words = [*cues, *edits.wording(text), *ENGLISH.find(text, "edits.all", "negation.except", *stance.ORDERS)]
    amounts = [number.where for number in find_numbers(text)]
    found = []
    for item in find_items(text.replace(":", ",")):
        said = [slice(*word.span()) for word in _WORD.finditer(text, item.start, item.stop)]
        telling = [
            one for one in said if any(overlaps(one, n) for n in amounts) or not any(overlaps(one, w) for w in words)
        ]
        if telling:
            where = trimmed(clause, slice(telling[0].start, telling[-1].stop))
            found.append(" ".join(_PURPOSE.sub("", clause[where]).split()).strip('"“”'))
    return [one for one in found if re.search(r"[^\W\d]", one)]
