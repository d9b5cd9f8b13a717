"""A photo of an entry, on its way in and as it is stored."""

from dataclasses import dataclass

MAX_CAPTION_CHARS = 200


@dataclass(frozen=True)
class Photo:
    origin: str
    """Stands for the file that it was made from, so that no entry gets that file twice."""
    width: int
    height: int
    caption: str = ""
    id: int = 0


@dataclass(frozen=True)
class ReducedPhoto:
    """Both sizes are JPEGs that hold nothing but pixels."""

    photo: Photo
    thumbnail: bytes
    picture: bytes


@dataclass(frozen=True)
class ZippedPhoto:
    """One that an upload holds, and that is not decoded yet."""

    member: str
    origin: str
    caption: str = ""


def origin_of(crc: int, size: int) -> str:
    """A zip lists both for each member, so a photo that is here already is known without being unpacked."""
    return f"{crc:08x}{size:08x}"


def thumbnail_path(photo_id: int) -> str:
    return f"/api/photos/{photo_id}/thumbnail"
