"""Everything in a workspace, as one zip of open formats."""

import sqlite3
import zipfile
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import memory
from core.db.export import write_tables
from features.shared.context import Context
from server import backups


def _add(archive: zipfile.ZipFile, name: str, content: bytes | Iterator[bytes]) -> None:
    if isinstance(content, bytes):
        archive.writestr(name, content)
    else:
        with archive.open(name, "w", force_zip64=True) as file:
            file.writelines(content)


def export(context: Context, target: Path) -> None:
    with (
        backups.scratch(context) as folder,
        zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
    ):
        database, profile = backups.snapshot(context, folder)
        archive.writestr(memory.FILE, profile)
        for area in context.machine.areas.listed:
            for name, write in area.exports.items():
                _add(archive, name, write(context))
        with closing(sqlite3.connect(database)) as db:
            write_tables(db, archive)
