"""What an area declares so that its records can be queried, and the columns that it hands over."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from core.cards import Action, Covers
from core.language.word_search import SearchableTexts
from core.query.query import FieldValue, Match

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]
Unit = Literal["money", "money a year", "km", "minutes", "hours", "kg", "pace", "number", "mood"]
MONEY_SCALE = 1000
"""Money is held in whole thousandths of its currency, so that sums are exact."""
UNDATED, UNTIMED = 0, -1


@dataclass(frozen=True)
class Measure:
    name: str
    unit: Unit
    usual: Literal["total", "average", "latest", "largest"] = "total"
    """What sums up several values, be it for a day or for a question that does not say."""
    verb: str = "logged"
    most: str = "highest"
    least: str = "lowest"
    weighted_by: str = ""
    """The measure that weighs its average, as distance does for pace."""
    usually_of: FieldValue | None = None
    """The records that it is asked of when a question names none."""
    daily: str = ""
    """The title of its value for one day. Empty if a day's value says little."""
    record: Literal["largest", "smallest", ""] = ""
    """Which end of it is a personal record, for each value of the dataset's first field."""

    @property
    def scale(self) -> int:
        return MONEY_SCALE if self.unit.startswith("money") else 1


@dataclass(frozen=True)
class Field:
    name: str
    preposition: str = ""
    """With none, a value is a kind of record, and takes the place of the dataset's noun."""
    nouns: Mapping[str, str] = field(default_factory=dict)
    """For those values that are not their own noun."""
    proper: bool = False
    """Its values are proper names, which people shorten and misspell."""
    stand_in: str = ""
    """A well-known value, which the router reads in place of the user's own."""
    named: bool = True
    """Whether a question may name its values as they stand. Free text is searched instead."""
    daily: bool = False
    """Each of its values is worth following from day to day, as a category is."""
    decides_measure: bool = False
    """The measure follows from its value, as a mood's score does from the feeling. Naming one asks for a count."""


@dataclass(frozen=True)
class Labels:
    """A column of few distinct texts."""

    codes: Ints
    names: Sequence[str]

    @classmethod
    def of(cls, values: Iterable[str]) -> "Labels":
        known: dict[str, int] = {}
        return cls(np.array([known.setdefault(value, len(known)) for value in values], np.int64), list(known))

    @cached_property
    def _folded(self) -> list[str]:
        return [name.casefold() for name in self.names]

    @cached_property
    def _searchable(self) -> SearchableTexts:
        return SearchableTexts(self.names)

    def among(self, values: Iterable[str]) -> Mask:
        wanted = {value.casefold() for value in values}
        return np.array([name in wanted for name in self._folded], bool)[self.codes]

    def holding(self, words: str) -> Mask:
        """The rows whose text has all of the words, in any form."""
        return self._searchable.holding(words)[self.codes]

    def at(self, row: int) -> str:
        return self.names[int(self.codes[row])]


@dataclass(frozen=True)
class RowText:
    title: str
    link: str
    """Where the page shows the record."""
    record: str = ""
    """As in `entry:12`, for a card that quotes it."""
    actions: Sequence[Action] = ()
    pictures: Sequence[str] = ()
    """The addresses of its thumbnails, for `picture` in `static/js/pictures.js`."""
    name: str = ""
    """The title without its figures, for Timeline, which sets the parts apart. With none, it shows the title."""
    figure: str = ""
    detail: str = ""
    kind: str = ""
    """Chooses its mark in Timeline, as a workout's activity does."""


@dataclass(frozen=True, eq=False)
class Rows:
    """Columns of one length, oldest first. Rows with the same `ids` are parts of one record."""

    days: Ints
    """Ordinals of local dates, or `UNDATED`."""
    ids: Ints
    describe: Callable[[int], RowText]
    measures: Mapping[str, Floats] = field(default_factory=dict)
    """NaN where a row has no such value."""
    fields: Mapping[str, Labels] = field(default_factory=dict)
    """Money needs one called `currency`."""
    covers: Sequence[Covers] = ()
    minutes: Ints | None = None
    """Since midnight, or `UNTIMED`."""
    search: Callable[[str], Mask] | None = None
    quote: Callable[[int, str], str] | None = None
    """For long texts: a row's title, cut to where it holds these words."""
    resolve: Callable[[str], Sequence[FieldValue]] | None = None
    """What some words mean, if the area knows them as a name for its records."""
    series: Ints | None = None
    """The same number for all the turns of something that repeats."""

    @cached_property
    def has_parts(self) -> bool:
        """Whether any record has several rows."""
        return not np.diff(np.sort(self.ids)).all()

    def __len__(self) -> int:
        return len(self.days)


@dataclass(frozen=True, eq=False)
class Dataset:
    name: str
    description: str
    load: Callable[[Any], Rows]
    """Takes a `Context`. It runs for every question, so cache its result."""
    area: str
    kind: str
    """Of its cards."""
    noun: str
    source: str
    """What holds the records, as in "training log"."""
    view: str
    measures: Sequence[Measure] = ()
    fields: Sequence[Field] = ()
    words: Sequence[Path] = ()
    """Files of the words that people use for it."""
    plural: str = ""
    verb: str = "logged"
    usual: Literal["measure", "count", "list"] = "measure"
    """What a question gets when it names neither a measure nor an aggregate."""
    time: Literal["past", "both", "none"] = "past"
    """With `both` it holds what is to come too, and that is what a question with no period means."""
    complete: bool = True
    """Whether a covered day with no record shows that nothing happened."""
    overnight: bool = False
    """A record is a night, filed under the day on which it ended."""
    checklist: bool = False
    """Any words may be asked for, and their absence is an answer."""
    tells_of_days: bool = False
    """Its texts say what happened, so a question may name a day by them: "since the office party"."""
    routine: Match | None = None
    """The records that come round by themselves, as bills do, and so say nothing about their day."""
    derived: bool = False
    """Its values are worked out from other datasets."""
    diary: Literal["lines", "folded", "figures"] = "lines"
    """How Timeline shows it: all as routine if `folded`, and as `figures` alone if it repeats another's records."""
    renew: Callable[[Any], object] | None = None
    """If `load` may lag behind the records, this takes a `Context` and catches up, for a question about the dataset."""

    def measure(self, name: str = "") -> Measure | None:
        return next((measure for measure in self.measures if name in ("", measure.name)), None)

    def field(self, name: str) -> Field | None:
        return next((one for one in self.fields if one.name == name), None)


def ints(values: Iterable[int]) -> Ints:
    return np.fromiter(values, np.int64)


def floats(values: Iterable[float | None]) -> Floats:
    return np.array(list(values), np.float64)


def days_column(days: Iterable[date]) -> Ints:
    return ints(map(date.toordinal, days))


def minutes_column(moments: Iterable[datetime | None]) -> Ints:
    return ints(moment.hour * 60 + moment.minute if moment else UNTIMED for moment in moments)


def logged_since(days: Ints, today: date) -> list[Covers]:
    """A log that the user keeps runs from its first record until today."""
    return [Covers(date.fromordinal(days[0]), max(today, date.fromordinal(days[-1])))] if len(days) else []
