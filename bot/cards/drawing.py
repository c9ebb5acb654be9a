"""What the pictures share. Pillow is imported with this, so import it only to draw."""

import unicodedata
from functools import cache
from io import BytesIO

from PIL import Image, ImageFont

from rules.core.text import plain

# Each picture brings its own background, so that it reads the same on light and dark themes.
PAPER, INK, FAINT = "#f7f4ec", "#1d2126", "#5c636b"


@cache
def font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


def drawable(text: str) -> str:
    """Pillow's own font has little but ASCII. The message beside a picture has every name as it is spelt."""
    letters = (letter for letter in unicodedata.normalize("NFKD", plain(text)) if not unicodedata.combining(letter))
    return "".join(letter if letter.isascii() else "?" for letter in letters)


def encoded(image: Image.Image, *, is_photo: bool = False) -> bytes:
    file = BytesIO()
    image.save(file, "JPEG" if is_photo else "PNG", quality=88, compress_level=1)
    return file.getvalue()
