"""Picture files on this computer's disk."""

from pathlib import Path
from typing import TYPE_CHECKING

from game.errors import MazerunError
from game.formats.level.file_kinds import begins_like_picture
from game.formats.level.reader import name_from_file
from game.language import tr
from game.store.files import MEGABYTE, read_file

if TYPE_CHECKING:
    from game.formats.picture.reader import PictureReader

_MOST_BYTES, _HEAD = 32 * MEGABYTE, 4096
_READ = (".png", ".jpg", ".jpeg", ".jfif", ".gif", ".bmp", ".webp")
_NOT_READ = (".heic", ".heif", ".avif", ".tif", ".tiff")
"""These count as pictures too, so that whoever tries one hears which kinds are read."""


def is_picture_name(path: Path) -> bool:
    return path.suffix.lower() in (*_READ, *_NOT_READ)


def is_picture(path: Path) -> bool:
    """Says whether a file has the name of a picture, or else the first bytes of one."""
    try:
        if is_picture_name(path) or not path.is_file():
            return is_picture_name(path)
        with path.open("rb") as file:
            return begins_like_picture(file.read(_HEAD))
    except (OSError, ValueError):
        return False


def open_picture(path: Path, seed: str) -> "PictureReader":
    """Decodes a picture file. Its shape will be carved with `seed`."""
    # Pillow and numpy would slow the way to the menu.
    from game.formats.picture.reader import PictureReader

    name = name_from_file(path.stem) or tr("My maze")
    try:
        return PictureReader(read_file(path, _MOST_BYTES), name, seed)
    except MazerunError as error:
        raise MazerunError(f"{path.name}: {error}") from None
