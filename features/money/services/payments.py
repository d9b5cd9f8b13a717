"""Every payment with the bank's own words, for an area that reads more into them than Money does."""

from collections.abc import Iterator
from typing import Any

from features.money.logic.categories import NOT_SPENDING
from features.money.services.ledger import has_money, ledger
from features.money.sql import transactions
from features.shared.context import Context


def all_payments(context: Context) -> Iterator[tuple[Any, ...]]:
    """Spending and refunds. Each has `PAYMENT_COLUMNS`, then whether it is a bill's charge, and then its splits."""
    if not has_money(context.workspace):
        return
    series = [one for one in ledger(context.workspace).payments if not (one.mark and one.mark.dismissed)]
    billed = {charge.id for one in series if one.kind in ("bill", "subscription") for charge in one.charges}
    with context.workspace.read() as db:
        rows, splits = transactions.payments(db, NOT_SPENDING), transactions.splits(db)
    for row in rows:
        parts = [part for part in splits[row[0]] if part[0] not in NOT_SPENDING] if row[0] in splits else None
        yield (*row, row[0] in billed, parts)
