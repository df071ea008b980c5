"""On a PC so slow that a frame paints one chunk, the picture ends up the same."""

import pygame
import pytest

from game.formats.level.codes import read_code
from game.maze.generate.build import build
from game.ui.draw.budget import Budget
from game.ui.draw.pen import BLACK
from game.ui.maze_view.ground.chunks import Chunks
from game.ui.scenes.editor.opening import edit

VIEW = pygame.Rect(0, 0, 800, 600)


def chunks_of(theme, size, seen=None):
    maze = build(read_code("40x40:a"))
    chunks = Chunks(maze.level, maze.cells, {}, theme)
    chunks.seen = seen
    chunks.set_style(size, theme)
    return chunks


def pictures(chunks, seconds):
    """Every frame until nothing is left rough."""
    shown, budget = [], None
    while not budget or budget.ran_out:
        assert len(shown) < 100
        shown.append(pygame.Surface(VIEW.size))
        chunks.draw(shown[-1], VIEW, (0, 0), budget=(budget := Budget(seconds)))
    return shown


def pixels(surface):
    return pygame.image.tobytes(surface, "RGB")


def sharp(chunks):
    (picture,) = pictures(chunks, float("inf"))
    return pixels(picture)


@pytest.mark.parametrize("size", [21, 45])
def test_a_zoom_shows_the_old_picture_stretched_and_then_the_new_one(game, size):
    theme = game.scene.theme
    chunks = chunks_of(theme, 30)
    sharp(chunks)
    chunks.set_style(size, theme)
    rough, *_, last = pictures(chunks, 0)
    assert pixels(rough) != pixels(last) == sharp(chunks_of(theme, size))
    corner = 0, 0, 200, 100
    average = pygame.transform.average_color
    assert average(rough, corner) == pytest.approx(average(last, corner), abs=12)


@pytest.mark.parametrize("sizes", [(30, 42, 59, 83, 101), (101, 83, 59, 42, 30)])
def test_zooms_reuse_most_of_their_pictures(game, sizes):
    theme, view = game.scene.theme, pygame.Rect(0, 0, 1200, 1200)
    chunks, sheets, counts = chunks_of(theme, sizes[0]), set(), []
    for size in sizes:
        chunks.set_style(size, theme)
        chunks.prepare(view, (0, 0), view.center, Budget(0 if sheets else float("inf")))
        sheets |= {one.get_abs_parent() for one in chunks._pictures.values() if one}
        counts.append(len(sheets))
    assert counts[-1] <= 1.5 * counts[0]


def test_what_a_frame_has_no_time_for_is_bare_floor(game):
    theme = game.scene.theme
    first = pictures(chunks_of(theme, 15), 0)[0]
    assert first.get_at((5, 5))[:3] == first.get_at((610, 590))[:3] == theme.floor
    assert first.get_at((620, 590))[:3] == theme.backdrop != theme.floor


def test_a_change_under_rough_chunks_is_not_lost(game):
    chunks, expected = (chunks_of(game.scene.theme, 30) for _ in range(2))
    before = sharp(chunks)
    chunks.forget()
    for one in (chunks, expected):
        one.yarn[41] = 15
        one.repaint(1, 1)
    assert pixels(pictures(chunks, 0)[-1]) == sharp(expected) != before


def test_no_rough_frame_gives_away_what_is_dark(game):
    theme, seen = game.scene.theme, bytearray((b"\1" * 12 + bytes(28)) * 40)
    chunks = chunks_of(theme, 30, seen)
    frames = pictures(chunks, 0)
    chunks.set_style(34, theme)
    frames += pictures(chunks, 0)
    assert len(frames) > 4
    for frame in frames:
        dark = frame.subsurface(13 * 34, 0, 300, 600)
        assert pygame.mask.from_threshold(dark, BLACK, (1, 1, 1)).count() == 300 * 600


def test_the_editor_goes_on_drawing_until_a_zoom_is_sharp(game):
    def after_zoom(paint_seconds):
        game.clock.paint_seconds = paint_seconds
        edit(game.app, read_code("40x40:a"))
        game.settle()
        game.tap("plus", "plus")
        game.wait(2)
        picture = pixels(game.app.window.get_surface().subsurface(game.scene.board.viewpoint.view))
        game.app.pop()
        return picture

    assert after_zoom(0) == after_zoom(float("inf"))
