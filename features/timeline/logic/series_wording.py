"""How a daily series and its figures read in a sentence."""

from dataclasses import dataclass
from decimal import Decimal

from core import wording
from core.query.dataset import MONEY_SCALE
from core.query.engine import Tables
from core.query.phrases import Phrases, plural
from features.timeline.logic.series import DailySeries

ROUND_FROM = 100
"""Larger figures are given in whole units."""


@dataclass(frozen=True)
class SeriesWords:
    series: DailySeries
    tables: Tables

    @property
    def _phrases(self) -> Phrases:
        return Phrases(self.series.result, self.tables)

    @property
    def subject(self) -> str:
        """A noun for it, in lower case: "runs", "takeaway", "feeling stressed"."""
        series = self.series
        if series.kind and not series.dataset.complete:
            return f"{series.kind.field} {series.title.lower()}"
        is_verb = series.measure and (series.measure.verb == series.title.lower() or series.dataset.time == "both")
        return plural(series.dataset.noun) if is_verb and not series.kind else series.title.lower()

    @property
    def one_record(self) -> str:
        """As in "a run" or "a payment on takeaway"."""
        series, noun = self.series, self._phrases.noun
        words = f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"
        field = series.dataset.field(series.kind.field) if series.kind else None
        if series.kind and field and field.preposition:
            return f"{words} {field.preposition} {self._phrases.name(series.kind)}"
        is_partial = series.measure and series.records.sum() < 0.9 * len(series.result.found)
        return f"{words} that has a {series.measure.name}" if series.measure and is_partial else words

    def figure(self, value: float) -> str:
        measure = self.series.measure
        if not measure:
            return f"{wording.number(value)} {self._phrases.noun if value == 1 else plural(self._phrases.noun)}"
        if measure.unit == "money" and abs(value) >= ROUND_FROM * MONEY_SCALE:
            return wording.round_money(Decimal(round(value)) / MONEY_SCALE, self.series.result.currency)
        return self._phrases.figure(value, measure, rough=True)

    def short(self, value: float) -> str:
        """For a place where the title already says what it is."""
        if not self.series.measure:
            return wording.number(value)
        return f"{value:+.2f}" if self.series.is_mood else self.figure(value)

    def size(self, difference: float) -> str:
        """Of a difference, without its sign."""
        if self.series.measure and self.series.measure.unit == "hours":
            return f"{round(abs(difference) * 60)} min"
        return self.short(abs(difference)).lstrip("+")

    def clause(self, value: float, adverb: str = "") -> str:
        """As in "you spent $40" or "your mood was good (+0.30)"."""
        series, figure = self.series, self.figure(value)
        measure, adverb = series.measure, f"{adverb} " if adverb else ""
        if not measure:
            return f"you {adverb}{series.dataset.verb} {figure}"
        if series.dataset.time == "both":
            return f"you {adverb}had {figure} {measure.daily.lower()}"
        if series.is_mood or series.is_level:
            return f"your {measure.daily.lower()} was {adverb}{figure}"
        return f"you {adverb}{measure.verb} {figure}{f' on {self.subject}' if series.kind else ''}"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]
