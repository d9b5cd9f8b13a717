"""Allergies, diet and injury limits. They live in the profile, and only the user's confirmation lifts one."""

from collections.abc import Sequence
from typing import get_args

import memory
from features import wording
from features.cards import Action, Answer, Card, Item
from features.food import restrictions
from features.health.limits import states_limit
from features.recall import facts, limits, speech
from features.recall.limits import Field, Limit
from panels.life import Life

LABELS: dict[Field, str] = {"allergies": "Allergy", "diet": "Diet", "injury_limits": "Injury limit"}
LONGEST = 300


def held(life: Life) -> list[Limit]:
    return [Limit(field, value) for field in get_args(Field) for value in getattr(life.profile, field)]


def stated(sentence: str) -> list[Limit]:
    """The user's own, not those of someone they speak of."""
    if len(sentence) > LONGEST or limits.IMAGINED.search(sentence) or speech.asks(sentence):
        return []
    found = limits.food_limits(sentence)
    if not found and not limits.takes_back(sentence) and not facts.of_another(sentence) and states_limit(sentence):
        return [Limit("injury_limits", sentence.rstrip(".! "))]
    return found


def is_understood(limit: Limit) -> bool:
    """False for "allergic to Mondays", and for "my legs are sore"."""
    if limit.field == "injury_limits":
        return limits.rules_out(limit.value)
    rules = restrictions.rules(*(([limit.value], []) if limit.field == "allergies" else ([], [limit.value])))
    return all(rule.understood for rule in rules)


def add(life: Life, wanted: Sequence[Limit]) -> list[Limit]:
    """Returns those that were new."""
    with life.workspace.exclusive():
        known = {(limit.field, limit.value.casefold()) for limit in held(life)}
        new = [limit for limit in dict.fromkeys(wanted) if (limit.field, limit.value.casefold()) not in known]
        for limit in new:
            memory.update_profile(life.workspace, **{limit.field: [*getattr(life.profile, limit.field), limit.value]})
    return new


def lift(life: Life, limit: Limit) -> None:
    with life.workspace.exclusive():
        left = [value for value in getattr(life.profile, limit.field) if value.casefold() != limit.value.casefold()]
        memory.update_profile(life.workspace, **{limit.field: left})


def describe(limit: Limit) -> str:
    return f"{LABELS[limit.field].lower()}: {limit.value}"


def promise(heeded: Sequence[Limit]) -> str:
    listed = wording.listing([f"“{limit.value}”" for limit in heeded])
    places = wording.listing(sorted({limit.field.replace("_", " ") for limit in heeded}))
    return f"I'll heed this everywhere: {listed}, in your profile under {places}."


def confirm_lifting(named: Sequence[Limit], forget: bool) -> Answer:
    def item(limit: Limit) -> Item:
        body = {"field": limit.field, "value": limit.value, "forget": forget}
        return Item(
            limit.value, badge=LABELS[limit.field], actions=[Action("Yes, lift it", "POST", "/api/limits/lift", body)]
        )

    headline = "That would lift a limit that keeps your food or training safe. It stays until you confirm."
    return Answer(Card("confirm", headline, [item(limit) for limit in named]))
