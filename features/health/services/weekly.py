"""How a week stands against the number of workouts that the user aims for."""

from core import wording
from core.cards import Action, Answer, Card
from core.language import timephrases
from features.health.logic import pattern
from features.health.logic.lines.pieces import WORDS
from features.health.logic.pattern import DAY, WEEK
from features.health.services import history
from features.shared.context import Context


def progress(context: Context, text: str) -> Answer | None:
    """None unless the text asks about that, for one week."""
    if not _is_asked(text):
        return None
    when = timephrases.find(text, context.now, "past")
    if when and when.span.end - when.span.start > WEEK:
        return None
    this_monday = pattern.monday(context.today)
    monday = min(this_monday, pattern.monday(when.span.start.date())) if when else this_monday
    aim, done = history.per_week(context), len(pattern.between(history.log(context), monday, monday + 6 * DAY))
    week = "this week" if monday == this_monday else f"in the week from {wording.day(monday)}"
    if done >= aim:
        verdict = f"which meets your goal of {aim}"
    elif monday == this_monday:
        days_left = wording.count(7 - context.today.weekday(), "day")
        verdict = f"and your goal is {aim}. That leaves {aim - done} to do in {days_left}"
    else:
        verdict = f"{aim - done} short of your goal of {aim}"
    headline = f"You did {wording.count(done, 'workout')} {week}, {verdict}."
    if history.chosen_per_week(context) is None:
        headline += " You have set no number, so the plan goes by your usual week."
    actions = [Action("Open the plan", href="#health/plan")]
    return Answer(Card("training", headline, covers=history.covers(context), actions=actions), "health")


def _is_asked(text: str) -> bool:
    if WORDS.has(text, "weekly.other_goals"):
        return False
    return WORDS.has(text, "weekly.named") or (
        WORDS.has(text, "weekly.workouts") and WORDS.has(text, "weekly.standing")
    )
