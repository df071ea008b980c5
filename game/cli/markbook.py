"""`mazerun markbook`: a row for each pupil of a class."""

from argparse import Namespace
from pathlib import Path

from game.cli.output import print_rows
from game.room.markbook import class_title, read_markbook


def run(args: Namespace) -> int:
    book = read_markbook(Path(args.folder), args.class_name)
    rows = [
        {
            "player": one.name,
            "class": class_title(book.school_class),
            "points": one.points,
            "finished": one.finished,
            "lesson_points": one.lesson_points,
        }
        for one in book.pupils
    ]
    print_rows(rows, ("player", "points", "finished"), args.format)
    return 0
