"""Bring the languages' files up to date with the game: `python -m tools.messages`.

It adds new messages, drops dead ones and lists those that are not translated yet.
"""

import ast
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import polib

from game.formats.language_file import OWN_NAME
from game.store.assets import shipped_words
from game.store.assets.languages import SHIPPED, shipped_folder
from game.store.assets.themes import shipped_themes
from game.store.levels.finding import find_levels
from game.store.levels.packs import Pack, Place
from game.ui.scenes.common.level_lines import LINES_WITH_KEYS
from game.ui.web.words import calls_in

SOURCE = Path(__file__).parent.parent / "game"
PAGE = SOURCE.parent / "assets" / "web"
TEMPLATE = shipped_folder() / "template.pot"
FILES = [shipped_folder() / f"{code}.po" for code in SHIPPED]


class Message(NamedTuple):
    text: str
    plural: str = ""
    context: str = ""


class Use(NamedTuple):
    message: Message
    values: frozenset[str]
    """The placeholders that the call fills."""
    place: str


def uses() -> Iterator[Use]:
    """Raises ValueError for a message that is not written out in its call."""
    for path in sorted(SOURCE.rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and ast.unparse(node.func) in ("tr", "trn", "trc"):
                yield _use(node, f"{path.relative_to(SOURCE).as_posix()}:{node.lineno}")
    for path in sorted(PAGE.rglob("*.js")):
        script = path.read_text("utf-8")
        for (context, text, plural), end in calls_in(script):
            values = _names_given(script[end:]) | ({"count"} if plural else set())
            line = script.count("\n", 0, end) + 1
            yield Use(Message(text, plural, context), frozenset(values), f"{path.name}:{line}")


def _names_given(rest: str) -> set[str]:
    """Finds the keys of the object that ends a call in JavaScript, given what follows its text."""
    names, brackets, before = set(), "(", ""
    for token in re.finditer(r'"(?:[^"\\]|\\.)*"|`[^`]*`|\w+|\S', rest):
        if brackets == "({" and before in "{," and token[0].isidentifier():
            names.add(token[0])
        before = token[0]
        brackets = brackets[:-1] if before in ")]}" else brackets + before * (before in "([{")
        if not brackets:
            break
    return names


def _use(call: ast.Call, place: str) -> Use:
    name, values = ast.unparse(call.func), {str(keyword.arg) for keyword in call.keywords}
    texts = [ast.literal_eval(argument) for argument in call.args[:2]]
    if name == "trc":
        return Use(Message(texts[1], context=texts[0]), frozenset(values), place)
    return Use(Message(*texts), frozenset(values | {"count"} if name == "trn" else values), place)


def shipped_messages() -> Iterator[Message]:
    """The words that come from files, and so stand in no call."""
    for name, description in shipped_words.shipped_levels():
        yield Message(name, context=shipped_words.LEVEL)
        if description and description not in LINES_WITH_KEYS:
            yield Message(description, context=shipped_words.ABOUT)
    packs = [one.pack for one in find_levels() if one.pack.place is Place.SHIPPED]
    for pack in (*packs, *map(Pack, Place)):
        yield Message(pack.name, context=shipped_words.PACK)
    for theme in shipped_themes().values():
        yield Message(theme.name, context=shipped_words.THEME)


def messages() -> list[Message]:
    """By their text, so that moving code moves none. Errors begin in lower case, and come last."""
    found = {use.message for use in uses()} | set(shipped_messages())
    ordered = sorted(found, key=lambda one: (not one.context, one.context, one))
    return [Message(OWN_NAME[1], context=OWN_NAME[0]), *ordered]


def message_of(entry: polib.POEntry) -> Message:
    return Message(entry.msgid, entry.msgid_plural, entry.msgctxt or "")


def updated(path: Path, wanted: list[Message]) -> polib.POFile:
    """The file with just these messages, and the translations that it has for them."""
    file = polib.pofile(str(path), wrapwidth=0)
    known = {message_of(entry): entry for entry in file if not entry.obsolete}
    forms = int(re.findall(r"nplurals=(\d)", file.metadata["Plural-Forms"])[0])
    file[:] = [known.get(message) or _blank(message, forms) for message in wanted]
    return file


def _blank(message: Message, forms: int) -> polib.POEntry:
    return polib.POEntry(
        msgctxt=message.context or None,
        msgid=message.text,
        msgid_plural=message.plural,
        msgstr_plural=dict.fromkeys(range(forms), "") if message.plural else {},
        # With this flag, Poedit and `msgfmt -c` check the placeholders too.
        flags=["python-brace-format"] if "{" in message.text + message.plural else [],
    )


def main() -> None:
    wanted = messages()
    for path in (TEMPLATE, *FILES):
        file = updated(path, wanted)
        path.write_text(str(file), "utf-8", newline="\n")
        for entry in file:
            if path != TEMPLATE and not entry.translated():
                print(f"{path.name}: {entry.msgid!r}")


if __name__ == "__main__":
    main()
