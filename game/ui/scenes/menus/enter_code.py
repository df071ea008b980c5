"""Playing a maze from its code."""

from functools import partial

from game.formats.level.codes import example, read_code
from game.language import tr
from game.player.playing.maze_source import level_source
from game.ui.app import App
from game.ui.devices.window import pasted_text
from game.ui.scenes.common.text_entry import TextEntryScene
from game.ui.scenes.race.play.launching import launch
from game.ui.toolkit.widgets import Click


def enter_code(app: App, paste: bool = False) -> None:
    def accept(first_sight: bool, text: str) -> Click:
        return partial(launch, app, level_source(read_code(text.strip()), first_sight))

    choices = {tr("Play"): partial(accept, False), tr("Race at first sight"): partial(accept, True)}
    scene = TextEntryScene(
        app,
        tr("Enter code"),
        " ".join(
            (
                example(),
                tr("9x9r20m1:apple has the Minotaur."),
                tr("One code is one maze on every computer."),
            )
        ),
        choices,
    )
    app.push(scene)
    if paste:
        scene.type(pasted_text().strip())
