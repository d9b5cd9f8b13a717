"""Statements in, and transactions listed, corrected and exported."""

from datetime import date
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Response

from api.common import CurrentLife, Limit, download, json_reply
from api.uploads import Upload, upload
from features.files import write_csv
from panels.money import editing, importing
from store.money.transactions import Filter

router = APIRouter()
EXPORTED = ("date", "merchant", "category", "amount", "currency", "account", "description")


def _filter(
    q: str = "",
    category: str = "",
    merchant: str = "",
    account: int | None = None,
    start: date | None = None,
    end: date | None = None,
) -> Filter:
    return Filter(q, category, merchant, account, start, end)


Wanted = Annotated[Filter, Depends(_filter)]


@router.post("/upload/transactions")
def import_statement(life: CurrentLife, file: Annotated[Upload, upload("statement_bytes")]) -> Response:
    return json_reply(importing.import_file(life, file.path, file.name, file.fields, file.cancel))


@router.get("/api/transactions")
def list_transactions(
    life: CurrentLife, wanted: Wanted, limit: Limit = 100, offset: Annotated[int, Query(ge=0)] = 0
) -> Response:
    rows = editing.listed(life, wanted, limit + 1, offset)
    return json_reply({"transactions": rows[:limit], "more": len(rows) > limit})


@router.get("/api/transactions.csv")
def export_transactions(life: CurrentLife, wanted: Wanted) -> Response:
    """A split transaction has a line for each part."""
    parts = (row | part for row in editing.listed(life, wanted) for part in row["splits"] or [{}])
    text = write_csv([[name.capitalize() for name in EXPORTED], *([part[name] for name in EXPORTED] for part in parts)])
    return download(text.encode("utf-8-sig"), "transactions.csv", "text/csv; charset=utf-8")


@router.post("/api/transactions")
def add_transaction(life: CurrentLife, entry: editing.Entry) -> Response:
    return json_reply(editing.add(life, entry))


@router.patch("/api/transactions/{transaction}")
def correct_transaction(life: CurrentLife, transaction: int, change: editing.Correction) -> Response:
    return json_reply(editing.correct(life, transaction, change))


@router.delete("/api/transactions/{transaction}")
def delete_transaction(life: CurrentLife, transaction: int) -> Response:
    editing.delete(life, transaction)
    return json_reply({"deleted": transaction})
