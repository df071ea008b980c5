"""Every message that the game can show, found in its source."""

import ast
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

SOURCE = Path(__file__).parent.parent / "game"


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


def _use(call: ast.Call, place: str) -> Use:
    name, values = ast.unparse(call.func), {str(keyword.arg) for keyword in call.keywords}
    texts = [ast.literal_eval(argument) for argument in call.args[:2]]
    if name == "trc":
        return Use(Message(texts[1], context=texts[0]), frozenset(values), place)
    return Use(Message(*texts), frozenset(values | {"count"} if name == "trn" else values), place)
