"""A translation, as gettext's `.po` files hold it."""

import re
from collections.abc import Callable
from gettext import NullTranslations
from typing import Any

from game.errors import MazerunError
from game.formats.language_codes import as_code
from game.formats.plurals import english_rule, rule_for, stated_rule, usual_rule
from game.language import tr

OWN_NAME = "this language's own name", "English"
"""The context and the message by which a file names its language."""
_PLACEHOLDER = re.compile(r"\{\{|\}\}|\{\w+\}|[{}]")
_UNQUOTED = re.compile(r'^[ \t]*(?!(msg\S+[ \t]+)?".*"[ \t]*$)(msg|")', re.MULTILINE)

_Key = tuple[str, str, str]
"""A message's context, text and plural."""


class Catalogue(NullTranslations):
    """Every translation in it is safe to fill in. What it lacks stays English."""

    def __init__(self) -> None:
        super().__init__()
        self.header: dict[str, str] = {}
        self.bad_lines: list[int] = []
        """Where a message was left in English, because of its placeholders."""
        self.bad_plurals: list[int] = []
        """Where a message was left in English, because its forms fit no rule."""
        self.messages: dict[_Key, tuple[tuple[str, ...], Callable[[int], int]]] = {}
        """Each one's forms, with the rule for choosing among them."""

    def gettext(self, message: str) -> str:
        return self.pgettext("", message)

    def pgettext(self, context: str, message: str) -> str:
        forms, _ = self.messages.get((context, message, ""), ((), None))
        return forms[0] if forms else message

    def ngettext(self, one: str, several: str, count: int) -> str:
        try:
            forms, rule = self.messages["", one, several]
            return forms[rule(count)]
        except (LookupError, ArithmeticError):
            return super().ngettext(one, several, count)

    @property
    def own_name(self) -> str:
        return self.pgettext(*OWN_NAME) if (*OWN_NAME, "") in self.messages else ""


def read_catalogue(text: str, code: str = "") -> Catalogue:
    """Read a file. Without a code, its own Language line says which language it is in."""
    catalogue, entries = Catalogue(), _parse(text)
    catalogue.header = entries.metadata
    stated = stated_rule(entries.metadata.get("Plural-Forms", ""))
    usual = usual_rule(as_code(code) or entries.metadata.get("Language", ""))
    for entry in entries:
        if entry.obsolete or entry.fuzzy or not (forms := _forms(entry)):
            continue
        rule = rule_for(forms, stated, usual) if entry.msgid_plural else english_rule()
        if not rule or not all(forms):
            catalogue.bad_plurals.append(max(1, entry.linenum))
            forms = ()
        elif not placeholders_fit(entry.msgid, entry.msgid_plural, forms):
            catalogue.bad_lines.append(max(1, entry.linenum))
            forms = ()
        key = entry.msgctxt or "", entry.msgid, entry.msgid_plural
        catalogue.messages[key] = forms, (rule or usual).choose
    if not catalogue.messages:
        raise MazerunError(tr("it has no finished translation in it"))
    return catalogue


def _parse(text: str) -> Any:
    import polib

    # polib takes any first and last character for the quotes, and would lose a letter.
    if unquoted := _UNQUOTED.search(text):
        raise _bad_line(text.count("\n", 0, unquoted.start()) + 1)
    try:
        # Without a line end, text that is a file's name would make polib open that file.
        return polib.pofile(text + "\n", encoding="utf-8")
    except OSError as error:
        line = re.search(r"line (\d+)", str(error))
        raise _bad_line(int(line[1]) if line else 1) from None


def _bad_line(line: int) -> MazerunError:
    return MazerunError(tr("line {line} cannot be read; check its quotes", line=line))


def _forms(entry: Any) -> tuple[str, ...]:
    """Returns an entry's translations up to the last that is filled in. A missing one is empty."""
    given = entry.msgstr_plural if entry.msgid_plural and entry.msgstr_plural else {0: entry.msgstr}
    last = max((at for at, form in given.items() if form), default=-1)
    return tuple(given.get(at, "") for at in range(last + 1))


def placeholders_fit(one: str, several: str, forms: tuple[str, ...]) -> bool:
    """Each form has just the English placeholders, though a plural may do without its count."""
    english = set(_PLACEHOLDER.findall(one + several))
    optional = {"{{", "}}", "{count}"} if several else {"{{", "}}"}
    return all(set(_PLACEHOLDER.findall(form)) ^ english <= optional for form in forms)
