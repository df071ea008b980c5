"""`mazerun edit`: the editor."""

from argparse import Namespace
from os.path import lexists
from pathlib import Path

from game.player.draft import blank_level
from game.store.levels.finding import find_target
from game.store.levels.packs import Listing
from game.store.levels.pictures import is_picture
from game.ui.scenes.editor.opening import edit, edit_picture
from game.ui.start import open_window


def run(args: Namespace) -> int:
    pictured = args.target and lexists(args.target) and is_picture(Path(args.target))
    picture = Path(args.target) if pictured else None
    # A target that is wrong is reported here, before a window opens.
    found = find_target(args.target) if args.target and not picture else None
    if isinstance(found, Listing):
        found.open()
    with open_window(None, None) as app:
        if picture:
            edit_picture(app, picture)
        else:
            edit(app, found or blank_level(app.player))
    return 0
