"""Decides on a day's session, or on rest, and says why. The programme is that, day after day."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime, time

from core.wording import count, number
from features.health.logic import lifting, pattern, prescribe, running
from features.health.logic.activities import ACTIVITIES, spoken_in
from features.health.logic.analysis import Trained, analyse
from features.health.logic.injury_rules import InjuryRule
from features.health.logic.limit_words import WEEKDAYS
from features.health.logic.pattern import DAY
from features.health.logic.records import Workout
from features.health.logic.sessions import Session
from features.health.logic.situation import LIFTING_WEEKS, SHORT_SLEEP, TrainingState

GOAL_WORDS = {"run": r"marathon|\b\d+ ?k\b", "strength": r"strong|muscle|bulk|bench|squat|deadlift|pull.?up|push.?up"}
SHORTEST_MINUTES = 30
RACE_KM_FOR_A_REST_DAY = 7
ON_LEGS = ("run", "ride", "hike", "hiit", "sport")


@dataclass(frozen=True)
class DayPlan:
    """No session means rest. The first reason is the main one."""

    session: Session | None
    reasons: list[str] = field(default_factory=list)


def plan(situation: TrainingState) -> DayPlan:
    choices = _choices(situation)
    barred = [(activity, rule) for activity in choices if (rule := situation.barring([activity]))]
    obeyed = [f"No {ACTIVITIES[activity].noun}, since you said: “{rule.text}”" for activity, rule in barred][:2]
    if racing := _race_day(situation):
        return racing
    if reason := _reason_to_rest(situation):
        return DayPlan(None, [reason, *obeyed[:1]])
    for activity in choices:
        if situation.barring([activity]):
            continue
        caution = _reason_for_caution(situation, activity)
        if activity == "strength":
            session = lifting.next_session(situation, easy=bool(caution))
        elif activity == "run":
            session = running.next_run(situation, easy=bool(caution))
        else:
            session = prescribe.next_session(situation, activity, easy=bool(caution))
        if session:
            reasons = [*obeyed, caution or _reason_for_choice(situation, activity), *session.reasons]
            return DayPlan(session, [*reasons, *_load_in_words(situation)])
        if activity == "run" and choices == ["run", "walk"]:
            return DayPlan(None, ["You have run as far as the week allows. More would build up too fast."])
    return DayPlan(None, obeyed or ["Your muscles are still recovering."])


def programme(
    situation: TrainingState, rules_on: Callable[[date], Sequence[InjuryRule]] | None = None
) -> Iterator[tuple[TrainingState, DayPlan]]:
    """Without end, from the situation's day on. Each day takes those before it as done."""
    log = situation.log
    recent = list(pattern.last_days(log, log[-1].day, LIFTING_WEEKS * 7)) if log else []
    while True:
        planned = plan(situation)
        yield situation, planned
        if planned.session:
            recent = [*recent, as_done(planned.session, situation.day)]
        day = situation.day + DAY
        situation = replace(
            situation, log=recent, day=day, sleep=None, rules=rules_on(day) if rules_on else situation.rules
        )


def as_done(session: Session, day: date) -> Trained:
    sets = tuple(one for move in session.moves for one in move.all_sets)
    at = datetime.combine(day, time(12))
    return analyse(Workout(at, session.type, session.minutes, session.km, sets, session.effort, session.title), {}, {})


def _race_day(situation: TrainingState) -> DayPlan | None:
    """The race itself, the day before it, and the days after."""
    day, race = situation.day, situation.race
    for past in situation.races:
        since = (day - past.date).days if past.date else 0
        if 0 < since <= math.ceil(past.km / RACE_KM_FOR_A_REST_DAY) and _trained_on(situation, day - since * DAY):
            return DayPlan(None, ["Recover from your race."])
    if not race or not race.date or race.date - day > DAY or _trained_on(situation, day):
        return None
    if race.date > day:
        return DayPlan(None, ["Your race is the next day."])
    session = running.race_day(situation, race)
    rules = situation.rules_for(["run"])
    is_cut = situation.shortened("run", race.km, session.minutes / race.km)[0] < race.km
    against = situation.barring(["run"]) or next((r for r in rules if r.easy or (is_cut and (r.km or r.minutes))), None)
    if against:
        return DayPlan(None, [f"It is race day, but you said: “{against.text}”"])
    return DayPlan(session, ["It is race day.", *session.reasons])


def _trained_on(situation: TrainingState, day: date) -> bool:
    return bool(pattern.between(situation.sessions, day, day))


def _goal_for(situation: TrainingState, activity: str) -> str | None:
    if activity == "run" and situation.race and situation.race.date:
        return f"{situation.units.distance(round(situation.race.km, 1))} race"
    if activity == "strength" and situation.goal_lifts:
        return situation.goal_lifts[0]
    words = GOAL_WORDS.get(activity, "$^")
    return next(
        (goal for goal in situation.goals if activity in spoken_in(goal) or re.search(words, goal.lower())), None
    )


