"""The errors that a user can cause. Their text is fit to show as it is."""

from collections.abc import Iterable
from typing import NamedTuple


class MazerunError(Exception):
    """Something is wrong with what the user gave, and the message says what."""


class Problem(NamedTuple):
    """One thing to mend in a level: the key that it concerns, or its line in the file."""

    message: str
    key: str = ""
    line: int = 0

    def describe(self, source: str) -> str:
        return f"{source}:{max(self.line, 1)}: {self.message}" if source else self.message


class LevelError(MazerunError):
    """Every problem of one level. `source` names its file, if it has one."""

    def __init__(self, problems: Iterable[Problem], source: str = "") -> None:
        self.problems = sorted(problems, key=lambda problem: problem.line)
        super().__init__("\n".join(problem.describe(source) for problem in self.problems))
