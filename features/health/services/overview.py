"""The figures behind the Health view's charts."""

from datetime import date
from typing import Any

from core.errors import NotFound
from features.health.logic import pattern, progress
from features.health.logic.activities import ACTIVITIES
from features.health.logic.analysis import Bout, Lift, Trained, figures
from features.health.logic.pattern import DAY, WEEK
from features.health.logic.units import Units
from features.health.services import history
from features.health.subjects import HealthSubject
from features.shared.context import Context

WEEKS, CALENDAR_DAYS, MOST_POINTS = 12, 371, 400


def _session(trained: Trained) -> dict[str, Any]:
    minutes = sum(bout.minutes or 0 for bout in trained.bouts)
    return {"date": trained.day, "type": trained.workout.type, "minutes": minutes or None}


def _figures(total: pattern.Total, units: Units) -> str:
    """A time that covers only part of the distance would read as a pace."""
    return figures(None if total.untimed_km else total.minutes, total.km, units)


def training_pattern(context: Context) -> dict[str, Any]:
    today, goal, units = context.today, history.per_week(context), history.units(context)
    log = pattern.between(history.log(context), date.min, today)
    monday, load = pattern.monday(today), pattern.load(log, today)
    this_week, last_seven = pattern.between(log, monday, today), pattern.last_days(log, today, 7)
    weeks = [
        (start, pattern.between(log, start, start + 6 * DAY)) for start in (monday - n * WEEK for n in range(WEEKS))
    ]
    days: dict[date, dict[str, Any]] = {}
    for trained in pattern.last_days(log, today, CALENDAR_DAYS):
        day = days.setdefault(trained.day, {"date": trained.day, "load": 0, "types": []})
        day["load"] += round(trained.load)
        day["types"].append(trained.workout.type)
    streak, best = pattern.goal_streaks(log, today, goal)
    return {
        "today": today,
        "covers": history.covers(context),
        "week": {"start": monday, "workouts": len(this_week), "goal": goal},
        "streak": {
            "weeks": streak,
            "best_weeks": best,
            "days": max(pattern.days_in_a_row(log[-400:], last) for last in (today, today - DAY)),
        },
        "rest_days": min(7, (today - log[0].day).days + 1) - len({trained.day for trained in last_seven}) if log else 0,
        "load": {"last_7": round(load.week), "usual": round(load.usual), "ratio": load.ratio, "trend": load.trend},
        "by_type": {
            name: [
                {"type": kind, **vars(total), "figures": _figures(total, units)}
                for kind, total in pattern.by_type(part).items()
            ]
            for name, part in (("week", this_week), ("last_28", pattern.last_days(log, today, 28)))
        },
        "sets_per_muscle": pattern.sets_per_muscle(last_seven),
        "weeks": [
            {
                "start": start,
                "workouts": len(part),
                "by_type": pattern.by_type(part),
                "sessions": [_session(trained) for trained in part],
            }
            for start, part in weeks[::-1]
        ],
        "days": list(days.values()),
    }


def _grouped(context: Context) -> tuple[dict[str, list[Lift]], dict[str, list[tuple[date, Bout]]]]:
    def group() -> tuple[dict[str, list[Lift]], dict[str, list[tuple[date, Bout]]]]:
        log = history.log(context)
        return progress.lifts_by_exercise(log), progress.bouts_by_activity(log)

    return context.workspace.cached("training by subject", [HealthSubject.WORKOUTS], group)


def lifts_by_key(context: Context) -> dict[str, list[Lift]]:
    return _grouped(context)[0]


def records(context: Context) -> dict[str, Any]:
    """With the subjects that have a progress line, the most trained first."""
    (lifts, bouts), units = _grouped(context), history.units(context)
    by_use = sorted(lifts.items(), key=lambda pair: -len(pair[1]))
    paced = [name for name, done in bouts.items() if any(progress.pace_of(bout) for _, bout in done)]
    return {
        "cardio": [record for name, done in bouts.items() for record in progress.cardio_records(name, done, units)],
        "lifts": [record for _, done in by_use if (record := progress.lift_record(done, units))],
        "subjects": [
            *({"key": key, "name": done[-1].exercise.name} for key, done in by_use),
            *({"key": name, "name": f"{ACTIVITIES[name].noun.capitalize()} pace"} for name in paced),
        ],
    }


def progress_line(context: Context, subject: str) -> dict[str, Any]:
    """A long line is thinned to the best point of each stretch."""
    (lifts, bouts), units = _grouped(context), history.units(context)
    if subject in lifts:
        title, points = progress.lift_line(lifts[subject], units)
    elif subject in bouts:
        title, points = progress.pace_line(subject, bouts[subject], units)
    else:
        raise NotFound("The log has no such exercise or activity.")
    step = len(points) // MOST_POINTS + 1
    return {
        "title": title,
        "points": [max(points[i : i + step], key=lambda p: p.value) for i in range(0, len(points), step)],
    }
