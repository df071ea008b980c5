"""Reading with a limit, and writing so that a crash or a full disk damages nothing."""

import errno
import os
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path

from game.errors import MazerunError
from game.language import tr

MEGABYTE = 1024 * 1024
MAX_FILE = 64 * MEGABYTE
_RETRIES = (0.02, 0.05, 0.1, 0.3)

Stamp = tuple[int, int]
"""A file's size and time of change. It is only ever compared for equality."""


class FileError(MazerunError):
    """The system refused. Unlike a fault in a file's content, this may pass."""


def reason(error: OSError) -> str:
    """Python has the usual reasons in English only. Windows translates its own."""
    usual: dict[int | None, str] = {
        errno.ENOENT: tr("no such file or directory"),
        errno.EACCES: tr("permission denied"),
        errno.ENOSPC: tr("no space left on device"),
        errno.EROFS: tr("read-only file system"),
    }
    if error.errno in usual and not getattr(error, "winerror", None):
        return usual[error.errno]
    return (error.strerror or str(error)).lower()


def cannot_write(folder: Path, error: OSError) -> FileError:
    return FileError(tr("cannot write in {folder} ({reason})", folder=folder, reason=reason(error)))


def cannot_move(file: Path | str, error: OSError) -> FileError:
    return FileError(tr("{file} cannot be moved ({reason})", file=file, reason=reason(error)))


def cannot_use(file: Path | str, why: object) -> str:
    return tr("{file} cannot be used: {why}", file=file, why=why)


def unique_id() -> str:
    return os.urandom(8).hex()


def stamp_of(status: os.stat_result) -> Stamp:
    return status.st_size, status.st_mtime_ns


def stamp_at(path: Path) -> Stamp | None:
    try:
        return stamp_of(path.stat())
    except OSError:
        return None


def is_folder(path: Path | str) -> bool:
    """Unlike `Path.is_dir`, it raises nothing for a name that is too long or is out of bounds."""
    return os.path.isdir(path)  # noqa: PTH112


def check_size(size: int, limit: int) -> None:
    if size > limit:
        most = f"{limit // MEGABYTE} MB" if limit >= MEGABYTE else f"{limit // 1024} KB"
        raise MazerunError(tr("it is larger than the limit of {most}", most=most))


def read_file(path: Path, limit: int = MAX_FILE) -> bytes:
    try:
        status = path.stat()
        # Opening a pipe would wait for ever.
        if not stat.S_ISREG(status.st_mode):
            raise MazerunError(tr("it is not a file"))
        check_size(status.st_size, limit)
        return path.read_bytes()
    except OSError as error:
        raise FileError(tr("it cannot be read ({reason})", reason=reason(error))) from None
    except ValueError:
        raise MazerunError(tr("that is not a file's name")) from None


def list_files(folder: Path, suffix: str) -> dict[str, Stamp]:
    """Lists the files in a folder, or none if there is no such folder. Raises OSError."""
    found = {}
    with suppress(FileNotFoundError, NotADirectoryError), os.scandir(folder) as entries:
        for entry in entries:
            if entry.name.lower().endswith(suffix) and not entry.name.startswith("."):
                found[entry.name] = _stamp_of_entry(entry)
    return found


def _stamp_of_entry(entry: os.DirEntry[str]) -> Stamp:
    try:
        return stamp_of(entry.stat())
    except OSError:
        # It stays in the list, so that whoever reads it can name it and say why it fails.
        return 0, 0


def write_file(
    path: Path,
    data: bytes,
    *,
    make_folders: bool = True,
    keep_mode: bool = False,
    durable: bool = True,
) -> None:
    """The file is either as it was or complete, and if `durable` even when the power goes.

    With `keep_mode`, those who could read and write it still can, and nobody else.
    """
    temporary = path.with_name(f".{unique_id()}.tmp")
    try:
        if make_folders:
            path.parent.mkdir(parents=True, exist_ok=True)
        with temporary.open("xb") as file:
            if keep_mode:
                _copy_mode(path, temporary)
            file.write(data)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        _replace(temporary, path)
    except OSError as error:
        with suppress(OSError):
            temporary.unlink()
        raise cannot_write(path.parent, error) from None


def _copy_mode(old: Path, new: Path) -> None:
    """Copies the mode if it can: a memory stick has no modes, and a new file has no old one."""
    if sys.platform != "win32":
        with suppress(OSError):
            status = old.stat()
            os.chown(new, -1, status.st_gid)
            os.chown(new, status.st_uid, -1)
    with suppress(OSError):
        new.chmod(stat.S_IMODE(old.stat().st_mode))


def is_read_only(path: Path) -> bool:
    """Says whether a file is there and is not to be written, even if it could be replaced."""
    try:
        return not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK))
    except OSError:
        return False


def _replace(temporary: Path, path: Path) -> None:
    for delay in _RETRIES:
        try:
            temporary.replace(path)
            return
        except PermissionError:
            # On Windows a virus scanner or a reader may hold either file for a moment.
            time.sleep(delay)
    temporary.replace(path)


def write_new(folder: Path, stem: str, suffix: str, data: bytes) -> Path:
    """Write under a name that is free, so that nothing is overwritten."""
    path = free_path(folder, stem, suffix)
    write_file(path, data)
    return path


def move_file(path: Path, folder: Path) -> Path:
    """Move a file to another disk, under a free name. Trying again makes no second copy."""
    data = read_file(path)
    places = _numbered(folder, path.stem, path.suffix)
    target = next(one for one in places if not stamp_at(one) or read_file(one) == data)
    write_file(target, data)
    try:
        path.unlink()
    except OSError as error:
        raise cannot_move(path, error) from None
    return target


def free_path(folder: Path, stem: str, suffix: str = "") -> Path:
    return next(path for path in _numbered(folder, stem, suffix) if not os.path.lexists(path))


def _numbered(folder: Path, stem: str, suffix: str) -> Iterator[Path]:
    yield folder / f"{stem}{suffix}"
    for number in count(2):
        yield folder / f"{stem}-{number}{suffix}"
