"""The pieces of an answer's sentence: figures with their units, and what a query's filters say in words."""

import calendar
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal

from core import wording
from core.query import Span, days_of
from core.query.dataset import MONEY_SCALE, UNDATED, UNTIMED, Measure
from core.query.engine import TIME_GROUPS, Result, Tables
from core.query.query import TEXT, Bound, FieldValue, Join, Match

POUND, MILE = 0.45359237, 1.609344
WEEKEND, WORKDAYS = (5, 6), (0, 1, 2, 3, 4)
MOODS = ((0.5, "very good"), (0.15, "good"), (-0.15, "mixed"), (-0.5, "low"), (-2, "very low"))
NAMED = 4
FASTER_THAN_RUNNING = 2.9


def either(items: Sequence[str], joint: str = "and") -> str:
    shown = [*items[: NAMED - 1], f"{len(items) - NAMED + 1} others"] if len(items) > NAMED else items
    return f" {joint} ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def plural(noun: str) -> str:
    if noun.endswith("y") and noun[-2:-1] not in "aeiou":
        return f"{noun[:-1]}ies"
    return f"{noun}es" if noun.endswith(("ch", "sh", "s")) else f"{noun}s"


def money(thousandths: float, currency: str) -> str:
    return wording.money(Decimal(str(round(thousandths, 3))) / MONEY_SCALE, currency)


def duration(minutes: float) -> str:
    hours, rest = divmod(round(minutes), 60)
    return f"{round(minutes)} min" if hours < 2 else f"{hours:,} h {rest} min".removesuffix(" 0 min")


def weekdays(days: Sequence[int]) -> str:
    named = {WEEKEND: "weekends", WORKDAYS: "weekdays"}.get(tuple(sorted(days)))
    return named or wording.listing([f"{calendar.day_name[day]}s" for day in sorted(days)])


def period(span: Span) -> str:
    if span.start == datetime.min:
        return f"up to {wording.day(days_of(span)[1])}"
    if span.end == datetime.max:
        return f"from {wording.day(span.start)} on"
    first, last = days_of(span)
    if first == last and (span.end - span.start).days == 0:
        return f"on {wording.day(first)} from {wording.clock(span.start)} to {wording.clock(span.end)}"
    return wording.period(span)


