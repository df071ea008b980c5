"""Setting a pack for the class, from the teacher's menu or from the pack itself."""

from functools import partial

from game.language import tr
from game.room.teacher.set_work import PreparedWork, prepare_work
from game.store.assets.shipped_words import pack_title
from game.store.levels.packs import Listing
from game.ui.app import App
from game.ui.scenes.common.dialog import Choice, Dialog, back_choice
from game.ui.scenes.common.loading import wait_for
from game.ui.scenes.room.teacher.projector import Projector


def set_for_class(app: App, listings: list[Listing]) -> None:
    """Set the pack in the room that is being hosted, or else say how to."""
    if projector := next((one for one in app.scenes if isinstance(one, Projector)), None):
        set_pack(projector, listings)
        return
    text = tr(
        "No room is open. On the first screen, pick Classroom and Host a room. "
        "Then pick Set work, and turn to {pack}.",
        pack=listings[0].pack.title,
    )
    choices = Choice(tr("First screen"), partial(app.pop_to, app.scenes[0])), back_choice()
    app.push(Dialog(app, tr("Set for the class"), text, choices))


def set_pack(projector: Projector, listings: list[Listing]) -> None:
    prepare = partial(prepare_work, listings[0].pack.name, listings)
    wait_for(projector.app, tr("Building the mazes"), prepare, partial(set_work, projector))


def set_work(projector: Projector, work: PreparedWork | None) -> None:
    projector.host.set_work(work)
    projector.app.pop_to(projector)
    projector.app.tell(
        tr("{pack} is set", pack=pack_title(work.work.name)) if work else tr("No work is set")
    )
