"""Drawn pictures for the sample's entries: a sky, a sun, rows of hills, and perhaps water or a lighthouse."""

import random
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

import numpy as np

from features.journal.logic.photo import ReducedPhoto
from features.journal.sql import entries, photos
from features.journal.sql.entries import EntryFilter
from features.journal.subjects import JournalSubject
from features.shared.context import Context

if TYPE_CHECKING:
    from PIL.ImageDraw import ImageDraw

WIDTH, HEIGHT = 1200, 900
HORIZON, ROWS_OF_HILLS = 560, 4
Colour = tuple[int, int, int]


@dataclass(frozen=True)
class Scene:
    caption: str
    sky: Colour
    glow: Colour
    land: Colour
    water: bool = False
    trees: bool = False
    lighthouse: bool = False


# The newest entry with the word gets the pictures.
SCENES = {
    "misty": [
        Scene("Mist on the river", (92, 104, 168), (250, 205, 178), (44, 52, 92), water=True),
        Scene("The path home", (40, 46, 104), (236, 146, 128), (24, 26, 58), trees=True),
    ],
    "lake": [Scene("The lake", (96, 164, 222), (226, 240, 244), (38, 92, 84), water=True)],
    "quarry": [Scene("From the top", (124, 170, 214), (252, 232, 196), (122, 84, 58))],
    "forest": [Scene("The forest path", (150, 196, 200), (244, 244, 208), (26, 72, 52), trees=True)],
    "beach": [Scene("Low sun at the beach", (226, 128, 112), (255, 222, 150), (96, 56, 84), water=True)],
    "lighthouse": [Scene("The lighthouse", (88, 146, 204), (250, 230, 204), (48, 74, 88), water=True, lighthouse=True)],
}


def _mixed(one: Colour, other: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(one, other, strict=True))
    return red, green, blue


def _hills(pen: "ImageDraw", scene: Scene, dice: random.Random) -> None:
    """The nearer a row, the darker."""
    across = np.arange(0, WIDTH + 1, 4)
    for row in range(ROWS_OF_HILLS):
        waves = sum(np.sin(across * n / dice.uniform(230, 330) + dice.uniform(0, 7)) * 46 / n**1.2 for n in (1, 2, 5))
        ridge = HORIZON - 150 + row * (42 if scene.water else 125) + waves
        colour = _mixed(_mixed(scene.glow, scene.sky, 0.4), scene.land, (row + 1) / ROWS_OF_HILLS)
        outline = list(zip(across.tolist(), np.asarray(ridge).tolist(), strict=True))
        pen.polygon([*outline, (WIDTH, HEIGHT), (0, HEIGHT)], colour)
        for x, y in dice.sample(outline, 40 - 8 * row) if scene.trees and row else ():
            tall = dice.uniform(30, 60) * row
            pen.polygon([(x, y - tall), (x + tall / 4, y + 20), (x - tall / 4, y + 20)], colour)


def _lighthouse(pen: "ImageDraw", scene: Scene) -> None:
    middle, top = 330, 300
    for band in range(5):
        upper, lower, y = 26 + 5 * band, 31 + 5 * band, top + 70 * band
        corners = [(middle - upper, y), (middle + upper, y), (middle + lower, y + 70), (middle - lower, y + 70)]
        pen.polygon(corners, (196, 62, 54) if band % 2 else (250, 248, 240))
    pen.rectangle((middle - 20, top - 40, middle + 20, top), (255, 226, 130))
    pen.polygon([(middle, top - 76), (middle + 34, top - 40), (middle - 34, top - 40)], scene.land)
    pen.ellipse((-200, top + 335, 640, HEIGHT + 200), scene.land)


@cache
def _drawn(scene: Scene) -> ReducedPhoto:
    from PIL import Image, ImageDraw, ImageFilter, ImageOps

    from features.journal.logic.readers.photos import reduced

    dice = random.Random(scene.caption)
    picture = Image.new("RGB", (WIDTH, HEIGHT), scene.glow)
    pen = ImageDraw.Draw(picture)
    for y in range(HORIZON - 120):
        pen.line((0, y, WIDTH, y), _mixed(scene.sky, scene.glow, y / (HORIZON - 120)))
    pen.circle((dice.uniform(560, 900), dice.uniform(250, 330)), 62, _mixed(scene.glow, (255, 255, 245), 0.75))
    _hills(pen, scene, dice)
    if scene.water:
        mirrored = ImageOps.flip(picture.crop((0, 2 * HORIZON - HEIGHT, WIDTH, HORIZON))).filter(ImageFilter.BoxBlur(5))
        picture.paste(Image.blend(mirrored, Image.new("RGB", mirrored.size, scene.sky), 0.3), (0, HORIZON))
    if scene.lighthouse:
        _lighthouse(pen, scene)
    return reduced(picture.filter(ImageFilter.BoxBlur(1)), dice.randbytes(8).hex(), scene.caption)


def fill(context: Context) -> None:
    with context.workspace.write(JournalSubject.JOURNAL) as db:
        for word, scenes in SCENES.items():
            for entry in entries.find(db, EntryFilter(words=[word]), 1):
                for scene in scenes:
                    photos.insert(db, entry.id, _drawn(scene))
