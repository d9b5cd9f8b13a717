"""Made-up lives as datasets, whose areas share rhythms and nothing else unless an effect is planted."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, datetime
from typing import Literal

import numpy as np

from app import AREAS
from core.cards import Covers
from core.query.dataset import MONEY_SCALE, Floats, Ints, Labels, Rows, RowText
from core.query.engine import Tables

NOW = datetime(2027, 1, 4, 9)
CATEGORIES = {  # payments a day, and the typical amount
    "Groceries": (0.35, 45),
    "Coffee": (0.4, 5),
    "Takeaway": (0.12, 28),
    "Restaurants": (0.1, 55),
    "Fuel": (0.08, 40),
    "Shopping": (0.15, 35),
    "Transport": (0.2, 6),
    "Travel": (0.02, 300),
}
ACTIVITIES = {"run": 0.28, "strength": 0.2, "ride": 0.05, "swim": 0.03}
FEELINGS = ("sad", "stressed", "tired", "calm", "happy")
Noise = Literal["weekly", "seasons", "drifts", "rough"]
"""Each adds to the one before. `rough` adds holidays, a change of routine, monthly dates, streaks and gaps."""


@dataclass(frozen=True)
class Effects:
    mood_on_workout_days: float = 0
    """In standard deviations of a day's mood."""
    sleep_after_workouts: float = 0
    """In standard deviations of a night's sleep."""
    takeaway_after_low_moods: float = 1
    """How many times likelier it is on the day after a mood in the lower half."""


