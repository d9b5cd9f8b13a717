"""What a plan starts from, and what the user's limits allow on its day."""

import datetime
import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property

from features.health.logic import pattern
from features.health.logic.activities import GENTLE
from features.health.logic.analysis import Lift, Trained
from features.health.logic.exercises import Exercise
from features.health.logic.injury_rules import InjuryRule
from features.health.logic.pattern import DAY, Log
from features.health.logic.routines import Routine, found_in
from features.health.logic.units import Units

BREAK_DAYS = 14
RECOVERY_DAYS = 2
NEWCOMER_SESSIONS = 3
SHORT_SLEEP = 6
LIFTING_WEEKS = 26
"""How far back from the last workout a lift's history reaches."""


@dataclass(frozen=True)
class Race:
    km: float
    date: datetime.date | None = None


def tags_of(trained: Trained) -> set[str]:
    return {*trained.types, *(tag for lift in trained.lifts for tag in exercise_tags(lift.exercise))}


def exercise_tags(exercise: Exercise) -> frozenset[str]:
    return exercise.tags if exercise.muscle else exercise.tags | {"unknown"}


@dataclass(frozen=True)
class TrainingState:
    """`log` ends on `day` at the latest."""

    log: Log
    day: date
    rules: Sequence[InjuryRule] = ()
    goals: Sequence[str] = ()
    per_week: int = 3
    units: Units = field(default_factory=Units)
    sleep: float | None = None
    races: Sequence[Race] = ()
    """The soonest first, past ones too."""
    goal_lifts: Sequence[str] = ()
    own_routines: Sequence[Routine] = ()
    free: Mapping[date, int] = field(default_factory=dict)
    """The longest gap in the calendar, in minutes, on each day that has events."""

    @property
    def race(self) -> Race | None:
        return next((race for race in self.races if not race.date or race.date >= self.day), None)

    @property
    def race_days(self) -> set[date]:
        return {race.date for race in self.races if race.date}

    @property
    def free_minutes(self) -> float:
        return self.free.get(self.day, math.inf)

    @property
    def is_tired(self) -> bool:
        return (self.sleep is not None and self.sleep < SHORT_SLEEP) or not self.recovered("legs")

    @cached_property
    def _lifting_log(self) -> Log:
        return pattern.last_days(self.log, self.log[-1].day, LIFTING_WEEKS * 7) if self.log else []

    @cached_property
    def lifts(self) -> dict[str, list[tuple[Trained, Lift]]]:
        """Each exercise's history, by its key."""
        found: dict[str, list[tuple[Trained, Lift]]] = {}
        for trained in self._lifting_log:
            for lift in trained.lifts:
                found.setdefault(lift.exercise.key, []).append((trained, lift))
        return found

    @cached_property
    def found_routines(self) -> list[Routine]:
        return found_in(self._lifting_log)

    @property
    def routines(self) -> Sequence[Routine]:
        """Those that the plan goes through."""
        return self.own_routines or self.found_routines

    @cached_property
    def habits(self) -> Log:
        """The last weeks of training, even if a break has followed them."""
        return pattern.last_days(self.log, self.log[-1].day, pattern.HABIT_WEEKS * 7) if self.log else []

    @cached_property
    def sessions(self) -> Log:
        """Recent workouts without the walks and stretches, unless those are most of what the user does."""
        real = [trained for trained in self.habits if trained.workout.type not in GENTLE]
        return real if len(real) >= min(NEWCOMER_SESSIONS, len(self.habits) / 2) else self.habits

    @cached_property
    def load(self) -> pattern.Load:
        return pattern.load(self.log, self.day - DAY)

    @property
    def days_away(self) -> int:
        return (self.day - self.sessions[-1].day).days if self.sessions else 0

    @property
    def starting(self) -> bool:
        return len(self.log) < NEWCOMER_SESSIONS or self.days_away >= BREAK_DAYS

    def days_since(self, tags: Collection[str]) -> int | None:
        last = next((trained for trained in reversed(self.habits) if not tags_of(trained).isdisjoint(tags)), None)
        return (self.day - last.day).days if last else None

    def recovered(self, muscle: str) -> bool:
        for trained in pattern.last_days(self.log, self.day, RECOVERY_DAYS + 1):
            sets = sum(len(lift.sets) for lift in trained.lifts if lift.exercise.muscle == muscle)
            on_legs = (
                muscle == "legs" and trained.hard and trained.workout.type in ("run", "ride", "hike", "hiit", "sport")
            )
            unlisted = trained.workout.type == "strength" and not any(lift.exercise.muscle for lift in trained.lifts)
            needed = RECOVERY_DAYS + (sets >= 12)
            if (sets or on_legs or unlisted) and (self.day - trained.day).days < needed:
                return False
        return True

    def rules_for(self, tags: Collection[str]) -> list[InjuryRule]:
        return [rule for rule in self.rules if rule.binds(tags)]

    def barring(self, tags: Collection[str]) -> InjuryRule | None:
        """A rule that forbids this activity or exercise on the day."""
        return next((rule for rule in self.rules_for(tags) if self._bars(rule)), None)

    def barring_exercise(self, exercise: Exercise) -> InjuryRule | None:
        # An exercise that LifeOS does not know could be the very movement that is ruled out.
        doubted = None if exercise.muscle else next((rule for rule in self.rules if rule.about_lifting), None)
        return self.barring(exercise_tags(exercise)) or doubted

    def room(self, rule: InjuryRule) -> tuple[float | None, float | None]:
        """The minutes and kilometres that a rule leaves for the day."""
        counted = pattern.last_days(self.log, self.day, 7 if rule.weekly else 1)
        bouts = [bout for trained in counted for bout in trained.bouts if bout.type in rule.tags]
        minutes = None if rule.minutes is None else rule.minutes - sum(bout.minutes or 0 for bout in bouts)
        return minutes, None if rule.km is None else rule.km - sum(bout.km or 0 for bout in bouts)

    def shortened(self, activity: str, km: float, pace: float) -> tuple[float, str]:
        """The distance that the limits and the calendar leave, with the reason if that is less."""
        reason = ""
        for rule in self.rules_for([activity]):
            minutes, most_km = self.room(rule)
            if (most := min((minutes or math.inf) / pace, most_km or math.inf)) < km:
                km, reason = most, f"It is kept short, since you said: “{rule.text}”"
        if self.free_minutes / pace < km:
            km, reason = self.free_minutes / pace, "It is kept short, to fit the time that you have."
        return km, reason

    def _bars(self, rule: InjuryRule) -> bool:
        if rule.banned or self.day.weekday() in rule.days_off:
            return True
        if rule.rest_days and self._times(rule, rule.rest_days + 1):
            return True
        if rule.per_week is not None and self._times(rule, 7) >= rule.per_week:
            return True
        minutes, km = self.room(rule)
        return (minutes is not None and minutes < 5) or (km is not None and km < 0.2)

    def _times(self, rule: InjuryRule, days: int) -> int:
        """A strength session with no exercises listed may have held any of them."""
        return sum(
            rule.binds(tags_of(trained)) or (rule.about_lifting and "strength" in trained.types and not trained.lifts)
            for trained in pattern.last_days(self.log, self.day, days)
        )
