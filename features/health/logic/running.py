"""The running programme: how far a week goes, how that is shared out, and at what pace.

It is worked out from the log alone, so a run that was missed is never made up. Where its rules of thumb come from:

- 10% a week, for the week and for the long run: saltandpersistence.com/post/the-ten-percent-rule. It is a convention
  among runners, and no finding of research.
- Three weeks up and one down: "The 10 Percent Rule: Fact Or Fiction?", running.competitor.com, October 2013.
- A taper of two weeks for a half marathon: Jeff Galloway, "How To Taper For Your First Half-Marathon". Its steps, of
  30% and then 50%, are what runners report in r/XXRunning's "Half marathon taper advice" of June 2024.
- Race times: Peter Riegel's formula, as given at github.com/clivegross/running-calculator.
- No source was found for the long run's share, the peak distances, the tempo pace or the limit of two harder runs.
  They are this project's own, and lean to the cautious side.
"""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import date
from statistics import median
from typing import NamedTuple

import numpy as np

from features.health.logic import pattern
from features.health.logic.analysis import MINUTES_PER_KM
from features.health.logic.pattern import DAY, WEEK, Log
from features.health.logic.progress import pace_of
from features.health.logic.sessions import HARD_EFFORT, Session
from features.health.logic.situation import BREAK_DAYS, Race, TrainingState

MOST_GROWTH, RACE_GROWTH, FITNESS_GROWTH = 1.10, 1.08, 1.05
RECENT_WEEKS = 4
LIGHT_WEEK, TAPER_WEEK, RACE_WEEK, AFTER_A_BREAK = 0.75, 0.7, 0.5, 0.6
REBUILDING = 1.3
"""How fast a week may grow while it is still below the highest recent one."""
FIRST_RUN_KM, FIRST_PACE, SHORTEST_KM = 2.5, 8.0, 1.5
FIRST_WEEK_KM = 3 * FIRST_RUN_KM
"""Someone who has never run starts on this much running and walking, so anyone may do as much."""
RACE_LONG_SHARE, EASY_OF_LONG = 0.45, 0.85
FIT_MINUTES = 150
"""With no race, a week stops growing here."""
LONG_SHARES = {1: 1.0, 2: 0.58, 3: 0.45, 4: 0.38}
RACE_KMS, PEAK_WEEK_KMS, PEAK_LONG_KMS = (5, 10, 21.1, 42.2), (20, 30, 42, 65), (6, 11, 18, 32)
READY_LONG_KMS = (4, 7.5, 15, 28)
TEMPO_FROM_KM, LONGEST_TEMPO_KM = 15, 6
RIEGEL_EXPONENT = 1.06
SATURDAY = 5


class Run(NamedTuple):
    day: date
    km: float
    pace: float | None
    is_hard: bool


@dataclass(frozen=True)
class Week:
    """What the week that holds a day is meant to come to."""

    km: float
    long_km: float
    easy_km: float
    runs: int
    phase: str
    """`start`, `build`, `hold`, `light`, `taper` or `return`."""


def runs_in(log: Log) -> list[Run]:
    """A run with only its minutes gets a distance from the usual pace."""
    bouts = [(trained, bout) for trained in log for bout in trained.bouts if bout.type == "run"]
    paces = [pace_of(bout) for _, bout in bouts]
    usual = median([pace for pace in paces if pace] or [FIRST_PACE])
    return [
        Run(t.day, bout.km or (bout.minutes or 0) / usual, pace, (t.workout.effort or 0) >= HARD_EFFORT)
        for (t, bout), pace in zip(bouts, paces, strict=True)
        if bout.km or bout.minutes
    ]


def easy_pace(runs: list[Run]) -> float | None:
    """Minutes a kilometre."""
    paces = [run.pace for run in runs if run.pace and not run.is_hard] or [run.pace * 1.1 for run in runs if run.pace]
    return median(paces[-8:]) if paces else None


