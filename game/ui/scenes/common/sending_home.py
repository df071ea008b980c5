"""The window saves mazes here as one file that plays in a browser."""

from collections.abc import Callable, Sequence
from pathlib import Path

from game.formats.level.reader import LevelFile
from game.formats.text.clean import slug
from game.language import tr
from game.maze.generate.build import Report
from game.store import paths
from game.store.files import write_new
from game.store.levels.finding import build_file
from game.ui.app import App
from game.ui.scenes.common.dialog import Dialog, back_choice, folder_choice
from game.ui.scenes.common.loading import wait_for
from game.ui.web.single_file import fit_for_one_file, single_file


def save_to_send_home(app: App, title: str, openers: Sequence[Callable[[], LevelFile]]) -> None:
    themes, language = dict(app.themes), app.settings.language

    def save(report: Report) -> Path:
        files, mazes = fit_for_one_file(opener() for opener in openers), []
        for done, file in enumerate(files):
            report(done / len(files))
            mazes.append(build_file(file))
        page = single_file(title, mazes, themes, language)
        return write_new(paths.exports(), slug(title), ".html", page)

    def explain(path: Path) -> None:
        text = tr(
            "Send the file {file} to your family or a friend. They open it and play.",
            file=path.name,
        )
        show = folder_choice(app, path)
        app.push(Dialog(app, tr("Ready to send"), f"{text}\n{path.parent}", (show, back_choice())))

    wait_for(app, tr("Saving"), save, explain)
