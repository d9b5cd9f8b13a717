"""Chooses the lines of some days from the rows of any datasets."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import date, time
from functools import cached_property

import numpy as np

from core.cards import Covers
from core.query.dataset import UNDATED, UNTIMED, Dataset, Floats, Ints, Mask, Rows, ints
from core.query.engine import DAY_MINUTES, matching, time_keys
from core.query.query import TimeUnit

DayTest = Callable[[Ints], Mask]
"""Which of these ordinals are wanted."""
UNUSUAL_SIZE, UNUSUAL_NAME, WRITTEN = 2.5, 1.5, 0.7
"""What a day gains towards standing out: by a dataset's largest record, by a name seen once, and by an entry."""


@dataclass(frozen=True)
class DiaryLine:
    dataset: str
    area: str
    title: str
    figure: str
    detail: str
    time: time | None
    link: str
    record: str
    pictures: Sequence[str]
    prose: bool
    """It quotes a longer text."""
    routine: bool
    interest: int
    """The lower, the more it says of its day."""
    kind: str = ""
    """Chooses its mark, as a workout's activity does."""


@dataclass(frozen=True)
class DiaryFigure:
    measure: str
    """The key of its series."""
    title: str
    area: str
    unit: str
    text: str


@dataclass(frozen=True)
class DiaryDay:
    date: date
    lines: Sequence[DiaryLine]
    more: int
    """How many lines were left out for want of room."""
    figures: Sequence[DiaryFigure] = field(default_factory=list)


@dataclass(frozen=True, eq=False)
class Strand:
    """One dataset's part in the diary. Its columns have a place for each record on each of its days."""

    dataset: Dataset
    rows: Rows
    _lines: dict[int, DiaryLine] = field(default_factory=dict)

    def line(self, place: int) -> DiaryLine:
        """Each is worded once, since a page loads its days again after every write."""
        if place not in self._lines:
            self._lines[place] = _line(self, place)
        return self._lines[place]

    @cached_property
    def places(self) -> Ints:
        """The row that stands for each. A record's parts are neighbours."""
        days, ids = self.rows.days, self.rows.ids
        is_first = np.ones(len(days), bool)
        is_first[1:] = (days[1:] != days[:-1]) | (ids[1:] != ids[:-1])
        return np.flatnonzero(is_first & (days != UNDATED))

    @cached_property
    def days(self) -> Ints:
        return self.rows.days[self.places]

    @cached_property
    def routine(self) -> Mask:
        if self.dataset.routine:
            return matching(self.rows, self.dataset.routine)[self.places]
        return np.full(len(self.places), self.dataset.diary == "folded")

    @cached_property
    def sizes(self) -> Floats:
        """By the first measure that adds up, such as the amount or the distance. Zero without one."""
        measure = next((one for one in self.dataset.measures if one.usual == "total"), None)
        return np.nan_to_num(self.rows.measures[measure.name][self.places]) if measure else np.zeros(len(self.places))

    @cached_property
    def novelty(self) -> Floats:
        """1 for a name that occurs once, such as a shop's, and near 0 for a regular one. Zero without names."""
        named = next((one for one in self.dataset.fields if one.proper), None)
        if not named:
            return np.zeros(len(self.places))
        codes = self.rows.fields[named.name].codes[self.places]
        return 1 / np.sqrt(np.bincount(codes)[codes])

    @property
    def is_prose(self) -> bool:
        return self.rows.quote is not None

    @property
    def interest(self) -> int:
        """Where there is room for few lines, the lowest come first: what was written, planned, done, and measured."""
        if self.is_prose:
            return 0
        if self.dataset.time == "both":
            return 1
        if not self.dataset.measures:
            return 3
        return 2 if any(one.usual == "total" for one in self.dataset.measures) else 4


def has_lines(dataset: Dataset) -> bool:
    return dataset.time != "none" and dataset.diary != "figures"


def between(first: date, last: date) -> DayTest:
    """Both days are included."""
    return lambda days: (days >= first.toordinal()) & (days <= last.toordinal())


def among(wanted: Sequence[date]) -> DayTest:
    return lambda days: np.isin(days, ints(day.toordinal() for day in wanted))


def eventful_days(strands: Sequence[Strand]) -> Ints:
    """The days that hold more than routine, in order."""
    days = np.sort(np.concatenate([ints(()), *(one.days[~one.routine] for one in strands)]))
    return days[np.diff(days, prepend=UNDATED) > 0]


def years_of(days: Ints) -> list[int]:
    """In order, each once."""
    firsts = np.unique(time_keys(days, "year"), return_index=True)[1]
    return [date.fromordinal(day).year for day in days[firsts].tolist()]


def anniversaries(day: date, eventful: Ints) -> list[date]:
    """The same date in earlier years, the latest first. In a year without one, February 29 is kept on the 28th."""
    dates = {(day.month, day.day)}
    if (day.month, day.day) == (2, 28) and date.fromordinal(day.toordinal() + 1).month == 3:
        dates.add((2, 29))
    earlier = map(date.fromordinal, eventful[::-1].tolist())
    return [one for one in earlier if one.year < day.year and (one.month, one.day) in dates]


