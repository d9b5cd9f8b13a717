import csv
import io
import json
import sqlite3
import threading
import zipfile
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path

import pytest

import memory
import rag
from app import AREAS
from core.db.backups import unpack
from core.db.notes import Note
from core.errors import Conflict, Problem
from core.runtime.clock import Clock
from server import backups
from server.workspace_names import PERSONAL
from server.workspaces import fill_sample
from tests.formats.make import fill
from tests.support.serving import eventually

FORMATS = Path(__file__).parents[1] / "formats"


def answers(client):
    paths = [f"/api/cards/{name}" for name in AREAS.answers]
    paths += ["/api/transactions", "/api/recurring", "/api/entries", "/api/workouts"]
    client.settle()
    # Scores fade by the second, so a search is compared by what it finds.
    found = [hit["text"] for hit in client.get("/api/search?q=knee&k=3").json()["results"]]
    return {path: client.get(path).raise_for_status().json() for path in paths} | {"search": found}


def zipped(files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def unzipped(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_backup_then_restore_gives_the_same_answers(client, context):
    fill_sample(context, "UTC")
    before, profile = answers(client), context.profile
    backup = client.get(f"/api/backups/{client.post('/api/backups').json()['name']}").content
    client.delete("/api/data", params={"confirm": "erase"})
    assert client.get("/api/backups").json()["backups"] == []
    assert answers(client) != before
    undo = client.upload("/upload/backup", backup).json()["before"]["name"]
    for path, answer in answers(client).items():
        assert answer == before[path], path
    assert context.profile == profile
    client.post(f"/api/backups/{undo}/restore").raise_for_status()
    assert client.get("/api/transactions").json()["transactions"] == []


def test_a_backup_made_during_writes_is_one_moment(context, tmp_path):
    stop = threading.Event()

    def write_pairs():
        while not stop.wait(0.001):
            rag.add_notes(context.workspace, [Note("one", context.now), Note("two", context.now)])

    (writer := threading.Thread(target=write_pairs)).start()
    try:
        for _ in range(4):
            unpack(backups.path_of(context, backups.back_up(context).name), tmp_path / "copy.db", context.limits)
            with closing(sqlite3.connect(tmp_path / "copy.db")) as db:
                notes, passages = db.execute("SELECT count(*), (SELECT count(*) FROM passages) FROM notes").fetchone()
            assert (notes % 2, notes) == (0, passages)
    finally:
        stop.set()
        writer.join()


def test_one_backup_a_day_and_the_last_seven_are_kept(context):
    manual = backups.back_up(context).name
    for day in range(9):
        context.machine.clock = Clock(datetime(2025, 6, 1, 9) + timedelta(day))
        backups.daily(context)
        backups.daily(context)
    names = [backup.name for backup in backups.stored(context)]
    assert ([name[7:17] for name in names[:-1]], names[-1]) == ([f"2025-06-0{n}" for n in range(9, 2, -1)], manual)
    assert backups.purge(context) == 8
    backups.daily(context)
    assert backups.stored(context) == []


@pytest.mark.parametrize("step", ["copy_database", "pack"])
def test_a_backup_gives_way_to_an_erase(context, monkeypatch, step):
    real = getattr(backups.backups, step)

    def after_an_erase(*arguments):
        context.workspace.erase()
        real(*arguments)

    monkeypatch.setattr(backups.backups, step, after_an_erase)
    backups.daily(context)
    assert backups.stored(context) == []
    with pytest.raises(Conflict, match="erased"):
        backups.back_up(context)


def test_a_workspace_that_was_never_used_gets_no_daily_backup(workspaces):
    backups.daily(unused := workspaces.open(PERSONAL))
    assert backups.stored(unused) == []


def changed_database(content, statement, folder):
    (path := folder / "changed.db").write_bytes(content)
    with closing(sqlite3.connect(path)) as db:
        db.executescript(statement)
    return path.read_bytes()


def test_a_bad_backup_gets_a_sentence_and_changes_nothing(context, tmp_path):
    good = backups.path_of(context, backups.back_up(context).name).read_bytes()
    files, file = unzipped(good), tmp_path / "backup.zip"
    database = files["lifeos.db"]
    bad = [
        (b"Date,Amount\n", "not a LifeOS backup"),
        (zipped({"memory.json": files["memory.json"]}), "not a LifeOS backup"),
        (zipped(files | {"lifeos.db": b""}), "not a LifeOS backup"),
        (good[: len(good) // 2], "damaged"),
        (zipped(files | {"lifeos.db": database[:5000]}), "damaged"),
        (zipped(files | {"memory.json": b"{"}), "profile cannot be read"),
        (changed_database(database, "PRAGMA user_version = 999", tmp_path), "newer LifeOS"),
        (changed_database(database, "DROP TABLE jobs", tmp_path), "tables are not those"),
    ]
    memory.update_profile(context.workspace, name="Ada")
    for content, words in bad:
        file.write_bytes(content)
        with pytest.raises(Problem, match=words):
            backups.restore(context, file)
    assert (context.profile.name, len(backups.stored(context))) == ("Ada", 1)
    file.write_bytes(zipped({f"Backup/{name}": content for name, content in files.items()}))
    backups.restore(context, file)
    assert context.profile.name == ""


def test_only_a_listed_backup_can_be_named(client):
    assert [client.get(f"/api/backups/{name}").status_code for name in ("..%2Flifeos.db", "%2e%2e", "x.zip")] == [
        404
    ] * 3


def test_the_export_holds_everything_in_open_formats(client, context):
    fill(client)
    client.post("/api/notes", json={"notes": [{"text": "=1+1"}]})
    with context.workspace.write() as db:
        db.executescript("CREATE TABLE later (picture BLOB); INSERT INTO later VALUES (x'ffd8ff00'); BEGIN")
    files = unzipped(client.get("/api/export").content)
    assert json.loads(files["memory.json"])["timezone"] == "UTC"
    assert files["transactions.csv"].count(b"-15.49") == 5
    assert any(b"A calm day by the lake." in text for text in unzipped(files["journal.zip"]).values())
    assert "=1+1" in [json.loads(line)["text"] for line in files["tables/notes.jsonl"].splitlines()]
    assert "'=1+1" in [
        row["text"] for row in csv.DictReader(io.StringIO(files["tables/notes.csv"].decode("utf-8-sig")))
    ]
    assert files[json.loads(files["tables/later.jsonl"])["picture"]] == b"\xff\xd8\xff\0"
    assert eventually(lambda: not any(context.workspace.scratch.iterdir()))


@pytest.mark.parametrize("version", sorted(int(path.stem.removeprefix("format-")) for path in FORMATS.glob("*.zip")))
def test_a_workspace_of_every_format_still_opens(client, version):
    restored = client.upload("/upload/backup", (FORMATS / f"format-{version}.zip").read_bytes())
    assert restored.is_success, f"{restored.text} For an unreleased format, run `python -m tests.formats.make`."
    got = answers(client)
    assert [payment["merchant"] for payment in got["/api/recurring"]["recurring"]] == ["Netflix"]
    assert got["/api/entries"]["entries"][0]["text"] == "A calm day by the lake."
    assert got["/api/workouts"]["workouts"][0]["date"].startswith("2025-05-19")
    assert client.get("/api/search?q=bicycle").json()["results"][0]["text"] == "My bicycle is green."
    assert client.get("/api/profile").json()["profile"]["allergies"] == ["sesame"]
