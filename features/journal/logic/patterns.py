"""Patterns that chance does not explain. Every comparison that is tried counts against all of them.

Moods are compared by rank sum, topics by Fisher's exact test, and cycles are found by a least-squares periodogram.
All share one Holm correction at `ALPHA`.
"""

import calendar
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from core.significance import adjusted, difference_p, overlap_p
from features.journal.logic.moods import describe

PatternKind = Literal["mood_cycle", "trigger", "recurring_topic", "habit", "routine_change", "time_of_day", "weekday"]
EntryMask = NDArray[np.bool_]
EntryValues = NDArray[np.float64]

ALPHA = 0.04  # under the promised 5%, since some of the tests are approximations
MIN_ENTRIES, MIN_MENTIONS, MAX_TOPICS = 12, 5, 40
MIN_MOOD_GAP, MIN_RATIO = 0.2, 1.5
RECENT_DAYS, EARLIER_DAYS = 28, 140
PARTS_OF_DAY = {
    "in the morning": range(5, 12),
    "in the afternoon": range(12, 17),
    "in the evening": range(17, 22),
    "at night": range(22, 29),
}


@dataclass(frozen=True)
class Observation:
    entry: int
    at: datetime
    mood: float | None
    topics: Sequence[str]


@dataclass(frozen=True)
class Pattern:
    kind: PatternKind
    title: str
    detail: str
    confidence: float
    """One less the chance that noise would show something as clear, among all that was tried."""
    frequency: int
    entries: list[int]


@dataclass(frozen=True)
class _Trial:
    """One comparison. It has no `title` if its difference is too small to matter or points the other way."""

    kind: PatternKind
    p: float
    behind: EntryMask
    title: str = ""
    detail: str = ""


class _Diary:
    """The observations as columns, oldest first."""

    def __init__(self, observations: Sequence[Observation]) -> None:
        rows = sorted(observations, key=lambda row: row.at)
        self.ids = np.array([row.entry for row in rows])
        self.days = np.array([row.at.toordinal() for row in rows])
        self.moods = np.array([row.mood for row in rows], float)
        self.has_mood = ~np.isnan(self.moods)
        self.timed = np.array([row.at.time() != datetime.min.time() for row in rows])
        self.everything = np.ones(len(rows), bool)
        hours = np.array([row.at.hour + 24 * (row.at.hour < 5) for row in rows])
        self.times = {name: np.isin(hours, part) & self.timed for name, part in PARTS_OF_DAY.items()}
        self.weekdays = {f"on {name}s": (self.days - 1) % 7 == n for n, name in enumerate(calendar.day_name)}
        self.weekdays["at weekends"] = (self.days - 1) % 7 >= 5
        mentions = Counter(topic for row in rows for topic in set(row.topics))
        usual = sorted(mentions, key=lambda topic: (-mentions[topic], topic))[:MAX_TOPICS]
        self.topics = {t: np.array([t in row.topics for row in rows]) for t in usual if mentions[t] >= MIN_MENTIONS}

    def p(self, values: EntryValues, inside: EntryMask, outside: EntryMask) -> float:
        """A difference must show both by entry and by day: ten entries on one bad day are one bad day."""
        by_entry = difference_p(values[inside], values[outside])
        if by_entry > ALPHA:
            return by_entry
        return max(by_entry, difference_p(self.daily(values, inside)[1], self.daily(values, outside)[1]))

    def daily(self, values: EntryValues, chosen: EntryMask) -> tuple[NDArray[np.int64], EntryValues]:
        days, day_of = np.unique(self.days[chosen], return_inverse=True)
        return days, np.bincount(day_of, values[chosen]) / np.bincount(day_of)


def find_patterns(observations: Sequence[Observation], today: date) -> list[Pattern]:
    """The clearest first."""
    if len(observations) < MIN_ENTRIES:
        return []
    diary = _Diary(observations)
    age = today.toordinal() - diary.days
    recent, earlier = (age >= 0) & (age < RECENT_DAYS), (age >= RECENT_DAYS) & (age < EARLIER_DAYS)
    trials = [*_mood_trials(diary, recent, earlier), *_cycles(diary)]
    for topic in diary.topics:
        trials += _topic_trials(diary, topic, recent, earlier)
    found = [
        Pattern(t.kind, t.title, t.detail, round(1 - p, 4), int(t.behind.sum()), diary.ids[t.behind][::-1].tolist())
        for p, t in sorted(zip(adjusted([t.p for t in trials]), trials, strict=True), key=lambda pair: pair[0])
        if p <= ALPHA and t.title
    ]
    return _without_echoes(found)


