"""Opening the files or folders that are dropped on the window."""

from functools import partial
from pathlib import Path

from game.language import tr, trn
from game.player.dropped import (
    Dropped,
    DroppedPack,
    DroppedPicture,
    DroppedRoom,
    identify,
    identify_together,
)
from game.player.playing.maze_source import MazeSource, file_source
from game.player.playing.pack_run import BuiltPack
from game.player.playing.watch_list import WatchList
from game.store.assets.languages import is_language_name, keep_language
from game.store.levels.packs import Listing, in_order
from game.store.levels.pictures import is_picture_name
from game.store.levels.sharing import keep_pack
from game.ui.app import App
from game.ui.devices.controls import Action
from game.ui.scenes.common.dialog import Choice, Dialog
from game.ui.scenes.common.file_list import FileListScene
from game.ui.scenes.common.loading import wait_for
from game.ui.scenes.editor.editor import EditorScene
from game.ui.scenes.editor.opening import edit, edit_picture
from game.ui.scenes.race.play.launching import launch
from game.ui.scenes.race.play.scene import RunScene
from game.ui.scenes.race.results.pack_run import run_pack
from game.ui.scenes.race.watch.viewer import watch_runs
from game.ui.scenes.room.pupil.lobby import join_room
from game.ui.scenes.room.teacher.host import HostScene
from game.ui.scenes.room.teacher.manage.class_list import open_dropped_list
from game.ui.toolkit.widgets import Click


def open_all_dropped(app: App, paths: list[Path]) -> None:
    """Several files open as one if they belong together, and are otherwise offered in a list."""
    files = sorted(dict.fromkeys(paths), key=lambda path: in_order(path.name))

    def done(found: DroppedPack | WatchList | None) -> None:
        if isinstance(found, DroppedPack):
            _play_pack(app, found)
        elif found:
            watch_runs(app, *found[0])
        else:
            app.push(FileListScene(app, files, partial(_open_from_list, app)))

    if len(files) == 1:
        open_dropped(app, files[0])
    elif any(isinstance(scene, HostScene) for scene in app.scenes):
        done(None)
    else:
        wait_for(app, tr("Opening"), lambda _: identify_together(files), done)


def _open_from_list(app: App, path: Path, opened: Click) -> None:
    # A new maze closes the old one and all above it, and the list must outlast that.
    if (play := _open_play(app)) and not (is_picture_name(path) or is_language_name(path.name)):
        app.pop_from(play, then=app.top)
    open_dropped(app, path, opened)


def open_dropped(app: App, path: Path, opened: Click = lambda: None) -> None:
    """`opened` is called once the file has been read, and never if it fails."""

    def done(found: Dropped) -> None:
        match found:
            case DroppedRoom(folder):
                join_room(app, folder)
            case DroppedPicture(picture):
                edit_picture(app, picture, opened)
            case BuiltPack():
                run_pack(app, lambda _: found)
            case DroppedPack():
                _play_pack(app, found)
            case MazeSource(listing=Listing() as listing) if isinstance(app.top, EditorScene):
                edit(app, listing)
                opened()
            case MazeSource():
                launch(app, found, _open_play(app), opened)
        if not isinstance(found, DroppedPicture | MazeSource):
            opened()

    def choose(language: str) -> None:
        opened()
        app.choose_language(language)

    if is_language_name(path.name):
        wait_for(app, tr("Opening"), lambda _: keep_language(path), choose)
    elif is_picture_name(path) and any(isinstance(scene, EditorScene) for scene in app.scenes):
        edit_picture(app, path, opened)
    elif host := next((scene for scene in app.scenes if isinstance(scene, HostScene)), None):
        open_dropped_list(host, path)
        opened()
    else:
        wait_for(app, tr("Opening"), lambda _: identify(path), done)


def _open_play(app: App) -> RunScene | None:
    return next((scene for scene in app.scenes if isinstance(scene, RunScene)), None)


def _play_pack(app: App, pack: DroppedPack) -> None:
    source = file_source(pack.listings[0], pack.listings)
    launch(app, source, _open_play(app), partial(_offer_to_keep, app, pack))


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
