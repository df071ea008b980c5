"""Each kind of piece is shown once, when a player first sees one."""

import pygame
import pytest

from game.maze.piece_kinds import PIECE_KEYS
from game.player.playing.attempt import Phase
from game.store.progress.attempt_counts import AttemptCounts
from game.ui.draw import piece_films
from game.ui.scenes.race.play import hud
from game.ui.toolkit.widgets import strip
from tests.driver import Driver


def showing(game):
    piece = game.scene.meetings.piece
    return piece and piece.kind


@pytest.fixture
def boxes(monkeypatch):
    """The boxes that films are drawn in."""
    found, draw = [], piece_films.draw_film

    def noting(canvas, box, *more):
        found.append(box)
        draw(canvas, box, *more)

    monkeypatch.setattr(piece_films, "draw_film", noting)
    return found


def test_every_kind_of_piece_has_a_film():
    assert set(piece_films.FILMS) == {*PIECE_KEYS, piece_films.PADS}


def test_each_kind_is_shown_in_turn_once_for_each_player():
    game = Driver(fps=10)
    game.play("10x8r8t1k2c2g2:apple")
    kinds = []
    for _ in range(5):
        game.wait(1)
        kinds.append(showing(game))
        game.wait(7.2)
    assert kinds.pop() is None and sorted(kinds) == ["cheese", "gates", "keys", "pads"]
    assert (game.series.attempt.phase, game.scene.clock) == (Phase.READY, 0)
    game.app.jobs.flush()
    (stored := AttemptCounts()).load()
    assert stored.has("", "met pads")
    for player, expected in (("", None), ("Bo", "keys")):
        game.app.preferences.change(player=player)
        game.play("10x8k1:pear")
        game.wait(0.3)
        assert showing(game) == expected
    game.close()


def test_the_first_key_moves_the_runner_and_takes_the_film_off_the_maze(game, boxes):
    game.play("10x8k1:pear")
    game.wait(0.3)
    maze = hud.maze_box(game.scene.canvas.area)
    assert maze.contains(boxes[-1])
    boxes.clear()
    game.tap(next(game.series.maze.route())[1].name.lower())
    game.wait(0.5)
    assert game.series.attempt.run.latest_step
    assert boxes and not any(map(maze.colliderect, boxes))


@pytest.mark.parametrize("language", ["en", "de"])
def test_a_film_in_play_covers_neither_the_title_nor_a_key(game, boxes, language):
    game.speak(language)
    game.play("9x9r20m1:apple")
    game.take_turns("wait")
    bar = strip(game.scene.canvas.area, 0, hud.TOP_BAR + hud.PROMPT_BAR)
    assert game.scene.meetings.in_bar
    assert not boxes[-1].collidelistall([bar, *(one.box for one in game.scene.buttons)])


def test_a_film_that_ends_on_a_resting_screen_leaves_nothing_behind(game, boxes):
    game.app.preferences.change(reduced_motion=True)
    game.play("10x8k1:pear")
    game.wait(9)
    place = game.scene.canvas.pixels(boxes[-1])
    left = pygame.image.tobytes(game.app.window.get_surface().subsurface(place), "RGB")
    assert left == pygame.image.tobytes(game.picture().subsurface(place), "RGB")


def test_a_film_that_was_cut_short_is_shown_again(game):
    for seed in ("pear", "plum"):
        game.play(f"10x8c2:{seed}")
        game.wait(1)
        assert showing(game) == "cheese"


def test_no_film_gives_away_a_piece_in_the_dark_or_in_a_countdown(game):
    game.play("30x20s1c1:pear")
    game.wait(0.5)
    assert not showing(game)
    game.play("10x8c2:fig", first_sight=True)
    game.wait(2)
    assert not showing(game)
    game.wait(1.5)
    assert showing(game) and game.scene.meetings.in_bar


@pytest.mark.parametrize("calm", [False, True])
def test_with_reduced_motion_a_film_is_one_picture(game, boxes, calm):
    game.app.preferences.change(reduced_motion=calm)
    game.play("10x8k1:pear")
    frames = set()
    for _ in range(3):
        game.wait(0.7)
        film = game.picture().subsurface(game.scene.canvas.pixels(boxes[-1]))
        frames.add(pygame.image.tobytes(film, "RGB"))
    assert len(frames) == (1 if calm else 3)
