"""A month explained in words: against the usual, and by the payments that made the difference."""

from datetime import date, timedelta
from typing import TYPE_CHECKING, Any

from core import wording
from core.cards import Action, Answer, Card, Fact, Item
from features.money.logic.units import show, show_short, to_decimal
from features.money.services.ledger import Ledger, has_money, ledger
from features.money.services.missing import IMPORT, NO_STATEMENTS
from features.shared.context import Context

if TYPE_CHECKING:
    from features.money.logic.months import MonthExplained

FEW_DAYS = timedelta(days=4)
ABOUT_THE_SAME = 0.03


def sentence(explained: "MonthExplained", currency: str) -> str:
    month, spent, usual = f"{explained.month:%B %Y}", explained.spent, explained.usual
    period = f"from 1 to {explained.until.day} {month}" if explained.until else f"in {month}"
    opening = f"You spent {show(spent, currency)} {period}"
    if usual is None:
        return f"{opening}. It takes two whole months before it to say what is usual."
    by_then = " by that day" if explained.until else ""
    if abs(spent - usual) <= ABOUT_THE_SAME * usual:
        return f"{opening}, about your usual {show_short(usual, currency)}{by_then}."
    way = 1 if spent > usual else -1
    names = {*explained.by_category, *explained.usual_by}
    gaps = {name: way * (explained.by_category.get(name, 0) - explained.usual_by.get(name, 0)) for name in names}
    causes = [name for name in sorted(gaps, key=lambda name: -gaps[name])[:2] if gaps[name] >= 0.2 * abs(spent - usual)]
    mostly = f", mostly on {wording.listing([name.lower() for name in causes])}" if causes else ""
    gap = f"{show_short(abs(spent - usual), currency)} {'more' if way > 0 else 'less'}"
    return f"{opening}, {gap} than usual{by_then}{mostly}."


def differences(book: Ledger, explained: "MonthExplained", currency: str) -> list[dict[str, Any]]:
    return [
        {
            "merchant": book.names[one.merchant],
            "category": one.category,
            "spent": to_decimal(one.spent, currency),
            "usual": to_decimal(one.usual, currency),
            "payments": one.payments,
            "date": date.fromordinal(one.day),
        }
        for one in explained.differences
    ]


def explain_month(context: Context, month: date | None = None) -> Answer:
    """`month` is any day in it. By default it is the last month with more than a few days."""
    if not has_money(context.workspace) or not (reach := (book := ledger(context.workspace)).coverage.whole):
        return Answer(Card("unknown", NO_STATEMENTS, actions=[IMPORT]), "money")
    from features.money.logic import months, totals

    start = (month or max(reach.start, min(context.today, reach.end) - FEW_DAYS)).replace(day=1)
    if not (covers := book.coverage.within(start, months.month_end(start)).whole):
        return Answer(Card("unknown", f"No statement covers {start:%B %Y}.", covers=reach, actions=[IMPORT]), "money")
    currency = book.main_currency(context.profile.currency)
    explained = months.explain(totals.in_currency(book.table, currency), book.coverage, start)
    items = [
        Item(
            book.names[one.merchant],
            f"{one.category}, usually {show(one.usual, currency)}",
            show(one.spent, currency),
            data={"category": one.category},
        )
        for one in explained.differences
    ]
    card = Card(
        "money_month",
        headline := sentence(explained, currency),
        items,
        covers=covers,
        actions=[Action("See the month", href=f"#money/spending/{start}")],
        data={"savings_rate": explained.savings_rate},
        sources=[f"transaction:{one.transaction}" for one in explained.differences],
    )
    return Answer(card, "money", [Fact(headline)])
