"""Mends slips of the finger. A slip is a letter that was left out, added, mistyped or swapped with its neighbour."""

import re
from collections.abc import Callable, Collection

from rapidfuzz import process
from rapidfuzz.distance import OSA

SHORTEST, LONG = 4, 9
_WORD = re.compile(rf"\b[a-z]{{{SHORTEST},24}}\b")


def near(word: str, targets: Collection[str], slips: int, *, same_start: bool = True) -> list[str]:
    """The targets within so many slips, the likeliest first. People seldom get the first letter wrong."""
    found = process.extract(word, targets, scorer=OSA.distance, score_cutoff=slips, limit=None)
    # A letter that was left out or swapped is likelier than a wrong one, most of all in a short word.
    ranked = sorted((distance, -len(one), one) for one, distance, _ in found)
    return [one for _, _, one in ranked if not same_start or one[:1] == word[:1]]


def meant_word(word: str, targets: Collection[str], long: int = LONG) -> str:
    """The likeliest target, or else the word as it is. From `long` letters on, it may hold two slips."""
    found = near(word.lower(), targets, 1 if len(word) < long else 2)
    meant = next((one for one in found if len(one) >= SHORTEST), word)
    return word if meant == word.lower() else meant


def respelled(text: str, is_word: Callable[[str], bool], targets: Collection[str]) -> str:
    """With each slip in a lower-case word mended. An ordinary word is never taken for a slip."""

    def mend(match: re.Match[str]) -> str:
        return match[0] if match[0] in targets or is_word(match[0]) else meant_word(match[0], targets)

    return _WORD.sub(mend, text)
