"""Layouts of budget apps, wallets and banks abroad, closing balances, and rows that must not vanish."""

from datetime import date

import pytest

from core.errors import Ambiguous, Problem
from tests.money.helpers import brief, import_text, read

MT940 = """:20:A1
:25:NL20BANK0001234567
:28C:1
:60F:C250401EUR250,00
:61:2504020402D300,25NMSCNONREF
:86:/NAME/Fietsenmaker Jansen/REMI/reparatie
:61:2504030403RD10,00NMSCNONREF
:86:terugboeking
:62F:D250403EUR40,25
"""


def closing(statement):
    return [(date.fromordinal(one.day).isoformat(), one.amount) for one in statement.balances]


def test_a_row_whose_cells_equal_headings_is_no_second_header():
    statement = read(
        "Date,Payee,Group,Outflow,Inflow,Cleared\n2025-04-01,Mill Bakery,Food,4.00,0.00,Cleared\n"
        "2025-04-02,Work,Inflow,0.00,900.00,Cleared\n2025-04-03,Mill Bakery,Food,5.00,0.00,Cleared\n"
    )
    assert [amount for _, amount in brief(statement)] == [-400, 90000, -500]


def test_a_column_of_zeros_is_not_the_amount():
    statement = read("Date,Details,Amount abroad,Amount charged\n2025-04-01,Mill Bakery,0,-4.00\n")
    assert brief(statement) == [("2025-04-01", -400)]


def test_amounts_that_are_all_zero_get_a_question():
    text = "Date,Description,Amount,Booked\n2025-04-01,Mill Bakery,0.00,-4.00\n2025-04-02,Oak Cafe,0.00,-3.00\n"
    with pytest.raises(Ambiguous, match="zero") as asked:
        read(text)
    assert [amount for _, amount in brief(read(text, amount_column=asked.value.options[0].value))] == [-400, -300]
    with pytest.raises(Problem, match="zero"):
        read("Date,Description,Amount\n2025-04-01,Mill Bakery,0.00\n")


def test_one_deposit_does_not_make_every_positive_row_income():
    names = ("KEY DEPOSIT", "ZORBEL", "QUINTAX", "MELKO", "VIDOR")
    with pytest.raises(Ambiguous, match="spent"):
        read("Date,Description,Amount\n" + "".join(f"2025-04-1{n},{name},1{n}.50\n" for n, name in enumerate(names)))


@pytest.mark.parametrize("encoding", ["gbk", "cp1251", "utf-16-le"])
def test_text_in_an_unknown_encoding_is_refused_by_name(encoding):
    with pytest.raises(Problem, match="UTF-8"):
        read("Дата,Описание,Сумма\n2025-04-01,Bakery on the hill,-4.00\n".encode(encoding))


def test_dates_with_no_year_are_named_under_unknown_headings():
    with pytest.raises(Problem, match="no year"):
        read("Kiedy,Gdzie,Ile\n04/01,Piekarnia,4.00\n04/02,Sklep,5.00\n")


def test_the_currency_of_the_price_abroad_is_not_the_accounts():
    statement = read(
        "Date,Description,Card amount,Purchase amount,Purchase currency\n"
        "2025-04-01,Hotel Sol,-86.00,-100.00,EUR\n2025-04-02,Mill Bakery,-4.00,-4.00,GBP\n"
    )
    assert [(row.amount, row.currency) for row in statement.rows] == [(-8600, "GBP"), (-400, "GBP")]


def test_a_column_that_is_often_empty_is_not_all_of_the_description():
    statement = read("Date,Wording,Details,Amount\n2025-04-01,Mill Bakery,,-4.00\n2025-04-02,Bill,Oak Power,-9.00\n")
    assert statement.rows[0].description == "Mill Bakery"


def test_a_trailing_comma_shifts_nothing():
    statement = read("Date,Description,Credit,Debit\n2025-04-01,Mill Bakery,,14.00,\n2025-04-02,Pay,900.00,,\n")
    assert (len(statement.rows), statement.skipped) == (2, [])


