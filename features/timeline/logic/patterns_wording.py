"""A pair of series as a card: the plain figures on two sorts of day, and the query for the records behind them."""

from dataclasses import dataclass
from datetime import date

import numpy as np

from core import wording
from core.cards import Action, Card, Chart, Covers
from core.query import whole_days
from core.query.dataset import Floats, Mask
from core.query.engine import Tables, within_bound
from core.query.query import Bound, Join, Query
from features.timeline.logic.patterns import Pairing, compared, fair_gap
from features.timeline.logic.series import DailySeries
from features.timeline.logic.series_wording import SeriesWords, capital

OFTEN_NONE = 0.25
"""With this share of empty days, it says more whether a thing happened than how much of it there was."""
QUERY_ROUTE = "/api/reading-tools/query"


@dataclass(frozen=True)
class DayCondition:
    words: str
    """What follows "days"."""
    holds: Mask
    query: Query


@dataclass(frozen=True)
class Contrast:
    """What the second series came to on the days of the condition, and on the others."""

    title: str
    values: tuple[float, float]
    texts: tuple[str, str]
    clause: str
    fair_gap: float
    fair_size: str
    query: Query

    def leans(self, score: float) -> bool:
        return (self.values[0] - self.values[1]) * score > 0 and self.texts[0] != self.texts[1]


def pairing_card(pairing: Pairing, tables: Tables, *, clear: bool) -> Card:
    first, second = SeriesWords(pairing.first, tables), SeriesWords(pairing.second, tables)
    condition = _condition(first, pairing)
    contrasts = _contrasts(second, pairing, condition.holds)
    contrast = next((one for one in contrasts if clear and one.leans(pairing.score)), contrasts[0])
    when, otherwise, unit = _sorts_of_day(pairing, condition)
    sizes = int(condition.holds.sum()), int((~condition.holds).sum())

    headline = f"{capital(when)}, {contrast.clause}, against {contrast.texts[1]} {otherwise}."
    if not clear:
        check = "Allowing for weekday and season, that could be chance."
    elif contrast.fair_gap * pairing.score > 0:
        way = ("higher", "lower") if pairing.second.is_mood else ("more", "less")
        check = (
            f"Against the same weekday in the same weeks, it is about {contrast.fair_size} {way[pairing.score < 0]}."
        )
    else:
        check = (
            f"Against the same weekday in the same weeks, it is mostly {'higher' if pairing.score > 0 else 'lower'}."
        )

    start, end = (date.fromordinal(day + pairing.lag) for day in pairing.days[[0, -1]].tolist())
    query = contrast.query.but(period=whole_days(start, end), joins=(Join(query=condition.query, shift=pairing.lag),))
    labels = [wording.count(sizes[0], f"such {unit}"), wording.count(sizes[1], f"other {unit}")]
    return Card(
        "connection",
        f"{headline} {check}",
        chart=Chart(contrast.title, labels, contrast.values, contrast.texts),
        covers=Covers(start, end),
        actions=[Action("Show the records", href=QUERY_ROUTE, body=query.model_dump(mode="json"))],
        data={
            "title": f"{capital(first.subject)} and {second.subject}",
            "clear": clear,
            "finding": headline,
            "check": check,
            "next_day": bool(pairing.lag),
            "areas": [pairing.first.dataset.area, pairing.second.dataset.area],
            "days": sizes,
            "query": query,
        },
    )


def _sorts_of_day(pairing: Pairing, condition: DayCondition) -> tuple[str, str, str]:
    """Words for the days of the condition, for the others, and for one of them."""
    if pairing.first.dataset.overnight:
        return f"after nights {condition.words}", "after other nights", "day"
    if pairing.second.dataset.overnight and pairing.lag:
        return f"on nights after days {condition.words}", "on other nights", "night"
    if pairing.lag:
        return f"the day after days {condition.words}", "on other days", "day"
    return f"on days {condition.words}", "on other days", "day"


def _is_often_none(series: DailySeries, values: Floats) -> bool:
    return series.adds_up and float(np.mean(values <= 0)) >= OFTEN_NONE


def _condition(say: SeriesWords, pairing: Pairing) -> DayCondition:
    series = pairing.first
    values, measure = compared(series, pairing.days), series.measure
    query = series.result.query.but(period=whole_days(*map(date.fromordinal, pairing.days[[0, -1]].tolist())))
    if not measure:
        return DayCondition(f"with {say.one_record}", values > 0, query)
    if _is_often_none(series, values) and (values > 0).any():
        bound = Bound(measure=measure.name, relation="over", amount=0, per="day")
        return DayCondition(f"with {say.one_record}", values > 0, query.but(bounds=(bound,)))

    # The round figure that splits the days most evenly.
    sizes = np.quantile(values, np.linspace(0.1, 1, 10), method="nearest") / measure.scale
    amounts = [float(f"{size:.2g}") for size in sizes] + sizes.tolist()
    bounds = [Bound(measure=measure.name, relation="at least", amount=amount, per="day") for amount in amounts]
    bound = min(bounds, key=lambda one: max(0.1, abs(within_bound(values, one, measure).mean() - 0.5)))
    least = bound.amount * measure.scale
    words = f"of {say.figure(least)}" if series.dataset.overnight else f"when {say.clause(least)}"
    ending = "or better" if series.is_mood else "or more"
    return DayCondition(f"{words} {ending}", within_bound(values, bound, measure), query.but(bounds=(bound,)))


def _contrasts(say: SeriesWords, pairing: Pairing, holds: Mask) -> list[Contrast]:
    """The ways to put it, the most telling first. A total is given by its middle day, which no large payment moves."""
    series, days = pairing.second, pairing.days + pairing.lag
    values, query, sides = compared(series, days), series.result.query, (holds, ~holds)

    def of_days() -> Contrast:
        happened = np.where(values > 0, 100.0, 0.0)
        a, b = (float(happened[side].mean()) for side in sides)
        gap, clause = fair_gap(happened, days, holds), f"there was {say.one_record} {a:.0f}% of the time"
        counted = query.but(aggregate="count", distinct="day")
        texts = f"{a:.0f}%", f"{b:.0f}%"
        return Contrast(f"Days with {say.one_record}", (a, b), texts, clause, gap, f"{abs(gap):.0f} points", counted)

    def of_amounts(*, middle: bool) -> Contrast:
        weights = np.ones(len(days)) if series.adds_up or series.is_level else series.records_on(days)
        a, b = (
            float(np.median(values[side]) if middle else np.average(values[side], weights=weights[side]))
            for side in sides
        )
        gap = fair_gap(np.minimum(values, np.quantile(values, 0.95)) if middle else values, days, holds)
        clause = say.clause(a, "typically") if middle else f"{say.clause(a)} on average"
        texts = say.figure(a), say.figure(b)
        if series.is_level:
            texts = f"{'+' if a >= 0 else '-'}{say.size(a)}", f"{'+' if b >= 0 else '-'}{say.size(b)}"
            clause = f"your {say.subject} moved by {texts[0]} on average"
        scale = series.measure.scale if series.measure else 1
        shown = query if query.aggregate == "average" else query.but(aggregate="list")
        title = f"{series.title}, {'on a typical day' if middle else 'on average'}"
        return Contrast(title, (a / scale, b / scale), texts, clause, gap, say.size(gap), shown)

    if not series.measure:
        return [of_days()]
    if _is_often_none(series, values):
        return [of_days(), of_amounts(middle=False)]
    return [*([of_amounts(middle=True)] if series.adds_up else []), of_amounts(middle=False)]
