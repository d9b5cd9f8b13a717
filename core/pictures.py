"""Opens a picture as people's phones and scanners save it. Import it in the worker only: its libraries are heavy."""

from pathlib import Path
from typing import IO

import numpy as np
import pi_heif
from PIL import Image, ImageOps, UnidentifiedImageError

from core.errors import Problem, TooLarge
from core.limits import Limits

FORMATS = ("JPEG", "PNG", "WEBP", "HEIF", "AVIF", "TIFF", "BMP", "GIF")
DAMAGED = "This picture is damaged or cut short. Send it again."

pi_heif.register_heif_opener()
Image.MAX_IMAGE_PIXELS = None  # `Limits.image_pixels` takes its place.


def open_picture(file: Path | IO[bytes], limits: Limits) -> Image.Image | None:
    """Reads only its header. None if the file is no picture."""
    try:
        opened = Image.open(file, formats=FORMATS)
    except UnidentifiedImageError:
        return None
    except (OSError, ValueError):
        raise Problem(DAMAGED) from None
    if opened.width * opened.height > limits.image_pixels:
        opened.close()
        raise TooLarge(f"This picture has more than {limits.image_pixels / 1e6:g} megapixels. Send a smaller copy.")
    return opened


def upright(opened: Image.Image, pixels: int) -> Image.Image:
    """In RGB, turned as its EXIF tag says, with no more than about so many pixels, and white where it was clear."""
    try:
        ImageOps.exif_transpose(opened, in_place=True)
    except (OSError, ValueError, EOFError, SyntaxError):
        raise Problem(DAMAGED) from None
    picture = opened
    if picture.mode.startswith("I"):
        picture = Image.fromarray((np.asarray(picture) >> 8).astype(np.uint8))
    picture = shrunk(picture.convert("RGBA" if picture.has_transparency_data else "RGB"), pixels)
    if picture.mode == "RGBA":
        picture = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture).convert("RGB")
    return picture


def size_within(picture: Image.Image, pixels: int) -> tuple[int, int]:
    """A picture that is only a little too large keeps its size."""
    scale = (pixels / (picture.width * picture.height)) ** 0.5
    if scale >= 0.95:
        return picture.size
    return max(1, round(picture.width * scale)), max(1, round(picture.height * scale))


def shrunk(picture: Image.Image, pixels: int) -> Image.Image:
    size = size_within(picture, pixels)
    return picture if size == picture.size else picture.resize(size, Image.Resampling.BICUBIC, reducing_gap=2)
