"""The table of everyday words, data/things.txt: other names for a thing, what it implies, and its rivals."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from core.language.lexicon import split
from core.language.words import terms

TABLE = Path(__file__).with_name("data") / "things.txt"
LONGEST_NAME = 3
"""In words."""


@dataclass(frozen=True)
class Thing:
    names: frozenset[str]
    implies: frozenset[str]
    """Both as keys."""
    kind: str
    """Things of one kind are rivals. Empty for a thing that has none."""


@dataclass(frozen=True)
class _Table:
    by_spelling: dict[str, list[Thing]]
    by_key: dict[str, list[Thing]]
    phrases: frozenset[str]


@cache
def _table() -> _Table:
    by_spelling, by_key, phrases, kind = defaultdict(list), defaultdict(list), set[str](), ""
    for line in TABLE.read_text("utf-8").splitlines():
        if heading := re.fullmatch(r"\[(.*)\]", line):
            kind = heading[1]
        elif line and not line.startswith("#"):
            named, _, implying = line.partition(">")
            names, implied = split(named), split(implying)
            thing = Thing(frozenset(map(key, names)), frozenset(map(key, implied)), kind)
            for name in names:
                by_spelling[name].append(thing)
                by_key[key(name)].append(thing)
            phrases.update(key(phrase) for phrase in [*names, *implied] if " " in phrase)
    return _Table(dict(by_spelling), dict(by_key), frozenset(phrases))


def key(phrase: str) -> str:
    """The stems of its words. Stop words stay, since "run out" is not "run"."""
    return " ".join("".join(terms(word)) or word for word in phrase.split())


def is_phrase(stems: str) -> bool:
    return stems in _table().phrases


def named(phrase: str) -> list[Thing]:
    """What a word or phrase in lower case may name. Its spelling goes before its stem: "training" is no train."""
    by_spelling, by_key = _table().by_spelling, _table().by_key
    return by_spelling.get(phrase) or by_spelling.get(phrase.removesuffix("s")) or by_key.get(key(phrase), [])


@cache
def spellings() -> frozenset[str]:
    """The names of one word."""
    return frozenset(name for name in _table().by_spelling if " " not in name)