def _choices(situation: TrainingState) -> list[str]:
    """The activities that are most due come first. A walk is always the last resort."""
    done = Counter(trained.workout.type for trained in situation.sessions if trained.workout.type != "other")
    if situation.own_routines:
        done["strength"] += 1
    on_this_day = Counter(t.workout.type for t in situation.sessions if t.day.weekday() == situation.day.weekday())
    wanted = [name for name in ACTIVITIES if name != "other" and _goal_for(situation, name)]
    this_week = pattern.between(situation.sessions, pattern.monday(situation.day), situation.day)
    runs_left = min(3, situation.per_week) - sum("run" in trained.types for trained in this_week)
    is_short_of_runs = bool(situation.race and situation.race.date) and runs_left >= situation.per_week - len(this_week)

    def due(activity: str) -> float:
        share = done[activity] / max(1, done.total())
        since = situation.days_since([activity])
        overdue = min(2, (since if since is not None else 7) * max(share, 0.1) * situation.per_week / 7)
        habit = on_this_day[activity] / max(3, on_this_day.total())
        tired = activity in ON_LEGS and not situation.recovered("legs")
        weight = 0.4 * (activity in wanted) + 2 * (activity == "run" and is_short_of_runs)
        return overdue + share + 2 * habit + weight - tired - 0.5 * (since == 1)

    return list(dict.fromkeys([*sorted(dict.fromkeys([*done, *wanted]), key=due, reverse=True), "walk"]))


def _reason_to_rest(situation: TrainingState) -> str | None:
    day, goal, sessions = situation.day, situation.per_week, situation.sessions
    if _trained_on(situation, day):
        return "You already have a workout logged for the day."
    if situation.free_minutes < SHORTEST_MINUTES:
        return "Your calendar leaves no room that day."
    in_a_row = pattern.days_in_a_row(sessions, day - DAY)
    if in_a_row and situation.starting:
        return "While you are starting out, leave a day between sessions."
    if in_a_row >= min(6, max(3, goal - 1)):
        return f"You have trained {in_a_row} days in a row."
    if in_a_row and situation.load.trend == "spike":
        return f"Your last 7 days were {number(situation.load.ratio or 0)} times your usual load."
    if in_a_row and pattern.days_in_a_row([trained for trained in sessions if trained.hard], day - DAY) >= 2:
        return "Your last two days were both hard."
    done = len(pattern.between(sessions, pattern.monday(day), day))
    if done >= goal:
        return f"You have met your goal of {count(goal, 'workout')} for the week."
    usual = pattern.usual_days(sessions, day - DAY)
    if in_a_row and day.weekday() not in usual and 2 * (goal - done) <= 7 - day.weekday():
        return "You trained the day before, and the week has room to spread your workouts out."
    to_come = sum(weekday > day.weekday() for weekday in usual)
    if (
        usual
        and not situation.starting
        and day.weekday() not in usual
        and done + to_come >= goal
        and situation.days_away < 4
    ):
        return f"You usually rest on {WEEKDAYS[day.weekday()].title()}s, and your usual days will still meet your goal."
    return None


def _reason_for_caution(situation: TrainingState, activity: str) -> str | None:
    if rule := next((rule for rule in situation.rules_for([activity]) if rule.easy), None):
        return f"It is kept easy, since you said: “{rule.text}”"
    if situation.starting:
        away = situation.days_away
        return f"It has been {away:,} days, so ease back in." if away > 7 else "You are just starting, so keep it easy."
    if situation.load.trend == "spike":
        return "Your load has jumped, so keep it easy."
    if situation.sleep is not None and situation.sleep < SHORT_SLEEP:
        return f"You slept {number(situation.sleep)} hours, so keep it easy."
    if activity in ON_LEGS and not situation.recovered("legs"):
        return "Your legs are still recovering, so keep it easy."
    if activity != "strength" and any(trained.hard for trained in pattern.last_days(situation.log, situation.day, 2)):
        return "The day before was hard, so keep it easy."
    return None


def _reason_for_choice(situation: TrainingState, activity: str) -> str:
    noun, weekday = ACTIVITIES[activity].noun, situation.day.weekday()
    on_this_day = sum(t.workout.type == activity and t.day.weekday() == weekday for t in situation.sessions)
    since, goal = situation.days_since([activity]), _goal_for(situation, activity)
    reasons = [
        f"{WEEKDAYS[weekday].title()} is your usual day for a {noun}." if on_this_day >= 3 else "",
        f"Your last {noun} was {count(since, 'day')} before." if since and on_this_day < 3 else "",
        f"It serves your goal “{goal}”." if goal else "",
    ]
    return " ".join(filter(None, reasons)) or f"A {noun} keeps you moving while the rest recovers."


def _load_in_words(situation: TrainingState) -> list[str]:
    ratio = situation.load.ratio
    return [f"Your last 7 days were {ratio:.0%} of your usual load."] if ratio and not situation.starting else []
