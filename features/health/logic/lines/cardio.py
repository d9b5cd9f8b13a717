"""Reads a workout's activity, time and distance, and queries what nobody could have done."""

import re
from dataclasses import dataclass
from datetime import datetime

from core.errors import Unclear
from core.language.quantities import Quantity
from core.language.unread import not_placed
from features.health.logic.activities import SPOKEN
from features.health.logic.lines.pieces import WORDS, Piece
from features.health.logic.records import Workout
from features.health.logic.units import KILOMETRES, MILE, Units, duration

# A little beyond the world's best: km/h kept up for over a kilometre, and km in one go.
TOP_SPEEDS = {"run": 27, "walk": 16, "hike": 16, "swim": 8, "ride": 70, "row": 24}
LONGEST = {"run": 330, "walk": 250, "hike": 250, "swim": 60, "ride": 1100, "row": 350}
SPRINT_FACTOR, SLOWEST_RUN, MOST_MINUTES = 1.45, 2, 24 * 60

_PER = r"(?:/|per|a) ?(km|k|mi|mile)\b"
_PACE = re.compile(
    rf"(?:(?:at|@) )?(?:an? )?(\d{{1,2}})(?::(\d\d)(?: ?min\w*)?| ?min\w*) ?(?:{_PER}(?: pace)?|pace\b|(miles)\b)"
    rf"|\bpace(?: of|:)? (\d{{1,2}}):(\d\d)",
    re.IGNORECASE,
)
_SPEED = re.compile(r"(?:(?:at|@) )?(\d{1,3}(?:\.\d+)?) ?(km/h|kph|kmh|mph)\b", re.IGNORECASE)
_STOPWATCH = re.compile(
    r"(?<!at )(?<!from )(?<![\d:])(\d{1,3}):(\d\d)(?::(\d\d))?(?![\d:]| ?[ap]\.?m\b)(?: ?min(?:ute)?s?\b)?", re.I
)
_FROM_TO = re.compile(
    r"(?:\bfrom |(?<![\d.:])(?=[\d.:]+ ?(?:[ap]m)? ?(?:-|to) ?[\d.:]+ ?[ap]m))(\d\d?)(?:[:.](\d\d))? ?(?:[ap]m)?"
    r" ?(?:-|to|till?|until) ?(\d\d?)(?:[:.](\d\d))? ?(?:[ap]m)?(?![\w.]| ?(?:k|km|mi)\b)",
    re.IGNORECASE,
)
_LENGTHS = re.compile(
    r"(\d{1,3}) (?:lengths|laps) (?:of|in|at) (?:an? |the )?(\d\d) ?(?:m|met(?:re|er)s?)\b(?: pool)?", re.IGNORECASE
)
_A_RANGE = re.compile(r"[\d.]+ ?(?:-|to|or) ?[\d.]+ ?(?:k|kms?|mi|miles?|mins?|minutes|h|hrs?|hours?)\b", re.I)
_EACH_WAY = re.compile(r"\b(?:each|either) way\b", re.IGNORECASE)
_DOTTED_WATCH = re.compile(r"\bin (\d{1,3})\.([0-5]\d)(?![\d.]| ?[a-z]{1,7}s\b| ?(?:h|hr|hour|min|k|km)\b)", re.I)
_ASIDE = re.compile(rf"\s+(?:of\s+)?{WORDS.source('workouts.height')}", re.IGNORECASE)
_REPEATS = re.compile(r"(\d{1,2}) ?x ?$", re.IGNORECASE)


@dataclass(frozen=True)
class Figures:
    minutes: float | None = None
    km: float | None = None
    pace: float | None = None
    """Minutes for each kilometre."""

    def __bool__(self) -> bool:
        return bool(self.minutes or self.km or self.pace)


def activity_in(text: str) -> str | None:
    named = [match.lastgroup or "other" for match in SPOKEN.finditer(text)]
    exact = [name for name in named if name != "other"]
    if exact:  # "at the gym" says only where a run was
        return next((name for name in exact if name != "strength"), exact[0])
    hinted = (name for name in ("swim", "yoga") if WORDS.has(text, f"workouts.{name}"))
    return next(hinted, "other" if named else None)


