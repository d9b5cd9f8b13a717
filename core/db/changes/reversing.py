"""Puts back the rows of one change, and refuses when a later change is in the way.

What jobs wrote since is in no change, so it is never in the way.
"""

import json
import secrets
import sqlite3
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from sqlite3 import Connection

from core.db.changes import log, versions
from core.db.changes.merging import Overlap, take_back_json, take_back_lines
from core.db.changes.steps import Edit, TableStep
from core.db.changes.tables import (
    GATHERED,
    NEEDED,
    PROFILE,
    QUEUES,
    REWORKED,
    STAMP,
    ColumnValues,
    Key,
    LoggedTable,
    ParentLink,
)
from core.errors import Conflict

IN_THE_WAY = "This cannot be undone, since the same thing was changed again later. Undo that first."
Reversed = Mapping[str, Mapping[Key, Edit]]
"""What an undo did to each row, by table: `before` is the row as the undo found it."""


def reverse(db: Connection, tables: Mapping[str, LoggedTable], seq: int, profile: Mapping[str, str]) -> Reversed:
    """Run it in a transaction. `profile` has each field as JSON, and the caller saves those that come back."""
    try:
        return _Reversal(db, tables, seq).run(profile)
    except (Overlap, sqlite3.IntegrityError):
        raise Conflict(IN_THE_WAY) from None


