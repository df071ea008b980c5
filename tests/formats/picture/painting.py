"""Mazes painted as other programs and cameras would, and what reading them should give."""

import random
from io import BytesIO

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from game.formats.picture.reader import PictureReader
from game.maze.grid import DOWN, RIGHT, SOLID
from tests.mazes import coded

COLOURS = [
    ("black", "white"),
    ("#2255dd", "white"),
    ("white", "#14141e"),
    ("#777777", "white"),
    ("#203080", "#fff4d0"),
    ("#ffe040", "#102050"),
    ("#b02020", "white"),
    ("#207030", "#e8f4ff"),
]


def saved(image, kind="PNG", **options):
    image.save(file := BytesIO(), kind, **options)
    return file.getvalue()


def read(picture):
    reader = PictureReader(picture if isinstance(picture, bytes) else saved(picture), "A", "s")
    return likeliest(reader)


def likeliest(reader):
    return reader.walls() if reader.has_walls else reader.shape()


def scaled(image, factor, how=Image.Resampling.BICUBIC):
    return image.resize((round(image.width * factor), round(image.height * factor)), how)


def walls_of(maze, gaps=()):
    """Rows in which posts and cells take turns. A gap is a cell on the maze's edge."""
    walls = np.ones((2 * maze.height + 1, 2 * maze.width + 1), bool)
    cells = np.frombuffer(maze.cells, np.uint8).reshape(maze.height, maze.width)
    walls[1::2, 1::2] = False
    walls[1::2, 2::2], walls[2::2, 1::2] = cells & RIGHT == 0, cells & DOWN == 0
    for x, y in gaps:
        if y in (0, maze.height - 1):
            walls[-1 if y else 0, 2 * x + 1] = False
        else:
            walls[2 * y + 1, -1 if x else 0] = False
    return walls


def painted(maze, gaps=(), wall=3, cell=21, margin=20, colours=COLOURS[0], dots=(), caption=""):
    """`dots` are pairs of a cell and a colour."""
    walls = walls_of(maze, gaps)
    for axis, count in enumerate(walls.shape):
        walls = walls.repeat(np.resize([wall, cell], count), axis)
    height, width = walls.shape
    size = width + 2 * margin, height + 2 * margin + (40 if caption else 0)
    image = Image.new("RGB", size, colours[1])
    image.paste(colours[0], (margin, margin), Image.fromarray(walls))
    pen = ImageDraw.Draw(image)
    for point, colour in dots:
        middle = [margin + wall + at * (wall + cell) + (cell - 1) / 2 for at in point]
        pen.circle(middle, 0.3 * cell, colour)
    ink = "white" if colours[1] in ("#14141e", "#102050") else "black"
    pen.text((size[0] / 2, size[1] - 10), caption, ink, ImageFont.load_default(20), "ms")
    return image


def smudged_maze():
    """The file of a maze in which half the wall below [0, 0] is rubbed out."""
    image = painted(coded("10x10:apple"), [(4, 0), (5, 9)])
    image.paste("white", (23, 44, 34, 47))
    return saved(image)


def random_picture(seed, least_pitch=8, least_quality=40):
    """A maze, its ends, and a file that shows them in some mixture of styles."""
    chance = random.Random(seed)
    width, height = chance.randint(4, 30), chance.randint(4, 30)
    maze = coded(f"{width}x{height}{chance.choice(['', '', 'r3'])}:{seed}")
    ends = (chance.randrange(width), 0), (chance.randrange(width), height - 1)
    if chance.random() < 0.4:
        ends = tuple(zip((0, width - 1), chance.sample(range(1, height - 1), 2), strict=True))
        ends = tuple(sorted(ends, key=lambda point: point[::-1]))
    gaps, dots, cell = ends, (), chance.randint(8, 40)
    wall = chance.randint(1, cell // 2)
    if chance.random() < 0.35:
        cells = chance.sample(range(width * height), 2)
        ends, gaps = tuple(map(maze.point, cells)), chance.choice([gaps, ()])
        greens, reds = ["green", "lime", "#22b14c"], ["red", "#ed1c24", "#c00000"]
        dots = zip(ends, (chance.choice(greens), chance.choice(reds)), strict=True)
    caption = chance.choice(["", "", "Find your way out!", "Maze 11 - Level IIII"])
    margin = chance.choice([0, 5, 20, 60])
    image = painted(maze, gaps, wall, cell, margin, chance.choice(COLOURS), dots, caption)
    if chance.random() < 0.7:
        factor = max(chance.uniform(0.3, 1.8), least_pitch / (wall + cell), 0.7 / wall)
        # An older Pillow has fewer filters, and a seed must still draw the same numbers.
        how = chance.choice(
            [*Image.Resampling, Image.Resampling.LANCZOS, Image.Resampling.LANCZOS][:8]
        )
        image = scaled(image, factor, how)
    exif = Image.Exif()
    if chance.random() < 0.25:
        exif[0x0112], image = 6, image.transpose(Image.Transpose.ROTATE_90)
    kind = chance.choice(["PNG", "JPEG", "JPEG", "WEBP"])
    return maze, ends, saved(image, kind, quality=chance.randint(least_quality, 95), exif=exif)


def walls_and_ends(level):
    cells = level.layout.cells.replace(bytes([SOLID]), b"\0")
    return level.width, cells, level.start, level.exits


def expected(maze, start=None, exit=None):
    exits = (exit,) if exit else tuple(map(maze.point, sorted(maze.exits)))
    return maze.width, maze.cells, start or maze.point(maze.start), exits
