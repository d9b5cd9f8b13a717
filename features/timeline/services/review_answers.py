"""Reviews in chat: a month or a year in a card, and how the user has been feeling."""

from collections.abc import Sequence
from datetime import date, timedelta

from core import wording
from core.cards import Action, Answer, Card, Chart, Covers, Fact, Item
from core.query.engine import Tables
from features.shared import queries
from features.shared.context import Context
from features.timeline.logic.patterns_wording import pairing_card
from features.timeline.logic.review_figures import ReviewFigure, figure_of, kinds_of
from features.timeline.logic.review_periods import FEWEST_READINGS, ReviewPeriod
from features.timeline.logic.series import DailySeries, ordinals
from features.timeline.logic.series_wording import capital
from features.timeline.services import patterns, series
from features.timeline.services.review import PeriodReview, review

IN_HEADLINE, BESIDE_A_MOOD, WEEKS = 3, 3, 8
LATELY = (14, 28, 56)
"""In days: the shortest of these that holds enough moods."""
NOTICEABLE = {True: 0.25, False: 0.05}
"""The share by which a total, or else an average, must differ from the usual to be named beside a mood."""


def period_answer(context: Context, period: ReviewPeriod) -> Answer:
    found = review(context, period)
    if not found.areas:
        return Answer(_nothing(found))
    leads = sorted((area.figures[0] for area in found.areas), key=lambda one: not _is_telling(context, one))
    clauses = [_clause(figure) for figure in leads[:IN_HEADLINE]]
    headline = f"{found.title}{' so far' if found.note else ''}: {'; '.join(clauses)}."
    partial = dict.fromkeys(figure.gap for figure in leads[:IN_HEADLINE] if figure.gap)
    others = [figure for area in found.areas for figure in area.figures[1:]]
    quoted = [
        *(one.source for one in found.records),
        *(line.source for day in found.best_days for line in day.lines[:1]),
    ]
    card = Card(
        "review",
        " ".join(filter(None, [headline, found.note, *partial])),
        [*map(_item, leads), *_highlights(found), *map(_item, others)],
        covers=Covers(period.first, min(period.last, context.today)),
        actions=[Action("Open the review", href=f"#timeline/review/{found.key}")],
        data={"period": found.key},
        sources=[*filter(None, quoted), *(f"goal:{goal.id}" for goal in found.goals)],
    )
    return Answer(card, facts=[Fact(capital(clause)) for clause in clauses])


def best_days_answer(context: Context, period: ReviewPeriod) -> Answer:
    found = review(context, period)
    if not (best := [day for day in found.best_days if day.lines]):
        return Answer(Card("unknown", f"No journal entry of {found.title} shows a day as especially good."))
    days = wording.listing([wording.day(day.date) for day in best])
    headline = f"By your journal, the best of {found.title}{' so far' if found.note else ''}: {days}."
    card = Card(
        "review",
        headline,
        [Item(wording.day(day.date), "; ".join(line.title for line in day.lines), tone="good") for day in best],
        actions=[Action("Open the review", href=f"#timeline/review/{found.key}")],
        data={"period": found.key},
        sources=[line.source for day in best for line in day.lines if line.source],
    )
    return Answer(card, facts=[Fact(headline)])


def _nothing(found: PeriodReview) -> Card:
    headline = f"Nothing was logged or imported for {found.title}."
    if not found.recorded:
        return Card("unknown", headline)
    reach = f"Your records run from {wording.day(found.recorded.start)} to {wording.day(found.recorded.end)}."
    return Card("unknown", f"{headline} {reach}", actions=[Action("Open the latest review", href="#timeline/review")])


def _is_telling(context: Context, figure: ReviewFigure) -> bool:
    """How many meals were logged, or hours booked, says less about a month than the other areas do."""
    dataset = context.machine.areas.datasets[figure.dataset]
    return dataset.time == "past" and bool(dataset.measures)


def _clause(figure: ReviewFigure) -> str:
    return ", ".join(filter(None, [figure.clause, figure.change]))


def _item(figure: ReviewFigure) -> Item:
    detail = " ".join(filter(None, [figure.change and f"{capital(figure.change)}.", *figure.notes, figure.gap]))
    return Item(figure.title, detail, figure.text, data={"query": figure.query})