def predicted_minutes(runs: list[Run], km: float) -> float | None:
    """From the best of these runs. Few were all-out, so it errs on the slow side."""
    times = [run.pace * run.km * (km / run.km) ** RIEGEL_EXPONENT for run in runs if run.pace and run.km >= 3]
    return min(times, default=None)


def long_run_needed(race_km: float) -> float:
    """The longest run from which the race is within reach."""
    return min(0.8 * race_km, float(np.interp(race_km, RACE_KMS, READY_LONG_KMS)))


def taper_weeks(race_km: float) -> int:
    return 2 if race_km > 15 else 1


def weeks_needed(race_km: float, longest_km: float, week_km: float, runs_a_week: int) -> int:
    """To build up to `long_run_needed`, with the light weeks and the taper."""
    needed = long_run_needed(race_km)
    if longest_km >= needed:
        return 0
    runs = min(runs_a_week, 3)
    week_km = week_km or runs * FIRST_RUN_KM
    for_long = math.log(needed / max(longest_km, FIRST_RUN_KM), MOST_GROWTH)
    for_week = math.log(needed / LONG_SHARES[runs] / week_km, RACE_GROWTH)
    return math.ceil(max(for_long, for_week, 0) * 4 / 3) + taper_weeks(race_km)


def km_between(runs: list[Run], first: date, last: date) -> float:
    return sum(run.km for run in runs if first <= run.day <= last)


def recent_weeks(runs: list[Run], day: date) -> list[float]:
    """The whole weeks before the day's, the latest first."""
    monday = pattern.monday(day)
    return [km_between(runs, monday - n * WEEK, monday - n * WEEK + 6 * DAY) for n in range(1, RECENT_WEEKS + 1)]


def _spell_start(runs: list[Run], day: date) -> date:
    """The first run since a break of `RECENT_WEEKS`, or the day itself."""
    start = day
    for run in reversed(runs):
        if pattern.monday(start) - pattern.monday(run.day) > RECENT_WEEKS * WEEK:
            break
        start = run.day
    return start


def _runs_a_week(state: TrainingState) -> int:
    earlier = [trained for trained in state.sessions if trained.day < pattern.monday(state.day)] or state.sessions
    share = sum("run" in trained.types for trained in earlier) / len(earlier) if earlier else 1
    usual = max(1, round(share * state.per_week))
    return min(6, max(usual, min(3, state.per_week)) if state.race else usual)


