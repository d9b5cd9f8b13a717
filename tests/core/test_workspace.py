import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

import memory
from app import AREAS
from core.db import jobs as queue
from core.db.migrations import migrate
from core.db.workspace import Workspace
from core.errors import CannotStart, Conflict
from features.shared import area
from server import jobs, workspaces
from tests.support.disk import files_with


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        ('{"format": 1,', "not valid JSON"),
        ('{"format": 9}', "newer"),
        ('{"format": 1, "units": 3}', "Units"),
        ("[]", "not a"),
    ],
)
def test_a_damaged_profile_is_never_overwritten(tmp_path, content, reason):
    (tmp_path / "memory.json").write_text(content)
    with closing(Workspace(tmp_path)) as workspace, pytest.raises(CannotStart, match=reason):
        memory.update_profile(workspace, name="Ada")
    assert (tmp_path / "memory.json").read_text() == content


def test_an_edit_by_hand_is_picked_up(context):
    path = context.workspace.folder / "memory.json"
    assert context.profile.name == ""
    path.write_text(json.dumps({"format": 1, "name": "Ada"}), encoding="utf-8-sig")
    assert context.profile.name == "Ada"


def test_a_newer_or_damaged_database_is_left_alone(tmp_path):
    path = tmp_path / "lifeos.db"
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 99")
    for content, reason in [(path.read_bytes(), "newer LifeOS"), (b"not a database" * 99, "cannot be opened")]:
        path.write_bytes(content)
        with pytest.raises(CannotStart, match=reason):
            Workspace(tmp_path)
        assert path.read_bytes() == content


def test_a_migration_backs_up_first_and_a_failed_step_changes_nothing(tmp_path):
    db, backups = sqlite3.connect(":memory:", isolation_level=None), []
    for step, sql in enumerate(["CREATE TABLE a (x);", "CREATE TABLE b (x); nonsense;"], 1):
        (tmp_path / str(step)).mkdir()
        (tmp_path / str(step) / "step.sql").write_text(sql)
        if step == 1:
            migrate(db, backups.append, tmp_path)
    with pytest.raises(sqlite3.OperationalError):
        migrate(db, backups.append, tmp_path)
    assert backups == [1]
    assert db.execute("SELECT name, user_version FROM sqlite_master, pragma_user_version").fetchall() == [("a", 1)]


def test_work_begun_before_an_erase_cannot_write_after_it(context):
    with context.workspace.pinned(), ThreadPoolExecutor() as elsewhere:
        elsewhere.submit(context.workspace.erase).result()
        with pytest.raises(Conflict), context.workspace.write():
            pass


def test_erasing_leaves_no_bytes_behind(context):
    memory.update_profile(context.workspace, name="Quillfeather")
    with context.workspace.write() as db:
        queue.add(db, "embed", "Quillfeather", delay=99)
    workspaces.erase(context)
    assert not files_with(context.workspace.folder, b"Quillf")


def test_a_failing_job_backs_off_then_fails_and_can_be_retried(context, run_jobs, monkeypatch):
    monkeypatch.setitem(AREAS.jobs, "shaky", area.JobKind(lambda *_: 1 / 0, None))
    clock, waits = [1e9], []
    monkeypatch.setattr(queue.time, "time", lambda: clock[0])
    with context.workspace.write() as db:
        queue.add(db, "shaky")
    for _ in range(4):
        run_jobs()
        with context.workspace.read() as db:
            due = db.execute("SELECT run_at FROM jobs WHERE kind = 'shaky'").fetchone()[0]
        waits.append(due - clock[0])
        clock[0] = due
    assert (waits, jobs.pending(context)) == ([5, 10, 20, 0], 0)
    with context.workspace.write() as db:
        assert queue.retry(db, queue.failed(db)[0].id)
    assert jobs.pending(context) == 1
