"""Which of a message's plural forms goes with which number."""

import re
from collections.abc import Callable
from functools import cache
from gettext import c2py
from typing import NamedTuple

from game.errors import MazerunError
from game.formats.language_codes import parts_of
from game.language import tr

_FEW = "n%10 >= 2 && n%10 <= 4 && (n%100 < 12 || n%100 > 14)"
_ENDS_IN_ONE = "n%10 == 1 && n%100 != 11"
_USUAL = {
    "id ja km ko lo ms my th vi zh": "0",
    "am bn fa fr gu hi hy kn pa pt_BR si zu": "n > 1",
    "is mk": f"{_ENDS_IN_ONE} ? 0 : 1",
    "be bs hr ru sr uk": f"{_ENDS_IN_ONE} ? 0 : {_FEW} ? 1 : 2",
    "pl": f"n == 1 ? 0 : {_FEW} ? 1 : 2",
    "cs sk": "n == 1 ? 0 : n >= 2 && n <= 4 ? 1 : 2",
    "lt": f"{_ENDS_IN_ONE} ? 0 : n%10 >= 2 && (n%100 < 10 || n%100 >= 20) ? 1 : 2",
    "lv": f"{_ENDS_IN_ONE} ? 0 : n != 0 ? 1 : 2",
    "ro": "n == 1 ? 0 : n == 0 || (n%100 > 0 && n%100 < 20) ? 1 : 2",
    "sl": "n%100 == 1 ? 0 : n%100 == 2 ? 1 : n%100 == 3 || n%100 == 4 ? 2 : 3",
    "ga": "n == 1 ? 0 : n == 2 ? 1 : n >= 3 && n <= 6 ? 2 : n >= 7 && n <= 10 ? 3 : 4",
    "ar": "n < 3 ? n : n%100 >= 3 && n%100 <= 10 ? 3 : n%100 >= 11 ? 4 : 5",
}
"""The rules of the languages that do not count as English does."""
_SAMPLE = range(200)


class Rule(NamedTuple):
    """A rule chooses a form for a number."""

    choose: Callable[[int], int]
    choices: tuple[int, ...]
    """What it chooses for each of the first numbers, which tells two rules apart."""

    @property
    def forms(self) -> int:
        return max(self.choices) + 1


@cache
def _rule(expression: str) -> Rule:
    choose = c2py(expression)
    return Rule(choose, tuple(map(choose, _SAMPLE)))


def english_rule() -> Rule:
    return _rule("n != 1")


def stated_rule(header: str) -> Rule | None:
    """Returns the rule in a Plural-Forms line, unless it is just the template's English one."""
    # xgettext's templates say EXPRESSION until somebody fills it in.
    found = re.search(r"\bplural\s*=\s*(?!\s|EXPRESSION)([^;]+)", header)
    try:
        rule = _rule(found[1].strip()) if found else english_rule()
    except (ValueError, SyntaxError, ArithmeticError):
        rule = None
    if not rule or min(rule.choices) < 0:
        raise MazerunError(tr("its Plural-Forms line is not a rule"))
    return None if rule.choices == english_rule().choices else rule


def usual_rule(code: str) -> Rule:
    language, _, country = parts_of(code)
    names = {language, f"{language}_{country}"}
    found = (rule for codes, rule in _USUAL.items() if names.intersection(codes.split()))
    return _rule(next(found, "n != 1"))


def rule_for(forms: tuple[str, ...], stated: Rule | None, usual: Rule) -> Rule | None:
    """Returns the rule that a message's forms were written for, if their number fits one."""
    if stated:
        # Poedit adds a form for fractions, which no count reaches.
        return stated if len(forms) >= stated.forms else None
    # A first form without its number, such as "one pupil", is wrong for 0 and for 21.
    if len(forms) == 2 and (usual.forms != 2 or "{count}" not in forms[0]):
        return english_rule()
    return usual if len(forms) == usual.forms else None
