"""Merchants, the wordings that lead to each, and the user's rules."""

import json
from collections.abc import Iterable, Mapping
from sqlite3 import Connection, Row

IN_LIST = "IN (SELECT value FROM json_each(?))"
_ONLY_FOR_ROWS = """NOT renamed AND coalesce(category, income_category) IS NULL AND merged_into IS NULL
    AND id NOT IN (SELECT merchant FROM recurring_marks)
    AND id NOT IN (SELECT merged_into FROM merchants WHERE merged_into IS NOT NULL)"""
"""A merchant that no rule, mark or merge needs."""


def touch(db: Connection, merchants: Iterable[int]) -> None:
    """Every write to a merchant's rows calls this."""
    db.executemany("REPLACE INTO merchant_changes (merchant) VALUES (?)", [(one,) for one in set(merchants)])


def changed_since(db: Connection, stamp: int) -> tuple[int, list[int]]:
    rows = db.execute(
        "SELECT stamp, merchant FROM merchant_changes WHERE stamp > ? ORDER BY stamp", (stamp,)
    ).fetchall()
    return rows[-1][0] if rows else stamp, [row[1] for row in rows]


def any_stored(db: Connection) -> bool:
    return db.execute("SELECT 1 FROM merchants").fetchone() is not None


def names(db: Connection, merchants: Iterable[int]) -> dict[int, str]:
    return dict(
        db.execute(f"SELECT id, name FROM merchants WHERE id {IN_LIST}", (json.dumps(list(merchants)),)).fetchall()
    )


def wordings(db: Connection) -> dict[str, tuple[int, str]]:
    """The merchant and first-guessed category of each key."""
    return {row[0]: (row[1], row[2]) for row in db.execute("SELECT key, merchant, category FROM merchant_wordings")}


def add(db: Connection, name: str) -> int:
    return db.execute("INSERT INTO merchants (name) VALUES (?)", (name,)).lastrowid or 0


def add_wording(db: Connection, key: str, merchant: int, category: str) -> None:
    db.execute("INSERT OR IGNORE INTO merchant_wordings VALUES (?, ?, ?)", (key, merchant, category))


def find(db: Connection, name: str, key: str = "") -> int | None:
    row = db.execute("SELECT id FROM merchants WHERE name = ? COLLATE NOCASE", (name,)).fetchone()
    row = row or db.execute("SELECT merchant FROM merchant_wordings WHERE key = ?", (key,)).fetchone()
    return row[0] if row else None


def rename(db: Connection, merchant: int, name: str) -> int:
    """Taking another merchant's name merges this one into that. Returns the one that now holds the rows."""
    other = find(db, name) or merchant
    kept = merged_into(db).get(other, other)
    if kept == merchant:
        db.execute("UPDATE merchants SET name = ?, renamed = 1 WHERE id = ?", (name, merchant))
    else:
        query = "UPDATE transactions SET merged_from = coalesce(merged_from, merchant), merchant = ? WHERE merchant = ?"
        db.execute(query, (kept, merchant))
        db.execute("UPDATE recurring_marks SET merchant = ? WHERE merchant = ?", (kept, merchant))
        db.execute("UPDATE merchants SET merged_into = ? WHERE id = ?", (kept, merchant))
    touch(db, [merchant, kept])
    return kept


def _merges(db: Connection) -> dict[int, int]:
    return dict(db.execute("SELECT id, merged_into FROM merchants WHERE merged_into IS NOT NULL").fetchall())


def merged_into(db: Connection) -> dict[int, int]:
    """For each merged merchant, the one that holds its rows, at the end of any chain."""
    merges = _merges(db)
    for merchant in merges:
        while merges[merchant] in merges:
            merges[merchant] = merges[merges[merchant]]
    return merges


def merges(db: Connection) -> list[Row]:
    query = """SELECT m.id, m.name AS merchant, kept.name AS "into" FROM merchants m
        JOIN merchants kept ON kept.id = m.merged_into ORDER BY m.name"""
    return db.execute(query).fetchall()


