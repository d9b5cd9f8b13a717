"""A year of ordinary payments in Leeds, in which a test plants its own."""

from datetime import date, timedelta

from features.timeline.logic.trips.assembling import assemble
from features.timeline.logic.trips.evidence import BankPayment, TripEvidence
from features.timeline.logic.trips.finding import find_trips

FIRST, TODAY = date(2024, 5, 20), date(2025, 5, 20)
USUAL = ("TESCO STORES", "GREGGS", "CAFE LAYNES", "KIRKGATE BAKERY", "ALDI")
SHOPS = ("CAFE ALBA", "RESTAURANTE MAR", "BAR TEJO", "PASTELARIA LUZ", "TASCA VELHA", "CAFE RIO", "BAR SOL", "BAR NOVO")


def days(first, last):
    return [first + timedelta(n) for n in range((last - first).days + 1)]


def stay(first, last, ending, shops=SHOPS):
    """Two payments of 10 a day, as (day, description, cents)."""
    twice = sorted(days(first, last) * 2)
    return [(day, f"{shops[n % len(shops)]} {ending}".strip(), -1000) for n, day in enumerate(twice)]


def year(*stays, home="LEEDS GB", also=()):
    away = [row for rows in stays for row in rows]
    gone = {day for day, *_ in away}
    usual = [
        (day, f"{USUAL[(n + n // 7) % 5]} {home}".strip(), -(300 + n * 37 % 900))
        for n, day in enumerate(days(FIRST, TODAY))
        if day not in gone
    ]
    return sorted([*usual, *away, *also])


def trips_in(rows, unsorted=(), one_merchant=False, **evidence):
    """Every shop is a restaurant, apart from those that are `unsorted`."""
    merchants = {text: 0 if one_merchant else number for number, (_, text, _) in enumerate(rows)}
    payments = [
        BankPayment(number, 1, day.toordinal(), cents, "GBP", text, merchants[text], text, "Restaurants", "brand")
        for number, (day, text, cents) in enumerate(rows)
    ]
    payments = [one._replace(category="Other") if one.description in unsorted else one for one in payments]
    found = find_trips(TripEvidence(TODAY.toordinal(), payments, country="GB", **evidence))
    return [one.trip for one in assemble(found, [], [])]


def statement(rows):
    return "\n".join(["Date,Description,Amount", *(f'{day},"{text}",{cents / 100:.2f}' for day, text, cents in rows)])


LISBON = stay(date(2024, 9, 9), date(2024, 9, 12), "LISBOA PT")
PORTO = stay(date(2024, 10, 14), date(2024, 10, 17), "PORTO PT", [f"{shop} DOURO" for shop in SHOPS])
FLIGHT = (date(2024, 7, 30), "RYANAIR DUBLIN IE", -12000)
TWO_TRIPS = statement(year(LISBON, PORTO, also=[FLIGHT]))
"""Lisbon costs 200 with its flight, and Porto 80."""
