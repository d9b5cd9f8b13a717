"""Each day's closing balance, worked back from the latest one that is known."""

from collections.abc import Sequence
from datetime import date
from functools import partial

import numpy as np

from core.cards import Covers
from core.query.dataset import MONEY_SCALE, Floats, Labels, Rows, RowText, floats, ints
from core.query.phrases import money
from core.query.query import FieldValue
from features.money.logic.units import places
from features.money.services.balances import Holding, account_list
from features.money.services.columns import named_cards
from features.money.services.ledger import has_money, ledger
from features.money.subjects import MoneySubject
from features.shared.context import Context

ALL, EVERYDAY, SAVINGS = "all accounts", "everyday accounts", "savings accounts"
OTHER_NAMES = {"checking": EVERYDAY, "chequing": EVERYDAY, "savings": SAVINGS}


def balances(context: Context) -> Rows:
    """A row a day for each account, and for their sums: all, the everyday ones and the savings."""
    return context.workspace.cached("balance rows", [MoneySubject.MONEY], partial(_rows, context), context.today)


def _history(context: Context, account: Holding, last: int) -> Floats:
    """In thousandths, from its first day to `last`."""
    assert account.balance is not None
    assert account.balance_on
    known = min(account.balance_on.toordinal(), last)
    first = min(known, account.first_date.toordinal()) if account.first_date else known
    moved = np.zeros(last - first + 1)
    if has_money(context.workspace):
        table = ledger(context.workspace).table
        rows = table[(table["account"] == account.id) & (table["currency"] == account.currency)]
        rows = rows[rows["day"].between(first, known)]
        np.add.at(moved, rows["day"].to_numpy() - first, rows["amount"].to_numpy())
    running = np.cumsum(moved) * MONEY_SCALE / 10 ** places(account.currency)
    history: Floats = running - running[-1] + float(account.balance * MONEY_SCALE)
    return history


def _summed(histories: Sequence[Floats]) -> Floats:
    """Over the days for which all are known."""
    length = min(map(len, histories))
    total: Floats = np.sum([history[-length:] for history in histories], axis=0)
    return total


def _accounts_called(context: Context, words: str) -> list[FieldValue]:
    if words in OTHER_NAMES:
        return [FieldValue(field="account", value=OTHER_NAMES[words])]
    return named_cards(ledger(context.workspace), words) if has_money(context.workspace) else []


def _rows(context: Context) -> Rows:
    known = [one for one in account_list(context) if one.balance is not None and one.balance_on]
    last = min(context.today, max((one.balance_on for one in known if one.balance_on), default=date.min)).toordinal()
    histories = {one.id: _history(context, one, last) for one in known}
    series = [(one.name, one.currency, histories[one.id]) for one in known]
    cards = {card.account for card in ledger(context.workspace).cards} if has_money(context.workspace) else set()
    groups = {ALL: known, EVERYDAY: [one for one in known if not one.savings and one.id not in cards]}
    groups[SAVINGS] = [one for one in known if one.savings]
    for name, members in groups.items():
        if len({one.currency for one in members}) == 1:  # currencies are never added
            series.append((name, members[0].currency, _summed([histories[one.id] for one in members])))

    days = np.concatenate([ints(()), *(np.arange(last - len(values) + 1, last + 1) for *_, values in series)])
    order = np.argsort(days, kind="stable")
    owner = np.repeat(np.arange(len(series)), ints(len(values) for *_, values in series))[order]
    amounts = np.concatenate([floats(()), *(values for *_, values in series)])[order]
    currencies = Labels.of(currency for _, currency, _ in series)
    fields = {
        "account": Labels(owner, [name for name, *_ in series]),
        "currency": Labels(currencies.codes[owner], currencies.names),
    }
    return Rows(
        days[order],
        np.arange(len(days)),
        lambda row: RowText(money(amounts[row], fields["currency"].at(row)), "#money/ahead"),
        {"balance": amounts},
        fields,
        [Covers(date.fromordinal(days.min()), date.fromordinal(last))] if len(days) else [],
        resolve=partial(_accounts_called, context),
    )
