"""Tags every word of a question with what it means for one dataset. A word with no meaning is tagged `unknown`.

| Kind | Means |
| --- | --- |
| `name`, `word` | A value of a field; a plainer word to look up as one |
| `period`, `weekdays`, `hours`, `shift`, `then` | A time, or one that another gives |
| `range`, `quantity` | "over $50"; "5k" or a bare number |
| `anchor`, `topic`, `noun` | A word that shows the dataset; one that shows the intent; the word for one record |
| `measure`, `asks`, `unit` | What to measure. `asks` yields to a superlative: "how long was my longest run" |
| `count`, `much`, `aggregate`, `list`, `when`, `which`, `breakdown` | What to give |
| `order`, `best`, `frequent`, `often` | What to pick |
| `field`, `stretch`, `distinct`, `by`, `per`, `each` | What to group or divide by |
| `except`, `excepted`, `not`, `absent`, `only`, `also`, `and`, `or` | How names and times combine |
| `nth`, `timed`, `history` | "Second"; a word that is filler beside a duration; one that asks how a price has changed |
| `versus`, `more` | A comparison |
| `past`, `future`, `now`, `ever`, `me`, `it`, `them`, `break` | Tense, pronouns and punctuation |
| `means` | Stands for other words, which are read in its place |
| `filler`, `unrecorded`, `unknown` | Changes nothing; asks for what no record holds; is not listed |
"""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

from assistant.questions.periods import Found
from assistant.questions.vocabulary import TOKEN, Meaning, Names, Phrases, key_of, paraphrases_of
from core.language.bounds import find_ranges
from core.language.numbers import find_numbers
from core.language.quantities import Dimension, find_quantities
from core.language.spans import blanked
from core.language.timephrases.marks import Lean
from core.query.dataset import Dataset, Rows
from core.query.query import TEXT, FieldValue

LONGEST_PHRASE = 7
DIMENSIONS: dict[str, Dimension] = {
    "money": "money",
    "money a year": "money",
    "km": "distance",
    "minutes": "duration",
    "hours": "duration",
    "kg": "mass",
}
_PAST = re.compile(r"\b(?:did|was|were|had|last|ago|since|been|paid me|got paid|spent|went|came|took)\b")
_FROM_WORDS = re.compile(r"\b(?:1 rep max|one rep max|1 ?rm|number 1|(?:in|at) one (?:go|shot|time)|one(?= [a-z]))")
_BEFORE_A_NAME = ("at", "from", "to")


@dataclass(frozen=True)
class Tagged:
    kind: str
    text: str
    value: Any = ""
    guessed: bool = False
    """For a name: its words are no name, but some records hold them."""
    is_found: bool = True
    """False for an item that a list is asked for and does not hold."""


