from datetime import date

import pytest

from features.money.logic.merchants import identify
from features.timeline.logic.trips.descriptors import read_descriptor, shape_of
from features.timeline.logic.trips.posting import posts_late, purchase_day
from features.timeline.logic.trips.towns import Certainty


def read(text, place=""):
    return read_descriptor(shape_of(text), place)


@pytest.mark.parametrize(
    ("text", "town", "country"),
    [
        ("PURCHASE AUTHORIZED ON 03/14 RED ROCK DINER MOAB UT S384074 CARD 4821", "Moab", "US"),
        ("BLUE BOTTLE COFFEE  SAN FRANCISCOCA", "San Francisco", "US"),
        ("TIM HORTONS #2211 LONDON, ON", "London", "CA"),
        ("REWE SAGT DANKE//Muenchen/DE 2024-05-03T12:30 Debitk.1", "Munich", "DE"),
        ("4821 03MAY24 C , PASTELARIA LUZ , LISBOA PT , EUR 4.20", "Lisbon", "PT"),
        ("COLES 0712 HOBART TAS AUS Card xx4821 Value Date: 03/05/2024", "Hobart", "AU"),
        ("MAGPIE CAFE WHITBY ON 03 AUG CLP", "Whitby", None),
    ],
)
def test_a_town_is_read_where_the_bank_puts_it(text, town, country):
    certainty, candidates = read(text).where
    assert certainty >= Certainty.LIKELY
    assert candidates[0].name == town
    assert country in (None, candidates[0].country)


def test_a_town_in_a_shops_name_is_only_a_hint():
    assert read("BOSTON TEA ROOM").where.certainty is Certainty.HINT


def test_a_column_of_the_file_gives_the_town():
    assert read("CAFE ALBA", "Lisboa, PRT").where.candidates[0].name == "Lisbon"


@pytest.mark.parametrize("text", ["AMZN Mktp US*2K4 SEATTLE WA", "WIDGETS.COM AUSTIN TX", "ACME 800-555-0100 CA"])
def test_an_online_shop_has_no_town(text):
    assert (read(text).remote, read(text).where.candidates) == (True, ())


@pytest.mark.parametrize("text", ["NON-STERLING TRANSACTION FEE", "Auslandseinsatzentgelt", "FOREIGN TRANSACTION FEE"])
def test_a_foreign_fee_is_no_purchase(text):
    assert read(text).is_fee


@pytest.mark.parametrize(
    "text",
    [
        "PURCHASE INTL AUTHORIZED ON 07/17 BAR PEPE GIRONA ESP S234343777590935 CARD 6945",
        "Overseas Visa Purchase BAR PEPE GIRONA ES",
        "BAR PEPE AMOUNT IN EUR 12.00 ON 12 JUL VISA 1.1432 FINAL GBP AMOUNT INCLUDES NON-STERLING TRANS FEE £0.31 BCC",
    ],
)
def test_a_purchase_abroad_keeps_its_shop_and_is_no_fee(text):
    (merchant,) = identify([(text, "")])
    assert merchant.name.startswith("Bar Pepe")
    assert (merchant.category, read(text).foreign, read(text).is_fee) == ("Restaurants", True, False)


@pytest.mark.parametrize(
    ("text", "currencies"),
    [("LAWSON 1,200 JPY @ 0.0052", ("JPY",)), ("BAR SOL EUR 4.20", ("EUR",)), ("TOP 10 CUTS", ())],
)
def test_the_currency_at_the_till(text, currencies):
    assert read(text).currencies == currencies


@pytest.mark.parametrize(
    "text",
    [
        "CAFE ON 30 DEC CLP",
        "CHECKCARD 1230 CAFE",
        "CB CAFE 30/12",
        "CAFE 2024-12-30T12:30",
        "VPS/CAFE/202412301230/438141537685",
    ],
)
def test_the_day_of_purchase_is_read_across_new_year(text):
    assert purchase_day(text, date(2025, 1, 2).toordinal()) == date(2024, 12, 30).toordinal()


@pytest.mark.parametrize(
    ("from_monday", "late"),
    [
        ((60, 30, 30, 30, 30, 0, 0), True),
        ((60, 30, 30, 30, 30, 8, 20), True),
        ((30, 30, 30, 30, 40, 50, 30), False),
        ((30, 30, 30, 30, 30, 12, 8), False),
        ((30, 30, 30, 30, 30, 0, 0), False),
        ((40, 18, 28, 30, 30, 5, 14), True),
    ],
)
def test_a_heap_on_mondays_shows_that_the_bank_posts_late(from_monday, late):
    monday = date(2025, 5, 19).toordinal()
    days = [monday + day for day, count in enumerate(from_monday) for _ in range(count)]
    assert posts_late([(day, f"shop {number}") for number, day in enumerate(days)]) is late
