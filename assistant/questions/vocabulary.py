"""The phrases that mean something for a dataset: the shared words, the area's own, and the names in the records."""

import re
import tomllib
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

from core.language.lexicon import ENGLISH, split
from core.language.plain import QUESTIONS, plain
from core.query.dataset import Dataset, Rows
from core.query.query import FieldValue

TOKEN = re.compile(r"[^\W_]+|[,.;:!?()]|(?<!\w)[-–—]+(?!\w)")
MOST_NAMES = 20_000
NO_PLURALS = ("news", "gas", "bus")


class Meaning(NamedTuple):
    kind: str
    value: str = ""


Phrases = Mapping[tuple[str, ...], tuple[Meaning, ...]]


def _phrases(table: Mapping[str, str]) -> dict[tuple[str, ...], tuple[Meaning, ...]]:
    return {
        tuple(phrase.split()): tuple(Meaning(*meaning.split(":", 1)) for meaning in key.split(" + "))
        for key, listed in table.items()
        for phrase in split(listed)
    }


@cache
def shared_phrases() -> Phrases:
    courtesies = {"filler": ",".join(map(plain, ENGLISH.phrases("filler.courtesy")))}
    return _phrases(courtesies) | _phrases(QUESTIONS["words"])


@cache
def _tables(file: Path) -> dict[str, dict[str, str]]:
    return tomllib.loads(file.read_text(encoding="utf-8"))


@cache
def phrases_of(dataset: Dataset, label: str = "") -> Phrases:
    """A dataset's words overrule the shared ones, and those of the intent with this label overrule both."""
    found = dict(shared_phrases())
    for file in dataset.words:
        for table in ("all", dataset.name, label):
            found |= _phrases(_tables(file).get(table, {}))
    return found


@cache
def compounds_of(datasets: tuple[Dataset, ...]) -> frozenset[tuple[str, ...]]:
    """The phrases that any table lists as a `compound`."""
    listed = (pair for dataset in datasets for pair in phrases_of(dataset).items())
    return frozenset(phrase for phrase, meanings in listed if Meaning("compound") in meanings)


@cache
def paraphrases_of(dataset: Dataset) -> Callable[[str], str]:
    """Replaces each phrase that the tables list under `means:` with the words that it stands for."""
    meant = {" ".join(phrase): one.value for phrase, (one, *_) in phrases_of(dataset).items() if one.kind == "means"}
    pattern = re.compile(rf"\b(?:{'|'.join(sorted(map(re.escape, meant), key=len, reverse=True))})\b")
    return lambda text: pattern.sub(lambda match: meant[match[0]], text)


def key_of(words: Sequence[str]) -> str:
    """The same for "Trader Joe's", "traderjoes" and "trader joe"."""
    joined = "".join(word for word in words if word.isalnum() and word not in ("and", "the"))
    return joined if joined in NO_PLURALS else joined.removesuffix("s")


def _words_of(name: str) -> tuple[str, ...]:
    text = name.lower() if name.isascii() and name.replace(" ", "").isalnum() else plain(name)
    return tuple(word for word in TOKEN.findall(text) if word.isalnum())


class Names:
    """The values of a dataset's fields, by how people write them."""

    def __init__(self, dataset: Dataset, rows: Rows) -> None:
        self.whole: dict[str, list[FieldValue]] = {}
        self.openings: dict[str, list[tuple[str, str]]] = {}
        """The first words of proper names, as in "planet" for Planet Fitness."""
        self.words: set[str] = set()
        self.common: set[str] = set()
        """The keys of the names that are no proper names. They win where a proper name is written the same."""
        for field in sorted(dataset.fields, key=lambda field: field.proper):
            for name in rows.fields[field.name].names[:MOST_NAMES] if field.named else ():
                words = _words_of(name)
                same = self.whole.setdefault(key_of(words), [])
                if not same or same[0].field == field.name:
                    same.append(FieldValue.model_construct(field=field.name, value=name))
                self.words.update(words)
                self.common.update(() if field.proper else [key_of(words)])
                for length in range(1, min(3, len(words))) if field.proper else ():
                    self.openings.setdefault(key_of(words[:length]), []).append((field.name, name))
        self.whole.pop("", None)


_NAMES: WeakKeyDictionary[Rows, Names] = WeakKeyDictionary()


def names_of(dataset: Dataset, rows: Rows) -> Names:
    """Kept for as long as the rows are."""
    if rows not in _NAMES:
        _NAMES[rows] = Names(dataset, rows)
    return _NAMES[rows]
