import csv
import io
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.errors import Problem
from features.money.logic import duplicates
from features.money.services import accounts, balances, editing, spending
from features.money.services.editing import Correction, NewTransaction
from features.money.services.ledger import ledger
from features.money.sql.transactions import TransactionFilter
from features.shared.undo import undo
from tests.money.helpers import import_text, store

HEAD = "Date,Description,Amount,Status\n"
FARE = "2025-03-14,METRO FARE,-2.75,Posted\n"
MARCH = date(2025, 3, 1)


def rows(context, *fields):
    return [tuple(str(row[field]) for field in fields) for row in editing.listed(context, TransactionFilter())][::-1]


def counts(report):
    return report.imported, report.duplicates


def test_two_like_fares_are_both_real_and_the_same_file_adds_nothing(context):
    assert counts(import_text(context, HEAD + FARE * 2)) == (2, 0)
    assert counts(import_text(context, HEAD + FARE * 2)) == (0, 2)
    assert counts(import_text(context, HEAD + FARE * 3)) == (1, 2)
    assert counts(import_text(context, HEAD + FARE, "Other account")) == (1, 0)


def test_undo_keeps_the_rows_that_an_overlapping_import_supplied(context):
    first = import_text(context, HEAD + "2025-03-01,CAFE,-4.00,\n" + FARE)
    second = import_text(context, HEAD + FARE + "2025-03-20,KROGER,-30.00,\n")
    assert counts(second) == (1, 1)
    assert accounts.undo_import(context, first.id) == 1
    assert rows(context, "amount") == [("-2.75",), ("-30.00",)]
    assert accounts.undo_import(context, second.id) == 2
    assert (rows(context, "amount"), balances.account_list(context)) == ([], [])


@pytest.mark.parametrize("step", [1, -1])
def test_a_pending_row_that_posts_with_a_tip_is_one_row(context, step):
    files = [
        HEAD + "2025-03-14,OKRA GRILL,-40.00,Pending\n",
        HEAD + "2025-03-17,TST* OKRA GRILL 22 AUSTIN TX,-48.00,Posted\n",
    ]
    for text in [*files[::step], *files]:
        import_text(context, text)
    assert rows(context, "date", "amount", "pending") == [("2025-03-17", "-48.00", "False")]


def test_the_same_account_in_another_format_adds_nothing(context):
    import_text(context, HEAD + "2025-03-14,SQ *OWL COFFEE AUSTIN TX,-4.00,\n2025-03-18,KROGER #12,-30.00,\n")
    qif = "!Type:Bank\nD03/14/2025\nT-4.00\nPOwl Coffee\n^\nD03/19/2025\nT-30.00\nPKroger\n^"
    assert counts(import_text(context, qif)) == (0, 2)


def test_an_edited_row_is_still_known(context):
    import_text(context, HEAD + FARE)
    (row,) = editing.listed(context, TransactionFilter())
    editing.correct(context, row["id"], Correction(amount=-3, date=date(2024, 1, 1), description="Bus"))
    assert counts(import_text(context, HEAD + FARE)) == (0, 1)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(
    st.lists(st.tuples(st.integers(1, 12), st.sampled_from([275, 450])), min_size=1),
    st.integers(1, 12),
    st.integers(0, 12),
)
def test_overlapping_statements_hold_each_row_once(history, cut, overlap):
    entries = [
        duplicates.ComparedRow(
            day, cents, "USD", "FARE", 1, False, duplicates.fingerprint(day, cents, "FARE"), "csv", number
        )
        for number, (day, cents) in enumerate(history)
    ]
    stored, new = [e for e in entries if e.day < cut + overlap], [e for e in entries if e.day >= cut]
    assert len(stored) + len(new) - len(duplicates.match(new, stored)) == len(entries)


def test_a_correction_becomes_a_rule_that_outlives_its_import(context):
    first = import_text(context, HEAD + "2025-03-14,SQ *ZIBO 12,-9.00,\n")
    editing.correct(
        context,
        editing.listed(context, TransactionFilter())[0]["id"],
        Correction(merchant="Zibo Lunch", category="takeaway"),
    )
    accounts.undo_import(context, first.id)
    import_text(context, HEAD + "2025-04-02,ZIBO 77,-11.00,\n")
    assert rows(context, "merchant", "category") == [("Zibo Lunch", "Takeaway")]


