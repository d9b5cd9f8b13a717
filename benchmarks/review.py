"""Reviews and connections on ten times the usual data, at rest and straight after a write."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import count

import numpy as np

from benchmarks.data import health, journal, money
from benchmarks.harness import NOW, Measurement, Server, lifeos, p95_ms, seconds


def measure() -> Iterator[Measurement]:
    with lifeos() as server:
        for subject in (money, health, journal):
            subject.fill(server, 1.0)
        server.settle()
        yield from timed(server)


def timed(server: Server, runs: int = 10) -> Iterator[Measurement]:
    today, serial = NOW[:10], count(1)
    cards = {
        "A month's review": (partial(server.get, "/api/timeline/review?period=month"), 100),
        "A year's review": (partial(server.get, "/api/timeline/review?period=year"), 300),
        "Connections": (partial(server.get, "/api/cards/cross_insights"), 100),
        "Mood lately": (partial(server.post, "/api/reading-tools/mood_review", json={}), 100),
    }
    writes: dict[str, Callable[[], object]] = {
        "a payment": lambda: server.post(
            "/api/transactions", json={"date": today, "amount": f"-{next(serial)}.50", "description": "Market stall"}
        ),
        "a workout": lambda: server.post(
            "/api/workouts", json={"type": "walk", "date": today, "minutes": next(serial)}
        ),
        "an entry": lambda: server.post("/api/entries/create-and-process", json={"text": f"Calm day {next(serial)}"}),
    }
    for name, (card, target) in cards.items():
        card()
        yield Measurement(f"{name}, p95", p95_ms(card, 2 * runs), "ms", at_most=target)
        for written, write in writes.items():
            times = []
            for _ in range(runs):
                write()
                times.append(1000 * seconds(card))
                server.settle()
                card()
            yield Measurement(f"{name} after {written}, p95", float(np.percentile(times, 95)), "ms", at_most=target)