def test_a_fee_is_added_where_the_heading_leaves_it_out():
    statement = read(
        "Date,Name,Direction,Fee,Amount after fees\n2025-04-01,Ana,OUT,0.80,50.00\n2025-04-02,Bo,IN,,9.00\n"
    )
    assert [amount for _, amount in brief(statement)] == [-5080, 900]


def test_an_arabic_currency_sign_is_read():
    (row,) = read("Date,Payee,Outflow,Inflow\n2025-04-01,Souq,د.ك.\u200f3.125,\n").rows
    assert (row.amount, row.currency) == (-3125, "KWD")


def test_mt940_with_a_reversal_and_an_overdraft():
    statement = read(MT940)
    assert brief(statement) == [("2025-04-02", -30025), ("2025-04-03", 1000)]
    assert closing(statement) == [("2025-04-03", -4025)]


def test_a_damaged_mt940_file_is_refused_and_not_logged(caplog):
    with pytest.raises(Problem, match="MT940"):
        read(MT940.replace("2504020402D300,25", "soon"))
    assert caplog.text == ""


def test_rows_that_are_not_read_are_reported():
    above = read("2025-03-30,Oak Cafe,-3.00\nDate,Description,Amount\n2025-04-01,Mill Bakery,-4.00\n")
    assert [skipped.line for skipped in above.skipped] == [1]
    traded = read("!Type:Bank\nD04/13/2025\nT-4.00\nPBakery\n^\n!Type:Invst\nD04/14/2025\nNBuy\nT50.00\n^\n")
    assert ["investment" in skipped.reason for skipped in traded.skipped] == [True]


def test_a_row_with_no_balance_yet_does_not_double_when_it_posts(context):
    header, old = "Date,Description,Amount,Balance\n", "2025-04-02,OAK CAFE,-3.00,97.00\n2025-04-01,GIFT,9.00,100.00\n"
    import_text(context, f"{header}2025-04-04,POS MILL BAKERY,-14.00,\n{old}")
    assert import_text(context, f"{header}2025-04-06,MILL BAKERY 04/04,-14.00,83.00\n{old}").imported == 0


@pytest.mark.parametrize(
    ("text", "amount"),
    [
        ("Date,Description,Amount,Balance\n2025-04-02,Oak Cafe,-3.00,97.00\n2025-04-02,Bakery,-4.00,93.00\n", 9300),
        ("Date,Description,Amount,Balance\n2025-04-02,Bakery,-4.00,93.00\n2025-04-02,Oak Cafe,-3.00,97.00\n", 9300),
        ("Date,Description,Debit,Credit,Balance\n2025-04-01,Cafe,3.00,,53.00\n2025-04-02,Bakery,4.00,,57.00\n", -5700),
        ("Opening balance,5.00\nClosing balance,1.00\nDate,Description,Amount\n2025-04-02,Bakery,-4.00\n", 100),
        (
            "<OFX><CURDEF>USD<STMTTRN><DTPOSTED>20250401<TRNAMT>-4.00<NAME>Bakery</STMTTRN>"
            "<LEDGERBAL><BALAMT>12.50<DTASOF>20250402</LEDGERBAL><AVAILBAL><BALAMT>9.00</AVAILBAL></OFX>",
            1250,
        ),
    ],
)
def test_the_closing_balance(text, amount):
    assert closing(read(text)) == [("2025-04-02", amount)]


@pytest.mark.parametrize(("label", "day"), [("Kontostand vom 17.04.2025:", "2025-04-17"), ("Kontostand", "2025-04-14")])
def test_a_balance_above_the_table_holds_no_pending_row(label, day):
    rows = "18.04.25;Vorgemerkt;Rewe;-42,10\n14.04.25;Gebucht;Lidl;-9,00\n"
    statement = read(f"{label};812,40 €\nBuchungsdatum;Status;Verwendungszweck;Betrag (€)\n{rows}", "EUR")
    assert closing(statement) == [(day, 81240)]
