"""Everything in a workspace, as one zip of open formats."""

import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import memory
from panels import backups
from panels.life import Life
from store.export import write_tables


def export(life: Life, target: Path) -> None:
    with (
        backups.scratch(life) as folder,
        zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
    ):
        database, profile = backups.snapshot(life, folder)
        archive.writestr(memory.FILE, profile)
        with closing(sqlite3.connect(database)) as db:
            write_tables(db, archive)
