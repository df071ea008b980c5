"""Saving an edited level into the text that it came from, so that the author's own lines stay."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from game.errors import MazerunError
from game.formats.drawing.writer import text_of
from game.formats.level.file_kinds import holds_settings
from game.formats.level.keys import ALL_NAMES, PICTURE_KEYS
from game.formats.level.reader import LevelFile, is_toml_name, read_level
from game.formats.level.scanner import Scanner
from game.formats.level.writer import MARKED, settings_of, write_level
from game.maze.grid import SOLID
from game.maze.level import Layout, LayoutKind, Level

_TRAILING_NOTE = re.compile(r"""(?:[^#"']|"(?:[^"\\]|\\.)*"|'[^']*')*?(\s*+#.*)""")
_WORD = re.compile(r"[^\W\d_]{3}")


def rewrite_level(level: Level, text: str, source: str) -> str:
    """Writes a level as the text that keeps the most of the old one and still reads back equal."""
    for candidate in _candidates(level, text, source):
        with suppress(MazerunError):
            if read_level(candidate, source).level == level:
                return candidate
    if level.layout and level.layout.kind is LayoutKind.BLOCKS:
        # Blocks with an open border can look like another drawing, and lines never do.
        cells = level.layout.cells.replace(bytes([SOLID]), b"\0")
        ends = {"start": level.start_point(), "exits": level.exit_points()}
        lines = replace(level, layout=Layout(LayoutKind.LINES, cells), **ends)  # type: ignore[arg-type]
        return rewrite_level(lines, text, source)
    # This is past a limit of level files, and reading it says which.
    read_level(fresh := write_level(level), source)
    return fresh


def _candidates(level: Level, text: str, source: str) -> Iterator[str]:
    with suppress(MazerunError):
        if text.strip():
            file = read_level(text, source)
            if file.level == level:
                yield text
            if is_toml_name(source) or holds_settings(text):
                yield _patched(file, text, level)
                notes = [line for line in text.split("\n") if line.lstrip().startswith("#")]
            else:
                notes = [f"# {line}" for line in text.split("\n")]
            yield "".join(note + "\n" for note in filter(_WORD.search, notes)) + write_level(level)
    yield write_level(level)


def _changed_keys(file: LevelFile, level: Level, new: dict[str, list[str]]) -> set[str]:
    old = settings_of(file.level)
    changed = {key for key in old.keys() | new.keys() if old.get(key) != new.get(key)}
    marked = level.drawn or file.level.drawn or (file.drawing and file.drawing.has_marks)
    if changed & {*PICTURE_KEYS, *MARKED} and marked:
        changed |= {*PICTURE_KEYS, *MARKED}
    if changed & set(PICTURE_KEYS):
        changed |= {"width", "height"}
    return changed


def _patched(file: LevelFile, text: str, level: Level) -> str:
    new = settings_of(level)
    changed = _changed_keys(file, level, new)
    lines = text.split("\n")
    while not lines[-1]:
        lines.pop()
    ends = _last_lines(text, lines)
    missing = (changed & new.keys()) - file.lines.keys()
    added = [line for key in ALL_NAMES if key in missing for line in new[key]]
    for key in sorted(changed & file.lines.keys(), key=file.lines.__getitem__, reverse=True):
        first = file.lines[key]
        last = ends[first]
        found = _TRAILING_NOTE.fullmatch(lines[first - 1]) if first == last else None
        note = found[1] if found else ""
        kept = [note.strip()] if note else []
        lines[first - 1 : last] = [*new[key][:-1], new[key][-1] + note] if key in new else kept
    return text_of(lines + added)


def _last_lines(text: str, lines: list[str]) -> dict[int, int]:
    """Maps the line on which each entry begins to the one on which it ends."""
    entries, ends = Scanner(text).entries, {}
    for entry, limit in zip(
        entries, [*(one.line for one in entries[1:]), len(lines) + 1], strict=False
    ):
        own = (at for at in range(entry.line, limit) if lines[at - 1].strip()[:1] not in ("", "#"))
        ends[entry.line] = entry.last_line or max(own, default=entry.line)
    return ends
