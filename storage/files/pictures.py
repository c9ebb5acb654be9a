"""A map's background, from whatever picture was uploaded."""

from io import BytesIO

from rules.core import limits
from rules.core.refusal import Refusal

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
_LONGEST_SIDE = 1_600


def as_jpeg(data: bytes) -> bytes:
    """No larger than a map is drawn. Its size is checked before any of it is decoded."""
    from PIL import Image, ImageOps

    try:
        with Image.open(BytesIO(data), formats=_FORMATS) as image:
            limits.PICTURE.check(image.width * image.height / 1e6)
            image.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
            upright = ImageOps.exif_transpose(image).convert("RGBA")
    except Image.DecompressionBombError:
        raise limits.PICTURE.refusal() from None
    except (OSError, ValueError, SyntaxError) as error:
        raise Refusal("That file is not a picture that can be read. Upload a PNG, JPEG, WebP or GIF.") from error
    file = BytesIO()
    Image.alpha_composite(Image.new("RGBA", upright.size, "white"), upright).convert("RGB").save(
        file, "JPEG", quality=85
    )
    return file.getvalue()
