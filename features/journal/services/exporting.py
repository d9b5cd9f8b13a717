"""The journal as a zip of Markdown files and photos."""

from collections.abc import Iterator

from features.journal.logic.photo import Photo
from features.journal.sql import entries, lists, photos
from features.shared.context import Context


def as_zip(context: Context) -> Iterator[bytes]:
    """In pieces, since its photos may be more than memory holds."""
    from features.journal.logic.export import to_zip

    def picture(photo: Photo) -> bytes | None:
        with context.workspace.read() as db:
            return photos.jpeg(db, photo.id, "picture")

    with context.workspace.read() as db:
        items = lists.by_entry(db)
        origins = {identity.id: identity.origin for identity in entries.identities(db)}
        listed = [(entry, items.get(entry.id, []), origins.get(entry.id, "")) for entry in entries.everything(db)]
    return to_zip(listed, picture)
