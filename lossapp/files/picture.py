"""A text scene's picture, which is stored in the lecture."""

import io
from pathlib import Path
from typing import TYPE_CHECKING

from lossapp.i18n import _

if TYPE_CHECKING:
    from PIL.Image import Image

SUFFIXES = ".png", ".jpg", ".jpeg", ".gif"
LARGEST_FILE, MOST_PIXELS = 30 * 10**6, 50 * 10**6
SIZE = 1920, 1080  # it is shrunk to fit in this
LARGEST_STORED = 3 * 10**6


class PictureError(ValueError):
    """The message names the cause."""


def read_picture(path: Path) -> bytes:
    """Only its pixels are kept: a photograph also holds where it was taken, and by whom."""
    from PIL import Image, ImageOps

    try:
        with path.open("rb") as file:
            content = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise PictureError(
            _("It cannot be read: {strerror}.").format(strerror=error.strerror)
        ) from error
    if len(content) > LARGEST_FILE:
        raise PictureError(_("A picture's file may take 30 MB at most."))
    source = ImageOps.exif_transpose(_opened(content, MOST_PIXELS)).convert("RGBA")
    source.thumbnail(SIZE)
    picture = Image.new("RGB", source.size, "white")
    picture.paste(source, mask=source)
    lossless = _saved(picture, "PNG")
    return lossless if len(lossless) <= LARGEST_STORED / 3 else _saved(picture, "JPEG")


def stored_picture(content: bytes) -> "Image":
    if len(content) > LARGEST_STORED:
        raise PictureError(_("A stored picture may take 3 MB at most."))
    return _opened(content, SIZE[0] * SIZE[1]).convert("RGB")


def _opened(content: bytes, most_pixels: int) -> "Image":
    from PIL import Image

    too_large = PictureError(
        _("A picture may have {count:.0f} million pixels at most.").format(count=most_pixels / 1e6)
    )
    try:
        picture = Image.open(io.BytesIO(content), formats=("PNG", "JPEG", "GIF"))
        if picture.width * picture.height <= most_pixels:
            picture.load()
            return picture
    except Image.DecompressionBombError as error:
        raise too_large from error
    except (OSError, ValueError, SyntaxError) as error:  # Pillow calls a broken PNG a SyntaxError
        raise PictureError(_("The picture is damaged, or is not a PNG, JPEG or GIF.")) from error
    raise too_large


def _saved(picture: "Image", kind: str) -> bytes:
    content = io.BytesIO()
    picture.save(content, kind, quality=85)
    return content.getvalue()
