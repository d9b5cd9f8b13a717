"""Reads the pages of a PDF or a picture. Import it in the worker only: its libraries are heavy."""

import io
import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pdfplumber
import pypdfium2
from PIL import Image

from core.errors import Problem
from core.limits import Limits
from core.pictures import open_picture, shrunk, upright
from features.kitchen.logic.flyers.deal import Page
from features.kitchen.logic.flyers.ink import Pixels, Rules, measured
from features.kitchen.logic.flyers.layout import read_deals
from features.kitchen.logic.flyers.lines import Box, TextFinder, TextLine, contrast
from features.kitchen.logic.flyers.photo import picture_lines
from features.kitchen.logic.flyers.textlayer import text_lines

READ_PIXELS = 5_000_000
SHOWN_PIXELS = 1_800_000
ENOUGH_DEALS = 3
"""With fewer in its text layer, a page that has artwork is read as a picture too."""

# Its warnings are many, and may quote the file.
logging.getLogger("pdfminer").setLevel(logging.CRITICAL)


def _page(number: int, lines: list[TextLine], rgb: Pixels, limits: Limits) -> Page:
    deals = read_deals(lines, rgb.shape[1], rgb.shape[0], limits, Rules(rgb))
    shrunk(Image.fromarray(rgb), SHOWN_PIXELS).save(jpeg := io.BytesIO(), "JPEG", quality=72)
    return Page(number, [replace(deal, page=number) for deal in deals], lines, jpeg.getvalue())


def picture_page(path: Path, ocr: TextFinder, limits: Limits) -> Page | None:
    """None if the file is no picture."""
    if (opened := open_picture(path, limits)) is None:
        return None
    with opened:
        if min(opened.size) < 40 or max(opened.size) > 40 * min(opened.size):
            raise Problem("This picture is too small or too narrow to hold a flyer.")
        picture = upright(opened, READ_PIXELS)
    return _page(1, *picture_lines(np.asarray(picture), ocr), limits)


def pdf_pages(
    path: Path,
    choose: Callable[[int], Sequence[int]],
    ocr: TextFinder,
    limits: Limits,
    progress: Callable[[float, str], None],
) -> Iterator[Page]:
    """`choose` is given the number of pages, and names those to read."""
    try:
        document = pypdfium2.PdfDocument(path)
    except pypdfium2.PdfiumError as error:
        if error.err_code == pypdfium2.raw.FPDF_ERR_PASSWORD:
            raise Problem("This PDF is locked with a password. Save an unlocked copy and try again.") from None
        raise Problem("This PDF is damaged. Download it again.") from None
    with closing(document):
        numbers = choose(len(document))
        for done, number in enumerate(numbers):
            progress(done / len(numbers), f"Reading page {number} ({done + 1} of {len(numbers)})…")
            with closing(document[number - 1]) as drawn:
                yield _pdf_page(path, number, drawn, ocr, limits)


def _render(drawn: Any, pixels: int) -> Pixels:
    width, height = drawn.get_size()
    scale = min((pixels / (width * height)) ** 0.5, 12_000 / max(width, height))
    return np.asarray(drawn.render(scale=scale).to_pil().convert("RGB"))


def _pdf_page(path: Path, number: int, drawn: Any, ocr: TextFinder, limits: Limits) -> Page:
    if not drawn.get_textpage().count_chars():
        return _page(number, *picture_lines(_render(drawn, READ_PIXELS), ocr), limits)
    rgb = _render(drawn, SHOWN_PIXELS)
    with pdfplumber.open(path, pages=[number]) as pdf:
        layer = pdf.pages[0]
        lines = text_lines(layer.chars, Box(*layer.cropbox), rgb.shape[1] / drawn.get_width())
    coloured = (measured(line, rgb, loose=False) for line in lines)
    # Designers leave old prices behind, hidden under a plain shape.
    page = _page(number, [line for line in coloured if contrast(line.ink, line.paper) > 0.04], rgb, limits)
    artwork = any(part.type != pypdfium2.raw.FPDF_PAGEOBJ_TEXT for part in drawn.get_objects())
    if _sure_deals(page) >= ENOUGH_DEALS or (page.deals and not artwork):
        return page
    return max(page, _page(number, *picture_lines(_render(drawn, READ_PIXELS), ocr), limits), key=_sure_deals)


def _sure_deals(page: Page) -> float:
    return sum(0.4 if deal.doubtful else 1 for deal in page.deals if deal.price)
