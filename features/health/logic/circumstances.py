"""Tells what stands in the way of one session, such as rain or a closed gym, from a limit that lasts.

A bare "no running" lasts. So does a sentence with any word that the lists do not hold, since that may be the real
reason. Meaning cannot decide it: "no lifting, I had a vasectomy" is too like "no lifting, I had a meeting".
"""

import re

from core.language import stance
from core.language.clauses import clauses
from core.language.negation import find_negations
from core.language.spans import blanked, left_over
from features.health.logic import body
from features.health.logic.limit_words import LIMITS, normalise
from features.health.logic.restricting import names_training, restricts

_OBSTACLES = ("circumstances.weather", "circumstances.place", "circumstances.kit")
_REASONS = (*_OBSTACLES, "circumstances.occasion", "circumstances.errands", "circumstances.mood")
_A_CLOCK_TIME = re.compile(r"\bat \d\d?(?::\d\d)? ?(?:[ap]m\b|[,.?]|$)")
_LACKING = re.compile(rf"\b(?:and|with) no {LIMITS.source('circumstances.equipment')}")
_AROUND_A_REASON = re.compile(r"(?i)[,;:(]| [-–—] |\b(?:because(?: of)?|cos|coz|due to|so)\b")
_THE_QUESTION = re.compile(r",? (?:so )?(?:what|any ideas|give me)\b.*")


def is_circumstantial(sentence: str) -> bool:
    """Whether it gives a passing reason for its bound on training, and says nothing else."""
    text = normalise(sentence)
    if LIMITS.has(text, "circumstances.lasting") or body.parts_in(text) or _has_other_words(text):
        return False
    if LIMITS.has(text, *_REASONS) or _A_CLOCK_TIME.search(text):
        return True
    # Little time or no kit explains itself, but not the ban in "I've got 20 minutes and I can't jump".
    lacks = [slice(*match.span()) for match in _LACKING.finditer(text)]
    lacks += filter(None, [stance.time_to_spare(text)])
    return bool(lacks) and not restricts(blanked(text, lacks))


def _has_other_words(text: str) -> bool:
    listed = LIMITS.find(text, *_REASONS, "circumstances.equipment", "circumstances.everyday")
    return any(word.isalpha() and not names_training(word) for word in left_over(text, listed))


def unknown_reason(sentence: str) -> str:
    """The part of a ban that gives its reason in words that no list holds. Empty if there is none."""
    parts = [part.strip(" .!)") for part in _AROUND_A_REASON.split(sentence)]
    for part in parts if len(parts) > 1 else ():
        text = normalise(part)
        is_read = names_training(text) or body.parts_in(text) or body.WORDS.has(text, "cues.carers")
        rest = blanked(text, LIMITS.find(text, "circumstances.lasting", "circumstances.urging"))
        if not is_read and not re.search(r"\d", text) and _has_other_words(rest):
            return part
    return ""


def hindrance(text: str) -> str:
    """The clause that tells of the weather, or of a place or kit that cannot be had. Empty if none does."""
    for clause in clauses(text):
        is_lacking = find_negations(clause) and LIMITS.has(clause, "circumstances.equipment")
        if is_lacking or LIMITS.has(clause, *_OBSTACLES):
            return _THE_QUESTION.sub("", clause)
    return ""
