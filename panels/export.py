"""Everything in a workspace, as one zip of open formats."""

import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import memory
from panels import backups
from panels.life import Life
from store.export import write_tables


def export(life: Life, target: Path, files: dict[str, bytes]) -> None:
    """`files` are the panels' own exports, in the formats that other apps import."""
    with (
        backups.scratch(life) as folder,
        zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
    ):
        database, profile = backups.snapshot(life, folder)
        archive.writestr(memory.FILE, profile)
        for name, content in files.items():
            archive.writestr(name, content)
        with closing(sqlite3.connect(database)) as db:
            write_tables(db, archive)
