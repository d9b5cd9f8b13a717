"""The model's advice must be the card's."""

import re

from assistant.check.sentence import Sentence

VERDICTS = {
    "cancel": r"cancel\w*|drop(?:ping)?(?! in)|ditch\w*|get(?:ting)? rid of|unsubscrib\w*|stop paying|cut(?:ting)?"
    "|end(?:ing)?(?= your| it)",
    "watch": r"watch(?:ing)?|(?:keep(?:ing)? )?(?:an|a close) eye on|monitor\w*|keep(?:ing)? track",
    "keep": r"keep(?:ing)?(?! in mind| up| your spending)|kept|retain\w*|try(?! \w+ing| to)|check out|sign up"
    r"|stay with|hold on to|continu\w+|renew"
    "(?:ing)?(?= your| it| the)",
}
VERDICT = re.compile(
    r"\b(?:" + "|".join(f"(?P<{name}>{words})" for name, words in VERDICTS.items()) + r")\b", re.IGNORECASE
)
EXERTION = re.compile(
    r"\b(?:go for|go on|do|try|time for|plan|ready for|ready to|should|can|could|need to|get in|start|add"
    r"|hit)\b[^,;]{0,30}?"
    r"\b(?:run|jog|lift|swim|ride|cycle|train|work ?out|exercise|gym|squat|sprint|intervals?|session)\b|^(?:run|jog"
    r"|lift|swim|ride|train)\b",
    re.IGNORECASE,
)
RESTING = re.compile(
    r"\b(?:take|have|is|be|plan|need|should|time to|just)\b[^,;]{0,16}\brest\b(?! day)|^rest\b"
    r"|\b(?:rest day|day off)\b(?! between)",
    re.IGNORECASE,
)
LITERAL_WATCHING = re.compile(r".*\b(?:can|could|to|enjoy) (?:also |still )?watch(?:ing)?$", re.IGNORECASE)
DOUBTED = re.compile(r"[^,;]*(?:\bnot|n['’]t) (?:worth|recommended|a good|needed|necessary)")
EVERYTHING = re.compile(r" (?:all|every|both|them|these|those|your (?:other )?subscriptions)")
LISTED_LATER = re.compile(r"(?:\b(?:and|or|as well as)|,) (?:also |the |your )?$")


def verdicts_agree(sentence: Sentence) -> str | None:
    return None if _training_agrees(sentence) and _payments_agree(sentence) else "its advice goes against the card"


def _training_agrees(sentence: Sentence) -> bool:
    for verdict, advice in (("train", EXERTION), ("rest", RESTING)):
        given = {"rest", "train"} & set(sentence.evidence.verdicts.values())
        match = advice.search(sentence.text)
        if given and match and (verdict in given) == sentence.negated(match.end()):
            return False
    return True


def _payments_agree(sentence: Sentence) -> bool:
    verdicts, text = sentence.evidence.verdicts, sentence.text
    matches = list(VERDICT.finditer(text)) if set(verdicts.values()) & set(VERDICTS) else []
    for match, next_match in zip(matches, [*matches[1:], None], strict=False):
        said = match.lastgroup
        if LITERAL_WATCHING.match(text[: match.end()]):
            return False
        if sentence.negated(match.start()) or DOUBTED.match(text, match.end()):
            said = {"cancel": "keep", "keep": "cancel"}.get(said or "")
        subjects = sentence.subjects(match.start(), forward=True)
        # As in "cancel A, which is unused, and B".
        subjects += [
            later.subject
            for later in sentence.mentions
            if match.end() < later.start < (next_match.start() if next_match else len(text))
            and LISTED_LATER.search(text[: later.start])
            and not sentence.has_own_verb(later)
        ]
        meant = verdicts if EVERYTHING.match(text, match.end()) or not subjects else subjects
        if {verdicts.get(subject) for subject in meant} != {said}:
            return False
    return True
