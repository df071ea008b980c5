"""The maze is kept from frame to frame, so nothing that was drawn over it may leave a trace."""

from random import Random

import pygame
import pytest

from game.maze.level import Level
from game.player.playing.ghosts import Ghost
from game.rules.events import Teleported
from game.rules.inputs import Style
from game.rules.perfect import perfect_replay
from game.rules.run import Run
from game.ui.draw.canvas import Canvas
from game.ui.draw.pen import BLACK, WHITE
from game.ui.maze_view.ground.chunks import Chunks
from game.ui.maze_view.ground.scroller import Scroller
from tests.driver import key_event


def pixels(surface, area):
    return pygame.image.tobytes(surface.subsurface(area), "RGB")


def unpainted(chunks):
    level = Level(width=chunks.width, height=chunks.height)
    other = Chunks(level, bytes(len(chunks.yarn)), chunks.props, chunks.theme)
    other.grid, other.yarn, other.seen = chunks.grid, chunks.yarn, chunks.seen
    other.set_style(chunks.size, chunks.theme)
    return other


@pytest.fixture
def frames(monkeypatch):
    """Holds each frame's maze against one drawn afresh. Lists the share of each that was copied."""
    draw, copy, shares, copied = Scroller.draw, Chunks.copy, [], []

    def counting_copy(self, surface, area, origin):
        copied.append(area.width * area.height)
        return copy(self, surface, area, origin)

    def checked_draw(self, canvas, camera, pool):
        copied.clear()
        draw(self, canvas, camera, pool)
        shares.append(sum(copied) / (camera.view.width * camera.view.height))
        fresh = Canvas(pygame.Surface(canvas.surface.size), canvas.theme)
        if not canvas.budget.ran_out:
            draw(Scroller(unpainted(self._chunks)), fresh, camera, pool)
            same = pixels(canvas.surface, camera.view) == pixels(fresh.surface, camera.view)
            assert same, f"frame {len(shares)}"

    monkeypatch.setattr(Chunks, "copy", counting_copy)
    monkeypatch.setattr(Scroller, "draw", checked_draw)
    return shares


def with_ghosts(game, code):
    game.play(code)
    maze, inputs = game.series.maze, perfect_replay(game.series.maze).inputs
    game.perform(inputs[:1])
    game.series.ghosts = [
        Ghost(f"Pupil {late}", Run(maze, Style.MANUAL, [(at + late, key) for at, key in inputs]))
        for late in (0, 30, 200)
    ]
    return inputs[1:]


MAZES = ["60x60r90t40k2c5g3:a", "60x60r90t40s4k2c5g3:a", "200x200t900s3:a", "16x12t9k1c2:a"]


@pytest.mark.parametrize("code", MAZES)
def test_a_quick_run_among_named_ghosts(game, frames, code):
    game.perform(with_ghosts(game, code)[:140])
    assert len(frames) > 50


@pytest.mark.parametrize("paint_seconds", [0, float("inf")])
@pytest.mark.parametrize("code", MAZES)
def test_blundering_about_with_hints_zooms_restarts_and_notices(game, frames, code, paint_seconds):
    chance, game.clock.paint_seconds = Random(code), paint_seconds
    game.play(code)
    for _ in range(50):
        key = chance.choice([*["up", "down", "left", "right"] * 4, "h", "plus", "minus", "r", "c"])
        game.send(key_event(key))
        game.wait(chance.random() / 6)
        game.send(key_event(key, down=False))
    assert len(frames) > 100


@pytest.mark.parametrize("code", ["400x2:a", "2x400:a"])
def test_the_minimap_s_bars_stick_out_in_a_thin_maze(game, frames, code):
    game.app.window.size = 1280, 800
    game.post(pygame.WINDOWRESIZED)
    game.perform(with_ghosts(game, code)[:60])
    assert len(frames) > 20


def test_a_pool_of_light_that_is_made_in_blocks(game, frames):
    game.play("60x60s28:a")
    game.perform(perfect_replay(game.series.maze).inputs[:24])
    assert game.scene.view._scroller._last.pool.width > 1000


def test_a_teleport_s_beam(game, frames):
    game.play("20x15t1:a")
    game.scene.view.follow([Teleported(*game.series.maze.pairs[0])], game.clock.now())
    game.wait(0.7)
    assert len(frames) > 20


def test_a_beginner_s_key_pictures(game, frames):
    game.tap("enter")
    game.wait(1.2)
    assert game.scene.key_tip
    game.run_maze()
    assert len(frames) > 50


def test_the_maze_comes_back_whole_after_a_countdown(game, frames):
    game.play("40x40s4:a", first_sight=True)
    game.wait(3.5)
    assert len(frames) > 10


def test_the_viewer_playing_and_seeking(game, frames):
    game.play("30x30r200t9s3c2:a")
    game.run_maze()
    game.click("More")
    game.click("Watch")
    frames.clear()
    for key in ("right", "right", "left", "space", "left", "plus", "space"):
        game.wait(0.4)
        game.tap(key)
    assert game.screen == "Viewer" and len(frames) > 50


def test_a_maze_that_is_painted_afresh_between_two_frames(game, frames):
    game.play("20x15:a")
    run = perfect_replay(game.series.maze).start(game.series.maze)
    game.scene.view.follow(run.advance(500), game.clock.now(), quiet=True)
    game.wait(0.1)
    assert max(frames[-3:]) > 0.5


@pytest.mark.parametrize(
    "draw",
    [
        lambda canvas, box: canvas.fill(box, WHITE),
        lambda canvas, box: canvas.panel(box, WHITE),
        lambda canvas, box: canvas.text("Hello", box),
        lambda canvas, box: canvas.icon("star", box.center, 30),
    ],
)
def test_a_canvas_lists_all_that_it_draws(game, draw):
    canvas = Canvas(pygame.Surface((300, 200)), game.scene.theme)
    area, blank = canvas.surface.get_rect(), bytes(300 * 200 * 3)
    draw(canvas, pygame.FRect(100, 100, 300, 200))
    assert pixels(canvas.surface, area) != blank
    for part in canvas.drawn:
        canvas.surface.fill(BLACK, part)
    assert pixels(canvas.surface, area) == blank


def test_the_title(game, frames):
    game.until(lambda: frames)
    game.wait(2)
    assert len(frames) > 20


@pytest.mark.parametrize("code", ["20x15:a", "60x60:a"])
def test_most_frames_draw_little_of_the_maze_again(game, frames, code):
    game.play(code)
    game.perform(perfect_replay(game.series.maze).inputs[:60])
    assert sorted(frames)[len(frames) * 3 // 4] < 0.15
