"""Where a message could be cut into a request and the talk around it: "read me the list | im driving".

These are only the places. `data/asides.txt` teaches a classifier which stretches are talk, and
`data/stray_words.txt` which single words only add colour: "that monster run".
"""

import re
from collections.abc import Iterator

from core.language import stance
from core.language.lexicon import DATA, ENGLISH

EXAMPLES = DATA / "asides.txt"
ASIDE = "aside"
STRAY_WORDS = DATA / "stray_words.txt"
COLOUR = "colour"
_PAUSE = re.compile(r"(?:[,.;:!?…]+|\s[-–—]+|\s[:;]-?[()/DP]|\s?[\U0001f300-\U0001faff]+)\s+|\s+(?=\()")
_OPENING = ENGLISH.source("asides.openings", "filler.feelings")
_RUNS_ON = re.compile(rf"\s+(?={_OPENING}|[a-z]{{3,}}ing\b)", re.IGNORECASE)
_LEADS_ON = re.compile(
    rf"{ENGLISH.source('asides.links', 'questions.helpers', 'questions.words', 'questions.places')}$", re.IGNORECASE
)
_GOES_ON = re.compile(
    rf"{ENGLISH.source('questions.helpers')} (?!{ENGLISH.source('questions.pronouns')}|my\b)", re.IGNORECASE
)
"""Its verb belongs to the words before it: "dinner | is at eight"."""
_RUN_ON_QUESTION = re.compile(
    rf"\b(?:which \w+|(?:what|how)(?: \w+){{0,2}}|when|where) {ENGLISH.source('questions.helpers')} (?:i|we|it|that)\b"
    r"|\b(?:what|where|when|who)['’]?s (?:the|my|our)\b",
    re.IGNORECASE,
)
_PASSES_ON = re.compile(rf"{ENGLISH.source('asides.asking')}\s+", re.IGNORECASE)


def passes_on(words: str) -> bool:
    """They only say who wants to know what follows: "my coach is asking for"."""
    return any(match.end() > len(words) for match in _PASSES_ON.finditer(f"{words} "))


def ends_in_a_question(text: str) -> bool:
    """With no pause before it: "i had sushi once which day was that"."""
    return bool(_RUN_ON_QUESTION.search(text))


def openings(text: str) -> Iterator[slice]:
    """Each stretch at the start that ends at a pause, before a question or an order, or after "my coach wants"."""
    ends = {match.end() for pattern in (_PAUSE, _PASSES_ON) for match in pattern.finditer(text)}
    for space in re.finditer(r"\s+", text):
        rest = text[space.end() :].rstrip("? ")
        starts_anew = (stance.question(rest) or stance.request(rest)) and not _GOES_ON.match(rest)
        if starts_anew and not _LEADS_ON.search(text, 0, space.start()):
            ends.add(space.end())
    return (slice(0, end) for end in sorted(ends) if end < len(text))


def endings(text: str) -> Iterator[slice]:
    """Each stretch at the end that starts at a pause or with a clause of its own, the shortest first."""
    starts = {match.end() for match in _PAUSE.finditer(text)}
    starts |= {match.end() for match in _RUNS_ON.finditer(text) if not _LEADS_ON.search(text, 0, match.start())}
    return (slice(start, len(text)) for start in sorted(starts, reverse=True) if start < len(text))
