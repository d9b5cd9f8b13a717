"""Which changes a request may ask for. A question asks for none."""

import re

from assistant.routing import candidates, labels
from assistant.routing.route import TALK_LABEL, Past
from assistant.routing.scoring import LONGEST, PLAN, WORKOUT, Scorer
from core.language import asides, edits, stance, timephrases
from core.language.clauses import clauses
from core.language.lexicon import ENGLISH
from core.language.spans import left_over
from features.notes.public import bare_value

LEAST, WORTH_TRYING = 0.22, 0.1
"""The score that a change needs, and that which one to an existing record needs after a plain order."""
BEHIND_A_CHANGE, BEHIND_ANOTHER = 0.2, 0.1
"""How far it may trail the best label."""
MOST_LOOKED_UP = 8
BACKGROUND = {PLAN, "change goals add", "change shopping add", "change pantry add"}
"""Beside a call for help, what lies ahead or is at home only explains it."""
CORRECTABLE = {f"change {about} change" for about in ("schedule", "workouts", "body", "meals", "transactions")}
LOG_EDITS = {label.replace("add", verb) for label in labels.LOGS for verb in ("change", "remove")}
PASSED_ON = re.compile(
    r"(?!(?:i|we|note|remember|journal)\b)(?:\w+ ){1,3}"
    r"(?:texted|wrote|messaged|emailed)(?: me)?(?::|,? [\"“])",
    re.I,
)
"""Another person's message, whose orders are not the user's."""
FROM_A_DAY = re.compile(r"^(?!.*\b(?:every|each|daily|weekly)\b).* from \w+day\W*$", re.IGNORECASE)
"""A thing "from Friday" lies behind, unless it repeats from then on."""


def likely(scorer: Scorer, text: str) -> list[str]:
    """The likeliest first, and one for each subject."""
    if PASSED_ON.match(text):
        return []
    is_order = bool(labels.is_order(text) or labels.outright(text[:LONGEST]))
    if not is_order and _only_asks(scorer, text):
        return _corrections(scorer, text)
    ruled_out = set() if is_order else _ruled_out(text)
    if ENGLISH.has(text, "edits.called_off"):
        ruled_out |= LOG_EDITS
    by_subject: dict[str, str] = {}
    for label, score in scorer.scores(text).items():
        if label.startswith("change") and label not in ruled_out and score >= _needed(scorer, text, label, is_order):
            by_subject.setdefault(label.split()[1], label)
    found = [*by_subject.values(), *_changes_to_a_plan(scorer, text)]
    return list(dict.fromkeys(found)) or _corrections(scorer, text)


def news(text: str, past: Past) -> list[str]:
    """Tried last: "the key is with Tom now". The command declines unless that changes one memory."""
    if PASSED_ON.match(text) or len(text) > LONGEST or labels.is_question(text) or labels.is_order(text):
        return []
    is_about_another_card = bare_value(text) and past.card.get("kind") not in ("remembered", "memory")
    return [] if is_about_another_card else ["change notes change"]


def _corrections(scorer: Scorer, text: str) -> list[str]:
    """ "The taxi was 25 actually" reads like a search. Each of these declines unless it has such a record."""
    if not edits.is_correction(text) or labels.is_question(text) or labels.is_hearsay(text):
        return []
    return [label for label in scorer.scores(text) if label in CORRECTABLE]


def _changes_to_a_plan(scorer: Scorer, text: str) -> list[str]:
    """A title may be about anything, so the classifier cannot know that "cancel pottery" is about the schedule."""
    if (verb := edits.verb_of(text)) in (None, "add"):
        return []
    tables = scorer.reader.tables
    # In "can't do Friday for the barber, make it Monday", the order itself names nothing.
    named = _naming_words(scorer, edits.order_clause(text))
    titles = [" ".join(named)] if named else _naming_words(scorer, text)[:MOST_LOOKED_UP]
    lists = [tables.load(dataset) for dataset in tables.datasets.values() if dataset.area == "schedule"]
    is_planned = any(rows.search(title).any() for rows in lists if rows.search for title in titles)
    return [f"change schedule {verb}"] if is_planned else []


def _naming_words(scorer: Scorer, text: str) -> list[str]:
    times = [phrase.where for phrase in timephrases.find_all(text, scorer.context.now, "future")]
    return left_over(text, [*edits.wording(text), *times, *ENGLISH.find(text, "edits.unchanged")])


def _only_asks(scorer: Scorer, text: str) -> bool:
    if labels.is_question(text) or asides.ends_in_a_question(text):
        return True
    if labels.asks_to_see(text) or scorer.best(text)[0] == TALK_LABEL:
        return True
    return not scorer.recognised(text) and candidates.asks_tersely(scorer, text)


def _ruled_out(text: str) -> set[str]:
    ruled_out = set(labels.LOGS if labels.is_hearsay(text) or stance.not_yet(text) else ())
    if stance.time_to_spare(text):
        ruled_out.add(WORKOUT)
    if FROM_A_DAY.search(text):
        ruled_out.add(PLAN)
    if stance.seeks_help(text):
        ruled_out |= BACKGROUND
    return ruled_out


def _needed(scorer: Scorer, text: str, label: str, is_order: bool) -> float:
    """A command that needs an existing record declines where none fits, so an order may try several."""
    best, top = scorer.best(text)
    leads = best.startswith("change")
    usual = max(LEAST, top - (BEHIND_A_CHANGE if leads else BEHIND_ANOTHER))
    has_a_verb = is_order or (leads and any(map(stance.request, clauses(text))))
    if not has_a_verb or best == TALK_LABEL:
        return usual
    return {"add": LEAST, "undo": usual}.get(label.split()[2], WORTH_TRYING)
