"""Statements in, and transactions listed, corrected and exported."""

from datetime import date
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Response

from features.money.services import editing, exporting, importing
from features.money.sql.transactions import TransactionFilter
from features.shared.uploads import Upload, upload
from features.shared.web import CurrentContext, PageSize, download, json_reply

router = APIRouter()


def _filter(
    q: str = "",
    category: str = "",
    merchant: str = "",
    account: int | None = None,
    start: date | None = None,
    end: date | None = None,
) -> TransactionFilter:
    return TransactionFilter(q, category, merchant, account, start, end)


WantedTransactions = Annotated[TransactionFilter, Depends(_filter)]


@router.post("/upload/transactions")
def import_statement(context: CurrentContext, file: Annotated[Upload, upload("statement_bytes")]) -> Response:
    """Imports a bank file into `account`, or into the only account. With `ask_account`, it asks unless there is
    evidence. Returns `imported`, `duplicates`, `skipped`, `understood` and `id`.
    """
    return json_reply(importing.import_file(context, file.path, file.name, file.fields, file.cancel))


@router.get("/api/transactions")
def list_transactions(
    context: CurrentContext, wanted: WantedTransactions, limit: PageSize = 100, offset: Annotated[int, Query(ge=0)] = 0
) -> Response:
    """`transactions`, newest first, and whether there are `more`."""
    rows = editing.listed(context, wanted, limit + 1, offset)
    return json_reply({"transactions": rows[:limit], "more": len(rows) > limit})


@router.get("/api/transactions.csv")
def export_transactions(context: CurrentContext, wanted: WantedTransactions) -> Response:
    """The same as CSV, in which no cell can act as a formula."""
    return download(exporting.as_csv(context, wanted), "transactions.csv", "text/csv; charset=utf-8")


@router.post("/api/transactions")
def add_transaction(context: CurrentContext, entry: editing.NewTransaction) -> Response:
    """Adds a transaction, and returns it."""
    return json_reply(editing.add(context, entry))


@router.patch("/api/transactions/{transaction}")
def correct_transaction(context: CurrentContext, transaction: int, change: editing.Correction) -> Response:
    """Corrects or splits a transaction. With `rule` false, only this row changes."""
    return json_reply(editing.correct(context, transaction, change))


@router.delete("/api/transactions/{transaction}")
def delete_transaction(context: CurrentContext, transaction: int) -> Response:
    """Deletes a transaction."""
    editing.delete(context, transaction)
    return json_reply({"deleted": transaction})
