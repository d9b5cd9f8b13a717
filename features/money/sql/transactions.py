"""Transactions and their splits."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import chain
from sqlite3 import Connection, Row
from typing import Any, NamedTuple

from core.db.rows import plain_rows
from features.money.sql import merchants
from features.money.sql.merchants import IN_LIST

Split = tuple[str, int]
LEDGER_COLUMNS = ("id", "account", "day", "amount", "currency", "merchant", "category", "basis", "description")
PAYMENT_COLUMNS = (
    "l.id, l.account, l.day, l.amount, l.currency, l.description, l.merchant, l.name, l.category, l.basis, "
    "t.place, t.paid_in, t.fingerprint"
)
ROWS_A_STATEMENT = 500
_AMOUNT = re.compile(r"[-+]?[$€£¥₹]?-?(?P<whole>\d{1,3}(?:[.,]\d{3})+|\d+)(?:[.,](?P<part>\d\d?))?[$€£]?")


class New(NamedTuple):
    account: int
    day: int
    amount: int
    currency: str
    description: str
    merchant: int
    category: str
    basis: str = ""
    merged_from: int | None = None
    pending: bool = False
    fingerprint: int | None = None
    layout: str = ""
    place: str = ""
    paid_in: str = ""


@dataclass(frozen=True)
class TransactionFilter:
    """`start` and `end` are both included."""

    q: str = ""
    category: str = ""
    merchant: str = ""
    account: int | None = None
    start: date | None = None
    end: date | None = None


def insert(db: Connection, rows: Sequence[New]) -> range:
    """Returns the new ids."""
    # One statement for many rows, since each statement starts the change log's triggers and the id counter anew.
    one_row = f"({', '.join('?' * len(New._fields))})"
    for start in range(0, len(rows), ROWS_A_STATEMENT):
        batch = rows[start : start + ROWS_A_STATEMENT]
        query = f"INSERT INTO transactions ({', '.join(New._fields)}) VALUES {', '.join([one_row] * len(batch))}"
        db.execute(query, list(chain.from_iterable(batch)))
    last = db.execute("SELECT last_insert_rowid()").fetchone()[0]
    merchants.touch(db, (row.merchant for row in rows))
    return range(last - len(rows) + 1, last + 1)


def get(db: Connection, transaction: int) -> Row | None:
    row: Row | None = db.execute("SELECT * FROM transactions WHERE id = ?", (transaction,)).fetchone()
    return row


def update(db: Connection, ids: Iterable[int], **changes: object) -> None:
    listed = json.dumps(list(ids))
    before = _merchants_of(db, listed)
    settings = ", ".join(f"{column} = ?" for column in changes)
    db.execute(f"UPDATE transactions SET {settings} WHERE id {IN_LIST}", (*changes.values(), listed))
    merchants.release(db, before + _merchants_of(db, listed))


def delete(db: Connection, ids: Iterable[int]) -> int:
    listed = json.dumps(list(ids))
    update(
        db,
        [row[0] for row in plain_rows(db, f"SELECT twin FROM transactions WHERE twin AND id {IN_LIST}", listed)],
        twin=None,
    )
    owners = _merchants_of(db, listed)
    removed = db.execute(f"DELETE FROM transactions WHERE id {IN_LIST}", (listed,)).rowcount
    merchants.release(db, owners)
    return removed


def _merchants_of(db: Connection, listed: str) -> list[int]:
    return [row[0] for row in plain_rows(db, f"SELECT DISTINCT merchant FROM transactions WHERE id {IN_LIST}", listed)]


def change_currency(db: Connection, account: int, old: str, new: str) -> None:
    rows = plain_rows(db, "SELECT id FROM transactions WHERE account = ? AND currency = ?", account, old)
    update(db, [row[0] for row in rows], currency=new)


def imported_into(db: Connection, account: int) -> list[Any]:
    """With the fields of `duplicates.ComparedRow`."""
    query = """SELECT day, amount, currency, description, merchant, pending, fingerprint, layout, id
        FROM transactions WHERE account = ? AND fingerprint IS NOT NULL"""
    return plain_rows(db, query, account)


def fingerprints(db: Connection, first: int, last: int) -> defaultdict[int, set[int]]:
    """By account, of the rows between two days."""
    held = defaultdict(set)
    for account, one in plain_rows(
        db, "SELECT account, fingerprint FROM transactions WHERE day BETWEEN ? AND ?", first, last
    ):
        held[account].add(one)
    return held


def without_twin(db: Connection, first: int, last: int) -> list[Any]:
    """With the fields of `transfers.Half`: money in, and money out of the same sizes."""
    query = """WITH free AS (SELECT * FROM transactions WHERE day BETWEEN ? AND ? AND twin IS NULL)
        SELECT day, amount, currency, account, category, basis, description, merchant, id FROM free
        WHERE abs(amount) IN (SELECT amount FROM free WHERE amount > 0)"""
    return plain_rows(db, query, first, last)


def flows(db: Connection, currency: str, first: int, last: int) -> list[Any]:
    """With the fields of `forecast.Flow`."""
    query = """SELECT t.id, t.account, t.day, t.amount, other.account FROM transactions t
        LEFT JOIN transactions other ON other.id = t.twin WHERE t.day BETWEEN ? AND ? AND t.currency = ?"""
    return plain_rows(db, query, first, last, currency)


def credits(db: Connection, first: int, without: Sequence[str]) -> list[Any]:
    """With the fields of `repayments.Credit`, oldest first, apart from those of some categories."""
    query = f"""SELECT id, day, amount, currency, merchant, name, category, description FROM ledger
        WHERE amount > 0 AND day >= ? AND category NOT {IN_LIST} ORDER BY day"""
    return plain_rows(db, query, first, json.dumps(without))


def any_stored(db: Connection) -> bool:
    return db.execute("SELECT 1 FROM transactions").fetchone() is not None


def payments(db: Connection, without: Sequence[str]) -> list[Any]:
    """With `PAYMENT_COLUMNS`, apart from those of some categories."""
    query = f"SELECT {PAYMENT_COLUMNS} FROM ledger l JOIN transactions t ON t.id = l.id WHERE l.category NOT {IN_LIST}"
    return plain_rows(db, query, json.dumps(without))


def fill_in_places(db: Connection, rows: Sequence[tuple[str, str, int]]) -> None:
    """Each row is a place, a currency and an id. Only transactions that have neither get them."""
    db.executemany("UPDATE transactions SET place = ?, paid_in = ? WHERE id = ? AND place = '' AND paid_in = ''", rows)


def descriptions(db: Connection, ids: Sequence[int]) -> dict[int, str]:
    return dict(plain_rows(db, f"SELECT id, description FROM transactions WHERE id {IN_LIST}", json.dumps(ids)))


def wordings_of(db: Connection, merchant: int) -> list[Any]:
    """The id and description of each of its rows."""
    return plain_rows(db, "SELECT id, description FROM transactions WHERE merchant = ?", merchant)


def for_sorting(db: Connection) -> list[Any]:
    """With the fields of `resorting.StoredRow`."""
    query = """SELECT t.id, t.day, t.amount, t.description, t.merchant, coalesce(t.merged_from, t.merchant), m.name,
        m.renamed, t.category, t.basis, l.basis = 'user' AND t.chosen_category IS NULL, l.category
        FROM transactions t JOIN merchants m ON m.id = t.merchant JOIN ledger l ON l.id = t.id"""
    return plain_rows(db, query)


def set_sorted(db: Connection, rows: Sequence[tuple[Any, ...]]) -> None:
    """Each row is its merchant, `merged_from`, category, basis and id."""
    listed = json.dumps([row[-1] for row in rows])
    before = _merchants_of(db, listed)
    db.executemany("UPDATE transactions SET merchant = ?, merged_from = ?, category = ?, basis = ? WHERE id = ?", rows)
    merchants.release(db, before + _merchants_of(db, listed))


def set_twins(db: Connection, pairs: Sequence[tuple[int, int]]) -> None:
    db.executemany("UPDATE transactions SET twin = ? WHERE id = ?", [*pairs, *((b, a) for a, b in pairs)])
    merchants.touch(db, _merchants_of(db, json.dumps([one for pair in pairs for one in pair])))


def of_merchants(db: Connection, ids: Sequence[int]) -> list[Any]:
    """With `LEDGER_COLUMNS`."""
    return plain_rows(db, f"SELECT {', '.join(LEDGER_COLUMNS)} FROM ledger WHERE merchant {IN_LIST}", json.dumps(ids))


def splits(db: Connection) -> dict[int, list[Split]]:
    parts = defaultdict(list)
    for transaction, category, amount in db.execute("SELECT * FROM transaction_splits ORDER BY rowid"):
        parts[transaction].append((category, amount))
    return dict(parts)


def set_splits(db: Connection, transaction: int, parts: Sequence[Split]) -> None:
    db.execute("DELETE FROM transaction_splits WHERE transaction_id = ?", (transaction,))
    db.executemany("INSERT INTO transaction_splits VALUES (?, ?, ?)", [(transaction, *part) for part in parts])
    merchants.touch(db, _merchants_of(db, json.dumps([transaction])))


def search(
    db: Connection, wanted: TransactionFilter, limit: int = -1, offset: int = 0, only: int | None = None
) -> list[Row]:
    """Newest first."""
    tests: list[tuple[str, object]] = [
        ("id = ?", only),
        ("account = ?", wanted.account),
        ("day >= ?", wanted.start and wanted.start.toordinal()),
        ("day <= ?", wanted.end and wanted.end.toordinal()),
        ("merchant IN (SELECT id FROM merchants WHERE name = ? COLLATE NOCASE)", wanted.merchant),
        (
            """iif(id IN (SELECT transaction_id FROM transaction_splits),
            id IN (SELECT transaction_id FROM transaction_splits s WHERE s.category = ?), category = ?)""",
            wanted.category,
        ),
    ]
    for word in wanted.q.split()[:8]:
        if amount := _AMOUNT.fullmatch(word):
            word = amount["whole"].replace(",", "").replace(".", "") + (f".{amount['part']}" if amount["part"] else "")
        pattern = "%" + word[:100].replace("!", "!!").replace("%", "!%").replace("_", "!_") + "%"
        by_amount = " OR printf('%.2f', amount / 100.0) LIKE ? ESCAPE '!'" if word[-1].isdigit() else ""
        by_name = "+merchant IN (SELECT id FROM merchants WHERE name LIKE ? ESCAPE '!')"
        tests.append((f"(description LIKE ? ESCAPE '!' OR {by_name}{by_amount})", pattern))
    used = [(test, value) for test, value in tests if value]
    where = " AND ".join(test for test, _ in used) or "1"
    values = [value for test, value in used for _ in range(test.count("?"))]
    columns = "id, account, day, amount, currency, description, name, pending, category, basis, corrected"
    query = f"SELECT {columns} FROM ledger WHERE {where} ORDER BY day DESC, id DESC LIMIT ? OFFSET ?"
    return db.execute(query, (*values, limit, offset)).fetchall()
