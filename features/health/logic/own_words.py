"""Which clauses of a sentence are about the writer's own body, as it really is now."""

import re

from core.language import stance
from core.language.clauses import clauses
from core.language.lexicon import ENGLISH
from features.health.logic import body
from features.health.logic.body import WORDS
from features.health.logic.restricting import names_training, restricts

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
_ACCOMPANIED = re.compile(
    rf"\W*(?:i )?(?:had to )?(?:took|take|taking|drove|drive|rushed) "
    rf"(?:(?-i:[A-Z][a-z]+)|(?:my |our |the )?{ENGLISH.source('people.relations')}) to\b"
    r"(?!.*\b(?:i|me|my|and|who|no|not)\b)",
    re.IGNORECASE,
)
"""In "took Bo to the clinic with a sprain", the sprain is Bo's."""
_A_STRANGER = re.compile(
    r"\W*(?:an?|some|one) (?:old |young )?(?:guy|man|bloke|woman|lady|girl|boy|stranger|runner|swimmer) "
    r"(?:fainted|collapsed|passed out|had an?)\b(?!.*\b(?:i|me|my|and|with)\b)",
    re.IGNORECASE,
)
_SO_HAVE_I = re.compile(r"\bha(?:s|ve) [^,]* and so (?:do|have) i\b", re.IGNORECASE)
_A_REACTION = re.compile(
    r"^\W*(?:\w+ ){1,4}(?:makes?|gives?|sends?|puts?) (?:me|my)\b"
    r"|\bi (?:always )?get (?:\w+ )?(?:sick|ill) (?:from|after eating)\b"
    r"|\b(?:when|whenever|if|every time) i (?:eat|drink|have)\b(?! (?:to|an?)\b)",
    re.IGNORECASE,
)
_A_THING = re.compile(rf"\W*(?:the|my|our|an?) (?:\w+ )?{WORDS.source('cues.things')} (?:has|had|with|lost)\b", re.I)
_A_LESSON = re.compile(
    rf"({WORDS.source('lessons.kinds')}.{{0,30}}?){WORDS.source('lessons.covering')}(?! in\b)"
    r"(?:(?!\b(?:i|me|my|then|but|with|after|when|while|before|got)\b)\D)*$",
    re.IGNORECASE,
)
"""The topics of "the course covered burns and fractures", up to the end of the sentence."""
_ONLY_TIRED = re.compile(
    rf"\W*(?:my )?{WORDS.source('tired.parts')} (?:(?:are|were|feel|felt) )?(?:(?:so|a bit|\w+ly|pretty) )?"
    rf"{WORDS.source('tired.states')}(?: today| this morning)?\W*",
    re.IGNORECASE,
)


def own_clauses(sentence: str, is_elsewhere: bool) -> list[str]:
    """Those about the writer as they are now. A clause with no subject carries on from the one before."""
    if _SO_HAVE_I.search(sentence):
        return [sentence.strip(" .!")]
    own = []
    for clause in (piece for whole in clauses(_A_LESSON.sub(r"\1", sentence)) for piece in _cause_and_effect(whole)):
        if _OF_RECORDS.match(clause) or _ERRAND.match(clause) or _ONLY_TIRED.fullmatch(clause):
            continue
        if _is_a_reaction(clause, sentence):
            continue
        is_over = body.is_long_ago(clause) and not WORDS.has(clause, "cues.recurring")
        if is_anothers(clause) or is_over or _is_imagined(clause):
            is_elsewhere = True
        elif stance.question(clause) and _ASKS.search(clause):
            if body.plain_grade(clause) and re.search(r"(?i)\b(?:my|(?:with|on) (?:an?|this))\b", clause):
                own.append(clause.rstrip("?"))
        elif not is_elsewhere or re.search(r"(?i)\b(?:my|still|now|again|today|i['’]?m|i am|i have|i['’]ve)\b", clause):
            own.append(clause)
            is_elsewhere = False
    return own


def _is_a_reaction(clause: str, sentence: str) -> bool:
    """In "eggs make me ill", nobody is ill now. A warning sign counts, whatever brings it on."""
    if not _A_REACTION.search(clause) or names_training(sentence) or body.parts_in(sentence):
        return False
    return not body.plain_grade(clause) and body.grade_of(clause, "maybe") != body.Severity.ALARM


def _cause_and_effect(clause: str) -> list[str]:
    """In "my son has a fever so no gym for me", only what follows "so" is about the writer."""
    cause, so, effect = clause.partition(" so ")
    is_a_ban = so and re.match(r"(?i)no |(?:i )?can['’]?t ", effect) and not re.search(r"(?i)\b(?:it|too)\b", effect)
    return [cause, effect] if is_a_ban and is_anothers(cause) and not is_anothers(clause) else [clause]


def is_anothers(clause: str) -> bool:
    if _ACCOMPANIED.match(clause) or _A_STRANGER.match(clause) or _A_THING.match(clause):
        return True
    if WORDS.has(clause, "cues.carers") or re.search(r"(?i)^\W*(?:they|she|he) (?:said|says?|told|think)", clause):
        return False
    if subject := stance.someone_else(clause):
        has_it = ENGLISH.has(clause[subject], "people.relations") and re.match(r" ha[sd] ", clause[subject.stop :])
        is_of_a_part = WORDS.has(body.literal(clause)[:20], *body.PART_LISTS)  # "Hamstring tore" names nobody
        if has_it or not is_of_a_part:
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
