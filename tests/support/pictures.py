"""Pictures as a phone saves them."""

import io
from functools import cache

from PIL import ExifTags, Image, ImageCms

SECRET = b"Quorndon Lane"
RED, BLUE = (220, 30, 30), (30, 30, 220)


@cache
def photo(kind="JPEG", size=(120, 80), colour=RED, **options):
    """Its left half has the colour, and the right is blue. It lies on its side, and knows where it was taken."""
    if kind == "HEIF":
        import pillow_heif

        pillow_heif.register_heif_opener()
    picture = Image.new("RGB", size, BLUE)
    picture.paste(colour, (0, 0, size[0] // 2, size[1]))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.ImageDescription] = 6, SECRET.decode()
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSLatitudeRef: "N", ExifTags.GPS.GPSLatitude: (52.0, 44.0, 40.0)}
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    options = {
        "exif": exif.tobytes(),
        "comment": SECRET,
        "xmp": b"<x>%b</x>" % SECRET,
        "icc_profile": profile,
    } | options
    picture.save(saved := io.BytesIO(), kind, **options)
    return saved.getvalue()


def opened(jpeg):
    return Image.open(io.BytesIO(jpeg))


def is_near(pixel, colour):
    return all(abs(one - other) < 25 for one, other in zip(pixel, colour, strict=True))
