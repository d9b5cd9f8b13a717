"""Tells a bank file's format by its content, reads it and names its merchants. Runs in a worker process."""

import io
import re
from collections import Counter
from dataclasses import dataclass
from datetime import date, datetime
from pathlib import Path

from common.errors import Problem
from common.limits import Limits
from features import files
from features.files import Skipped
from features.money.bulk import many_records
from features.money.doubles import fingerprint
from features.money.merchants import REFUND, Merchant, identify
from features.money.statements import exchange
from features.money.statements.columns import NO_TABLE, Line, is_record
from features.money.statements.statement import Known, Statement
from features.money.statements.table import read_table

PDF = (
    "LifeOS cannot read a PDF statement reliably. On your bank's website, open the account's transactions, "
    "choose Download or Export, and pick CSV."
)


@dataclass(frozen=True)
class Prepared:
    """A statement with each row's merchant and fingerprint, and the rows that are worded as refunds."""

    statement: Statement
    merchants: list[Merchant]
    fingerprints: list[int]
    refunds: set[int]


@many_records()
def read_file(path: Path, known: Known, limits: Limits) -> Prepared:
    if (data := path.read_bytes()).startswith(b"PK\x03\x04"):
        files.open_zip(path, limits).close()
    return prepare(read_statement(data, known, limits))


def prepare(statement: Statement) -> Prepared:
    rows = statement.rows
    refunds = {index for index, row in enumerate(rows) if row.amount > 0 and REFUND.search(row.description)}
    prints = [fingerprint(row.day, row.amount, row.description) for row in rows]
    return Prepared(statement, identify((row.party, row.hint) for row in rows), prints, refunds)


def read_statement(data: bytes, known: Known, limits: Limits) -> Statement:
    if b"%PDF-" in data[:1024]:
        raise Problem(PDF)
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        statement = _read_workbook(data, known, limits)
    else:
        statement = _read_text(data, known, limits)
    files.check_row_count(len(statement.rows), limits)
    if not statement.rows and not statement.skipped:
        statement.skipped.append(Skipped(None, "The file holds no transactions."))
    return statement


def _read_text(data: bytes, known: Known, limits: Limits) -> Statement:
    text = files.decode(data)
    opening = text[:4000].lstrip()
    if re.search(r"<(?:\w+:)?BkToCstmr", opening):
        return exchange.read_camt(data.lstrip(), known)
    if re.search(r"^OFXHEADER|<\??OFX[>\s]", opening, re.I):
        return exchange.read_ofx(text, known)
    if opening.lower().startswith(("!type", "!account", "!option", "!clear")):
        signed = Known(
            known.today, known.currency, {**known.answers, "spending": "negative", "money_out": "*"}, known.remembered
        )
        statement = read_table(exchange.qif_lines(text), signed)
        statement.understood = [
            "A QIF file.",
            *(s for s in statement.understood if s.startswith(("Dates", "The file"))),
        ]
        return statement
    if opening.startswith("<") and re.search("<table", text, re.I):
        return read_table(_html_lines(text), known)
    return read_table(files.read_rows(text, limits, is_record), known)


def _html_lines(text: str) -> list[Line]:
    """Several banks save a web page under the name .xls."""
    from lxml import html

    rows = html.fromstring(text.encode(), parser=html.HTMLParser(encoding="utf-8")).iter("tr")
    cells = ([" ".join(cell.text_content().split()) for cell in row.iterchildren("td", "th")] for row in rows)
    return [(line, row) for line, row in enumerate(cells, 1) if any(row)]


def _cell(value: object) -> str:
    if isinstance(value, datetime | date):
        return value.isoformat()[:10]
    if isinstance(value, float):
        # Never three decimals, which could be taken for thousands.
        return (
            str(int(value))
            if value.is_integer()
            else f"{value:.2f}"
            if round(value, 2) == round(value, 6)
            else f"{value:.4f}"
        )
    return str(value).strip()


def _read_workbook(data: bytes, known: Known, limits: Limits) -> Statement:
    """Sheets with the same columns are one statement. Of different ones, the longest is read and the others named."""
    from python_calamine import CalamineWorkbook

    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    read: dict[str, Statement] = {}
    for name in book.sheet_names:
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        files.check_row_count(sheet.height, limits)
        rows = ([_cell(value) for value in row] for row in sheet.to_python(skip_empty_area=False))
        lines = [(line, row) for line, row in enumerate(rows, 1) if any(row)]
        if lines and all(not any(row[1:]) for _, row in lines):  # a CSV that was opened with the wrong separator
            lines = files.read_rows("\n".join(row[0] for _, row in lines), limits, is_record)
        try:
            read[name] = read_table(lines, known)
        except Problem as problem:
            if str(problem) != NO_TABLE:
                raise
    if not read:
        raise Problem(NO_TABLE)
    longest = max(read.values(), key=lambda statement: len(statement.rows))
    for name, other in read.items():
        if other is not longest and other.layout == longest.layout:
            longest.rows += (Counter(other.rows) - Counter(longest.rows)).elements()
            longest.skipped += [Skipped(skip.line, f"Sheet {name}: {skip.reason}") for skip in other.skipped]
        elif other is not longest:
            longest.skipped.append(
                Skipped(None, f"The sheet “{name}” has other columns. Save it as a file of its own.")
            )
    return longest
