"""Personal records, and each exercise's and activity's line over time."""

from dataclasses import dataclass
from datetime import date, timedelta

from core.query.engine import ABOUT
from features.health.logic.activities import ACTIVITIES
from features.health.logic.analysis import Bout, Lift, describe_best
from features.health.logic.pattern import Log
from features.health.logic.units import Units, stopwatch

RACES = {"5K": 5, "10K": 10, "half marathon": 21.0975, "marathon": 42.195}
# Minutes a kilometre. Anything quicker is a GPS fault or a car.
QUICKEST = {"run": 2.2, "walk": 3.5, "hike": 3.5, "ride": 0.9, "swim": 8, "row": 2.5}


@dataclass(frozen=True)
class PersonalRecord:
    title: str
    text: str
    date: date
    detail: str = ""


@dataclass(frozen=True)
class Point:
    date: date
    value: float
    text: str


def pace_of(bout: Bout) -> float | None:
    """Minutes a kilometre, where the bout is long enough to have one and it can be believed."""
    if not bout.minutes or not bout.km or bout.minutes < 3:
        return None
    pace = bout.minutes / bout.km
    return pace if pace >= QUICKEST.get(bout.type, 0) else None


def lifts_by_exercise(log: Log) -> dict[str, list[Lift]]:
    lifts: dict[str, list[Lift]] = {}
    for trained in log:
        for lift in trained.lifts:
            if not lift.top.failed:
                lifts.setdefault(lift.exercise.key, []).append(lift)
    return lifts


def bouts_by_activity(log: Log) -> dict[str, list[tuple[date, Bout]]]:
    bouts: dict[str, list[tuple[date, Bout]]] = {}
    for trained in log:
        for bout in trained.bouts:
            bouts.setdefault(bout.type, []).append((trained.day, bout))
    return bouts


def weightiness(lift: Lift) -> tuple[float, int, float]:
    return lift.top.kg or 0, lift.top.reps or 0, lift.top.seconds or 0


def lift_trend(lifts: list[Lift]) -> str:
    """`rising`, `stalled` or `falling`: its last four weeks against the eight before. Empty with too few sessions."""
    middle, start = (lifts[-1].day - timedelta(weeks=weeks) for weeks in (4, 12))
    estimates = [(lift.day, lift.one_rep_max) for lift in lifts[-80:] if lift.one_rep_max]
    later = [kg for day, kg in estimates if day > middle]
    earlier = [kg for day, kg in estimates if start < day <= middle]
    if len(later) < 3 or not earlier:
        return ""
    change = max(later) / max(earlier)
    return "rising" if change > 1.005 else "stalled" if change > 0.95 else "falling"


def lift_record(lifts: list[Lift], units: Units) -> PersonalRecord | None:
    exercise = lifts[-1].exercise
    best = max(lifts, key=weightiness)
    if exercise.assisted or not (best.top.kg or best.top.reps or best.top.seconds):
        return None
    estimate = max((lift.one_rep_max or 0 for lift in lifts), default=0)
    detail = f"Estimated one-rep max {units.rough_weight(estimate)}" if estimate else ""
    if estimate and (trend := lift_trend(lifts)):
        detail += f", {trend}"
    return PersonalRecord(exercise.name, describe_best(best.top, units), best.day, detail)


def cardio_records(activity: str, bouts: list[tuple[date, Bout]], units: Units) -> list[PersonalRecord]:
    measured = [(day, bout) for day, bout in bouts if bout.km]
    if not measured:
        return []
    day, longest = max(measured, key=lambda pair: pair[1].km or 0)
    records = [PersonalRecord(f"Longest {ACTIVITIES[activity].noun}", units.distance(longest.km or 0), day)]
    for name, km in RACES.items() if activity == "run" else ():
        paces = [
            (pace, day)
            for day, bout in measured
            if 0.995 * km <= (bout.km or 0) <= ABOUT[1] * km and (pace := pace_of(bout))
        ]
        if paces:
            pace, day = min(paces)
            records.append(PersonalRecord(f"Fastest {name}", stopwatch(pace * km), day, units.pace("run", pace, 1)))
    return records


def lift_line(lifts: list[Lift], units: Units) -> tuple[str, list[Point]]:
    """What the line shows, and its points."""
    if estimates := [(lift.day, lift.one_rep_max) for lift in lifts if lift.one_rep_max]:
        return "Estimated one-rep max", [Point(day, kg / units.kg, units.rough_weight(kg)) for day, kg in estimates]
    tops = [(lift.day, lift.top) for lift in lifts]
    if weights := [Point(day, top.kg / units.kg, units.weight(top.kg)) for day, top in tops if top.kg]:
        return "Assistance" if lifts[-1].exercise.assisted else "Heaviest set", weights
    if reps := [Point(day, top.reps, f"{top.reps} reps") for day, top in tops if top.reps]:
        return "Most reps", reps
    return "Longest hold", [Point(day, top.seconds, f"{top.seconds:.0f} s") for day, top in tops if top.seconds]


def pace_line(activity: str, bouts: list[tuple[date, Bout]], units: Units) -> tuple[str, list[Point]]:
    """The value is speed, so that up is better."""
    points = [
        Point(day, 60 / pace / units.km, units.pace(activity, pace, 1))
        for day, bout in bouts
        if (pace := pace_of(bout))
    ]
    return "Speed" if activity == "ride" else "Pace (higher is faster)", points