def _phase(state: TrainingState, runs: list[Run], start: date) -> tuple[str, float]:
    """With the share of the highest recent week that it asks for."""
    race, monday = state.race, pattern.monday(state.day)
    weeks_left = (pattern.monday(race.date - 2 * DAY) - monday).days // 7 if race and race.date else None
    taper = taper_weeks(race.km) if race else 0
    if weeks_left is not None and weeks_left < taper:
        return "taper", TAPER_WEEK if weeks_left > 0 else RACE_WEEK
    before = [run for run in runs if run.day < monday]
    resumed = next((run.day for run in runs if run.day >= monday), state.day)
    if before and (resumed - before[-1].day).days >= BREAK_DAYS:
        return "return", AFTER_A_BREAK
    is_fourth = (monday.toordinal() // 7 if weeks_left is None else weeks_left - taper + 1) % 4 == 0
    if is_fourth and monday - start >= WEEK:
        return "light", LIGHT_WEEK
    return "build", RACE_GROWTH if race else FITNESS_GROWTH


def week_of(state: TrainingState, runs: list[Run]) -> Week:
    count, monday, start = _runs_a_week(state), pattern.monday(state.day), _spell_start(runs, state.day)
    if state.day - start < WEEK:
        first = max([FIRST_RUN_KM, *(run.km for run in runs if run.day >= start)])
        return Week(first * min(count, 3), first, first, min(count, 3), "start")
    weeks = recent_weeks(runs, state.day)
    phase, share = _phase(state, runs, start)
    highest, race = max(weeks), state.race
    longest = max((run.km for run in runs if monday - RECENT_WEEKS * WEEK <= run.day < monday), default=FIRST_RUN_KM)
    peak = np.interp(race.km, RACE_KMS, PEAK_WEEK_KMS) if race else FIT_MINUTES / (easy_pace(runs) or FIRST_PACE)
    km = min(highest * share, max(highest, float(peak)))
    if lately := max(weeks[:2]):
        km = min(km, max(lately * REBUILDING, highest * AFTER_A_BREAK))
    if phase in ("build", "return"):
        km = max(km, FIRST_RUN_KM * min(count, 3))
    if phase == "build" and km <= highest <= lately:
        phase = "hold"
    peak_long = float(np.interp(race.km, RACE_KMS, PEAK_LONG_KMS)) if race else km * 0.4
    furthest = min(longest * (MOST_GROWTH if share > 1 else share), max(longest, peak_long, km / count))
    furthest = max(furthest, FIRST_RUN_KM)
    count = max(1, min(count, int(km / SHORTEST_KM)))
    long_km = min(furthest, km * max(LONG_SHARES.get(count, 0.32), RACE_LONG_SHARE if race else 0))
    easy_km = (
        min(long_km * (EASY_OF_LONG if race and long_km > 5 else 1), (km - long_km) / (count - 1))
        if count > 1
        else long_km
    )
    fullest = _lengths_in_week(runs, monday - (weeks.index(highest) + 1) * WEEK)
    if 1 < count < len(fullest):  # fewer runs make a shorter week, not longer runs
        easy_km = min(easy_km, MOST_GROWTH * fullest[-2])
        km = long_km + easy_km * (count - 1)
    return Week(km, long_km, easy_km, count, phase)


def _lengths_in_week(runs: list[Run], monday: date) -> list[float]:
    """The shortest first."""
    return sorted(run.km for run in runs if monday <= run.day < monday + WEEK)


def room_km(runs: list[Run], day: date) -> float:
    """What the day may add before the calendar week, or the last seven days, pass the highest recent one by 10%."""
    start = _spell_start(runs, day)
    if day - start < WEEK:
        return math.inf
    daily = defaultdict[date, float](float)
    for run in runs:
        daily[run.day] += run.km
    days = [daily[day - back * DAY] for back in range((RECENT_WEEKS + 1) * 7)]
    rolling = max(sum(days[back : back + 7]) for back in range(7, RECENT_WEEKS * 7 + 1))
    calendar = max(recent_weeks(runs, day))
    spent = ((rolling, sum(days[:7])), (calendar, sum(days[: day.weekday() + 1])))
    return min(max(MOST_GROWTH * highest, FIRST_WEEK_KM) - so_far for highest, so_far in spent)


def _long_day(runs: list[Run]) -> int:
    """The weekday of the user's longest run in most weeks, if there is one."""
    weeks: dict[date, list[Run]] = {}
    for run in runs:
        weeks.setdefault(pattern.monday(run.day), []).append(run)
    ranked = [sorted(week, key=lambda run: -run.km) for week in weeks.values() if len(week) > 1]
    days = Counter(week[0].day.weekday() for week in ranked if week[0].km > 1.2 * week[1].km)
    return next((weekday for weekday, times in days.most_common(1) if times >= 3), SATURDAY)


def race_day(state: TrainingState, race: Race) -> Session:
    runs = runs_in(state.habits)
    minutes = predicted_minutes(runs, race.km) or race.km * FIRST_PACE
    longest = max((run.km for run in runs), default=0)
    advice = f"Start no faster than {state.units.pace('run', minutes, race.km)}."
    if longest < long_run_needed(race.km):
        advice = f"Your longest recent run is {state.units.distance(longest)}, so plan to walk parts, or leave it out."
    return Session("run", round(minutes), 9, race.km, reasons=[advice], kind="race")


def next_run(state: TrainingState, easy: bool) -> Session | None:
    """None when the week has no room for another."""
    recent = pattern.last_days(state.log, state.day, pattern.HABIT_WEEKS * 7)
    runs = [run for run in runs_in(recent) if run.day not in state.race_days]
    week, monday = week_of(state, runs), pattern.monday(state.day)
    done = [run for run in runs if run.day >= monday]
    if len(done) >= week.runs:
        return None
    kind = _kind(state, week, runs, done, easy)
    wanted = week.long_km if kind == "long" else week.easy_km
    km = min(wanted, room_km(runs, state.day))
    can_wait = 6 - state.day.weekday() >= 2 * (week.runs - len(done)) - 1
    if km < SHORTEST_KM or (km < 0.6 * wanted and can_wait):
        return None
    pace = easy_pace(runs) or (MINUTES_PER_KM["run"] if any(run.km > 4 for run in runs) else FIRST_PACE)
    reasons = [_purpose(state, week, runs, kind, km, pace)]
    km, shortened = state.shortened("run", km, pace)
    if shortened:
        reasons = [shortened]
    tenth = state.units.km / 10
    km = math.floor(km / tenth + 1e-9) * tenth
    effort = HARD_EFFORT if kind == "tempo" else 3 if easy or week.phase in ("start", "return") else 4
    reasons.append(_week_in_words(state, week))
    return Session("run", max(1, math.floor(km * pace + 1e-9)), effort, km, reasons=reasons, kind=kind)


def _kind(state: TrainingState, week: Week, runs: list[Run], done: list[Run], easy: bool) -> str:
    sessions_left = state.per_week - len(pattern.between(state.sessions, pattern.monday(state.day), state.day))
    is_last = len(done) == week.runs - 1 or sessions_left <= 1
    has_long = week.long_km > 1.02 * week.easy_km or week.runs == 1
    lately = [run for run in runs if state.day - run.day < WEEK]
    was_long = any(run.km > (week.long_km + week.easy_km) / 2 for run in done) or any(
        run.km > 0.9 * week.long_km > week.easy_km for run in lately if state.day - run.day < 3 * DAY
    )
    is_barred = any(rule.easy and rule.grade for rule in state.rules_for(["run"])) or state.is_tired
    if has_long and not was_long and not is_barred and (is_last or state.day.weekday() >= _long_day(runs)):
        return "long" if week.runs > 1 else "easy"
    is_its_turn = len(done) == 1 or (len(done) == 3 and week.runs >= 5)
    is_ready = state.race and week.runs >= 3 and week.km >= TEMPO_FROM_KM and week.phase in ("build", "hold")
    hard = [run for run in lately if run.is_hard]
    is_rested = len(hard) < 2 and all(state.day - run.day > DAY for run in hard)
    return "tempo" if is_its_turn and is_ready and is_rested and not easy else "easy"


def _purpose(state: TrainingState, week: Week, runs: list[Run], kind: str, km: float, pace: float) -> str:
    units = state.units
    if kind == "tempo":
        tempo = min((predicted_minutes(runs, 10) or math.inf) / 10, pace * 0.92)
        middle = units.distance(round(min(km / 2, LONGEST_TEMPO_KM) / units.km, 1) * units.km)
        return f"Start and end easily, and run the middle {middle} at {units.pace('run', tempo, 1)}."
    if not any(run.pace for run in runs) or km <= FIRST_RUN_KM:
        return "Go slowly enough to talk, and take walking breaks."
    return f"Run no faster than about {units.pace('run', pace, 1)}."


def _week_in_words(state: TrainingState, week: Week) -> str:
    total = state.units.distance(round(week.km / state.units.km) * state.units.km)
    return {
        "start": f"The first week is short: about {total}.",
        "build": f"This week builds to at most {total}.",
        "hold": f"This week holds at about {total}.",
        "light": f"One week in four is lighter. This is it, at about {total}.",
        "taper": f"This week tapers to about {total}, so that you race fresh.",
        "return": f"After the break, this week comes to only about {total}.",
    }[week.phase]
