"""The formats made for exchanging statements: OFX and QFX, QIF, and CAMT.053."""

import html
import io
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import iterparse

from core import dates
from core.errors import Problem
from core.files import Skipped
from features.money.logic.readers import amounts, summaries
from features.money.logic.readers.statement import ClosingBalance, Known, Row, Statement

_OFX_TAG = re.compile(r"<(/?[\w.]+)[^<>]*>(?:<!\[CDATA\[(.{0,2000}?)\]\]>|([^<]*))", re.S)
_OFX_WAYS = {
    **dict.fromkeys(("DEBIT", "POS", "ATM", "CASH", "CHECK", "FEE", "SRVCHG", "DIRECTDEBIT", "REPEATPMT"), -1),
    **dict.fromkeys(("CREDIT", "DEP", "DIRECTDEP", "DIV"), 1),
}
_QIF_TYPES = ("bank", "cash", "ccard", "oth a", "oth l")


def joined_text(*parts: str) -> str:
    return " · ".join(filter(None, dict.fromkeys(parts)))[:500]


def _unpadded(amount: str) -> str:
    return re.sub(r"^([-+]?)0+(?=\d)", r"\1", amount.strip())


def _ofx_records(text: str) -> Iterator[dict[str, str]]:
    """Old OFX leaves tags unclosed, so a record ends where the next begins. Each carries its account's fields."""
    account: dict[str, str] = {}
    record: dict[str, str] | None = None
    for match in _OFX_TAG.finditer(text):
        tag, value = match[1].upper(), (match[2] or html.unescape(match[3] or "")).strip()
        if tag in ("STMTTRN", "STMTTRNP", "/STMTTRN", "/STMTTRNP", "/BANKTRANLIST", "/LEDGERBAL"):
            if record is not None:
                yield account | record
            record = None if tag[0] == "/" else {"RECORD": tag}
        elif record is not None:
            if tag != "ACCTID":  # inside a record, that is the other party's
                record.setdefault(tag, value)
            if tag == "DTASOF" and record["RECORD"] == "LEDGERBAL":
                yield account | record
                record = None
        elif tag == "LEDGERBAL":
            record = {"RECORD": tag}
        elif tag in ("ACCTID", "CURDEF"):
            account[tag] = value
    if record is not None or "</OFX>" not in text[-2000:].upper():
        raise Problem("This OFX file is cut short. Download it again.")


def read_ofx(text: str, known: Known) -> Statement:
    """A date is the day that the bank wrote, with no shift to another time zone."""
    statement = Statement("ofx", understood=["An OFX file, which fixes how dates and signs are written."])
    ways = []
    for number, record in enumerate(_ofx_records(text), 1):
        own = record.get("CURSYM") if "CURRENCY" in record else None
        currency = amounts.currency_of(own or record.get("CURDEF", ""), "") or known.currency
        written_day = record.get("DTPOSTED") or record.get("DTTRAN") or record.get("DTASOF", "")
        day = dates.readings(written_day.replace("-", "")[:8]).get("ymd")
        amount = amounts.written(_unpadded(record.get("TRNAMT") or record.get("BALAMT", "")))
        mark = "," if amount and amount.number.rfind(",") > amount.number.rfind(".") else "."
        value = amounts.minor_units(amount, mark, currency) if amount else None
        if record["RECORD"] == "LEDGERBAL":
            if day and value is not None:
                statement.balances.append(ClosingBalance(day, value, currency, record.get("ACCTID", "")))
            continue
        if day is None or value is None:
            statement.skipped.append(
                Skipped(None, f"Transaction {number} has no readable {'amount' if day else 'date'}.")
            )
            continue
        name, memo, kind = record.get("NAME", ""), record.get("MEMO", ""), record.get("TRNTYPE", "")
        party = memo if memo.startswith(name) else name
        if summaries.is_summary(party or memo):
            statement.skipped.append(Skipped(None, f"Transaction {number}: {summaries.REASON}"))
            continue
        ways.append(_OFX_WAYS.get(kind.upper(), 0))
        pending = record["RECORD"] == "STMTTRNP"
        words = (joined_text(party, memo) or kind, party or kind, memo, kind, record.get("SIC", ""))
        paid_in = amounts.currency_of(record.get("CURSYM", ""), "") if "ORIGCURRENCY" in record else None
        statement.rows.append(Row(day, value, currency, *words, pending, record.get("ACCTID", ""), "", paid_in or ""))
    _follow_types(statement, ways)
    if trades := len(re.findall("<INVTRAN>", text, re.I)):
        statement.skipped.append(Skipped(None, f"Investment records are not read, and the file has {trades}."))
    return statement


