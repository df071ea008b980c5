"""`mazerun board`: each player's best run in a room."""

from argparse import Namespace
from pathlib import Path

from game.cli.output import complain, print_rows
from game.errors import MazerunError
from game.room.folder import Room, read_room
from game.room.standings import by_maze
from game.room.verified_runs import VerifiedRuns
from game.rules.time_text import show_time

_COLUMNS = ("maze", "category", "rank", "player", "time", "ticks")


def run(args: Namespace) -> int:
    folder = Path(args.folder)
    board = VerifiedRuns(folder)
    board.refresh()
    for name, why in sorted(board.skipped.items()):
        complain(f"skipped {folder / 'runs' / name}: {why}")
    try:
        room = read_room(folder) or Room()
    except MazerunError as error:
        complain(f"{error}; nothing is hidden")
        room = Room()
    rows = [
        {
            "maze": table[0].result.maze,
            "fingerprint": result.fingerprint,
            "category": result.category.value,
            "rank": rank,
            "player": result.player,
            "time": show_time(result.ticks),
            "ticks": result.ticks,
            "replay": str(folder / "runs" / result.file),
        }
        for table in by_maze(board.results, room)
        for rank, result in table
    ]
    print_rows(rows, _COLUMNS, args.format)
    return 0
