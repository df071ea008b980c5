"""The teacher opens a room's book, and is asked for the password where that is needed."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.language import tr
from game.maze.generate.build import Report
from game.room.book.opening import Opened, PasswordError, Question, given_password, open_book
from game.room.teacher.share.own_room import open_own_room, own_room
from game.room.teacher.share.shared_room import SharedRoom
from game.room.teacher.web_server import WebServer
from game.ui.app import App
from game.ui.scenes.common.loading import wait_for
from game.ui.scenes.common.text_entry import Accept, TextEntryScene
from game.ui.scenes.room.teacher.host import HostScene
from game.ui.scenes.room.teacher.password import choose_password


def host_room(
    app: App, folder: Path, server: WebServer | None = None, asks_class: bool = True
) -> None:
    folder, server = folder.absolute(), server or WebServer()

    def host(password: str = "", overrule: bool = False) -> None:
        wait_for(app, tr("Opening the room…"), partial(_open, folder, password, overrule), done)

    def done(found: Opened | PasswordError) -> None:
        if isinstance(found, PasswordError):
            _ask(app, found, host)
        else:
            app.push(HostScene(app, SharedRoom(folder, found), server, mend_book, asks_class))

    def mend_book() -> None:
        """The book was found to be damaged in the middle of a lesson, and has been closed."""
        mend = partial(open_book, folder, given_password(), thorough=True)
        wait_for(app, tr("Opening the room…"), mend, mended)

    def mended(found: Opened) -> None:
        app.push(HostScene(app, SharedRoom(folder, found, carries_on=True), server, mend_book))

    host()


def _open(folder: Path, password: str, overrule: bool, report: Report) -> Opened | PasswordError:
    if folder == own_room():
        return open_own_room(report)
    try:
        return open_book(folder, password or given_password(), report, overrule)
    except PasswordError as error:
        return error


def _ask(app: App, asked: PasswordError, host: Callable[..., None]) -> None:
    if asked.question is Question.NEW_ROOM:
        choose_password(app, host)
        return
    choices: dict[str, Accept] = {tr("Open the room"): lambda typed: partial(host, typed)}
    why = tr("This room is sealed with its teacher's password.")
    if asked.question is Question.CHANGED:
        why = tr("The password was changed on another computer.")
        anew = partial(choose_password, app, partial(host, overrule=True))
        choices[tr("Set a new one")] = lambda _: anew
    elif asked.question is Question.OTHER_ROOM:
        why = tr("This folder now holds another room than the one that you hosted here.")
        choices[tr("Put my room back")] = lambda _: partial(host, overrule=True)
    scene = TextEntryScene(app, tr("The room's password"), why, choices, masked=True)
    scene.error = f"{asked} {why}" if asked.was_wrong else ""
    app.push(scene)
