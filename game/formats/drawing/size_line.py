"""The numbers that stand above a maze to give its size."""

import re

from game.errors import Kind
from game.formats.drawing.rows import refusal
from game.language import tr

_SIZE = re.compile(r"([1-9][0-9]{0,3})(?:(?:\s*+[,;x×]\s*+|\s++)([1-9][0-9]{0,3}))?", re.I)


def numbers_in(line: str) -> list[int]:
    """Returns the one or two numbers that are all of a line, or else none."""
    found = _SIZE.fullmatch(line[:100].strip(" \t,;"))
    return [int(number) for number in found.groups() if number] if found else []


def fits(numbers: list[int], width: int, height: int) -> bool:
    """Says whether a size fits, in either order, counting all cells or only the rooms."""
    sizes = ([width, height], [width // 2, height // 2])
    if len(numbers) == 1:
        return any(numbers[0] in size for size in sizes)
    return any(sorted(numbers) == sorted(size) for size in sizes)


def check_size(numbers: list[int], width: int, height: int, line: int) -> None:
    if len(numbers) > 1 and not fits(numbers, width, height):
        message = tr(
            "these numbers are not the maze's size, {width} by {height}; "
            "mend or remove them, and mark the start and exit with S and E",
            width=width,
            height=height,
        )
        raise refusal(Kind.BAD_ROW, message, line)


def check_last_row(row: str, line: int) -> None:
    """Some programs put the start's and the exit's places there, which would pass for pads."""
    if row.replace(" ", "").isdigit():
        message = tr(
            "these numbers are no row; remove them, and mark the start and exit with S and E"
        )
        raise refusal(Kind.BAD_ROW, message, line)


def count_size_rows(rows: list[str], pitch: int, first_line: int) -> int:
    """Counts the top rows of a # drawing that give its size, although they could pass for pads."""
    count = next((y for y, row in enumerate(rows) if not numbers_in(row)), 0)
    if not count:
        return 0
    numbers = [number for row in rows[:count] for number in numbers_in(row)]
    body = [row for row in rows[count:] if row]
    margin = min(len(row) - len(row.lstrip()) for row in body)
    length = max(map(len, body)) - margin
    width, height = (length + pitch - 1) // pitch, len(rows) - count
    if _are_pads(rows[0], numbers, body, length):
        return 0
    if len(numbers) == 1 or len(rows[0].strip()) >= length:
        return count if fits(numbers, width, height) else 0
    check_last_row(rows[-1], first_line + len(rows) - 1)
    check_size(numbers, width, height, first_line)
    return count


def _are_pads(top: str, numbers: list[int], body: list[str], length: int) -> bool:
    """No side is 1, a size has no wide gap in a full row, and a pad has a partner below."""
    return (
        numbers[0] == 1
        or ("  " in top.strip() and (len(top.strip()) >= length or numbers[0] == 2))
        or all(sum(row.count(str(number)) for row in body) == 1 for number in numbers)
    )