class Life:
    def __init__(self, seed: int, days: int, noise: Noise, effects: Effects | None = None) -> None:
        self.dice, self.effects = np.random.default_rng(seed), effects or Effects()
        self.days = np.arange(NOW.toordinal() - days, NOW.toordinal())
        self.rough, self.drifts = noise == "rough", noise in ("drifts", "rough")
        self.month_days = np.array([date.fromordinal(day).day for day in self.days.tolist()])
        weekdays, time = (self.days - 1) % 7, np.arange(days)
        self.shared = [1.5 * (weekdays >= 5), self.dice.normal(0, 0.6, 7)[weekdays]]
        """What moves every area at once."""
        if noise != "weekly":
            season = np.sin(2 * np.pi * time / 365.25 + self.dice.uniform(0, 7))
            self.shared += [season, season * (weekdays >= 5)]
        if self.drifts:
            self.shared += [2 * time / days - 1, self._wandering(0.98)]
        if self.rough:
            moved = time > self.dice.integers(days)
            holidays = np.convolve(self.dice.random(days) < 1 / 120, np.ones(10), "same") > 0
            self.shared += [moved * self.dice.normal(0, 0.8, 7)[weekdays], 1.0 * holidays]

    def tables(self) -> Tables:
        rows = self._training()
        trained = np.isin(self.days, rows["workouts"].days).astype(float)
        rows["moods"], low = self._moods(trained)
        rows |= self._body(trained) | self._money(low) | self._plans()
        datasets = {name: AREAS.datasets[name] for name in rows}
        return Tables(datasets, lambda dataset: rows[dataset.name], NOW)

    def _wandering(self, memory: float) -> Floats:
        values = self.dice.normal(0, np.sqrt(1 - memory**2), len(self.days))
        values[0] = self.dice.normal()
        for day in range(1, len(values)):
            values[day] += memory * values[day - 1]
        return values

    def _rhythm(self) -> Floats:
        shared = sum(self.dice.uniform(-0.3, 0.8) * one for one in self.shared)
        return np.asarray(shared - np.mean(shared))

    def _own(self) -> Floats:
        return self._wandering(0.6 if self.rough else 0.3 if self.drifts else 0)

    def _happenings(self, rates: Mapping[str, float], boosts: Mapping[str, Floats] | None = None) -> tuple[Ints, Ints]:
        """The place of each record's day, and of its kind."""
        chances = [
            rate * np.exp(self._rhythm() + 0.7 * self.rough * self._own() - 0.2) * (boosts or {}).get(name, 1)
            for name, rate in rates.items()
        ]
        places, kinds = np.nonzero(self.dice.random((len(self.days), len(rates))) < np.transpose(chances))
        return places, kinds

    def _rows(self, places: Ints, measures: dict[str, Floats], **fields: Labels) -> Rows:
        covers = [Covers(date.fromordinal(self.days[0]), date.fromordinal(self.days[-1]))]
        return Rows(self.days[places], np.arange(len(places)), lambda _: RowText("", ""), measures, fields, covers)

    def _logged(self, share: float) -> Ints:
        kept = self.dice.random(len(self.days)) < share
        if self.rough:
            start = self.dice.integers(len(self.days))
            kept[start : start + len(self.days) // 6] = False
        return np.flatnonzero(kept)

    def _training(self) -> dict[str, Rows]:
        places, kinds = self._happenings(ACTIVITIES)
        kept = np.isin(places, self._logged(1))
        places, kinds = places[kept], kinds[kept]
        minutes, lifts = self.dice.lognormal(3.7, 0.4, len(places)), kinds == 1
        measures = {"duration": minutes, "distance": np.where(lifts, np.nan, minutes / 6)}
        return {
            "workouts": self._rows(places, measures, activity=Labels(kinds, list(ACTIVITIES))),
            "sets": self._rows(places[lifts], {"volume": 90 * minutes[lifts]}),
        }

    def _moods(self, trained: Floats) -> tuple[Rows, Floats]:
        own = self._own()
        mood = np.tanh(0.4 * (self._rhythm() + own + self.effects.mood_on_workout_days * trained))
        places = self._logged(0.7)
        feelings = Labels(np.digitize(mood[places], [-0.5, -0.25, 0, 0.4]), FEELINGS)
        return self._rows(places, {"mood": mood[places].round(1)}, feeling=feelings), (own < 0).astype(float)

    def _body(self, trained: Floats) -> dict[str, Rows]:
        sleep = 7.2 + 0.8 * (self._rhythm() + self._own() + self.effects.sleep_after_workouts * np.roll(trained, 1))
        weight = 75 + 2 * self._wandering(0.995) + 0.3 * (self._rhythm() + self._own())
        nights, mornings = self._logged(0.9), self._logged(0.6)
        return {
            "sleep": self._rows(nights, {"sleep": (sleep[nights] * 4).round() / 4}),
            "weight": self._rows(mornings, {"weight": weight[mornings].round(1)}),
        }

    def _money(self, low: Floats) -> dict[str, Rows]:
        boost = np.where(np.roll(low, 1), self.effects.takeaway_after_low_moods, 1)
        places, kinds = self._happenings({name: rate for name, (rate, _) in CATEGORIES.items()}, {"Takeaway": boost})
        typical = np.array([amount for _, amount in CATEGORIES.values()])
        amounts = typical[kinds] * self.dice.lognormal(0, 0.9, len(places))
        rent = np.flatnonzero(self.month_days == 1)  # not marked as a bill, so the search has to bear it
        order = np.argsort(np.concatenate([places, rent]), kind="stable")
        categories = np.concatenate([kinds, np.full(len(rent), len(CATEGORIES))])[order]
        amounts = np.concatenate([amounts, np.full(len(rent), 1500)])[order]
        paydays = np.flatnonzero(self.days % 14 == 5)
        return {
            "transactions": self._payments(np.concatenate([places, rent])[order], amounts, categories),
            "income": self._payments(paydays, np.full(len(paydays), 2200.0), np.zeros(len(paydays), np.int64)),
        }

    def _payments(self, places: Ints, amounts: Floats, categories: Ints) -> Rows:
        same = np.zeros(len(places), np.int64)
        return self._rows(
            places,
            {"amount": amounts.round(2) * MONEY_SCALE},
            category=Labels(categories, [*CATEGORIES, "Rent"]),
            currency=Labels(same, ["USD"]),
            kind=Labels(same, ["purchase"]),
        )

    def _plans(self) -> dict[str, Rows]:
        places, _ = self._happenings({"event": 0.3})
        if self.rough:  # meetings that fall on rent day and on payday
            places = np.union1d(places, np.flatnonzero((self.month_days == 1) | (self.days % 14 == 5)))
        return {"schedule": self._rows(places, {"duration": self.dice.choice([30.0, 60, 120], len(places))})}
