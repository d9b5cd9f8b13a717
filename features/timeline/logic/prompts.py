"""What stood out in a day's records and is worth a few lines in the journal, and the day's facts as a draft.

A first or a best is only as good as the records behind it. So each needs a history that is long enough, and says how
far that goes back.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

import numpy as np
from rapidfuzz import fuzz, process, utils

from core import wording
from core.query import engine, whole_days
from core.query.dataset import UNTIMED, Dataset, Ints, Rows
from core.query.engine import Tables
from core.query.phrases import Phrases
from core.query.query import Query
from features.timeline.logic.diary import DiaryLine
from features.timeline.logic.trips.trip import Trip

MOST_PROMPTS, MOST_FACTS, MOST_NAMES = 2, 12, 6
TRIP_DAYS = 5
"""For so long after its end, a trip is asked about."""
EATING_OUT = ("Restaurants", "Coffee")
HISTORY_DAYS, EARLIER_OUTINGS, SAME_NAME = 180, 10, 85
"""A place is new only if the account that paid has so many days and meals out before, with no name so much like it."""
RECORD_DAYS, EARLIER_TRIES = 56, 8
NIGHTS_DAYS, EARLIER_NIGHTS, SHORT_HOURS, HOURS_LESS = 60, 14, 6, 1.5
EVENING = time(18)
"""From then on, what takes the whole day has taken place."""


@dataclass(frozen=True)
class JournalPrompt:
    kind: str
    area: str
    day: date
    fact: str
    question: str
    basis: str = ""
    """The records that the fact rests on."""
    subject: str = ""
    """An entry that names this has answered it."""


def _rows(tables: Tables, name: str) -> Rows:
    return tables.load(tables.datasets[name])


def _on(rows: Rows, day: date) -> list[int]:
    return list(np.flatnonzero(rows.days == day.toordinal()).tolist())


def _month(ordinal: int) -> str:
    return f"{date.fromordinal(ordinal):%B %Y}"


def _when(day: date, tables: Tables) -> str:
    return "Today" if day == tables.now.date() else "Yesterday"


def trips_ended(trips: Sequence[Trip], today: date) -> Iterator[JournalPrompt]:
    for trip in reversed(trips):
        if 0 < (today - trip.end).days <= TRIP_DAYS:
            fact, question = f"Your trip: {trip.name}", "What do you want to remember?"
            basis = f"{wording.count(trip.days, 'day')}, up to {trip.end:%A}."
            yield JournalPrompt("trip", "timeline", trip.end, fact, question, basis, trip.name)


def records_set(tables: Tables, day: date) -> Iterator[JournalPrompt]:
    """By each dataset's first measure that has records, such as a workout's distance, for each of its kinds."""
    for dataset in tables.datasets.values():
        if any(measure.record == "largest" for measure in dataset.measures) and dataset.fields:
            yield from _records_of(dataset, tables, day)


def _records_of(dataset: Dataset, tables: Tables, day: date) -> Iterator[JournalPrompt]:
    measure, field = next(one for one in dataset.measures if one.record == "largest"), dataset.fields[0]
    rows = tables.load(dataset)
    values, kinds = rows.measures[measure.name], rows.fields[field.name]
    best_of_kind: dict[int, int] = {}
    for row in sorted((row for row in _on(rows, day) if values[row] > 0), key=lambda row: values[row]):
        best_of_kind[int(kinds.codes[row])] = row
    for code, row in best_of_kind.items():
        earlier = (kinds.codes == code) & (rows.days < day.toordinal()) & (values > 0)
        tries = np.unique(rows.days[earlier])
        if len(tries) < EARLIER_TRIES or day.toordinal() - tries[0] < RECORD_DAYS:
            continue
        query = Query(dataset=dataset.name, measure=measure.name, period=whole_days(day, day))
        say, before = Phrases(engine.run(query, tables), tables), float(values[earlier].max())
        if values[row] > before * 1.01:
            what = field.nouns.get(kinds.at(row), kinds.at(row))
            fact = f"{measure.most.capitalize()} {what} on record: {say.figure(float(values[row]), measure)}"
            basis = f"Your best since {_month(tries[0])} was {say.figure(before, measure)}."
            yield JournalPrompt("record", dataset.area, day, fact, "How did it feel?", basis)


def new_places(tables: Tables, day: date) -> Iterator[JournalPrompt]:
    rows = _rows(tables, "transactions")
    merchants, accounts = rows.fields["merchant"], rows.fields["account"]
    outings = rows.fields["category"].among(EATING_OUT) & (rows.measures["amount"] > 0)
    before = rows.days < day.toordinal()
    paid_before = np.bincount(merchants.codes[before], minlength=len(merchants.names))
    known = [merchants.names[code] for code in np.flatnonzero(paid_before).tolist()]
    for row in (row for row in _on(rows, day) if outings[row] and merchants.at(row)):
        history = before & (accounts.codes == accounts.codes[row])
        if np.count_nonzero(history & outings) < EARLIER_OUTINGS or _days_covered(rows.days[history]) < HISTORY_DAYS:
            continue
        name = merchants.at(row)
        if not process.extractOne(
            name, known, scorer=fuzz.token_set_ratio, processor=utils.default_process, score_cutoff=SAME_NAME
        ):
            basis = f"Not in your statements since {_month(rows.days[history][0])}."
            yield JournalPrompt("place", "money", day, f"A new place: {name}", "How was it?", basis, name)


def _days_covered(days: Ints) -> int:
    """From the first to the last, less each gap of over a month, for which a statement is missing."""
    gaps = np.diff(days)
    return int(gaps[gaps <= 31].sum())


def events_held(tables: Tables, day: date) -> list[int]:
    """The rows of the day's events that are over. What has a time comes first, the longest before the others."""
    rows = _rows(tables, "schedule")
    is_event, lengths = rows.fields["kind"].among(["event"]), np.nan_to_num(rows.measures["duration"])

    def end(row: int) -> datetime:
        assert rows.minutes is not None
        if rows.minutes[row] != UNTIMED:
            return datetime.combine(day, time()) + timedelta(minutes=int(rows.minutes[row] + lengths[row]))
        return datetime.combine(date.fromordinal(rows.days[rows.ids == rows.ids[row]].max()), EVENING)

    over = [row for row in _on(rows, day) if is_event[row] and end(row) <= tables.now]
    return sorted(over, key=lambda row: -lengths[row])


