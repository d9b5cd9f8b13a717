"""Decides whether some sentences answer a question, and whether they repeat something that is to be forgotten."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise

from core.language import facts, words
from core.language.words import terms
from core.search.search_terms import SearchTerms, folded
from features.notes.logic.matching import LIGHT, accounted_for, missing

ASKS_FOR = [
    (name, re.compile(pattern, re.IGNORECASE))
    for name, pattern in (
        ("work", r"\b(?:where|who) (?:do|does|did|am|is) (?P<who>.+?) (?:used? to )?work(?:ing)?\b(?! out)"),
        ("work", r"\b(?:who|what|where)(?:['’]?s| is) (?P<who>my) (?:current )?(?:employer|workplace)\W*$"),
        ("work", r"\b(?:who employs|wh\w+ (?:company|firm) (?:do|am)) (?P<who>me|i)\b(?: (?:work|at|with)|\W*$)"),
        ("home", r"\b(?:where|wh\w+ (?:city|town)) (?:do|does|did|am|is) (?P<who>.+?) (?:used? to )?liv(?:e|ing)\b"),
    )
]
FRAME = re.compile(r"\b(?:(?:kind|sort|type)s? of|how long|wh\w+ (?:time|day|date)|right now)\b", re.IGNORECASE)
MY_VALUE = re.compile(r"\bwhat(?:['’]?s| is) my (?:\w+ )?\w+\W*$", re.IGNORECASE)
EARLIER = re.compile(r"\b(?:used? to|before|previous(?:ly)?|former(?:ly)?|old(?! (?:am|is|are)))\b", re.IGNORECASE)
YOU = {"i": "you", "i'm": "you're", "i've": "you've", "i'll": "you'll", "i'd": "you'd", "i am": "you are"}
YOU |= {"i was": "you were", "my": "your", "me": "you", "mine": "yours", "myself": "yourself"}
SPEAKS_OF_SELF = re.compile(
    r"(?<![\w@./'-])(?:[Ii](?: am| was|['’](?:m|ve|ll|d))?|[Mm]y|me|mine|myself)(?![\w@/-]|\.\w)"
)
WINDOW_CHARS, MOST_PIECES = 320, 24


def wanted_terms(asked: SearchTerms) -> list[str]:
    """The terms that an answer has to hold."""
    framing = LIGHT.union(terms(" ".join(FRAME.findall(asked.text))))
    return [term for term in asked.terms if term not in framing]


def asked_attribute(question: str) -> str:
    for name, pattern in ASKS_FOR:
        if match := pattern.search(question):
            return " ".join([name, *facts.subject(match["who"], person=True)])
    return ""


def windows(sentences: Sequence[str]) -> Iterator[str]:
    """Each sentence, then each run of two and of three that is still short."""
    yield from sentences
    for length in (2, 3):
        runs = (" ".join(sentences[n : n + length]) for n in range(len(sentences) - length + 1))
        yield from (run for run in runs if len(run) <= WINDOW_CHARS)


def with_sequel(text: str, sentences: Sequence[str], wanted: Collection[str]) -> str:
    """The next sentence may hold the answer, if it has one of the wanted terms too."""
    sequel = next((after for before, after in pairwise(sentences) if before == text), "")
    is_related = not set(wanted).isdisjoint(terms(sequel))
    return f"{text} {sequel}" if is_related and len(text) + len(sequel) < WINDOW_CHARS else text


def fits(asked: SearchTerms, text: str) -> bool:
    """It is about the right person, and says more than the question does."""
    question, attribute = asked.text.lower(), facts.attribute(text).split()
    is_of_another = attribute[1:] and attribute[0] in ("work", "home", "role", "car")
    if is_of_another and re.search(r"\b(?:my|i)\b", question) and accounted_for(question).isdisjoint(terms(text)[:2]):
        return False
    wants_news = re.match(r"(?:what|who|where|which|how)\b", question) and not asked.wants_time
    return not (wants_news and set(terms(text)) <= set(asked.terms))


def gives_value(wanted: Collection[str], text: str) -> bool:
    """It says what the thing is, and does not merely use the word, as "the weight felt heavy" does."""
    named = re.search(r"\b(?:my|our|the) ((?:[\w'’-]+ ){0,3}?[\w-]+)(?: is| are|['’]s|:) (?!too|so|very)", text, re.I)
    return bool(
        facts.attribute(text) or (named and len(missing(wanted, named[1])) < len(wanted)) or facts.FACT.match(text)
    )


def addressed(text: str) -> str:
    """The user's own statement, said back to them."""
    if '"' not in text and "“" not in text:
        text = SPEAKS_OF_SELF.sub(lambda match: YOU[match[0].lower().replace("’", "'")], text)
    plain_start = text.split(" ", 1)[0].replace("'", "").isalpha()
    if plain_start:
        text = text[:1].upper() + text[1:]
    return f"{text}." if text[-1:].isalnum() else text


class Echo:
    """Recognises a forgotten sentence where it comes up again."""

    def __init__(self, sentence: str) -> None:
        self._folded = folded(sentence).rstrip(".!")
        self._order = [term for term in terms(sentence) if term != "current"]
        self.terms = set(self._order)
        self.codes = {t for t in self.terms if re.search(r"\d", t) and len(t) > 3 and not re.match(r"(19|20)\d\d$", t)}
        self.least = 2 if len(self.terms) > 1 else 1
        self.pieces: dict[str, int] = {} if self.terms else {sentence[:100]: 1}
        """Runs of letters for a quick first sift: in a text that may repeat it, their weights add up to `least`."""
        for term, start, end in sorted(words.located_terms(sentence), key=lambda each: each[0] not in self.codes):
            piece = sentence[start : min(end, start + max(3, len(term) - 1))]
            for spelling in {piece.lower(), piece.lower() if piece.isascii() else piece, term[: len(piece)]}:
                if len(self.pieces) < MOST_PIECES:
                    self.pieces[spelling] = self.least if term in self.codes else 1

    def restated_in(self, text: str) -> bool:
        """For the user's own words, which go only when they say the same."""
        held = terms(text)
        if len(self.terms) < 2:
            return self._folded in folded(text) and len(held) <= 2
        if len(self.terms) == 2:
            return " ".join(self._order) in " ".join(held)
        shared = self.terms.intersection(held)
        return len(shared) >= 0.85 * len(self.terms) or bool(self.codes & shared and len(shared) > 1)

    def restates(self, text: str) -> bool:
        return self.terms.issuperset(terms(text))

    def heard_in(self, text: str) -> bool:
        """For replies and cards, which may shorten it or put it another way."""
        shared = self.terms.intersection(terms(text))
        telling = self.codes & shared if self.codes else len(shared) >= max(2, 0.6 * len(self.terms))
        return bool(telling) or self.restated_in(text)

    def touched_in(self, text: str) -> bool:
        return not (self.terms - LIGHT).isdisjoint(terms(text))