class _Reversal:
    def __init__(self, db: Connection, tables: Mapping[str, LoggedTable], seq: int) -> None:
        self._db, self._tables, self._seq = db, tables, seq
        self._steps = log.steps_of(db, seq)
        self._plan = defaultdict[str, dict[Key, Edit]](dict)
        self._later_by_table: dict[str, dict[Key, set[str]]] = {}

    def run(self, profile: Mapping[str, str]) -> Reversed:
        for name, step in self._steps.items():
            if name == PROFILE:
                self._plan_profile(step, profile)
            elif name not in QUEUES and not name.startswith(NEEDED):
                self._plan_table(self._tables[name], step)
        self._bring_back_needed()
        self._spare_rows_in_use()
        self._check_removals()
        self._apply()
        self._check_references()
        for name in QUEUES & self._steps.keys():
            self._ask_again(self._tables[name], self._steps[name])
        versions.advance(self._db, {name: TableStep(edits=edits) for name, edits in self._plan.items()})
        return self._plan

    def _later(self, name: str) -> dict[Key, set[str]]:
        """The columns of each row that later changes have written."""
        if name not in self._later_by_table:
            found = self._later_by_table[name] = {}
            everything = set(self._tables[name].columns if name in self._tables else ())
            for step in log.steps_after(self._db, self._seq, name):
                found |= dict.fromkeys(step.added, everything)
                found |= {key: found.get(key, set()) | edit.columns for key, edit in step.edits.items()}
        return self._later_by_table[name]

    def _plan_profile(self, step: TableStep, profile: Mapping[str, str]) -> None:
        for field, (before, after) in step.edits.items():
            assert before
            assert after
            now, value = profile[field], before["value"]
            if now != after["value"] or field in self._later(PROFILE):
                value = take_back_json(value, after["value"], now)
            self._plan[PROFILE][field] = Edit({"value": now}, {"value": value})

    def _plan_table(self, table: LoggedTable, step: TableStep) -> None:
        rows = table.without_blobs.rows(self._db, step.added) | table.rows(self._db, step.edits.keys())
        later = self._later(table.name)
        for key in step.touched:
            now, (before, after) = rows.get(key), step.edits.get(key, (None, None))
            if now is None and key in later:
                raise Overlap
            if before is None:
                wanted = self._others_share(table, after, now) if after and now and key in later else None
            elif after is None:
                if key in later:
                    raise Overlap
                wanted = before
            else:
                wanted = now and self._unedited(table, Edit(before, after), now, later.get(key, set()))
            if now != wanted:
                self._plan[table.name][key] = Edit(now, wanted)

    def _unedited(self, table: LoggedTable, edit: Edit, now: ColumnValues, later: set[str]) -> ColumnValues | None:
        before, after = edit
        assert before
        assert after is not None
        if table.name in REWORKED and not later:
            return before
        gathered, wanted = GATHERED.get(table.name, ()), dict(now)
        for column in edit.columns:
            take_back = take_back_lines if column in gathered[1:] else take_back_json
            wanted[column] = before[column]
            if column in later:
                wanted[column] = take_back(before[column], after.get(column), now[column])
            elif now[column] != after.get(column):
                with suppress(Overlap):
                    wanted[column] = take_back(before[column], after.get(column), now[column])
        emptied = gathered and not json.loads(wanted[gathered[0]]) and json.loads(before[gathered[0]])
        return None if emptied else wanted

    def _others_share(self, table: LoggedTable, added: ColumnValues, now: ColumnValues) -> ColumnValues | None:
        """Of a row that this change began and later ones added to."""
        items, *texts = GATHERED[table.name]
        left = take_back_json("[]", added[items], now[items])
        if not json.loads(added[items]) or not json.loads(left):
            return None
        return now | {items: left} | {text: take_back_lines("", added[text], now[text]) for text in texts}

    def _going(self, name: str) -> set[Key]:
        return {key for key, edit in self._plan[name].items() if edit.after is None}

    def _referrers(self) -> Iterator[tuple[LoggedTable, ParentLink, Key, ColumnValues]]:
        """The rows that would stay, and point at one that goes."""
        for table in self._tables.values():
            for reference in table.references if table.name not in QUEUES else ():
                planned, going = self._plan[table.name], self._going(reference.parent)
                links = replace(table, columns=[*table.key, reference.column])
                for key, row in links.rows_with(self._db, reference.column, going).items():
                    wanted = planned[key].after if key in planned else row
                    if wanted and wanted[reference.column] == row[reference.column]:
                        yield table, reference, key, row

    def _bring_back_needed(self) -> None:
        for name, step in self._steps.items():
            if name.startswith(NEEDED):
                table = self._tables[name.removeprefix(NEEDED)]
                for key in step.edits.keys() - table.existing(self._db, step.edits.keys()):
                    self._plan[table.name].setdefault(key, Edit(None, step.edits[key].before))

    def _spare_rows_in_use(self) -> None:
        """A merchant or an account that this change made stays, if other records have come to use it."""
        for _, reference, _, row in list(self._referrers()):
            if not reference.on_delete:
                self._plan[reference.parent].pop(row[reference.column], None)

    def _check_removals(self) -> None:
        for name, edits in list(self._plan.items()):
            if edits and name != PROFILE and not self._going(name).isdisjoint(self._later(name)):
                raise Overlap
        for table, reference, key, _ in self._referrers():
            if reference.on_delete != "CASCADE" or key in self._later(table.name):
                raise Overlap

    def _apply(self) -> None:
        db = self._db
        db.execute("PRAGMA defer_foreign_keys = ON")
        planned = [(self._tables[name], edits) for name, edits in self._plan.items() if name != PROFILE and edits]
        # Edits come first, so that a row that goes takes none along that is about to point elsewhere.
        for table, edits in planned:
            settings = ", ".join(f'"{column}" = ?' for column in table.columns)
            edited = [
                (*_values(table, new), *table.key_values(key)) for key, (old, new) in edits.items() if old and new
            ]
            db.executemany(f'UPDATE "{table.name}" SET {settings} WHERE {table.has_key}', edited)
        for table, _ in planned:
            table.delete(db, self._going(table.name))
        for table, edits in planned:
            marks = ", ".join("?" * len(table.columns))
            returning = [_values(table, new) for old, new in edits.values() if new and not old]
            db.executemany(f'INSERT INTO "{table.name}" ({table.listed}) VALUES ({marks})', returning)

    def _check_references(self) -> None:
        for name, edits in self._plan.items():
            for reference in self._tables[name].references if name != PROFILE else ():
                parents = {new[reference.column] for _, new in edits.values() if new} - {None}
                if (table := self._tables.get(reference.parent)) and table.existing(self._db, parents) != parents:
                    raise Overlap

    def _ask_again(self, table: LoggedTable, step: TableStep) -> None:
        columns = [column for column in table.columns if column not in table.key]
        rows = [row for before, after in step.edits.values() for row in (before, after) if row]
        query = f'REPLACE INTO "{table.name}" ({", ".join(columns)}) VALUES ({", ".join("?" * len(columns))})'
        self._db.executemany(query, [[row[column] for column in columns] for row in rows])


def _values(table: LoggedTable, row: ColumnValues) -> list[object]:
    return [secrets.randbits(62) if column == STAMP else row[column] for column in table.columns]
