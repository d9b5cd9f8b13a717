"""Which words of one text another text accounts for, by the same word or by another for the same thing."""

import re
import tomllib
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from core.language.lexicon import ENGLISH
from core.language.words import WORD, located_terms, terms
from features.notes.logic import things
from features.notes.logic.things import Thing

DATA = Path(__file__).with_name("data")
LIGHT = frozenset(
    terms(
        """say tell told mention know remember recall note name call get use usually often thing stuff keep put leave go
        like think want need happen exactly currently current last info information fact detail anyway never mind
        thanks okay ok one take make anymore give stash hide store stow remind find look come time day date long kind
        sort type right send hey pls someone anyone supposed meant set year month open idea"""
    )
)
"""They frame a question, and an answer need not hold them."""
PEOPLE = frozenset(things.key(person) for person in ENGLISH.phrases("people.relations", "people.roles"))
ACTS = re.compile(rf" (?:{ENGLISH.source('people.verbs')}|(?:take|wear|live|work|drink|play|owe|drive|support)s\b)")
TELL_APART = frozenset(terms("front back side upstairs downstairs top bottom big small main spare guest home office"))
"""These are close in meaning, and are there to tell two things of one kind apart."""
AFTER_IS_OR_HAS = re.compile(r" (?:\w+[^e]ed|put|got|gone|been|left|now|not|an?|the|in|on|at|with|due|just)\b")
PART = re.compile(r"<([a-z]+)>")
DATE_OR_CLOCK = re.compile(
    r"\b(?:in|until|since|[A-Z][a-z]+(?:ry|ch|il|ay|ne|ly|st|er)) (?:19|20)\d\d\b|\b\d\d?(?:st|nd|rd|th)\b"
    r"|\b\d\d? (?:Jan|Feb|Mar|Apr|May|Ju[nl]|Aug|Sep|Oct|Nov|Dec)|\bat \d\d?(?::\d\d| ?[ap]m)\b"
)


@dataclass(frozen=True)
class Word:
    term: str
    typed: str
    start: int
    end: int
    is_name: bool
    owns: bool

    @cached_property
    def things(self) -> list[Thing]:
        return [] if self.is_name else things.named(self.typed)

    @cached_property
    def names(self) -> set[str]:
        """Its term, and the other names for it."""
        return {self.term}.union(*(thing.names for thing in self.things))

    @cached_property
    def implies(self) -> set[str]:
        return set[str]().union(*(thing.implies for thing in self.things))

    @cached_property
    def kinds(self) -> set[str]:
        return {thing.kind for thing in self.things if thing.kind}


@dataclass(frozen=True)
class Property:
    name: str
    asked: re.Pattern[str]
    given: re.Pattern[str]
    undated: bool
    new: bool

    def is_in(self, text: str, question: str) -> bool:
        if self.undated:
            text = DATE_OR_CLOCK.sub("", text)
        if self.new:
            asked = set(terms(question))
            for term, start, end in reversed(list(located_terms(text))):
                if term in asked:
                    text = f"{text[:start]}it{text[end:]}"
        return bool(self.given.search(text))


@cache
def _properties() -> dict[str, Property]:
    listed = tomllib.loads((DATA / "properties.toml").read_text("utf-8"))
    parts = listed.pop("parts")

    def pattern(source: str) -> re.Pattern[str]:
        while PART.search(source):
            source = PART.sub(lambda part: parts[part[1]], source)
        return re.compile(source, re.IGNORECASE)

    return {
        name: Property(name, pattern(each["asked"]), pattern(each["given"]), "undated" in each, "new" in each)
        for name, each in listed.items()
    }


@cache
def _rephrasings() -> dict[str, str]:
    return tomllib.loads((DATA / "rephrasings.toml").read_text("utf-8"))


def plain_question(question: str) -> str:
    for roundabout, plain in _rephrasings().items():
        question = re.sub(roundabout, plain, question, flags=re.IGNORECASE)
    return question


def content_words(text: str) -> list[Word]:
    """A name has a capital inside the sentence, or owns something without being "my" or "the" anything."""
    text = re.sub(r"(?i)\b(wi|e)-(fi|mail)\b", r"\1\2 ", text)
    found: list[Word] = []
    for term, start, end in located_terms(text):
        typed = text[start:end]
        plain = _plain(typed)
        owns = typed.lower().endswith(("'s", "’s")) and not AFTER_IS_OR_HAS.match(text, end)
        has_article = re.search(r"(?i)\b(?:my|the|our) (?:\w+ )?$", text[max(0, start - 30) : start])
        capital = start > 0 and typed[0].isupper() and typed[1:].islower()
        # The "Motors" of "Sai Motors" is no car.
        goes_on_a_name = capital and bool(found) and found[-1].is_name and found[-1].end + 1 == start
        is_name = goes_on_a_name or ((capital or (owns and not has_article)) and not things.named(plain))
        found.append(Word(term, plain, start, end, is_name, owns))
    return found


def may_be_a_name(word: Word, text: str) -> bool:
    """Any word may have a capital at the start."""
    return word.is_name or (word.start == 0 and text[0].isupper() and not word.things)


def people_named(text: str) -> set[str]:
    """The terms of the names that own something or do something, which those of shops and streets seldom do."""
    return {
        word.term
        for word in content_words(text)
        if may_be_a_name(word, text) and text[word.start].isupper() and (word.owns or ACTS.match(text, word.end))
    }


def touch(first: Word, second: Word) -> bool:
    return second.start - first.end == 1


def _plain(word: str) -> str:
    return re.split("['’]", word)[0].lower()


def phrases(text: str) -> list[Word]:
    """Its content words, where those that name one thing together, such as "fuse box", count as one."""
    tokens, joined = list(WORD.finditer(text)), list[Word]()
    stems = [things.key(_plain(token[0])) for token in tokens]
    for first, token in enumerate(tokens):
        for last in reversed(range(first + 1, min(first + things.LONGEST_NAME, len(tokens)))):
            term = " ".join(stems[first : last + 1])
            if things.is_phrase(term) and not (joined and token.start() < joined[-1].end):
                typed = " ".join(_plain(each[0]) for each in tokens[first : last + 1])
                owns = tokens[last][0].endswith(("'s", "’s"))
                joined.append(Word(term, typed, token.start(), tokens[last].end(), False, owns))
    single = [word for word in content_words(text) if not any(p.start <= word.start < p.end for p in joined)]
    return sorted([*joined, *single], key=lambda word: word.start)


def accounted_for(text: str) -> set[str]:
    """Its terms, with the other names for each."""
    return set[str]().union(*(word.names for word in [*content_words(text), *phrases(text)]))


def missing(wanted: Collection[str], text: str) -> set[str]:
    return set(wanted) - accounted_for(text)


def property_named(name: str) -> Property:
    return _properties()[name]


def properties_asked(question: str) -> list[Property]:
    return [each for each in _properties().values() if each.asked.search(question)]
