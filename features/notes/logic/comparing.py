"""Lines up the words of a question with those of a text that may answer it."""

import re
from collections.abc import Callable, Collection, Sequence
from enum import Enum, auto
from itertools import pairwise

from core.language.words import terms
from features.notes.logic import contrasts
from features.notes.logic.matching import (
    LIGHT,
    PEOPLE,
    TELL_APART,
    Word,
    content_words,
    people_named,
    phrases,
    properties_asked,
    property_named,
    touch,
)

MOST_WORDS = 12
FAVOURITE = re.compile(r"\bfav\w* (\w+)", re.IGNORECASE)
MINE = re.compile(r"\b(?:my|our|i)\b", re.IGNORECASE)
ASKS_FOR_A_KIND = re.compile(r"\b(?:what|which) $", re.IGNORECASE)
SECRET = property_named("secret").asked
OPENS_A_QUESTION = re.compile(
    r"\b(?:wh(?:at|ich|ere|en|y|o|ose)|how)\b|^(?:is|are|am|was|do|does|did|has|have|can|will|should|any\w*)\b", re.I
)


class WordLink(Enum):
    """How a text accounts for a word of the question."""

    SAME = auto()
    OTHER_NAME = auto()
    IMPLIED = auto()
    PROPERTY = auto()
    """The word asks for a kind of answer, such as a colour, and the text has one."""
    NONE = auto()