def test_transfers_refunds_splits_and_currencies_in_a_months_spending(context):
    day = date(2025, 3, 14)
    store(
        context,
        [(day, "TARGET T-1", -10000), (day, "TARGET T-1", 2500), (day, "PMT 7731", -50000), (day, "ACME", 300000)],
    )
    store(context, [(date(2025, 3, 16), "PAYMENT - THANK YOU", 50000), (day, "KROGER", -6000)], "Card")
    store(context, [(day, "REWE", -999)], "Abroad", "EUR")
    editing.add(context, NewTransaction(description="Street market", amount=-5, date=day))
    kroger = editing.listed(context, TransactionFilter(q="kroger"))[0]["id"]
    with pytest.raises(Problem, match="add up"):
        editing.correct(context, kroger, Correction(splits=[{"category": "Home", "amount": -10}]))
    parts = [{"category": "Home", "amount": -10}, {"category": "Groceries", "amount": -50}]
    editing.correct(context, kroger, Correction(splits=parts))
    summary = spending.month_summary(context, MARCH, None)
    assert {row["category"]: row["spent"] for row in summary["categories"]} == {
        "Shopping": 75,
        "Groceries": 55,
        "Home": 10,
    }
    assert (summary["spent"], summary["income"], str(spending.month_summary(context, MARCH, "EUR")["spent"])) == (
        140,
        3000,
        "9.99",
    )
    assert [row["id"] for row in editing.listed(context, TransactionFilter(category="Home"))] == [kroger]


def test_questions_store_nothing_and_answers_are_remembered(client):
    def send(text, **fields):
        return client.upload("/upload/transactions", "Date,Description,Amount\n" + text, **fields)

    asked = send("03/04/2025,CAFE,-4.00")
    assert (asked.status_code, asked.json()["question"]["field"]) == (422, "date_order")
    assert client.get("/api/money/accounts").json() == {"accounts": [], "totals": {}, "imports": []}
    assert send("03/04/2025,CAFE,-4.00", date_order="dmy").json()["imported"] == 1
    assert send("01/02/2025,CAFE,-5.00").json()["imported"] == 1
    assert [row["date"] for row in client.get("/api/transactions").json()["transactions"]] == [
        "2025-04-03",
        "2025-02-01",
    ]

    assert send("2025-05-01,KROGER,-9.00", account="Card").json()["imported"] == 1
    assert send("2025-05-01,KROGER,-9.00").json()["duplicates"] == 1
    assert send("2025-05-02,SHOP,-1.00").json()["question"]["field"] == "account"


def test_no_exported_cell_is_a_formula(client, context):
    store(context, [(MARCH, "=SUM(A1:A9)", -500), (MARCH, "100% cotton", -100)])
    exported = list(csv.DictReader(io.StringIO(client.get("/api/transactions.csv?q=sum").content.decode("utf-8-sig"))))
    assert [(row["Description"], row["Merchant"][0], row["Amount"]) for row in exported] == [
        ("'=SUM(A1:A9)", "'", "-5.00")
    ]
    assert len(client.get("/api/transactions", params={"q": "%"}).json()["transactions"]) == 1


def test_a_shops_last_payment_comes_back_after_the_shop_was_made_again(context):
    def pay(amount):
        return editing.add(context, editing.NewTransaction(description="Oak Bakery", amount=amount))["id"]

    first = pay(-4)
    with context.workspace.change() as deletion:
        editing.delete(context, first)
    with context.workspace.change() as addition:
        pay(-5)
    undo(context, deletion.id)
    book = ledger(context.workspace)
    assert (sorted(book.table["amount"]), list(book.names.values())) == ([-500, -400], ["Oak Bakery"])
    undo(context, addition.id)
    assert list(ledger(context.workspace).table["amount"]) == [-400]
