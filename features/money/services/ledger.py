"""All transactions in memory, analysed. After a write, only the merchants that it touched are read again."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from sqlite3 import Connection
from typing import TYPE_CHECKING, Any

from core.bulk import many_records
from core.db import jobs
from core.db.workspace import Workspace
from features.money.logic import card_bills, credit_cards
from features.money.logic.categories import GUESSES
from features.money.logic.coverage import Coverage
from features.money.logic.credit_cards import CreditCard
from features.money.logic.recurring import gather
from features.money.logic.recurring.schedule import Charge
from features.money.logic.recurring.series import Series
from features.money.sql import accounts, marks, merchants, transactions
from features.money.subjects import MoneySubject
from features.shared.context import Context

if TYPE_CHECKING:
    from features.money.logic.totals import Transactions

SORT_JOB = "analyse_money"
_GUESSES = frozenset(basis.value for basis in GUESSES)


@dataclass(frozen=True)
class Ledger:
    table: "Transactions"
    names: dict[int, str]
    coverage: Coverage
    currencies: list[str]
    found: list[Series]
    """As detected. `payments` are these with the user's marks and additions."""
    payments: list[Series]
    cards: list[CreditCard]
    card_bills: list[Series]

    def main_currency(self, preferred: str) -> str:
        return self.currencies[0] if self.currencies else preferred


@dataclass
class _Analysis:
    stamp: int = 0
    table: "Transactions | None" = None
    names: dict[int, str] = field(default_factory=dict)
    series: dict[int, list[Series]] = field(default_factory=dict)


def ledger(workspace: Workspace) -> Ledger:
    return workspace.cached("money.ledger", [MoneySubject.MONEY], lambda: _refresh(workspace))


def has_money(workspace: Workspace) -> bool:
    """Lets a workspace with no money data do without pandas."""
    with workspace.read() as db:
        return merchants.any_stored(db)


@contextmanager
def writing(context: Context) -> Iterator[Connection]:
    """A write that is sorted and analysed straight afterwards, so that neither it nor the next card has to wait."""
    with context.workspace.write(MoneySubject.MONEY) as db:
        yield db
        jobs.add(db, SORT_JOB)


@many_records()
def _refresh(workspace: Workspace) -> Ledger:
    from features.money.logic import totals

    kept = workspace.cached("money.analysis", [], _Analysis)
    with workspace.read() as db, _snapshot(db):
        stamp, changed = merchants.changed_since(db, kept.stamp)
        rows, names = transactions.of_merchants(db, changed), merchants.names(db, changed)
        splits, spans, all_marks = transactions.splits(db), accounts.statement_spans(db), marks.all_marks(db)
        added = transactions.of_merchants(db, [mark.merchant for mark in all_marks if mark.added])
        account_names = {account.id: account.name for account in accounts.all_accounts(db)}
    if changed or kept.table is None:
        new = totals.table_of(rows, transactions.LEDGER_COLUMNS, splits)
        kept.table = new if kept.table is None else totals.with_merchants_replaced(kept.table, changed, new)
        gone = set(changed)
        kept.names = {key: name for key, name in kept.names.items() if key not in gone} | names
        kept.series = {key: found for key, found in kept.series.items() if key not in gone}
        for (merchant, currency, incoming), charges in _grouped(rows).items():
            if found := gather.series_of(merchant, names[merchant], currency, incoming, charges):
                kept.series.setdefault(merchant, []).extend(found)
        kept.stamp = stamp
    days = kept.table.groupby("account")["day"]
    last_days = dict(zip(days.max().index.tolist(), days.max().tolist(), strict=True))
    typed_in = [(min(days.min().tolist()), max(last_days.values()))] if last_days else []
    found = gather.joined((series for group in kept.series.values() for series in group), last_days)
    paid = {key[0]: sorted(charges) for key, charges in _grouped(added).items() if not key[2]}
    coverage = Coverage.of([(first, last) for _, first, last in spans] or typed_in)
    cards = credit_cards.find_cards(kept.table, account_names, kept.names)
    payments = [card_bills.with_next_bills(one, cards) for one in gather.marked(found, all_marks, kept.names, paid)]
    bills = card_bills.find_bills(payments, cards)
    return Ledger(kept.table, kept.names, coverage, totals.currencies(kept.table), found, payments, cards, bills)


@contextmanager
def _snapshot(db: Connection) -> Iterator[None]:
    """Several queries that see the same moment."""
    db.execute("SAVEPOINT snapshot")
    try:
        yield
    finally:
        db.execute("RELEASE snapshot")


def _grouped(rows: Sequence[Any]) -> dict[tuple[int, str, bool], list[Charge]]:
    """By merchant, currency and whether the money came in."""
    groups = defaultdict(list)
    for transaction, account, day, amount, currency, merchant, category, basis, description in rows:
        guessed = basis in _GUESSES
        groups[merchant, currency, amount > 0].append(
            Charge(day, abs(amount), transaction, category, description, account, guessed)
        )
    return groups
