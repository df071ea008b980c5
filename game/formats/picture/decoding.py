"""The bytes of a picture file as upright pixels."""

import struct
import warnings
from io import BytesIO
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageOps

from game.errors import MazerunError
from game.formats.picture.regions import grown
from game.language import tr

MOST_PIXELS = 30_000_000
_KINDS = ("PNG", "JPEG", "GIF", "BMP", "WEBP")
_DAMAGE = (OSError, ValueError, SyntaxError, EOFError, struct.error)

# Pillow warns of sizes that are refused here anyway, and of a camera's damaged notes.
warnings.filterwarnings("ignore", module=r"PIL\.")


class Decoded(NamedTuple):
    """This is a picture in RGB. If parts were clear, `backing` is the grey that now fills them."""

    image: Image.Image
    backing: int | None = None


def decode_picture(data: bytes) -> Decoded:
    """Returns the picture as a viewer shows it. Its size is checked before it is unpacked."""
    too_large = MazerunError(tr("it has over 30 million pixels; make it smaller"))
    try:
        image: Image.Image = Image.open(BytesIO(data), formats=_KINDS)
        if image.width * image.height > MOST_PIXELS:
            raise too_large
        ImageOps.exif_transpose(image, in_place=True)
        return _flattened(image)
    except Image.DecompressionBombError:
        raise too_large from None
    except _DAMAGE:
        why = tr("it is damaged, or is not a PNG, JPEG, GIF, BMP or WebP picture")
        raise MazerunError(why) from None


def _flattened(image: Image.Image) -> Decoded:
    """White goes behind what is clear, or black if what borders on it is itself light."""
    if image.mode.startswith("I"):
        # Converting 16 bits to 8 would cut them off, not scale them.
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if not image.has_transparency_data:
        return Decoded(image.convert("RGB"))
    image = image.convert("RGBA")
    clear = np.asarray(image.getchannel("A")) < 128
    greys = np.asarray(image.convert("L"))[grown(clear) & ~clear]
    cut_out = bool(clear.mean() > 0.03 and greys.size)
    backing = 0 if cut_out and np.median(greys) > 190 else 255
    paper = Image.new("RGB", image.size, (backing,) * 3)
    paper.paste(image, mask=image)
    return Decoded(paper, backing if cut_out else None)
