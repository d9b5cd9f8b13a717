"""Gives rows their merchants and categories: on import, in the background, and again when the tables change."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from sqlite3 import Connection
from typing import TYPE_CHECKING, Any

from core.bulk import many_records
from core.db import jobs
from core.subjects import CoreSubject
from features.money.logic import transfers
from features.money.logic.categories import ESSENTIAL, SERVICES, Basis
from features.money.logic.merchants import REFUND, Merchant, as_received, identify, row_category, same_merchants
from features.money.logic.recurring.gather import guessed_categories
from features.money.logic.sorting import guessing, resorting
from features.money.logic.sorting.phrases import DATA
from features.money.logic.sorting.resorting import StoredRow
from features.money.services.ledger import SORT_JOB, has_money, ledger, writing
from features.money.sql import accounts, guesses, marks, merchants, transactions
from features.money.subjects import MoneySubject
from features.shared.context import Context

if TYPE_CHECKING:
    from core.classifier import Classifier
    from core.runtime.encoder import Encoder

NEAREST_JOB = "guess_trades"
NAMES_A_JOB = 400
BILLED = ESSENTIAL | SERVICES | {"Education", "Giving", "Health", "Home", "Pets"}


def merchant_ids(db: Connection, found: Sequence[Merchant]) -> dict[str, int]:
    """The stored merchant of each key, made if there is none. It may since have been merged into another."""
    stored, distinct = merchants.wordings(db), {merchant.key: merchant for merchant in found}
    links = same_merchants(distinct.values(), {key: category for key, (_, category) in stored.items()})
    ids = {key: merchant for key, (merchant, _) in stored.items()}
    for key in sorted(distinct.keys() - ids.keys(), key=lambda key: (key in links, -len(key))):
        merchant = distinct[key]
        ids[key] = ids.get(links.get(key, "")) or merchants.find(db, merchant.name) or merchants.add(db, merchant.name)
        merchants.add_wording(db, key, ids[key], merchant.category)
    return {key: ids[key] for key in distinct}


def pair_transfers(db: Connection, first: int, last: int) -> None:
    if len(accounts.all_accounts(db)) > 1:
        halves = transactions.without_twin(db, first - transfers.DAYS, last + transfers.DAYS)
        transactions.set_twins(db, transfers.twins(map(transfers.Half._make, halves)))


def name_schedules(context: Context) -> None:
    if found := guessed_categories(ledger(context.workspace).found):
        with writing(context) as db:
            for charges, category in found:
                transactions.update(db, charges, category=category, basis=Basis.SCHEDULE)


@cache
def _tables_checksum() -> int:
    return zlib.crc32(b"".join(file.read_bytes() for file in sorted(DATA.rglob("*.*"))))


def _sorted_by(context: Context) -> str:
    return f"{_tables_checksum():08x} {context.profile.home_country}"


def note_first_rows(context: Context, db: Connection) -> None:
    """Call before rows are stored. In an empty ledger there is nothing older to sort again."""
    if not transactions.any_stored(db):
        guesses.set_sorted_by(db, _sorted_by(context))


def queue_sorting(context: Context) -> None:
    if has_money(context.workspace):
        with context.workspace.write(CoreSubject.JOBS) as db:
            jobs.add(db, SORT_JOB)


def sort(context: Context, _job: jobs.Job) -> None:
    """It also leaves the ledger analysed, so that the first card does not wait."""
    workspace = context.workspace
    with workspace.read() as db:
        outdated = guesses.sorted_by(db) != _sorted_by(context)
    if outdated:
        _sort_again(context)
    with workspace.read() as db:
        before, rules = guesses.similar(db), guesses.ruled_names(db)
        after = guessing.from_rules(guesses.unsorted_names(db), rules, guesses.known_names(db)) if rules else {}
        awaiting = guesses.awaiting_nearest(db, 1)
    if changes := {one: after.get(one) for one in before.keys() | after.keys() if before.get(one) != after.get(one)}:
        with workspace.write(MoneySubject.MONEY) as db:
            guesses.set_similar(db, changes)
    if awaiting:
        with workspace.write(CoreSubject.JOBS) as db:
            jobs.add(db, NEAREST_JOB)
    ledger(workspace)


def trade_classifier(encoder: "Encoder") -> "Classifier":
    return encoder.classifier(guessing.EXAMPLES, wording=0)


def guess_trades(context: Context, _job: jobs.Job) -> None:
    """For one batch of names. The sorting that follows its write queues the next."""
    with context.workspace.read() as db:
        names = guesses.awaiting_nearest(db, NAMES_A_JOB)
    if not names:
        return
    found = guessing.nearest_trades(trade_classifier(context.machine.models.encoder.wait()), list(names.values()))
    with writing(context) as db:
        for merchant, (category, suggestions) in zip(names, found, strict=True):
            guesses.set_nearest(db, merchant, category, category in BILLED, suggestions)


@many_records()
def _sort_again(context: Context) -> None:
    """The user's names, rules, splits, marks and single corrections all stand."""
    with context.workspace.write(MoneySubject.MONEY) as db:
        rows = list(map(StoredRow._make, transactions.for_sorting(db)))
        found = identify(map(resorting.texts_of, rows), context.profile.home_country)
        found = [as_received(one, row.description, row.amount) for one, row in zip(found, rows, strict=True)]
        stays = [resorting.keeps_merchant(row, merchant) for row, merchant in zip(rows, found, strict=True)]
        for row, merchant in zip(rows, found, strict=True):
            if row.renamed:
                merchants.add_wording(db, merchant.key, row.own_merchant, merchant.category)
        merchants.refresh_names(db, {one.key: one.name for one in found if one.known})
        ids = merchant_ids(db, [merchant for merchant, stay in zip(found, stays, strict=True) if not stay])
        own = [row.own_merchant if stay else ids[one.key] for row, one, stay in zip(rows, found, stays, strict=True)]
        _store_sorted(db, rows, found, own)
        guesses.set_sorted_by(db, _sorted_by(context))
        if rows:
            pair_transfers(db, min(row.day for row in rows), max(row.day for row in rows))
    name_schedules(context)


