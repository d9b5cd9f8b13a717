"""What each account holds: the latest balance that a file gave or the user typed, and the rows since."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from functools import reduce
from operator import or_
from typing import TYPE_CHECKING

from core import wording
from core.cards import Action, Answer, Card, Fact, Item
from core.language.folding import words_of
from features.money.logic.categories import FEES, INCOME, MOVED, SAVINGS, TAXES, trade_of
from features.money.logic.credit_cards import says_card
from features.money.logic.units import show, to_decimal
from features.money.services.ledger import has_money, ledger
from features.money.services.missing import IMPORT, NO_BALANCE, TYPE_BALANCE
from features.money.sql import accounts
from features.money.sql.accounts import Account
from features.money.subjects import MoneySubject
from features.shared.context import Context

if TYPE_CHECKING:
    from features.money.logic.totals import Transactions

OLD_DAYS = 7
FEWEST_DEPOSITS = 3
PAST_DAYS = 30
QUIET_DAYS = 3
"""A balance may be this much later than the last row, as over a weekend, with no row taken to be missing."""
_COMMON_WORDS, _SAVINGS = frozenset({"account", "my", "bank", "the", "of"}), frozenset({"savings", "saved"})


@dataclass(frozen=True)
class Holding:
    """An account as the page shows it. `balance` is at the end of `balance_on`, and a debt is negative."""

    id: int
    name: str
    currency: str
    first_date: date | None
    last_date: date | None
    balance: Decimal | None
    balance_on: date | None
    savings: bool


def account_list(context: Context) -> list[Holding]:
    today = context.today
    return context.workspace.cached("money.holdings", [MoneySubject.MONEY], lambda: _holdings(context, today), today)


def _holdings(context: Context, today: date) -> list[Holding]:
    with context.workspace.read() as db:
        known, stated = accounts.all_accounts(db), accounts.stated_balances(db)
    return [_holding(context, account, stated.get(account.id), today.toordinal()) for account in known]


def _holding(context: Context, account: Account, stated: tuple[int, int] | None, today: int) -> Holding:
    known = stated
    if account.balance is not None and account.balance_day and (not stated or account.balance_day >= stated[0]):
        known = account.balance_day, account.balance
    first = last = None
    savings = trade_of(words_of(account.name)) == SAVINGS
    if has_money(context.workspace):
        table = ledger(context.workspace).table
        if len(rows := table[table["account"] == account.id]):
            first, last = (date.fromordinal(int(day)) for day in (rows["day"].min(), rows["day"].max()))
            savings = savings or (not says_card(account.name) and _only_holds_money(rows))
        if known and len(
            later := rows[rows["day"].between(known[0] + 1, today) & (rows["currency"] == account.currency)]
        ):
            known = int(later["day"].max()), known[1] + int(later["amount"].sum())
    savings = savings if account.savings is None else bool(account.savings)
    balance, day = (to_decimal(known[1], account.currency), date.fromordinal(known[0])) if known else (None, None)
    return Holding(account.id, account.name, account.currency, first, last, balance, day, savings)


def _only_holds_money(rows: "Transactions") -> bool:
    """As savings do: it pays for nothing, and more is moved into it than it earns."""
    is_moved, is_earned = rows["category"].isin(MOVED), rows["category"] == INCOME
    is_charged = rows["category"].isin([FEES, TAXES])
    moved_in = rows["amount"][is_moved & (rows["amount"] > 0)]
    if len(moved_in) < FEWEST_DEPOSITS or not (is_moved | is_earned | is_charged).all():
        return False
    return bool(moved_in.sum() > rows["amount"][is_earned].sum())


def past_balances(context: Context, holdings: Sequence[Holding]) -> list[tuple[date, Decimal]]:
    """Their sum at the end of each of the last days that is known for all, worked back from each one's balance.

    There are none if an account's statements stop short of its balance. The accounts share a currency.
    """
    table = ledger(context.workspace).table
    firsts, lasts, accounts_rows = [], [], []
    for one in holdings:
        if not (one.first_date and one.last_date and one.balance_on):
            return []
        if (one.balance_on - one.last_date).days > QUIET_DAYS:
            return []
        firsts.append(one.first_date)
        lasts.append(one.balance_on)
        is_own = (table["account"] == one.id) & (table["currency"] == one.currency)
        accounts_rows.append(is_own & (table["day"] <= one.balance_on.toordinal()))
    last, currency = min(lasts), holdings[0].currency
    first = max(*firsts, last - timedelta(days=PAST_DAYS))
    rows = table[reduce(or_, accounts_rows)]
    days, amounts, total = rows["day"].to_numpy(), rows["amount"].to_numpy(), totals_of(holdings)[currency]
    return [
        (date.fromordinal(day), total - to_decimal(int(amounts[days > day].sum()), currency))
        for day in range(first.toordinal(), last.toordinal() + 1)
    ]


def totals_of(holdings: Sequence[Holding]) -> dict[str, Decimal]:
    """By currency, of the balances that are known."""
    totals: dict[str, Decimal] = {}
    for holding in holdings:
        if holding.balance is not None:
            totals[holding.currency] = totals.get(holding.currency, Decimal(0)) + holding.balance
    return totals


def age_note(day: date, today: date) -> str:
    """A sentence with a space before it, or nothing for a recent day."""
    days = (today - day).days
    return f" That goes by {wording.day(day)}, {days} days ago." if days > OLD_DAYS else ""


def _named_in(held: Sequence[Holding], text: str) -> list[Holding]:
    words = set(words_of(text))
    return [one for one in held if one.name == text] or [
        one for one in held if words & set(words_of(one.name)) - _COMMON_WORDS or (one.savings and words & _SAVINGS)
    ]


def _spent_since_paid(context: Context, account: Holding) -> str:
    """For a credit card, a sentence with a space before it."""
    cards = ledger(context.workspace).cards if account.last_date else []
    if not (card := next((one for one in cards if one.account == account.id and one.payments), None)):
        return ""
    paid, last = (wording.day(date.fromordinal(day)) for day in (card.payments[-1].day, card.last_day))
    return f" {show(card.spent_since, account.currency)} went on it between your payment on {paid} and {last}."


def balances_answer(context: Context, text: str = "") -> Answer:
    """Of the accounts that `text` names, as "savings" or "my Visa card" may, or else of all."""
    held, words = account_list(context), set(words_of(text))
    if not (by_name := _named_in(held, text)) and words & _SAVINGS:
        return Answer(Card("unknown", "No savings account is on record.", actions=[TYPE_BALANCE]), "money")
    wanted = by_name or held
    if not (days := [one.balance_on for one in wanted if one.balance_on]):
        headline = (
            f"No balance is known for {wording.listing([one.name for one in by_name])}." if by_name else NO_BALANCE
        )
        headline += "".join(_spent_since_paid(context, one) for one in by_name)
        sources = [f"account:{one.id}" for one in by_name]
        return Answer(Card("unknown", headline, actions=[TYPE_BALANCE, IMPORT], sources=sources), "money")
    total = wording.listing([wording.money(amount, code) for code, amount in totals_of(wanted).items()])
    known = [one.name for one in wanted if one.balance is not None]
    subject = f"{known[0]} has a balance of" if len(known) == 1 else f"Your {len(known)} accounts come to"
    dated = f" on {wording.day(days[0])}" if len(set(days)) == 1 and not age_note(days[0], context.today) else ""
    unknown = [one.name for one in wanted if one.balance is None and one.last_date]
    without = f" The balance of {wording.listing(unknown)} is not known." if unknown else ""
    headline = f"{subject} {total}{dated}.{age_note(min(days), context.today)}{without}"
    items = [
        Item(one.name, f"On {wording.day(one.balance_on)}", wording.money(one.balance, one.currency))
        for one in wanted
        if one.balance is not None and one.balance_on
    ]
    card = Card(
        "money_balances",
        headline,
        items,
        actions=[Action("See what is ahead", href="#money/ahead")],
        data={"totals": totals_of(wanted)},
        sources=[f"account:{one.id}" for one in wanted],
    )
    return Answer(card, "money", [Fact(f"{subject} {total}")])
