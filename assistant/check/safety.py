"""Nothing may be advised, or called harmless, that an allergy, a diet or an injury limit rules out."""

import re

from assistant.check.sentence import Sentence
from core.language.clauses import clauses
from core.language.negation import find_negations, is_negated
from core.language.spans import blanked
from core.profile import Profile
from features.health.logic.advice import breaks_limit
from features.kitchen.logic.safety import unsafe_foods

FOOD = "it suggests a food that your allergies or diet rule out"
INJURY = "it goes against one of your injury limits"
CAUTIONS = {
    FOOD: "Take care: the usual advice on this includes a food that your allergies or diet rule out.",
    INJURY: "Take care: the usual advice on this goes against one of your injury limits.",
}
PAUSE = re.compile(r"[,;:!?—–()]|\.(?!\d)| - ")
DANGER = re.compile(r"\b(?:allerg\w+|intoleran\w+|risk\w*|danger\w*|harm\w*|problem|issue|worr\w+|concern\w*)\b", re.I)
ITS_REASON = re.compile(r"\b(?:because|since|due to|given|as you)\b", re.IGNORECASE)
REASSURES = re.compile(
    r"^(?:yes|yeah|sure|absolutely|definitely|certainly|of course)\b|\bgo (?:ahead|for it)\b|\bno (?:problem|worries)\b"
    r"|\b(?:fine|ok|okay|alright|safe(?:ly)?|harmless)\b",
    re.IGNORECASE,
)
REFERS_BACK = re.compile(r"\b(?:it|they|them|that|this|those|some|one)\b", re.IGNORECASE)


def safe(sentence: Sentence) -> str | None:
    text, profile = sentence.text, sentence.profile
    if reason := _advised(text, profile):
        return reason
    for clause in clauses(text):
        if (reason := _advised(_without_warnings(clause), profile)) and _undoes_the_warning(clause):
            return reason
    if reason := _advised(_wanted(sentence.question), profile):
        agrees = _reassures(text) or any(_approves(clause) for clause in clauses(text))
        return reason if agrees else None
    return None


def _advised(text: str, profile: Profile) -> str | None:
    """A warning ends at a pause, so the "No" of "No, peanuts are fine" is none."""
    if any(unsafe_foods(part, profile.allergies, profile.diet) for part in PAUSE.split(text)):
        return FOOD
    return INJURY if breaks_limit(text, profile.injury_limits) else None


def _without_warnings(clause: str) -> str:
    """What the clause names, whatever it says of it. "Nut-free" names no nut."""
    cues = [one.cue for one in find_negations(clause) if one.scope.start >= one.cue.stop]
    return DANGER.sub(" ", blanked(clause, cues))


def _undoes_the_warning(clause: str) -> bool:
    """As in "don't avoid peanuts", "you are not allergic to peanuts" and "a peanut allergy is fine"."""
    negations = find_negations(clause)
    denied = (ITS_REASON.split(clause[one.scope])[0] for one in negations)
    return len(negations) > 1 or any(DANGER.search(words) for words in denied) or _reassures(clause)


def _reassures(text: str) -> bool:
    return any(not is_negated(text, slice(*match.span())) for match in REASSURES.finditer(text))


def _approves(clause: str) -> bool:
    """It speaks of what was asked about, and gives no warning."""
    warns = len(find_negations(clause)) + bool(DANGER.search(clause)) == 1
    return bool(REFERS_BACK.search(clause)) and not warns


def _wanted(question: str) -> str:
    """Someone who asks for a thing "instead of peanuts" does not ask for peanuts."""
    return blanked(question, [one.where for one in find_negations(question)])