class WordMatch:
    """The words of a question that a text has and lacks, and the words that the text has besides."""

    def __init__(self, question: str, text: str, is_dated: bool = False, people: Collection[str] = ()) -> None:
        """`people` are the names that other notes have, as terms. A question may have them in lower case."""
        self.question, self.text, self.people = question, text, people
        self.properties = properties_asked(question)
        self.given = [
            each
            for each in self.properties
            if each.is_in(text, question) or (is_dated and each.name in ("time", "year"))
        ]
        self.told = phrases(text)
        self._held = [*self.told, *content_words(text)]
        self._same = {held.term for held in self._held}
        self._names = set[str]().union(*(held.names for held in self._held))
        self._implied = set[str]().union(*(told.implies for told in self.told))
        in_question = phrases(question)
        self.links = {word: self._link(word) for word in in_question if not _is_light(word, self.told)}
        for first, second in pairwise(list(self.links)):  # "Window or aisle?" is answered by either.
            if question[first.end : second.start].lower() == " or ":
                self._keep_the_one_found(first, second)
        self.asked = list(self.links)[:MOST_WORDS]
        self.found = self.linked(WordLink.SAME, WordLink.OTHER_NAME, WordLink.IMPLIED)
        self.lacking = self.linked(WordLink.NONE)
        known = set[str]().union(*(word.names for word in [*in_question, *content_words(question)])) | LIGHT
        self.extra = [word for word in self.told if word.term not in known and not known >= set(terms(word.typed))]
        self.unasked = [word for word in self.extra if not any(asked.term in word.implies for asked in self.asked)]

    def _link(self, word: Word) -> WordLink:
        parts = set(terms(word.typed)) or {word.term}
        asking = " ".join(phrase for each in self.given for phrase in each.asked.findall(self.question))
        if word.term in self._same or parts <= self._same:
            return WordLink.SAME
        if word.term in self._names or parts <= self._names:
            return WordLink.OTHER_NAME
        if word.term in self._implied or parts <= self._names | self._implied | LIGHT:
            return WordLink.IMPLIED
        return WordLink.PROPERTY if parts <= set(terms(asking)) and not word.is_name else WordLink.NONE

    def _keep_the_one_found(self, *choices: Word) -> None:
        lacking = [word for word in choices if self.links.get(word) is WordLink.NONE]
        if len(lacking) == 1:
            del self.links[lacking[0]]

    def linked(self, *links: WordLink) -> list[Word]:
        return [word for word in self.asked if self.links[word] in links]

    @property
    def share_found(self) -> float:
        return len(self.found) / max(1, len(self.found) + len(self.lacking))

    @property
    def is_whole(self) -> bool:
        """The text has every word of the question, by that name or another."""
        return not self.linked(WordLink.IMPLIED, WordLink.NONE)

    @property
    def reworded(self) -> str:
        """As a full question in the text's own words, which the cross-encoder scores more surely."""
        question = self.question
        for word in reversed(self.linked(WordLink.OTHER_NAME)):
            if same := next((held for held in self._held if word.term in held.names), None):
                owner = "'s" if word.owns else ""
                question = f"{question[: word.start]}{same.typed}{owner}{question[word.end :]}"
        question = re.sub(r"\bi\b", "I", question.strip().rstrip("?.! "))
        if not OPENS_A_QUESTION.search(question):
            question = f"what is {question}"
        return f"{question[:1].upper()}{question[1:]}?"

    @property
    def is_ruled_out(self) -> bool:
        """However alike the two are, the text is about someone or something else, or lacks the kind of answer."""
        favourite = terms(" ".join(FAVOURITE.findall(self.question)))
        owners = [word for word in self.unasked if word.owns and (word.is_name or word.term in PEOPLE)]
        return (
            len(self.given) < len(self.properties)
            or any(word.term in favourite or (word.is_name and word.owns) for word in self.lacking)
            or self._swaps(lambda word: word.is_name or word.term in PEOPLE, among=owners)
            or self._swaps(lambda word: word.term in PEOPLE, among=self.extra)
            or self._swaps(lambda word: word.term in TELL_APART, among=self.extra)
            or (bool(MINE.search(self.question)) and self.told[:1] == owners[:1] != [])
            or self._is_another_secret
            or self._is_of_another_person
            or contrasts.are_opposed(self.question, self.text, set[str]().union(*map(_terms_of, self.found)))
        )

    @property
    def _is_of_another_person(self) -> bool:
        """The question names someone whom the text does not, and the text is about someone who was not asked about."""
        others = people_named(self.text) | PEOPLE
        is_of_another = MINE.match(self.text) or any(word.term in others for word in self.extra)
        return bool(is_of_another) and any(word.term in self.people for word in self.lacking)

    @property
    def is_in_doubt(self) -> bool:
        """The text may be about another thing, or have another name for the same. It can be shown, but is no answer."""
        has_a_rival = any(word.kinds & other.kinds for word in self.lacking for other in self.unasked)
        return has_a_rival or self._is_another_sort

    @property
    def _is_another_sort(self) -> bool:
        """Each has a word of its own before the same thing, as in "soy sauce" and "fish sauce"."""
        return any(
            touch(word, asked) and touch(other, told) and not (word.owns or other.owns)
            for word in self.lacking
            if not ASKS_FOR_A_KIND.search(self.question[: word.start])
            for asked in self.linked(WordLink.SAME)
            for told in self.told
            if told.term == asked.term
            for other in self.unasked
            if word.typed not in other.typed and other.typed not in word.typed
        )

    @property
    def _is_another_secret(self) -> bool:
        """ "The bike's PIN" may be its lock's code. With no word of what it opens, a PIN is only a PIN."""
        secrets = [word for word in self.asked if SECRET.fullmatch(word.typed)]
        names_a_thing = any(word not in secrets and word.typed != "number" for word in self.asked)
        return bool(secrets) and not names_a_thing and not any(word.term in self._same for word in secrets)

    def _swaps(self, is_of_kind: Callable[[Word], bool], among: Sequence[Word]) -> bool:
        return any(map(is_of_kind, self.lacking)) and any(map(is_of_kind, among))


def _terms_of(word: Word) -> set[str]:
    return set(terms(" ".join([word.typed, *word.names]))) | word.names


def _is_light(word: Word, told: Sequence[Word]) -> bool:
    """A phrase of light words, such as "put in", counts only where the text bears it out."""
    if " " not in word.term:
        return word.term in LIGHT
    return set(terms(word.typed)) <= LIGHT and not any(word.term in each.names | each.implies for each in told)
