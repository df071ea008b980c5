from itertools import pairwise

import pytest
from pygame import Rect, Vector2

from game.rules.perfect import perfect_replay
from game.ui.maze_view.ground.camera import Camera
from game.ui.maze_view.moving.runner import position
from tests.mazes import coded

VIEW = Rect(0, 80, 1366, 620)


def followed(code, zoom=0):
    """The camera and the run at each frame of a perfect run."""
    maze = coded(code)
    camera, run = Camera(maze.width, maze.height), perfect_replay(maze).start(maze)
    camera.zoom(zoom)
    for frame in range(3000):
        run.advance(int(frame * 100 / 60) + 1)
        camera.frame(VIEW, 1.28)
        camera.follow(place := position(run, frame * 100 / 60), 1 / 60)
        yield camera, run, place


def test_a_maze_that_fits_is_shown_whole_and_a_larger_one_is_not():
    assert next(followed("50x50:a"))[0].shows_all
    assert not next(followed("100x100:a"))[0].shows_all


@pytest.mark.parametrize("zoom", [0, 9])
def test_at_top_pace_the_next_four_cells_are_always_on_the_screen(zoom):
    for camera, run, _ in followed("150x150:a", zoom):
        for (cell, _), _ in zip(run.maze.route(run.next_cell), range(4), strict=False):
            assert VIEW.collidepoint(camera.to_screen(run.maze.point(cell)))


def test_the_camera_never_jerks():
    centres = [Vector2(camera.centre) for camera, _, _ in followed("150x150:a")]
    speeds = [after - before for before, after in pairwise(centres)]
    # In cells a frame. The runner's own speed changes by 0.39 at a corner.
    assert max((after - before).length() for before, after in pairwise(speeds)) < 0.06


def test_the_runner_moves_evenly_between_ticks():
    places = [Vector2(place) for _, _, place in followed("150x150:a")][100:]
    steps = [abs((b - a).x) + abs((b - a).y) for a, b in pairwise(places)]
    assert steps == pytest.approx([100 / 60 / 6] * len(steps))


def test_after_a_far_teleport_the_runner_is_in_view_at_once():
    jumps, last = 0, Vector2()
    for camera, _, place in followed("150x150t150:a"):
        jumps += last.distance_to(place) > 30
        last = Vector2(place)
        assert VIEW.collidepoint(camera.to_screen(place))
    assert jumps
