"""The teacher's screens all lie on top of the projector's, and share what it holds."""

from functools import partial

from game.language import tr
from game.room.model.messages import LessonPhase
from game.room.teacher.hosting import Hosting
from game.room.teacher.share.host_lock import Role
from game.room.teacher.share.shared_room import SharedRoom
from game.room.teacher.view import HostView
from game.room.teacher.web_server import WebServer
from game.ui.app import App
from game.ui.scenes.common.dialog import Choice, Dialog, back_choice
from game.ui.toolkit.scene import Page, Scene
from game.ui.web.site import site_files


class Projector(Scene[App]):
    """The room is hosted for as long as this scene is open. `HostScene` gives it a face."""

    keeps_awake = True

    def __init__(self, app: App, room: SharedRoom, server: WebServer) -> None:
        super().__init__(app)
        app.classroom.leave()
        self.room, self.host, self.server = room, room.host, server
        self.hosting = Hosting(room, app.jobs)

    @property
    def view(self) -> HostView:
        return self.hosting.view

    def keep_serving(self, now: float) -> None:
        """Browsers are let in only while this game is the room's host."""
        app, server = self.app, self.server
        if self.hosting.role is Role.HOSTING:
            server.serve(self.host, app.jobs, partial(site_files, app.themes))
            inviting = self.view.phase is LessonPhase.ON
            server.update(now, inviting, app.language_code, app.settings.theme)
        elif self.hosting.role is not Role.OPENING:
            server.pause()

    def close(self) -> None:
        # The server reads the book, so it stops first.
        self.server.pause()
        self.hosting.close()
        self.app.hosted_names = ()

    def ask_to_close(self) -> None:
        close = partial(self.app.pop_from, self)
        if self.host.unsaved and self.hosting.role is Role.HOSTING:
            why = tr("The book has not taken your last change yet. If you close now, it is lost.")
            self.app.push(
                Dialog(
                    self.app, tr("Not saved yet"), why, (back_choice(), Choice(tr("Close"), close))
                )
            )
        else:
            close()


class TeacherPage(Page[App]):
    """A page that the teacher opens while hosting."""

    def __init__(self, projector: Projector) -> None:
        super().__init__(projector.app)
        self._projector = projector
