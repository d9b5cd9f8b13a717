"""Typed-in transactions, corrections, splits and the rules that corrections become."""

import datetime
from collections.abc import Sequence
from sqlite3 import Connection, Row
from typing import Annotated, Any

from pydantic import Field

from core.errors import NotFound, Problem
from core.language.folding import words_of
from features.money.logic.categories import GUESSES, HABITS, INCOME, MOVED, SHOPS, Basis
from features.money.logic.merchants import REFUND, identify, key_of, row_category
from features.money.logic.units import show, to_decimal, to_minor
from features.money.services import sorting
from features.money.services.accounts import named
from features.money.services.fields import Category, Currency, Description, Name, PaymentDay, SignedMoney, Strict
from features.money.services.ledger import writing
from features.money.sql import accounts, merchants, transactions
from features.money.sql.transactions import TransactionFilter
from features.shared.context import Context

CASH_ACCOUNT = "Cash"


class SplitPart(Strict):
    category: Category
    amount: SignedMoney


class NewTransaction(Strict):
    """Spending is negative."""

    description: Description
    amount: SignedMoney
    date: PaymentDay | None = None
    category: Category | None = None
    currency: Currency | None = None
    account: Name = CASH_ACCOUNT


class Correction(Strict):
    """With `rule`, a new merchant or category holds for all of the merchant's rows, now and in later imports."""

    date: PaymentDay | None = None
    amount: SignedMoney | None = None
    description: Description | None = None
    merchant: Name | None = None
    category: Category | None = None
    splits: Annotated[list[SplitPart], Field(max_length=50)] | None = None
    rule: bool = True


def listed(
    context: Context, wanted: TransactionFilter, limit: int = -1, offset: int = 0, only: int | None = None
) -> list[dict[str, Any]]:
    with context.workspace.read() as db:
        rows, splits = transactions.search(db, wanted, limit, offset, only), transactions.splits(db)
        names = {account.id: account.name for account in accounts.all_accounts(db)}
    return [
        {
            "id": number,
            "date": datetime.date.fromordinal(day),
            "amount": to_decimal(amount, currency),
            "currency": currency,
            "description": description,
            "merchant": merchant,
            "category": category,
            "basis": basis,
            "guessed": basis in GUESSES,
            "corrected": bool(corrected),
            "account": names.get(account, ""),
            "pending": bool(pending),
            "splits": [
                {"category": name, "amount": to_decimal(part, currency)} for name, part in splits.get(number, ())
            ],
        }
        for number, account, day, amount, currency, description, merchant, pending, category, basis, corrected in rows
    ]


def merchant_named(db: Connection, name: str, key: str = "", category: str = "Other") -> int:
    """The merchant of this name or wording, made if there is none."""
    key = key or key_of(name)
    merchant = merchants.find(db, name, key) or merchants.add(db, name)
    merchants.add_wording(db, key, merchant, category)
    return merchants.merged_into(db).get(merchant, merchant)


def add(context: Context, entry: NewTransaction) -> dict[str, Any]:
    if not entry.amount:
        raise Problem("Give an amount other than zero.")
    (guess,) = identify([(entry.description, "")], context.profile.home_country)
    with writing(context) as db:
        sorting.note_first_rows(context, db)
        account = named(accounts.all_accounts(db), entry.account) or accounts.add(
            db, entry.account, context.profile.currency
        )
        currency = entry.currency or account.currency
        merchant = merchant_named(db, guess.name, guess.key, guess.category)
        day, amount = (entry.date or context.today).toordinal(), to_minor(entry.amount, currency)
        refund = bool(REFUND.search(entry.description))
        category, basis = row_category(guess._replace(basis=Basis.WORDS) if amount > 0 else guess, amount, refund)
        new = transactions.New(account.id, day, amount, currency, entry.description, merchant, category, basis)
        (made,) = transactions.insert(db, [new])
        transactions.update(db, [made], chosen_category=entry.category)
    return listed(context, TransactionFilter(), only=made)[0]


def _get(db: Connection, transaction: int) -> Row:
    if row := transactions.get(db, transaction):
        return row
    raise NotFound("There is no such transaction.")


def correct(context: Context, transaction: int, change: Correction) -> dict[str, Any]:
    with writing(context) as db:
        row = _get(db, transaction)
        amount = row["amount"] if change.amount is None else to_minor(change.amount, row["currency"])
        day = change.date.toordinal() if change.date else row["day"]
        transactions.update(
            db, [transaction], day=day, amount=amount, description=change.description or row["description"]
        )
        if change.splits is not None or amount != row["amount"]:
            _split(db, transaction, change.splits, amount, row["currency"])
        merchant = row["merchant"]
        if change.merchant and change.rule:
            merchant = merchants.rename(db, merchant, change.merchant)
        elif change.merchant:
            transactions.update(db, [transaction], merchant=merchant_named(db, change.merchant), merged_from=None)
        if change.category:
            if change.splits:
                raise Problem("A split transaction takes its categories from its parts. Give a category or parts.")
            transactions.set_splits(db, transaction, [])
            _categorise(db, row, merchant, change.category, change.rule)
    return listed(context, TransactionFilter(), only=transaction)[0]


def _categorise(db: Connection, row: Row, merchant: int, category: str, rule: bool) -> None:
    if rule and category in MOVED and row["basis"] == Basis.BRAND and row["category"] in SHOPS | HABITS:
        # This is the bill of a shop's own card. Purchases there are worded otherwise, and stay spending.
        rows, wording = transactions.wordings_of(db, merchant), _wording(row["description"])
        alike = [one for one, description in rows if _wording(description) == wording]
        if len(alike) < len(rows):
            transactions.update(db, alike, chosen_category=category)
            return
    if rule:
        merchants.set_rule(db, merchant, category, income=row["category"] == INCOME)
    transactions.update(db, [row["id"]], chosen_category=None if rule and not row["twin"] else category)


def _wording(description: str) -> list[str]:
    return [word for word in words_of(description) if word.isalpha()]


def _split(db: Connection, transaction: int, parts: Sequence[SplitPart] | None, amount: int, currency: str) -> None:
    """With no `parts`, those that are stored must still add up."""
    stored = transactions.splits(db).get(transaction, [])
    wanted = stored if parts is None else [(part.category, to_minor(part.amount, currency)) for part in parts]
    if wanted and (total := sum(part for _, part in wanted)) != amount:
        raise Problem(f"The parts add up to {show(total, currency)}, but the transaction is {show(amount, currency)}.")
    transactions.set_splits(db, transaction, wanted)


def delete(context: Context, transaction: int) -> None:
    with writing(context) as db:
        row = _get(db, transaction)
        # The shop may come back under the same wordings, and an undo would find their keys taken.
        with context.workspace.unlogged():
            merchants.forget_wordings_if_last(db, row["merchant"])
        transactions.delete(db, [row["id"]])
