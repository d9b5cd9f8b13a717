"""Spending, budgets, bills, accounts, imports and rules."""

from datetime import date
from decimal import Decimal
from typing import Annotated

from fastapi import APIRouter, Query, Response

from core.profile import Money
from features.money.services import accounts, balances, forecasting, outlook, queue, spending
from features.money.services.accounts import AccountChange
from features.money.services.fields import Category, Name, Strict
from features.money.sql import merchants
from features.money.sql.accounts import imports
from features.shared.web import CurrentContext, PageSize, json_reply

router = APIRouter(prefix="/api/money")
PurchaseAmount = Annotated[Decimal, Query(gt=0, lt=10**12)]


class BudgetChange(Strict):
    category: Category
    amount: Money | None


class Rule(Strict):
    category: Category


class Merge(Strict):
    into: Name


@router.get("/spending")
def read_spending(context: CurrentContext, month: date | None = None, currency: str | None = None) -> Response:
    """A `month` (any day in it) by category, in one currency."""
    return json_reply(spending.month_summary(context, month, currency))


@router.put("/budgets")
def set_budget(context: CurrentContext, budget: BudgetChange) -> Response:
    """Sets a category's monthly budget. Null removes it."""
    spending.set_budget(context, budget.category, budget.amount)
    return json_reply({"budgets": context.profile.category_budgets})


@router.get("/bills")
def read_bills(context: CurrentContext, days: Annotated[int, Query(ge=0, le=366)] = 30) -> Response:
    """The `bills` that are due within `days`."""
    return json_reply({"bills": [{"merchant": item.title, **item.data} for item in outlook.bills_due(context, days)]})


@router.get("/categories")
def read_categories(context: CurrentContext) -> Response:
    """The `categories`, and the user's `rules` and `merges`."""
    with context.workspace.read() as db:
        rules = [dict(rule) for rule in merchants.rules(db)]
        merges = [dict(merge) for merge in merchants.merges(db)]
    return json_reply({"categories": spending.categories(context), "rules": rules, "merges": merges})


@router.get("/unsorted")
def read_unsorted(context: CurrentContext, limit: PageSize = 20) -> Response:
    """The unknown and guessed `merchants`, each with `suggestions`."""
    return json_reply(queue.waiting(context, limit))


@router.put("/rules/{merchant}")
def set_rule(context: CurrentContext, merchant: int, rule: Rule) -> Response:
    """Gives a merchant a category, in later imports too."""
    queue.set_rule(context, merchant, rule.category)
    return json_reply({"id": merchant, "category": rule.category})


@router.put("/merges/{merchant}")
def merge(context: CurrentContext, merchant: int, wanted: Merge) -> Response:
    """Merges a merchant `into` the one of that name."""
    queue.merge(context, merchant, wanted.into)
    return json_reply({"id": merchant, "into": wanted.into})


@router.delete("/merges/{merchant}")
def unmerge(context: CurrentContext, merchant: int) -> Response:
    """Separates a merged merchant again."""
    queue.unmerge(context, merchant)
    return json_reply({"deleted": merchant})


@router.delete("/rules/{merchant}")
def drop_rule(context: CurrentContext, merchant: int) -> Response:
    """Deletes a merchant's rule."""
    queue.drop_rule(context, merchant)
    return json_reply({"deleted": merchant})


@router.get("/accounts")
def read_accounts(context: CurrentContext) -> Response:
    """The `accounts`, each with `balance` and `balance_on` (null if unknown), their `totals`, and the `imports`."""
    with context.workspace.read() as db:
        done = imports(db)
    held = balances.account_list(context)
    return json_reply({"accounts": held, "totals": balances.totals_of(held), "imports": done})


@router.post("/accounts")
def add_account(context: CurrentContext, new: AccountChange) -> Response:
    """Adds an account, and returns them all."""
    accounts.add(context, new)
    return read_accounts(context)


@router.get("/forecast")
def read_forecast(context: CurrentContext, days: Annotated[int, Query(ge=1, le=366)] = 60) -> Response:
    """`days` from today (`date`, `balance`, `low`, `high`), `lowest`, `payday`, `expected`, and the `past` 30 days.
    With no forecast, `days` is empty and `headline` says why.
    """
    return json_reply(forecasting.overview(context, days))


@router.get("/afford")
def read_afford(context: CurrentContext, amount: PurchaseAmount, by: date | None = None) -> Response:
    """A `card` for paying `amount` on the day `by`. Its `data.verdict` is `yes`, `tight` or `no`."""
    return json_reply({"card": forecasting.afford(context, amount, by).card})


@router.patch("/accounts/{account}")
def change_account(context: CurrentContext, account: int, change: AccountChange) -> Response:
    """Changes an account, and returns them all."""
    accounts.change(context, account, change)
    return read_accounts(context)


@router.delete("/accounts/{account}")
def delete_account(context: CurrentContext, account: int) -> Response:
    """Deletes an account and its transactions."""
    accounts.delete(context, account)
    return json_reply({"deleted": account})


@router.delete("/imports/{import_id}")
def undo_import(context: CurrentContext, import_id: int) -> Response:
    """Undoes an import, and returns how many rows were `removed`."""
    return json_reply({"removed": accounts.undo_import(context, import_id)})
