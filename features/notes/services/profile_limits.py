"""Allergies, diet and injury limits. They live in the profile, and only the user's confirmation lifts one."""

from collections.abc import Sequence
from typing import get_args

import memory
from core import wording
from core.cards import Action, Answer, Card, Item
from core.language import speech, stance
from core.language.clauses import clauses
from core.language.words import sentences
from features.health import public as health
from features.kitchen import public as kitchen
from features.notes.logic import stated_limits
from features.notes.logic.stated_limits import LimitField, ProfileLimit
from features.shared.context import Context

LABELS: dict[LimitField, str] = {"allergies": "Allergy", "diet": "Diet", "injury_limits": "Injury limit"}
LONGEST = 300


def held(context: Context) -> list[ProfileLimit]:
    return [ProfileLimit(field, value) for field in get_args(LimitField) for value in getattr(context.profile, field)]


def stated(sentence: str) -> list[ProfileLimit]:
    """The user's own, not those of someone they speak of."""
    if len(sentence) > LONGEST or stated_limits.IMAGINED.search(sentence) or speech.asks(sentence):
        return []
    found = [ProfileLimit(limit.field, limit.value) for limit in kitchen.stated_restrictions(sentence)]
    if not found and health.states_limit(sentence):
        return [ProfileLimit("injury_limits", sentence.rstrip(".! "))]
    return found


def allergies_in_question(sentence: str) -> list[ProfileLimit]:
    """As in "I'm allergic to soy, what should I cook?", but not "am I allergic to soy?"."""
    if not speech.asks(sentence) or stated_limits.IMAGINED.search(sentence):
        return []
    return [limit for premise in speech.premises(sentence) for limit in stated(premise) if limit.field == "allergies"]


def stated_or_premised(text: str) -> list[ProfileLimit]:
    """In any of its sentences."""
    return [limit for sentence in sentences(text) for limit in stated(sentence) or allergies_in_question(sentence)]


def is_understood(limit: ProfileLimit) -> bool:
    """False for "allergic to Mondays"."""
    if limit.field == "injury_limits":
        return True
    rules = kitchen.rules(*(([limit.value], []) if limit.field == "allergies" else ([], [limit.value])))
    return all(rule.understood for rule in rules)


def add(context: Context, wanted: Sequence[ProfileLimit]) -> list[ProfileLimit]:
    """Returns those that were new."""
    with context.workspace.exclusive():
        known = {(limit.field, limit.value.casefold()) for limit in held(context)}
        new = [limit for limit in dict.fromkeys(wanted) if (limit.field, limit.value.casefold()) not in known]
        for limit in new:
            memory.update_profile(
                context.workspace, **{limit.field: [*getattr(context.profile, limit.field), limit.value]}
            )
    return new


def heed_injuries(context: Context, message: str) -> None:
    """For a chat message, which is read by meaning. Health reads the journal and the notes where they are."""
    if not stated_limits.ASKS_OF_A_TREATMENT.fullmatch(message):
        health.heed_limits(context, message)


def without_injuries(context: Context, message: str) -> str:
    """What is left to answer, once the clauses that state an injury have been heeded."""
    heeded = [clause.casefold() for text in context.profile.injury_limits for clause in clauses(text)]
    said = clauses(message)
    rest = [clause for clause in said if stance.question(clause) or clause.casefold() not in heeded]
    return ", ".join(rest) if 0 < len(rest) < len(said) else message


def lift_in_words(context: Context, text: str) -> Answer | None:
    """An injury that is said to be over is lifted at once, with an Undo."""
    return health.lift_in_words(context, text)


def lift(context: Context, limit: ProfileLimit) -> None:
    with context.workspace.exclusive():
        left = [value for value in getattr(context.profile, limit.field) if value.casefold() != limit.value.casefold()]
        memory.update_profile(context.workspace, **{limit.field: left})


def describe(limit: ProfileLimit) -> str:
    return f"{LABELS[limit.field].lower()}: {limit.value}"


def promise(context: Context, heeded: Sequence[ProfileLimit]) -> str:
    listed = wording.listing([f"“{limit.value}”" for limit in heeded])
    places = wording.listing(sorted({limit.field.replace("_", " ") for limit in heeded}))
    advice = health.urgent_advice(context, [limit.value for limit in heeded])
    return f"{advice} I'll heed this everywhere: {listed}, in your profile under {places}.".lstrip()


def confirm_lifting(named: Sequence[ProfileLimit], forget: bool) -> Answer:
    def item(limit: ProfileLimit) -> Item:
        body = {"field": limit.field, "value": limit.value, "forget": forget}
        return Item(
            limit.value, badge=LABELS[limit.field], actions=[Action("Yes, lift it", "POST", "/api/limits/lift", body)]
        )

    headline = "That would lift a limit that keeps your food or training safe. It stays until you confirm."
    return Answer(Card("confirm", headline, [item(limit) for limit in named]))
