"""Which account a file belongs to, and changes to accounts and imports."""

from collections.abc import Sequence
from dataclasses import replace
from sqlite3 import Connection

from core.db.changes.reversing import Reversed
from core.errors import Ambiguous, Conflict, NotFound, Option, Problem
from features.money.logic.units import places, to_minor
from features.money.services import sorting
from features.money.services.fields import Currency, Name, PaymentDay, SignedMoney, Strict
from features.money.services.ledger import writing
from features.money.sql import accounts, marks, merchants, transactions
from features.money.sql.accounts import Account
from features.money.subjects import MoneySubject
from features.shared.context import Context

FIRST, NAME_CHARS = "Main account", 60


def named(known: Sequence[Account], name: str) -> Account | None:
    return next((account for account in known if account.name.casefold() == name.casefold()), None)


def unused_name(known: Sequence[Account], wanted: str) -> str:
    wanted = " ".join(wanted.split())[: NAME_CHARS - 4] or FIRST
    options = (wanted, *(f"{wanted} {number}" for number in range(2, len(known) + 3)))
    return next(name for name in options if not named(known, name))


def name_for_label(label: str) -> str:
    """An account number is shown by its last digits alone."""
    return f"Account …{label[-4:]}" if sum(map(str.isdigit, label)) >= 4 else label


def which_account(known: Sequence[Account], suggested: str) -> Ambiguous:
    new = unused_name(known, suggested or f"Account {len(known) + 1}")
    options = [*(Option(account.name, account.name) for account in known), Option(new, f"A new account, “{new}”")]
    return Ambiguous("Which account is this statement from?", "account", options)


def _get(db: Connection, account_id: int) -> Account:
    if account := next((one for one in accounts.all_accounts(db) if one.id == account_id), None):
        return account
    raise NotFound("There is no such account.")


class AccountChange(Strict):
    """A `balance` is at the end of `balance_on`, or of today, and null takes a typed one away. A debt is negative."""

    name: Name | None = None
    currency: Currency | None = None
    balance: SignedMoney | None = None
    balance_on: PaymentDay | None = None
    savings: bool | None = None


def add(context: Context, new: AccountChange) -> int:
    """One that has no statements, for its balance."""
    if not new.name:
        raise Problem("Give the account a name.")
    with writing(context) as db:
        if named(accounts.all_accounts(db), new.name):
            raise Conflict("Another account has this name.")
        account = accounts.add(db, new.name, new.currency or context.profile.currency)
        change(context, account.id, new)
    return account.id


def change(context: Context, account_id: int, wanted: AccountChange) -> None:
    with writing(context) as db:
        account = _get(db, account_id)
        if wanted.name and (other := named(accounts.all_accounts(db), wanted.name)) and other.id != account.id:
            raise Conflict("Another account has this name.")
        if wanted.currency and wanted.currency != account.currency:
            account = _relabel(db, account, wanted.currency)
        if wanted.balance is not None:
            if (day := wanted.balance_on or context.today) > context.today:
                raise Problem("A balance cannot be for a day in the future.")
            account = replace(account, balance=to_minor(wanted.balance, account.currency), balance_day=day.toordinal())
        elif "balance" in wanted.model_fields_set:
            account = replace(account, balance=None, balance_day=None)
        savings = account.savings if wanted.savings is None else wanted.savings
        accounts.save(db, replace(account, name=wanted.name or account.name, savings=savings))


def _relabel(db: Connection, account: Account, currency: str) -> Account:
    """For a file that named no currency. Nothing is converted."""
    if places(currency) != places(account.currency):
        raise Problem(f"{currency} has other decimals. Delete the account, set your currency, and import it again.")
    transactions.change_currency(db, account.id, account.currency, currency)
    marks.change_currency(db, account.id, account.currency, currency)
    return replace(account, currency=currency, misread_currency=account.misread_currency or account.currency)


def delete(context: Context, account_id: int) -> None:
    with writing(context) as db:
        accounts.delete(db, _get(db, account_id).id)
    context.workspace.scrub()


def undo_import(context: Context, import_id: int) -> int:
    with writing(context) as db:
        if (removed := accounts.undo_import(db, import_id)) is None:
            raise NotFound("There is no such import.")
    context.workspace.scrub()
    return removed


def after_undo(context: Context, undone: Reversed) -> None:
    if undone["merchants"]:
        sorting.queue_sorting(context)
    if not undone["transactions"]:
        return
    with context.workspace.write(MoneySubject.MONEY) as db:
        removed = {key for key, (_, restored) in undone["transactions"].items() if not restored}
        if undone["statement_imports"] and not removed.isdisjoint(accounts.supplied(db)):
            raise Conflict("A later import holds some of the same rows. Remove this one under Money, Import.")
        merchants.join_namesakes(db, [key for key, (found, _) in undone["merchants"].items() if not found])
        merchants.release(db, {row["merchant"] for edit in undone["transactions"].values() for row in edit if row})
