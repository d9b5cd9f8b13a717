"""Turns the ledger into the columns of the money datasets."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta
from functools import partial
from itertools import takewhile
from urllib.parse import quote, urlencode

import numpy as np

from core import wording
from core.cards import Covers
from core.query.dataset import MONEY_SCALE, UNDATED, Ints, Labels, Rows, RowText, floats, ints
from core.query.phrases import money
from core.query.query import FieldValue
from features.money.logic import card_bills, credit_cards, trades
from features.money.logic.categories import INCOME, NOT_SPENDING, all_categories
from features.money.logic.recurring.series import Series, makes_a_payday
from features.money.logic.units import places, show
from features.money.services.ledger import Ledger, has_money, ledger
from features.money.sql import accounts
from features.money.subjects import MoneySubject
from features.shared.context import Context

AHEAD = timedelta(days=400)
MOST_IDS = 2**40
"""With it, one number orders rows by day and then by id, which sorts three times as fast as two columns."""
KINDS = ("bill", "subscription", "income", "purchase")
ON_A_CARD, PAYDAY = "charged to a card", "payday"
TRANSACTIONS, RECURRING = "#money/transactions", "#money/recurring"


def flow(context: Context, name: str) -> Rows:
    """Amounts are positive for the flow that is named, so a refund among the transactions is negative."""
    return context.workspace.cached(("money rows", name), [MoneySubject.MONEY], partial(_flow, context, name))


def due(context: Context, incoming: bool) -> Rows:
    compute = partial(_due, context, incoming)
    return context.workspace.cached(("money due", incoming), [MoneySubject.MONEY], compute, context.today)


def regular(context: Context, incoming: bool) -> Rows:
    compute = partial(_regular, context, incoming)
    return context.workspace.cached(("money regular", incoming), [MoneySubject.MONEY], compute, context.today)


def _thousandths(currency: str) -> int:
    return int(MONEY_SCALE / 10 ** places(currency))


def _no_rows() -> Rows:
    fields = {name: Labels.of(()) for name in ("merchant", "account", "kind", "currency")}
    fields["category"] = Labels(ints(()), all_categories())
    return Rows(ints(()), ints(()), lambda _: RowText("", TRANSACTIONS), {"amount": floats(())}, fields)


def _named(keys: Ints, names: dict[int, str]) -> Labels:
    distinct, places = np.unique(keys, return_inverse=True)
    merged = Labels.of(names.get(key, "") for key in distinct.tolist())
    return Labels(merged.codes[places], merged.names)


def _flow(context: Context, name: str) -> Rows:
    if not has_money(context.workspace):
        return _no_rows()
    book = ledger(context.workspace)
    table = book.table
    spending, earned, incoming = ~table["category"].isin(NOT_SPENDING), table["category"] == INCOME, table["amount"] > 0
    chosen = {"transactions": spending, "income": earned, "refunds": spending & incoming}
    table = table[chosen.get(name, ~spending & ~earned & ~incoming)]
    table = table.iloc[np.argsort(table["day"].to_numpy() * MOST_IDS + table["id"].to_numpy(), kind="stable")]
    with context.workspace.read() as db:
        account_names = {account.id: account.name for account in accounts.all_accounts(db)}

    ids, category, currency = (
        table["id"].to_numpy(),
        table["category"].cat.remove_unused_categories().cat,
        table["currency"].cat,
    )
    currencies = Labels(currency.codes.to_numpy().astype(np.int64), list(currency.categories))
    sign = 1.0 if name in ("income", "refunds") else -1.0
    amounts = sign * table["amount"].to_numpy() * ints(map(_thousandths, currencies.names))[currencies.codes]
    unused = sorted(set(all_categories()) - {*category.categories, *NOT_SPENDING}) if name == "transactions" else []
    categories = Labels(category.codes.to_numpy().astype(np.int64), [*category.categories, *unused])
    merchants = _named(table["merchant"].to_numpy(), book.names)

    def describe(row: int) -> RowText:
        merchant, day = merchants.at(row), date.fromordinal(days[row])
        figure = money(abs(amounts[row]), currencies.at(row)) + (" refund" if amounts[row] < 0 else "")
        link = f"{TRANSACTIONS}/{quote(urlencode({'merchant': merchant, 'start': day, 'end': day}), safe='')}"
        record, signed = f"transaction:{ids[row]}", f"+{figure}" if name == "income" else figure
        return RowText(f"{merchant}, {figure}", link, record, name=merchant, figure=signed, detail=categories.at(row))

    fields = {"merchant": merchants, "category": categories, "currency": currencies, "kind": _kinds(book, ids)}
    fields["account"] = _named(table["account"].to_numpy(), account_names)

    def card_or_trade(words: str) -> list[FieldValue]:
        # An issuer's bare name means the bill, as in "what did I pay Amex?".
        cards = named_cards(book, words) if name != "transfers" and words.endswith(" card") else []
        bills = _card_bills(book, merchants, words) if name == "transfers" else []
        return cards or bills or trades.resolve(merchants, categories, words)

    def payers(words: str) -> list[FieldValue]:
        if words != PAYDAY:
            return []
        main = sorted(_main_pay([one for one in _undismissed(book) if one.incoming]))
        return [FieldValue(field="merchant", value=one) for one in main] or [FieldValue(field="category", value=INCOME)]

    resolve = card_or_trade if name != "income" else payers
    days = table["day"].to_numpy()
    return Rows(
        days, ids, describe, {"amount": amounts}, fields, book.coverage.spans, search=merchants.holding, resolve=resolve
    )


def named_cards(book: Ledger, words: str) -> list[FieldValue]:
    cards = credit_cards.called(words, book.cards, book.payments)
    return [FieldValue(field="account", value=card.name) for card in cards]


def _kinds(book: Ledger, ids: Ints) -> Labels:
    codes = np.full(len(ids), KINDS.index("purchase"))
    for code, kind in enumerate(KINDS[:-1]):
        paid = [charge.id for series in _undismissed(book) if series.kind == kind for charge in series.charges]
        codes[np.isin(ids, paid)] = code
    return Labels(codes, KINDS)


def _undismissed(book: Ledger) -> list[Series]:
    return [one for one in book.payments if one.kind != "transfer" and not (one.mark and one.mark.dismissed)]


def _series(context: Context, incoming: bool) -> list[Series]:
    book = ledger(context.workspace) if has_money(context.workspace) else None
    return [one for one in _undismissed(book) if one.incoming == incoming] if book else []


def _of_series(
    series: Sequence[Series], days: Ints, amounts: Sequence[int], titles: list[str], covers: list[Covers]
) -> Rows:
    merchants, categories = Labels.of(one.name for one in series), Labels.of(one.category for one in series)
    fields = {
        "merchant": merchants,
        "category": categories,
        "kind": Labels.of(one.kind for one in series),
        "currency": Labels.of(one.currency for one in series),
    }
    return Rows(
        days,
        np.arange(len(series)),
        lambda row: RowText(titles[row], RECURRING, f"transaction:{c[-1].id}" if (c := series[row].charges) else ""),
        {"amount": floats(amount * _thousandths(one.currency) for one, amount in zip(series, amounts, strict=True))},
        fields,
        covers,
        search=merchants.holding,
        resolve=partial(trades.resolve, merchants, categories),
        series=ints(map(id, series)),
    )


def _main_pay(incomes: Sequence[Series]) -> set[str]:
    """The payers whose money makes a payday."""
    largest = max((one.amount for one in [one for one in incomes if one.running] or incomes), default=0)
    return {one.name for one in incomes if makes_a_payday(one.amount, largest)}


def _due(context: Context, incoming: bool) -> Rows:
    today, regular = context.today, _series(context, incoming)
    book = ledger(context.workspace) if has_money(context.workspace) and not incoming else None
    charges = [(paid.day, paid.amount, "", one) for one in regular for paid in one.charges]
    # A card's bill has to be paid like any other, but once paid it would count what it bought a second time.
    for one in [*regular, *(book.card_bills if book else ())]:
        start = max(today, date.fromordinal(one.charges[-1].day + 1)) if one.charges else today
        expected = takewhile(lambda day: day <= today + AHEAD, one.due_dates(start)) if one.running else ()
        charges += [(day.toordinal(), one.amount_on(day), "about " if one.variable else "", one) for day in expected]
    charges.sort(key=lambda charge: (charge[0], -charge[1]))
    titles = [f"{one.name}, {about}{show(amount, one.currency)}" for _, amount, about, one in charges]
    covers = [Covers(min(today, date.fromordinal(charges[0][0])), today + AHEAD)] if charges else []
    days, amounts = ints(charge[0] for charge in charges), [charge[1] for charge in charges]
    rows = _of_series([charge[3] for charge in charges], days, amounts, titles, covers)
    if incoming:
        main = _main_pay(regular)
        kinds = Labels.of(PAYDAY if one.name in main else one.kind for *_, one in charges)
        return replace(rows, fields={**rows.fields, "kind": kinds})
    return replace(rows, resolve=partial(_card_bill_or_trade, book, rows)) if book else rows


def _card_bill_or_trade(book: Ledger, rows: Rows, words: str) -> list[FieldValue]:
    merchants = rows.fields["merchant"]
    return _card_bills(book, merchants, words) or trades.resolve(merchants, rows.fields["category"], words)


def _card_bills(book: Ledger, merchants: Labels, words: str) -> list[FieldValue]:
    names = dict.fromkeys(one.name for one in card_bills.bills_called(words, book.card_bills, book.cards))
    return [FieldValue(field="merchant", value=name) for name in names if name in merchants.names]


def _regular(context: Context, incoming: bool) -> Rows:
    running = sorted((one for one in _series(context, incoming) if one.running), key=lambda one: -one.yearly)
    days, titles = ints(UNDATED for _ in running), list(map(_price, running))
    rows = _of_series(running, days, [one.yearly for one in running], titles, [])

    def on_a_card_or_trade(words: str) -> list[FieldValue]:
        if words != ON_A_CARD or not running:
            return trades.resolve(rows.fields["merchant"], rows.fields["category"], words)
        cards = {card.account for card in ledger(context.workspace).cards}
        names = dict.fromkeys(one.name for one in running if one.account in cards)
        return [FieldValue(field="merchant", value=name) for name in names]

    return replace(rows, resolve=on_a_card_or_trade)


def _price(series: Series) -> str:
    cost = f"{'about ' if series.variable else ''}{show(series.amount, series.currency)} {series.cadence.per}"
    if series.free_months:
        cost += f" for {series.turns_a_year} months of the year"
    if series.variable or len(series.prices) < 2:
        return f"{series.name}, {cost}"
    old, new = series.prices[-2:]
    way, since = "up" if new.amount > old.amount else "down", wording.day(date.fromordinal(new.day))
    step, before = (show(amount, series.currency) for amount in (abs(new.amount - old.amount), old.amount))
    return f"{series.name}, {cost}, {way} {step} from {before} since {since}"
