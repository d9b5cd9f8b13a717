"""Decides what the words that no list holds are: a name, a search, an aside, or words that are not understood."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from assistant.questions import pieces
from assistant.questions.pieces import UNKNOWN
from assistant.questions.tags import Tagged, Tagger
from core.language.lexicon import ENGLISH
from core.language.words import terms
from core.query.dataset import Dataset
from core.query.query import TEXT, FieldValue

LONGEST_NAME, MOST_LOOKED_UP = 4, 8
MAY_BE_TALK, ONLY_COLOUR = 0.45, 0.75
"""A clause beside a question, and a word inside it, are set aside above these scores."""
DETERMINERS = ("the", "my", "our", "a", "an", "some")
BEFORE_A_NAME = ("at", "on", "for", "from", "to", "with", "in", "of", "many", "much")
MAY_BE_AN_OBJECT = ("filler", "topic", "list", "when", "noun")
FOLLOWS = ("and", "what about", "how about")
SILENT = {"filler", "me", "past", "future", "it", "them", "break", "now"}
IN_TITLES = {"aggregate", "list", "except", "order", "name", "noun", "each", "stretch", "count", "quantity", "hours"}


class Chatter(NamedTuple):
    """Each says from about 0 to 1 how likely some words are to change nothing."""

    as_talk: Callable[[str], float]
    as_colour: Callable[[str], float]


class SettledTags(NamedTuple):
    tags: list[Tagged]
    """What is still `unknown` or `unrecorded` is left over."""
    set_aside: tuple[str, ...]


def settled(tags: Sequence[Tagged], tagger: Tagger, chatter: Chatter) -> SettledTags:
    tags = _with_objects(tags) if tagger.dataset.field("merchant") else tags
    cut = list(pieces.cut(tags))
    asks = [pieces.asks(piece) for piece in cut]
    question: list[Tagged] = []
    asides: list[Tagged] = []
    set_aside = []
    has_subject = any(tag.kind == "name" for tag in _looked_up(tags, tagger, guess=False))
    for piece, is_question in zip(cut, asks, strict=True):
        known = _looked_up(piece, tagger, guess=False)
        is_beside_a_question = any(asks) and not is_question
        is_aside = is_beside_a_question and pieces.is_aside(piece, has_subject) and not pieces.is_subject(known)
        words = " ".join(text for text, _ in groupby(tag.text for tag in piece if tag.kind != "break"))
        if is_aside and any(tag.kind in UNKNOWN for tag in known):
            says_when = any(tag.kind == "then" for tag in tags) and any(tag.kind == "period" for tag in piece)
            is_aside = says_when or chatter.as_talk(words) > MAY_BE_TALK
            set_aside += [words] if is_aside else []
        (asides if is_aside else question).extend(piece)
    question = _looked_up(question, tagger)
    if (place := _odd_word(question, tagger)) is not None and chatter.as_colour(question[place].text) > ONLY_COLOUR:
        set_aside.append(question.pop(place).text)
    taken = _from_asides(_looked_up(asides, tagger, guess=False), question, tagger)
    return SettledTags([*taken, *question], tuple(set_aside))


def lent(aside: Sequence[Tagged], question: Sequence[Tagged], tagger: Tagger) -> list[str] | None:
    """The words of an aside that belong in the question. None if it is left open whether its subject does."""
    aside, question = _looked_up(aside, tagger, guess=False), _looked_up(question, tagger)
    taken = _from_asides(aside, question, tagger)
    has_subject = any(tag.kind == "name" for tag in [*question, *taken])
    if not has_subject and any(tag.kind == "name" for tag in aside):
        return None
    return [tag.text for tag in taken]


def _odd_word(tags: Sequence[Tagged], tagger: Tagger) -> int | None:
    """The one unknown word of a question that is otherwise clear, unless it stands where a name would."""
    places = [place for place, tag in enumerate(tags) if tag.kind in UNKNOWN]
    is_clear = any(tag.kind in ("anchor", "name") and not tag.guessed for tag in tags)
    if len(places) != 1 or not is_clear or tags[place := places[0]].kind != "unknown":
        return None
    before = [tag.text for tag in tags[:place] if tag.text not in DETERMINERS][-1:]
    describes_a_name = any(tag.kind == "name" for tag in tags[place + 1 : place + 2])
    is_a_name = before and before[0] in BEFORE_A_NAME and not describes_a_name
    return None if is_a_name or tagger.is_foreign(tags[place].text) else place


def _with_objects(tags: Sequence[Tagged]) -> list[Tagged]:
    """In "spent on tickets" and "on dates", a word with another use says what the money went on."""
    found = list(tags)
    if any(tag.kind in ("name", "unknown") for tag in tags):
        return found
    for start in (place + 1 for place, tag in enumerate(tags) if tag.text in ("on", "for")):
        place = next((n for n in range(start, len(tags)) if tags[n].text not in DETERMINERS), None)
        if place is None or ENGLISH.has(tags[place].text, "filler.vague"):
            continue
        is_spent = any(tag.kind in ("anchor", "much") for tag in tags[:start])
        if is_spent and tags[place].kind in MAY_BE_AN_OBJECT:
            found[place] = Tagged("unknown", tags[place].text)
    return found


def _from_asides(asides: Sequence[Tagged], question: Sequence[Tagged], tagger: Tagger) -> list[Tagged]:
    """An aside may say what "there" or "then" stands for, or name what the question leaves out."""
    kinds = {tag.kind for tag in question}
    points_back = bool(kinds & {"it", "them"}) or "anchor" not in kinds or bool(kinds & {"count", "order", "when"})
    wanted = {"name", "anchor"} if "name" not in kinds and points_back else set()
    if "then" in kinds or _is_set_in_the_aside(question, "name" in wanted):
        wanted |= {"period", "weekdays"}
    kept = [tag for tag in asides if tag.kind in wanted]
    if {"name", "period"} <= wanted and "order" not in kinds:  # "the gas was steep last time, what did it come to"
        kept += [tag for tag in asides if tag.kind == "order" and tag.text.endswith("time")]
    if any(tag.kind == "name" for tag in kept):  # "the vet got me the day I moved, how much" is about that day
        days = (tag for before, tag in pairwise(asides) if before.text == "the" and tag.kind == "stretch")
        kept += [Tagged("unknown", f"the {tag.text}") for tag in days]
    if [tag.text for tag in question] in (["who"], ["where"], ["what"]):  # "I have to phone someone, who"
        kept += [tag for tag in asides if tag.kind in UNKNOWN]
    if "name" in wanted and not any(tag.kind == "name" for tag in kept):
        found = [tag for tag in _looked_up(asides, tagger) if tag.kind == "name"]
        # With nothing to point at, "how much did it cost" must not become a question about everything.
        names_records = "anchor" in kinds or any(tag.kind == "noun" and tag.text != "times" for tag in question)
        names_records |= _needs_no_subject(kinds, tagger.dataset)
        lost = [tag for tag in asides if tag.kind in UNKNOWN] if kinds & {"it", "them"} or not names_records else []
        kept += found if len(found) == 1 else lost
    return kept


def _needs_no_subject(kinds: Collection[str], dataset: Dataset) -> bool:
    """As in "what do I need", "how many nights" and "anything on Friday"."""
    return (
        dataset.checklist
        or (dataset.overnight and "stretch" in kinds)
        or (dataset.time == "both" and "period" in kinds)
    )


def _is_set_in_the_aside(question: Sequence[Tagged], takes_its_subject: bool) -> bool:
    """Last week is meant in "last week was mad, how did I sleep", but not before "how much have I spent there"."""
    words = " ".join(tag.text for tag in question)
    has_a_time = any(tag.kind in ("period", "shift", "ever", "now") or tag.value == "latest" for tag in question)
    if has_a_time or "have i" in words:
        return False
    return takes_its_subject or any(tag.kind == "past" for tag in question)


def _looked_up(tags: Sequence[Tagged], tagger: Tagger, guess: bool = True) -> list[Tagged]:
    if sum(tag.kind == "unknown" for tag in tags) > MOST_LOOKED_UP:
        return list(tags)
    found: list[Tagged] = []
    for is_unknown, grouped in groupby(_with_titles(tags, tagger), lambda tag: tag.kind == "unknown"):
        run = list(grouped)
        found += _names_in([tag.text for tag in run], tagger, guess) if is_unknown else run
    has_name = any(tag.kind == "name" and not tag.guessed for tag in found) or tagger.dataset.name == "meals"
    for place, tag in enumerate(found):
        is_verb = tag.kind == "unknown" and has_name and _is_verb(found, place) and not tagger.is_foreign(tag.text)
        if is_verb or (tag.kind == "unknown" and _is_comment(tag.text)):
            found[place] = Tagged("filler", tag.text)
    follows = bool(found) and found[0].text in FOLLOWS
    if tagger.dataset.checklist and guess and (follows or pieces.opens_with_helper(found)):
        return list(_as_items(found))
    return found


def _is_comment(word: str) -> bool:
    """As "admittedly" is. A word that says how often or where is part of the question."""
    return word.endswith("ly") and len(word) > 6 and not ENGLISH.has(word, "questions.telling_adverbs")


def _names_in(words: list[str], tagger: Tagger, guess: bool) -> Iterator[Tagged]:
    start = 0
    while start < len(words):
        for length in range(min(LONGEST_NAME, len(words) - start), 0, -1):
            tag = tagger.look_up(" ".join(words[start : start + length]))
            if tag and (guess or not tag.guessed):
                break
        else:
            tag, length = Tagged("unknown", words[start]), 1
        yield tag
        start += length


def _with_titles(tags: Sequence[Tagged], tagger: Tagger) -> list[Tagged]:
    """In "the oil change", "change" is part of a title, and asks for no trend."""
    tags, search = list(tags), tagger.rows.search
    if tagger.dataset.time == "past" or not search:
        return tags
    spoken = [place for place, tag in enumerate(tags) if tag.kind not in SILENT]
    for here, there in [*pairwise(spoken), *pairwise(spoken[::-1])]:
        known, other = tags[here], tags[there]
        may_belong = known.kind == "unknown" and other.kind in IN_TITLES and terms(other.text)
        if may_belong and search(f"{known.text} {other.text}").any():
            tags[there] = Tagged("unknown", other.text)
    return tags


def _is_verb(tags: Sequence[Tagged], place: int) -> bool:
    """Whichever verb joins "I" to a named shop or food, the question is the same. The exceptions are `unrecorded`."""
    if re.search(r"\b(?:do|did|will) (?:i|we) have$", " ".join(tag.text for tag in tags[:place])):
        return False
    before = [
        tag.text for tag in tags[:place] if tag.text not in ("have", "been", "ever", "actually", "really", "last")
    ]
    following = tags[place + 1].kind if place + 1 < len(tags) else ""
    done_to_me = (
        place > 0 and tags[place - 1].kind == "name" and following == "me" and tags[place + 1].text in ("me", "us")
    )
    return (before[-1:] in (["i"], ["we"]) or done_to_me) and following not in ("and", "or", "unknown")


def _as_items(tags: Sequence[Tagged]) -> Iterator[Tagged]:
    """Whatever is asked of a list is an item, be it there or not."""
    for is_item, grouped in groupby(tags, lambda tag: tag.kind == "unknown" or (tag.kind == "name" and tag.guessed)):
        run = list(grouped)
        if is_item and any(tag.kind == "unknown" for tag in run):
            text = " ".join(tag.text for tag in run)
            yield Tagged("name", text, [FieldValue(field=TEXT, value=text[:300])], guessed=True, is_found=False)
        else:
            yield from run
