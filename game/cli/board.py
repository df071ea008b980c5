"""`mazerun board`: each player's best run in a room."""

from argparse import Namespace
from pathlib import Path

from game.cli.output import complain, print_rows
from game.room.standings import by_maze
from game.room.whole_room import read_whole_room
from game.rules.time_text import show_time

_COLUMNS = ("maze", "category", "rank", "player", "time", "ticks")


def run(args: Namespace) -> int:
    room = read_whole_room(Path(args.folder))
    for path, why in sorted(room.skipped.items()):
        complain(f"skipped {path}: {why}")
    if room.trouble:
        complain(f"{room.trouble}; nothing is hidden")
    rows = [
        {
            "maze": table[0].result.maze,
            "fingerprint": result.fingerprint,
            "category": result.category.value,
            "rank": rank,
            "player": result.player,
            "time": show_time(result.ticks),
            "ticks": result.ticks,
            "replay": str(result.path),
        }
        for table in by_maze(room.results)
        for rank, result in table
    ]
    print_rows(rows, _COLUMNS, args.format)
    return 0
