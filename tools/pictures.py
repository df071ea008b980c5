"""Redo the pictures in docs/ by playing the real game: `python -m tools.pictures`."""

import argparse
import os
import tempfile
from collections import deque
from pathlib import Path
from unittest import mock

import pygame
from PIL import Image

from game import build_maze, load_level
from game.maze.maze import Maze
from game.player.playing.maze_source import maze_source
from game.rules.inputs import PRESS, RELEASE, Input, Style
from game.rules.perfect import perfect_replay
from game.rules.run import Run
from game.ui.scenes.race.play.launching import launch
from tests import tour, tour_room
from tests.driver import Driver, key_event

DOCS = Path(__file__).parent.parent / "docs"
SIZE, FPS = (800, 500), 25
SHOWN = ("the-old-oak", "wrong-order", "the-bat", "ariadnes-thread")


def photograph(game: Driver) -> Image.Image:
    surface = game.app.window.get_surface()
    return Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))


def film(game: Driver, inputs: list[Input], seconds: float) -> list[Image.Image]:
    """Half a second of stillness, and then these keys."""
    zero, keys, frames = game.clock.now() + 0.5, deque(inputs), []
    for _ in range(round(seconds * FPS)):
        frame_at = game.clock.now() + 1 / FPS
        while keys and (due := zero + (keys[0][0] - 0.6) / 100) < frame_at:
            game.run_to(due)
            action = keys.popleft()[1]
            pygame.event.post(key_event(action[1:], action[0] == "+"))
        game.run_to(frame_at)
        frames.append(photograph(game))
    return frames


def hesitant(maze: Maze) -> tuple[list[Input], int]:
    """The keys and the time of a run that is a moment late at each turn, and so easy to follow."""
    inputs: list[Input] = []
    run, held = Run(maze, Style.MANUAL, inputs), None
    for cell, way in maze.route():
        if way is not held:
            inputs += [(run.tick, RELEASE[held])] if held else []
            inputs.append((run.tick + 2 * bool(held), PRESS[way]))
            held = way
        while run.cell == cell:
            run.advance(run.tick + 1)
    return inputs, run.tick


def animation() -> None:
    game = Driver(SIZE, FPS)
    game.play("16x8r2t2:thread")
    maze = game.series.maze
    game.run_maze(tour.clumsy(maze))
    game.tap("r")
    inputs, ticks = hesitant(maze)
    frames = film(game, inputs, ticks / 100 + 2.3)
    game.close()
    sample = Image.new("RGB", (SIZE[0], 3 * SIZE[1]))
    for row, frame in enumerate((frames[len(frames) // 2], frames[-35], frames[-1])):
        sample.paste(frame, (0, row * SIZE[1]))
    palette = sample.quantize(255, Image.Quantize.FASTOCTREE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    durations = [1000 // FPS] * len(rest) + [2500]
    first.save(DOCS / "play.gif", save_all=True, append_images=rest, duration=durations, loop=0)


def themes() -> None:
    game, (width, height) = Driver(SIZE, FPS), SIZE
    sheet = Image.new("RGB", (2 * width, 2 * height))
    for number, name in enumerate(SHOWN):
        maze = build_maze(load_level(name))
        launch(game.app, maze_source(maze))
        game.settle()
        run = perfect_replay(maze)
        if maze.by_turns:
            game.take_turns(*(action.lstrip("+") for _, action in run.inputs[:4]))
        else:
            game.perform(run.inputs[: len(run.inputs) * 3 // 5])
        game.settle()
        sheet.paste(photograph(game), (number % 2 * width, number // 2 * height))
        game.post(pygame.WINDOWFOCUSLOST)
    game.close()
    sheet.quantize(255, Image.Quantize.FASTOCTREE).save(DOCS / "themes.png", optimize=True)


def from_the_tour(scratch: Path) -> None:
    game = Driver((960, 600), 10)
    with (
        mock.patch.object(tour_room, "NAMES", [f"Pupil {number}" for number in range(1, 25)]),
        # The status line would show the scratch folder's path.
        mock.patch("game.ui.scenes.room.teacher.host.status_line", return_value=("", False)),
    ):
        next(name for name in tour_room.room_tour(game, scratch) if name == "maze")
        game.picture()
    photograph(game).quantize(255, Image.Quantize.FASTOCTREE).save(
        DOCS / "class.png", optimize=True
    )
    game.close()


def editor() -> None:
    game = Driver((960, 600), 10)
    game.click("Make a maze")
    game.click("Draw your own")
    tour.draw_a_puzzle(game)
    game.ctrl("z")
    game.picture()
    photograph(game).quantize(255, Image.Quantize.FASTOCTREE).save(
        DOCS / "editor.png", optimize=True
    )
    game.close()


def screens(size: str, folder: Path, scratch: Path, language: str) -> None:
    width, height = map(int, size.split("x"))
    game = Driver((width, height), 10)
    folder.mkdir(parents=True, exist_ok=True)
    game.speak(language)
    for number, name in enumerate(tour.whole_tour(game, scratch)):
        game.scene.refresh()
        game.app.frame(game.clock.now())
        photograph(game).save(folder / f"{number:02}-{name}.png", compress_level=1)
    game.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--screens", nargs=2, metavar=("WxH", "DIR"), help="save every screen")
    parser.add_argument("--language", default="en", help="for --screens, such as ja")
    args = parser.parse_args()
    if not os.environ.get("DISPLAY"):
        os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["MAZERUN_HOME"] = str(Path(scratch, "home"))
        if args.screens:
            screens(args.screens[0], Path(args.screens[1]), Path(scratch), args.language)
        else:
            animation()
            themes()
            editor()
            from_the_tour(Path(scratch))


if __name__ == "__main__":
    main()
