from datetime import date, timedelta

import pytest

from features.timeline.logic.trips.evidence import DiaryEntry, DiaryEvent
from features.timeline.logic.trips.mentions import places_in_entries
from tests.timeline.trips.living import FLIGHT, LISBON, SHOPS, TODAY, stay, trips_in, year

START, END = date(2024, 9, 9), date(2024, 9, 12)


def told(trips):
    return [(trip.name, trip.start, trip.end) for trip in trips]


def test_a_run_of_payments_in_a_far_town_is_a_trip():
    assert told(trips_in(year(LISBON))) == [("Lisbon", START, END)]


def test_the_cost_holds_bookings_and_refunds_but_not_what_was_paid_at_home():
    others = [FLIGHT, (date(2024, 9, 20), FLIGHT[1], 2000), (date(2024, 9, 10), "NETFLIX.COM", -999)]
    (trip,) = trips_in(year(LISBON, also=others))
    assert [(cost.currency, cost.amount) for cost in trip.costs] == [("GBP", -180)]


def test_fees_show_a_trip_where_the_bank_prints_no_town():
    away = stay(START, END, "")
    (trip,) = trips_in(year(away, home="", also=[(day, "NON-STG TRANS FEE", -30) for day, *_ in away]))
    assert (trip.name, trip.start, trip.end) == ("Abroad in September 2024", START, END)
    assert float(trip.costs[0].amount) == -82.4


def test_a_currency_names_the_country():
    assert [trip.name for trip in trips_in(year(stay(START, END, "1900 JPY"), home=""))] == ["Japan"]


@pytest.mark.parametrize(
    "rows",
    [
        [(day, f"{text.split()[1]}.COM BERLIN DE 12.00 EUR", cents) for day, text, cents in LISBON],
        [(day, "SWIFTPARK LTD LONDON GB", cents) for day, _, cents in LISBON],
        [(START, f"{shop} EDINBURGH GB", -900) for shop in SHOPS[:5]],
        [(START, "PIZZERIA NAPOLI", -900), (END, "CAFE ROMA", -900), (END, "TASTE OF DELHI", -900)],
        [(START, "HOTEL AVENIDA LISBOA PT", -40000), FLIGHT],
        [(START, f"HOTEL {name} 9000 JPY", -9000) for name in ("GRACERY TOKYO JP", "CROSS OSAKA JP", "KANRA KYOTO JP")],
    ],
    ids=[
        "online orders",
        "a registered town",
        "a day out",
        "shops named after towns",
        "only bookings",
        "a tour booked",
    ],
)
def test_no_trip_is_invented(rows):
    assert trips_in(year(also=rows)) == []


def test_three_shops_in_a_town_seen_at_no_other_time_are_enough():
    weekend = stay(START, START + timedelta(1), "WHITBY GB")[:3]
    assert [trip.name for trip in trips_in(year(also=weekend))] == ["Whitby"]


def test_an_order_just_before_a_trip_does_not_lengthen_it():
    order = (START - timedelta(2), "KILN WORKS GLASGOW GB", -900)
    assert told(trips_in(year(LISBON, also=[order]), unsorted=[order[1]])) == [("Lisbon", START, END)]


def test_the_home_town_is_not_its_namesake_abroad():
    others = [(START, "KESWICK", 0), (START, "SCARBOROUGH", 2), (END, "PICKERING", 4)]
    outings = [(day, f"{SHOPS[shop]} {town}", -900) for day, town, shop in others]
    trips = trips_in(year(stay(START, END, "WHITBY"), home="WHITBY", also=outings))
    assert trips == []


def test_a_weekly_commute_is_no_trip():
    mondays = [date(2024, 5, 27) + timedelta(weeks=week) for week in range(50)]
    assert trips_in(year(*(stay(day, day + timedelta(1), "LONDON GB") for day in mondays))) == []


def test_moving_house_is_no_trip():
    assert trips_in(year(stay(date(2024, 11, 1), TODAY, "BRISTOL GB"))) == []


def test_strange_shops_and_silence_at_the_usual_ones_are_a_trip_without_any_town():
    assert told(trips_in(year(stay(START, END, ""), home=""))) == [("Away in September 2024", START, END)]


def test_strange_shops_beside_the_usual_ones_are_not():
    also = [*stay(START, END, "")[::2], *stay(START, END, "", ["GREGGS"])]
    assert trips_in(year(home="", also=also)) == []


def test_a_shopping_spree_is_no_trip_even_if_nothing_else_is_bought():
    spree = stay(START, END, "", [f"{name} SUPPLY" for name in ("KILN", "LOOM", "ANVIL", "EASEL", "LATHE", "QUILL")])
    assert trips_in(year(spree, home=""), unsorted=[text for _, text, _ in spree]) == []


def test_christmas_at_home_is_no_trip():
    assert trips_in(year(stay(date(2024, 12, 22), date(2024, 12, 27), "", SHOPS[:4]), home="")) == []


def test_a_move_is_no_trip_where_the_bank_prints_no_town():
    settled = stay(END + timedelta(1), TODAY, "", ["CORNER DELI", "MILL CAFE", "QUAY BAKERY"])
    assert trips_in(year(stay(START, END, ""), settled, home="")) == []


def test_a_village_that_no_map_holds_is_a_place_all_the_same():
    weekend = stay(START, END, "QUOYLOO", ["CAFE SKAILL", "BREWERY TAP", "ISBISTER BAKERY", "MERKISTER GRILL"])
    assert [(trip.start, trip.end) for trip in trips_in(year(weekend))] == [(START, END)]


def test_shops_are_told_apart_when_the_banks_own_words_were_taken_for_the_merchant():
    locals_ = [(date(2025, 1, 1 + n), f"CAFE {'ABCDEFGHIJ'[n] * 3} LEEDS GB", -400) for n in range(10)]
    assert told(trips_in(year(LISBON, also=locals_), one_merchant=True)) == [("Lisbon", START, END)]


def test_the_days_are_kept_for_someone_who_shops_only_on_weekdays():
    first, last = date(2024, 7, 15), date(2024, 7, 20)
    rows = [row for row in year(stay(first, last, "LISBOA PT")) if row[0].weekday() < 5 or "LISBOA" in row[1]]
    assert told(trips_in(rows)) == [("Lisbon", first, last)]


def event(title, place=""):
    return DiaryEvent(1, START.toordinal(), END.toordinal(), title, place)


def test_the_calendar_alone_can_show_a_trip():
    assert told(trips_in([], events=[event("Holiday in Vienna")])) == [("Vienna", START, END)]


@pytest.mark.parametrize("title", ["Anna visiting from Vienna", "Maybe a trip to Vienna", "Annual leave"])
def test_other_events_do_not(title):
    assert trips_in(year(), events=[event(title)]) == []


@pytest.mark.parametrize(
    ("text", "places"),
    [
        ("We landed in Lisbon at noon.", ["Lisbon"]),
        ("I would love a week in Lisbon.", []),
        ("She arrived in Lisbon today.", []),
        ("I remember our night in Lisbon.", []),
    ],
)
def test_an_entry_counts_only_where_its_writer_is_there(text, places):
    assert [one.candidates[0].name for one in places_in_entries([DiaryEntry(1, 1, text)])] == places
