"""A month's spending by category against the budgets, and the months around it."""

from datetime import date, timedelta
from functools import partial
from typing import Any

from dateutil.relativedelta import relativedelta

import memory
from core.errors import Problem
from core.profile import Money
from features.money.logic.categories import NOT_SPENDING, all_categories
from features.money.logic.units import to_decimal
from features.money.services import explaining, saving
from features.money.services.ledger import has_money, ledger
from features.money.subjects import MoneySubject
from features.shared.context import Context

MONTHS, MERCHANTS, FEW_DAYS = 12, 8, 4


def categories(context: Context) -> list[str]:
    """Those that LifeOS knows, and those that the user has made up."""
    used = ledger(context.workspace).table["category"].unique().tolist() if has_money(context.workspace) else []
    return sorted({*all_categories(), *used, *context.profile.category_budgets})


def month_summary(context: Context, month: date | None, currency: str | None) -> dict[str, Any]:
    """By default the last month with more than a few days. Budgets show only against the profile's currency."""
    compute = partial(_month_summary, context, month, currency)
    inputs = (month, currency, context.today, context.profile.model_dump_json())
    return context.workspace.cached("month summary", list(MoneySubject), compute, *inputs)


def _month_summary(context: Context, month: date | None, currency: str | None) -> dict[str, Any]:
    if not has_money(context.workspace) or not (book := ledger(context.workspace)).currencies:
        return {"month": None}
    from features.money.logic import totals
    from features.money.logic.months import explain

    profile = context.profile
    code = currency if currency and currency in book.currencies else book.currencies[0]
    table = totals.in_currency(book.table, code)
    spent = totals.spending(table)
    first, latest = (date.fromordinal(int(day)).replace(day=1) for day in (table["day"].min(), table["day"].max()))
    newest = min(context.today, date.fromordinal(int(table["day"].max())))
    start = min(latest, max(first, (month or newest - timedelta(days=FEW_DAYS)).replace(day=1)))
    end = start + relativedelta(months=1) - timedelta(days=1)
    rows, months = totals.between(spent, start, end), totals.by_month(spent)
    budgets = profile.category_budgets if code == profile.currency else {}
    explained, earned = explain(table, book.coverage, start), totals.by_month(totals.income(table))
    suggested = explained.budgets if code == profile.currency else {}
    actual = totals.by(rows, "category")
    last_shown = min(latest, start + relativedelta(months=MONTHS // 2))
    shown = [last_shown - relativedelta(months=back) for back in reversed(range(MONTHS))]
    return {
        "month": start,
        "first_month": first,
        "last_month": latest,
        "currency": code,
        "currencies": book.currencies,
        "covers": book.coverage.within(start, end).whole,
        "spent": to_decimal(totals.total(rows), code),
        "income": to_decimal(totals.total(totals.income(totals.between(table, start, end))), code),
        "savings_rate": explained.savings_rate,
        "put_aside": to_decimal(saving.put_aside(context, code, start, end), code),
        "usual": None if explained.usual is None else to_decimal(explained.usual, code),
        "explanation": explaining.sentence(explained, code),
        "differences": explaining.differences(book, explained, code),
        "budget": profile.monthly_budget if code == profile.currency else None,
        "months": [
            {
                "month": one,
                "spent": to_decimal(months.get(one, 0), code),
                "income": to_decimal(earned.get(one, 0), code),
            }
            for one in shown
            if one in months or one in earned
        ],
        "categories": [
            {
                "category": name,
                "spent": to_decimal(actual.get(name, 0), code),
                "budget": budgets.get(name),
                "usual": None if explained.usual is None else to_decimal(explained.usual_by.get(name, 0), code),
                "suggested_budget": to_decimal(suggested[name], code) if name in suggested else None,
            }
            for name in dict.fromkeys(
                [*actual, *budgets, *(name for name, usual in explained.usual_by.items() if usual)]
            )
        ],
        "merchants": [
            {"merchant": book.names[merchant], "spent": to_decimal(amount, code)}
            for merchant, amount in list(totals.by(rows, "merchant").items())[:MERCHANTS]
        ],
    }


def set_budget(context: Context, category: str, amount: Money | None) -> None:
    """None takes the budget away, and 0 is a budget of nothing."""
    if category in NOT_SPENDING and amount is not None:
        raise Problem(f"{category} is not spending, so it has no budget.")
    with context.workspace.exclusive():
        budgets = {name: limit for name, limit in context.profile.category_budgets.items() if name != category}
        memory.update_profile(
            context.workspace, category_budgets=budgets | ({category: amount} if amount is not None else {})
        )
