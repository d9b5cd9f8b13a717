"""Answers whether anything was charged twice."""

from datetime import date

from core import wording
from core.cards import Answer, Card, Covers, Item
from core.query import engine
from core.query.query import Query
from features.money.logic import doubles
from features.money.logic.doubles import DoubleCharge, Payment
from features.money.logic.units import show
from features.money.services.ledger import has_money, ledger
from features.money.services.missing import IMPORT, NO_STATEMENTS
from features.money.subjects import MoneySubject
from features.shared import queries
from features.shared.context import Context

SHOWN = 50
RULE = f"the same sum to one merchant within {doubles.APART_DAYS} days, apart from sums that you often pay there"


def _all(context: Context) -> list[DoubleCharge]:
    from features.money.logic import totals

    def find() -> list[DoubleCharge]:
        book = ledger(context.workspace)
        whole = (
            totals.spending(book.table).groupby(["day", "id", "merchant", "currency"], observed=True)["amount"].sum()
        )
        rows = whole.reset_index()
        rows = rows[rows.assign(amount=rows["amount"].abs()).duplicated(["merchant", "amount"], keep=False)]
        payments = map(Payment._make, zip(*(rows[name].tolist() for name in Payment._fields), strict=True))
        return doubles.find(payments, {charge.id for series in book.payments for charge in series.charges})

    return context.workspace.cached("money.doubles", [MoneySubject.MONEY], find)


def charged_twice(context: Context, query: Query) -> Answer:
    """Among the payments that the query finds."""
    if not has_money(context.workspace):
        return Answer(Card("unknown", NO_STATEMENTS, actions=[IMPORT]), "money")
    query = Query(dataset="transactions", matches=query.matches, period=query.period, bounds=query.bounds)
    result = engine.run(query, queries.tables(context))
    if not result.covers or not len(result.found):
        return queries.answer(context, query)
    asked, names = set(result.rows.ids[result.found].tolist()), ledger(context.workspace).names
    found = [one for one in _all(context) if one.second.id in asked]
    items = [_item(one, names[one.first.merchant]) for one in found[:SHOWN]]
    covers = Covers(result.covers[0].start, result.covers[-1].end)
    during = f"from {wording.day(covers.start)} to {wording.day(covers.end)}"
    headline = f"No. Of {wording.count(len(asked), 'payment')} {during}, none looks doubled. That means {RULE}."
    if items:
        latest = f"{items[0].title}, {items[0].value} {items[0].detail}" + (
            ", since refunded" if items[0].badge else ""
        )
        opening = f"{wording.count(len(found), 'payment')} {during} may have been taken twice"
        headline = f"{opening}{'. The latest' if found[1:] else ''}: {latest}."
    sources = [f"transaction:{one.second.id}" for one in found[:SHOWN]]
    return Answer(Card("money_doubles", headline, items if items[1:] else (), covers=covers, sources=sources), "money")


def _item(double: DoubleCharge, name: str) -> Item:
    first, second = (wording.day(date.fromordinal(payment.day)) for payment in (double.first, double.second))
    when = f"twice on {first}" if first == second else f"on {first} and {second}"
    amount = show(double.first.amount, double.first.currency)
    return Item(name, when, amount, "Refunded" if double.refunded else "", "plain" if double.refunded else "warn")
