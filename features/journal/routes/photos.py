"""Photos: those of entries, and those that wait in the composer."""

from typing import Annotated

from fastapi import APIRouter, Path, Response

from core.errors import NotFound
from features.journal.services import photos
from features.journal.sql import photos as stored
from features.shared.uploads import Upload, upload
from features.shared.web import CurrentContext, json_reply

router = APIRouter()
PhotoFile = Annotated[Upload, upload("photo_bytes")]
RowId = Annotated[int, Path(ge=1, lt=2**63)]


def _jpeg(content: bytes | None) -> Response:
    if content is None:
        raise NotFound(photos.NO_PHOTO)
    return Response(content, media_type="image/jpeg")


@router.post("/upload/entries/{entry_id}/photos")
def add_photo(context: CurrentContext, entry_id: RowId, file: PhotoFile) -> Response:
    """Adds a photo to an entry, and returns `photos`."""
    return json_reply({"photos": photos.add(context, entry_id, file.path, file.cancel)})


@router.get("/api/photos/{photo_id}/{size}")
def read_photo(context: CurrentContext, photo_id: RowId, size: stored.PhotoSize) -> Response:
    """A photo as a JPEG."""
    with context.workspace.read() as db:
        return _jpeg(stored.jpeg(db, photo_id, size))


@router.delete("/api/photos/{photo_id}", status_code=204)
def delete_photo(context: CurrentContext, photo_id: RowId) -> None:
    """Deletes a photo."""
    photos.delete(context, photo_id)


@router.post("/upload/drafts/photos")
def add_draft_photo(context: CurrentContext, file: PhotoFile) -> Response:
    """Holds a photo for the next entry, and returns `photos`."""
    return json_reply({"photos": photos.add_to_draft(context, file.path, file.cancel)})


@router.get("/api/drafts/photos")
def list_draft_photos(context: CurrentContext) -> Response:
    """The `photos` that are held."""
    with context.workspace.read() as db:
        return json_reply({"photos": stored.in_draft(db)})


@router.get("/api/drafts/photos/{photo_id}/thumbnail")
def read_draft_photo(context: CurrentContext, photo_id: RowId) -> Response:
    """A held photo as a small JPEG."""
    with context.workspace.read() as db:
        return _jpeg(stored.draft_thumbnail(db, photo_id))


@router.delete("/api/drafts/photos/{photo_id}", status_code=204)
def delete_draft_photo(context: CurrentContext, photo_id: RowId) -> None:
    """Drops a held photo."""
    photos.drop_from_draft(context, photo_id)
