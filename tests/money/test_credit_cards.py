from datetime import date

import pytest
from dateutil.relativedelta import relativedelta

from core.errors import Ambiguous
from features.money.logic.credit_cards import name_for_file
from features.money.logic.readers.read import prepare
from features.money.services import accounts, forecasting, outlook
from features.money.services.accounts import AccountChange
from features.money.services.importing import Destination, store_statement
from tests.money.helpers import categories, monthly, read, store

BILLS = [41012, 52345, 38977, 61050, 29999, 45510]


def use_a_card(context, bills=BILLS, last=date(2025, 5, 19)):
    """It is paid on the 24th, and 192 has gone on it since April's payment."""
    paid = date(2025, 4, 24)
    store(context, [*monthly("AMERICAN EXPRESS", bills, paid), (date(2025, 5, 19), "KROGER", -500)])
    card = monthly("PAYMENT RECEIVED - THANK YOU", [-bill for bill in bills], paid)
    card += monthly("TARGET", BILLS, date(2025, 4, 10))
    store(context, [*card, (date(2025, 4, 28), "KROGER", -15000), (last, "UNIQLO", -4200)], "Account 2")


@pytest.mark.parametrize(
    ("file", "is_paid", "name"),
    [
        ("activity.csv", True, "Credit card"),
        ("amex_2025.csv", False, "American Express card"),
        ("HSBC-May.csv", True, "HSBC card"),
        ("Monzo Data Export.csv", False, "Monzo"),
        ("debit card.csv", False, ""),
        ("12345678.csv", False, ""),
    ],
)
def test_a_new_account_is_named_from_its_file(file, is_paid, name):
    assert name_for_file(file, is_paid) == name


def test_a_cards_export_is_offered_as_a_credit_card(context):
    store(context, [(date(2025, 4, 1), "KROGER", -500)])
    rows = "2025-04-02,DELIVEROO,22.92\n2025-04-03,TARGET,9.10\n2025-04-27,PAYMENT RECEIVED - THANK YOU,-893.20\n"
    with pytest.raises(Ambiguous) as asked:
        store_statement(context, prepare(read(f"Date,Description,Amount\n{rows}")), Destination("a.csv", ask=True))
    assert asked.value.options[-1].value == "Credit card"


def test_chat_finds_a_card_whatever_its_name(context, client):
    def say(message):
        return client.answer("chat", message, None)["card"]["headline"]

    use_a_card(context)
    accounts.change(context, 1, AccountChange(balance=900))
    assert "$192.00 went on it" in say("how much do i owe on the amex")
    accounts.change(context, 2, AccountChange(balance=-192))
    wanted = {
        "how much did i spend on the credit card this month": "$42.00",
        "how much did i spend on the amex this month": "$42.00",
        "how much do i owe on the amex": "$192.00",
        "what's my credit card balance": "$192.00",
        "how much do i owe on my visa": "-$192.00",
        "how much is in my current account": "$900.00",
        "how much did i pay amex last month": "$455.10",
        "how much was my credit card bill last month": "$455.10",
    }
    for message, figure in wanted.items():
        assert figure in say(message), message


def next_bills(context):
    return [one.data["amount"] for one in outlook.bills_due(context, 40) if one.title == "American Express"]


def test_the_next_card_bill_is_what_was_spent_since_the_last_payment(context):
    use_a_card(context)
    accounts.change(context, 1, AccountChange(balance=900))
    expected = [one["amount"] for one in forecasting.overview(context, 40)["expected"]]
    assert list(map(float, next_bills(context))) == list(map(float, expected)) == [-192, -448.16]


def test_days_that_the_cards_statement_lacks_count_as_usual(context):
    use_a_card(context, last=date(2025, 5, 2))
    assert round(next_bills(context)[0]) == -(192 + 250)


def test_a_card_that_is_paid_in_part_keeps_its_usual_bill(context):
    use_a_card(context, [2510, 2720, 3130, 2940, 3350, 3350])
    assert next_bills(context)[0] == -30


def test_what_is_owed_on_a_bill_is_no_balance(context, client):
    use_a_card(context)
    store(context, monthly("CITY WATER", [3100] * 6, date(2025, 4, 28)))
    assert "$31.00" in client.answer("chat", "how much do I owe on my water bill", None)["card"]["headline"]


def a_real_card():
    """Its bill is drawn up on the 3rd and collected on the 28th. April's spending of 75 is due next."""
    card, bank = [], [(date(2025, 5, 19), "KROGER", -500)]
    for month, cents in enumerate([31000, 12000, 45500, 8000, 27000, 39000, 15500, 7500]):
        start = date(2024, 9, 4) + relativedelta(months=month)
        card += [(start, "TARGET", 2000 - cents), (start + relativedelta(months=1, day=3), "SHELL", -2000)]
        if (paid := start + relativedelta(months=1, day=28)) < date(2025, 5, 20):
            card.append((paid, "Payment By Direct Debit", cents))
            bank.append((paid, "BARCLAYCARD", -cents))
    return [*card, (date(2025, 5, 19), "UNIQLO", -60000)], bank


@pytest.mark.parametrize("with_bank", [True, False])
def test_chat_says_when_the_card_bill_is_due_and_what_it_is(context, client, with_bank):
    card, bank = a_real_card()
    store(context, card, "Account 2")
    if with_bank:
        store(context, bank)
    for message in ("when is my credit card bill due", "how much is my next card bill", "bills left this month"):
        assert "$75.00 on Wednesday, May 28" in client.answer("chat", message, None)["card"]["headline"], message
    assert "Income" not in categories(context)


def test_a_card_bill_is_known_without_the_cards_statement(context, client):
    store(context, a_real_card()[1])
    assert "May 28" in client.answer("chat", "when is my credit card bill due", None)["card"]["headline"]


def test_paying_a_card_is_not_spending_on_it(context, client):
    for lines, account in zip(a_real_card(), ("Account 2", "Checking"), strict=True):
        store(context, lines, account)
    wanted = {
        "how much did I pay off my credit card last month": "$155.00",
        "when did I last pay my credit card": "Apr 28",
        "did I pay my credit card bill this month": "No.",
        "what's the minimum payment on my credit card": "I don't know",
    }
    for message, words in wanted.items():
        assert words in client.answer("chat", message, None)["card"]["headline"], message
