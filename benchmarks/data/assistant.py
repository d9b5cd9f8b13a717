"""A made-up workspace to ask about, and the labelled messages of questions.yaml."""

import random
from collections.abc import Iterator, Mapping
from datetime import date, timedelta
from pathlib import Path
from typing import Any

import yaml
from pydantic_core import to_jsonable_python

from benchmarks.harness import Server

LAST_DAY = date(2026, 12, 31)
SHOPS = ["STARBUCKS", "TRADER JOE S", "TARGET", "COSTCO WHSE", "KROGER", "UBER *EATS", "CHEVRON", "FERN HOLLOW COFFEE"]
MONTHLY = {"NETFLIX.COM": -15.49, "ELM COURT APTS RENT": -1450, "ATM WITHDRAWAL": -60, "ACME PAYROLL": 4100}


def labelled(part: str) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each message of `first` or `second`, with what is wanted of it."""
    for group in yaml.safe_load(Path(__file__).with_name("questions.yaml").read_bytes()):
        yield from ((message, group["want"]) for message in group[part])


def is_right(tool: str, arguments: Mapping[str, Any], want: Mapping[str, Any]) -> bool:
    period = to_jsonable_python(arguments.get("period")) or {"start": "", "end": ""}
    got = {**arguments, "tool": tool, "from": period["start"][:10], "to": period["end"][:10]}
    return all(str(got.get(name, "")).lower() == str(value).lower() for name, value in want.items())


def statement(rows: int) -> str:
    chance, lines = random.Random(8), ["Date,Description,Amount"]
    for _ in range(rows):
        day = LAST_DAY - timedelta(days=chance.randrange(730))
        lines.append(f"{day},{chance.choice(SHOPS)},-{chance.uniform(3, 120):.2f}")
    for month in range(24):
        day = date(2025 + month // 12, month % 12 + 1, 3)
        lines += [f"{day},{name},{amount:.2f}" for name, amount in MONTHLY.items()]
    return "\n".join(lines)


def fill_records(server: Server, transactions: int) -> None:
    server.post("/upload/transactions", files={"file": ("bank.csv", statement(transactions))})
    for number in range(60):
        kind, day = ("run", "ride", "swim", "strength")[number % 4], LAST_DAY - timedelta(days=2 * number)
        distance = None if kind == "strength" else 2 + number % 9
        server.post("/api/workouts", json={"type": kind, "date": str(day), "minutes": 40, "distance_km": distance})
    for number, dish in enumerate(["salmon and rice", "pasta with tomatoes", "lentil soup"] * 4):
        server.post("/api/meals/line", json={"text": f"had {dish}", "at": f"{LAST_DAY - timedelta(days=number)}T19:00"})


def fill(server: Server, scale: float) -> None:
    """Chats of ten questions each."""
    questions = [message for message, want in labelled("first") if want["tool"].endswith("_question")]
    for number in range(max(1, round(20 * scale))):
        chat_id = None
        for message in random.Random(number).sample(questions, 10):
            *_, last = server.updates("chat", message, chat_id)
            chat_id = last["chat_id"]
