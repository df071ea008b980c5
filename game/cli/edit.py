"""`mazerun edit`: the editor."""

from argparse import Namespace
from os.path import lexists
from pathlib import Path

from game.player.dropped import is_picture_name
from game.store.levels import find_target
from game.store.packs import Listing
from game.ui.scenes.editor.opening import blank_level, edit, edit_picture
from game.ui.start import open_window


def run(args: Namespace) -> int:
    is_picture = args.target and is_picture_name(Path(args.target)) and lexists(args.target)
    picture = Path(args.target) if is_picture else None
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
