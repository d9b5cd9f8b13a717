"""Cuts a tagged question into pieces, and tells by their form which of them ask and which may be asides."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from assistant.questions.tags import Tagged
from core.language.lexicon import ENGLISH

UNKNOWN = ("unknown", "unrecorded")
QUESTION_WORDS = {"how", "what", "when", "which", "where", "who", "show", "list", "tell", "give", "compare"}
HELPERS = frozenset(ENGLISH.phrases("questions.helpers"))
# A piece that opens with one of these sets a condition, so none of its words can be passed over.
CONDITIONS = {
    "in",
    "for",
    "at",
    "on",
    "with",
    "by",
    "from",
    "per",
    "during",
    "only",
    "just",
    "if",
    "after",
    "before",
    "to",
}
ASKING = {"count", "much", "aggregate", "order", "range", "versus", "except", "excepted", "when", "list"}


def cut(tags: Sequence[Tagged]) -> Iterator[list[Tagged]]:
    """Cut at punctuation, and before a question word that follows some other talk."""
    piece: list[Tagged] = []
    for tag in tags:
        starts_question = tag.text.split()[0] in QUESTION_WORDS - {"list", "give"}
        if starts_question and piece and not asks(piece) and _is_preamble(piece):
            yield piece
            piece = []
        piece.append(tag)
        if tag.kind == "break":
            yield piece
            piece = []
    if piece:
        yield piece


def _is_preamble(piece: Sequence[Tagged]) -> bool:
    if piece[-1].text in ("is", "was", "are", "were"):  # "my last run was when"
        return False
    kinds = {tag.kind for tag in piece}
    return "me" in kinds or (piece[0].text not in CONDITIONS and kinds <= {"unknown", "filler"})


def asks(piece: Sequence[Tagged]) -> bool:
    words = " ".join(tag.text for tag in piece).split()
    inverted = any(word in HELPERS and after in ("i", "we", "you") for word, after in pairwise(words))
    return inverted or bool(QUESTION_WORDS.intersection(words)) or words[0] in ("is", "are") or words[-1] == "?"


def is_aside(piece: Sequence[Tagged], has_subject: bool) -> bool:
    """As in "I practically live there" or "tax season again"."""
    words = [tag for tag in piece if tag.kind != "break"]
    if not words or words[0].text in CONDITIONS - {"just", "for"} or words[0].kind in ("not", "and"):
        return False
    kinds = {tag.kind for tag in words}
    if kinds & {"except", "excepted"} or any(tag.kind == "stretch" for tag in words[:3]):
        return False
    is_sentence = any(tag.text in ("i", "we", "is", "was", "are", "were", "been", "me") for tag in words)
    unknown = sum(tag.kind in UNKNOWN for tag in words)
    if is_sentence:
        return bool(unknown) or not kinds & {"only", "range", "list", "aggregate", "count", "order"}
    if kinds & {"or", "versus"}:  # "tea or coffee, which did I have more"
        return False
    is_short = len(words) <= 2 and not (has_subject and kinds <= {"unknown", "filler"} and words[-1] is not piece[-1])
    return unknown > 0 and not is_short and not kinds & ASKING and words[0].text not in CONDITIONS


def is_subject(piece: Sequence[Tagged]) -> bool:
    """It holds only known words, and says what is asked about: "hikes last spring", "I ran over 10k"."""
    kinds = {tag.kind for tag in piece}
    narrows = kinds & {"range", "order", "weekdays"}
    return "name" in kinds and not kinds & set(UNKNOWN) and (bool(narrows) or "me" not in kinds)


def opens_with_helper(tags: Sequence[Tagged]) -> bool:
    """As a question that wants a yes or a no does. "Can you tell me" and "do you know" only lead up to one."""
    for piece in cut(tags):
        words = " ".join(tag.text for tag in piece if tag.kind != "except").split()
        start = next((n for n, word in enumerate(words) if word in HELPERS or word in ("if", "whether", "any")), None)
        if start is None or QUESTION_WORDS.difference({"tell", "list"}).intersection(words):
            continue
        if "whether" in words or "if" in words[1:6]:
            return True
        leads = all(tag.kind in ("filler", "and") for tag in piece[:start])
        if leads and words[start] not in ("can", "could", "may", "would") and "you" not in words[start : start + 2]:
            return True
    return False