@dataclass(frozen=True)
class Phrases:
    result: Result
    tables: Tables

    def figure(self, value: float, measure: Measure | None = None, *, rough: bool = False) -> str:
        """A value of the measure, which by default is the query's. A `rough` one has about three digits."""

        def number(size: float, places: int = 1) -> str:
            return wording.number(size, int(abs(size) < 100) if rough else places)

        measure, unit = measure or self.result.measure, self.result.query.unit
        miles = unit == "mi" or (self.tables.imperial and unit not in ("km", "m"))
        pounds = unit == "lb" or (self.tables.imperial and unit != "kg")
        length, length_name = (MILE, "mi") if miles else (0.001, "m") if unit == "m" else (1, "km")
        match measure.unit if measure else "number":
            case "money":
                return money(value, self.result.currency)
            case "money a year":
                return (
                    f"{money(value / 12, self.result.currency)} a month or {money(value, self.result.currency)} a year"
                )
            case "km":
                return f"{number(value / length, 2 if value < 100 else 1)} {length_name}"
            case "kg":
                return f"{number(value / POUND)} lb" if pounds else f"{number(value, 2)} kg"
            case "minutes":
                return duration(value)
            case "hours":
                return f"{number(value, 2)} hours"
            case "pace":
                minutes, seconds = divmod(round(value * (MILE if miles else 1) * 60), 60)
                speed = f"{wording.number(60 / value / MILE)} mph" if miles else f"{wording.number(60 / value)} km/h"
                pace = f"{minutes}:{seconds:02} per {'mile' if miles else 'km'}"
                return f"{speed} ({pace})" if 0 < value < FASTER_THAN_RUNNING and value > 1 else pace
            case "mood":
                return f"{next(word for least, word in MOODS if value >= least)} ({value:+.2f})"
        return f"{wording.number(value)} {measure.name if measure else ''}".strip()

    def amount(self, value: float) -> str:
        """A value of the query's aggregate, which may be a count."""
        query = self.result.query
        if query.aggregate == "days without":
            return wording.count(round(value), "day")
        if query.aggregate != "count" and self.result.measure:
            return self.figure(value)
        noun = query.distinct or self.noun
        if query.distinct and query.distinct not in TIME_GROUPS:
            noun = f"different {noun}"
        return f"{wording.number(value)} {noun if value == 1 else plural(noun)}"

    @property
    def _kind(self) -> Match | None:
        """The match that names one kind of record, as "run" does."""
        for match in self.result.query.matches:
            field = self.result.dataset.field(match.terms[0].field)
            if field and not field.preposition and not match.exclude and len(match.terms) == 1:
                return match
        return None

    @property
    def noun(self) -> str:
        return self.name(self._kind.terms[0]) if self._kind else self.result.dataset.noun

    def name(self, term: FieldValue) -> str:
        field = self.result.dataset.field(term.field)
        if not field:
            return f"“{term.value}”"
        return field.nouns.get(term.value, term.value if field.proper or term.value.isupper() else term.value.lower())

    def match(self, match: Match) -> str:
        if match.exclude:
            return f"apart from {either([self._kinds(term) for term in match.terms])}"
        by_field = {term.field: [one for one in match.terms if one.field == term.field] for term in match.terms}
        parts: list[str] = []
        for name, terms in by_field.items():
            field = self.result.dataset.field(name)
            opening = (field.preposition or ("" if parts else "that are")) if field else "with"
            names = either(list(map(self._kinds, terms)), "and" if field and field.proper else "or")
            parts.append(f"{opening} {names}".strip())
        return " and ".join(parts)

    def _kinds(self, term: FieldValue) -> str:
        field = self.result.dataset.field(term.field)
        return plural(self.name(term)) if field and not field.preposition and term.field != TEXT else self.name(term)

    def bound(self, bound: Bound) -> str:
        measure = self.result.dataset.measure(bound.measure)
        size = self.figure(bound.amount * (measure.scale if measure else 1), measure)
        relation = "" if bound.relation == "about" else f"{bound.relation} "
        return f"of {relation}{size}{f' a {bound.per}' if bound.per else ''}"

    def join(self, join: Join, other: Result) -> str:
        theirs = Phrases(other, self.tables)
        shift = {0: "", 1: "after ", -1: "before "}.get(join.shift, f"{join.shift:+} days from ")
        if len(days := other.days) == 1 and join.relation != "not on":
            what = f"{theirs.superlative} {theirs.noun}".strip() + theirs.subject
            return f"{join.relation} the day {shift or 'of '}your {what} ({wording.day(date.fromordinal(days[0]))})"
        if join.relation in ("since", "before"):
            return f"{join.relation} your last {theirs.noun}{theirs.subject}"
        having = "without" if join.relation == "not on" else "with"
        return f"{shift or 'on '}days {having} {plural(theirs.noun)}{theirs.subject}"

    @property
    def superlative(self) -> str:
        measure, order = self.result.measure, self.result.query.order
        if order in ("largest", "smallest") and measure:
            return measure.most if order == "largest" else measure.least
        return "last" if order == "latest" else order or ""

    @property
    def subject(self) -> str:
        """All filters but the period, with a space before each."""
        query = self.result.query
        parts = [self.match(match) for match in query.matches if match is not self._kind]
        if query.bounds:
            parts.append("of " + " and ".join(self.bound(one).removeprefix("of ") for one in query.bounds))
        if query.weekdays:
            parts.append(f"on {weekdays(query.weekdays)}")
        if query.hours:
            parts.append(f"between {query.hours[0]}:00 and {query.hours[1]}:00")
        parts += map(self.join, query.joins, self.result.joined)
        parts += [f"but not {period(span)}" for span in query.skipped]
        return "".join(f" {part}" for part in parts)

    @property
    def when(self) -> str:
        """With a space before it. A sum over everything says how far that reaches."""
        result, query = self.result, self.result.query
        if query.period:
            return f" {period(query.period)}"
        picks = query.order and not query.by
        if result.dataset.time == "both" and not picks and not query.joins:
            return " coming up"
        if picks or query.joins or not result.covers or result.dataset.time != "past":
            return ""
        return f" from {wording.day(result.covers[0].start)} to {wording.day(result.covers[-1].end)}"

    def moment(self, row: int, with_day: bool = True) -> str:
        """As in "on Friday, Jan 8, 2027 at 3:30 pm". Only what is planned has its weekday and time."""
        rows, planned = self.result.rows, self.result.dataset.time == "both"
        if rows.days[row] == UNDATED:
            return ""
        day = date.fromordinal(rows.days[row])
        parts = [f"on {day:%A}, {wording.day(day)}" if planned else f"on {wording.day(day)}"] if with_day else []
        if planned and rows.minutes is not None and rows.minutes[row] != UNTIMED:
            parts.append(f"at {wording.clock(datetime(1, 1, 1, *divmod(int(rows.minutes[row]), 60)))}")
        return " ".join(parts)

    def group(self, key: int, by: str = "") -> str:
        by = by or self.result.query.by
        if by == "weekday":
            return calendar.day_name[key]
        if by not in TIME_GROUPS:
            return self.name(FieldValue(field=by, value=self.result.rows.fields[by].names[key][:300]))
        day = date.fromordinal(key)
        names = {"year": str(day.year), "month": f"{day:%B %Y}", "week": f"the week of {wording.day(day)}"}
        names["quarter"] = f"Q{(day.month + 2) // 3} {day.year}"
        return names.get(by, wording.day(day))
