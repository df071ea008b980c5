"""The teacher chooses a password. It is typed twice and never shown, as the projector may be on."""

from collections.abc import Callable
from functools import partial

from game.errors import MazerunError
from game.language import tr
from game.room.book.keys import SHORTEST_PASSWORD
from game.ui.app import App
from game.ui.scenes.common.text_entry import TextEntryScene
from game.ui.toolkit.widgets import Click


def choose_password(app: App, then: Callable[[str], object], error: str = "") -> None:
    too_short = tr("Use at least {least} characters.", least=SHORTEST_PASSWORD)

    def accept(typed: str) -> Click:
        if len(typed.strip()) < SHORTEST_PASSWORD:
            raise MazerunError(too_short)
        return partial(_confirm, app, typed, then)

    prompt = tr(
        "It keeps pupils out of the results. This log-in remembers it. "
        "Write it down: on any other computer, nothing else opens the room."
    )
    prompt = f"{too_short} {prompt}"
    scene = TextEntryScene(app, tr("Choose a password"), prompt, {tr("OK"): accept}, masked=True)
    scene.error = error
    app.push(scene)


def _confirm(app: App, first: str, then: Callable[[str], object]) -> None:
    def accept(typed: str) -> Click:
        return partial(then, first) if typed == first else differ

    def differ() -> None:
        choose_password(app, then, tr("The two were not the same. Choose the password again."))

    app.push(TextEntryScene(app, tr("Type it once more"), "", {tr("OK"): accept}, masked=True))
