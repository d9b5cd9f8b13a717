"""The plan for the coming days, from the log, the goals, the limits and the calendar."""

from collections.abc import Sequence
from datetime import date, datetime, time
from itertools import islice
from typing import Any

from core import wording
from core.cards import Action, Answer, Card, Item
from core.query import Span
from features.health.logic import pattern, plan
from features.health.logic.activities import ACTIVITIES, spoken_in
from features.health.logic.concerns import Concern, rules_on
from features.health.logic.entry import SET_FIELDS
from features.health.logic.goals import race_km_in
from features.health.logic.pattern import DAY
from features.health.logic.plan import DayPlan
from features.health.logic.sessions import Session
from features.health.logic.situation import Race, TrainingState
from features.health.logic.units import Units, duration
from features.health.services import history, injuries, limits
from features.health.sql import routines
from features.shared.context import Context
from features.shared.goals import all_goals

MOST_DAYS = 366
DAY_STARTS, DAY_ENDS = time(6), time(22)
CHANGING_MINUTES = 30
"""Of a gap in the calendar, this much goes to getting there, changing and washing."""


def _free_minutes(context: Context, first: date, days: int) -> dict[date, int]:
    """An event that is itself the training takes no time from it."""
    midnight = datetime.combine(first, time())
    events = context.machine.areas.busy_times(context, Span(midnight, midnight + days * DAY))
    busy: dict[date, list[tuple[datetime, datetime]]] = {}
    for event in events:
        if not spoken_in(event.title):
            for offset in range(min(days, (event.end.date() - max(first, event.start.date())).days + 1)):
                busy.setdefault(max(first, event.start.date()) + offset * DAY, []).append((event.start, event.end))
    free = {}
    for day, spans in busy.items():
        since, end, longest = datetime.combine(day, DAY_STARTS), datetime.combine(day, DAY_ENDS), 0.0
        for start, stop in [*spans, (end, end)]:
            longest = max(longest, (min(start, end) - since).total_seconds() / 60)
            since = max(since, stop)
        free[day] = max(0, int(longest) - CHANGING_MINUTES)
    return free


def state_on(context: Context, day: date, concerns: Sequence[Concern], days: int = 1) -> TrainingState:
    """With the calendar of `days` days from then."""
    profile, aims = context.profile, all_goals(context, "race", "lift")
    races = [Race(goal.target.distance_km, goal.date) for goal in aims if goal.kind == "race"]
    if km := race_km_in(profile.goals):
        races.append(Race(km))
    lifts = [goal for goal in aims if goal.kind == "lift" and (not goal.date or goal.date >= day)]
    slept = [one.value for one in history.readings(context)[-20:] if one.kind == "sleep" and one.date == day]
    with context.workspace.read() as db:
        own_routines = routines.listed(db)
    return TrainingState(
        log=pattern.between(history.log(context), date.min, day),
        day=day,
        rules=rules_on(day, concerns),
        goals=profile.goals,
        per_week=history.per_week(context),
        units=history.units(context),
        sleep=sum(slept) if slept else None,
        races=races,
        goal_lifts=[goal.target.exercise for goal in lifts],
        own_routines=own_routines,
        free=_free_minutes(context, day, days),
    )


def coming(context: Context, days: int, concerns: Sequence[Concern]) -> list[tuple[TrainingState, DayPlan]]:
    """From tomorrow on."""
    state = state_on(context, context.today + DAY, concerns, days)
    return list(islice(plan.programme(state, lambda day: rules_on(day, concerns)), days))


def summary(session: Session, units: Units) -> str:
    noun = ACTIVITIES[session.type].noun
    if session.moves:
        muscles = list(dict.fromkeys(move.exercise.muscle for move in session.moves if move.exercise.muscle))
        what = f"light {noun}" if session.effort < 5 else noun
        return f"{what}{f' for {wording.listing(muscles)}' if muscles else ''}, about {duration(session.minutes)}"
    if session.kind and session.km:
        what = "race" if session.kind == "race" else f"{session.kind} run"
        return f"{what}, {units.distance(session.km)}, about {duration(session.minutes)}"
    far = f", about {units.distance(session.km)}" if session.km else ""
    return f"{'easy' if session.effort < 5 else 'steady'} {noun}, {duration(session.minutes)}{far}"


def as_workout(session: Session) -> dict[str, Any]:
    """In the shape that `POST /api/workouts` takes."""
    return {
        "type": session.type,
        "minutes": session.minutes,
        "distance_km": session.km and round(session.km, 4),
        "effort": session.effort,
        "sets": [dict(zip(SET_FIELDS, one, strict=True)) for move in session.moves for one in move.all_sets],
    }


def as_days(context: Context, days: int) -> list[dict[str, Any]]:
    rest: dict[str, Any] = {"type": "rest", "minutes": None, "distance_km": None, "effort": None, "sets": []}
    return [
        {
            "date": state.day,
            **(as_workout(planned.session) if planned.session else rest),
            "kind": planned.session.kind if planned.session else "",
            "summary": summary(planned.session, state.units) if planned.session else "rest",
            "reasons": planned.reasons,
        }
        for state, planned in coming(context, days, injuries.concerns(context))
    ]


def show(context: Context, first: date | None = None, last: date | None = None) -> Answer:
    """Both days are included. With none, it is the next seven."""
    first = max(first or context.today, context.today + DAY)
    last = last if last and last >= first else first + 6 * DAY
    concerns = injuries.concerns(context)
    ahead = coming(context, min(MOST_DAYS, (last - context.today).days), concerns)
    sessions = [(state, planned.session) for state, planned in ahead if planned.session and state.day >= first]
    span = f"from {wording.day(first)} to {wording.day(last)}" if last > first else f"on {wording.day(first)}"
    km = sum(session.km or 0 for _, session in sessions if session.type == "run")
    units = history.units(context)
    running = f", with {units.distance(km)} of running" if km else ""
    headline = f"Your plan has {wording.count(len(sessions), 'session')} {span}{running}."
    if long_run := next(((state, one) for state, one in sessions if one.kind == "long"), None):
        headline += f" The next long run is {units.distance(long_run[1].km or 0)} on {long_run[0].day:%A}."
    items = [limits.as_item(context, one) for one in concerns]
    items += [Item(f"{state.day:%A}, {wording.day(state.day)}", summary(one, units)) for state, one in sessions[:28]]
    opening = [Action("Open the plan", href="#health/plan")]
    return Answer(
        Card("training_plan", headline, items, actions=opening, sources=limits.sources_of(concerns)), "health"
    )
