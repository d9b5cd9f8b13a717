"""Imports a statement: all of it in one transaction, or nothing."""

import threading
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cache
from pathlib import Path
from sqlite3 import Connection

from core import wording
from core.bulk import many_records
from core.errors import Ambiguous
from core.files import Skipped
from features.money.logic import credit_cards, duplicates, units
from features.money.logic.categories import Basis
from features.money.logic.merchants import CARD_PAYMENT, Merchant, row_category
from features.money.logic.readers.read import Prepared, read_file
from features.money.logic.readers.statement import Known, Row, Statement
from features.money.logic.units import show
from features.money.services import sorting
from features.money.services.accounts import FIRST, NAME_CHARS, name_for_label, named, unused_name, which_account
from features.money.sql import accounts, merchants, transactions
from features.money.sql.accounts import Account, StatementPart
from features.money.subjects import MoneySubject
from features.shared.context import Context


@dataclass(frozen=True)
class ImportReport:
    imported: int
    duplicates: int
    skipped: Sequence[Skipped]
    understood: Sequence[str] = ()
    id: int | None = None
    """Of the import, for undoing it."""


@dataclass(frozen=True)
class Destination:
    """`account` is a name. Without one, the only account is meant, unless `ask` wants evidence even for that."""

    file_name: str
    account: str = ""
    ask: bool = False


def import_file(
    context: Context, path: Path, name: str, fields: Mapping[str, str], cancel: threading.Event | None = None
) -> ImportReport:
    to = Destination(name, " ".join(fields.get("account", "").split())[:NAME_CHARS], bool(fields.get("ask_account")))
    with context.workspace.pinned():
        with context.workspace.read() as db:
            known = accounts.all_accounts(db)
        meant = named(known, to.account) if to.account else known[0] if len(known) == 1 and not to.ask else None
        clues = Known(
            context.today,
            meant.currency if meant else context.profile.currency,
            dict(fields),
            meant.readings if meant else {},
            context.profile.home_country,
        )
        try:
            prepared = context.machine.workers.run(read_file, path, clues, context.limits, cancel=cancel)
        except Ambiguous:
            if known and not meant and not to.account:
                # The account may remember the answer.
                raise which_account(known, credit_cards.name_for_file(name, has_card_payment=False)) from None
            raise
        return store_statement(context, prepared, to)


@many_records()
def store_statement(context: Context, prepared: Prepared, to: Destination) -> ImportReport:
    statement = prepared.statement
    if not statement.rows:
        return ImportReport(0, 0, statement.skipped, statement.understood)
    by_label = defaultdict(list)
    for place, row in enumerate(statement.rows):
        by_label[row.account].append(place)
    with context.workspace.write(MoneySubject.MONEY) as db:
        sorting.note_first_rows(context, db)
        ids = sorting.merchant_ids(db, prepared.merchants)
        sorted_rows = _sorted(db, prepared, ids)
        parts, names, added = [], [], 0
        for label, places in by_label.items():
            account = _account(db, prepared, places, to if len(by_label) == 1 else None)
            readings = account.readings.get(statement.layout, {}) | statement.readings
            readings_by_layout = account.readings | {statement.layout: readings}
            accounts.save(db, replace(account, label=account.label or label, readings=readings_by_layout))
            relabelled = _relabelled(statement, account)
            new = [
                transactions.New(
                    account.id,
                    row.day,
                    row.amount,
                    account.currency if row.currency in relabelled else row.currency,
                    row.description,
                    *sorted_rows[place],
                    row.pending,
                    prepared.fingerprints[place],
                    statement.layout,
                    row.place,
                    row.paid_in,
                )
                for place in places
                for row in [statement.rows[place]]
            ]
            supplied, fresh = _add_rows(db, account, new)
            days = [row.day for row in new]
            own = (
                b for b in statement.balances if b.account == label and b.currency in {account.currency, *relabelled}
            )
            closing = max(own, key=lambda balance: balance.day, default=None)
            balance = (closing.amount, closing.day) if closing else (None, None)
            parts.append(StatementPart(account.id, min(days), max(days), supplied, *balance))
            names.append(account.name)
            added += fresh
        merchants.forget_unused(db, ids.values())
        understood = [_summary(statement.rows, names), *statement.understood]
        counts = (added, len(statement.rows) - added)
        import_id = accounts.add_import(db, to.file_name, context.now, counts, understood)
        for part in parts:
            accounts.add_part(db, import_id, part)
        if added:
            sorting.pair_transfers(db, min(part.first_day for part in parts), max(part.last_day for part in parts))
    sorting.name_schedules(context)
    sorting.queue_sorting(context)
    return ImportReport(*counts, statement.skipped, understood, import_id)


