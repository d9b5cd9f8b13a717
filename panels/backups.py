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
from common.errors import Conflict, Forbidden, NotFound, Problem
from features.profile import Profile
from panels import hooks
from panels.life import Life
from store import backups
from store.export import is_empty
from store.workspace import DATABASE

Kind = Literal["manual", "daily", "before-restore"]


@dataclass(frozen=True)
class Backup:
    name: str
    at: datetime
    bytes: int


def _folder(life: Life) -> Path:
    return life.workspace.folder / "backups"


def _purges(life: Life) -> tuple[int, ...]:
    return life.workspace.revision("purged backups")


@contextmanager
def scratch(life: Life) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(dir=life.workspace.scratch, ignore_cleanup_errors=True) as folder:
        yield Path(folder)


def snapshot(life: Life, folder: Path) -> tuple[Path, str]:
    """The database and the profile as they were at one moment."""
    with life.workspace.exclusive():
        backups.copy_database(life.workspace, folder / DATABASE)
        file = life.workspace.folder / memory.FILE
        profile = life.profile  # a damaged file stops here, before it can push good backups out
        return folder / DATABASE, (
            file.read_text("utf-8-sig")
            if file.exists()
            else json.dumps({"format": memory.FORMAT, **profile.model_dump(mode="json")})
        )


def stored(life: Life) -> list[Backup]:
    """Newest first."""
    files = [(path.name, path.stat()) for path in _folder(life).glob("*.*") if path.suffix in (".zip", ".db")]
    files.sort(key=lambda file: (file[1].st_mtime_ns, file[0]), reverse=True)
    return [
        Backup(name, life.local(datetime.fromtimestamp(int(found.st_mtime), UTC)), found.st_size)
        for name, found in files
    ]


def path_of(life: Life, name: str) -> Path:
    if name not in {backup.name for backup in stored(life)}:
        raise NotFound("There is no such backup.")
    return _folder(life) / name


def back_up(life: Life, kind: Kind = "manual") -> Backup:
    _refuse_in_demo(life)
    purges = _purges(life)
    with scratch(life) as folder:
        backups.pack(*snapshot(life, folder), packed := folder / "backup.zip")
        with packed.open("r+b") as file:
            os.fsync(file.fileno())
        with life.workspace.exclusive():
            if purges != _purges(life):
                raise Conflict("The data or its backups were erased meanwhile. Back up again.")
            _folder(life).mkdir(mode=0o700, exist_ok=True)
            stem = f"lifeos-{life.now:%Y-%m-%d-%H%M%S}"
            names = (_folder(life) / f"{stem}{f'-{n}' if n > 1 else ''}-{kind}.zip" for n in count(1))
            target = packed.replace(next(name for name in names if not name.exists()))
            if kind != "manual":
                same_kind = [backup for backup in stored(life) if backup.name.endswith(f"-{kind}.zip")]
                for old in same_kind[life.limits.backups_kept :]:
                    (_folder(life) / old.name).unlink()
    life.workspace.changed("backups")
    return next(backup for backup in stored(life) if backup.name == target.name)


def daily(life: Life) -> None:
    """Once a day, so that a purge is not followed at once by a new copy."""

    def once() -> None:
        with life.workspace.read() as db:
            unused = is_empty(db) and not (life.workspace.folder / memory.FILE).exists()
        if not unused and not any(_folder(life).glob(f"lifeos-{life.today}-*-daily.zip")):
            back_up(life, "daily")

    life.workspace.cached("daily backup", [], once, life.today)


def delete(life: Life, name: str) -> None:
    path_of(life, name).unlink()
    life.workspace.changed("backups")


def purge(life: Life) -> int:
    """Delete every backup, since each still holds what has been forgotten since. Returns how many."""
    with life.workspace.exclusive():
        deleted = len(stored(life))
        if _folder(life).exists():
            shutil.rmtree(_folder(life))
        life.workspace.changed("backups", "purged backups")
    return deleted


def profile_in(data: bytes | None) -> Profile | None:
    try:
        return None if data is None else memory.parse_profile(data)
    except Problem as problem:
        raise Problem(f"The backup's profile cannot be read, so nothing was changed: {problem}.") from None


def restore(life: Life, backup: Path) -> Backup:
    """Replace the workspace's data. Returns the backup of what it held before."""
    _refuse_in_demo(life)
    with scratch(life) as folder, life.workspace.pinned():
        profile = profile_in(life.machine.workers.run(backups.unpack, backup, folder / DATABASE, life.limits))
        with life.workspace.exclusive(), closing(sqlite3.connect(folder / DATABASE, isolation_level=None)) as source:
            before = back_up(life, "before-restore")
            previous = life.profile
            memory.save_profile(life.workspace, profile or previous)
            try:
                life.workspace.replace_database(source)
            except sqlite3.Error:
                memory.save_profile(life.workspace, previous)
                raise
    life.machine.engine.forget(life.workspace.id)
    hooks.opened.run(life)
    return before


def _refuse_in_demo(life: Life) -> None:
    if life.machine.settings.demo:
        raise Forbidden("The demo keeps no backups. Export your data instead.")
