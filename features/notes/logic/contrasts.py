"""Whether a question and a text take different sides of a contrast, such as left and right, or width and length."""

import re
import tomllib
from collections.abc import Sequence
from functools import cache

from core.language.words import terms
from features.notes.logic.matching import DATA

Sides = Sequence[re.Pattern[str]]


@cache
def _contrasts(table: str) -> list[Sides]:
    listed = tomllib.loads((DATA / "contrasts.toml").read_text("utf-8"))[table]
    return [[re.compile(rf"\b(?:{side})\b", re.IGNORECASE) for side in sides] for sides in listed.values()]


def _taken(sides: Sides, text: str) -> set[re.Pattern[str]]:
    return {side for side in sides if side.search(text)}


def _qualifiers(text: str, shared: set[str]) -> str:
    """The words that stand just before one of the shared terms."""
    pairs = re.findall(r"(\w+)(?=(?:[ -]hand)? (\w+))", text)
    return " ".join(first for first, second in pairs if shared.intersection(terms(second)))


def are_opposed(question: str, text: str, shared: set[str]) -> bool:
    """`shared` has the terms by which the two name the same things."""
    compared = {"anywhere": (question, text), "before": (_qualifiers(question, shared), _qualifiers(text, shared))}
    for table, (asking, telling) in compared.items():
        for sides in _contrasts(table):
            asked = _taken(sides, asking)
            if asked and _taken(sides, telling) and asked.isdisjoint(_taken(sides, text)):
                return True
    return False
