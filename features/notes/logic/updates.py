"""Whether a new statement gives another value to what an earlier one said, whatever the attribute."""

import re

from core.language import facts
from core.language.lexicon import ENGLISH
from core.language.words import terms
from features.notes.logic import contrasts
from features.notes.logic.matching import LIGHT, PEOPLE, TELL_APART, Word, accounted_for, content_words, property_named

NEWS = re.compile(
    rf"{facts.CHANGED.pattern}|\b(?:instead|any ?more|no longer|replaced"
    r"|(?:gone|went|going|put(?: \w+){0,4}) (?:up|down)"
    r"|raised|increased|reduced|lowered|dropped|upped|upgraded|rescheduled|pushed|swapped"
    r"|these days|from now on|scratch that|update|after all|turns out|got (?:that|it) wrong|my mistake|renewed)\b"
    r"|^\W*(?:no|nope|sorry|oops|wait)\b|,? not \S+\W*$",
    re.IGNORECASE,
)
NEWS_WORDS = frozenset(
    terms(
        """new changed switched moved reset updated actually correction instead anymore longer replaced swapped days
        scratch turns wrong mistake sorry oops wait nope renewed raised increased reduced lowered dropped upped upgraded
        rescheduled pushed"""
    )
)
VERB_TO_BE = re.compile(r"(?<!\bit) (?:is|are) ", re.IGNORECASE)
TOPICS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"(?:^|, )(?P<topic>[^,]+?)(?<!\bit) (?:is|are) ",
        r"\b(?:moved|changed|switched|swapped|reset|put|raised|lowered) (?P<topic>(?:my|our|the) .+?)"
        r"(?: up| down)? (?:to|into) ",
        r"^\w+(?: has|['’]s)(?: got)? (?P<topic>(?:my|our|the) .+)",
        r"^(?P<topic>[^,]+?(?<!\bit)['’]s) (?:now )?(?:at|in|on|with) ",
        r"^(?P<topic>.+ new [\w ]+?)[:,] ",
        r"^(?!(?:i|we|they|he|she)\b)(?P<topic>[^,]+?)(?:['’]s| has| have| got)?(?: just| been)? "
        r"(?:(?:moved|changed|switched) to|(?:went|gone) (?:up|down))\b",
        r"\b(?:changed|switched|swapped) (?P<topic>[\w ]+?)(?:[,:.]| [-–—]| to) ",
    )
]
"""Shapes of a statement that set what it is about apart from the value."""
BARE_VALUE = re.compile(
    r"(?:(?:no|nope|sorry|oops|wait|actually|correction|wrong|my mistake)\W+)+"
    r"(?:(?:it['’]?s|it is|make that|i meant|(?:his|her|its|the) name(?: is|['’]s)) |(?=\S*\d\S*$))"
    r"(?:actually |now )?(?P<value>[^,.!?]{1,40}?)(?: now| actually|,? not \S+)?[.!]?",
    re.IGNORECASE,
)
MOVED_AWAY = re.compile(r"(?:my|our|the) [\w'’ ]+ moved to (?!dr|mr)", re.IGNORECASE)
FIGURE = re.compile(r"\S*\d(?:[\d ,.:-]*\d)?[^\s.,]*")
VALUE_KINDS = ("phone", "email", "time", "figure", "place", "person")


def _topic(text: str) -> list[Word]:
    """What it is about: the words that its shape points to, or else all that are no value."""
    text = facts.LEAD_IN.sub("", text)
    words = [word for word in content_words(text) if word.term not in LIGHT | NEWS_WORDS]
    for shape in filter(None, (pattern.search(text) for pattern in TOPICS)):
        if topic := [word for word in words if word.start in range(*shape.span("topic"))]:
            return topic
    return [word for word in words if not _is_a_value(word)]


def _is_a_value(word: Word) -> bool:
    return bool(FIGURE.match(word.typed)) or (word.is_name and not word.owns) or word.typed.endswith(("day", "days"))


def value_kinds(text: str) -> set[str]:
    verb = VERB_TO_BE.search(text)
    value = text[verb.start() :] if verb else text
    return {kind for kind in VALUE_KINDS if property_named(kind).is_in(value, "")}


def likelihood(new: str, old: str) -> float:
    """How likely it is that `new` changes `old`. 0 unless it tells of a change."""
    return shared_topic(new, old) if NEWS.search(new) else 0


def shared_topic(new: str, old: str) -> float:
    """The share of the new topic that the old statement holds. 0 unless the two give a like value."""
    topic, held = _topic(new), accounted_for(old)
    shared = [word for word in topic if word.term in held]
    if all(word.is_name or word.term in PEOPLE for word in shared) and not _gives_a_role(new, old, shared):
        return 0
    known = accounted_for(new)
    differing = [word for word in topic if word.term not in held]
    differing += [word for word in _topic(old) if word.term not in known and word.owns]
    if any(word.owns or word.term in TELL_APART | PEOPLE for word in differing):
        return 0
    if contrasts.are_opposed(new, old, {word.term for word in shared}):
        return 0
    kinds, old_kinds = value_kinds(new), value_kinds(old)
    if ("phone" in kinds) != ("phone" in old_kinds) or (kinds and old_kinds and not kinds & old_kinds):
        return 0
    if "place" in old_kinds and not kinds and VERB_TO_BE.search(new):
        return 0  # "the key is rusty now" does not move it
    return len(shared) / len(topic)


def _gives_a_role(new: str, old: str, shared: list[Word]) -> bool:
    """ "My new dentist is Dr Ray" changes who that is, but "my sister is now a nurse" only says more of her."""
    roles = terms(" ".join(ENGLISH.phrases("people.roles")))
    has_role = any(word.term in roles for word in shared) and not MOVED_AWAY.match(new)
    return has_role and "person" in value_kinds(new) & value_kinds(old)


def bare_value(text: str) -> str:
    """The value in a correction that names no subject, such as "no, it is 9912"."""
    match = BARE_VALUE.fullmatch(text.strip())
    return match["value"] if match else ""


def with_value(old: str, value: str) -> str:
    """The old statement with the value put in. Empty when it is unclear where that goes."""
    if FIGURE.fullmatch(value):
        figures = FIGURE.findall(old)
        return old.replace(figures[0], value) if len(figures) == 1 else ""
    verb = VERB_TO_BE.search(old)
    return (
        f"{old[: verb.end()]}{value}" if verb and value_kinds(old) == value_kinds(f"{old[: verb.end()]}{value}") else ""
    )
