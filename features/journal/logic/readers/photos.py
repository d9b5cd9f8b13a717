"""Turns a picture into what is stored: upright, reduced and with no metadata. It runs in the worker."""

import io
import zipfile
import zlib
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from PIL import Image, ImageCms

from core.errors import Problem, TooLarge
from core.files import Skipped, open_zip
from core.limits import MB, Limits
from core.pictures import DAMAGED, open_picture, shrunk, size_within, upright
from features.journal.logic.photo import Photo, ReducedPhoto, ZippedPhoto, origin_of

PICTURE_PIXELS, THUMBNAIL_PIXELS = 2_400_000, 270_000
PICTURE_QUALITY, THUMBNAIL_QUALITY = 80, 72
LONGEST_SIDE = 65_000  # what a JPEG can hold
NO_PICTURE = "This is not a picture that LifeOS can read. It takes JPEG, PNG, WebP and HEIC."


def read_photo(path: Path, limits: Limits) -> ReducedPhoto:
    data = path.read_bytes()
    return _decoded(data, origin_of(zlib.crc32(data), len(data)), "", limits)


def read_zipped(path: Path, wanted: Sequence[ZippedPhoto], limits: Limits) -> list[ReducedPhoto | Skipped]:
    """One result for each, in order."""
    results: list[ReducedPhoto | Skipped] = []
    with open_zip(path, limits) as archive:
        for each in wanted:
            try:
                results.append(_decoded(_unpacked(archive, each.member, limits), each.origin, each.caption, limits))
            except Problem as problem:
                results.append(Skipped(None, f"{each.member}: {problem}"))
    return results


def _unpacked(archive: zipfile.ZipFile, member: str, limits: Limits) -> bytes:
    if archive.getinfo(member).file_size > limits.photo_bytes:
        raise TooLarge(f"This is larger than the limit of {limits.photo_bytes / MB:g} MB.")
    try:
        return archive.read(member)
    except (zipfile.BadZipFile, zlib.error, EOFError):
        raise Problem(DAMAGED) from None


def _decoded(data: bytes, origin: str, caption: str, limits: Limits) -> ReducedPhoto:
    if (opened := open_picture(io.BytesIO(data), limits)) is None:
        raise Problem(NO_PICTURE)
    with opened:
        if max(opened.size) > LONGEST_SIDE:
            raise TooLarge(f"This picture is more than {LONGEST_SIDE:,} pixels long. Send a smaller copy.")
        opened.draft(None, size_within(opened, PICTURE_PIXELS))  # a JPEG decodes far quicker at half its size
        picture = _in_srgb(upright(opened, PICTURE_PIXELS), opened.info.get("icc_profile"))
    return reduced(picture, origin, caption)


def _in_srgb(picture: Image.Image, profile: bytes | None) -> Image.Image:
    """The colour profile goes with the other metadata, and without it a phone's wide colours would look dull."""
    if profile:
        with suppress(ImageCms.PyCMSError, OSError):
            theirs = ImageCms.ImageCmsProfile(io.BytesIO(profile))
            return ImageCms.profileToProfile(picture, theirs, ImageCms.createProfile("sRGB")) or picture
    return picture


def reduced(picture: Image.Image, origin: str, caption: str = "") -> ReducedPhoto:
    """Of an RGB picture that has its final size."""
    return ReducedPhoto(
        Photo(origin, picture.width, picture.height, caption),
        _jpeg(shrunk(picture, THUMBNAIL_PIXELS), THUMBNAIL_QUALITY),
        _jpeg(picture, PICTURE_QUALITY),
    )


def _jpeg(picture: Image.Image, quality: int) -> bytes:
    """From the pixels alone, since Pillow carries a comment over by itself."""
    bare = Image.frombytes("RGB", picture.size, picture.tobytes())
    bare.save(jpeg := io.BytesIO(), "JPEG", quality=quality, optimize=True)
    return jpeg.getvalue()
