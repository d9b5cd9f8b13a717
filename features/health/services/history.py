"""The training log in memory. After a write, only the workouts that changed are read again."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date

from core.cards import Covers
from core.db.workspace import Workspace
from features.health.logic.analysis import Trained, UnitAnswers, analyse
from features.health.logic.exercises import Exercise
from features.health.logic.pattern import between, usual_per_week
from features.health.logic.records import BodyReading
from features.health.logic.units import Units
from features.health.sql import workouts
from features.health.subjects import HealthSubject
from features.shared.context import Context
from features.shared.goals import all_goals

STARTING_PER_WEEK, FEWEST_PER_WEEK = 3, 2


@dataclass
class _Loaded:
    answers: UnitAnswers = field(default_factory=dict)
    by_stamp: dict[tuple[int, int], Trained] = field(default_factory=dict)


def log_of(workspace: Workspace) -> Sequence[Trained]:
    """Oldest first."""

    def load() -> list[Trained]:
        loaded = workspace.cached("workouts loaded", [], _Loaded)
        with workspace.read() as db:
            answers, stamps = workouts.units(db), workouts.stamps(db)
            kept = loaded.by_stamp if answers == loaded.answers else {}
            changed = workouts.with_ids(db, [key[0] for key in stamps if key not in kept])
        known: dict[str, Exercise] = {}
        fresh = {workout.id: analyse(workout, answers, known) for workout in changed}
        current = {key: trained for key in stamps if (trained := kept.get(key) or fresh.get(key[0]))}
        loaded.answers, loaded.by_stamp = answers, current
        return list(current.values())

    return workspace.cached("workouts", [HealthSubject.WORKOUTS], load)


def log(context: Context) -> Sequence[Trained]:
    return log_of(context.workspace)


def readings(context: Context) -> Sequence[BodyReading]:
    def load() -> list[BodyReading]:
        with context.workspace.read() as db:
            return workouts.readings(db)

    return context.workspace.cached("body readings", [HealthSubject.WORKOUTS], load)


def units(context: Context) -> Units:
    return Units(context.profile.units == "imperial")


def covers(context: Context) -> Covers | None:
    trained = log(context)
    return Covers(trained[0].day, trained[-1].day) if trained else None


def training_days(context: Context) -> dict[date, list[str]]:
    """The type of each workout, by day."""
    days: dict[date, list[str]] = {}
    for trained in log(context):
        days.setdefault(trained.day, []).append(trained.workout.type)
    return days


def gym_days(context: Context) -> set[date]:
    """Days with the kinds of training that a gym is for, or with a workout that mentions one."""
    return {
        trained.day
        for trained in log(context)
        if trained.lifts
        or trained.workout.type in ("strength", "hiit", "cardio")
        or "gym" in f"{trained.workout.title} {trained.workout.note}".lower()
    }


def was_hard(context: Context, day: date) -> bool:
    return any(trained.hard for trained in between(log(context), day, day))


def exercise_names(context: Context) -> dict[str, str]:
    """Each exercise's latest name, by its key."""

    def gather() -> dict[str, str]:
        return {lift.exercise.key: lift.exercise.name for trained in log(context) for lift in trained.lifts}

    return context.workspace.cached("exercise names", [HealthSubject.WORKOUTS], gather)


def last_sets(context: Context) -> list[dict[str, object]]:
    """Each exercise as it was last done, for the form to start from."""
    latest = {lift.exercise.key: lift for trained in log(context) for lift in trained.lifts}
    return [
        {"exercise": lift.exercise.name, "count": len(lift.sets), "reps": lift.top.reps, "weight_kg": lift.top.kg}
        for lift in latest.values()
    ]


def chosen_per_week(context: Context) -> int | None:
    """A goal of keeping fit overrules the profile."""
    aims = [goal.target.workouts_per_week for goal in all_goals(context, "fitness")]
    return max(aims, default=context.profile.workouts_per_week)


def per_week(context: Context) -> int:
    """The user's own number, or else their usual week. A race needs at least as many as a newcomer gets."""
    if chosen := chosen_per_week(context):
        return chosen
    usual = usual_per_week(log(context), context.today) or STARTING_PER_WEEK
    has_race = any(goal.date and goal.date >= context.today for goal in all_goals(context, "race"))
    return max(usual, STARTING_PER_WEEK if has_race else FEWEST_PER_WEEK)
