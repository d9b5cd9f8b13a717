"""What the months so far say of those to come: a budget, likely spending, a saving, and why a period stood out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, time
from decimal import Decimal
from statistics import mean, median

from dateutil.relativedelta import relativedelta

from core import wording
from core.cards import Action, Answer, Card, Chart, Covers
from core.query import Span, days_of, engine
from core.query.dataset import MONEY_SCALE
from core.query.query import Match, Query
from features.money.logic.units import DAYS_A_MONTH, to_decimal, to_minor
from features.money.services import explaining
from features.money.services.ledger import has_money, ledger
from features.money.services.missing import IMPORT, NO_STATEMENTS
from features.shared import queries
from features.shared.context import Context

EARLIER, FEWEST = 6, 2
NEARLY_WHOLE = 0.85
"""The share of a period's days that statements must reach."""
TOO_SHORT = Answer(
    Card("unknown", "It takes two whole months of statements to say what is usual.", actions=[IMPORT]), "money"
)


@dataclass(frozen=True)
class UsualSpending:
    """The spending of like periods, oldest first."""

    periods: Sequence[Span]
    amounts: Sequence[float]
    currency: str

    def show(self, amount: float) -> str:
        return wording.round_money(Decimal(str(round(amount, 2))), self.currency)

    def answer(self, kind: str, headline: str, actions: Sequence[Action] = ()) -> Answer:
        labels = [f"{period.start:%b %Y}" for period in self.periods]
        chart = Chart("By month", labels, self.amounts, list(map(self.show, self.amounts)))
        covers = Covers(self.periods[0].start.date(), days_of(self.periods[-1])[1])
        return Answer(Card(kind, headline, chart=chart, covers=covers, actions=actions), "money")


def _spent(context: Context, matches: Sequence[Match], period: Span) -> tuple[float, str]:
    result = engine.run(Query(dataset="transactions", matches=tuple(matches), period=period), queries.tables(context))
    return (result.value or 0) / MONEY_SCALE, result.currency


def _month_of(day: date) -> Span:
    start = datetime.combine(day.replace(day=1), time())
    return Span(start, start + relativedelta(months=1))


def _usual(context: Context, matches: Sequence[Match], before: Span, step: relativedelta) -> UsualSpending | None:
    """Of the last periods like `before` that the statements cover."""
    if not has_money(context.workspace):
        return None
    book = ledger(context.workspace)
    periods = [Span(before.start - step * back, before.end - step * back) for back in range(1, 2 * EARLIER + 1)]
    whole = [one for one in periods if book.coverage.within(*days_of(one)).days >= NEARLY_WHOLE * _days(one)]
    if len(whole := whole[:EARLIER][::-1]) < FEWEST:
        return None
    spent = [_spent(context, matches, period) for period in whole]
    currency = next((code for amount, code in spent[::-1] if amount), book.main_currency(context.profile.currency))
    return UsualSpending(whole, [amount if code == currency else 0 for amount, code in spent], currency)


def _monthly(context: Context, matches: Sequence[Match]) -> UsualSpending | None:
    return _usual(context, matches, _month_of(context.today), relativedelta(months=1))


def _days(period: Span) -> int:
    first, last = days_of(period)
    return (last - first).days + 1


def _subject(matches: Sequence[Match]) -> str:
    """With its prepositions, and a space before it."""

    def named(exclude: bool) -> str:
        terms = [term for match in matches if match.exclude == exclude for term in match.terms]
        return wording.listing([term.value.lower() if term.field != "merchant" else term.value for term in terms][:5])

    return (f" on {named(False)}" if named(False) else "") + (f" apart from {named(True)}" if named(True) else "")


def _spread(usual: UsualSpending) -> str:
    low, high = usual.show(min(usual.amounts)), usual.show(max(usual.amounts))
    each = f"each came to {low}" if low == high else f"ran from {low} to {high}"
    return f"The last {len(usual.amounts)} whole months {each}."


