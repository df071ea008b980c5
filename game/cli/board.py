"""`mazerun board` lists each player's best run in a room."""

from argparse import Namespace
from pathlib import Path

from game.cli.output import complain, print_rows
from game.errors import MazerunError
from game.room.book.opening import PasswordError
from game.room.model.facts import SchoolClass
from game.room.model.standings import by_maze
from game.room.teacher.share.reading import WholeRoom, read_whole_room
from game.rules.time_text import show_score

_COLUMNS = ("maze", "category", "rank", "player", "time", "ticks")


def read_room(folder: Path) -> WholeRoom:
    """Reads a room, and says what was skipped or noticed."""
    try:
        room = read_whole_room(folder)
    except PasswordError as error:
        raise MazerunError(
            f"{error} Run this under the teacher's log-in, or put the password in MAZERUN_PASSWORD."
        ) from None
    for name, why in sorted(room.skipped.items()):
        complain(f"skipped {name}: {why}")
    for note in room.notes:
        complain(note)
    return room


def run(args: Namespace) -> int:
    room = read_room(Path(args.folder))
    rows = [
        {
            "maze": table[0].result.maze,
            "fingerprint": result.fingerprint,
            "category": result.category.value,
            "rank": rank,
            "player": player,
            "class": owner.title
            if (owner := room.ledger.get(SchoolClass, result.class_id))
            else "",
            "time": show_score(result.ticks, result.turns),
            "ticks": result.ticks,
            **({"turns": True} if result.turns else {}),
            "replay": str(room.replay_path(result)),
        }
        for table in by_maze(room.ledger, room.shown_results)
        for rank, player, result, *_ in table
    ]
    print_rows(rows, _COLUMNS, args.format)
    return 0
