"""Sets, changes and removes a saving goal."""

from datetime import date

from core import wording
from core.cards import Answer
from core.errors import BLANK
from core.language import edits, stance, timephrases
from core.language.quantities import find_quantities
from core.language.spans import blanked, left_over
from core.query import days_of
from features.money.logic.words import WORDS
from features.money.services import saving
from features.money.services.asking import time_in
from features.shared import goals
from features.shared.commands import Instruction, ask, done
from features.shared.context import Context

NAME_WORDS = 4


def run(context: Context, instruction: Instruction) -> Answer | None:
    """The words that are left once the amount and the date are taken are the goal's name."""
    text, profile = instruction.text, context.profile
    when = time_in(context, text, "future")
    rest = blanked(text, [when.where] if when else [])
    quantities = find_quantities(rest, ["money"])
    amounts = [one for one in quantities if one.dimension in ("money", "number")]
    priced = any(
        one.dimension == "money" and one.unit and not rest[one.where].endswith(("k", "pounds")) for one in amounts
    )
    if len(amounts) < len(quantities) or not (priced or WORDS.has(text, "goals.saving")) or stance.long_past(text):
        return None
    used = [*(one.where for one in amounts), *WORDS.find(rest, "goals.saving", "goals.plain"), *edits.wording(rest)]
    words = left_over(rest, used)
    name = wording.shorten(" ".join(words), 80)
    name = name[:1].upper() + name[1:]
    if instruction.verb == "remove":
        return _remove(context, name)
    if WORDS.has(text, "goals.rate") or len(amounts) > 1 or len(words) > NAME_WORDS:
        return ask(
            "How much do you want to have saved in all, and by when? For example: “save 2,000 for a bike by June”."
        )
    if not amounts or amounts[0].currency(profile.currency) != profile.currency or amounts[0].value <= 0:
        phrase = f" by {_last_day(when)}" if when else ""
        return ask(
            f"How much do you want to save, in {profile.currency}?", f"set a goal to save {BLANK} {name}{phrase}"
        )
    if when and _last_day(when) < context.today:
        return ask(f"{wording.day(_last_day(when))} has passed. By when?", f"save {amounts[0].value} {name} by {BLANK}")
    return saving.set_saving_goal(context, amounts[0].value, _last_day(when) if when else None, name)


def _last_day(when: timephrases.Phrase) -> date:
    return days_of(when.span)[1]


def _remove(context: Context, name: str) -> Answer:
    found = [goal for goal in goals.all_goals(context, saving.SAVING.name) if name.casefold() in goal.name.casefold()]
    if len(found) != 1:
        return ask("Which saving goal do you mean?" if found else "You have no such saving goal.", actions=[saving.SEE])
    goals.remove_goal(context, found[0].id)
    return done("money", "Removed the saving goal.")
