"""The errors that a user can cause. Their text is fit to show as it is."""

import re
from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple

from game.language import tr


class MazerunError(Exception):
    """Something is wrong with what the user gave, and the message says what."""

    @property
    def brief(self) -> str:
        """The message for the window, which has less room than a terminal."""
        return str(self)

    def is_same_as(self, other: "MazerunError") -> bool:
        return type(self) is type(other) and self.args == other.args


class Kind(Enum):
    """What sort of problem a level has."""

    UNREADABLE = auto()
    PICTURE = auto()
    NEWER_VERSION = auto()
    TOO_LARGE = auto()
    GUESSED_ENCODING = auto()
    SYNTAX = auto()
    UNKNOWN_KEY = auto()
    CLASHING_KEYS = auto()
    BAD_VALUE = auto()
    OUT_OF_RANGE = auto()
    NO_MAZE = auto()
    BAD_ROW = auto()
    BAD_MARK = auto()
    MISSING_MARK = auto()
    IGNORED_TEXT = auto()
    OFF_THE_FLOOR = auto()
    SHARED_CELL = auto()
    BAD_PAD = auto()
    NO_ROUTE = auto()
    DOOR_WITHOUT_KEY = auto()
    TRAP = auto()
    IDLE_PIECE = auto()
    SHORTFALL = auto()
    NO_TIME = auto()
    UNKNOWN_THEME = auto()


class Problem(NamedTuple):
    """One thing to mend in a level: the key that it concerns, or its line in the file."""

    kind: Kind
    message: str
    key: str = ""
    line: int = 0
    cell: tuple[int, int] | None = None

    def describe(self, source: str) -> str:
        """As compilers do, so that an editor can jump to the line."""
        return f"{source}:{max(self.line, 1)}: {self.message}" if source else self.message

    def brief(self, source: str) -> str:
        if not source:
            return self.message
        file, line = re.split(r"[\\/]", source)[-1], max(self.line, 1)
        return tr("{file}, line {line}: {problem}", file=file, line=line, problem=self.message)


class LevelError(MazerunError):
    """Every problem of one level. `source` names its file, if it has one."""

    def __init__(self, problems: Iterable[Problem], source: str = "") -> None:
        self.problems = sorted(problems, key=lambda problem: problem.line)
        self.source = source
        super().__init__("\n".join(problem.describe(source) for problem in self.problems))

    @property
    def brief(self) -> str:
        return "\n".join(problem.brief(self.source) for problem in self.problems)
