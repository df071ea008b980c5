"""`mazerun levels`: the shipped levels and the user's."""

from argparse import Namespace

from game.cli.output import complain, print_rows
from game.errors import MazerunError
from game.formats.level.reader import name_from_file
from game.store.levels.finding import build_file, find_levels
from game.store.levels.packs import Listing


def run(args: Namespace) -> int:
    print_rows([_row(listing) for listing in find_levels()], ("id", "name", "size"), args.format)
    return 0


def _row(listing: Listing) -> dict[str, object]:
    row: dict[str, object] = {
        "id": listing.id,
        "pack": listing.pack.name,
        "path": str(listing.path),
    }
    try:
        file = listing.open()
        if file.level.layout or file.level.minotaur or file.level.piece_points():
            # Only building shows whether a drawing's exit can be reached.
            build_file(file)
    except MazerunError as error:
        complain(str(error))
        return row | {
            "name": name_from_file(listing.file_name),
            "size": "broken",
            "error": str(error),
        }
    return row | {"name": file.level.name, "size": f"{file.level.width}x{file.level.height}"}
