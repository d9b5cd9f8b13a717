"""Sentences, the clauses in them, and the items of a list."""

import re
from collections.abc import Iterator

import sentencex

from core.language.lexicon import ENGLISH
from core.language.numbers import find_numbers
from core.language.spans import blanked, left_over, trimmed

_COURTESY = rf"(?:{ENGLISH.source('filler.courtesy')}[\s,]+){{0,3}}"
_BREAK = re.compile(
    rf"(?P<always>;|,?\s(?=if (?:not|so)\b)|\s[-–—]+\s|—|(?:,\s*)?{ENGLISH.source('clauses.contrast')}(?!\s+not\b))"
    rf"|(?:,\s*)?{ENGLISH.source('clauses.joining')}|,(?!\d)",
    re.IGNORECASE,
)
_STARTS = ("clauses.subjects", "clauses.past_verbs", "questions.words", "questions.indirect", "requests.own")
_VERBS = ("requests.changing", "requests.reading", "edits.add", "edits.change", "edits.remove", "edits.finish")
_NEW_CLAUSE = re.compile(
    rf"\s*{_COURTESY}(?:(?:last night|this \w+|(?:on )?\w+day|tonight),? (?=i\b|we\b))?"
    rf"(?:{ENGLISH.source(*_STARTS, 'filler.asking')}"
    rf"|{ENGLISH.source('questions.helpers', 'questions.places')}\s+"
    rf"{ENGLISH.source('questions.pronouns', 'questions.helpers')}"
    rf"|(?:my|the|\w+day['’]?s)\s+(?:\w+\s+){{1,2}}(?:is|are|was|were|has|hurts|feels)\b"
    rf"|(?P<order>(?!{ENGLISH.source('requests.false')}){ENGLISH.source(*_VERBS)}\s+\w))",
    re.IGNORECASE,
)
_TASK = re.compile(r"\b(?:remind\w*|forget|remember|need|have|got)\b.{0,60}?\bto\b", re.IGNORECASE)
_OPEN_ORDER = re.compile(r"(?:please )?(?:add|put)\b(?!.*\b(?:list|calendar|diary|pantry|to.?dos?)\b)", re.IGNORECASE)
_ENDS_THE_ORDER = re.compile(r"(?!.*\b(?:add|put|move)\b).*\b(?:to|on) (?:my|the) (?:to.?do|task|chore)", re.IGNORECASE)
_ALL_BUT = re.compile(r"\b(?:all|anything|everything|nothing|none)\s*$", re.IGNORECASE)
_ENDS_IN_A_PERSON = re.compile(rf"(?:{ENGLISH.source('people.relations')}|(?-i:\b[A-Z][a-z]+))\s*$", re.IGNORECASE)
_FOR_A_MEAL = re.compile(r"\bfor (?:breakfast|brunch|lunch|dinner|supper)\b", re.IGNORECASE)
_A_FIGURE = re.compile(r"\d ?(?:k|km|mi|miles?|mins?|minutes?|hours?|x ?\d+)\b", re.IGNORECASE)
_ITEM_BREAK = re.compile(r"(?:\s*(?:,(?!\d)|[;\n+]|\s&\s|\b(?:and|or|nor|plus|as well as)\b))+", re.IGNORECASE)


def find_sentences(text: str) -> list[slice]:
    """Each with its closing punctuation. The end of a line ends a sentence too."""
    found = []
    for line in re.finditer(r"[^\r\n]+", text):
        for sentence in sentencex.get_sentence_boundaries("en", line[0]):
            words = sentence["text"]
            start = line.start() + sentence["start_index"] + len(words) - len(words.lstrip())
            if words.strip():
                found.append(slice(start, start + len(words.strip())))
    return found


def find_clauses(text: str) -> list[slice]:
    """The parts that each say or ask one thing, without the words that join them. A list stays in one clause.

    The last clause of a question keeps the question mark.
    """
    return [
        slice(sentence.start + clause.start, sentence.start + clause.stop)
        for sentence in find_sentences(text)
        for clause in _clauses_of(text[sentence])
    ]


def clauses(text: str) -> list[str]:
    return [text[where] for where in find_clauses(text)]


def find_items(text: str) -> list[slice]:
    """The items of "a, b and c"."""
    masked = list(text)
    for number in find_numbers(text):  # "two and a half"
        masked[number.where] = "0" * len(text[number.where])
    edges = [0, *(edge for match in _ITEM_BREAK.finditer("".join(masked)) for edge in match.span()), len(text)]
    pieces = [trimmed(text, slice(start, stop)) for start, stop in zip(edges[::2], edges[1::2], strict=True)]
    return [piece for piece in pieces if text[piece]]


def _clauses_of(sentence: str) -> Iterator[slice]:
    start = 0
    unquoted = blanked(sentence, [slice(*match.span()) for match in re.finditer(r'"[^"]*"|“[^”]*”', sentence)])
    for link in _BREAK.finditer(unquoted):
        before = sentence[max(start, link.start() - 200) : link.start()]
        if _ends_a_clause(before, link) and left_over(before) and sentence[link.end() :].strip(" .!?"):
            yield trimmed(sentence, slice(start, link.start()))
            start = link.end()
    last = trimmed(sentence, slice(start, len(sentence)))
    if sentence[last]:
        yield slice(last.start, len(sentence) if sentence.endswith("?") else last.stop)


def _ends_a_clause(before: str, link: re.Match[str]) -> bool:
    if link["always"]:
        return not _ALL_BUT.search(before)
    if link[0] == "," and _is_another_report(before, link.string[link.end() : link.end() + 200]):
        return True
    following = _NEW_CLAUSE.match(link.string, link.end())
    if not following:
        return False
    is_joint_subject = (link[0] + following[0]).lower().split() == ["and", "i"] and len(before.split()) <= 2
    if is_joint_subject and _ENDS_IN_A_PERSON.search(before):  # "my wife and I"
        return False
    if _OPEN_ORDER.match(before) and _ENDS_THE_ORDER.match(link.string, link.end()):
        return False  # "add ring Bo and book the vet to my list"
    # In "remind me to call Bo and cancel the gym", the cancelling is for the user to do.
    points_back = re.match(r"\s*\w+(?: \w+)? (?:it|that|them)\b", link.string[link.end() :]) and link[0] != "and"
    return bool(points_back) or not (following["order"] and _TASK.search(before))


def _is_another_report(before: str, after: str) -> bool:
    """People list their day with no verbs: "toast for breakfast, 3k walk"."""
    first, second = (_FOR_A_MEAL.search(part) for part in (before, after))
    return bool(first) != bool(second) and bool(_A_FIGURE.search(after if first else before))
