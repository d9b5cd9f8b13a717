"""Turns the training log into the columns of the health datasets."""

from collections.abc import Callable
from functools import partial

import numpy as np

from core import wording
from core.query.dataset import Labels, Rows, RowText, days_column, floats, ints, logged_since, minutes_column
from core.query.query import TEXT, FieldValue
from features.health.logic.activities import ACTIVITIES, spoken_in
from features.health.logic.analysis import describe, describe_best, figures, one_rep_max
from features.health.logic.exercises import identify
from features.health.logic.records import Set
from features.health.services import history
from features.health.subjects import HealthSubject
from features.shared.context import Context

LOG = "#health/log"
SEVERAL_SPORTS = ("sport", "other")


def _cached(context: Context, name: str, compute: Callable[[Context], Rows]) -> Rows:
    inputs = (context.today, context.profile.units)
    return context.workspace.cached(("health rows", name), [HealthSubject.WORKOUTS], lambda: compute(context), *inputs)


def workouts(context: Context) -> Rows:
    """A row for each activity in a workout."""
    return _cached(context, "workouts", _workouts)


def sets(context: Context) -> Rows:
    return _cached(context, "sets", _sets)


def readings(context: Context, kind: str) -> Rows:
    return _cached(context, kind, partial(_readings, kind=kind))


def _workouts(context: Context) -> Rows:
    units = history.units(context)
    parts = [(trained, bout) for trained in history.log(context) for bout in trained.bouts]
    days = days_column(trained.day for trained, _ in parts)
    km, minutes = floats(bout.km or None for _, bout in parts), floats(bout.minutes or None for _, bout in parts)
    texts = Labels.of(f"{trained.workout.title} {trained.workout.note}" for trained, _ in parts)

    def describe_row(row: int) -> RowText:
        trained, bout = parts[row]
        name = wording.shorten(trained.workout.title, 60)
        pace = units.pace(bout.type, bout.minutes, bout.km) if bout.km and bout.minutes else ""
        title = ", ".join(filter(None, [name, describe(trained, units)])) + (f" ({pace})" if pace else "")
        noun = ACTIVITIES[bout.type].noun.capitalize()
        lifts = ", ".join(lift.exercise.name for lift in trained.lifts) if bout.type == "strength" else ""
        details = [noun if name and not lifts else "", lifts, pace, wording.shorten(trained.workout.note, 80)]
        return RowText(
            title,
            f"{LOG}/{trained.day}",
            f"workout:{trained.workout.id}",
            name=name or noun,
            kind=bout.type,
            figure=figures(bout.minutes, bout.km, units),
            detail=" · ".join(filter(None, details)),
        )

    def resolve(words: str) -> list[FieldValue]:
        """Tennis is stored as a sport with that title, so only the title tells it from football."""
        kinds = spoken_in(words) if " " not in words else []
        if len(kinds) != 1:
            return []
        return [
            FieldValue(field=TEXT, value=words)
            if kinds[0] in SEVERAL_SPORTS
            else FieldValue(field="activity", value=kinds[0])
        ]

    return Rows(
        days,
        ints(trained.workout.id for trained, _ in parts),
        describe_row,
        {
            "distance": km,
            "duration": minutes,
            "pace": minutes / km,
            "effort": floats(trained.workout.effort for trained, _ in parts),
        },
        {"activity": Labels.of(bout.type for _, bout in parts)},
        logged_since(days, context.today),
        minutes_column(trained.workout.at if trained.workout.timed else None for trained, _ in parts),
        texts.holding,
        resolve=resolve,
    )


def _sets(context: Context) -> Rows:
    units, names = history.units(context), history.exercise_names(context)
    lifts = [(trained.workout.id, lift) for trained in history.log(context) for lift in trained.lifts]
    done = [one for _, lift in lifts for one in lift.sets]
    lift_of = np.repeat(np.arange(len(lifts)), ints(len(lift.sets) for _, lift in lifts))
    days = days_column(lift.day for _, lift in lifts)[lift_of]
    distinct: dict[Set, int] = {}
    places = ints(distinct.setdefault(one, len(distinct)) for one in done)
    reps, kg = floats(one.reps or None for one in distinct)[places], floats(one.kg or None for one in distinct)[places]
    exercises = Labels.of(names[lift.exercise.key] for _, lift in lifts)
    muscles = Labels.of(lift.exercise.muscle for _, lift in lifts)

    def describe_row(row: int) -> RowText:
        workout, lift = lifts[lift_of[row]]
        title = f"{names[lift.exercise.key]}, {describe_best(done[row], units)}"
        if (estimate := one_rep_max(done[row])) and done[row].reps != 1:
            title += f" (estimated one-rep max {units.rough_weight(estimate)})"
        return RowText(title, LOG, f"workout:{workout}")

    def resolve(words: str) -> list[FieldValue]:
        exercise = identify(words)
        if exercise.key in names:
            return [FieldValue(field="exercise", value=names[exercise.key])]
        never_done = (
            exercise.muscle and words.count(" ") == words.endswith(" up") and not by_exercise.holding(words).any()
        )
        return [FieldValue(field="exercise", value=words)] if never_done else []

    by_exercise = Labels(exercises.codes[lift_of], exercises.names)
    return Rows(
        days,
        np.arange(len(done)),
        describe_row,
        {
            "weight": np.where(reps > 0, kg, np.nan),
            "reps": reps,
            "volume": reps * kg,
            "estimated one-rep max": floats(map(one_rep_max, distinct))[places],
        },
        {"exercise": by_exercise, "muscle": Labels(muscles.codes[lift_of], muscles.names)},
        logged_since(days, context.today),
        search=by_exercise.holding,
        resolve=resolve,
    )


def _readings(context: Context, kind: str) -> Rows:
    units = history.units(context)
    found = sorted((one for one in history.readings(context) if one.kind == kind), key=lambda one: one.date)
    days = days_column(one.date for one in found)

    def describe_row(row: int) -> RowText:
        value = found[row].value
        title = f"{wording.number(value, 2)} hours" if kind == "sleep" else units.rough_weight(value)
        name, key = "Slept" if kind == "sleep" else "Weighed", found[row].id
        return RowText(title, f"#health/body/{key}", f"body_reading:{key}", name=name, figure=title)

    values = {kind: floats(one.value for one in found)}
    return Rows(days, ints(one.id for one in found), describe_row, values, covers=logged_since(days, context.today))
