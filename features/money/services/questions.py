"""The money questions that take more than one query: a budget, and what is left of the income."""

import re
from dataclasses import replace
from datetime import datetime, time
from decimal import Decimal

from dateutil.relativedelta import relativedelta

from core import wording
from core.cards import Action, Answer, Card, Item
from core.language.plain import plain
from core.query import Span, days_of, engine
from core.query.dataset import MONEY_SCALE
from core.query.query import FieldValue, Match, Query
from features.money.logic.categories import all_categories
from features.money.logic.credit_cards import ANY_CARD
from features.money.logic.units import DAYS_A_MONTH
from features.money.services import balance_columns, columns
from features.money.services.balances import balances_answer
from features.money.services.ledger import has_money, ledger
from features.money.subjects import MoneySubject
from features.shared import queries
from features.shared.context import Context

SET_BUDGET = Action("Set a budget", href="#money/spending")
NAMES = 5000

_OWED_ON = re.compile(r"\bow(?:e|ed|ing) on (?:my|the|our) (?!.*\b(?:bill|statement|due)\b)(?P<card>[\w ]+)")
_A_SUPPLY_LEFT = re.compile(
    r"\bhow much (?!(?:\w+ )?(?:money|cash|pay|paycheck|income|salary|wages|budget|savings|more)\b|of\b)\w+ "
    r"(?:do (?:i|we) have|have (?:i|we) got|is|is there) (?:left|remaining)\b"
)


def vocabulary(context: Context) -> dict[str, list[str]]:
    """The most used merchants first."""

    def most_used() -> list[str]:
        if not has_money(context.workspace):
            return []
        book = ledger(context.workspace)
        used = [book.names[merchant] for merchant in book.table["merchant"].value_counts().index[:NAMES].tolist()]
        return list(dict.fromkeys([*used, *(series.name for series in book.payments)]))

    return {
        "merchant": context.workspace.cached("money.vocabulary", [MoneySubject.MONEY], most_used),
        "category": all_categories(),
    }


def budget(context: Context, query: Query) -> Answer:
    """The spending of the query's categories against their budget. With no period, it is this month's."""
    profile, wanted = context.profile, query.wanted
    budgets = profile.category_budgets
    query = Query(dataset="transactions", matches=query.matches, period=query.period or _this_month(context))
    if not wanted and not profile.monthly_budget and budgets:
        return _all_budgets(context, query, list(budgets))
    named = [term.value for term in wanted if term.field == "category" and term.value in budgets]
    if len(named) > 1:
        return _all_budgets(context, query, named)
    monthly = budgets[named[0]] if named else None if wanted else profile.monthly_budget
    name = f"{(named or [term.value for term in wanted] or [''])[0].lower()} budget".strip()
    if monthly is None:
        return Answer(Card("unknown", f"You have set no {name}.", actions=[SET_BUDGET]), "money")
    query = _of_category(query, named[0]) if named else query
    spent, answer = engine.run(query, queries.tables(context)), queries.answer(context, query)
    if answer.card.kind == "unknown" or spent.currency != profile.currency:
        headline = f"Your {name} is {wording.money(monthly, profile.currency)} a month. {answer.card.headline}"
        return Answer(replace(answer.card, kind="money", headline=headline, data={}), "money")
    assert query.period
    allowed, used = monthly * _months_in(query.period), Decimal(round(spent.value or 0)) / MONEY_SCALE
    gap, of, total = (wording.money(one, profile.currency) for one in (abs(allowed - used), used, allowed))
    state = f"{gap} is left" if used <= allowed else f"you are {gap} over"
    headline = f"You spent {of} of your {total} {name} {wording.period(query.period)}, so {state}."
    return Answer(replace(answer.card, headline=headline, data={}), "money")


def net(context: Context, query: Query) -> Answer:
    """Income against spending. With no period, it is that of the last whole month."""
    if query.wanted:  # what went to one shop is no measure of what was saved
        return queries.answer(context, query)
    this_month = _this_month(context)
    period = query.period or Span(this_month.start - relativedelta(months=1), this_month.start)
    spending = Query(dataset="transactions", matches=query.matches, period=period)
    return queries.answer(context, Query(dataset="income", period=period, others=(spending,)))


def balance(context: Context, query: Query) -> Answer:
    """Today's has a card of its own, with every account."""
    is_now = query.order == "latest" and not (query.period or query.joins or query.others or query.bounds)
    names = [term.value for term in query.wanted]
    if is_now and not query.test and balance_columns.EVERYDAY not in names:
        return balances_answer(context, " ".join(name for name in names if name != balance_columns.ALL))
    return queries.answer(context, query)


def _this_month(context: Context) -> Span:
    start = datetime.combine(context.today.replace(day=1), time())
    return Span(start, start + relativedelta(months=1))


def _months_in(period: Span) -> Decimal:
    first, last = days_of(period)
    days = (last - first).days + 1
    return Decimal(round(days / DAYS_A_MONTH) if days >= 28 and first.day == 1 else days / DAYS_A_MONTH)


def _of_category(query: Query, category: str) -> Query:
    return query.but(matches=(Match(terms=(FieldValue(field="category", value=category),)),))


def _all_budgets(context: Context, query: Query, categories: list[str]) -> Answer:
    lines = [budget(context, _of_category(query, name)).card.headline for name in categories]
    items = [Item(name, line, data={"category": name}) for name, line in zip(categories, lines, strict=True)]
    return Answer(Card("money", " ".join(lines[:3]), items if len(lines) > 3 else (), actions=[SET_BUDGET]), "money")


def asks_of_a_supply(_: Context, text: str) -> bool:
    """In "how much fuel do I have left", what is left is no money."""
    return bool(_A_SUPPLY_LEFT.search(plain(text)))


def asks_of_a_card_debt(context: Context, text: str) -> bool:
    """What is owed on a card is its balance, which is more than its next bill."""
    if not (owed := _OWED_ON.search(text)) or not has_money(context.workspace):
        return False
    words = ANY_CARD if owed["card"] in ("card", "cards", "credit cards", "visa", "mastercard") else owed["card"]
    return bool(columns.named_cards(ledger(context.workspace), words))
