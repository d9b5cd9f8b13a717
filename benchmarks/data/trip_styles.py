"""How banks of several countries word and post a card payment, and the towns of the made-up histories."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

COUNTRIES = {  # the long code, the currency, and towns with their states
    "GB": ("GBR", "GBP", "LEEDS,BRISTOL,NORWICH,GLASGOW,LONDON,KESWICK,ST IVES,WHITBY,TENBY,INVERNESS,BIRMINGHAM"),
    "US": ("USA", "USD", "SEATTLE/WA,DENVER/CO,COLUMBUS/OH,SAN FRANCISCO/CA,MOAB/UT,KEY WEST/FL,PORTLAND/ME,"
           "NEW ORLEANS/LA,SALT LAKE CITY/UT,AUSTIN/TX"),
    "CA": ("CAN", "CAD", "TORONTO/ON,OTTAWA/ON,CALGARY/AB,HALIFAX/NS,BANFF/AB,TOFINO/BC,QUEBEC/QC,LONDON/ON,REGINA/SK"),
    "AU": ("AUS", "AUD", "NEWTOWN/NSW,FITZROY/VIC,HOBART/TAS,CAIRNS/QLD,BYRON BAY/NSW,PERTH/WA,MILDURA/VIC,DARWIN/NT"),
    "DE": ("DEU", "EUR", "MUENCHEN,KOELN,HAMBURG,LEIPZIG,BERLIN,BINZ,FREIBURG,OBERSTDORF,KASSEL,TRIER"),
    "FR": ("FRA", "EUR", "LYON,NANTES,LILLE,PARIS,BIARRITZ,ANNECY,MARSEILLE,ST MALO,TOULOUSE"),
    "PT": ("PRT", "EUR", "LISBOA,PORTO,LAGOS"),
    "IT": ("ITA", "EUR", "ROMA,FIRENZE,POSITANO"),
    "CZ": ("CZE", "CZK", "PRAHA"),
    "JP": ("JPN", "JPY", "KYOTO,TOKYO"),
    "MX": ("MEX", "MXN", "OAXACA,TULUM"),
}  # fmt: skip


class MadeUpTown(NamedTuple):
    name: str
    state: str
    country: str
    long_code: str
    currency: str


class MadeUpCharge(NamedTuple):
    day: date
    shop: str
    town: MadeUpTown | None
    cents: int


@dataclass(frozen=True)
class BankStyle:
    name: str
    country: str
    zone: str
    wording: str
    abroad: str = ""
    """Added to a payment in another currency."""
    fee: str = ""
    width: int = 200
    posts_late: bool = True

    @property
    def currency(self) -> str:
        return COUNTRIES[self.country][1]


STYLES = (
    BankStyle("British, cut at 18, fee lines", "GB", "Europe/London", "{shop}", fee="NON-STG TRANS FEE", width=18),
    BankStyle("British, town cut at 25", "GB", "Europe/London", "{shop} {town}", fee="NON-GBP TRANS FEE", width=25),
    BankStyle("British, price in the text", "GB", "Europe/London", "{day:%d%b%y} C , {shop} , {town} {country}",
              " , {currency} {price} , VRATE 1.1432"),
    BankStyle("American, dated", "US", "America/Chicago", "{shop} {town} {state} {day:%m/%d}",
              fee="FOREIGN TRANSACTION FEE"),
    BankStyle("American, fixed columns", "US", "America/Denver", "{shop:20.20}{town:13.13} {state}",
              fee="INTERNATIONAL TRANSACTION FEE"),
    BankStyle("Canadian", "CA", "America/Toronto", "{shop} {town}, {state}", " {price} {currency} @ 1.4410",
              posts_late=False),
    BankStyle("Australian", "AU", "Australia/Sydney", "{shop} {town} {long_code} xx4821 Value Date: {day:%d/%m/%Y}",
              fee="International Transaction Fee"),
    BankStyle("German", "DE", "Europe/Berlin", "{shop}//{town}/{country} {day:%Y-%m-%d}T12:30 Debitk.1",
              fee="Auslandseinsatzentgelt"),
    BankStyle("French, no towns", "FR", "Europe/Paris", "CB {shop:.16} {day:%d/%m}", fee="FRAIS HORS ZONE EURO"),
    BankStyle("French, towns", "FR", "Europe/Paris", "CARTE {shop} {town}", " {price} {currency}"),
)  # fmt: skip


def towns(country: str) -> tuple[list[MadeUpTown], list[MadeUpTown]]:
    """Those of a country, and those abroad."""
    every = [
        MadeUpTown(name, state, code, long_code, currency)
        for code, (long_code, currency, names) in COUNTRIES.items()
        for name, _, state in (one.partition("/") for one in names.split(","))
    ]
    abroad = sorted((town for town in every if town.country != country), key=lambda town: town.currency != "JPY")
    return [town for town in every if town.country == country], abroad


def lines_of(charge: MadeUpCharge, style: BankStyle, dice: random.Random) -> Iterator[tuple[date, str, int]]:
    posted = charge.day
    if style.posts_late:
        posted += timedelta(days=dice.choice((1, 1, 1, 2, 2, 3, 4)))
        posted += timedelta(days=7 - posted.weekday() if posted.weekday() > 4 else 0)
    town = charge.town or MadeUpTown("", "", "", "", style.currency)
    is_foreign = town.currency != style.currency
    parts = town._asdict() | {"town": town.name, "price": f"{charge.cents * 1.14 / 100:.2f}"}
    text = (style.wording + (style.abroad if is_foreign else "")).format(shop=charge.shop, day=charge.day, **parts)
    yield posted, text[: style.width].strip(), -charge.cents
    if is_foreign and style.fee:
        yield posted, style.fee, -max(1, round(charge.cents * 0.0275))
