"""Reads a table of transactions, column by column, with no profile of any bank."""

import re
import zlib
from collections import Counter
from collections.abc import Sequence
from functools import cache

from core import dates, wording
from core.errors import Problem
from core.files import Skipped
from core.language.folding import words_of
from features.money.logic.readers import abroad, amounts, balances, currencies, date_order, summaries, texts
from features.money.logic.readers.columns import (
    NO_TABLE,
    NO_YEAR,
    YEARLESS,
    Column,
    Grid,
    NumberedCells,
    is_record,
    lay_out,
)
from features.money.logic.readers.statement import Known, Row, Statement
from features.money.logic.readers.values import Reader

_PENDING = re.compile(
    r"pending|authori[sz]ed|autorizza|vorgemerkt|en attente|pendiente|processing|reserv|\bhold\b", re.I
)
_VOID = re.compile(
    r"declined|failed|revert|cancel|denied|reject|\bvoid|abgelehnt|storniert|refus|annul|rechaz|recusad|rifiut"
    r"|geweigerd|slettet|afvist|avvis|makuler|odrzuc|отклон|отмен|关闭|失败",
    re.I,
)
_AMERICAN = re.compile(
    r"\b(?:ZELLE|Zelle|ACH|PPD ID|CHECKCARD|CHECK \d|ORIG CO NAME|AUTHORIZED ON)"
    r"|\s(?:NY|TX|FL|IL|OH|GA|NC|NJ|VA|AZ|MN|MI|CO|MA|OR|PA)$"
)
_DAY_FIRST_CURRENCIES = frozenset({"GBP", "EUR", "CHF", "AUD", "NZD", "INR", "BRL", "DKK", "NOK", "PLN", "CZK", "SGD"})
_DAY_FIRST_HEADINGS = re.compile(
    r"sort code|paid out|datum|buchung|betrag|fecha|import[eo]|libell|montant|descrizione|bedrag|kwota|dato\b|valor",
    re.I,
)
ACCOUNTS = 30


def read_table(lines: list[NumberedCells], known: Known) -> Statement:
    grid = lay_out(lines)
    shape = "|".join(words_of(" ".join(grid.header))) or str(len(grid.columns))
    statement = Statement(f"{zlib.crc32(shape.encode()):08x}")
    if not grid.body:
        statement.skipped.append(Skipped(None, "The file has a header but no transactions."))
        return statement
    remembered = known.remembered.get(statement.layout, {})
    dated = sorted(
        grid.having("date", "value_date"), key=lambda column: sum(map(bool, column.cells)) < 0.5 * len(grid.body)
    )
    if not dated:
        raise Problem(_no_dates(grid))
    columns = [dates.read_column(column.cells) for column in dated]
    described = texts.Describer(grid)
    faults = _faults(grid, dated[0], columns, described.plain)
    places = [place for place in range(len(grid.body)) if place not in faults]
    if places:
        currencies.prefer_billed(grid, known.currency)
        stated = currencies.of_rows(grid, places, known.currency)
        codes = [code or known.currency for code in stated]
        # A row with no date in the first column, such as one still pending, takes it from the next.
        source = [0 if columns[0][p] else next(i for i, column in enumerate(columns) if column[p]) for p in places]
        cells = [dated[i].cells[p] for i, p in zip(source, places, strict=True)]
        days = [columns[i][p] for i, p in zip(source, places, strict=True)]
        plain = [described.plain[place] for place in places]
        titles = [dates.readings(word) for _, row in grid.titles for cell in row for word in cell.split()]
        others = [[column[place] for place in places] for column in columns[1:]]
        clues = date_order.Clues(
            known.today, others, titles, plain, _custom(grid, cells[0], stated[0], plain, described.kinds)
        )
        order = date_order.choose_order(
            cells, days, clues, known.answers.get("date_order"), remembered.get("date_order")
        )
        statement.understood.append(f"Dates are in {dated[0].name}{f', {dates.ORDERS[order]}' if order else ''}.")
        statement.readings |= {"date_order": order} if order else {}
        kinds = [described.sorts[place] for place in places]
        pending, accounts = _pending(grid, dated, described.plain), _accounts(grid, places)
        worded, owners = list(zip(plain, kinds, strict=True)), [accounts[place] for place in places]
        reader = Reader(grid, places, codes, worded, owners, known.answers, remembered, statement)
        values, running, used = reader.read()
        towns, tills = abroad.places(grid), abroad.TillCurrencies(grid)
        for place, cell, day, value, currency in zip(places, cells, days, values, codes, strict=True):
            if (order or "ymd") not in day:
                faults[place] = f"“{cell}” is not a date."
            elif value is None:
                faults[place] = _no_amount(used, place)
            else:
                words, where = described.row(place, value), (towns[place], tills.of(place, currency))
                statement.rows.append(
                    Row(day[order or "ymd"], value, currency, *words, pending[place], accounts[place], *where)
                )
        if held := [held for place, held in zip(places, running, strict=False) if place not in faults]:
            _add_running_balance(statement, held)
        else:
            statement.balances = balances.from_titles(grid.titles, statement.rows, order or "ymd", known.today)
        statement.understood += described.understood()
        if not any(stated):
            statement.assumed_currency = known.currency
            statement.understood.append(f"The file names no currency, so it is taken to be in {known.currency}.")
    above = (
        line for line, cells in grid.titles if is_record(cells) and 2 * sum(map(bool, cells)) > len(grid.columns) + 1
    )
    statement.skipped += [Skipped(line, "It stands above the table, so its columns are unknown.") for line in above]
    statement.skipped += [Skipped(grid.body[place][0], reason) for place, reason in sorted(faults.items())]
    return statement


