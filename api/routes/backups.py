"""Backups, restore the full export, and rebuilding the vector index."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Depends, Response
from fastapi.responses import FileResponse

from api.common import CurrentLife, json_reply
from api.routes import journal, schedule, transactions
from api.uploads import Upload, upload
from panels import backups, indexing
from panels.export import export
from store.money.transactions import Filter

router = APIRouter()


def _scratch(life: CurrentLife) -> Iterator[Path]:
    with backups.scratch(life) as folder:
        yield folder


@router.get("/api/backups")
def list_backups(life: CurrentLife) -> Response:
    return json_reply({"backups": backups.stored(life), "daily_kept": life.limits.backups_kept})


@router.post("/api/backups")
def back_up(life: CurrentLife) -> Response:
    return json_reply(backups.back_up(life))


@router.delete("/api/backups")
def purge(life: CurrentLife) -> Response:
    return json_reply({"deleted": backups.purge(life)})


@router.get("/api/backups/{name}")
def download_backup(life: CurrentLife, name: str) -> Response:
    return FileResponse(backups.path_of(life, name), filename=name)


@router.delete("/api/backups/{name}", status_code=204)
def delete_backup(life: CurrentLife, name: str) -> None:
    backups.delete(life, name)


@router.post("/api/backups/{name}/restore")
def restore_stored(life: CurrentLife, name: str) -> Response:
    return json_reply({"before": backups.restore(life, backups.path_of(life, name))})


@router.post("/upload/backup")
def restore_upload(life: CurrentLife, file: Annotated[Upload, upload("backup_bytes")]) -> Response:
    return json_reply({"before": backups.restore(life, file.path)})


@router.get("/api/export")
def export_all(life: CurrentLife, folder: Annotated[Path, Depends(_scratch)]) -> Response:
    own_formats = {
        "transactions.csv": transactions.export_transactions(life, Filter()),
        "journal.zip": journal.export_journal(life),
        "calendar.ics": schedule.export_calendar(life),
    }
    target = folder / f"lifeos-export-{life.today}.zip"
    export(life, target, {name: bytes(response.body) for name, response in own_formats.items()})
    return FileResponse(target, filename=target.name)


@router.post("/api/index/rebuild")
def rebuild_index(life: CurrentLife) -> Response:
    return json_reply({"vectors": indexing.rebuild(life)})
