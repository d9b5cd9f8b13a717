"""Recurring payments as they really run, and what the review makes of them."""

import re
from datetime import date, timedelta
from decimal import Decimal
from itertools import islice

import pytest
from dateutil.relativedelta import relativedelta

from features.money.logic.recurring.schedule import MONTHLY, Charge
from features.money.logic.recurring.series import Series
from features.money.services import recurring, review
from tests.money.helpers import ENDS, every, monthly, store


def running(context):
    found = recurring.overview(context)["recurring"]
    return sorted((one["cadence"], -one["amount"]) for one in found if one["active"])


def cancel(context, day):
    recurring.change(context, recurring.overview(context)["recurring"][0]["id"], recurring.Change(cancelled_on=day))


@pytest.mark.parametrize("full", [1, 2, 4])
def test_a_promotion_that_ends_is_no_stop(context, full):
    store(context, [*ENDS, *monthly("DEEZER", [199] * 4 + [1299] * full)])
    assert running(context) == [("monthly", Decimal("12.99"))]


def test_a_second_contract_that_doubles_leads_the_review(context):
    first = monthly("OAK BROADBAND", [2800] * 6 + [3510, 9000], last=date(2023, 10, 20))
    second = monthly("OAK BROADBAND", [6500] + [2100] * 9 + [4400] * 2)
    store(context, [*ENDS, *first, *second, *monthly("DEEZER", [1099] * 6 + [1199] * 2)])
    assert running(context) == [("monthly", Decimal("11.99")), ("monthly", 44)]
    card = review.review(context).card
    assert card.headline.startswith("Oak Broadband now costs $276.00 more a year.")
    assert [item.title for item in card.items] == ["Oak Broadband", "Deezer"]
    assert len(card.sources) == 2


def test_a_variable_bill_that_doubles_is_watched(context):
    store(context, [*ENDS, *monthly("OAK ENERGY", [8000 + 300 * (n % 5) for n in range(12)] + [17000, 18100])])
    assert review.review(context).card.items[0].badge == "WATCH"


@pytest.mark.parametrize("years", [1, 2])
def test_ten_instalments_a_year_run_on_through_the_gap(context, years):
    prices = ([None, None, 15230] + [15000] * 9) * years
    store(context, [*ENDS, *monthly("OAKSHIRE COUNCIL TAX", prices, last=date(2025, 3, 3))])
    (tax,) = recurring.overview(context)["recurring"]
    assert (tax["active"], tax["next_date"].month, tax["yearly"]) == (True, 6, -1500)


def test_a_bill_that_falls_by_two_cents_runs_on(context):
    extras = [(date(2023, month, 20), "QUILLON", -700 * month) for month in (2, 3, 5, 7, 8)]
    store(context, [*ENDS, *extras, *monthly("QUILLON", [3102] * 8 + [3100])])
    assert running(context) == [("monthly", 31)]


def test_yearly_policies_with_one_insurer_are_apart_but_a_seasonal_bill_is_one(context):
    home = every("OAK INSURANCE", [30000, 31500, 33000], months=12, last=date(2025, 4, 9))
    car = every("OAK INSURANCE", [70000, 72000, 75000], months=12, last=date(2024, 10, 9))
    store(context, [*ENDS, *home, *car, *every("OAK ENERGY", [30000, 15000, 8000, 20000] * 2, months=3)])
    assert [cadence for cadence, _ in running(context)] == ["quarterly", "yearly", "yearly"]
    assert running(context)[1:] == [("yearly", 330), ("yearly", 750)]


def test_a_move_to_another_card_is_no_stop(context):
    paid = monthly("DEEZER", [1199] * 7)
    store(context, [*ENDS, *paid[:-1]])
    store(context, [ENDS[1], paid[-1]], "Card")
    assert running(context) == [("monthly", Decimal("11.99"))]


@pytest.mark.parametrize(("account", "cents"), [("Card", -1199), ("Checking", -1399)])
def test_a_charge_after_cancelling_is_flagged_until_it_is_dealt_with(context, account, cents):
    store(context, [*ENDS, *monthly("DEEZER", [1199] * 6, last=date(2024, 11, 6))])
    cancel(context, date(2024, 11, 20))
    store(context, [(date(2025, 4, 22), "DEEZER", cents)], account)
    (item,) = review.review(context).card.items
    assert "though you marked it cancelled" in item.reasons[0]
    recurring.change(context, item.data["id"], recurring.Change(**item.actions[0].body))
    assert not review.review(context).card.items


SEASONS = [7200, 5500, 5100, 5300, 6400, 9200, 12800, 15700, 16800, 15500, 13100, 7400]


def test_a_variable_bill_has_one_estimate(context, client):
    store(context, [*ENDS, *monthly("CITY POWER", SEASONS)])
    client.patch("/api/money/accounts/1", json={"balance": 900})
    (bill,) = recurring.overview(context)["recurring"]
    assert (bill["amount"], bill["yearly"]) == (-100, -1200)
    assert client.get("/api/money/forecast").json()["expected"][0]["amount"] == "-100.00"
    for message in ("how much is my power bill", "how much will my next power bill be"):
        headline = client.answer("chat", message, None)["card"]["headline"]
        assert set(re.findall(r"\$[\d,.]+\d", headline)) - {"$1,200.00"} == {"$100.00"}, headline


def test_a_variable_bill_that_has_jumped_is_estimated_at_its_new_level(context):
    store(context, [*ENDS, *monthly("CITY POWER", [*SEASONS, 24000, 25000, 26000])])
    assert running(context) == [("monthly", 250)]


def on_working_days(day, shift):
    """Two years, up to February 2025."""
    for back in reversed(range(24)):
        due = date(2025, 2, 1) + relativedelta(months=-back, day=day)
        while due.weekday() > 4:
            due += timedelta(days=shift)
        yield due


@pytest.mark.parametrize(("incoming", "shift"), [(True, -1), (True, 1), (False, 1)])
def test_weekends_do_not_move_the_day_of_the_month(incoming, shift):
    for day in range(1, 32):
        paid = list(on_working_days(day, shift))
        charges = [Charge(when.toordinal(), 90000, 0, "", "") for when in paid[:-3]]
        series = Series(1, "Oak", 1, "USD", MONTHLY, charges, "Rent", incoming)
        assert list(islice(series.due_dates(paid[-4] + timedelta(days=1)), 3)) == paid[-3:]
