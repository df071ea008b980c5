"""`mazerun markbook`: a row for each pupil of a class."""

from argparse import Namespace
from pathlib import Path

from game.cli.board import read_room
from game.cli.output import print_rows
from game.errors import MazerunError
from game.room.book.opening import ever_had_book
from game.room.folder import looks_like_room
from game.room.model.markbook import PupilRow, markbook_of


def _progress(pupil: PupilRow, fingerprint: str) -> dict[str, object]:
    done = pupil.levels_done.get(fingerprint)
    state = "finished" if done and done.ticks else "hinted" if done and done.hinted else "begun"
    return {"state": state if done else "not begun", "ticks": done.ticks if done else None}


def run(args: Namespace) -> int:
    room = read_room(folder := Path(args.folder))
    if not (looks_like_room(folder) or ever_had_book(folder)):
        raise MazerunError(f"{folder} is not a room")
    book = markbook_of(room.ledger, room.class_named(args.class_name))
    rows = [
        {
            "player": one.name,
            "class": book.school_class.title,
            "points": one.points,
            "finished": one.finished,
            "lesson_points": one.lesson_points,
            "absent": one.absent,
            "set_work": [
                {
                    "pack": work.name,
                    "level": level.name,
                    "turns": level.turns,
                    **_progress(one, level.fingerprint),
                }
                for work, level in book.set_levels
            ],
        }
        for one in book.pupils
    ]
    print_rows(rows, ("player", "points", "finished"), args.format)
    return 0
