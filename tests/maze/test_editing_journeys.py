"""A level from a picture or a marked shape is edited, saved, read back, played and exported."""

from pathlib import Path
from unittest import mock

import pytest
from PIL import Image, ImageDraw

from game.formats.replay_file import write_replay
from game.maze.editing.strokes import Tool
from game.maze.editing.survey import survey
from game.maze.generate.build import build
from game.player.draft import Draft
from game.store.levels.drafts import Original, save_edited
from game.store.levels.finding import open_level
from game.store.progress.replays import verify_file
from game.ui.maze_view.pictures.png import maze_png
from tests.formats.picture.painting import painted, read
from tests.formats.samples import level_of
from tests.maze.test_editing import stroke
from tests.mazes import coded, finished

MARKED = """seed = 'a'
shape = '''
--S####1--
-###c#####
k#########
-######K#E
--#1####--
'''"""


def disc():
    image = Image.new("RGB", (90, 90), "white")
    ImageDraw.Draw(image).circle((45, 45), 40, "black")
    return image


SOURCES = {
    "lines": lambda: read(painted(coded("8x6:a"), [(4, 0), (5, 5)])).level,
    "blocks": lambda: read(painted(coded("5x4:a"), [(4, 0), (0, 3)], 2, 2)).level,
    "export": lambda: read(maze_png(coded("9x7r3t1k1c1g1:a"))).level,
    "minotaur": lambda: read(maze_png(coded("9x7r12m1:b"))).level,
    "disc": lambda: read(disc()).level,
    "marked": lambda: level_of(MARKED.replace("#K#E", "###E").replace("k", "#")),
    "locked": lambda: level_of(MARKED),
}


def move_start(draft):
    maze = survey(draft.level).maze
    cell = maze.point(list(maze.route())[1][0])
    draft.change(stroke(draft.level, Tool.START, cell))
    assert draft.level.start == cell


def rub_out_walls(draft):
    before = survey(draft.level).maze.cells
    x, y = draft.level.width // 2, draft.level.height // 2
    draft.change(stroke(draft.level, Tool.ERASER, (x - 2, y), (x + 1, y), (x + 1, y - 1)))
    assert survey(draft.level).maze.cells != before


def resize(draft):
    width, height = draft.level.width, draft.level.height
    draft.resize(width - 1, height)
    draft.resize(width + 1, height + 1)


def contents(maze):
    """Paper does not show a margin that has no floor, so cells are counted along the floor."""
    floor = [cell for cell, sides in enumerate(maze.cells) if sides]
    pieces = maze.pieces.in_reading_order()
    things = [[maze.start], sorted(maze.exits), *sorted(map(sorted, maze.pairs))]
    things += [pieces.minotaur, *pieces.keys, pieces.cheese, [cell for cell, _ in pieces.gates]]
    return maze.cells.replace(b"\0", b""), [list(map(floor.index, one)) for one in things]


@pytest.mark.parametrize("edits", [(move_start, rub_out_walls, resize), (resize, move_start)])
@pytest.mark.parametrize("source", SOURCES)
def test_the_maze_on_screen_is_the_one_that_is_saved_proved_and_exported(source, edits, tmp_path):
    draft, original = Draft(SOURCES[source](), Original(), mock.Mock(), seed="a"), Original()
    for edit in edits:
        edit(draft)
        original = save_edited(draft.level, original)
        maze = build(open_level(Path(original.path)).level)
        assert maze.fingerprint == survey(draft.level).maze.fingerprint
        (path := tmp_path / "run.json").write_bytes(write_replay(finished(maze)))
        assert verify_file(path).proof[1].fingerprint == maze.fingerprint
        level, doubts, _ = read(maze_png(maze))
        assert (contents(build(level)), doubts) == (contents(maze), ())
