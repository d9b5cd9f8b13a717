"""Made-up notes for the benchmarks."""

import random
import sqlite3
from contextlib import closing
from datetime import datetime, timedelta

import numpy as np

from benchmarks.harness import NOW, Server

NOTES, BATCH, EMBEDDED = 100_000, 5000, 256
PEOPLE = ("Maya", "Leo", "Priya", "Omar", "Ines", "Tomas", "Yuki", "Noor", "Felix", "Greta", "Ravi", "Alba")
PLACES = ("Lisbon", "Leeds", "Cedar Lake", "Riverside Park", "Porto", "York", "Old Town", "Oslo")
DEEDS = ("Talked about", "Bought", "Fixed", "Read about", "Planned", "Argued about", "Cleaned", "Looked for", "Lost")
THINGS = (
    "garden",
    "boiler",
    "bicycle",
    "tax return",
    "guitar",
    "tent",
    "novel",
    "kettle",
    "passport",
    "camera",
    "sofa",
)
REMARKS = ("It took all evening.", "Worth doing again.", "Slept badly after.", "Cheaper than I feared.", "It rained.")
SYLLABLES = ("ka", "lo", "mi", "ren", "tu", "sha", "vo", "nel", "pra", "zi", "dor", "fe", "gul", "bri", "ost")


def notes(count: int, seed: int = 1) -> list[dict[str, str]]:
    """Over ten years. Each has common words, as a diary does, and a few rare ones."""
    chance, end = random.Random(seed), datetime.fromisoformat(NOW)

    def text() -> str:
        deed, thing, person, place, remark = map(chance.choice, (DEEDS, THINGS, PEOPLE, PLACES, REMARKS))
        rare = " and ".join("".join(chance.choices(SYLLABLES, k=chance.randint(2, 4))) for _ in range(2))
        return f"{deed} the {thing} with {person} in {place}, then some {rare}. {remark}"

    return [{"text": text(), "at": (end - timedelta(days=3650 * (1 - n / count))).isoformat()} for n in range(count)]


def fill(server: Server, scale: float) -> None:
    """Embedding this many would take most of an hour, so all but the first get a jittered copy of a real vector.

    The copies reach the server's index at its next start.
    """
    made = notes(max(1, round(NOTES * scale)))
    server.post("/api/notes", json={"notes": made[:EMBEDDED]})
    server.settle()
    with closing(sqlite3.connect(server.data / "personal" / "lifeos.db", timeout=300)) as db:
        real = db.execute("SELECT model, vector FROM passages JOIN vectors ON passage = id LIMIT ?", (EMBEDDED,))
        models, blobs = zip(*real, strict=True)
        pattern, chance = np.array([np.frombuffer(blob, np.float16) for blob in blobs]), np.random.default_rng(1)
        for start in range(EMBEDDED, len(made), BATCH):
            server.post("/api/notes", json={"notes": made[start : start + BATCH]})
            with db:
                ids = [
                    row[0]
                    for row in db.execute("UPDATE passages SET model = ? WHERE model = '' RETURNING id", models[:1])
                ]
                vectors = chance.choice(pattern, len(ids)) + chance.normal(0, 0.02, (len(ids), pattern.shape[1]))
                vectors = (vectors / np.linalg.norm(vectors, axis=1, keepdims=True)).astype(np.float16)
                db.executemany(
                    "INSERT OR REPLACE INTO vectors VALUES (?, ?)",
                    zip(ids, map(np.ndarray.tobytes, vectors), strict=True),
                )