def _highlights(found: PeriodReview) -> list[Item]:
    def opening(link: str) -> list[Action]:
        return [Action("Open", href=link)]

    return [
        *(
            Item(trip.name, f"From {wording.day(trip.start)}", trip.cost, "trip", actions=opening(trip.link))
            for trip in found.trips
        ),
        *(
            Item(one.title, wording.day(one.date), one.text, "record", "good", actions=opening(one.link))
            for one in found.records
        ),
        *(
            Item(wording.day(day.date), day.lines[0].title, badge="best day", tone="good")
            for day in found.best_days
            if day.lines
        ),
        *(Item(goal.title, goal.headline, badge="goal") for goal in found.goals),
    ]


def mood_answer(context: Context, period: ReviewPeriod | None) -> Answer:
    """With no period, the last few weeks."""
    tables, today = queries.tables(context), context.today
    every = series.reviewed(context, tables)
    mood = next((one for one in every if one.is_mood), None)
    if not mood or not len(mood.known_days):
        return Answer(Card("unknown", "No journal entry shows a mood yet.", actions=[Action("Write", href="#journal")]))
    when = f"in {period.title}" if period and period.unit != "period" else period and f"over {period.title}"
    if not period:
        period = _lately(mood, today)
        when = f"over the last {((period.last - period.first).days + 1) // 7} weeks"
    if period.first > today or not (figure := figure_of(mood, period, tables)):
        last = wording.day(date.fromordinal(mood.known_days[-1]))
        return Answer(Card("unknown", f"No entry shows a mood {when}. The last that did was on {last}."))

    kinds = kinds_of([one for one in every if one.kind and one.dataset is mood.dataset], period, tables)[:3]
    felt = wording.listing([f"{kind.title.lower()} ({kind.text})" for kind in kinds])
    opening = f"{capital(when or '')}, {_clause(figure)}."
    stories = patterns.searched(context, tables).found
    with_mood = [one for one in stories if mood.dataset in (one.first.dataset, one.second.dataset)]
    card = Card(
        "mood_review",
        " ".join([opening, *figure.notes, *([f"Your entries most often read as {felt}."] if felt else [])]),
        [_item(one) for one in _changed(every, mood, period, tables)],
        chart=_by_week(mood, min(period.last, today)),
        covers=Covers(period.first, min(period.last, today)),
        actions=[Action("Open", href=mood.dataset.view)],
        parts=[pairing_card(one, tables, clear=True) for one in with_mood[:2]],
        data={"query": figure.query, "way": figure.way},
    )
    return Answer(card, mood.dataset.area, [Fact(opening, "mood")])


def _lately(mood: DailySeries, today: date) -> ReviewPeriod:
    periods = [ReviewPeriod(today - timedelta(days - 1), today) for days in LATELY]
    enough = (one for one in periods if (mood.known_days >= one.first.toordinal()).sum() >= FEWEST_READINGS)
    return next(enough, periods[-1])


def _changed(
    every: Sequence[DailySeries], mood: DailySeries, period: ReviewPeriod, tables: Tables
) -> list[ReviewFigure]:
    """What else was unusual in those days, one figure for each source. What has routine records swings with them."""
    leads: dict[str, DailySeries] = {}
    for one in every:
        leads.setdefault(one.dataset.source, one)
    changed = []
    for one in leads.values():
        if one.dataset.source == mood.dataset.source or one.dataset.routine or not one.dataset.measures:
            continue
        figure = figure_of(one, period, tables)
        if figure and figure.usual and abs(figure.value / figure.usual - 1) >= NOTICEABLE[one.adds_up]:
            changed.append(figure)
    return changed[:BESIDE_A_MOOD]


def _by_week(mood: DailySeries, last: date) -> Chart | None:
    starts = [last - timedelta(7 * back - 1) for back in range(WEEKS, 0, -1)]
    weeks = {start: mood.over(ordinals(start, start + timedelta(6))) for start in starts}
    known = {start: round(value, 2) for start, value in weeks.items() if value is not None}
    labels, texts = [f"{start:%b} {start.day}" for start in known], [f"{value:+.2f}" for value in known.values()]
    return Chart("Mood by week", labels, list(known.values()), texts) if len(known) > 2 else None
