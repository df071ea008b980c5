"""All that a browser may be served is gathered here, by its path."""

import json
import re
from collections.abc import Mapping
from pathlib import Path

import font_source_sans_pro
import msgspec

from game.formats.theme_file import Theme
from game.store import paths
from game.store.assets.languages import load_languages
from game.ui.web.pictures import css, page_pictures
from game.ui.web.words import calls_in, level_words, page_words

_SUFFIXES = (".html", ".css", ".js", ".svg")
_UNREAD = re.compile(rb"/\*\*.*?\*/|^ *//[^\n]*|^ +", re.DOTALL | re.MULTILINE)
_FONTS = {"fonts/regular.ttf": "SourceSansPro", "fonts/bold.ttf": "SourceSansProBold"}


def site_files(themes: Mapping[str, Theme], home: bool = False) -> dict[str, bytes]:
    """Gives the class's page, or with `home` the scripts and the words of an exported file."""
    folder, unwanted = paths.shipped("assets") / "web", "class/" if home else "home/"
    files = {
        name: path.read_bytes()
        for path in sorted(folder.rglob("*"))
        for name in [path.relative_to(folder).as_posix()]
        if path.suffix in _SUFFIXES and not name.startswith(unwanted)
    }
    scripts = {name: _bare(data) for name, data in files.items() if name.endswith(".js")}
    files |= scripts
    wanted = {key for script in scripts.values() for key, _ in calls_in(script.decode())}
    languages = load_languages()
    made = {
        "themes.json": {name: _theme_fields(theme) for name, theme in themes.items()},
        **page_pictures(themes),
        "languages.json": {one.code: one.name for one in languages},
        **{f"words/{one.code}.json": page_words(one.catalogue, wanted) for one in languages},
        **{f"words/levels/{one.code}.json": level_words(one.catalogue) for one in languages},
    }
    for name, value in made.items():
        files[name] = json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()
    for name, font in _FONTS.items():
        files[name] = Path(font_source_sans_pro.font_files_ttf[font]).read_bytes()
    return files


def _bare(script: bytes) -> bytes:
    """Drops the comments and the indents, which are a third of a script. Each line stays put."""
    return _UNREAD.sub(lambda found: b"\n" * found[0].count(b"\n"), script)


def _theme_fields(theme: Theme) -> dict[str, object]:
    fields = msgspec.structs.asdict(theme)
    return {key: css(value) if isinstance(value, tuple) else value for key, value in fields.items()}
