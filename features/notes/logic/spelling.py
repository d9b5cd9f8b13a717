"""Fixes a question's typing by the words of the notes that it may be about."""

import re
from collections.abc import Callable, Sequence

from core.language.lexicon import ENGLISH
from core.language.spelling import respelled
from features.notes.logic import things


def spelled(question: str, texts: Sequence[str], is_word: Callable[[str], bool]) -> str:
    """ "Dads adress" becomes "Dad's address". A name is never respelled to another: Marta is not Marty."""
    written = set(re.findall(r"[^\W\d]+", " ".join(texts)))
    people = set(ENGLISH.phrases("people.relations", "people.roles"))
    names = {word.lower() for word in written if word.istitle() and not things.named(word.lower())}
    known = people | {word.lower() for word in written}

    def with_apostrophe(match: re.Match[str]) -> str:
        is_owner = match[1].lower() in people | names and match[0].lower() not in known
        return f"{match[1]}'s" if is_owner else match[0]

    question = re.sub(r"\b(\w{3,})s(?= \w)", with_apostrophe, question)
    targets = things.spellings() | {word for word in written if word.islower()}
    return respelled(question, lambda word: word in known or bool(things.named(word)) or is_word(word), targets)
