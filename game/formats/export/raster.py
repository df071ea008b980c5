"""A maze's walls as pixels, and pixels as a PNG. The largest picture has 67 million of them."""

import struct
import zlib
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from game.formats.export import paper
from game.maze.maze import Maze

Pixels = NDArray[np.uint8]
_BLACK, _SOLID, _WHITE = 0, 153, 255
_GREYSCALE, _TRUE_COLOUR = 0, 2
_FILTER_UP = 2


def grey_maze(maze: Maze, size: int, margin: int, width: int, height: int) -> Pixels:
    """Rows of grey values, in which a cell is `size` pixels wide."""
    pixels = np.full((height, width), _WHITE, np.uint8)
    cells = pixels[margin:, margin:]
    for y, a, b in paper.solid_spans(maze):
        cells[y * size : (y + 1) * size, a * size : b * size] = _SOLID
    wall = max(1, size // 8)
    walls = pixels[margin - wall // 2 :, margin - wall // 2 :]
    _draw_walls(walls, list(paper.level_flags(maze)), size, wall)
    _draw_walls(walls.T, list(paper.upright_flags(maze)), size, wall)
    return pixels


def _draw_walls(pixels: Pixels, lines: list[bytes], size: int, wall: int) -> None:
    for index, flags in enumerate(lines):
        inked = np.frombuffer(flags, bool).repeat(size)
        # The second stroke covers the corner at each wall's far end.
        for left in (0, wall):
            strip = pixels[index * size : index * size + wall, left : left + len(inked)]
            np.copyto(strip, _BLACK, where=inked)


def write_png(bands: Iterable[Pixels], width: int, height: int, grey: bool) -> bytes:
    """From bands of RGB rows, so that the whole picture is never held in colour.

    Most rows of a maze repeat the one above, which leaves runs of zeros that pack quickly.
    """
    packer, packed = zlib.compressobj(strategy=zlib.Z_RLE), []
    above = np.zeros((1, width if grey else 3 * width), np.uint8)
    for band in bands:
        rows = band[:, :, 0] if grey else band.reshape(len(band), -1)
        changes = np.diff(rows, axis=0, prepend=above)
        packed.append(packer.compress(np.insert(changes, 0, _FILTER_UP, axis=1).tobytes()))
        above = rows[-1:].copy()
    header = struct.pack(">IIBB3x", width, height, 8, _GREYSCALE if grey else _TRUE_COLOUR)
    data = b"".join([*packed, packer.flush()])
    chunks = _chunk(b"IHDR", header), _chunk(b"IDAT", data), _chunk(b"IEND", b"")
    return b"".join([b"\x89PNG\r\n\x1a\n", *chunks])


def _chunk(kind: bytes, data: bytes) -> bytes:
    return len(data).to_bytes(4) + kind + data + zlib.crc32(kind + data).to_bytes(4)