def _store_sorted(db: Connection, rows: Sequence[StoredRow], found: Sequence[Merchant], own: Sequence[int]) -> None:
    merged = merchants.merged_into(db)
    targets = [merged.get(merchant, merchant) for merchant in own]
    dearest = Counter[int]()
    for row, target in zip(rows, targets, strict=True):
        dearest[target] = max(dearest[target], -row.amount)
    changed: list[tuple[Any, ...]] = []
    for row, merchant, mine, target in zip(rows, found, own, targets, strict=True):
        refund = row.amount > 0 and bool(REFUND.search(row.description))
        category, basis = resorting.better(row, *row_category(merchant, row.amount, refund, dearest[target]))
        if (target, category, basis) != (row.merchant, row.category, row.basis):
            changed.append((target, mine if mine != target else None, category, basis, row.id))
    moved = {row.id: target for row, target in zip(rows, targets, strict=True) if target != row.merchant}
    _carry_rules(db, rows, targets)
    _carry_marks(db, [row for row in rows if row.id in moved], moved)
    transactions.set_sorted(db, changed)


def _carry_rules(db: Connection, rows: Sequence[StoredRow], targets: Sequence[int]) -> None:
    """A rule follows its rows to their new merchant, unless it would then reach rows that it never did."""
    rules, sources = merchants.rules_by_id(db), defaultdict(set)
    for row, target in zip(rows, targets, strict=True):
        sources[target].add(row.merchant)
    carried = set()
    for target, old in sources.items():
        shared = {rules.get(one) for one in old}
        if len(shared) == 1 and (rule := shared.pop()) and target not in rules:
            merchants.set_rules(db, target, *rule)
            rules[target] = rule
            carried |= old
    pinned = defaultdict(list)
    for row, target in zip(rows, targets, strict=True):
        if row.ruled and rules.get(row.merchant) != rules.get(target):
            pinned[row.shown_category].append(row.id)
    for category, ids in pinned.items():
        transactions.update(db, ids, chosen_category=category)
    for emptied in carried - sources.keys():
        merchants.set_rules(db, emptied, None, None)


def _carry_marks(db: Connection, rows: Sequence[StoredRow], moved: Mapping[int, int]) -> None:
    charges = {(row.merchant, row.day, abs(row.amount)): moved[row.id] for row in rows}
    for mark in marks.all_marks(db):
        if target := charges.get((mark.merchant, mark.day.toordinal(), mark.amount)):
            marks.move(db, mark.id, target)