def _follow_types(statement: Statement, ways: Sequence[int]) -> None:
    """Against the standard, some banks write no signs and some cards turn them round. Then the types decide."""
    seen = defaultdict[str, Counter[tuple[int, bool]]](Counter)
    for row, way in zip(statement.rows, ways, strict=True):
        seen[row.account][way, row.amount > 0] += bool(row.amount)
    for place, (row, way) in enumerate(zip(statement.rows, ways, strict=True)):
        own = seen[row.account]
        if not own[-1, False] and own[-1, True] and own[-1, True] + own[1, True] + own[1, False] > 1:
            turned = own[1, False] > own[1, True]
            amount = -row.amount if turned else way * abs(row.amount) or row.amount
            statement.rows[place] = row._replace(amount=amount)
            statement.balances = []  # their signs are in doubt too
            statement.understood = ["An OFX file with spending positive, so each row's type says which way it went."]


def qif_lines(text: str) -> tuple[list[tuple[int, list[str]]], list[Skipped]]:
    """A QIF file as a table, since it leaves the date order and the decimal mark as open as a CSV does."""
    lines = [(0, ["Date", "Amount", "Payee", "Memo", "Category", "Account name"])]
    section, account, start = "bank", "", 0
    fields: dict[str, str] = {}
    skipped = []
    for number, line in enumerate([*(line.strip() for line in text.splitlines()), "^"], 1):
        if line.lower().startswith(("!type:", "!account")):
            section = line.lower().removeprefix("!type:").strip()
        elif line.startswith("^"):
            if section == "!account":
                account = fields.get("N", account)
            elif fields and section in _QIF_TYPES:
                category = "Internal transfer" if fields.get("L", "").startswith("[") else fields.get("L", "")
                day = re.sub(r"(?<=[/'.-]) ", "0", fields.get("D", ""))
                amount = fields.get("T") or fields.get("U", "")
                lines.append((start, [day, amount, fields.get("P", ""), fields.get("M", ""), category, account]))
            elif "D" in fields and section == "invst":
                skipped.append(Skipped(start, "An investment record, which LifeOS does not read."))
            fields = {}
        elif line and not line.startswith("!"):
            start = start if fields else number
            fields.setdefault(line[0], line[1:].strip())
    return lines, skipped


def _find(element: Element, *paths: str) -> str:
    found = (element.findtext("/".join(f"{{*}}{step}" for step in path.split("/")), "").strip() for path in paths)
    return next(filter(None, found), "")


def read_camt(data: bytes, known: Known) -> Statement:
    """A batch is one row, as on the bank's statement."""
    statement = Statement("camt", understood=["A CAMT file, which fixes how dates and signs are written."])
    account, number = "", 0
    for _, element in iterparse(io.BytesIO(data), forbid_dtd=True):
        tag = element.tag.rpartition("}")[2]
        if tag == "Acct":
            account = _find(element, "Id/IBAN", "Id/Othr/Id")
        elif tag == "Bal" and _find(element, "Tp/CdOrPrtry/Cd") == "CLBD":
            if closing := _camt_amount(element, known.currency, "Dt/Dt", "Dt/DtTm"):
                statement.balances.append(ClosingBalance(*closing, account))
        elif tag == "Ntry":
            number += 1
            if row := _camt_row(element, account, known.currency):
                statement.rows.append(row)
            else:
                statement.skipped.append(
                    Skipped(None, f"Entry {number} is not booked, or lacks a date, amount or direction.")
                )
            element.clear()
    return statement


def _camt_amount(element: Element, usual: str, *day_paths: str) -> tuple[int, int, str] | None:
    """The day, signed amount and currency of an entry or a balance."""
    amount, way = element.find("{*}Amt"), {"DBIT": -1, "CRDT": 1}.get(_find(element, "CdtDbtInd"))
    if amount is None or not way:
        return None
    currency = amounts.currency_of(amount.get("Ccy", ""), "") or usual
    written = amounts.written(_unpadded(amount.text or ""))
    if not written or (size := amounts.minor_units(written, ".", currency)) is None:
        return None
    with suppress(ValueError):
        return date.fromisoformat(_find(element, *day_paths)[:10]).toordinal(), way * size, currency
    return None


def _camt_row(entry: Element, account: str, usual: str) -> Row | None:
    moved = _camt_amount(entry, usual, "BookgDt/Dt", "BookgDt/DtTm", "ValDt/Dt", "ValDt/DtTm")
    status = _find(entry, "Sts/Cd", "Sts")
    if not moved or status == "INFO":
        return None
    side = f"NtryDtls/TxDtls/RltdPties/{'Cdtr' if moved[1] < 0 else 'Dbtr'}"
    batch = len(entry.findall("{*}NtryDtls/{*}TxDtls")) > 1
    party = "" if batch else _find(entry, f"{side}/Nm", f"{side}/Pty/Nm")
    memo = _find(
        entry, *["AddtlNtryInf"] * batch, "NtryDtls/TxDtls/RmtInf/Ustrd", "AddtlNtryInf", "NtryDtls/TxDtls/AddtlTxInf"
    )
    kind = _find(entry, "BkTxCd/Domn/Fmly/SubFmlyCd")
    return Row(*moved, joined_text(party, memo), party or memo, memo, kind, pending=status == "PDNG", account=account)