def suggest_budget(context: Context, query: Query) -> Answer:
    from features.money.logic import months

    if not (usual := _monthly(context, query.matches)):
        return TOO_SHORT
    about = _subject(query.matches)
    if median(usual.amounts) <= 0:
        headline = f"In most months you spend nothing{about}. The average is {usual.show(mean(usual.amounts))}."
        return usual.answer("money_budget", headline)
    minor = [to_minor(Decimal(str(round(amount, 2))), usual.currency) for amount in usual.amounts]
    enough = to_decimal(months.enough_for(minor), usual.currency)
    a_week = f", or {usual.show(float(enough) * 7 / DAYS_A_MONTH)} a week," if query.per == "week" else ""
    headline = (
        f"{usual.show(float(enough))} a month{a_week} would cover three months in four. "
        f"You usually spend {usual.show(median(usual.amounts))}{about}. {_spread(usual)}"
    )
    actions = [Action("Set budgets", href="#money/spending")]
    if [term.field for match in query.matches for term in match.terms] == ["category"] and query.wanted:
        actions.insert(0, Action("Set it", message=f"set the {query.wanted[0].value} budget to {enough}"))
    return usual.answer("money_budget", headline, actions)


def expect_spending(context: Context, matches: Sequence[Match], period: Span | None) -> Answer:
    """What is spent already, and the usual for the rest of the period. With none, it is this month."""
    period = period or _month_of(context.today)
    if not (usual := _monthly(context, matches)) or not (reach := ledger(context.workspace).coverage.whole):
        return TOO_SHORT
    known_until = datetime.combine(min(reach.end, context.today), time()) + relativedelta(days=1)
    so_far = (
        _spent(context, matches, Span(period.start, min(period.end, known_until)))[0]
        if period.start < known_until
        else 0
    )
    expected = so_far
    if known_until < period.end:
        expected += _usual_within(context, matches, usual, Span(max(period.start, known_until), period.end))
    spent = f", of which {usual.show(so_far)} is spent already" if so_far else ""
    headline = (
        f"At your usual rate you will spend about {usual.show(expected)}{_subject(matches)} "
        f"{wording.period(period)}{spent}. {_spread(usual)}"
    )
    return usual.answer("money_expected", headline)


def _usual_within(context: Context, matches: Sequence[Match], usual: UsualSpending, period: Span) -> float:
    """Day by day of the month, so that the rent counts only for a period that holds its day."""
    tables, by_day = queries.tables(context), [0.0] * 32
    for month in usual.periods:
        result = engine.run(Query(dataset="transactions", matches=tuple(matches), period=month), tables)
        for group in result.grouped("day") if result.currency == usual.currency else ():
            by_day[date.fromordinal(group.key).day] += group.value / MONEY_SCALE / len(usual.periods)
    days = (period.start + relativedelta(days=n) for n in range(_days(period)))
    return sum(sum(by_day[day.day :]) if (day + relativedelta(days=1)).day == 1 else by_day[day.day] for day in days)


def saving(context: Context, matches: Sequence[Match]) -> Answer:
    if not (usual := _monthly(context, matches)):
        return TOO_SHORT
    each = mean(usual.amounts)
    headline = (
        f"Spending nothing{_subject(matches)} would save about {usual.show(each)} a month, or {usual.show(each * 12)} "
        f"a year. {_spread(usual)}"
    )
    return usual.answer("money_saving", headline)


def explain(context: Context, query: Query) -> Answer:
    """A period's spending on something, against like periods before it, with its largest payments."""
    if not has_money(context.workspace) or not (reach := ledger(context.workspace).coverage.whole):
        return Answer(Card("unknown", NO_STATEMENTS, actions=[IMPORT]), "money")
    period = query.period or _month_of(min(context.today, reach.end) - explaining.FEW_DAYS)
    is_a_month = period == _month_of(period.start)
    if is_a_month and not query.matches:
        return explaining.explain_month(context, period.start.date())
    total = queries.answer(context, Query(dataset="transactions", matches=query.matches, period=period))
    if total.card.kind == "unknown":
        return total
    length = relativedelta(period.end, period.start)
    in_months = period.start.day == period.end.day == 1
    step = length if in_months else relativedelta(weeks=-(-_days(period) // 7))
    known = Span(period.start, min(period.end, datetime.combine(reach.end, time()) + relativedelta(days=1)))
    usual = _usual(context, query.matches, known, step)
    told = [total.card.headline]
    if usual:
        told.append(f"The usual for such a stretch is {usual.show(median(usual.amounts))}.")
    if total.card.table and len(total.card.table.rows) > 1:
        largest = Query(dataset="transactions", matches=query.matches, period=period, order="largest", limit=3)
        result = engine.run(largest, queries.tables(context))
        told.append(f"The largest were {'; '.join(result.rows.describe(row).title for row in result.found.tolist())}.")
    return Answer(replace(total.card, headline=" ".join(told), data={}), "money")