def latest_event(strands: Sequence[Strand], words: str, wanted: DayTest) -> Covers | None:
    """The first and last day of the latest plan that holds the words."""
    for rows in (one.rows for one in strands if one.dataset.time == "both"):
        found = np.flatnonzero(rows.search(words) & wanted(rows.days)) if rows.search else ints(())
        if len(found):
            days = rows.days[found[rows.ids[found] == rows.ids[found[-1]]]]
            return Covers(date.fromordinal(days[0]), date.fromordinal(days[-1]))
    return None


def standouts(strands: Sequence[Strand], wanted: DayTest, of_each: TimeUnit) -> list[date]:
    """The day of each week or month that was least like the rest: it holds what few do, or a kind's largest."""
    days = eventful_days(strands)
    days = days[wanted(days)]
    scores = np.zeros(len(days))
    for strand in strands:
        kept = wanted(strand.days) & ~strand.routine
        if not kept.any() or strand.interest == 4:
            continue
        sizes = strand.sizes[kept]
        smaller = np.searchsorted(np.sort(sizes), sizes) / len(sizes)
        rarity = np.log(len(days) / len(np.unique(strand.days[kept])))
        gains = np.zeros(len(days))
        unusual = UNUSUAL_SIZE * smaller**12 + UNUSUAL_NAME * strand.novelty[kept]
        gain = rarity / 2 + unusual + (WRITTEN if strand.is_prose else 0)
        np.maximum.at(gains, np.searchsorted(days, strand.days[kept]), gain)
        scores += gains
    stretches = time_keys(days, of_each)
    best_first = np.lexsort((-scores, stretches))
    return list(map(date.fromordinal, days[best_first[_ranks(stretches[best_first]) == 0]].tolist()))


def diary_days(
    strands: Sequence[Strand], wanted: DayTest, most_lines: int, most_a_day: int, *, with_routine: bool = True
) -> list[DiaryDay]:
    """Each wanted day that holds anything, oldest first. Only full days lose lines, and they keep some of each kind."""
    if not strands:
        return []
    columns = [_candidates(strand, number, wanted, with_routine) for number, strand in enumerate(strands)]
    table = np.concatenate(columns, axis=1)
    table = table[:, np.lexsort(table[::-1])]
    days, *_, numbers, places = table
    distinct, counts = np.unique(days, return_counts=True)
    room = bisect_right(range(1, most_a_day + 1), most_lines, key=lambda cap: int(np.minimum(counts, cap).sum()))
    kept = _ranks(days) < max(1, room)

    chosen = defaultdict[int, list[tuple[Strand, int]]](list)
    for day, number, place in zip(days[kept].tolist(), numbers[kept].tolist(), places[kept].tolist(), strict=True):
        chosen[day].append((strands[number], place))
    return [
        DiaryDay(date.fromordinal(day), _in_order(chosen[day]), count - len(chosen[day]))
        for day, count in zip(distinct.tolist(), counts.tolist(), strict=True)
    ]


def _candidates(strand: Strand, number: int, wanted: DayTest, with_routine: bool) -> Ints:
    """A column for each line, whose values sort it: by day, with routine last, and taking the strands in turn."""
    places = np.flatnonzero(wanted(strand.days) & (with_routine | ~strand.routine))
    places = places[np.lexsort((-strand.sizes[places], strand.routine[places], strand.days[places]))]
    days = strand.days[places]
    same = np.ones(len(places), np.int64)
    return np.stack([days, strand.routine[places], _ranks(days), same * strand.interest, same * number, places])


def _ranks(keys: Ints) -> Ints:
    """The place of each among its equals. The keys are sorted."""
    return np.arange(len(keys)) - np.searchsorted(keys, keys)


def _minutes(strand: Strand, place: int) -> int:
    return UNTIMED if strand.rows.minutes is None else int(strand.rows.minutes[strand.places[place]])


def _in_order(chosen: Sequence[tuple[Strand, int]]) -> list[DiaryLine]:
    """As the day went: the night and all-day plans, what has a time, what has none, and last what was written."""

    def when(line: tuple[Strand, int]) -> tuple[bool, int, str]:
        strand, minutes = line[0], _minutes(*line)
        if minutes == UNTIMED:
            minutes = -2 if strand.dataset.overnight else -1 if strand.dataset.time == "both" else DAY_MINUTES
        return strand.is_prose, minutes, strand.dataset.name

    return [strand.line(place) for strand, place in sorted(chosen, key=when)]


def _line(strand: Strand, place: int) -> DiaryLine:
    text, minutes = strand.rows.describe(int(strand.places[place])), _minutes(strand, place)
    return DiaryLine(
        strand.dataset.name,
        strand.dataset.area,
        text.name or text.title,
        text.figure,
        text.detail,
        None if minutes == UNTIMED else time(*divmod(minutes, 60)),
        text.link,
        text.record,
        text.pictures,
        strand.is_prose,
        bool(strand.routine[place]),
        strand.interest,
        text.kind,
    )
