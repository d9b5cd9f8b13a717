"""Food wording as comparable words, and the package's data files."""

import re
import tomllib
from collections.abc import Container, Iterator, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from core.language.folding import folded
from core.language.lexicon import Lexicon

DATA = Path(__file__).parent / "data"
CUES = Lexicon(DATA / "cues.toml")
QUESTIONS = Lexicon(DATA / "questions.toml")
TYPED = Lexicon(DATA / "typed.toml")
LONGEST_PHRASE = 5
IRREGULAR = {
    "leaves": "leaf",
    "halves": "half",
    "loaves": "loaf",
    "chillies": "chilli",
    "chilies": "chili",
    "chilis": "chili",
    "chillis": "chilli",
    "fries": "fries",
    "molasses": "molasses",
    "tomatoe": "tomato",
    "feet": "foot",
    "octopuses": "octopus",
}
ENDS_IN_IE = ("cookies", "brownies", "smoothies", "veggies", "toasties", "calories", "pies", "hoagies", "blondies")
UNSEEN = re.compile("['’‘`®™\u00ad\u200b-\u200d\ufeff]")
SIGNS = {"&": "and", "+": "and", "/": "or"}
FoodWords = tuple[str, ...]


@lru_cache(maxsize=20_000)
def singular(word: str) -> str:
    if word in IRREGULAR:
        return IRREGULAR[word]
    if word.endswith("ies") and len(word) > 4 and word not in ENDS_IN_IE:
        return word[:-3] + "y"
    if word.endswith(("oes", "shes", "sses", "xes", "ches")) and word not in ("quiches", "brioches", "mousses"):
        return word[:-2]
    return word[:-1] if word.endswith("s") and len(word) > 2 and not word.endswith(("ss", "us")) else word


def plural(word: str) -> str:
    if singular(word) != word:
        return word
    irregular = next((many for many, one in IRREGULAR.items() if one == word), None)
    return irregular or word + ("es" if word.endswith(("ato", "ango", "sh", "ch")) else "s")


def _folded(text: str) -> str:
    return folded(UNSEEN.sub("", text))


def words(text: str) -> FoodWords:
    """In lower case and the singular, without accents, digits or punctuation."""
    return tuple(singular(word) for word in re.findall(r"[^\W\d_]+", _folded(text)))


def tokens(text: str) -> list[str]:
    """Words as they are written, in lower case, with a comma for each mark that parts two phrases."""
    found = re.findall(r"[^\W\d_]+|(?<!\d)/|[,;:()\[\]!?&+\n–—]|\.(?= [a-z]{2}|$)| - ", _folded(text))
    return [token if token.isalpha() else SIGNS.get(token, ",") for token in found]


def phrases(said: Sequence[str], known: Container[FoodWords]) -> Iterator[tuple[int, FoodWords]]:
    """Each known phrase with its position. The longest wins, so "coconut milk" does not also give "milk"."""
    start = 0
    while start < len(said):
        for length in range(min(LONGEST_PHRASE, len(said) - start), 0, -1):
            if (phrase := tuple(said[start : start + length])) in known:
                yield start, phrase
                break
        start += length


@cache
def data_file(name: str) -> dict[str, Any]:
    return tomllib.loads((DATA / f"{name}.toml").read_text("utf-8"))


@cache
def word_list(*names: str) -> frozenset[str]:
    """The words of these lists in `words.toml`."""
    return frozenset(word for name in names for word in words(data_file("words")[name]))


def by_phrase(entries: dict[str, str]) -> dict[FoodWords, str]:
    """For a TOML table whose keys each list several phrases, with commas between."""
    return {words(phrase): value for listed, value in entries.items() for phrase in listed.split(",")}
