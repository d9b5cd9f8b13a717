"""Tells a bank file's format by its content, reads it and names its merchants. Runs in a worker process."""

import io
import re
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

from core import files
from core.bulk import many_records
from core.errors import Problem, TooLarge
from core.files import Skipped
from core.limits import Limits
from features.money.logic.duplicates import fingerprint
from features.money.logic.merchants import REFUND, Merchant, as_received, identify, with_label
from features.money.logic.readers import exchange, sheets, swift
from features.money.logic.readers.columns import NO_TABLE, is_record
from features.money.logic.readers.statement import Known, Statement
from features.money.logic.readers.table import read_table

PDF = (
    "LifeOS cannot read a PDF statement reliably. On your bank's website, open the account's transactions, "
    "choose Download or Export, and pick CSV."
)
RECORD_MARKS = ("<STMTTRN>", "<Ntry>", "\n^", "\n:61:")
_TEXT_FILE = re.compile(r"\.(?:[ct]sv|txt|xml|ofx|qfx|qif|sta|940|mt940|swi)$", re.I)
_GARBLE = re.compile(r"[\xa1-\xff]{4,}|(?:\w\0){4}")
WORKBOOK_SWELL = 10
"""How many times larger a table is as a workbook's XML than as CSV."""


@dataclass(frozen=True)
class Prepared:
    """A statement with each row's merchant and fingerprint, and the rows that are worded as refunds."""

    statement: Statement
    merchants: list[Merchant]
    fingerprints: list[int]
    refunds: set[int]


@many_records()
def read_file(path: Path, known: Known, limits: Limits) -> Prepared:
    return prepare(read_statement(path.read_bytes(), known, limits), known.country)


def prepare(statement: Statement, country: str | None = None) -> Prepared:
    rows = statement.rows
    refunds = {index for index, row in enumerate(rows) if row.amount > 0 and REFUND.search(row.description + row.kind)}
    prints = [fingerprint(row.day, row.amount, row.description) for row in rows]
    named = identify(((row.party, row.memo) for row in rows), country)
    named = [as_received(merchant, row.party, row.amount) for merchant, row in zip(named, rows, strict=True)]
    by_bank = cache(with_label)
    merchants = [
        by_bank(merchant, row.kind, row.category, row.amount > 0) if row.kind or row.category else merchant
        for merchant, row in zip(named, rows, strict=True)
    ]
    return Prepared(statement, merchants, prints, refunds)


def read_statement(data: bytes, known: Known, limits: Limits) -> Statement:
    if b"%PDF-" in data[:1024]:
        raise Problem(PDF)
    if data.startswith(b"PK\x03\x04"):
        statement = _read_zip(data, known, limits)
    elif data.startswith(b"\xd0\xcf\x11\xe0"):
        statement = _read_workbook(data, known, limits)
    else:
        statement = _read_text(data, known, limits)
    files.check_row_count(len(statement.rows), limits)
    if not statement.rows and not statement.skipped:
        statement.skipped.append(Skipped(None, "The file holds no transactions."))
    return statement


def _read_text(data: bytes, known: Known, limits: Limits) -> Statement:
    text = files.decode(data)
    files.check_row_count(max(map(text.count, RECORD_MARKS)), limits)
    opening = text[:4000].lstrip()
    if _garbled(opening):
        raise Problem("This file's text is in an encoding that LifeOS cannot read. Save it as UTF-8 and try again.")
    if swift.is_mt940(opening):
        return swift.read_mt940(text, known)
    if re.search(r"<(?:\w+:)?BkToCstmr", opening):
        try:
            return exchange.read_camt(data.lstrip(), known)
        except (SyntaxError, ValueError, LookupError):
            raise Problem("This CAMT file is damaged or cut short. Download it again.") from None
    if re.search(r"^OFXHEADER|<\??OFX[>\s]", opening, re.I):
        return exchange.read_ofx(text, known)
    if opening.lower().startswith(("!type", "!account", "!option", "!clear")) or re.match(
        r"D ?\d.*\n(?:.*\n){1,9}\^", opening
    ):
        signed = Known(
            known.today, known.currency, {**known.answers, "spending": "negative", "money_out": "*"}, known.remembered
        )
        lines, unread = exchange.qif_lines(text)
        statement = read_table(lines, signed)
        statement.skipped += unread
        statement.understood = [
            "A QIF file.",
            *(s for s in statement.understood if s.startswith(("Dates", "The file"))),
        ]
        return statement
    if opening.startswith("<") and re.search("<table", text, re.I):
        return read_table(sheets.of_markup(text), known)
    return read_table(files.read_rows(text, limits, is_record), known)


def _garbled(text: str) -> bool:
    """No language has long runs of Windows-1252's upper half, but Chinese or Russian text read that way does."""
    return len(_GARBLE.findall(text)) >= 3


def _read_zip(data: bytes, known: Known, limits: Limits) -> Statement:
    """A workbook, or statements zipped together, as banks hand out CAMT files."""
    with files.open_zip(io.BytesIO(data), limits) as archive:
        members = [m for m in archive.infolist() if m.file_size and "__MACOSX" not in m.filename]
        workbook = any(member.filename in ("[Content_Types].xml", "mimetype") for member in members)
        if sum(member.file_size for member in members) > limits.statement_bytes * (WORKBOOK_SWELL if workbook else 1):
            raise TooLarge("This file unpacks to more than LifeOS will read. Import it in parts.")
        if workbook:
            return _read_workbook(data, known, limits)
        texts = [m for m in members if _TEXT_FILE.search(m.filename)]
        return _joined({m.filename[-80:]: partial(_read_text, archive.read(m), known, limits) for m in texts}, "file")


def _read_workbook(data: bytes, known: Known, limits: Limits) -> Statement:
    found = sheets.of_workbook(data, limits)
    return _joined({name: partial(read_table, lines, known) for name, lines in found}, "sheet")


def _joined(parts: Mapping[str, Callable[[], Statement]], noun: str) -> Statement:
    """Parts with the same columns are one statement. Of different ones, the longest is read and the others named."""
    read: dict[str, Statement] = {}
    for name, part in parts.items():
        try:
            read[name] = part()
        except Problem as problem:
            if str(problem) != NO_TABLE:
                raise
    if not read:
        raise Problem(NO_TABLE)
    longest = max(read.values(), key=lambda statement: len(statement.rows))
    held = Counter(longest.rows if len(read) > 1 else ())
    for name, other in read.items():
        if other is not longest and other.layout == longest.layout:
            held.update(new := Counter(other.rows) - held)
            longest.rows += new.elements()
            longest.balances += other.balances
            longest.skipped += [Skipped(s.line, f"{noun.capitalize()} {name}: {s.reason}") for s in other.skipped]
        elif other is not longest:
            longest.skipped.append(Skipped(None, f"The {noun} “{name}” has other columns. Import it on its own."))
    return longest
