"""Finds the texts that hold a few words in any of their forms, without stemming every text."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from core.language.folding import folded
from core.language.words import located_terms, terms

REMEMBERED = 32
"""Words, since the readings of one question ask for the same ones."""


class SearchableTexts:
    """Held as one string, so that a word costs one pass over it."""

    def __init__(self, texts: Iterable[str]) -> None:
        lines = [f"{folded(text)}\n" for text in texts]
        self._all = "".join(lines)
        self._ends = np.cumsum([len(line) for line in lines])
        self._with_word = lru_cache(REMEMBERED)(self._look_for)

    def holding(self, words: str) -> NDArray[np.bool_]:
        """Which texts have all of the words. None are never found."""
        spellings = {stem: folded(words[start:end]) for stem, start, end in located_terms(words)}
        found = np.full(len(self._ends), bool(spellings))
        for stem, spelling in spellings.items():
            found &= self._with_word(stem, spelling)
        return found

    def _look_for(self, stem: str, spelling: str) -> NDArray[np.bool_]:
        found = np.zeros(len(self._ends), bool)
        found[np.searchsorted(self._ends, self._places(stem, spelling), side="right")] = True
        return found

    def _places(self, stem: str, spelling: str) -> list[int]:
        if not stem.isascii():
            return [match.start() for match in re.finditer(re.escape(stem), self._all)]
        stems_of = cache(terms)
        return [
            match.start()
            for opening in {_opening(stem), _opening(spelling)}
            for match in re.finditer(rf"{re.escape(opening)}\w*", self._all)
            if not self._all[match.start() - 1].isalnum() and stems_of(match[0]) == [stem]
        ]


def _opening(word: str) -> str:
    """How the other forms of the word start."""
    return word[: max(3, len(word) - 1)]
