"""A made-up journal, as a Day One export."""

import io
import json
import random
import tempfile
import zipfile
from datetime import datetime, timedelta
from pathlib import Path

from PIL import Image

from benchmarks.harness import NOW, Server

LARGE = 10_000
PEOPLE = ["Ana", "Marco", "Priya", "Tom", "Yuki", "Lena", "Omar", "Grace"]
THINGS = ["boiler", "bicycle", "report", "garden", "piano", "lease", "passport", "novel", "budget", "kitchen", "camera"]
SENTENCES = [
    "Met with {person} about the {thing}, which took {number} minutes longer than planned.",
    "I need to sort out the {thing} before the weekend.",
    "Idea: ask {person} to share the cost of the {thing}.",
    "Walked through the park after work and thought about the {thing}.",
    "I was not happy with how the {thing} turned out.",
    "Slept badly, so the whole morning at the office was slow.",
    "Dinner with {person} was lovely and we laughed a lot.",
    "I learned that the {thing} is {number} years old.",
    "Why does the {thing} always take so long?",
    "The train was {number} minutes late, and it rained on the way home.",
    "Feeling calm and grateful tonight. #{thing}",
]


def text(dice: random.Random) -> str:
    return " ".join(
        sentence.format(person=dice.choice(PEOPLE), thing=dice.choice(THINGS), number=dice.randrange(2, 90))
        for sentence in dice.sample(SENTENCES, dice.randrange(3, 9))
    )


def _entries(scale: float) -> list[dict[str, object]]:
    dice, now = random.Random(7), datetime.fromisoformat(NOW)
    return [
        {"creationDate": f"{(now - timedelta(hours=7 * n + 1)).isoformat()}Z", "timeZone": "UTC", "text": text(dice)}
        for n in range(round(LARGE * scale))
    ]


def fill(server: Server, scale: float) -> None:
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder) / "Journal.json").write_text(json.dumps({"entries": _entries(scale)}))
        server.upload("/upload/journal", file)


def photo() -> bytes:
    """Of 12 megapixels, with detail at every scale, so that it is about as large as a phone's."""
    layers = [Image.effect_noise((4000 // n, 3000 // n), 70).resize((4000, 3000)) for n in (3, 20, 200)]
    Image.merge("RGB", layers).save(jpeg := io.BytesIO(), "JPEG", quality=80)
    return jpeg.getvalue()


def write_with_photos(target: Path, scale: float, photos: int) -> None:
    """The same export as a zip, in which the first entries have a photo each."""
    entries, jpeg = _entries(scale), photo()
    with zipfile.ZipFile(target, "w") as archive:
        for number, entry in enumerate(entries[:photos]):
            entry["photos"] = [{"identifier": f"P{number}", "md5": f"{number:032x}", "type": "jpeg"}]
            archive.writestr(f"photos/{number:032x}.jpeg", jpeg + b"%d" % number)
        archive.writestr("Journal.json", json.dumps({"entries": entries}))