@dataclass(frozen=True)
class Tagger:
    dataset: Dataset
    rows: Rows
    phrases: Phrases
    names: Names
    find_times: Callable[..., list[Found]]
    """Remembers its results, since every dataset asks for the same."""
    is_foreign: Callable[[str], bool]
    """Whether a word points at some dataset, and so can never be passed over in another."""
    is_common: Callable[[str], bool]
    """Whether it is an everyday word."""
    compounds: Collection[tuple[str, ...]]
    """The phrases that name something in any dataset, and so are never taken apart: "eating out", "pull ups"."""

    def tags(self, text: str) -> list[Tagged]:
        text = paraphrases_of(self.dataset)(text)
        found = list(self._long_names(text))
        lean: Lean = "past" if self.dataset.time != "both" or _PAST.search(text) else "future"
        expected = tuple(dict.fromkeys(DIMENSIONS[m.unit] for m in self.dataset.measures if m.unit in DIMENSIONS))
        found += self.find_times(blanked(text, [where for where, *_ in found]), lean=lean)
        found += _figures(blanked(text, [where for where, *_ in found]), expected)
        if "money" in expected:
            found = [one for one in found if one[1] == "name" or not _names_a_shop(text, one[0])]
        tags: list[Tagged] = []
        position = 0
        for where, kind, value in sorted(found, key=lambda one: one[0].start):
            if where.start >= position:
                tags += self.words(TOKEN.findall(text[position : where.start]))
                tags.append(Tagged(kind, text[where].strip(), value))
                position = where.stop
        return [*tags, *self.words(TOKEN.findall(text[position:]))]

    def proper_names(self, text: str) -> Iterator[tuple[str, str]]:
        """The words of each whole proper name, with its field's stand-in."""
        for tag in self.words(TOKEN.findall(text)):
            field = self.dataset.field(tag.value[0].field) if tag.kind == "name" else None
            # A merchant may be named for its category, as "Rent" is, and that word says more than any stand-in.
            if field and field.stand_in and key_of(tag.text.split()) not in self.names.common:
                yield tag.text, field.stand_in

    def points_here(self, tag: Tagged) -> bool:
        """Whether it shows, with no search of the records, that this dataset may be meant."""
        if tag.kind == "unknown":
            return bool(self.rows.resolve and self.rows.resolve(tag.text))
        return tag.kind == "anchor" or (tag.kind == "name" and not tag.guessed)

    def _long_names(self, text: str) -> Iterator[Found]:
        """They go first, since "Ruby Tuesday" and "7 Eleven" hold no time."""
        tokens = list(TOKEN.finditer(text))
        words, start = [token[0] for token in tokens], 0
        while start < len(words):
            length, terms = self._name_at(words, start)
            phrase = words[start : start + length]
            proper = terms and (field := self.dataset.field(terms[0].field)) and field.proper
            has_figure = length > 1 or not "".join(phrase).isalpha()
            if proper and has_figure and self._phrase_at(words, start)[0] < length and not "".join(phrase).isdigit():
                yield slice(tokens[start].start(), tokens[start + length - 1].end()), "name", terms
                start += length - 1
            start += 1

    def _phrase_at(self, words: Sequence[str], start: int) -> tuple[int, tuple[Meaning, ...]]:
        for length in range(min(LONGEST_PHRASE, len(words) - start), 0, -1):
            if meanings := self.phrases.get(tuple(words[start : start + length])):
                return length, meanings
        return 0, ()

    def _compound_at(self, words: Sequence[str], start: int) -> int:
        return next(
            (n for n in (3, 2) if start + n <= len(words) and tuple(words[start : start + n]) in self.compounds), 0
        )

    def _name_at(self, words: Sequence[str], start: int) -> tuple[int, list[FieldValue]]:
        for length in range(min(LONGEST_PHRASE, len(words) - start), 0, -1):
            phrase = words[start : start + length]
            ends_well = all(word.isalnum() and word not in ("and", "the") for word in (phrase[0], phrase[-1]))
            if ends_well and "," not in phrase and (terms := self.names.whole.get(key_of(phrase))):
                return length, terms
        return 0, []

    def words(self, words: list[str]) -> Iterator[Tagged]:
        start = 0
        while start < len(words):
            (length, meanings), (name_length, terms) = self._phrase_at(words, start), self._name_at(words, start)
            # A shop called Next or Total is one only where a name belongs.
            placed = start > 0 and words[start - 1] in _BEFORE_A_NAME and meanings[:1] != (Meaning("noun"),)
            proper = bool(terms and (field := self.dataset.field(terms[0].field)) and field.proper)
            if proper and not placed and self._lacks_its_s(words[start : start + name_length], terms[0].value):
                name_length = 0
            weak = bool(meanings) and meanings[0].kind in ("word", "unrecorded")
            if (whole := self._compound_at(words, start)) > max(length, name_length):
                length = whole
                phrase = " ".join(words[start : start + length])
                yield self.look_up(phrase) or Tagged("unrecorded", phrase)
            elif name_length > length or (name_length == length > 0 and (weak or (placed and proper))):
                length = name_length
                yield Tagged("name", " ".join(words[start : start + length]), terms)
            elif meanings:
                phrase = " ".join(words[start : start + length])
                yield from (self._tag(phrase, meaning) for meaning in meanings if meaning.kind != "compound")
            else:
                length, word = 1, words[start]
                # A plural means what its singular does, but "Whole Foods" is not food, and "trains" is no training.
                listed = self.phrases.get((word.removesuffix("s"),), ())
                singular = [one for one in listed if one.kind not in ("name", "anchor") and not word.endswith("ings")]
                kind = "unknown" if word.isalnum() else "break"
                yield from [self._tag(word, meaning) for meaning in singular] or [Tagged(kind, word)]
            start += length

    def _lacks_its_s(self, words: Sequence[str], name: str) -> bool:
        """An everyday word is not the shop that is named for its plural: "curry" and Currys."""
        return len(words) == 1 and f"{words[0]}s" == name.lower() and self.is_common(words[0])

    def _tag(self, text: str, meaning: Meaning) -> Tagged:
        if meaning.kind in ("name", "field") and not self.dataset.field(meaning.value.partition("=")[0]):
            return Tagged("unrecorded", text)
        if meaning.kind == "name":
            field, _, values = meaning.value.partition("=")
            return Tagged("name", text, [FieldValue(field=field, value=value) for value in values.split(",")])
        if meaning.kind == "word":
            return self.look_up(meaning.value, text) or self.look_up(text) or Tagged("unknown", text)
        return Tagged(meaning.kind, text, meaning.value)

    @cached_property
    def look_up(self) -> Callable[..., Tagged | None]:
        """The readings of one question ask for the same words many times."""
        return cache(self._look_up)

    def _look_up(self, words: str, said: str = "") -> Tagged | None:
        """Words that no list holds may still be the start of a name, known to the area, or in some record's text."""
        key = key_of(words.split())
        if terms := self.names.whole.get(key) or (self.rows.resolve and self.rows.resolve(words)):
            return Tagged("name", said or words, list(terms), terms[0].field == TEXT)
        if len(key) > 2 and (opened := self.names.openings.get(key)):
            return Tagged(
                "name", said or words, [FieldValue(field=field, value=name) for field, name in opened[:200]], True
            )
        if self.rows.search and self.rows.search(words).any():
            return Tagged("name", said or words, [FieldValue(field=TEXT, value=words[:300])], True)
        return None


def _names_a_shop(text: str, where: slice) -> bool:
    """Bare whole numbers after "at" are no amount and no time: "at 76", "at 7-Eleven", "at 1-800 Flowers"."""
    said = text[where].strip()
    figures = said.removeprefix("at ")
    follows_at = figures != said or text[: where.start].split()[-1:] == ["at"]
    words = re.split("[ -]+", figures)
    return follows_at and all(word.isdigit() or (word.isalpha() and find_numbers(word)) for word in words)


def _figures(text: str, expected: tuple[Dimension, ...]) -> list[Found]:
    rest = blanked(text, [slice(*one.span()) for one in _FROM_WORDS.finditer(text)])
    found: list[Found] = [(one.where, "range", one) for one in find_ranges(rest, expected)]
    rest = blanked(rest, [where for where, *_ in found])
    return found + [(one.where, "quantity", one) for one in find_quantities(rest, expected)]
