"""A second look at each large number in a picture.

OCR is trained on even lines of text. In a price with raised cents it drops the large digit, or reads the sign as a 5.
So the glyphs are found by their colour, set again in one size with a point before the cents, and read once more.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import cv2
import numpy as np

from features.flyers.ink import Pixels, window
from features.flyers.lines import Box, Line, around
from features.flyers.prices import UNIT, read_price
from features.flyers.tags import body_size

Read = Callable[[Sequence[Pixels]], list[tuple[str, float]]]
TYPE, MARGIN = 32, 8
WORKING_SIZE = 56


@dataclass(frozen=True)
class Setting:
    """A price's glyphs: the small ones before its large digits, those, the small ones after, and a unit below."""

    before: list[Box]
    large: list[Box]
    after: list[Box]
    under: list[Box]


class Surround:
    """The part of the picture around a line, as how much each pixel has of that line's ink."""

    def __init__(self, seed: Line, rgb: Pixels) -> None:
        reach = seed.box._replace(left=seed.box.left - 2.5 * seed.size, right=seed.box.right + 1.5 * seed.size)
        rows, columns = window(reach, 1.6 * seed.size)
        self._corner, self._scale = (columns.start, rows.start) * 2, WORKING_SIZE / seed.size
        how = cv2.INTER_AREA if self._scale < 1 else cv2.INTER_CUBIC
        crop = cv2.resize(rgb[rows, columns], None, fx=self._scale, fy=self._scale, interpolation=how)
        axis = np.subtract(seed.ink, seed.paper, dtype=np.float32)
        shifted = crop - np.array(seed.paper, np.float32)
        along = shifted @ axis / max(1, axis @ axis)
        aside = np.einsum("...c,...c->...", shifted, shifted) - along**2 * (axis @ axis)
        self._ink = np.clip(along, 0, 1) * (aside < 75**2)
        self.seed = Box(*((edge - start) * self._scale for edge, start in zip(seed.box, self._corner, strict=True)))

    def on_page(self, boxes: Sequence[Box]) -> Box:
        return Box(*(edge / self._scale + start for edge, start in zip(around(boxes), self._corner, strict=True)))

    def glyphs(self) -> list[Box]:
        """The shapes that stand free of the edge."""
        rows, columns = self._ink.shape
        stats = cv2.connectedComponentsWithStats((self._ink > 0.45).astype(np.uint8))[2][1:].tolist()
        return [
            Box(x, y, x + width, y + height)
            for x, y, width, height, area in stats
            if min(x, y, columns - x - width, rows - y - height) > 0
            and area > max(6, 0.15 * width * height)
            and width < 3 * height
        ]

    def cut(self, boxes: Sequence[Box]) -> Any:
        """These glyphs alone, at the height of the new line."""
        kept = np.zeros_like(self._ink)
        for box in boxes:
            kept[window(box, 1)] = self._ink[window(box, 1)]
        part = kept[window(around(boxes), 1)]
        return cv2.resize(part, (max(3, TYPE * part.shape[1] // part.shape[0]), TYPE), interpolation=cv2.INTER_AREA)


def reread_prices(lines: Sequence[Line], rgb: Pixels, read: Read) -> list[Line]:
    body, kept = body_size(lines), list(lines)
    done: list[Box] = []
    for seed in sorted(lines, key=lambda line: (not read_price(line.text), -len(line.text))):
        numeric = re.search(r"[\d$£€]", seed.text) and len(seed.text) < 10 and not re.search(r"[^\W\d]{4}|%", seed.text)
        if not numeric or seed.size < max(8, 0.9 * body) or any(seed.box.share_in(box) > 0.5 for box in done):
            continue
        if found := _reread(seed, Surround(seed, rgb), body, read):
            done.append(box := found[0].box)
            words = (
                line for line in kept if re.fullmatch(r"\W*[^\W\d]{2,}\W*", line.text) and line.size < 0.6 * box.height
            )
            kept = [
                *dict.fromkeys([*words, *(line for line in kept if line.box.share_in(box) < 0.5 and line is not seed)]),
                *found,
            ]
    return kept


def _reread(seed: Line, surround: Surround, body: float, read: Read) -> list[Line]:
    """The price and maybe its unit, or nothing if the first reading should stand."""
    setting = _setting(surround.seed, surround.glyphs())
    if not setting or surround.on_page(setting.large).height < 1.3 * body:
        return []
    old = read_price(seed.text)
    for glyphs, strip in _strips(setting, surround):
        [(text, score)] = read([strip])
        price = read_price(text := _mend(text))
        if not price or score < 0.8 or not _agrees(seed.text, text):
            continue
        if old and (old.quantity > price.quantity or (old.marked and not price.marked)):
            continue
        text += old.unit if old and old.unit and not price.unit else ""
        found = [replace(seed, text=text, box=surround.on_page(glyphs), score=score, slant=0)]
        for words, _ in read([_on_white([surround.cut(setting.under)])] if setting.under else []):
            if UNIT.fullmatch(words) or words.lower() == "off":
                found.append(replace(seed, text=words, box=surround.on_page(setting.under), score=1))
        return found
    return []


def _mend(text: str) -> str:
    text = re.sub(r"(?:^|(?<=[x/]))[Ss](?=\d)", "$", re.sub(r"\s", "", text))
    return re.sub(r"^(\d\d)\.?[cC¢℃€₵]$", r"\1¢", text.replace("..", "."))


def _agrees(first: str, second: str) -> bool:
    """The second reading may add digits, and may drop one at an end, where a sign was taken for a digit."""
    a, b = (re.sub(r"\D", "", text) for text in (first, second))
    return a in b or (a[1:] == b and not second[0].isdigit()) or (a[:-1] == b and not second[-1].isdigit())


def _setting(seed: Box, glyphs: Sequence[Box]) -> Setting | None:
    inside = [box for box in glyphs if box.share_in(seed) > 0.6]
    if not inside:
        return None
    start = max(inside, key=lambda box: box.height)
    beside = (
        box
        for box in glyphs
        if box.x_gap(seed) < 0.7 * start.height
        and -box.y_gap(start) > 0.7 * start.height
        and box.height < 2.8 * start.height
        and 0.15 * box.height < box.width < 1.6 * box.height
        and start.share_in(box) < 0.9
    )
    span = main = max([start, *beside], key=lambda box: box.height)
    size, row = main.height, []
    for box in sorted(glyphs, key=main.x_gap):
        level = box.top > main.top - 0.2 * size and box.bottom < main.bottom + 0.2 * size
        if level and box.height > 0.08 * size and box.x_gap(span) < 0.36 * size:
            row.append(box)
            span = around([span, box])
    large = around(box for box in row if box.height > 0.78 * size)
    upper = [box for box in row if box.top < main.top + 0.4 * size]
    right = [box for box in row if box.x > large.right]
    raised = [box for box in right if box in upper and box.height > 0.2 * size]
    floor = around(raised).bottom if raised else main.top
    # The "for" of a stacked "2 for $6" lies under the sign.
    stacked = [box for box in row if box not in upper and any(o.x_gap(box) < 0 and o.y_gap(box) > -2 for o in upper)]
    return Setting(
        [box for box in row if box.x < large.left],
        [
            box
            for box in row
            if large.left <= box.x <= large.right and (box in upper or not stacked or not _between(box, stacked))
        ],
        [box for box in right if box.y < floor],
        [box for box in right if box.y >= floor and box.height > 0.14 * size],
    )


def _between(box: Box, stacked: Sequence[Box]) -> bool:
    return any(box.x_gap(other) < other.height for other in stacked)


def _strips(setting: Setting, surround: Surround) -> Iterator[tuple[list[Box], Pixels]]:
    """The price set anew. What stands before it may be the end of a caption, so there is a second try without."""
    point = np.zeros((TYPE, 7), np.float32)
    point[-7:] = 1
    parts = [surround.cut(setting.large)]
    if setting.after:
        cents = around(setting.after)
        parts += [*([point] if cents.width > 0.95 * cents.height else []), surround.cut(setting.after)]
    if setting.before:
        yield [*setting.before, *setting.large, *setting.after], _on_white([surround.cut(setting.before), *parts])
    yield [*setting.large, *setting.after], _on_white(parts)


def _on_white(parts: Sequence[Any]) -> Pixels:
    strip = np.hstack([np.pad(part, ((MARGIN, MARGIN), (2, 2))) for part in parts])
    grey = (255 * (1 - np.pad(strip, ((0, 0), (MARGIN, MARGIN))))).astype(np.uint8)
    return np.dstack([grey] * 3)
