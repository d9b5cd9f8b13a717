"""An entry's identity through export and import, and an import that commits in batches."""

import io
import os
import shutil
import signal
import threading
import zipfile
from contextlib import closing

import pytest

from app import AREAS
from core.runtime.models import Models
from features.journal.services import editing, exporting, importing
from features.shared.context import Machine
from features.shared.undo import undo
from server.workspace_names import PERSONAL
from server.workspaces import Workspaces
from tests.support.forking import quick_processes

DAY_ONE = '{"entries": [{"creationDate": "2024-06-01T23:30:00Z", "timeZone": "Asia/Tokyo", "text": "Ferry day"}]}'
MANY = "".join(f"[2024-01-01 {n // 60:02}:{n % 60:02}] Quorndon {n} #walk\n\n" for n in range(120))
TABLES = ("entries", "entry_tags", "tag_words", "notes", "passages", "importing_entries")


def upload(context, content, name="journal.txt"):
    (path := context.workspace.scratch / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return importing.import_file(context, path, name)


def texts(context):
    with context.workspace.read() as db:
        return [text for (text,) in db.execute("SELECT text FROM entries ORDER BY id")]


def sizes(context):
    with context.workspace.read() as db:
        return [db.execute(f"SELECT count(*) FROM {table}").fetchone()[0] for table in TABLES]


def exported_page(context):
    with zipfile.ZipFile(io.BytesIO(b"".join(exporting.as_zip(context)))) as archive:
        return archive.read(archive.namelist()[0]).decode()


@pytest.fixture
def page(context):
    upload(context, DAY_ONE, "Journal.json")
    return exported_page(context)


def test_an_entry_that_was_edited_after_its_export_is_not_doubled(context, page):
    editing.change(context, 1, {"text": "Ferry day, and rain"})
    assert upload(context, page, "a.md").duplicates == 1
    assert texts(context) == ["Ferry day, and rain"]


def test_edits_in_the_file_reach_the_entry_once_and_can_be_undone(context, page):
    edited = page.replace("---\nFerry day", "---\nFerry night").replace("- neutral", "- calm")
    with context.workspace.change() as change:
        assert upload(context, edited, "a.md").imported == 1
    entry = editing.get(context, 1)
    assert (entry.text, entry.title, entry.moods) == ("Ferry night", "Ferry night", ["calm"])
    assert upload(context, edited, "a.md").duplicates == 1
    undo(context, change.id)
    assert texts(context) == ["Ferry day"]


def test_an_edit_on_both_sides_is_reported(context, page):
    editing.change(context, 1, {"text": "Ferry day, and rain"})
    result = upload(context, page.replace("---\nFerry day", "---\nFerry night"), "a.md")
    assert "both here and in the file" in result.skipped[0].reason
    assert texts(context) == ["Ferry day, and rain"]


def test_a_file_that_served_as_a_template_is_a_new_entry(context, page):
    upload(context, page.replace("---\nFerry day", "---\nHome").replace("2024-06-02", "2024-06-09"), "a.md")
    assert texts(context) == ["Ferry day", "Home"]


def test_identity_moves_to_another_workspace(context, page):
    context.workspace.erase()
    upload(context, page, "a.md")
    assert upload(context, DAY_ONE, "Journal.json").duplicates == 1


def between_batches(patch, step):
    batches = importing._batches

    def interrupted(arrivals):
        for batch in batches(arrivals):
            yield batch
            step()

    patch.setattr(importing, "_batches", interrupted)


def test_others_write_during_an_import_and_one_undo_takes_only_the_import(context, monkeypatch):
    def save():
        (writer := threading.Thread(target=editing.create, args=[context, "Meanwhile"])).start()
        writer.join(timeout=20)
        assert not writer.is_alive()

    between_batches(monkeypatch, save)
    with context.workspace.change() as change:
        assert upload(context, MANY).imported == 120
    undo(context, change.id)
    assert texts(context) == ["Meanwhile"] * 3


def test_an_import_that_fails_midway_leaves_nothing(context, monkeypatch):
    editing.create(context, "Earlier #walk")
    before = sizes(context)
    between_batches(monkeypatch, lambda: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        upload(context, MANY)
    assert sizes(context) == before


def import_until_killed(settings):
    context = Workspaces(Machine(settings, Models(), AREAS)).open(PERSONAL)
    context.machine.workers.run = lambda read, *args, progress, **_: read(*args, progress)
    between_batches(pytest.MonkeyPatch(), lambda: os.kill(os.getpid(), signal.SIGKILL))
    with context.workspace.pinned("key"):
        upload(context, MANY)


def test_an_import_that_is_killed_leaves_nothing_and_can_be_sent_again(settings, context, tmp_path):
    editing.create(context, "Earlier #walk")
    before = sizes(context)
    context.workspace.close()
    settings = settings.model_copy(update={"data_dir": shutil.copytree(settings.data_dir, tmp_path / "copy")})
    (process := quick_processes().Process(target=import_until_killed, args=[settings])).start()
    process.join()
    assert process.exitcode == -signal.SIGKILL
    with closing(Workspaces(Machine(settings, Models(), AREAS))) as workspaces:
        reopened = workspaces.open(PERSONAL)
        assert sizes(reopened) == before
        with reopened.workspace.read() as db:
            assert not db.execute("SELECT 1 FROM changes WHERE key = 'key'").fetchone()