def take_figures(piece: Piece, activity: str | None, now: datetime, units: Units) -> Figures:
    if between := _A_RANGE.search(piece.text):
        raise not_placed(between[0], "Say it again with one figure.")
    pace, lengths = _take_pace(piece, units), piece.take(_LENGTHS)
    km = int(lengths[1]) * int(lengths[2]) / 1000 if lengths else None
    piece.text = _DOTTED_WATCH.sub(r"in \1:\2", piece.text)
    minutes = piece.take_minutes()
    if not minutes and (hours := _FROM_TO.search(piece.text)):
        start, end = (int(hours[n]) * 60 + int(hours[n + 1] or 0) for n in (1, 3))
        minutes = (end - start) % (12 * 60)
        piece.drop(slice(*hours.span()))
    for found in piece.quantities("distance"):
        times = _REPEATS.search(piece.text, 0, found.where.start)
        if not (times or minutes) and _is_minutes(piece, found, activity, km):
            minutes = float(found.value)
        elif km is None and not _ASIDE.match(piece.text, found.where.stop):
            km = int(times[1] if times else 1) * found.standard
        else:
            continue
        piece.drop(slice(times.start() if times else found.where.start, found.where.stop))
    if not minutes and (watch := piece.take(_STOPWATCH)):
        first, second = int(watch[1]), int(watch[2])
        minutes = first * 60 + second + int(watch[3]) / 60 if watch[3] else first + second / 60
        # "1:52" is hours and minutes when nobody could be that fast.
        if not watch[3] and first < 10 and (not km or minutes / km < (0.8 if activity == "ride" else 2)):
            minutes *= 60
    piece.take_moment(now)
    for found in piece.quantities("number"):
        if km and not minutes and re.search(r"\bin $", piece.text[: found.where.start], re.IGNORECASE):
            minutes = float(found.value)
            piece.drop(found.where)
    if (km or minutes) and piece.take(_EACH_WAY):
        return Figures(minutes and 2 * minutes, km and 2 * km, pace)
    return Figures(minutes, km, pace)


def check_possible(workout: Workout, units: Units) -> None:
    """Raises `Unclear` for figures that must be a slip."""
    minutes, km = workout.minutes or 0, workout.km or 0
    speed = km / minutes * 60 if km and minutes else None
    top = TOP_SPEEDS.get(workout.type, 150) * (SPRINT_FACTOR if km < 1 else 1)
    if speed and (speed > top or (workout.type == "run" and speed < SLOWEST_RUN)):
        how = "faster than anyone has gone" if speed > top else "slower than a walk"
        said = f"{units.distance(km)} in {duration(minutes)} is {how}"
    elif km > LONGEST.get(workout.type, 1100):
        said = f"{units.distance(km)} is a very long way for one {workout.type}"
    elif minutes > (MOST_MINUTES if workout.type in LONGEST else MOST_MINUTES / 2):
        said = f"{duration(minutes)} is a very long time for one workout"
    else:
        return
    raise Unclear(f"{said}, so nothing was saved. What were the distance and the time?")


def _take_pace(piece: Piece, units: Units) -> float | None:
    if match := piece.take(_PACE):
        stretch = MILE if match[4] else KILOMETRES.get((match[3] or "").lower(), units.km)
        return (int(match[1] or match[5]) + int(match[2] or match[6] or 0) / 60) / stretch
    if (match := piece.take(_SPEED)) and float(match[1]):
        return 60 / float(match[1]) / (MILE if match[2].lower() == "mph" else 1)
    return None


def _is_minutes(piece: Piece, found: Quantity, activity: str | None, km: float | None) -> bool:
    """Whether an "m" is short for minutes."""
    if found.unit != "m" or not re.search(r"\d ?m$", piece.text[found.where], re.IGNORECASE):
        return False
    if km or _ASIDE.match(piece.text, found.where.stop):
        return found.value < 600 and not WORDS.has(piece.text, "workouts.height")
    return found.value < {"swim": 50, "run": 100, "row": 100, None: 100}.get(activity, 300)
