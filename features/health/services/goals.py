"""The kinds of training goal, and their progress."""

from typing import Any

from features.health.logic import goals
from features.health.logic.exercises import identify
from features.health.logic.goals import FitnessTarget, LiftTarget, Outlook, RaceTarget
from features.health.services import history, overview
from features.shared.context import Context
from features.shared.goals import Goal, GoalKind, GoalProgress


def _progress(outlook: Outlook) -> GoalProgress:
    return GoalProgress(outlook.headline, outlook.share, outlook.on_track)


def _of_race(context: Context, goal: Goal[RaceTarget]) -> GoalProgress:
    day, log, units = goal.date or context.today, history.log(context), history.units(context)
    return _progress(goals.of_race(goal.target.distance_km, day, log, context.today, history.per_week(context), units))


def _of_lift(context: Context, goal: Goal[LiftTarget]) -> GoalProgress:
    lifts = overview.lifts_by_key(context).get(identify(goal.target.exercise).key, [])
    return _progress(goals.of_lift(goal.target, goal.date, lifts, context.today, history.units(context)))


def _of_fitness(context: Context, goal: Goal[FitnessTarget]) -> GoalProgress:
    return _progress(goals.of_fitness(goal.target, history.log(context), context.today))


KINDS: list[GoalKind[Any]] = [
    GoalKind("race", RaceTarget, _of_race, needs_date=True),
    GoalKind("lift", LiftTarget, _of_lift),
    GoalKind("fitness", FitnessTarget, _of_fitness),
]
