"""Prepares a plain message for the classifier and the tagger: mends its slips, and hides the user's own names."""

import calendar
import re
from collections.abc import Collection
from functools import cache

from assistant.questions.reader import QuestionReader
from assistant.questions.tags import Tagger
from assistant.questions.vocabulary import phrases_of
from core.language.spelling import respelled
from core.language.words import terms
from core.query.dataset import Dataset

TIME_WORDS = (*calendar.month_name[1:], *calendar.day_name, "yesterday", "tomorrow", "tonight", "weekend", "christmas")
ACTIVITY_WORDS = ("running", "swimming", "cycling", "hiking", "walking", "lifting", "groceries", "between", "percent")
SHORT = 5
_TWO_WORDS = re.compile(r"\b(?:the|my|our) ([a-z]+ [a-z]+)")
_PLACE_OF_A_NAME = re.compile(r"\b(?:at|from) (\w+)")


@cache
def _listed_words(datasets: tuple[Dataset, ...]) -> frozenset[str]:
    listed = {word for dataset in datasets for phrase in phrases_of(dataset) for word in phrase}
    return frozenset({*listed, *(word.lower() for word in (*TIME_WORDS, *ACTIVITY_WORDS))})


def mended(text: str, reader: QuestionReader, usual: Collection[str]) -> str:
    """The `usual` words of LifeOS's subjects are no slips, though a small vocabulary may lack them: "carbs"."""
    datasets = tuple(reader.tables.datasets.values())
    listed = _listed_words(datasets)

    def is_word(word: str) -> bool:
        forms = (word, word.removesuffix("s"), word.removesuffix("ed"), word.removesuffix("ing"), *terms(word))
        return (
            word in listed
            or word in usual
            or word.removesuffix("s") in listed
            or any(reader.is_common(form) for form in forms if len(form) > 3)
        )

    if (
        all(is_word(word) for word in text.split() if len(word) > 3 and word.isalpha())
        and text.replace(" ", "").isalnum()
    ):
        return text
    named = [reader.tagger(one).names.words for one in datasets if any(field.stand_in for field in one.fields)]
    names = frozenset[str]().union(*named)
    targets = listed | names

    def is_new_name(word: str) -> bool:
        """Where a shop's name belongs, one letter's difference from a short everyday word shows no slip."""
        guess = respelled(word, is_word, targets)
        return guess not in names and len(word) == len(guess) <= SHORT and sorted(word) != sorted(guess)

    kept = set(filter(is_new_name, _PLACE_OF_A_NAME.findall(text)))
    return respelled(text, lambda word: word in kept or is_word(word), targets)


def with_stand_ins(text: str, reader: QuestionReader) -> str:
    """The classifier cannot know that Fern Hollow is a shop, so it reads a shop that it does know."""
    for dataset in reader.tables.datasets.values():
        if any(field.stand_in for field in dataset.fields):
            for words, stand_in in reader.tagger(dataset).proper_names(text):
                text = text.replace(words, stand_in.lower(), 1)
        elif dataset.kind == "agenda" and dataset.time == "both":
            text = _with_plans_hidden(text, reader.tagger(dataset))
    return text


def _with_plans_hidden(text: str, tagger: Tagger) -> str:
    """To the classifier "the oil change" is about cars, though it is the title of an event."""
    for words in _TWO_WORDS.findall(text):
        if len(terms(words)) == 2 and (tag := tagger.look_up(words)) and tag.guessed:
            return text.replace(words, "appointment", 1)
    return text
