"""Numbers with their units: "5k", "an hour and a half", "25m30s", "11 stone 4", "$6.50", "forty bucks"."""

import re
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Literal

from babel.numbers import get_currency_symbol

from core.language.lexicon import DATA, any_of, split
from core.language.numbers import AND_A_FRACTION, Number, find_numbers, fraction_of

Dimension = Literal["distance", "duration", "mass", "volume", "energy", "share", "count", "money", "number"]


@dataclass(frozen=True)
class _Unit:
    """A unit of `data/units.toml`."""

    dimension: Dimension
    symbol: str
    size: float


@dataclass(frozen=True)
class Quantity:
    value: Decimal
    unit: str
    """Its symbol in `data/units.toml`, such as "mi" or "EUR". Empty for a bare number."""
    dimension: Dimension
    where: slice

    @property
    def standard(self) -> float:
        """In kilometres, minutes, kilograms, litres or kilocalories."""
        return float(self.value) * _SIZES.get(self.unit, 1)

    def currency(self, own: str) -> str:
        """The code of the currency that is meant by someone whose own is `own`."""
        if self.unit == "$":
            return own if "$" in get_currency_symbol(own, "en") or own in _DOLLARS else "USD"
        return self.unit if self.dimension == "money" and self.unit else own


def _read_units() -> dict[str, list[_Unit]]:
    named: dict[str, list[_Unit]] = {}
    for dimension, units in tomllib.loads((DATA / "units.toml").read_text(encoding="utf-8")).items():
        for symbol, unit in units.items():
            for name in split(unit["names"]):
                named.setdefault(name, []).append(_Unit(dimension, symbol, unit["size"]))  # type: ignore[arg-type]
    return named


_UNITS = _read_units()
_SIZES = {unit.symbol: unit.size for units in _UNITS.values() for unit in units}
_DOLLARS = ("SGD", "ARS", "CLP", "COP")  # written with "$" at home, though not abroad
_UNIT_AFTER = re.compile(rf"(?:\s{{0,3}}|-)({any_of(_UNITS)})", re.IGNORECASE)
_SIGNS = [name for name, units in _UNITS.items() if units[0].dimension == "money" and not name.isalpha()]
_CODES = [name for name, units in _UNITS.items() if units[0].symbol == name.upper() and name.isalpha()]
_CURRENCY_BEFORE = re.compile(rf"({any_of(_SIGNS + _CODES)}) ?$", re.IGNORECASE)
_THOUSANDS = re.compile(r"(?:k| grand)\b", re.IGNORECASE)
_ARTICLE = re.compile(
    r"\ban?(?= (?:hour|hr|minute|mile|kilo|kilomet(?:re|er)|dollar|buck|euro)\b)"
    r"|\b(?=hour[ -]long)|^(?=hour (?:of|and)\b)",
    re.IGNORECASE,
)
_RATE = re.compile(r"(?:\b(?:half|of|miles|km|dollars|bucks)|\d) $", re.IGNORECASE)
_BETWEEN_PARTS = re.compile(r"\s*(?:and\s+)?", re.IGNORECASE)
_SMALLER = {"h": ("min", 60), "min": ("s", 60), "st": ("lb", 14), "lb": ("oz", 16), "$": ("cents", 100)}


def find_quantities(text: str, expect: Sequence[Dimension] = ()) -> list[Quantity]:
    """Every cardinal number, with its unit if it has one. `expect` settles "20 pounds", "30m" and "2k".

    Blank the time phrases first (`spans.blanked`), or the 3 of "March 3" is found too.
    """
    articles = [
        Number(Decimal(1), slice(*match.span()))
        for match in _ARTICLE.finditer(text)
        if not _RATE.search(text[max(0, match.start() - 9) : match.start()])
    ]
    found: list[Quantity] = []
    for number in sorted([*find_numbers(text), *articles], key=lambda number: number.where.start):
        if number.is_ordinal or (found and number.where.start < found[-1].where.stop):
            continue
        quantity = _with_unit(text, number, expect)
        if found and (whole := _joined(text, found[-1], quantity)):
            found[-1] = whole
        else:
            found.append(quantity)
    return [_in_whole_units(quantity) for quantity in found]


def _with_unit(text: str, number: Number, expect: Sequence[Dimension]) -> Quantity:
    start, stop, value = number.where.start, number.where.stop, number.value
    sign = _CURRENCY_BEFORE.search(text, max(0, start - 5), start)
    thousands = _THOUSANDS.match(text, stop)
    if thousands and (sign or "money" in expect[:1] or "grand" in thousands[0]):
        value, stop = value * 1000, thousands.end()
    after = _UNIT_AFTER.match(text, stop)
    units = _UNITS.get(re.sub(r"[\s-]+", " ", after[1].lower()), []) if after else []
    if sign:
        is_repeated = after and any(unit.dimension == "money" for unit in units)  # "$20 dollars"
        where = slice(sign.start(), after.end() if after and is_repeated else stop)
        return Quantity(value, _UNITS[sign[1].lower()][0].symbol, "money", where)
    if not (after and units):
        return Quantity(value, "", "number", slice(start, stop))
    unit = next((unit for wanted in expect for unit in units if unit.dimension == wanted), units[0])
    stop = after.end()
    if fraction := AND_A_FRACTION.match(text, stop):
        value, stop = value + fraction_of(fraction), fraction.end()
    return Quantity(value, unit.symbol, unit.dimension, slice(start, stop))


def _joined(text: str, first: Quantity, second: Quantity) -> Quantity | None:
    """As in "1 h 20 min", "1h20" and "25m30s"."""
    between = text[first.where.stop : second.where.start]
    unit = "min" if first.unit == "m" and second.unit == "s" else first.unit
    if unit not in _SMALLER or not _BETWEEN_PARTS.fullmatch(between):
        return None
    smaller, parts = _SMALLER[unit]
    is_bare = not second.unit and unit in ("h", "st") and not re.match(r"\s?[x×]", text[second.where.stop :])
    if second.value >= parts or not (second.unit == smaller or is_bare or (unit, second.unit) == ("h", "m")):
        return None
    dimension = "duration" if unit == "min" else first.dimension
    return Quantity(first.value + second.value / parts, unit, dimension, slice(first.where.start, second.where.stop))


def _in_whole_units(quantity: Quantity) -> Quantity:
    return replace(quantity, value=quantity.value / 100, unit="") if quantity.unit == "cents" else quantity
