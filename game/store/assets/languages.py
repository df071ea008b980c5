"""Finding, reading and keeping the files of languages."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from game.errors import MazerunError
from game.formats.language_codes import ENGLISH, as_code, best_match, layers
from game.formats.language_file import Catalogue, read_catalogue
from game.formats.text.clean import printable, slug
from game.formats.text.decoding import FOREIGN, decode
from game.language import tr, trn
from game.store import paths
from game.store.files import MEGABYTE, cannot_use, list_files, read_file, write_file, write_new

SHIPPED = ("de", "es", "fr", "ja", "nl")
_SUFFIX = re.compile(r"\.po(\.txt)?$", re.IGNORECASE)
"""Notepad adds .txt unasked."""


class Language(NamedTuple):
    code: str
    catalogue: Catalogue
    """Empty for English, and for a language whose file is broken."""
    problems: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        """Returns the language's name in the language itself."""
        return self.catalogue.own_name or ("English" if self.code == ENGLISH else self.code)

    @property
    def english_name(self) -> str:
        team = self.catalogue.header.get("Language-Team", "").partition("<")[0]
        return printable(team.strip(), 40) or self.code


def is_language_name(name: str) -> bool:
    return bool(_SUFFIX.search(name))


def shipped_folder() -> Path:
    return paths.shipped("assets") / "languages"


def own_folder() -> Path:
    return paths.home() / "languages"


def _code_of(path: Path) -> str:
    stem = _SUFFIX.sub("", path.name)
    return as_code(stem) or slug(stem, "language")


def find_files() -> dict[str, list[Path]]:
    """Lists the files for each language's code. A later file's words replace an earlier one's."""
    found: dict[str, list[Path]] = {ENGLISH: []}
    for folder in (shipped_folder(), paths.home(), own_folder()):
        with suppress(OSError):
            for name in sorted(filter(is_language_name, list_files(folder, ""))):
                found.setdefault(_code_of(folder / name), []).append(folder / name)
    return found


def load_language(wishes: Sequence[str]) -> Language:
    files = find_files()
    return _language(best_match(wishes, files), files)


def load_languages() -> list[Language]:
    """Returns english, and then the others by their codes."""
    files = find_files()
    return [_language(code, files) for code in sorted(files, key=lambda one: (one != ENGLISH, one))]


def _language(code: str, files: dict[str, list[Path]]) -> Language:
    """A country's file need only hold what differs from the plain one."""
    merged, problems = Catalogue(), []
    for path in (path for one in layers(code, files) for path in files[one]):
        try:
            catalogue, remarks = _read(path)
        except MazerunError as error:
            return Language(code, Catalogue(), (cannot_use(path.name, error),))
        merged.messages |= catalogue.messages
        merged.header |= catalogue.header
        problems += remarks
    return Language(code, merged, tuple(problems))


def _read(path: Path) -> tuple[Catalogue, list[str]]:
    data = read_file(path, MEGABYTE)
    if path.parent == shipped_folder() and path.stem in SHIPPED:
        # These are known to be UTF-8, so the menu need not wait for `decode`.
        text, guess = data.decode(errors="replace"), None
    else:
        text, guess = decode(data, FOREIGN)
    catalogue, remarks = read_catalogue(text, _code_of(path)), []
    if guess:
        remarks.append(
            tr("The encoding of {file} was guessed. Save it as UTF-8 to be sure.", file=path.name)
        )
    if catalogue.bad_lines:
        remarks.append(_left_in_english(path, catalogue.bad_lines))
    if catalogue.bad_plurals:
        remarks.append(_wrong_plurals(path, catalogue.bad_plurals))
    return catalogue, remarks


def _left_in_english(path: Path, lines: list[int]) -> str:
    return trn(
        "{file}, line {line}: keep the words in braces as they are. "
        "{count} message stays in English.",
        "{file}, line {line}: keep the words in braces as they are. "
        "{count} messages stay in English.",
        len(lines),
        file=path.name,
        line=lines[0],
    )


def _wrong_plurals(path: Path, lines: list[int]) -> str:
    return trn(
        "{file}, line {line}: give as many plural forms as the Plural-Forms line says. "
        "{count} message stays in English.",
        "{file}, line {line}: give as many plural forms as the Plural-Forms line says. "
        "{count} messages stay in English.",
        len(lines),
        file=path.name,
        line=lines[0],
    )


def keep_language(path: Path) -> str:
    """Copy a dropped file into the user's languages, if it can be used. Returns its code."""
    try:
        named = as_code(_read(path)[0].header.get("Language", ""))
    except MazerunError as error:
        raise MazerunError(cannot_use(path.name, error)) from None
    if path.parent in (shipped_folder(), paths.home(), own_folder()):
        return _code_of(path)
    code = as_code(_code_of(path)) or named or _code_of(path)
    kept = own_folder() / f"{code}.po"
    with suppress(MazerunError):
        write_file(own_folder() / f"{code}.po.old", read_file(kept, MEGABYTE))
    write_file(kept, read_file(path, MEGABYTE))
    return code


def save_template() -> Path:
    """Saves every message, with no translation yet."""
    template = read_file(shipped_folder() / "template.pot")
    return write_new(paths.exports(), "new-language", ".po", template)