def occasions(tables: Tables, day: date) -> Iterator[JournalPrompt]:
    rows = _rows(tables, "schedule")
    for row in events_held(tables, day):
        if rows.fields["rhythm"].at(row) != "routine":
            title, basis = wording.shorten(rows.describe(row).title, 80), f"{_when(day, tables)} in your calendar."
            yield JournalPrompt("event", "schedule", day, title, "How did it go?", basis, title)


def short_night(tables: Tables, day: date) -> Iterator[JournalPrompt]:
    """Short in itself, and for this person: under nine in ten of their recent nights, and well under the usual one."""
    rows = _rows(tables, "sleep")
    hours, ago = rows.measures["sleep"], day.toordinal() - rows.days
    slept, earlier = float(hours[ago == 0].sum()), hours[(ago > 0) & (ago <= NIGHTS_DAYS)]
    if slept and len(earlier) >= EARLIER_NIGHTS:
        rare, usual = np.percentile(earlier, [10, 50]).tolist()
        if slept < min(SHORT_HOURS, rare) and slept <= usual - HOURS_LESS:
            fact, basis = f"A short night: {wording.number(slept)} hours", f"You usually sleep {wording.number(usual)}."
            yield JournalPrompt("night", "health", day, fact, "What kept you up?", basis)


def candidates(tables: Tables, trips: Sequence[Trip]) -> Iterator[JournalPrompt]:
    """The rarest kind first. Yesterday counts too, since people write in the morning and banks post late."""
    today = tables.now.date()
    yield from trips_ended(trips, today)
    for find in (records_set, new_places):
        for day in (today, today - timedelta(1)):
            yield from find(tables, day)
    yield from occasions(tables, today)
    yield from short_night(tables, today)
    yield from occasions(tables, today - timedelta(1))


def choose(found: Iterator[JournalPrompt], written: Sequence[tuple[date, str]]) -> list[JournalPrompt]:
    """One of a kind, and none that an entry has answered. `written` has the day and text of the latest entries."""
    chosen: dict[str, JournalPrompt] = {}
    for prompt in found:
        sign = (prompt.subject or prompt.fact).casefold()
        if not any(day >= prompt.day and sign in text.casefold() for day, text in written):
            chosen.setdefault(prompt.kind, prompt)
        if len(chosen) == MOST_PROMPTS:
            break
    return list(chosen.values())


def day_facts(lines: Sequence[DiaryLine], tables: Tables, day: date) -> list[str]:
    """What happened, without routine, sums of money, or plans that are not over. Payments share the last line."""
    schedule = _rows(tables, "schedule")
    held = {schedule.describe(row).record for row in events_held(tables, day)}
    facts, shops = [], []
    for line in (line for line in lines if not (line.routine or line.prose)):
        if line.dataset == "transactions":
            shops += [] if line.figure.endswith("refund") else [line.title]
        elif line.dataset == "meals":
            facts.append(f"{line.detail}: {line.title}")
        elif line.dataset == "schedule":
            facts += [", ".join(filter(None, [line.title, line.detail]))] if line.record in held else []
        elif line.area != "money":
            facts.append(": ".join(filter(None, [line.title, line.figure])))
    paid = [f"Paid: {wording.listing(list(dict.fromkeys(shops))[:MOST_NAMES])}"] if shops else []
    return [*list(dict.fromkeys(facts))[:MOST_FACTS], *paid]
