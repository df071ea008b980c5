"""The command line: its arguments, and how a command ends."""

import argparse
import io
import sys
from contextlib import redirect_stderr, redirect_stdout
from importlib import import_module

from game import __version__
from game.cli.output import OutputError, complain, print_line, report_crash
from game.errors import MazerunError

_TARGET = "a maze code such as 20x15:apple, a level file, or a level's id"
_TARGET_OR_PACK = _TARGET + "; or a pack: a folder, a zip or its id"


def _add_seat(parser: argparse.ArgumentParser, default: object) -> None:
    parser.add_argument("--player", metavar="NAME", default=default, help="who is playing")
    parser.add_argument("--room", metavar="DIR", default=default, help="a class's shared folder")


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="mazerun", description="A maze game. With no command, it opens the menu."
    )
    parser.add_argument("--version", action="version", version=f"mazerun {__version__}")
    _add_seat(parser, None)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, does: str, *formats: str) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=does, description=does.capitalize() + ".")
        if formats:
            sub.add_argument("--format", choices=("text", *formats), help="default: text")
        return sub

    play = command("play", "go straight to a maze")
    play.add_argument("target", metavar="TARGET", help=_TARGET_OR_PACK)
    _add_seat(play, argparse.SUPPRESS)
    command("edit", "open the editor").add_argument(
        "target", metavar="TARGET", nargs="?", help=_TARGET + "; or a picture"
    )
    host = command("host", "open the teacher's screen for a room")
    host.add_argument("folder", metavar="DIR", nargs="?", help="left out, the window asks for it")
    export = command("export", "print or save mazes", "json", "png", "svg")
    export.add_argument("targets", metavar="TARGET", nargs="+", help=_TARGET_OR_PACK)
    export.add_argument("--solution", action="store_true", help="show the shortest route")
    export.add_argument("-o", "--output", metavar="PATH", help="a file, or a folder")
    command("check", "check level files or packs").add_argument("paths", metavar="PATH", nargs="+")
    command("new", "write a level file to start from").add_argument("name", metavar="NAME")
    command("levels", "list the levels", "json")
    command("records", "list the best runs", "json", "csv")
    verify = command("verify", "check that replays prove their times", "json")
    verify.add_argument("files", metavar="FILE", nargs="+")
    command("watch", "play replays of one maze together").add_argument(
        "files", metavar="FILE", nargs="+"
    )
    command("board", "rank the runs in a room", "json", "csv").add_argument("folder", metavar="DIR")
    markbook = command("markbook", "list a class's pupils with their points", "json", "csv")
    markbook.add_argument("folder", metavar="DIR")
    markbook.add_argument(
        "--class", dest="class_name", metavar="NAME", help="default: the current class"
    )
    return parser


def _parse(argv: list[str] | None) -> argparse.Namespace:
    """argparse prints for itself, and fails where a stream is missing or closed."""
    out, err = io.StringIO(), io.StringIO()
    try:
        with redirect_stdout(out), redirect_stderr(err):
            return build_parser().parse_args(argv)
    finally:
        if text := out.getvalue():
            print_line(text.rstrip())
        if text := err.getvalue():
            complain(text.rstrip())


def main(argv: list[str] | None = None) -> int:
    """0 when done, 1 for a bad level or replay, 2 for bad usage."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        args = _parse(argv)
        status: int = import_module(f"game.cli.{args.command or 'menu'}").run(args)
        return status
    except MazerunError as error:
        complain(str(error), fatal=True)
    except KeyboardInterrupt:
        return 130
    except OutputError as error:
        if error.args:
            complain(str(error))
    except Exception as error:
        report_crash(error)
    return 1
