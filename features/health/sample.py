"""A made-up year for the sample workspace: easy runs at first, then four months of running and lifting."""

import random
from collections.abc import Iterator
from datetime import date, datetime, time

from features.health.logic.pattern import DAY
from features.health.logic.records import BodyReading, Set, Workout
from features.health.services import editing
from features.health.sql import workouts as stored
from features.health.subjects import HealthSubject
from features.shared.context import Context
from features.shared.sample import occasions, slept_badly

DAYS, YEAR = 119, 365
# An exercise, its reps, its first weight, and what is added every third week.
ROUTINES: dict[str, list[tuple[str, int, float, float]]] = {
    "Upper body": [
        ("Bench Press", 8, 50, 2.5),
        ("Barbell Row", 8, 42.5, 2.5),
        ("Overhead Press", 8, 25, 1.25),
        ("Bicep Curl (Dumbbell)", 10, 8, 0.5),
    ],
    "Full body": [("Squat", 5, 60, 5), ("Romanian Deadlift", 8, 55, 2.5), ("Lat Pulldown", 10, 40, 2.5)],
}
NOTES = ["", "", "", "", "Felt strong", "Along the river", "Windy on the way back", "With Priya"]


def _lifting(day: date, title: str, week: int, chance: random.Random) -> Workout:
    sets = [Set(name, reps, kg + step * (week // 3)) for name, reps, kg, step in ROUTINES[title] for _ in range(3)]
    return Workout(datetime.combine(day, time(18, 10)), "strength", chance.randint(42, 55), None, tuple(sets), 7, title)


def _run(day: date, km: float, week: int, chance: random.Random) -> Workout:
    km = round(km + chance.uniform(-0.3, 0.3), 1)
    minutes = round(km * (6.45 - 0.035 * week + chance.uniform(-0.12, 0.12)), 1)
    return Workout(
        datetime.combine(day, time(7, 15)), "run", minutes, km, effort=chance.randint(5, 6), note=chance.choice(NOTES)
    )


def made_up(today: date) -> list[Workout]:
    """The routine is laid out so that tomorrow is always a day for lifting."""
    chance, made = random.Random(5), []
    for back in range(DAYS, 0, -1):
        day, week, turn = today - back * DAY, (DAYS - back) // 7, -back % 7
        if 50 <= back <= 57 or (back > 14 and chance.random() < 0.08):
            continue
        if turn in (1, 4):
            made.append(_lifting(day, "Upper body" if turn == 1 else "Full body", week, chance))
        elif turn in (2, 6):
            made.append(_run(day, 4.6 + 0.04 * week if turn == 2 else 5.5 + 0.18 * week, week, chance))
        elif turn == 3 and week % 4 == 1:
            made.append(Workout(datetime.combine(day, time(10)), "ride", 62 + week, 22.0 + week / 2, effort=4))
    return made


def _earlier(today: date) -> Iterator[Workout]:
    """The runs that came before the routine, and the days out."""
    chance = random.Random(8)
    outings = {day: occasion.outing for day, occasion in occasions(today) if occasion.outing}
    for back in range(YEAR - 30, DAYS, -1):
        if -back % 7 in (2, 6) and today - back * DAY not in outings and chance.random() < 0.75:
            yield _run(today - back * DAY, 5 - back / 160, (DAYS - back) // 14, chance)
    for day, outing in outings.items():
        yield Workout(
            datetime.combine(day, time(9, 30)), outing.activity, outing.minutes, outing.km, title=outing.title
        )


def fill(context: Context) -> None:
    chance, today = random.Random(6), context.today
    workouts = sorted([*_earlier(today), *made_up(today)], key=lambda workout: workout.at)
    mornings_after = {workout.at.date() + DAY for workout in workouts}
    with context.workspace.write(HealthSubject.WORKOUTS) as db:
        editing.store(context, workouts)
        for back in range(DAYS, 0, -7):
            editing.save_reading(
                context, BodyReading(today - back * DAY, "weight", round(74 + back / 50 + chance.uniform(-0.3, 0.3), 1))
            )
        for back in range(14):
            editing.save_reading(context, BodyReading(today - back * DAY, "sleep", chance.choice([6.5, 7, 7, 7.5, 8])))
        for day in (today - back * DAY for back in range(14, YEAR) if chance.random() < 0.9):
            hours = chance.gauss(7.4 if day.weekday() >= 5 else 6.9, 0.25)
            hours += 1.2 * (day in mornings_after) - 1.9 * slept_badly(day, today)
            stored.save_reading(db, BodyReading(day, "sleep", round(hours * 4) / 4))
