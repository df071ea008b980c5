"""A logo or a name gives a shape that can be solved."""

import font_source_sans_pro
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont, ImageOps

from game.formats.picture.regions import parts_of
from game.maze.generate.build import build
from tests.formats.picture.painting import read


def floor_of(image):
    level, doubts, _ = read(image)
    assert (level.drawn, doubts) == (False, ())
    return np.frombuffer(level.floor(), bool).reshape(level.height, level.width)


@pytest.mark.parametrize(
    ("ink", "ground"), [("black", "white"), ("white", "black"), ("red", "navy"), ("white", 0)]
)
@pytest.mark.parametrize(
    "draw",
    [
        lambda pen, ink: pen.polygon([0, 0, 44, 0, 44, 76, 127, 76, 127, 127, 0, 127], ink),
        lambda pen, ink: pen.ellipse((0, 0, 127, 127), ink),
        lambda pen, ink: pen.rounded_rectangle((0, 0, 127, 127), 30, ink),
        lambda pen, ink: pen.polygon([64, 0, 127, 127, 0, 127], ink),
    ],
)
def test_a_tightly_cropped_logo_gives_its_own_shape(draw, ink, ground):
    image, wanted = Image.new("RGBA", (128, 128), ground), Image.new("L", (128, 128))
    draw(ImageDraw.Draw(image), ink)
    draw(ImageDraw.Draw(wanted), 255)
    floor = floor_of(image)
    wanted = np.asarray(wanted.resize(floor.shape[::-1])) > 127
    assert (floor == wanted).mean() > 0.93


@pytest.mark.parametrize("style", ["plain", "tight", "white"])
@pytest.mark.parametrize("face", ["SourceSansProLight", "SourceSansProBold"])
@pytest.mark.parametrize("name", ["MIA", "Zoë", "THEO", "Sam Lee", "Maximilian"])
def test_a_name_is_run_from_its_first_letter_to_its_last(name, face, style):
    font = ImageFont.truetype(font_source_sans_pro.font_files_ttf[face], 90)
    image = Image.new("L", (560, 150))
    ImageDraw.Draw(image).text((20, 10), name, 255, font)
    image = image.crop(image.getbbox()) if style == "tight" else image
    image = image if style == "white" else ImageOps.invert(image)
    floor, level = floor_of(image), read(image).level
    assert len(parts_of(floor).left) == 1
    assert 0.2 < floor.mean() < 0.65
    assert len(floor) >= 14
    assert (level.start[0], level.exits[0][0]) == (0, level.width - 1)
    assert build(level).route_steps >= level.width - 1


def test_parts_are_those_that_a_plain_flood_finds():
    mask = np.random.default_rng(1).random((30, 40)) > 0.45
    parts = parts_of(mask)
    for number in range(len(parts.left)):
        part = parts.painted(np.arange(len(parts.left)) == number, mask.shape)
        flooded = Image.fromarray(mask * np.uint8(255)).copy()
        ImageDraw.floodfill(flooded, tuple(np.argwhere(part)[0, ::-1]), 1)
        assert np.array_equal(np.asarray(flooded) == 1, part)
    assert parts.areas.sum() == mask.sum()
