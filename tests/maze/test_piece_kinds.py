"""Every row of the table of pieces works wherever a maze does."""

import pytest

from game.formats.drawing.strict import MARKS
from game.formats.drawing.writer import maze_text
from game.formats.export import paper
from game.formats.level.codes import read_code, write_code
from game.maze.generate.build import build
from game.maze.piece_kinds import FIGURES, KIND_OF, PIECE_KINDS
from game.ui.draw.piece_sprites import PICTURES
from tests.formats.samples import level_of


@pytest.mark.parametrize("kind", PIECE_KINDS, ids=lambda kind: kind.key)
def test_a_code_places_it_and_a_drawing_keeps_it(kind):
    code = f"9x9r20{kind.letter}1:apple"
    maze = build(read_code(code))
    assert write_code(maze.level) == code
    assert len(maze.pieces.of(kind)) == 1
    assert maze.fingerprint != build(maze.level.without_pieces()).fingerprint
    drawn = level_of(maze_text(maze, as_toml=True))
    assert build(drawn).pieces == maze.pieces.in_reading_order()


def test_every_figure_has_a_mark_and_a_symbol_of_its_own_and_a_picture():
    assert len({figure.mark for figure in FIGURES} - set(MARKS)) == len(FIGURES)
    assert len(set(map(paper.piece_symbol, FIGURES))) == len(FIGURES)
    assert PICTURES.keys() == KIND_OF.keys()