def _sorted(db: Connection, prepared: Prepared, ids: Mapping[str, int]) -> list[tuple[int, str, str, int | None]]:
    """Each row's merchant, category, basis, and own merchant if that is merged into the first."""
    merged = merchants.merged_into(db)
    owners = {key: (merged[one], one) if one in merged else (one, None) for key, one in ids.items()}
    pairs = list(zip(prepared.merchants, [row.amount for row in prepared.statement.rows], strict=True))
    senders = {owners[merchant.key][0] for merchant, amount in pairs if amount > 0}
    dearest = Counter(merchants.dearest(db, senders))
    sending = {key: owner for key, (owner, _) in owners.items() if owner in senders}
    for merchant, amount in pairs:
        if merchant.key in sending:
            dearest[sending[merchant.key]] = max(dearest[sending[merchant.key]], -amount)

    def sort(merchant: Merchant, amount: int = -1, refund: bool = False) -> tuple[int, str, str, int | None]:
        owner, own = owners[merchant.key]
        category, basis = row_category(merchant, amount, refund, dearest[owner])
        return owner, category, basis.value, own

    paid = cache(sort)
    return [
        sort(merchant, amount, place in prepared.refunds)
        if amount > 0 or merchant.basis is Basis.HINT
        else paid(merchant)
        for place, (merchant, amount) in enumerate(pairs)
    ]


def _relabelled(statement: Statement, account: Account) -> set[str]:
    """The currencies that stand for the account's: one that was only assumed, and one that the user has corrected."""
    doubtful = {statement.assumed_currency, account.misread_currency} - {""}
    return {code for code in doubtful if units.places(code) == units.places(account.currency)}


def _account(db: Connection, prepared: Prepared, places: Sequence[int], to: Destination | None) -> Account:
    """`to` is None for one of several accounts in a file, which goes by its label."""
    known, rows = accounts.all_accounts(db), prepared.statement.rows
    label, currency = rows[places[0]].account, Counter(rows[place].currency for place in places).most_common(1)[0][0]
    if to and to.account:
        return named(known, to.account) or accounts.add(db, to.account, currency)
    if label and (same := next((account for account in known if account.label == label), None)):
        return same
    possible = [account for account in known if not (label and account.label)]
    if to and len(known) == len(possible) == 1 and not to.ask:
        return known[0]
    is_paid = any(prepared.merchants[place].key == CARD_PAYMENT.key and rows[place].amount > 0 for place in places)
    suggested = credit_cards.name_for_file(to.file_name if to else "", is_paid)
    if possible:
        days = [rows[place].day for place in places]
        held = transactions.fingerprints(db, min(days), max(days))
        prints = {prepared.fingerprints[place] for place in places}
        sharing = [
            account
            for account in possible
            if len(prints & held[account.id]) >= max(min(3, len(prints)), 0.5 * len(held[account.id]))
        ]
        if len(sharing) == 1:
            return sharing[0]
        if to:
            raise which_account(known, suggested)
    return accounts.add(db, unused_name(known, name_for_label(label) or suggested or FIRST), currency)


def _add_rows(db: Connection, account: Account, new: Sequence[transactions.New]) -> tuple[list[int], int]:
    """The ids of all these rows, and how many of them are new. A pending row that has posted takes its final form."""
    found = {}
    if stored := transactions.imported_into(db, account.id):
        entries = [duplicates.ComparedRow(*row[1:6], row.pending, row.fingerprint or 0, row.layout) for row in new]
        found = duplicates.match(entries, map(duplicates.ComparedRow._make, stored))
    for place, old in found.items():
        if old.pending and not new[place].pending:
            if old.amount != new[place].amount:
                parts = transactions.splits(db).get(old.id, [])
                transactions.set_splits(db, old.id, duplicates.rescaled(parts, new[place].amount))
            transactions.update(db, [old.id], **new[place]._asdict())
    placed = [(new[place].place, new[place].paid_in, old.id) for place, old in found.items()]
    transactions.fill_in_places(db, [row for row in placed if row[0] or row[1]])
    fresh = [row for place, row in enumerate(new) if place not in found]
    return [*(old.id for old in found.values()), *transactions.insert(db, fresh)], len(fresh)


def _summary(rows: Sequence[Row], names: Sequence[str]) -> str:
    sums = Counter[tuple[str, bool]]()
    for row in rows:
        sums[row.currency, row.amount > 0] += abs(row.amount)
    flows = [f"{show(amount, code)} {'in' if incoming else 'out'}" for (code, incoming), amount in sorted(sums.items())]
    first, last = (wording.day(date.fromordinal(pick(row.day for row in rows))) for pick in (min, max))
    return f"{wording.listing(names)}, {first} to {last}: {wording.listing(flows)}."
