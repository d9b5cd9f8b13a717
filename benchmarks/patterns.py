"""Connections on made-up lives: how often noise shows one, and how often a planted one is found."""

from collections.abc import Iterator, Sequence

from benchmarks.data.lives import NOW, Effects, Life, Noise
from benchmarks.harness import Measurement
from features.timeline.logic.patterns import Pairing, search
from features.timeline.logic.series import series_of

NOISES: dict[Noise, str] = {
    "weekly": "weekly rhythms",
    "seasons": "with seasons too",
    "drifts": "with slow drifts too",
    "rough": "with holidays, changed routines, monthly dates, streaks and gaps too",
}
LENGTHS = (90, 365, 1095)
PLANTED = {
    "mood 0.5 SD higher on workout days": (Effects(mood_on_workout_days=0.5), ("training log", "journal", 0)),
    "mood 1 SD higher on workout days": (Effects(mood_on_workout_days=1), ("training log", "journal", 0)),
    "sleep 0.5 SD longer after workout days": (Effects(sleep_after_workouts=0.5), ("training log", "sleep log", 1)),
    "sleep 1 SD longer after workout days": (Effects(sleep_after_workouts=1), ("training log", "sleep log", 1)),
    "takeaway 4 times likelier after low days": (Effects(takeaway_after_low_moods=4), ("journal", "statements", 1)),
}


def found_in(life: Life) -> Sequence[Pairing]:
    tables = life.tables()
    series = [one for dataset in tables.datasets.values() for one in series_of(dataset, tables)]
    return search(series, NOW.toordinal()).found


def false_alarms(noise: Noise, days: int, runs: int) -> float:
    """The share of lives in which the search shows anything at all."""
    return sum(bool(found_in(Life(seed, days, noise))) for seed in range(runs)) / runs


def power(planted: str, days: int, runs: int) -> float:
    """The share of lives, with seasons and drifts, in which the effect is shown between its sources and on its day."""
    effects, (first, second, lag) = PLANTED[planted]

    def is_it(one: Pairing) -> bool:
        sources = one.first.dataset.source, one.second.dataset.source
        return one.lag == lag and (sources == (first, second) or (not lag and sources == (second, first)))

    return sum(any(map(is_it, found_in(Life(seed, days, "drifts", effects)))) for seed in range(runs)) / runs


def measure(runs: int = 1000) -> Iterator[Measurement]:
    for noise, words in NOISES.items():
        for days in LENGTHS:
            share = 100 * false_alarms(noise, days, runs)
            yield Measurement(f"Lives with a false connection, {days:,} days, {words}", share, "%", at_most=5)
    for planted in PLANTED:
        for days in LENGTHS:
            yield Measurement(f"Found in {days:,} days: {planted}", 100 * power(planted, days, runs // 5), "%")
