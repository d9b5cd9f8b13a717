"""Tells a sentence that limits training from one that only mentions it."""

import re

from core.language.lexicon import ENGLISH
from features.health.logic.activities import SPOKEN
from features.health.logic.body import WORDS, movements_in, parts_in
from features.health.logic.injury_rules import named_in
from features.health.logic.limit_words import CAPS, FORBIDS, LIMITS, amounts, normalise, per_week

_source = LIMITS.source
_SPARED = re.compile(rf"{_source('noticing.sparing')}|\bmy (?:\w+ ){{1,2}}{_source('noticing.spared')}")
_OF_THE_CARER = rf" {_source('noticing.of_the_carer')}(?! {_source('noticing.of_the_user')})"
_ON_ADVICE = re.compile(
    rf"{_source('noticing.trainers')}(?:'s)?(?!{_OF_THE_CARER}).*{FORBIDS}|{WORDS.source('cues.carers')}.*take it easy"
    rf"|heart rate {ENGLISH.source('bounds.below')}|heavier than \d"
)
_REPORTING = re.compile(rf"{_source('noticing.reporting')}|\b(?:ran|swam|rode|[a-z]{{3,}}ed|\d+x\d+)\b")
_BAN = re.compile(rf"(?:{FORBIDS}|{_source('noticing.orders')}|^skip\b|^stop\b)(?: {_source('noticing.glue')})*")


def restricts(sentence: str) -> bool:
    """Whether its words put a bound on training that outlasts the day."""
    sentence = _about_training(sentence).strip(" .!")
    if _SPARED.search(sentence) and parts_in(sentence):
        return True
    if LIMITS.has(sentence, "limits.hurts") and named_in(sentence):
        return True
    if LIMITS.has(sentence, "noticing.passing"):
        return False
    return bool(_ON_ADVICE.search(sentence) or (named_in(sentence) and (_bounds(sentence) or _bans(sentence))))


def names_training(sentence: str) -> bool:
    return bool(named_in(_about_training(sentence)))


def _about_training(sentence: str) -> str:
    return LIMITS.pattern("noticing.false").sub("", normalise(sentence))


def _bounds(sentence: str) -> bool:
    is_needed = LIMITS.has(sentence, "limits.needed") or re.search(FORBIDS, sentence)
    if is_needed and LIMITS.has(sentence, "limits.spacing"):
        return True
    is_capped = re.search(CAPS, sentence) and (amounts(sentence) or per_week(sentence) is not None)
    is_sole = sentence.startswith("only ") or sentence.endswith(" only")
    return bool(is_capped or is_sole) and not _REPORTING.search(sentence)


def _bans(sentence: str) -> bool:
    for cue in _BAN.finditer(sentence):
        rest = sentence[cue.end() :].strip()
        if cue[0].startswith("keep") and not LIMITS.has(rest, "effort.easy"):
            continue
        opening = rest.split()[: 3 if re.match("above|over ", rest) else 2]
        if SPOKEN.match(rest) or movements_in(" ".join(opening)):
            return True
        if ENGLISH.pattern("permission.forbidden_after").match(cue[0]) and named_in(sentence[: cue.start()]):
            return True
    return False
