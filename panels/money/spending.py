"""A month's spending by category against the budgets, and the months around it."""

from datetime import date, timedelta
from typing import Any

from dateutil.relativedelta import relativedelta

import memory
from features.money.categories import all_categories
from features.money.units import to_decimal
from features.profile import Amount
from panels.life import Life
from panels.money.ledger import has_money, ledger
from store.money import accounts

MONTHS, MERCHANTS, FEW_DAYS = 12, 8, 4


def categories(life: Life) -> list[str]:
    """Those that LifeOS knows, and those that the user has made up."""
    used = ledger(life.workspace).table["category"].unique().tolist() if has_money(life.workspace) else []
    return sorted({*all_categories(), *used, *life.profile.category_budgets})


def month_summary(life: Life, month: date | None, currency: str | None) -> dict[str, Any]:
    """By default the last month with more than a few days. Budgets show only against the profile's currency."""
    if not has_money(life.workspace) or not (book := ledger(life.workspace)).currencies:
        return {"month": None}
    from features.money import totals

    profile = life.profile
    code = currency if currency and currency in book.currencies else book.currencies[0]
    table = totals.in_currency(book.table, code)
    spent = totals.spending(table)
    first, latest = (date.fromordinal(int(day)).replace(day=1) for day in (table["day"].min(), table["day"].max()))
    newest = min(life.today, date.fromordinal(int(table["day"].max())))
    start = min(latest, max(first, (month or newest - timedelta(days=FEW_DAYS)).replace(day=1)))
    end = start + relativedelta(months=1) - timedelta(days=1)
    rows, months = totals.between(spent, start, end), totals.by_month(spent)
    budgets = profile.category_budgets if code == profile.currency else {}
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
        "budget": profile.monthly_budget if code == profile.currency else None,
        "months": [{"month": one, "spent": to_decimal(months[one], code)} for one in shown if one in months],
        "categories": [
            {"category": name, "spent": to_decimal(actual.get(name, 0), code), "budget": budgets.get(name)}
            for name in dict.fromkeys([*actual, *budgets])
        ],
        "merchants": [
            {"merchant": book.names[merchant], "spent": to_decimal(amount, code)}
            for merchant, amount in list(totals.by(rows, "merchant").items())[:MERCHANTS]
        ],
    }


def set_budget(life: Life, category: str, amount: Amount | None) -> None:
    with life.workspace.exclusive():
        budgets = {name: limit for name, limit in life.profile.category_budgets.items() if name != category}
        memory.update_profile(life.workspace, category_budgets=budgets | ({category: amount} if amount else {}))


def account_list(life: Life) -> list[dict[str, Any]]:
    with life.workspace.read() as db:
        known = accounts.all_accounts(db)
    if not known:
        return []
    days = ledger(life.workspace).table.groupby("account")["day"].agg(["min", "max"]).to_dict("index")
    return [
        {"id": account.id, "name": account.name, "currency": account.currency}
        | {
            name: date.fromordinal(days[account.id][end]) if account.id in days else None
            for name, end in (("first_date", "min"), ("last_date", "max"))
        }
        for account in known
    ]
