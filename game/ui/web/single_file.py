"""Mazes as one HTML file, which plays from a disk with no network."""

import json
import posixpath
import re
from base64 import b64encode
from collections.abc import Iterable, Mapping, Sequence
from hashlib import sha256
from html import escape

from game.errors import MazerunError
from game.formats.export.web_maze import web_maze
from game.formats.level.reader import LevelFile
from game.formats.replay_file import write_replay
from game.formats.text.clean import printable
from game.formats.theme_file import Theme
from game.language import grouped, tr
from game.maze.maze import Maze
from game.rules.origin import ANYWHERE
from game.rules.replay import Replay
from game.rules.run import rules_for
from game.store.assets.shipped_words import level_description, level_title
from game.store.levels.packs import MOST_IN_PACK
from game.ui.web.site import site_files

MOST_CELLS = 1_000_000
"""With this many in all its mazes, a file is still small enough for an e-mail."""
_ENTRY = "home/main.js"
_IMPORTED = re.compile(r'(?:(?<=from ")|(?<=import\("))\.[^"]+(?=")')
_FONT = re.compile(r"(?<=url\()fonts/[^)]+")
_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>{style}</style>
<script type="importmap">{modules}</script>
<script type="module">{entry}</script>
<main class="page"><h1>{title}</h1><p>{advice}</p></main>
<script type="application/json" id="contents">{contents}</script>
</html>
"""


def fit_for_one_file(files: Iterable[LevelFile]) -> list[LevelFile]:
    """Lists the levels, but raises MazerunError as soon as they are more than a file may hold."""
    fitting, cells = [], 0
    for file in files:
        fitting.append(file)
        cells += file.level.width * file.level.height
        if cells > MOST_CELLS or len(fitting) > MOST_IN_PACK:
            raise MazerunError(
                tr(
                    "a file for a browser holds at most {levels} levels, with {cells} cells in all",
                    levels=grouped(MOST_IN_PACK),
                    cells=grouped(MOST_CELLS),
                )
            )
    return fitting


def single_file(
    title: str, mazes: Sequence[Maze], themes: Mapping[str, Theme], language: str = ""
) -> bytes:
    """Writes the page. It speaks `language` if it knows none of those that its browser asks for."""
    files, title = site_files(themes, home=True), printable(title, 200)
    style = _FONT.sub(
        lambda font: _data_url("font/ttf", files[font[0]]), _text_of(files["style.css"])
    )
    modules, entry = _script_json({"imports": _modules(files)}), f'import "{_ENTRY}";'
    contents = {
        "title": title,
        "language": language,
        "levels": [_level(maze) for maze in mazes],
        "files": {name: json.loads(data) for name, data in files.items() if name.endswith(".json")},
    }
    return _PAGE.format(
        policy=f"default-src 'none'; script-src {_hash(modules)} {_hash(entry)} data:; "
        f"style-src {_hash(style)}; img-src data:; font-src data:; base-uri 'none'; "
        "form-action 'none'",
        title=escape(title),
        advice=escape(tr("To play, save this file and open it in an up-to-date browser.")),
        style=style,
        modules=modules,
        entry=entry,
        contents=_script_json(contents),
    ).encode()


def _level(maze: Maze) -> dict[str, object]:
    """The page fills a run into a blank replay, and so need not know how a level is stored."""
    level = maze.level
    blank = Replay(
        level, (), 0, fingerprint=maze.fingerprint, origin=ANYWHERE, rules=rules_for(maze)
    )
    words = {"name": level_title(level), "description": level_description(level)}
    return {"maze": web_maze(maze) | words, "replay": json.loads(write_replay(blank))}


def _modules(files: Mapping[str, bytes]) -> dict[str, str]:
    """Makes an import map. A data URL lies in no folder, so each import gets its whole path."""

    def module(name: str) -> str:
        script = _IMPORTED.sub(
            lambda path: posixpath.normpath(f"{name}/../{path[0]}"), _text_of(files[name])
        )
        return _data_url("text/javascript", script.encode())

    return {name: module(name) for name in files if name.endswith(".js")}


def _text_of(data: bytes) -> str:
    """Decodes a file with the line ends that a browser hashes, whatever a checkout made of them."""
    return data.decode().replace("\r\n", "\n")


def _script_json(value: object) -> str:
    """Writes JSON in which no text can end the script element that holds it."""
    return json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")


def _data_url(kind: str, data: bytes) -> str:
    return f"data:{kind};base64,{b64encode(data).decode()}"


def _hash(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"