def _add_running_balance(statement: Statement, running: balances.MinorUnits) -> None:
    rows = statement.rows
    statement.balances = balances.from_column(rows, running)
    for place in balances.awaiting_balance(rows, running):
        rows[place] = rows[place]._replace(pending=True)


def _no_dates(grid: Grid) -> str:
    example = next((c.sample[0] for c in grid.columns if c.sample and "dat" in c.heading.lower()), "")
    if YEARLESS.fullmatch(example):
        return NO_YEAR.format(example)
    return f"Dates such as “{wording.shorten(example, 30)}” cannot be read." if example else NO_TABLE


def _no_amount(columns: Sequence[Column], place: int) -> str:
    cell = next((column.cells[place] for column in columns if column.cells[place]), "")
    if amounts.written(cell):
        return f"“{cell}” is not written like the other amounts, or nothing says which way it went."
    return f"“{wording.shorten(cell, 30)}” is not an amount." if cell else "It has no amount."


def _faults(grid: Grid, main: Column, days: Sequence[Sequence[dates.Readings]], words: Sequence[str]) -> dict[int, str]:
    """Why each row that is no transaction is left out."""
    faults = {}
    width = max(len(grid.header), Counter(len(cells) for _, cells in grid.body).most_common(1)[0][0])
    status, impact, summary = grid.first("status"), grid.first("impact"), cache(summaries.is_summary)
    money = grid.having("amount", "debit", "credit")
    for place, (line, cells) in enumerate(grid.body):
        text = words[place]
        if "\n" in text and sum(bool(re.search(r"\d[-/.]\d+[-/.]\d+.*[,;\t|]", part)) for part in text.split("\n")[1:]):
            raise Problem(f"A quotation mark on line {line} is never closed, so the lines after it cannot be read.")
        # With no header, a last line that is short and says nothing is the closing balance.
        closing = place == len(words) - 1 > 1 and (
            text.lower() == "total" or not (text or grid.header or len(cells) >= width)
        )
        if closing or summary(text[:30]) or summary(cells[0][:30]) or (not text and any(map(summary, cells))):
            faults[place] = summaries.REASON
        elif not days[0][place] and not any(column[place] for column in days[1:]):
            faults[place] = (
                f"“{wording.shorten(main.cells[place], 30)}” is not a date." if main.cells[place] else "It has no date."
            )
        elif status and _VOID.search(status.cells[place]):
            faults[place] = f"Its status is “{wording.shorten(status.cells[place], 30)}”."
        elif impact and impact.cells[place].lower() == "memo":
            faults[place] = "The file marks it as a memo, which moved no money."
        elif _spills(cells, width, len(grid.header), money):
            faults[place] = "It has more cells than the table has columns, so its amount is in doubt."
    return faults


def _spills(cells: Sequence[str], usual: int, headings: int, money: Sequence[Column]) -> bool:
    """Whether a separator inside a cell, such as the comma of 1,200.00, has shifted the row."""
    if len(cells) <= (headings or usual):
        return False
    split = any(
        c.place + 1 < len(cells)
        and re.fullmatch(r"\d{2,3}(\.\d+)?", cells[c.place + 1])
        and re.fullmatch(r"[^.,]*\d", cells[c.place])
        for c in money
    )
    extra = cells[headings or usual :]
    return split or (len(cells) > usual and any(re.search(r"\d", cell) for cell in extra))


def _custom(grid: Grid, example: str, currency: str | None, words: Sequence[str], kinds: Sequence[str]) -> str:
    day_first = currency in _DAY_FIRST_CURRENCIES or _DAY_FIRST_HEADINGS.search(" ".join(grid.header))
    if day_first or re.match(r"\d+\.\d+\.", example):
        return "dmy"
    american = currency in (None, "USD") and any(_AMERICAN.search(text) for text in [*words[:200], *kinds[:200]])
    return "mdy" if american else ""


def _pending(grid: Grid, dated: Sequence[Column], words: Sequence[str]) -> list[bool]:
    """By its status, by its first word, or because it has no posting date where others do."""
    waiting = [text[:7].lower() == "pending" for text in words]
    for column in grid.having("status"):
        marks = {cell: bool(_PENDING.search(cell)) or cell.lower() in ("true", "yes") for cell in set(column.cells)}
        waiting = [before or marks[cell] for before, cell in zip(waiting, column.cells, strict=True)]
    for column in dated:
        if re.search("post|complet|book|buchung|clear", column.heading, re.I):
            waiting = [
                before or not (cell[:1].isdigit() or dates.readings(cell))
                for before, cell in zip(waiting, column.cells, strict=True)
            ]
    return waiting


def _accounts(grid: Grid, places: Sequence[int]) -> list[str]:
    column = grid.first("account")
    labels = {column.cells[place] for place in places} if column else set()
    # Many different values, or gaps, mean the other party's account.
    own = column and "" not in labels and len(labels) <= ACCOUNTS and (len(labels) == 1 or column.holds_words)
    return [cell[:60] for cell in column.cells] if column and own else [""] * len(grid.body)
