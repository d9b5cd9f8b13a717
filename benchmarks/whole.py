"""Every card and view through each interface, on a new workspace, a usual one, and one ten times as large.

Filling them takes well over ten minutes. Set LIFEOS_BENCHMARK_DATA to a folder to keep the workspaces.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from itertools import count
from pathlib import Path

import httpx
import numpy as np
from gradio_client import Client
from playwright.sync_api import Page, sync_playwright

from benchmarks.data import assistant, flyers, health, journal, kitchen, memory, money
from benchmarks.harness import NOW, ROOT, Measurement, Server, lifeos, p95_ms, seconds

SCALES = {"New": 0.0, "Usual": 0.1, "Large": 1.0}
CARDS = ("money_review", "food_recommend", "health_recommend", "daily_brief", "weekly_review", "cross_insights")
QUESTIONS = (
    "what did I spend at Kroger in {month}?",
    "how many workouts did I do in {month}",
    "what did I eat on the 9th of {month}?",
    "what did I write about work in {month}?",
    "what is on my calendar in {month}?",
    "who did I meet at the lake in {month}?",
)
MONTHS = [f"{month} {year}" for year in (2026, 2025) for month in ("March", "May", "July", "October", "December")]
TARGET_MS, RUNS, SLOWEST = 100, 20, 3
# Opens a view, and resolves when its requests have been answered and drawn.
OPEN_VIEW = """async (hash) => {
  const started = performance.now(), pause = () => new Promise((done) => setTimeout(done));
  const old = document.querySelector("#view").firstChild;
  location.hash = hash;
  for (let quiet = 0; quiet < 2; await pause()) {
    const drawn = document.querySelector("#view").firstChild;
    quiet = window.waiting || drawn === old || !drawn.firstChild ? 0 : quiet + 1;
  }
  document.body.offsetHeight;
  return performance.now() - started;
}"""
COUNT_REQUESTS = """{
  window.waiting = 0;
  const counted = (call) => function (...args) {
    window.waiting++;
    return call.apply(this, args).finally(() => window.waiting--);
  };
  window.fetch = counted(window.fetch);
  Response.prototype.json = counted(Response.prototype.json);
}"""


def fill(folder: Path, scale: float) -> None:
    if (folder / "filled").exists():
        return
    shutil.rmtree(folder, ignore_errors=True)
    with lifeos(data=folder) as server:
        server.patch("/api/profile", json={"onboarded": True, "monthly_budget": "3600", "allergies": ["peanuts"]})
        for subject in (memory, money, health, kitchen, flyers, journal, assistant) if scale else ():
            subject.fill(server, scale)
        server.settle()
    with lifeos(data=folder):  # as on any later day, the work that follows a bulk import is behind it
        (folder / "filled").touch()


@contextmanager
def browser() -> Iterator[Page]:
    with sync_playwright() as playwright:
        flags = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
        page = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags).new_page()
        page.add_init_script(COUNT_REQUESTS)
        yield page


def worst(title: str, times: Mapping[str, float], target: float | None = TARGET_MS) -> Iterator[Measurement]:
    """The slowest, and any of the next two that also miss the target."""
    ranked = sorted(times, key=times.__getitem__, reverse=True)
    over = sum(time > (target or float("inf")) for time in times.values())
    for name in ranked[: min(SLOWEST, max(1, over))]:
        share = f", {over} over" if over else ""
        yield Measurement(f"{title} ({len(times)} in all{share}): `{name}`", times[name], "ms", at_most=target)


def views(page: Page, server: Server) -> tuple[dict[str, float], dict[str, float], set[str]]:
    """Each view's first opening and its p95, and the addresses that the views read."""
    read: set[str] = set()
    page.on("request", lambda sent: read.add(sent.url.removeprefix(server.url)) if sent.method == "GET" else None)
    first: dict[str, float] = {}
    links = "links => links.map((link) => link.hash)"
    for view in reversed(page.eval_on_selector_all("#nav a", links)):
        first[view] = page.evaluate(OPEN_VIEW, view)
        for tab in page.eval_on_selector_all(".tabs a", links)[1:]:
            first[tab] = page.evaluate(OPEN_VIEW, tab)
    rounds = [{view: page.evaluate(OPEN_VIEW, view) for view in first} for _ in range(RUNS // 2)]
    usual = {view: float(np.percentile([times[view] for times in rounds], 95)) for view in first}
    return first, usual, {path for path in read if path.startswith("/api/") and path != "/api/events"}


def after_a_write(server: Server) -> dict[str, float]:
    """Each card straight after a change to the data behind it."""
    today, serial = NOW[:10], count(1)
    writes: dict[str, Callable[[], object]] = {
        "money_review": lambda: server.post(
            "/api/transactions", json={"date": today, "amount": f"-{next(serial)}.50", "description": "Market stall"}
        ),
        "food_recommend": lambda: server.post("/api/meals", json={"text": f"soup number {next(serial)}"}),
        "health_recommend": lambda: server.post(
            "/api/workouts", json={"type": "walk", "date": today, "minutes": next(serial)}
        ),
        "daily_brief": lambda: server.post(
            "/api/entries/create-and-process", json={"text": f"Todo: call {next(serial)}"}
        ),
    }

    def once(name: str) -> float:
        writes[name]()
        took = seconds(partial(server.card, name))
        server.settle()
        return took * 1000

    return {name: float(np.percentile([once(name) for _ in range(RUNS // 2)], 95)) for name in writes}


def one_workspace(size: str, folder: Path, page: Page) -> Iterator[Measurement]:
    started = time.perf_counter()
    with lifeos(data=folder, settle=False) as server:
        while True:
            with suppress(httpx.TransportError):
                server.get("/")
                break
            time.sleep(0.02)
        page.goto(server.url)
        page.wait_for_selector("#view textarea")
        yield Measurement(f"{size}: from the command to a usable page", time.perf_counter() - started, "s", at_most=5)
        page.wait_for_selector("#view .headline")
        yield Measurement(f"{size}: from the command to Today's card", time.perf_counter() - started, "s")
        server.settle()
        first, usual, paths = views(page, server)
        page.goto("about:blank")
        yield from worst(f"{size}: page, a view's first opening", first, None)
        yield from worst(f"{size}: page, views at p95", usual)
        yield from worst(
            f"{size}: HTTP, the views' data at p95", {p: p95_ms(partial(server.get, p), RUNS) for p in paths}
        )
        yield from worst(
            f"{size}: stream, cards at p95", {name: p95_ms(partial(server.card, name), RUNS) for name in CARDS}
        )

        def asking(question: str) -> float:
            months = iter(MONTHS)
            return p95_ms(lambda: server.card("chat", question.format(month=next(months)), None), len(MONTHS))

        yield from worst(f"{size}: stream, chat at p95", {question: asking(question) for question in QUESTIONS})
        client = Client(server.url, verbose=False, httpx_kwargs={"trust_env": False})
        whole = {name: p95_ms(partial(client.predict, api_name=f"/{name}"), RUNS // 2) for name in CARDS}
        client.close()
        yield from worst(f"{size}: gradio_client, whole answers at p95", whole)
        command = [
            sys.executable,
            str(ROOT / "app.py"),
            "ask",
            "what did I spend last month?",
            "--data-dir",
            str(folder),
        ]
        run = partial(subprocess.run, command, check=True, stdout=subprocess.DEVNULL)
        yield Measurement(f"{size}: `lifeos ask`, Python's start included", min(seconds(run) for _ in range(3)), "s")
        yield from worst(f"{size}: stream, cards straight after a write at p95", after_a_write(server))
        yield Measurement(f"{size}: memory", server.memory_mb(), "MB")


def measure() -> Iterator[Measurement]:
    with tempfile.TemporaryDirectory() as scratch, browser() as page:
        kept = Path(os.environ.get("LIFEOS_BENCHMARK_DATA", scratch))
        for size, scale in SCALES.items():
            fill(kept / size, scale)
            yield from one_workspace(size, Path(shutil.copytree(kept / size, Path(scratch, f"run-{size}"))), page)
