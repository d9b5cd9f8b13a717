"""Backs a workspace up into its `backups` folder, and restores it."""

import json
import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from typing import Literal

import memory
from core.db import backups
from core.db.export import is_empty
from core.db.workspace import DATABASE
from core.errors import Conflict, Forbidden, NotFound, Problem
from core.profile import Profile
from core.subjects import CoreSubject
from features.shared.context import Context
from server import workspaces

BackupKind = Literal["manual", "daily", "before-restore"]


@dataclass(frozen=True)
class Backup:
    name: str
    at: datetime
    bytes: int


def _folder(context: Context) -> Path:
    return context.workspace.folder / "backups"


def _purges(context: Context) -> tuple[int, ...]:
    return context.workspace.revision(CoreSubject.PURGED_BACKUPS)


@contextmanager
def scratch(context: Context) -> Iterator[Path]:
    """A folder for files on their way in or out. An erase takes it away, and the work in it ends in a `Conflict`."""
    contents = context.workspace.revision()
    try:
        with tempfile.TemporaryDirectory(dir=context.workspace.scratch, ignore_cleanup_errors=True) as folder:
            yield Path(folder)
    except (OSError, sqlite3.Error):
        with context.workspace.exclusive():  # waits for an erase that is under way
            if contents != context.workspace.revision():
                raise Conflict("The data was erased or replaced while this was running.") from None
        raise


def snapshot(context: Context, folder: Path) -> tuple[Path, str]:
    """The database and the profile as they were at one moment."""
    with context.workspace.exclusive():
        backups.copy_database(context.workspace, folder / DATABASE)
        file = context.workspace.folder / memory.FILE
        profile = context.profile  # a damaged file stops here, before it can push good backups out
        return folder / DATABASE, (
            file.read_text("utf-8-sig")
            if file.exists()
            else json.dumps({"format": memory.FORMAT, **profile.model_dump(mode="json")})
        )


def stored(context: Context) -> list[Backup]:
    """Newest first."""
    files = [(path.name, path.stat()) for path in _folder(context).glob("*.*") if path.suffix in (".zip", ".db")]
    files.sort(key=lambda file: (file[1].st_mtime_ns, file[0]), reverse=True)
    return [
        Backup(name, context.local(datetime.fromtimestamp(int(found.st_mtime), UTC)), found.st_size)
        for name, found in files
    ]


def path_of(context: Context, name: str) -> Path:
    if name not in {backup.name for backup in stored(context)}:
        raise NotFound("There is no such backup.")
    return _folder(context) / name


def back_up(context: Context, kind: BackupKind = "manual") -> Backup:
    _refuse_in_demo(context)
    purges = _purges(context)
    with scratch(context) as folder:
        backups.pack(*snapshot(context, folder), packed := folder / "backup.zip")
        with packed.open("r+b") as file:
            os.fsync(file.fileno())
        with context.workspace.exclusive():
            if purges != _purges(context):
                raise Conflict("The data or its backups were erased meanwhile. Back up again.")
            _folder(context).mkdir(mode=0o700, exist_ok=True)
            stem = f"lifeos-{context.now:%Y-%m-%d-%H%M%S}"
            names = (_folder(context) / f"{stem}{f'-{n}' if n > 1 else ''}-{kind}.zip" for n in count(1))
            target = packed.replace(next(name for name in names if not name.exists()))
            if kind != "manual":
                same_kind = [backup for backup in stored(context) if backup.name.endswith(f"-{kind}.zip")]
                for old in same_kind[context.limits.backups_kept :]:
                    (_folder(context) / old.name).unlink()
            made = next(backup for backup in stored(context) if backup.name == target.name)
    context.workspace.changed(CoreSubject.BACKUPS)
    return made


def daily(context: Context) -> None:
    """Once a day, so that a purge is not followed at once by a new copy."""

    def once() -> None:
        with context.workspace.read() as db:
            unused = is_empty(db) and not (context.workspace.folder / memory.FILE).exists()
        if not unused and not any(_folder(context).glob(f"lifeos-{context.today}-*-daily.zip")):
            back_up(context, "daily")

    purges = _purges(context)
    try:
        with context.workspace.pinned():
            context.workspace.cached("daily backup", [], once, context.today)
    except Conflict:
        if purges == _purges(context):  # giving way to an erase or a purge is no failure
            raise


def delete(context: Context, name: str) -> None:
    path_of(context, name).unlink()
    context.workspace.changed(CoreSubject.BACKUPS)


def purge(context: Context) -> int:
    """Delete every backup, since each still holds what has been forgotten since. Returns how many."""
    with context.workspace.exclusive():
        deleted = len(stored(context))
        if _folder(context).exists():
            shutil.rmtree(_folder(context))
        context.workspace.changed(CoreSubject.BACKUPS, CoreSubject.PURGED_BACKUPS)
    return deleted


def profile_in(data: bytes | None) -> Profile | None:
    try:
        return None if data is None else memory.parse_profile(data)
    except Problem as problem:
        raise Problem(f"The backup's profile cannot be read, so nothing was changed: {problem}.") from None


def restore(context: Context, backup: Path) -> Backup:
    """Replace the workspace's data. Returns the backup of what it held before."""
    _refuse_in_demo(context)
    with scratch(context) as folder, context.workspace.pinned():
        profile = profile_in(context.machine.workers.run(backups.unpack, backup, folder / DATABASE, context.limits))
        with context.workspace.exclusive(), closing(sqlite3.connect(folder / DATABASE, isolation_level=None)) as source:
            before = back_up(context, "before-restore")
            context.workspace.replace(source, {memory.FILE: memory.file_of(profile)} if profile else {})
    workspaces.start_afresh(context)
    return before


def _refuse_in_demo(context: Context) -> None:
    if context.machine.settings.demo:
        raise Forbidden("The demo keeps no backups. Export your data instead.")
