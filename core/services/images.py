"""Pictures from outside, checked and made small before anything keeps or draws them."""

from io import BytesIO

from PIL import Image

from core.services.http import Unacceptable

MAX_BYTES = 2 * 2**20
MAX_PIXELS = 3_000_000

_FORMATS = "JPEG", "PNG", "GIF", "WEBP"
_BEHIND_TRANSPARENCY = "#d8d8dc"  # Wikipedia's logos are made for a light page


def as_small_jpeg(data: bytes, largest: tuple[int, int]) -> bytes:
    try:
        with Image.open(BytesIO(data), formats=_FORMATS) as image:
            if image.width * image.height > MAX_PIXELS:
                raise Unacceptable(f"The picture has more than {MAX_PIXELS:,} pixels.")
            small = image.convert("RGBA")
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError) as error:
        raise Unacceptable("That is not a picture.") from error
    small.thumbnail(largest)
    flat, file = Image.new("RGB", small.size, _BEHIND_TRANSPARENCY), BytesIO()
    flat.paste(small, mask=small)
    flat.save(file, "JPEG", quality=88)
    return file.getvalue()
