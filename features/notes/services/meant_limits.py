"""Allergies and diets that only their meaning shows. A sure one goes to the profile, and chat asks about the rest."""

from collections.abc import Sequence
from typing import NamedTuple

from core import wording
from core.cards import Action, Item
from core.db import notes
from core.db.jobs import Job
from core.language import speech, words
from features.kitchen import public as kitchen
from features.notes.logic.stated_limits import ProfileLimit, named_in
from features.notes.services import profile_limits
from features.shared.context import Context

ENTRY_JOB = "read entry for food limits"


class MeantLimits(NamedTuple):
    sure: Sequence[ProfileLimit] = ()
    doubtful: Sequence[ProfileLimit] = ()


def found_in(context: Context, text: str) -> MeantLimits:
    """Nothing where the rules have read a food limit, and none that the profile already speaks of."""
    if speech.asks_to_forget(text) or not (meant := kitchen.meant_restrictions(context, text)):
        return MeantLimits()
    if any(limit.field != "injury_limits" for limit in profile_limits.stated_or_premised(text)):
        return MeantLimits()
    held = [limit for limit in profile_limits.held(context) if limit.field != "injury_limits"]
    found = {
        ProfileLimit(restriction.field, restriction.value): is_sure
        for restriction, is_sure in meant
        if not any(named_in(restriction.value.removeprefix("no "), limit) for limit in held)
    }
    new = list(filter(profile_limits.is_understood, found))
    return MeantLimits([limit for limit in new if found[limit]], [limit for limit in new if not found[limit]])


def question(doubtful: Sequence[ProfileLimit]) -> Item:
    """About the first diet among them, or else about all of the foods."""
    if diet := next((one.value for one in doubtful if one.field == "diet" and not one.value.startswith("no ")), None):
        return Item(f"Should your dinners be {diet} from now on?", actions=[Action("Yes", message=f"I am {diet}")])
    names = [limit.value.removeprefix("no ") for limit in reversed(doubtful)]
    food = wording.listing(list({tuple(words.terms(name)): name for name in names}.values()))
    answers = [
        Action("Yes, I don't eat it", message=f"I don't eat {food}"),
        Action("Yes, it's an allergy", message=f"I am allergic to {food}"),
    ]
    return Item(f"Should your dinners leave out {food} from now on?", actions=answers)


def heed_entry(context: Context, job: Job) -> None:
    with context.workspace.read() as db:
        of_the_entry = notes.of_sources(db, [job.source])
    for note in of_the_entry:
        if note.kind == "entry":
            profile_limits.add(context, found_in(context, note.text).sure)
