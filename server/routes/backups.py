"""Backups, restore the full export, and rebuilding the vector index."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Depends, Response
from fastapi.responses import FileResponse

from features.shared.uploads import Upload, upload
from features.shared.web import CurrentContext, json_reply
from server import backups, indexing
from server.export import export

router = APIRouter()


def _scratch(context: CurrentContext) -> Iterator[Path]:
    with backups.scratch(context) as folder:
        yield folder


@router.get("/api/backups")
def list_backups(context: CurrentContext) -> Response:
    """The `backups`: `name`, `at`, `bytes`."""
    return json_reply({"backups": backups.stored(context), "daily_kept": context.limits.backups_kept})


@router.post("/api/backups")
def back_up(context: CurrentContext) -> Response:
    """Makes a backup."""
    return json_reply(backups.back_up(context))


@router.delete("/api/backups")
def purge(context: CurrentContext) -> Response:
    """Deletes every backup."""
    return json_reply({"deleted": backups.purge(context)})


@router.get("/api/backups/{name}")
def download_backup(context: CurrentContext, name: str) -> Response:
    """Downloads a backup."""
    return FileResponse(backups.path_of(context, name), filename=name)


@router.delete("/api/backups/{name}", status_code=204)
def delete_backup(context: CurrentContext, name: str) -> None:
    """Deletes a backup."""
    backups.delete(context, name)


@router.post("/api/backups/{name}/restore")
def restore_stored(context: CurrentContext, name: str) -> Response:
    """Restores a backup. `before` is the backup that undoes this."""
    return json_reply({"before": backups.restore(context, backups.path_of(context, name))})


@router.post("/upload/backup")
def restore_upload(context: CurrentContext, file: Annotated[Upload, upload("backup_bytes")]) -> Response:
    """The same for an uploaded backup."""
    return json_reply({"before": backups.restore(context, file.path)})


@router.get("/api/export")
def export_all(context: CurrentContext, folder: Annotated[Path, Depends(_scratch)]) -> Response:
    """A zip of everything, in open formats."""
    target = folder / f"lifeos-export-{context.today}.zip"
    export(context, target)
    return FileResponse(target, filename=target.name)


@router.post("/api/index/rebuild")
def rebuild_index(context: CurrentContext) -> Response:
    """Fills the vector index again from the database."""
    return json_reply({"vectors": indexing.rebuild(context)})
