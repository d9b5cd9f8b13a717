"""Spending, budgets, bills, accounts, imports and rules."""

from datetime import date
from typing import Annotated

from fastapi import APIRouter, Query, Response

from api.common import CurrentLife, json_reply
from features.profile import Amount
from panels.money import accounts, editing, outlook, spending
from panels.money.editing import Category, Currency, Name, Strict
from store.money import merchants
from store.money.accounts import imports

router = APIRouter(prefix="/api/money")


class Budget(Strict):
    category: Category
    amount: Amount | None


class AccountChange(Strict):
    name: Name | None = None
    currency: Currency | None = None


@router.get("/spending")
def read_spending(life: CurrentLife, month: date | None = None, currency: str | None = None) -> Response:
    return json_reply(spending.month_summary(life, month, currency))


@router.put("/budgets")
def set_budget(life: CurrentLife, budget: Budget) -> Response:
    spending.set_budget(life, budget.category, budget.amount)
    return json_reply({"budgets": life.profile.category_budgets})


@router.get("/bills")
def read_bills(life: CurrentLife, days: Annotated[int, Query(ge=0, le=366)] = 30) -> Response:
    return json_reply({"bills": [{"merchant": item.title, **item.data} for item in outlook.bills_due(life, days)]})


@router.get("/categories")
def read_categories(life: CurrentLife) -> Response:
    with life.workspace.read() as db:
        rules = [dict(rule) for rule in merchants.rules(db)]
    return json_reply({"categories": spending.categories(life), "rules": rules})


@router.delete("/rules/{merchant}")
def drop_rule(life: CurrentLife, merchant: int) -> Response:
    editing.drop_rule(life, merchant)
    return json_reply({"deleted": merchant})


@router.get("/accounts")
def read_accounts(life: CurrentLife) -> Response:
    with life.workspace.read() as db:
        done = imports(db)
    return json_reply({"accounts": spending.account_list(life), "imports": done})


@router.patch("/accounts/{account}")
def change_account(life: CurrentLife, account: int, change: AccountChange) -> Response:
    accounts.change(life, account, change.name, change.currency)
    return read_accounts(life)


@router.delete("/accounts/{account}")
def delete_account(life: CurrentLife, account: int) -> Response:
    accounts.delete(life, account)
    return json_reply({"deleted": account})


@router.delete("/imports/{import_id}")
def undo_import(life: CurrentLife, import_id: int) -> Response:
    return json_reply({"removed": accounts.undo_import(life, import_id)})
