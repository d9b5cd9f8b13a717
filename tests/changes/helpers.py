"""What the tests of the change log share."""

import io
import zipfile
from pathlib import Path

from tests.support.disk import files_with

FORMAT_1 = Path(__file__).parent.parent / "formats" / "format-1.zip"
ENTRIES = "/api/entries/create-and-process"


def undo(client, made):
    return client.post(f"/api/changes/{made.headers['x-lifeos-change']}/undo")


def keyed(key):
    return {"Idempotency-Key": key}


def entry_texts(client):
    return sorted(entry["text"] for entry in client.get("/api/entries?limit=1000").json()["entries"])


def workout_types(client):
    return [workout["type"] for workout in client.get("/api/workouts").json()["workouts"]]


def payments(client):
    rows = client.get("/api/transactions?limit=10000").json()["transactions"]
    return sorted((row["description"], row["amount"]) for row in rows)


def statement(days):
    return "Date,Description,Amount\n" + "".join(f"2025-04-{day:02},SHOP {day},-{day}.25\n" for day in days)


def unpack_format_1(folder):
    folder.mkdir(parents=True)
    zipfile.ZipFile(io.BytesIO(FORMAT_1.read_bytes())).extractall(folder)


def on_disk(folder, word):
    return bool(files_with(folder, word))
