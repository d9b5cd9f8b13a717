from datetime import date, datetime

import pytest

import memory
from core.query import Span
from features.money.services import outlook
from features.money.tools import money_question
from tests.money.helpers import monthly, store
from tests.support.asking import asking

MARCH, APRIL = (Span(datetime(2025, month, 1), datetime(2025, month + 1, 1)) for month in (3, 4))


@pytest.fixture
def context(context):
    shopping = [
        (date(2025, 3, 4), "TARGET T-1", -4000),
        (date(2025, 3, 20), "TARGET T-2", -7000),
        (date(2025, 4, 2), "TARGET T-1", -1000),
        (date(2025, 4, 9), "TARGET T-1", 600),
        (date(2025, 3, 8), "ATM WITHDRAWAL 12", -6000),
        (date(2025, 3, 28), "ACME PAYROLL", 300000),
    ]
    store(
        context,
        [*shopping, *monthly("Zelle payment to Kite LLC", [150000] * 4 + [160000] * 2), *monthly("HULU", [1800] * 6)],
    )
    memory.update_profile(context.workspace, monthly_budget=1600, category_budgets={"Shopping": 150})
    return context


@pytest.mark.parametrize(
    ("query", "words"),
    [
        (asking(subject="Target", period=MARCH), "You spent $110.00 at Target in March 2025, in 2 payments."),
        (asking(subject="target", period=APRIL), "$4.00 at Target in April 2025: $10.00 less $6.00 in refunds"),
        (asking("count", subject="Target"), "3 payments at Target"),
        (asking("latest", subject="Target"), "$10.00 on Apr 2, 2025"),
        (asking("largest", subject="Shopping"), "Target, $70.00 on Mar 20, 2025"),
        (asking("average", subject="Target", period=MARCH), "is $55.00"),
        (asking("average", Span(MARCH.start, APRIL.end), subject="Target", per="month"), "$57.00 a month"),
        (
            asking("compare", MARCH, APRIL, "Target"),
            "$110.00 spent at Target in March 2025, against $4.00 in April 2025: $106.00 more",
        ),
        (asking(subject="Cash", period=MARCH), "$60.00 on cash"),
        (asking("latest", subject="Rent", metric="price"), "$1,600.00 a month, up $100.00 from $1,500.00"),
        (asking(period=MARCH, metric="income"), "You received $3,000.00"),
        (asking(metric="subscriptions"), "1 subscription, at $18.00 a month or $216.00 a year"),
        (asking(period=MARCH, metric="budget"), "you are $88.00 over"),
        (asking(period=MARCH, subject="Shopping", metric="budget"), "$40.00 is left"),
        (asking(subject="Fuel", period=MARCH), "no payments on fuel"),
        (
            asking(subject="Hulu", period=Span(datetime(2024, 1, 1), datetime(2025, 1, 1))),
            "cover only Dec 6, 2024 to Dec 31",
        ),
    ],
)
def test_headlines(context, query, words):
    card = money_question.call(context, query).card
    assert (card.kind, words in card.headline) == ("money", True), card.headline


@pytest.mark.parametrize(
    "query", [asking(period=Span(datetime(2023, 1, 1), datetime(2023, 2, 1))), asking(subject="Zorbl")]
)
def test_what_was_not_imported_is_unknown(context, query):
    assert money_question.call(context, query).card.kind == "unknown"


def test_currencies_are_never_added(context):
    store(context, [(date(2025, 3, 5), "TARGET", -500)], "Abroad", "EUR")
    assert "$110.00 and €5.00" in money_question.call(context, asking(subject="Target", period=MARCH)).card.headline
    days, currency = outlook.daily_spending(context, "Shopping")
    assert (days, currency) == ({date(2025, 3, 4): 40, date(2025, 3, 20): 70, date(2025, 4, 2): 10}, "USD")
