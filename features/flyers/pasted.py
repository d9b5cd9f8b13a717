"""Sets pasted text out as a page, so that it is read like any other flyer."""

import re
from collections.abc import Iterator
from dataclasses import replace

from features.flyers.deal import Deal
from features.flyers.layout import read_deals
from features.flyers.lines import Box, Line
from features.flyers.names import is_label, name_part
from features.flyers.prices import SIGN, prices_in, read_offer
from features.flyers.textlayer import plain

TYPE, LETTER, LEADING = 10, 6, 14
STRETCH, CONTEXT = 120 * LEADING, 24 * LEADING
"""Long text is read a stretch at a time, with some of what lies before and after."""


def _rows(text: str) -> Iterator[str]:
    # A web page's raised cents are copied as lines of their own.
    text = re.sub(rf"(?m)^({SIGN})\n?(\d{{1,3}})\n\.?(\d\d)$", r"\1\2.\3", "\n".join(map(str.strip, text.splitlines())))
    text = re.sub(r"(?im)^(\d\d?(?: for|/))\n", r"\1 ", text)
    for row in text.split("\n"):
        row = re.sub(r"^(?:[-*•·▪#>]+|\d+[.)])\s+", "", plain(re.sub(r'[\t|"]|[.…_·]{2,}', "  ", row)))
        row = re.sub(r"(?i)^(?=\d{3,4}\s?(?:/lb|ea\.?|each)?$)(?!20\d\d$)", "$", row)
        yield from re.split(r"[;•]|,\s", row) if len(prices_in(row)) > 3 else [row]


def pasted_lines(text: str) -> list[Line]:
    lines, top, whole = [], 0, False
    for row in _rows(text):
        row = " ".join(row.split())
        priced = any(price for _, price in prices_in(row)) or read_offer(row)
        named = not is_label(name_part(row))
        # A line with both a name and a price shares its caption with no other name.
        top += 2 * LEADING if not row or (named and (priced or whole)) else LEADING
        whole = named and bool(priced)
        if row:
            lines.append(Line(row, Box(0, top, LETTER * len(row), top + TYPE)))
    return lines


def pasted_deals(lines: list[Line]) -> list[Deal]:
    deals, height = [], lines[-1].box.bottom if lines else 0
    for start in range(0, int(height), STRETCH):
        top, span = start - CONTEXT, STRETCH + 2 * CONTEXT
        near = [line for line in lines if top <= line.box.top < top + span]
        moved = [
            replace(line, box=line.box._replace(top=line.box.top - top, bottom=line.box.bottom - top)) for line in near
        ]
        for deal in read_deals(moved, 1, span):
            if deal.place and CONTEXT <= round(deal.place[1] * span) + 1 < CONTEXT + STRETCH:
                deals.append(replace(deal, place=None))
    return deals
