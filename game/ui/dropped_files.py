"""Opening a file or folder that is dropped on the window."""

from functools import partial
from pathlib import Path

from game.language import tr, trn
from game.player.dropped import Dropped, DroppedPack, DroppedPicture, DroppedRoom, identify
from game.player.maze_source import MazeSource, file_source
from game.player.pack_run import Course
from game.room.roster import Roster, install_roster
from game.store.languages import is_language_name, keep_language
from game.store.packs import Listing
from game.store.sharing import keep_pack
from game.ui.app import App
from game.ui.devices.controls import Action
from game.ui.scenes.common.dialog import Choice, Dialog
from game.ui.scenes.common.loading import wait_for
from game.ui.scenes.editor.editor import EditorScene
from game.ui.scenes.editor.opening import edit, edit_picture
from game.ui.scenes.race.launching import launch
from game.ui.scenes.race.pack_run import run_pack
from game.ui.scenes.race.play import PlayScene
from game.ui.scenes.room.host import HostScene
from game.ui.scenes.room.lobby import join_room


def open_dropped(app: App, path: Path) -> None:
    def done(found: Dropped) -> None:
        play = next((scene for scene in app.scenes if isinstance(scene, PlayScene)), None)
        match found:
            case DroppedRoom(folder):
                join_room(app, folder)
            case DroppedPicture(picture):
                edit_picture(app, picture)
            case Course():
                run_pack(app, lambda _: found)
            case DroppedPack(_, levels):
                launch(
                    app, file_source(levels[0], levels), play, partial(_offer_to_keep, app, found)
                )
            case MazeSource(listing=Listing() as listing) if isinstance(app.top, EditorScene):
                edit(app, listing)
            case MazeSource():
                launch(app, found, play)

    def listed(roster: Roster) -> None:
        count = len(roster.names)
        said = trn("The class list has {count} name", "The class list has {count} names", count)
        if roster.note:
            app.push(Dialog(app, said, roster.note))
        else:
            app.tell(said)

    if is_language_name(path.name):
        wait_for(app, tr("Opening"), lambda _: keep_language(path), app.choose_language)
    elif host := next((scene for scene in app.scenes if isinstance(scene, HostScene)), None):
        room, class_id = host.host.folder, host.view.school_class.id
        wait_for(app, tr("Opening"), lambda _: install_roster(room, class_id, path), listed)
    else:
        wait_for(app, tr("Opening"), lambda _: identify(path), done)


def _offer_to_keep(app: App, pack: DroppedPack) -> None:
    name = pack.listings[0].pack.name

    def keep() -> None:
        kept = tr("{pack} is under Levels now", pack=name)
        app.jobs.write(partial(keep_pack, pack.path, pack.listings), lambda _: app.tell(kept))

    if not pack.kept:
        text = trn(
            "{pack} has {count} level.", "{pack} has {count} levels.", len(pack.listings), pack=name
        )
        choices = Choice(tr("Keep it"), keep), Choice(tr("Just play"), shortcut=Action.BACK)
        app.push(Dialog(app, tr("Keep this pack?"), text, choices))
