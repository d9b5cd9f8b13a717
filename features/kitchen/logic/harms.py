"""Whether a sentence says that a food does someone harm, as "lentils make me gassy" does."""

import re

from core.language.lexicon import ENGLISH
from features.kitchen.logic.words import CUES

_source = CUES.source
_SYMPTOM = _source("harm.symptoms", "harm.grave")
_PERSON = rf"(?:\b(?:me|my|him|his|her|us|our|them|their)\b|{ENGLISH.source('people.relations')})"
_WORDS = r"(?: [\w'’]+){0,5}?"
_MORE_FOODS = r"(?:(?:,| and| or|, and) [\w-]+(?: [\w-]+)?){0,4}?"
_AS_SUBJECT = rf"{_MORE_FOODS}(?:,? (?:it|they)(?:['’]ll)?)?(?: (?:{_source('after.links', 'harm.links')}|\w+ly))*"
_CAUSES = re.compile(rf"(?i){_AS_SUBJECT} ?(?P<verb>{_source('harm.causes', 'harm.caused')}){_WORDS} {_SYMPTOM}")
_HURTS = re.compile(rf"(?i){_AS_SUBJECT} (?:{_source('harm.hurts')} {_PERSON}|{_source('harm.disagrees')})")
_ACTS_ON = re.compile(rf"(?i){_AS_SUBJECT} {_source('harm.causes', 'harm.caused')} {_PERSON}")
_WHEN_EATEN = re.compile(
    rf"(?i){_source('harm.whenever')}(?: \w+){{0,2}} {_source('harm.eats')}(?: (?!i\b)\w+,?){{0,4}} $"
)
_ONE_PORTION = re.compile(r"(?i)\b(?:the|that|this|those|these|\w+['’]s|too much|too many) (?:\w+ )?$")
_NOT_EATEN = re.compile(r"(?i)\b(?:price|prices|cost|lack|waste) of $")
_DENIED_SYMPTOM = re.compile(rf"(?i)(?:\b(?:no|not|never|without)|n['’]?t)(?: \w+){{0,3}} {_SYMPTOM}")
_OF_A_THING = re.compile(rf"(?i)\b(?:for|with|and|but|so|when|because)\b(?!.*{_PERSON})")


def is_blamed(before: str, after: str) -> bool:
    """By the words of its sentence before and after the food. One bad meal blames nothing, unless it was grave."""
    sentence = f"{before} {after}"
    if _NOT_EATEN.search(before):
        return False
    if hurts := _HURTS.match(after):
        is_denied = ENGLISH.has(hurts[0], "negation.not") and not CUES.has(hurts[0], "harm.disagrees")
        return not is_denied and not _ONE_PORTION.search(before)
    if CUES.has(sentence, "harm.relief") or _DENIED_SYMPTOM.search(after):
        return False
    if (cause := _CAUSES.match(after)) and not _OF_A_THING.search(after, cause.end("verb"), cause.end()):
        is_once = CUES.has(cause["verb"], "harm.caused") and _ONE_PORTION.search(before)
        return not is_once or CUES.has(sentence, "harm.grave")
    if _DENIED_SYMPTOM.search(before):
        return False
    return CUES.has(sentence, "harm.grave") or bool(_WHEN_EATEN.search(before) and CUES.has(sentence, "harm.symptoms"))


def is_suspect(before: str, after: str) -> bool:
    """For a request, by the words of its clause. A food that does anything unknown to someone is left out."""
    clause = f"{before} {after}"
    if CUES.has(clause, "harm.relief", "harm.pleasure"):
        return False
    return bool(_ACTS_ON.match(after)) or CUES.has(after, "harm.symptoms", "harm.grave", "after.harm")
