"""Sets a race or a lift as a goal."""

import re
from collections.abc import Mapping
from datetime import date, timedelta

from core.cards import Answer
from core.errors import BLANK, Unclear
from core.language import edits, stance, timephrases
from core.language.negation import find_negations
from core.language.quantities import find_quantities
from core.language.spans import blanked, left_over
from core.language.timephrases import Phrase
from features.health.logic.lines.lifts import exercise_named
from features.health.logic.lines.pieces import WORDS, Piece
from features.health.services import history
from features.shared import goals
from features.shared.commands import Instruction, confirm, done
from features.shared.context import Context

_A_HALF = re.compile(r"\ba half\b(?![ -]marathon)", re.IGNORECASE)


def set_race(context: Context, instruction: Instruction) -> Answer | None:
    rest, when = _without_time(context, instruction)
    text = Piece(_A_HALF.sub("a half marathon", rest)).text
    # A hoped-for time is no part of the goal, so it is left over, and the user is asked.
    found = [one for one in find_quantities(text) if one.dimension not in ("duration", "number")]
    if [one.dimension for one in found] != ["distance"] or WORDS.has(text, "goals.false"):
        return None
    if not when or when.span.end - when.span.start > timedelta(days=2):
        raise Unclear("On which day is the race?", f"set a goal to race {found[0].standard:g} km on {BLANK}")
    if left_over(text, [found[0].where, *edits.wording(text), *WORDS.find(text, "goals.plain")]):
        distance = history.units(context).distance(found[0].standard)
        confirm(instruction, f"Should I set a race of {distance} as your goal?", "Yes, set it")
    return _set(context, "race", {"distance_km": found[0].standard}, when.span.start.date())


def set_lift(context: Context, instruction: Instruction) -> Answer | None:
    text, when = _without_time(context, instruction)
    found = find_quantities(text, ["mass"])
    if len(found) != 1 or found[0].dimension not in ("mass", "number"):
        return None
    words = left_over(text, [found[0].where, *edits.wording(text), *WORDS.find(text, "goals.plain")])
    if not (exercise := exercise_named(" ".join(words))):
        return None
    if not (when or WORDS.has(text, "goals.named")):
        confirm(instruction, f"Should I set this as your goal for {exercise}?", "Yes, set it")
    kg = found[0].standard * (1 if found[0].unit else history.units(context).kg)
    day = (when.span.end - timedelta(minutes=1)).date() if when else None  # "by June" is by its end
    return _set(context, "lift", {"exercise": exercise, "weight_kg": round(kg, 2)}, day)


def _without_time(context: Context, instruction: Instruction) -> tuple[str, Phrase | None]:
    """Nothing, for words that set no goal of the user's."""
    text = instruction.text
    if instruction.verb != "add" or find_negations(text) or stance.someone_else(text) or stance.long_past(text):
        return "", None
    timephrases.check(text, context.now, "future")
    when = timephrases.find(text, context.now, "future", southern=context.profile.is_southern)
    return blanked(text, [when.where] if when else []), when


def _set(context: Context, kind: str, target: Mapping[str, object], day: date | None) -> Answer:
    goal = goals.add_goal(context, kind, {**target, "date": day})
    return done("health", f"Goal set. {goals.progress_of(context, goal).headline}", [f"goal:{goal.id}"])