def unmerge(db: Connection, merchant: int) -> bool:
    """It gets back its rows and their marks, with those of any merchant that was merged into it."""
    if not (holder := merged_into(db).get(merchant)):
        return False
    db.execute("UPDATE merchants SET merged_into = NULL WHERE id = ?", (merchant,))
    own = json.dumps([merchant, *(one for one, end in merged_into(db).items() if end == merchant)])
    query = f"""UPDATE transactions SET merchant = ?, merged_from = nullif(merged_from, ?)
        WHERE merchant = ? AND merged_from {IN_LIST}"""
    db.execute(query, (merchant, merchant, holder, own))
    # A mark's day is text, and a row's is an ordinal, which is 1,721,424.5 less than the Julian day.
    query = """UPDATE recurring_marks AS mark SET merchant = :own WHERE merchant = :holder AND EXISTS (
        SELECT 1 FROM transactions t WHERE t.merchant = :own AND abs(t.amount) = mark.amount
        AND t.day = julianday(mark.day) - 1721424.5)"""
    db.execute(query, {"own": merchant, "holder": holder})
    release(db, [merchant, holder])
    return True


def refresh_names(db: Connection, by_key: Mapping[str, str]) -> None:
    """Give the merchants of these keys the tables' names for them, unless the user named them."""
    stored = wordings(db)
    renamed = {stored[key][0]: name for key, name in by_key.items() if key in stored}
    query = "UPDATE merchants SET name = ? WHERE id = ? AND NOT renamed"
    db.executemany(query, [(name, merchant) for merchant, name in renamed.items()])
    touch(db, renamed)


def rules_by_id(db: Connection) -> dict[int, tuple[str | None, str | None]]:
    """The rule for spending and the rule for income."""
    query = "SELECT id, category, income_category FROM merchants WHERE coalesce(category, income_category) IS NOT NULL"
    return {row[0]: (row[1], row[2]) for row in db.execute(query)}


def set_rules(db: Connection, merchant: int, spending: str | None, income: str | None) -> bool:
    query = "UPDATE merchants SET category = ?, income_category = ? WHERE id = ?"
    touch(db, [merchant])
    return bool(db.execute(query, (spending, income, merchant)).rowcount)


def set_rule(db: Connection, merchant: int, category: str, income: bool) -> None:
    db.execute(
        f"UPDATE merchants SET {'income_category' if income else 'category'} = ? WHERE id = ?", (category, merchant)
    )
    touch(db, [merchant])


def rules(db: Connection) -> list[Row]:
    query = """SELECT id, name AS merchant, coalesce(category, income_category) AS category FROM merchants
        WHERE coalesce(category, income_category) IS NOT NULL AND merged_into IS NULL ORDER BY name"""
    return db.execute(query).fetchall()


def drop_rule(db: Connection, merchant: int) -> bool:
    found = set_rules(db, merchant, None, None)
    release(db, [merchant])
    return found


def release(db: Connection, merchants: Iterable[int]) -> None:
    """After rows of these merchants were changed or removed."""
    touch(db, merchants := set(merchants))
    forget_unused(db, merchants)


def forget_unused(db: Connection, merchants: Iterable[int]) -> None:
    """Those of these merchants that no row, rule or mark needs."""
    query = f"""DELETE FROM merchants WHERE id {IN_LIST} AND {_ONLY_FOR_ROWS}
        AND NOT EXISTS (SELECT 1 FROM transactions WHERE merchant = merchants.id)"""
    db.execute(query, (json.dumps(list(merchants)),))


def forget_wordings_if_last(db: Connection, merchant: int) -> None:
    """If the merchant would go with its one row. Its name still finds it."""
    query = f"""DELETE FROM merchant_wordings WHERE merchant IN (SELECT id FROM merchants WHERE id = ?
        AND {_ONLY_FOR_ROWS} AND (SELECT count(*) FROM transactions WHERE merchant = merchants.id) = 1)"""
    db.execute(query, (merchant,))


def join_namesakes(db: Connection, merchants: Iterable[int]) -> None:
    """An undo has brought these back. One that was made again meanwhile takes their rows."""
    query = f"""SELECT id, (SELECT max(other.id) FROM merchants other WHERE other.name = merchants.name COLLATE NOCASE
        AND other.id > merchants.id AND other.merged_into IS NULL)
        FROM merchants WHERE id {IN_LIST} AND {_ONLY_FOR_ROWS}"""
    for old, new in db.execute(query, (json.dumps(list(merchants)),)).fetchall():
        if new:
            db.execute("UPDATE transactions SET merchant = ? WHERE merchant = ?", (new, old))
            release(db, [old, new])


def dearest(db: Connection, merchants: Iterable[int]) -> dict[int, int]:
    """The most that each was paid at once."""
    query = f"SELECT merchant, -min(amount) FROM transactions WHERE amount < 0 AND merchant {IN_LIST} GROUP BY merchant"
    return dict(db.execute(query, (json.dumps(list(merchants)),)))
