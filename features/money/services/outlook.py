"""What other panels ask of Money: bills to come, the days covered, and spending by day."""

from datetime import date, timedelta
from decimal import Decimal
from itertools import takewhile
from typing import Any

from core import wording
from core.cards import Covers, Item
from core.db.workspace import Workspace
from features.money.logic.units import show, to_decimal
from features.money.services.ledger import has_money, ledger
from features.shared.context import Context

STALE = timedelta(days=45)


def covers(context: Context) -> Covers | None:
    return ledger(context.workspace).coverage.whole if has_money(context.workspace) else None


def bills_due(context: Context, days: int) -> list[Item]:
    """From today to `days` days on, soonest first. `data` has `date`, `amount`, `currency` and `kind`."""
    if not has_money(context.workspace):
        return []
    today, reach = context.today, covers(context)
    # Old statements cannot show that a payment still runs.
    stale = f", going by statements that end {wording.day(reach.end)}" if reach and today - reach.end > STALE else ""
    last = today + timedelta(days=days)
    due = [
        (day, series)
        for series in ledger(context.workspace).payments
        if series.running and not series.incoming
        for day in takewhile(lambda day: day <= last, series.due_dates(today))
    ]
    return [
        Item(
            series.name,
            f"Due {'today' if day == today else wording.day(day)}{stale}",
            f"{'about ' if series.variable else ''}{show(series.amount_on(day), series.currency)}",
            data={
                "date": day,
                "amount": to_decimal(-series.amount_on(day), series.currency),
                "currency": series.currency,
                "kind": series.kind,
                "category": series.category,
            },
        )
        for day, series in sorted(due, key=lambda pair: (pair[0], -pair[1].amount))
    ]


def daily_spending(context: Context, category: str = "") -> tuple[dict[date, Decimal], str]:
    """In the main currency, less refunds. A day with no spending is left out."""
    if not has_money(context.workspace):
        return {}, context.profile.currency
    from features.money.logic import totals

    book = ledger(context.workspace)
    currency = book.main_currency(context.profile.currency)
    rows = totals.spending(totals.in_currency(book.table, currency))
    days = totals.by(rows[rows["category"] == category] if category else rows, "day")
    spent = {date.fromordinal(day): to_decimal(amount, currency) for day, amount in sorted(days.items()) if amount > 0}
    return spent, currency


def recent_subscriptions(workspace: Workspace, _today: date) -> dict[str, Any]:
    if not has_money(workspace):
        return {}
    running = [series for series in ledger(workspace).payments if series.running and series.kind == "subscription"]
    dearest = sorted(running, key=lambda series: -series.yearly)[:8]
    return {"subscriptions": sorted({series.name for series in dearest})}