def _mood_trials(diary: _Diary, recent: EntryMask, earlier: EntryMask) -> Iterator[_Trial]:
    def compare(kind: PatternKind, when: str, inside: EntryMask, among: EntryMask) -> Iterator[_Trial]:
        inside, outside = inside & diary.has_mood, among & ~inside & diary.has_mood
        if min(inside.sum(), outside.sum()) < MIN_MENTIONS:
            return
        there, elsewhere = diary.moods[inside].mean(), diary.moods[outside].mean()
        title = f"Your mood is {'higher' if there > elsewhere else 'lower'} {when}"
        detail = (
            f"It is {describe(there)} ({there:+z.1f}) then, and {describe(elsewhere)} ({elsewhere:+z.1f}) otherwise."
        )
        clear = abs(there - elsewhere) >= MIN_MOOD_GAP
        yield _Trial(kind, diary.p(diary.moods, inside, outside), inside, title if clear else "", detail)

    for when, inside in diary.weekdays.items():
        yield from compare("weekday", when, inside, diary.everything)
    for when, inside in diary.times.items():
        yield from compare("time_of_day", when, inside, diary.timed)
    for topic, inside in diary.topics.items():
        yield from compare("trigger", f"when you write about {topic}", inside, diary.everything)
    yield from compare("routine_change", "in the last four weeks", recent, earlier)


def _topic_trials(diary: _Diary, topic: str, recent: EntryMask, earlier: EntryMask) -> Iterator[_Trial]:
    about = diary.topics[topic]

    def compare(kind: PatternKind, inside: EntryMask, among: EntryMask, more: str, less: str = "") -> Iterator[_Trial]:
        outside = among & ~inside
        if min(inside.sum(), outside.sum()) < MIN_MENTIONS:
            return
        there, elsewhere = about[inside].mean(), about[outside].mean()
        title = more if there >= MIN_RATIO * elsewhere else less if elsewhere >= MIN_RATIO * there else ""
        detail = f"It is in {there:.0%} of those entries, and in {elsewhere:.0%} of the others."
        behind = about & (inside if there > elsewhere else outside)
        yield _Trial(kind, diary.p(about.astype(float), inside, outside), behind, title, detail)

    for when, inside in diary.weekdays.items():
        yield from compare("habit", inside, diary.everything, f"You write about {topic} {when}")
    for when, inside in diary.times.items():
        yield from compare("time_of_day", inside, diary.timed, f"You write about {topic} {when}")
    changes = [f"In the last four weeks you wrote {way} about {topic}" for way in ("more", "less")]
    yield from compare("routine_change", recent, earlier, *changes)
    yield from _spells(diary, topic)


def _spells(diary: _Diary, topic: str) -> Iterator[_Trial]:
    """A topic recurs when one mention makes another likelier in the first entry of a later day."""
    about = diary.topics[topic]
    before = np.flatnonzero(np.diff(diary.days))
    first, second = about[before], about[before + 1]
    if min(first.sum(), (~first).sum()) < MIN_MENTIONS:
        return
    again, anew = second[first].mean(), second[~first].mean()
    p = overlap_p(int((first & second).sum()), int(first.sum()), int(second.sum()), len(before))
    title = f"You keep coming back to {topic} for days at a time" if again >= MIN_RATIO * anew else ""
    detail = f"After a mention, {again:.0%} of the next entries have it too. Otherwise {anew:.0%} do."
    yield _Trial("recurring_topic", p, about, title, detail)


def _cycles(diary: _Diary) -> Iterator[_Trial]:
    """The wave of 9 to 45 days that fits the daily mood best. It needs four full turns, and the weekdays have 7."""
    days, moods = diary.daily(diary.moods, diary.has_mood)
    if len(days) < 30 or (span := days[-1] - days[0]) < 4 * 10 or not np.ptp(moods):
        return
    time = (days - days[-1]).astype(float)
    drift = np.column_stack([np.ones(len(days)), time, time**2])
    rest = moods - drift @ np.linalg.lstsq(drift, moods)[0]
    fits = []
    for turns in np.arange(max(4, span / 45), span / 9, 0.125):
        angle = 2 * np.pi * turns * time / span
        waves = np.column_stack([np.cos(angle), np.sin(angle)])
        wave = waves @ np.linalg.lstsq(waves, rest)[0]
        fits.append((float(wave @ wave / max(rest @ rest, 1e-9)), span / turns, wave))
    share, period, wave = max(fits, key=lambda fit: fit[0])
    p = min(1.0, len(fits) * max(0.0, 1 - share) ** ((len(days) - 5) / 2))
    title = f"Your mood rises and falls about every {period:.0f} days" if np.ptp(wave) >= MIN_MOOD_GAP else ""
    low = diary.has_mood & np.isin(diary.days, days[wave < wave.min() / 2])
    yield _Trial("mood_cycle", p, low, title, f"That rhythm explains {share:.0%} of the change. These are its lows.")


def _without_echoes(patterns: list[Pattern]) -> list[Pattern]:
    """Drops a pattern that rests mostly on the same entries as a clearer one of its kind."""
    kept: list[tuple[Pattern, set[int]]] = []
    for pattern in patterns:
        mine = set(pattern.entries)
        if not any(p.kind == pattern.kind and len(mine & theirs) > 0.7 * len(mine) for p, theirs in kept):
            kept.append((pattern, mine))
    return [pattern for pattern, _ in kept]
