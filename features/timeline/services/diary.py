"""The diary of any period, from the datasets of all areas."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import cached_property, partial

from core.cards import Covers
from core.errors import NotFound, Problem
from core.language.word_search import SearchableTexts
from core.query import Span, days_of
from core.query.dataset import Dataset, Ints, ints
from core.query.query import TimeUnit
from features.shared import queries
from features.shared.context import Context
from features.timeline.logic import diary, figures
from features.timeline.logic.diary import DiaryDay, Strand
from features.timeline.logic.figures import PeriodTotal, ShadedDay
from features.timeline.logic.series import DailySeries, has_series, ordinals, series_of
from features.timeline.logic.sources import DiarySource, sources_of
from features.timeline.services.trips.listing import all_trips, trips_between

LATEST = timedelta(days=13)
FEWEST_LINES, MOST_LINES, LINES_A_DAY = 300, 1000, 12
"""An answer has room for this many lines for each day that is asked for, within these bounds."""
GLIMPSE = 6
"""The lines of a day that is shown beside others: a standout or an anniversary."""
LONGEST_CALENDAR = 750


@dataclass(frozen=True)
class TripBand:
    start: date
    end: date
    name: str
    link: str


@dataclass(frozen=True)
class DiaryPeriod:
    start: date
    end: date
    days: Sequence[DiaryDay]
    totals: Sequence[PeriodTotal]
    trips: Sequence[TripBand]
    sources: Sequence[DiarySource]
    earlier: date | None
    """The nearest day before the period that holds more than routine."""
    later: date | None
    years: Sequence[int]
    """All that hold more than routine, up to this one."""


@dataclass(frozen=True)
class MeasureChoice:
    measure: str
    title: str
    area: str
    group: str


@dataclass(frozen=True)
class ShadedCalendar:
    choices: Sequence[MeasureChoice]
    chosen: MeasureChoice | None
    is_mood: bool
    days: Sequence[ShadedDay]
    trips: Sequence[TripBand]


class Diary:
    """For one request. It sees what a chat outside any project sees, unless its context is inside one."""

    def __init__(self, context: Context) -> None:
        self._context = context.confine()
        self._tables = queries.tables(self._context)

    @cached_property
    def strands(self) -> list[Strand]:
        return [self._strand(one) for one in self._tables.datasets.values() if diary.has_lines(one)]

    @cached_property
    def eventful(self) -> Ints:
        compute = partial(diary.eventful_days, self.strands)
        return self._context.workspace.cached("eventful days", [], compute, *self.strands)

    def latest(self) -> Covers:
        """The two weeks up to the last day on which anything happened."""
        past = self.eventful[self.eventful <= self._context.today.toordinal()]
        last = date.fromordinal(past[-1]) if len(past) else self._context.today
        return Covers(last - LATEST, last)

    def period(self, first: date, last: date, *, standouts: TimeUnit | None = None) -> DiaryPeriod:
        """Both days are included. With `standouts`, it has only the day that stood out in each week or month."""
        _check_order(first, last)
        today = self._context.today
        if standouts:
            best = diary.standouts(self.strands, diary.between(first, min(last, today)), standouts)
            days = self._glimpses(best)
        else:
            room = min(MOST_LINES, max(FEWEST_LINES, LINES_A_DAY * ((last - first).days + 1)))
            days = self._with_figures(diary.diary_days(self.strands, diary.between(first, last), room, room))
        earlier, later = (
            self.eventful[self.eventful < first.toordinal()],
            self.eventful[self.eventful > last.toordinal()],
        )
        return DiaryPeriod(
            first,
            last,
            days,
            self._totals(first, last),
            self._trips(first, last),
            sources_of(self.strands, first, last, today),
            date.fromordinal(earlier[-1]) if len(earlier) else None,
            date.fromordinal(later[0]) if len(later) else None,
            [year for year in diary.years_of(self.eventful) if year <= today.year],
        )

    def on_this_day(self, day: date) -> list[DiaryDay]:
        """The same date in earlier years, the latest first, without its routine."""
        return self._glimpses(diary.anniversaries(day, self.eventful))[::-1]

    def days_named(self, words: str, within: Span | None) -> Covers | None:
        """The days of the latest past trip, or else event, that has these words in its name."""
        first, last = days_of(within) if within else (date.min, date.max)
        last = min(last, self._context.today)

        def latest_trip() -> Covers | None:
            trips = [one for one in self._trips(first, last) if SearchableTexts([one.name]).holding(words)[0]]
            return Covers(max(first, trips[-1].start), min(last, trips[-1].end)) if trips else None

        found = latest_trip() or diary.latest_event(self.strands, words, diary.between(first, last))
        if found or within:
            return found
        all_trips(self._context)  # the words can only mean a trip, which may not have been found yet
        return latest_trip()

    def calendar(self, first: date, last: date, measure: str = "") -> ShadedCalendar:
        """With no `measure`, it is coloured by the mood if many days have one, and else by what most days have."""
        _check_order(first, last)
        if (last - first).days >= LONGEST_CALENDAR:
            raise Problem("A calendar shows at most two years.")
        days = ordinals(first, last)
        every = {
            figures.key_of(one): one for dataset in self._measured for one in self._series(dataset, with_kinds=True)
        }
        if measure and measure not in every:
            raise NotFound("No record has that measure.")
        held = {key: one for key, one in every.items() if key == measure or one.records_on(days).any()}
        choices = {key: MeasureChoice(key, one.title, one.dataset.area, _group(one)) for key, one in held.items()}
        measure = measure or max(held, key=lambda key: _appeal(held[key], days), default="")
        series = held.get(measure)
        shaded = figures.shaded_days(series, days, self._tables) if series else []
        is_mood = bool(series and series.is_mood)
        return ShadedCalendar(list(choices.values()), choices.get(measure), is_mood, shaded, self._trips(first, last))

    @property
    def _measured(self) -> list[Dataset]:
        """A balance follows from the payments, and says nothing of its day."""
        return [one for one in self._tables.datasets.values() if has_series(one) and not one.derived]

    def _strand(self, dataset: Dataset) -> Strand:
        """What is made from a dataset's rows is kept for as long as the dataset hands over the same ones."""
        rows = self._tables.load(dataset)
        return self._context.workspace.cached(("strand", dataset.name), [], partial(Strand, dataset, rows), rows)

    def _series(self, dataset: Dataset, *, with_kinds: bool = False) -> list[DailySeries]:
        compute = partial(series_of, dataset, self._tables, with_kinds=with_kinds)
        inputs = (self._tables.load(dataset), self._context.today)
        return self._context.workspace.cached(("diary series", dataset.name, with_kinds), [], compute, *inputs)

    def _glimpses(self, dates: Sequence[date]) -> list[DiaryDay]:
        days = diary.diary_days(self.strands, diary.among(dates), MOST_LINES, GLIMPSE, with_routine=False)
        return self._with_figures(days)

    def _with_figures(self, days: Sequence[DiaryDay]) -> list[DiaryDay]:
        keys = ints(day.date.toordinal() for day in days)
        found = [figures.day_figures(one, keys, self._tables) for data in self._measured for one in self._series(data)]
        return [
            replace(day, figures=[by_day[key] for by_day in found if key in by_day])
            for day, key in zip(days, keys.tolist(), strict=True)
        ]

    def _totals(self, first: date, last: date) -> list[PeriodTotal]:
        series = [one for dataset in self._measured for one in self._series(dataset)]
        if (last - first).days >= LONGEST_CALENDAR and series:  # a program may ask for all of time
            first = max(first, date.fromordinal(min(one.start for one in series)))
            last = min(last, self._context.today)
        days = ordinals(first, last)
        return list(filter(None, (figures.period_total(one, days, self._tables) for one in series)))

    def _trips(self, first: date, last: date) -> list[TripBand]:
        return [TripBand(one.start, one.end, one.name, one.link) for one in trips_between(self._context, first, last)]


def _check_order(first: date, last: date) -> None:
    if last < first:
        raise Problem("The end is before the start.")


def _group(series: DailySeries) -> str:
    return series.dataset.source.capitalize() if series.kind else ""


def _appeal(series: DailySeries, days: Ints) -> float:
    """A mood says more of a day than a sum does, and a sum more than a count, a night or a reading."""
    weight = 0 if series.kind else 3 if series.is_mood else 1 if series.measure and series.adds_up else 0.3
    return weight * int((series.records_on(days) > 0).sum())
