"""Which changes a request may ask for. A question asks for none."""

import re

from assistant.routing import candidates, labels
from assistant.routing.route import TALK_LABEL
from assistant.routing.scoring import LONGEST, PLAN, Scorer
from core.language import stance
from core.language.clauses import clauses

LEAST, WORTH_TRYING = 0.22, 0.1
"""The score that a change needs, and that which one to an existing record needs after a plain order."""
BEHIND_A_CHANGE, BEHIND_ANOTHER = 0.2, 0.1
"""How far it may trail the best label."""
FROM_A_DAY = re.compile(r"^(?!.*\b(?:every|each|daily|weekly)\b).* from \w+day\W*$", re.IGNORECASE)
"""A thing "from Friday" lies behind, unless it repeats from then on."""


def likely(scorer: Scorer, text: str) -> list[str]:
    """The likeliest first, and one for each subject."""
    is_order = bool(labels.is_order(text) or labels.outright(text[:LONGEST]))
    if not is_order and _only_asks(scorer, text):
        return []
    ruled_out = set() if is_order else _ruled_out(text)
    by_subject: dict[str, str] = {}
    for label, score in scorer.scores(text).items():
        if label.startswith("change") and label not in ruled_out and score >= _needed(scorer, text, label, is_order):
            by_subject.setdefault(label.split()[1], label)
    return list(by_subject.values())


def _only_asks(scorer: Scorer, text: str) -> bool:
    if labels.is_question(text) or labels.asks_to_see(text) or scorer.best(text)[0] == TALK_LABEL:
        return True
    return not scorer.recognised(text) and candidates.asks_tersely(scorer, text)


def _ruled_out(text: str) -> set[str]:
    logs = labels.LOGS if labels.is_hearsay(text) or stance.not_yet(text) else ()
    return {*logs, PLAN} if FROM_A_DAY.search(text) else set(logs)


def _needed(scorer: Scorer, text: str, label: str, is_order: bool) -> float:
    """A command that needs an existing record declines where none fits, so an order may try several."""
    best, top = scorer.best(text)
    leads = best.startswith("change")
    usual = max(LEAST, top - (BEHIND_A_CHANGE if leads else BEHIND_ANOTHER))
    has_a_verb = is_order or (leads and any(map(stance.request, clauses(text))))
    if not has_a_verb or best == TALK_LABEL:
        return usual
    return {"add": LEAST, "undo": usual}.get(label.split()[2], WORTH_TRYING)
