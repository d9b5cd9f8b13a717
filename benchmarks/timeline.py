"""Timeline's month and year on the large workspace of `whole`, whose LIFEOS_BENCHMARK_DATA it shares."""

import os
import shutil
import tempfile
import time
from collections.abc import Iterator
from functools import partial
from itertools import count
from pathlib import Path
from statistics import median

from benchmarks.harness import NOW, Measurement, Server, lifeos, p95_ms, seconds
from benchmarks.whole import fill

PERIODS = {
    "A month": ({"start": "2026-12-01", "end": "2026-12-31"}, {}, 100),
    "A year": ({"start": "2026-01-01", "end": "2026-12-31"}, {"standouts": "month"}, 300),
}
IDLE_SECONDS, WRITES = 10, 5
_serial = count(1)


def _open(server: Server, period: dict[str, str], options: dict[str, str]) -> None:
    """The two requests that the page makes."""
    server.get("/api/timeline", params=period | options)
    server.get("/api/timeline/calendar", params=period)


def _write(server: Server, kind: str) -> None:
    today, number = NOW[:10], next(_serial)
    path, body = {
        "a payment": ("/api/transactions", {"date": today, "amount": f"-{number}.50", "description": "Market stall"}),
        "a workout": ("/api/workouts", {"type": "walk", "date": today, "minutes": str(number)}),
        "a meal": ("/api/meals", {"text": f"soup number {number}"}),
        "an entry": ("/api/entries/create-and-process", {"text": f"Read chapter {number}."}),
    }[kind]
    server.post(path, json=body)


def _one_period(title: str, folder: Path) -> Iterator[Measurement]:
    period, options, target = PERIODS[title]
    with lifeos(data=folder) as server:
        yield Measurement(
            f"{title}, at once on starting", seconds(partial(_open, server, period, options)) * 1000, "ms"
        )
    with lifeos(data=folder) as server:
        show = partial(_open, server, period, options)
        time.sleep(IDLE_SECONDS)
        yield Measurement(f"{title}, first opened after {IDLE_SECONDS} s", seconds(show) * 1000, "ms", at_most=target)
        yield Measurement(title, p95_ms(show, 20), "ms", at_most=target)
        for kind in ("a payment", "a workout", "a meal", "an entry"):
            times = []
            for _ in range(WRITES):
                _write(server, kind)
                times.append(seconds(show))
            yield Measurement(f"{title}, straight after {kind}", median(times) * 1000, "ms", at_most=target)
        every_day = p95_ms(partial(server.get, "/api/timeline", params=period), 20)
        yield Measurement(f"{title}, every day of it for a program", every_day, "ms", at_most=target)


def measure() -> Iterator[Measurement]:
    with tempfile.TemporaryDirectory() as scratch:
        kept = Path(os.environ.get("LIFEOS_BENCHMARK_DATA", scratch), "Large")
        fill(kept, 1.0)
        folder = Path(shutil.copytree(kept, Path(scratch, "run")))
        for title in PERIODS:
            yield from _one_period(title, folder)
