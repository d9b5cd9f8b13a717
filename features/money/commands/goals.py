"""Sets, changes and removes a saving goal."""

from datetime import date
from decimal import Decimal

from core import wording
from core.cards import Answer
from core.errors import BLANK
from core.language import edits, stance, timephrases
from core.language.clauses import find_clauses
from core.language.folding import words_of
from core.language.quantities import Quantity, find_quantities
from core.language.spans import blanked, left_over
from core.query import days_of
from features.money.logic.words import WORDS
from features.money.services import saving
from features.money.services.asking import time_in
from features.shared import goals
from features.shared.commands import Instruction, ask, done
from features.shared.context import Context
from features.shared.goals import Goal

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
    used = [*(one.where for one in amounts), *WORDS.find(rest, "goals.saving", "goals.plain"), *edits.wording(rest)]
    used += WORDS.find(rest, "goals.had", "goals.added")
    words = left_over(rest, used)
    name = wording.shorten(" ".join(words), 80)
    name = name[:1].upper() + name[1:]
    goal = _meant(context, name)
    is_money = priced or WORDS.has(text, "goals.saving", "goals.pot") or (name and goal)
    if len(amounts) < len(quantities) or not is_money or stance.long_past(text):
        return None
    if instruction.verb == "remove":
        return _remove(context, name)
    had = [one for one in amounts if _is_had(rest, one)]
    amounts = [one for one in amounts if one not in had]
    if any(one.currency(profile.currency) != profile.currency for one in had):
        return ask(f"Goals are in {profile.currency}. How much is that?")
    if len(had) == 1 and not amounts:
        return _state_saved(context, name, had[0].value)
    if amounts and goal and WORDS.has(text, "goals.added") and not WORDS.has(text, "goals.new"):
        return _ask_for_the_total(context, goal)
    if WORDS.has(text, "goals.rate") or len(amounts) > 1 or len(had) > 1 or len(words) > NAME_WORDS:
        return ask(
            "How much do you want to have saved in all, and by when? For example: “save 2,000 for a bike by June”."
        )
    if goal and name and when and not amounts and _last_day(when) >= context.today:
        return saving.set_saving_goal(context, goal.target.amount, _last_day(when), goal.name)
    if not amounts or amounts[0].currency(profile.currency) != profile.currency or amounts[0].value <= 0:
        phrase = f" by {_last_day(when)}" if when else ""
        return ask(
            f"How much do you want to save, in {profile.currency}?", f"set a goal to save {BLANK} {name}{phrase}"
        )
    if when and _last_day(when) < context.today:
        return ask(f"{wording.day(_last_day(when))} has passed. By when?", f"save {amounts[0].value} {name} by {BLANK}")
    by, saved = _last_day(when) if when else None, had[0].value if had else None
    if goal and "change" in (instruction.verb, edits.verb_of(text)):
        name = goal.name
    return saving.set_saving_goal(context, amounts[0].value, by, name, saved)


def _is_had(text: str, amount: Quantity) -> bool:
    """Whether it is what has been saved already, and no target."""
    clause = next((text[at] for at in find_clauses(text) if at.start <= amount.where.start < at.stop), text)
    return WORDS.has(clause, "goals.had") and not WORDS.has(clause, "goals.wanted")


def _named(context: Context, name: str) -> list[Goal[saving.SavingTarget]]:
    """All the saving goals, if there is no name. The "car fund" is the goal called "Car"."""
    words = set(words_of(name)) - set(WORDS.phrases("goals.pot"))
    listed = goals.all_goals(context, saving.SAVING.name)
    same = [goal for goal in listed if name and goal.name.casefold() == name.casefold()]
    return same or [goal for goal in listed if words <= set(words_of(goal.name))]


def _meant(context: Context, name: str) -> Goal[saving.SavingTarget] | None:
    found = _named(context, name)
    return found[0] if len(found) == 1 else None


def _ask_for_the_total(context: Context, goal: Goal[saving.SavingTarget]) -> Answer:
    """A sum that was put aside may be in the statements too, so it cannot just be added."""
    so_far = goals.progress_of(context, goal).headline.split(". ")[0]
    question = f"That goal has {so_far}, counting the transfers in your statements. How much is there in all now?"
    return ask(question, f"I have already saved {BLANK} for {goal.name or 'my goal'}")


def _state_saved(context: Context, name: str, saved: Decimal) -> Answer:
    if goal := _meant(context, name):
        return saving.set_saving_goal(context, goal.target.amount, name=goal.name, saved=saved)
    if _named(context, name):
        return ask("Which saving goal is that for?", f"I have already saved {saved} for {BLANK}")
    return ask(
        "How much do you want to have saved in all?", f"set a goal to save {BLANK} {name}, I already have {saved}"
    )


def _last_day(when: timephrases.Phrase) -> date:
    return days_of(when.span)[1]


def _remove(context: Context, name: str) -> Answer:
    found = _named(context, name)
    if len(found) != 1:
        return ask("Which saving goal do you mean?" if found else "You have no such saving goal.", actions=[saving.SEE])
    goals.remove_goal(context, found[0].id)
    return done("money", "Removed the saving goal.")
