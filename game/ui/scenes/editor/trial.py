"""Trying a level from the editor. Such a run makes no record."""

from dataclasses import replace

import pygame

from game.errors import MazerunError
from game.language import tr
from game.maze.generate.build import Report, build
from game.maze.grid import Point, show
from game.maze.level import Level
from game.maze.maze import Maze
from game.maze.routes import UNREACHED
from game.rules.time_text import show_score
from game.ui.app import App
from game.ui.devices.keyboard import plain_letter
from game.ui.maze_view.moving.run_view import RunView
from game.ui.scenes.common.loading import wait_for
from game.ui.scenes.race.play import hud
from game.ui.scenes.race.play.practice import OffRecordScene


def try_out(app: App, level: Level, start: Point | None) -> None:
    theme, canvas = app.theme(level.theme), app.top.canvas

    def work(report: Report) -> tuple[Maze, RunView]:
        maze = build(level, report)
        if start and level.cell(start) != maze.start:
            maze = _started_at(maze, start)
        return maze.solved(), hud.ready_view(maze, theme, canvas)

    def done(found: tuple[Maze, RunView]) -> None:
        maze, view = found
        app.push(TrialScene(app, maze, view=view))

    wait_for(app, tr("Building the maze"), work, done)


def _started_at(maze: Maze, start: Point) -> Maze:
    cell = maze.level.cell(start)
    moved = replace(maze, start=cell)
    if cell in (*maze.exits, *maze.pads, *maze.pieces.cells()) or moved.route_steps == UNREACHED:
        raise MazerunError(
            tr("There is no route from {cell}; point at a free cell.", cell=show(start))
        )
    return moved


class TrialScene(OffRecordScene):
    @property
    def way_back(self) -> str:
        return tr("Back to the editor")

    def show_result(self) -> None:
        run = self.series.attempt.run
        self.exit()
        if run.finished:
            score = show_score(run.tick, run.maze.by_turns)
            self.app.tell(tr("It works! You took {time}.", time=score))
        else:
            self.app.tell(tr("The clock ran out before the exit."))

    def event(self, event: pygame.Event) -> bool:
        if event.type == pygame.KEYDOWN and plain_letter(event) == "t":
            self.back()
            return True
        return super().event(event)
