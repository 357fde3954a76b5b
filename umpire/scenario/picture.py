"""The umpire's own map, made small enough to keep with the campaign."""

import io
import warnings

from PIL import Image, ImageOps

from umpire.game.scenario import Picture
from umpire.game.words import Refusal

MOST_PIXELS = 80_000_000  # an A3 sheet scanned at 600 dpi has 70 million
LONGEST_SIDE = 2400  # as it is kept


def read_picture(raw: bytes) -> Picture:
    too_large = Refusal(f"A picture may have at most {MOST_PIXELS // 10**6} million pixels. Scale it down.")
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(raw), formats=("PNG", "JPEG")) as image:
            if image.width * image.height > MOST_PIXELS:
                raise too_large
            # A photograph's points are read off it the way up that a viewer shows it.
            ImageOps.exif_transpose(image, in_place=True)
            return Picture(_as_jpeg(image), float(image.width), float(image.height))
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, SyntaxError, ValueError):
        raise Refusal("This is not a whole PNG or JPEG picture. Save it again as one of those.") from None


def _as_jpeg(image: Image.Image) -> bytes:
    if image.mode.startswith("I"):  # a scanner's 16-bit grey, which converting would clip to white
        image = image.point(lambda level: level / 256).convert("L")
    small = image.convert("RGBA")
    small.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    paper = Image.new("RGB", small.size, "white")
    paper.paste(small, mask=small)
    kept = io.BytesIO()
    paper.save(kept, "JPEG", quality=82)
    return kept.getvalue()
