"""A pupil types the address and the code that the projector shows."""

from collections.abc import Callable
from functools import partial

from game.errors import MazerunError
from game.language import tr
from game.room.links.web.address import JoinAddress, clean_code, read_address
from game.room.pupil.identity import Naming
from game.ui.app import App
from game.ui.scenes.common.players import PlayersScene
from game.ui.scenes.common.text_entry import TextEntryScene
from game.ui.toolkit.widgets import Click


def ask_for_address(app: App, join: Callable[[JoinAddress], object]) -> None:
    prompt = tr("Type the address that the projector shows.")

    def accept(typed: str) -> Click:
        typed = typed.strip()
        if not (
            typed and (address := read_address(typed if "://" in typed else f"http://{typed}"))
        ):
            raise MazerunError(prompt)
        return partial(join, address)

    app.push(TextEntryScene(app, tr("Type an address"), prompt, {tr("OK"): accept}))


def ask_for_code(app: App, address: JoinAddress) -> None:
    """If the address has a code, the host has turned that one down."""
    prompt = tr("Type the code that the projector shows.")

    def accept(typed: str) -> Click:
        if not (code := clean_code(typed)):
            raise MazerunError(prompt)
        return partial(_join_again, app, address._replace(code=code))

    scene = TextEntryScene(app, tr("The lesson's code"), prompt, {tr("OK"): accept})
    if address.code:
        wrong = tr("The code {code} is wrong, or from another lesson.", code=address.code)
        scene.error = f"{wrong} {prompt}"
    app.push(scene)


def _join_again(app: App, address: JoinAddress) -> None:
    """A name that has been in the earlier lesson is asked for again, as the class has changed."""
    pupil = app.classroom.pupil
    keeps_name = pupil and pupil.naming is not Naming.UNASKED and not pupil.news.host
    app.join(address)
    if keeps_name:
        app.choose_player(app.player)
    elif not isinstance(app.top, PlayersScene):
        app.push(PlayersScene(app))
