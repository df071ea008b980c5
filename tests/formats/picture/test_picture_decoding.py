"""From bytes to pixels."""

import random
import struct
import zlib

import numpy as np
import pytest
from PIL import Image, ImageFile, ImageOps

from game.errors import MazerunError
from game.formats.picture.decoding import decode_picture
from tests.formats.picture.painting import expected, painted, read, saved, walls_and_ends
from tests.mazes import coded

pytestmark = pytest.mark.filterwarnings("ignore:::PIL.Image", "ignore:::PIL.TiffImagePlugin")
MAZE, GAPS = coded("9x7:pear"), [(4, 0), (5, 6)]
KINDS = ["PNG", "JPEG", "GIF", "BMP", "WEBP"]


def claiming(kind, side):
    """A tiny file that says that it is a square of this side."""
    data = bytearray(saved(Image.new("RGB", (8, 8)), kind))
    if kind == "PNG":
        data[16:24] = struct.pack(">II", side, side)
        data[29:33] = zlib.crc32(data[12:29]).to_bytes(4)
    else:
        at, form = {
            "JPEG": (data.find(b"\xff\xc0") + 5, ">HH"),
            "GIF": (6, "<HH"),
            "BMP": (18, "<II"),
            "WEBP": (26, "<HH"),
        }[kind]
        struct.pack_into(form, data, at, side, side)
    return bytes(data)


@pytest.mark.parametrize("side", [5478, 10_000, 16_000])
@pytest.mark.parametrize("kind", KINDS)
def test_too_many_pixels_are_refused_before_any_is_decoded(kind, side, monkeypatch):
    data = claiming(kind, side)
    monkeypatch.setattr(ImageFile.ImageFile, "load", lambda _: pytest.fail("it was decoded"))
    with pytest.raises(MazerunError, match="over 30 million pixels"):
        decode_picture(data)


@pytest.mark.parametrize("kind", KINDS)
def test_a_damaged_file_is_read_or_refused_in_words(kind):
    chance, exif = random.Random(kind), Image.Exif()
    exif[0x0112] = 6
    whole = saved(painted(MAZE, GAPS, 1, 5, 2), kind, exif=exif)
    with pytest.raises(MazerunError, match="damaged"):
        decode_picture(whole[: len(whole) // 2])
    for _ in range(150):
        data = bytearray(whole)
        data[chance.randrange(120)] = chance.randrange(256)
        try:
            assert decode_picture(bytes(data)).image.mode == "RGB"
        except MazerunError as error:
            assert "damaged" in str(error) or "30 million" in str(error)


def test_other_kinds_are_not_decoded():
    with pytest.raises(MazerunError, match="not a PNG, JPEG"):
        decode_picture(saved(painted(MAZE), "TIFF"))


@pytest.mark.parametrize(
    ("orientation", "turn"),
    [(2, "FLIP_LEFT_RIGHT"), (3, "ROTATE_180"), (6, "ROTATE_90"), (8, "ROTATE_270")],
)
def test_a_phone_s_turn_is_undone(orientation, turn):
    exif = Image.Exif()
    exif[0x0112] = orientation
    data = saved(painted(MAZE, GAPS).transpose(Image.Transpose[turn]), "JPEG", exif=exif)
    assert walls_and_ends(read(data).level) == expected(MAZE, *GAPS)


def clear(image, colour):
    lines = Image.new("RGBA", image.size, colour)
    lines.putalpha(ImageOps.invert(image.convert("L")))
    return lines


@pytest.mark.parametrize(
    "save",
    [
        lambda image: saved(image.convert("1"), "BMP"),
        lambda image: saved(image.convert("P"), "GIF"),
        lambda image: saved(image.convert("CMYK"), "JPEG"),
        lambda image: saved(Image.fromarray(np.asarray(image, np.uint16)[..., 0] * 200 + 999)),
        lambda image: saved(clear(image, "black").convert("LA")),
        lambda image: saved(clear(image, "white"), "WEBP"),
    ],
)
def test_every_way_to_store_colour_gives_the_same_maze(save):
    level, doubts, _ = read(save(painted(MAZE, GAPS)))
    assert (walls_and_ends(level), doubts) == (expected(MAZE, *GAPS), ())
