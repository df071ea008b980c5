"""Random levels, and random damage to files."""

from hypothesis import assume
from hypothesis import strategies as st

from game.errors import LevelError
from game.maze.generate.build import build
from tests.formats.samples import level_of

_PIECES = [
    *"\"'\\#=[]{},.:+-|oSEAG019 \t\n\r\0█“”’\u3000é%_",
    *("'''", '"""', "\\u", "\\ud800", "nan", "-1", "1e999", "9" * 30, "\n\n", "true", "+--+", "##"),
    *("seed = ", "\nshape = ", "\ndrawing = ", "\nexit = ", "\nportals = ", "\nteleports = 1"),
]


@st.composite
def damaged(draw, samples):
    """One of the samples after a few slips: typed over, cut, repeated or moved."""
    text = draw(st.sampled_from(samples))
    for _ in range(draw(st.integers(1, 4))):
        at, source = (draw(st.integers(0, len(text))) for _ in range(2))
        piece = draw(st.sampled_from([*_PIECES, "", text[source : source + 12]]))
        text = text[:at] + piece + text[at + draw(st.sampled_from([0, 0, 1, 1, 3, 12])) :]
    return text


def _grid(rng, width, height, chars):
    return [rng.choices(chars, k=width) for _ in range(height)]


def _picture(rng, kind, width, height):
    if kind == "rectangle":
        return f"width = {width}\nheight = {height}\n", _grid(rng, width, height, ".")
    if kind == "lines":
        rows = ["+" + "-+" * width]
        for _ in range(height):
            rows.append("|" + "".join(rng.choices([". ", ". ", ".|"], k=width)))
            rows.append("+" + "".join(rng.choices([" +", " +", "-+"], k=width)))
        return "drawing = '''\n" + "\n".join(rows) + "'''\n", _grid(rng, width, height, ".")
    grid = _grid(rng, width, height, "....#")
    grid[rng.randrange(height)][rng.randrange(width)] = "#"
    text = "\n".join(map("".join, grid))
    if kind == "shape":
        text = text.replace(".", "x").replace("#", ".")
    return f"{'shape' if kind == 'shape' else 'drawing'} = '''\n{text}'''\n", grid


@st.composite
def mazes(draw):
    """Every kind of level, with any of the extras."""
    rng = draw(st.randoms(use_true_random=True))
    kind = draw(st.sampled_from(["rectangle", "shape", "lines", "blocks"]))
    text, grid = _picture(rng, kind, draw(st.integers(2, 8)), draw(st.integers(2, 8)))
    floor = [[x, y] for y, row in enumerate(grid) for x, char in enumerate(row) if char == "."]
    rng.shuffle(floor)
    assume(len(floor) > 2)
    options = {
        "remove_walls": rng.choice([1, '"30%"', '"100%"']),
        "add_walls": rng.choice([1, '"30%"', '"100%"']),
        "teleports": rng.randint(1, 2),
        "sight": 3,
        "time_limit": 60,
        "start": floor[0],
        "exit": floor[1 : rng.choice([2, 4, 30])],
        "portals": [floor[-2:]],
    }
    text += "".join(f"{key} = {value}\n" for key, value in options.items() if rng.random() < 0.35)
    try:
        return build(level_of(f"{text}seed = {rng.randrange(1000)}"))
    except LevelError:
        assume(False)
