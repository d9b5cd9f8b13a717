"""The columns that say where a card was used, and in which currency."""

import re

from core.language.folding import words_of
from features.money.logic.readers import amounts
from features.money.logic.readers.columns import Column, Grid

PLACE_CHARS = 120
_OWNER = r"(?:(?:merchant|location|transaction|payee|handler|haendler) )?"
_PLACES = [
    re.compile(_OWNER + heading)
    for heading in (
        r"(?:address|location|adresse|direccion|indirizzo)",
        r"(?:town|city|town city|city state|ort|stadt|ville|lieu|ciudad|localidad|citta|plaats|sted)",
        r"(?:state or province|state province|province)",
        r"(?:country|country code|land|pays|pais|paese)",
    )
]
_PRICE_ABROAD = re.compile(
    r"(?:local|original|orig|foreign|target|source|transaction|type foreign) (?:spend )?(?:currency|amount)|exchange to"
    r"|(?:original|fremd|ursprungs)(?:wahrung|waehrung|betrag)|ursprunglicher betrag"
    r"|devise d origine|divisa original|currency"
)
_UNIT = re.compile(r"\b[A-Z]{3}\b")


def _headed(grid: Grid, heading: re.Pattern[str]) -> list[Column]:
    return [
        column for column in grid.columns if column.sample and heading.fullmatch(" ".join(words_of(column.heading)))
    ]


def places(grid: Grid) -> list[str]:
    """Each row's address, town and country as one line. A street is left out where the town has a column."""
    address, *parts = (_headed(grid, heading)[:1] for heading in _PLACES)
    columns = [column for part in (parts if parts[0] else [address, *parts]) for column in part]
    rows = zip(*(column.cells for column in columns), strict=True)
    return [" ".join(", ".join(filter(None, cells)).split())[-PLACE_CHARS:] for cells in rows] or [""] * len(grid.body)


class TillCurrencies:
    def __init__(self, grid: Grid) -> None:
        self._columns = _headed(grid, _PRICE_ABROAD)

    def of(self, place: int, charged_in: str) -> str:
        """Empty unless it differs from the currency that the account was charged in."""
        units = (unit for column in self._columns for unit in _UNIT.findall(column.cells[place]))
        return next((unit for unit in units if unit != charged_in and amounts.currency_of(unit, charged_in)), "")
