"""What the next session's card leaves unsaid: the calendar around it, the goal that it serves, and the week."""

from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from typing import Any

from core import wording
from core.cards import Answer
from core.language.words import terms
from core.query import Span
from features.health.logic.activities import ACTIVITIES
from features.health.services import history
from features.schedule import public as schedule
from features.shared.advice import Advice, Bearing, Connection, quoted
from features.shared.context import Context
from features.shared.goals import all_goals

TRAINING = frozenset(terms("gym workout training"))


def of_session(context: Context, answer: Answer) -> Iterator[Connection]:
    day, session = answer.card.data.get("day"), answer.card.data.get("session")
    if not day:
        return
    if not session:
        yield from _week_so_far(context)
        return
    # Other cards borrow these, so each names the session's day.
    noun, when = ACTIVITIES[session["type"]].noun, wording.near_day(day, context.today)
    yield from _calendar(context, day, noun)
    yield from _race(context, session["type"], when)
    yield from _lift(context, session["sets"], when)
    yield from _week_with(context, day, f"{noun} {when}")


def _calendar(context: Context, day: date, noun: str) -> Iterator[Connection]:
    """The day's longest event that is still to come. One that is itself the training is no clash."""
    midnight, own_words = datetime.combine(day, time()), TRAINING | set(terms(noun))
    events = [
        one
        for one in schedule.between(context, Span(midnight, midnight + schedule.DAY))
        if one.takes_time and one.start >= max(midnight, context.now) and not own_words & set(terms(one.plan.title))
    ]
    if events:
        event = max(events, key=lambda one: one.end - one.start)
        title, when = quoted(event.plan.title, "an event"), wording.near_day(day, context.today)
        text = f"You have {title} {when} at {wording.short_clock(event.start)}, so plan your {noun} around it."
        yield Connection(Bearing.CLASH, text, source=f"plan:{event.plan.id}")


def _race(context: Context, activity: str, when: str) -> Iterator[Connection]:
    races = [goal for goal in all_goals(context, "race") if goal.date and goal.date > context.today]
    if activity == "run" and races and (race_day := races[0].date):
        days = (race_day - context.today).days
        left = wording.count(days, "day") if days < 21 else f"about {round(days / 7)} weeks"
        text = f"Your run {when} builds toward {quoted(races[0].name, 'your race')}, which is in {left}."
        yield Connection(Bearing.GOAL, text, source=f"goal:{races[0].id}")


def _lift(context: Context, sets: list[dict[str, Any]], when: str) -> Iterator[Connection]:
    for goal in all_goals(context, "lift"):
        wanted = terms(goal.target.exercise)
        loads = [one["weight_kg"] for one in sets if one["weight_kg"] and terms(one["exercise"]) == wanted]
        if loads and (share := round(100 * max(loads) / float(goal.target.weight_kg))) < 100:
            text = f"Your top set of {goal.target.exercise.lower()} {when} would be {share}% of your goal."
            yield Connection(Bearing.GOAL, text, source=f"goal:{goal.id}")
            return


def _week_with(context: Context, day: date, session: str) -> Iterator[Connection]:
    """Names the seven days that it counts, since "this week" would be another count."""
    if done := _workouts_in_week_to(context, day):
        aim = history.per_week(context)
        if done + 1 == aim:
            text = f"Your {session} would meet your goal of {aim} workouts a week."
        else:
            text = f"Your {session} would make {done + 1} workouts in 7 days against a goal of {aim}."
        yield Connection(Bearing.FIT, text)


def _week_so_far(context: Context) -> Iterator[Connection]:
    if done := _workouts_in_week_to(context, context.today):
        aim = history.per_week(context)
        text = f"You did {wording.count(done, 'workout')} in the last 7 days against a goal of {aim}."
        yield Connection(Bearing.FIT, text)


def _workouts_in_week_to(context: Context, last: date) -> int:
    first = last - timedelta(days=6)
    return sum(len(kinds) for day, kinds in history.training_days(context).items() if first <= day <= last)


ADVICE = Advice({"session": of_session}, "training, injuries and recovery")
