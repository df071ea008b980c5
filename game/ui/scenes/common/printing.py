"""Worksheets from the window."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from game.language import tr
from game.maze.maze import Maze
from game.store.folders import show_page
from game.store.sharing import save_sheets
from game.store.shipped_words import level_title
from game.ui.app import App
from game.ui.scenes.common.dialog import Choice, Dialog, back_choice
from game.ui.scenes.common.loading import wait_for


def print_mazes(app: App, name: str, makers: Sequence[Callable[[], Maze]]) -> None:
    def show(path: Path) -> None:
        app.jobs.start(lambda _: show_page(path), lambda _: None)

    def offer(files: tuple[Path, Path], first: Path | None = None) -> None:
        if first:
            show(first)
        text = tr(
            "They open in your browser, where Ctrl+P prints them. They are saved in {folder}",
            folder=files[0].parent,
        )
        choices = (
            Choice(tr("The sheets"), partial(offer, files, files[0])),
            Choice(tr("The solutions"), partial(offer, files, files[1])),
            back_choice(),
        )
        app.push(Dialog(app, tr("Ready to print"), text, choices))

    titled = [partial(_titled, make) for make in makers]
    wait_for(app, tr("Building the mazes"), partial(save_sheets, name, titled), offer)


def _titled(make: Callable[[], Maze]) -> Maze:
    maze = make()
    return replace(maze, level=replace(maze.level, name=level_title(maze.level)))
