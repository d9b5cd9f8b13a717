"""Mends the spellings that cannot be another word: "mozarella", "tumeric" and "alergic"."""

import re
from collections.abc import Sequence
from functools import cache

from core.language.spelling import meant_word, near
from features.kitchen.logic.ingredients import find_foods, table
from features.kitchen.logic.words import singular, word_list

OF_ALLERGY = ("allergic", "allergy", "allergies", "intolerant", "intolerance", "anaphylactic", "anaphylaxis")
LONG = 7
NO_SLIPS = ("plain", "ordinary", "purposes", "places", "cuts", "descriptions", "shapes", "plant_forms")


@cache
def _food_words() -> list[str]:
    return sorted({word for phrase in table() for word in phrase})


@cache
def _known() -> frozenset[str]:
    return frozenset(_food_words())


def _undoubled(word: str) -> str:
    return re.sub(r"(.)\1", r"\1", word)


def _variants(word: str, is_in_a_name: bool) -> list[str]:
    """One slip away. A short word alone may only differ in a doubled letter."""
    found = near(word, _food_words(), 1)
    return found if is_in_a_name or len(word) >= LONG else [one for one in found if _undoubled(one) == _undoubled(word)]


def mended_foods(written: Sequence[str]) -> list[str]:
    """Tokens, with an unknown one replaced if just one spelling of it makes it part of a food's name."""
    mended = list(written)
    for place, word in enumerate(map(singular, written)):
        if len(word) < 3 or word in word_list(*NO_SLIPS) or word in _known() or word.endswith("ed"):
            continue
        fitting = set()
        for variant in _variants(word, is_in_a_name=True):
            found = find_foods([*mended[:place], variant, *mended[place + 1 :]])
            name = next((mention.phrase for mention in found if mention.start <= place < mention.stop), ())
            if name and variant in _variants(word, len(name) > 1):
                fitting.add(variant)
        mended[place] = fitting.pop() if len(fitting) == 1 else mended[place]
    return mended


def _as_free_of(found: re.Match[str]) -> str:
    is_food = (singular(found[1].lower()),) in table() and not found[0].lower().startswith(("meat", "fruit"))
    return f"{found[1]}-free" if is_food or found[1].lower() in ("dairy", "gluten") else found[0]


def mended_cues(text: str) -> str:
    """With the words that refuse a food spelt as the lists have them: "alergic", "wihtout", "eggless"."""

    def mend(found: re.Match[str]) -> str:
        is_another_word = found[0].lower().startswith(("allergen", "allergist"))
        return found[0] if is_another_word else meant_word(found[0], OF_ALLERGY, LONG + 1)

    text = re.sub(r"(?i)\b([a-z]{3,}?)-?less\b", _as_free_of, text)
    text = re.sub(r"(?i)\bw[a-z]{3,6}t\b", lambda found: meant_word(found[0], ["without"]), text)
    return re.sub(r"(?i)\b(?:al|in|an)[a-z]{4,}\b", mend, text)
