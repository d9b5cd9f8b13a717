"""Which clauses of a sentence are about the writer's own body, as it really is now."""

import re

from core.language import stance
from core.language.clauses import clauses
from core.language.lexicon import ENGLISH
from features.health.logic import body
from features.health.logic.body import WORDS
from features.health.logic.restricting import restricts

_ASKS = re.compile(r"\?|\b(?:what|how|why|which|(?:can|could|should|do|am|will|may) i|is it)\b", re.IGNORECASE)
"""Notes leave out their subject, so "can barely walk" asks nothing."""
_OF_RECORDS = re.compile(
    r"\W*(?:when (?:did|was|were)|how (?:often|many times) (?:did|have|was)"
    r"|(?:what )?(?:did|have) i (?:ever|write|written|mention|say|said|log|note))",
    re.IGNORECASE,
)
_ERRAND = re.compile(r"\W*(?:remind me to |(?:i )?need to )?(?:buy|order|add|pick up)\b(?!.*\bmy\b(?!.* list))", re.I)
"""To buy flu tablets is not to have the flu."""
_ADVISED = re.compile(r"\b(?:me|have|has|need|needs|got|said|says|told|advised|supposed|best) $", re.IGNORECASE)


def own_clauses(sentence: str, is_elsewhere: bool) -> list[str]:
    """Those about the writer as they are now. A clause with no subject carries on from the one before."""
    own = []
    for clause in clauses(sentence):
        if _OF_RECORDS.match(clause) or _ERRAND.match(clause):
            continue
        if is_anothers(clause) or stance.is_over(clause) or _is_imagined(clause):
            is_elsewhere = True
        elif stance.question(clause) and _ASKS.search(clause):
            if body.plain_grade(clause) and re.search(r"(?i)\b(?:my|with (?:an?|this))\b", clause):
                own.append(clause.rstrip("?"))
        elif not is_elsewhere or re.search(r"(?i)\b(?:my|still|now|again|today|i['’]?m|i am|i have|i['’]ve)\b", clause):
            own.append(clause)
            is_elsewhere = False
    return own


def is_anothers(clause: str) -> bool:
    if WORDS.has(clause, "cues.carers") or re.search(r"(?i)^\W*(?:they|she|he) (?:said|says?|told|think)", clause):
        return False
    is_of_a_part = WORDS.has(body.literal(clause)[:20], *body.PART_LISTS)  # "Hamstring tore" names nobody
    if stance.someone_else(clause) and not is_of_a_part:
        return True
    has_another = ENGLISH.has(clause, "people.relations", "people.others") or re.search(r"\w['’]s\b", clause)
    return bool(has_another) and WORDS.has(body.literal(clause), *body.PART_LISTS) and not body.parts_in(clause)


def _is_imagined(clause: str) -> bool:
    """ "My knee hurts if I run" is real: the ailment comes before the "if"."""
    cue = next(iter(WORDS.find(clause, "cues.imagined")), None)
    if cue is None or (clause[cue].lower() == "if" and re.search(r"(?i)\bmy (?:\w+ ){1,2}(?:hurts|aches)\b", clause)):
        return False
    if clause[cue].lower() == "to avoid" and _ADVISED.search(clause[: cue.start]):
        return False
    return not body.plain_grade(clause[: cue.start]) and not restricts(clause[: cue.start])
