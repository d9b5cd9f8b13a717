"""A made-up journal, as a Day One export."""

import json
import random
import tempfile
from datetime import datetime, timedelta
from pathlib import Path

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


def fill(server: Server, scale: float) -> None:
    dice, now = random.Random(7), datetime.fromisoformat(NOW)
    entries = [
        {"creationDate": f"{(now - timedelta(hours=7 * n + 1)).isoformat()}Z", "timeZone": "UTC", "text": text(dice)}
        for n in range(round(LARGE * scale))
    ]
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder) / "Journal.json").write_text(json.dumps({"entries": entries}))
        server.upload("/upload/journal", file)
