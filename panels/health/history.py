"""The training log in memory. After a write, only the workouts that changed are read again."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date

from features.cards import Covers
from features.health.analysis import Trained, UnitAnswers, analyse
from features.health.exercises import Exercise
from features.health.pattern import between
from features.health.records import BodyReading
from features.health.units import Units
from panels.life import Life
from store import workouts
from store.workspace import Workspace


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

    return workspace.cached("workouts", ["workouts"], load)


def log(life: Life) -> Sequence[Trained]:
    return log_of(life.workspace)


def readings(life: Life) -> Sequence[BodyReading]:
    def load() -> list[BodyReading]:
        with life.workspace.read() as db:
            return workouts.readings(db)

    return life.workspace.cached("body readings", ["workouts"], load)


def units(life: Life) -> Units:
    return Units(life.profile.units == "imperial")


def covers(life: Life) -> Covers | None:
    trained = log(life)
    return Covers(trained[0].day, trained[-1].day) if trained else None


def training_days(life: Life) -> dict[date, list[str]]:
    """The type of each workout, by day."""
    days: dict[date, list[str]] = {}
    for trained in log(life):
        days.setdefault(trained.day, []).append(trained.workout.type)
    return days


def gym_days(life: Life) -> set[date]:
    """Days with the kinds of training that a gym is for, or with a workout that mentions one."""
    return {
        trained.day
        for trained in log(life)
        if trained.lifts
        or trained.workout.type in ("strength", "hiit", "cardio")
        or "gym" in f"{trained.workout.title} {trained.workout.note}".lower()
    }


def was_hard(life: Life, day: date) -> bool:
    return any(trained.hard for trained in between(log(life), day, day))


def exercise_names(life: Life) -> dict[str, str]:
    """Each exercise's latest name, by its key."""

    def gather() -> dict[str, str]:
        return {lift.exercise.key: lift.exercise.name for trained in log(life) for lift in trained.lifts}

    return life.workspace.cached("exercise names", ["workouts"], gather)


def last_sets(life: Life) -> list[dict[str, object]]:
    """Each exercise as it was last done, for the form to start from."""
    latest = {lift.exercise.key: lift for trained in log(life) for lift in trained.lifts}
    return [
        {"exercise": lift.exercise.name, "count": len(lift.sets), "reps": lift.top.reps, "weight_kg": lift.top.kg}
        for lift in latest.values()
    ]
