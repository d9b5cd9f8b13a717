"""Turns the characters of a PDF's text layer into lines."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import Any

from features.kitchen.logic.flyers.lines import Box, TextLine, around

CAPITAL, DESCENT = 0.72, 0.2
"""As shares of the font size."""


def text_lines(chars: Iterable[Mapping[str, Any]], page: Box, scale: float) -> list[TextLine]:
    """`chars` are pdfplumber's, in the order drawn. `page` is the part that shows, and `scale` gives pixels."""
    runs: list[list[tuple[str, Box]]] = []
    spaced = False
    for char in chars:
        text, size = char["text"], char["bottom"] - char["top"]
        if not text.strip() or text.startswith("(cid:"):
            spaced = True
            continue
        base, (a, b, *_) = char["bottom"] - DESCENT * size - page.top, char["matrix"]
        box = Box(char["x0"] - page.left, base - CAPITAL * size, char["x1"] - page.left, base)
        if size < 1 or abs(b) > 0.4 * abs(a) or not (0 < box.x < page.width and 0 < box.y < page.height):
            continue
        previous, last = runs[-1][-1] if runs else ("", box)
        if previous.strip() == text and box.share_in(last) > 0.6:
            continue
        gap = box.left - last.right
        level = abs(box.bottom - last.bottom) < 0.2 * size and abs(box.height - last.height) < 0.08 * size
        if runs and level and -0.4 * size < gap < 0.9 * size:
            runs[-1].append((" " * (spaced or gap > 0.18 * size) + text, box))
        else:
            runs.append([(text, box)])
        spaced = False
    lines: dict[str, list[TextLine]] = {}
    for run in runs:
        text = plain("".join(text for text, _ in run))
        box = Box(*(edge * scale for edge in around(box for _, box in run)))
        # An outline or a shadow is the same text drawn again.
        if text and not any(box.share_in(other.box) > 0.6 for other in lines.setdefault(text, [])):
            lines[text].append(TextLine(text, box))
    return [line for same in lines.values() for line in same]


def plain(text: str) -> str:
    """Without ligatures and invisible characters, and with a point before superscript cents."""
    text = re.sub(r"(?<=\d)[.,]?([⁰¹²³⁴-⁹]{2})", r".\1", text)
    text = unicodedata.normalize("NFKC", re.sub("[™®]", "", text))
    text = re.sub("[\u2044\u2215]", "/", text)  # the thin slashes of "2/$6"
    return "".join(char for char in text if char.isprintable()).strip()
