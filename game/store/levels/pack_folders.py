"""The folders of the user's own packs, and the numbered names of the files in them."""

import os
import re
from itertools import count
from pathlib import Path

from game.errors import MazerunError
from game.formats.level.reader import name_from_file
from game.formats.text.clean import name_key, plain_file_name
from game.language import tr
from game.store import paths
from game.store.files import free_path, is_folder
from game.store.levels.packs import LEVEL_SUFFIX, Pack, Place, in_order, is_level_name

_NUMBER = re.compile(r"[0-9]+[-_ .]+(?=\D)")
"""This much of a file's name is left out when its level is named after it."""


def folder_of(pack: Pack) -> Path:
    return paths.user_levels().joinpath(*pack.folders)


def pack_in(folder: Path) -> Pack:
    return Pack(Place.OWN, folder.relative_to(paths.user_levels()).parts)


def is_pack_folder(folder: Path) -> bool:
    return paths.user_levels() in folder.parents and is_folder(folder)


def files_in(folder: Path) -> list[Path]:
    """Lists a folder's own level files in the order of play."""
    _, _, names = next(os.walk(folder), ("", [], []))
    return [folder / name for name in sorted(filter(is_level_name, names), key=in_order)]


def own_packs() -> list[Pack]:
    """Lists the folders that hold levels, and those that hold no other pack and so could."""
    packs = []
    for parent, folders, names in os.walk(paths.user_levels()):
        folders[:] = sorted((name for name in folders if not name.startswith(".")), key=in_order)
        if not folders or any(map(is_level_name, names)):
            packs.append(pack_in(Path(parent)))
    return [pack for pack in packs if pack.folders]


def parts_of(path: Path) -> tuple[str, str, str]:
    """Splits `01-first.toml` into `01-`, `first` and `.toml`."""
    stem = LEVEL_SUFFIX.sub("", path.name)
    number = found[0] if (found := _NUMBER.match(stem)) else ""
    return number, stem[len(number) :], path.name[len(stem) :]


def numbered(number: int, stem: str, suffix: str) -> str:
    # The underscore keeps a level that is named after `7.txt` from being called "01 7".
    return f"{number:02}-{'_' * stem[:1].isdigit()}{stem}{suffix}"


def free_beside(path: Path) -> Path:
    """Returns the path, or a free one. A further zero changes neither its place nor its name."""
    number, stem, suffix = parts_of(path)
    if not number:
        return free_path(path.parent, stem, suffix)
    tries = (path.with_name("0" * zeros + path.name) for zeros in count())
    return next(one for one in tries if not os.path.lexists(one))


def next_path(folder: Path, stem: str, suffix: str) -> Path:
    """Finds a free name for a new level. In a pack, it has the next number."""
    if folder == paths.user_levels():
        return free_path(folder, stem, suffix)
    files = files_in(folder)
    taken = {parts_of(one)[1].casefold() for one in files}
    stems = (f"{stem}-{n}" if n > 1 else stem for n in count(1))
    stem = next(one for one in stems if one.casefold() not in taken)
    numbers = (int(found[0]) for one in files if (found := re.match("[0-9]{1,8}", one.name)))
    return free_beside(folder / numbered(max(numbers, default=0) + 1, stem, suffix))


def folder_named(name: str, parent: Path, own: Path | None = None) -> Path:
    """Returns the folder for a pack's name, which no pack but `own` may have already."""
    if not (plain := plain_file_name(name)):
        raise MazerunError(tr("Type a name first."))
    _, folders, files = next(os.walk(parent), ("", [], []))
    # A zip beside a folder of its name would no longer be listed.
    others = (re.sub(r"(?i)\.zip$", "", one) for one in folders + files if parent / one != own)
    wanted = name_key(name_from_file(plain))
    if any(name_key(name_from_file(one)) == wanted for one in others if not is_level_name(one)):
        raise MazerunError(tr("There is already a pack called {name}.", name=name))
    return parent / plain
