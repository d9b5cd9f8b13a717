"""Matches the phrase lists of `data/wordings.toml` against text that `words_of` has folded."""

import re
from collections import defaultdict
from functools import cache

from features.timeline.logic.trips.gazetteer import table


def phrases(section: str, name: str) -> list[str]:
    return [" ".join(phrase.split()) for phrase in table("wordings")[section][name].split(",")]


@cache
def word_set(section: str, name: str) -> frozenset[str]:
    return frozenset(phrases(section, name))


@cache
def wording(section: str, name: str) -> re.Pattern[str]:
    """Grouped by first letter, which spares each word most of the tries."""
    endings = defaultdict(list)
    for phrase in sorted(phrases(section, name), key=len, reverse=True):
        endings[phrase[0]].append(phrase[1:].replace("*", "[a-z]*"))
    groups = "|".join(f"{letter}(?:{'|'.join(rest)})" for letter, rest in endings.items())
    return re.compile(rf"\b(?:{groups})\b")
