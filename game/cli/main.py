"""The command line: its arguments, and how a command ends."""

import argparse
import io
import re
import sys
from contextlib import redirect_stderr, redirect_stdout, suppress
from importlib import import_module

from game import __version__
from game.cli.output import OutputError, complain, print_line, report_crash
from game.errors import MazerunError

_TARGET = "a maze code such as 20x15:apple, a level file, or a level's id"
_TARGET_OR_PACK = _TARGET + "; or a pack: a folder, a zip or its id"
_HOST = r"(\[[0-9a-fA-F:.]+\]|[\w-]{1,63}(\.[\w-]{1,63})*)?"
_LONGEST_URL = 200


def _add_seat(parser: argparse.ArgumentParser, default: object) -> None:
    parser.add_argument("--player", metavar="NAME", default=default, help="who is playing")
    parser.add_argument(
        "--room",
        metavar="DIR|URL",
        default=default,
        help="a class's shared folder, or its join address",
    )


def _where_to_listen(text: str) -> tuple[str, int]:
    host, _, port = text.rpartition(":")
    if not (port.isascii() and port.isdigit() and len(port) <= 5 and int(port) <= 65535):
        raise argparse.ArgumentTypeError(f"{text!r} does not end in a port from 0 to 65535")
    if not re.fullmatch(_HOST, host, re.ASCII):
        raise argparse.ArgumentTypeError(f"{text!r} is not like 8000, 10.0.0.5:8000 or [::1]:8000")
    return host.strip("[]"), int(port)


def _public_url(text: str) -> str:
    from urllib.parse import urlsplit

    with suppress(ValueError):
        url = urlsplit(text)
        is_plain = len(text) <= _LONGEST_URL and text.isprintable() and set(text).isdisjoint(" ?#@")
        if is_plain and url.scheme in ("http", "https") and url.hostname and url.port != 0:
            return text
    raise argparse.ArgumentTypeError(
        f"{text[:_LONGEST_URL]!r} is not like https://school.example/maze/, "
        f"with no ? or # and at most {_LONGEST_URL} characters"
    )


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
    host.add_argument(
        "folder", metavar="DIR", nargs="?", help="a shared folder; with --listen, none is needed"
    )
    host.add_argument(
        "--listen",
        metavar="[ADDRESS:]PORT",
        type=_where_to_listen,
        help="let browsers join; a port alone listens on every address",
    )
    host.add_argument(
        "--public-url",
        metavar="URL",
        type=_public_url,
        help="the address to show, if a proxy stands in front",
    )
    export = command("export", "print or save mazes", "json", "png", "svg", "html")
    export.add_argument("targets", metavar="TARGET", nargs="+", help=_TARGET_OR_PACK)
    export.add_argument("--solution", action="store_true", help="show the shortest route")
    export.add_argument("-o", "--output", metavar="PATH", help="a file, or a folder")
    sheets = command("sheets", "write worksheets to print, with their solutions")
    sheets.add_argument("targets", metavar="TARGET", nargs="+", help=_TARGET_OR_PACK)
    sheets.add_argument(
        "--per-page", type=int, choices=(1, 2, 4, 6), default=1, help="mazes to a page; default: 1"
    )
    sheets.add_argument(
        "--different", metavar="N", type=int, help="a class set: N equally hard mazes of each level"
    )
    sheets.add_argument(
        "-o", "--output", metavar="FILE.html", required=True, help="the file to write"
    )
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
    class_list = command("class-list", "print the names that a class list would offer to pupils")
    class_list.add_argument("file", metavar="FILE", help="text, CSV, .xlsx, .xls or .ods")
    class_list.add_argument(
        "--columns", metavar="A,B", help="headings, or numbers from 1, joined in this order"
    )
    class_list.add_argument("--sheet", metavar="NAME", help="for a workbook with several lists")
    return parser


def _parse(argv: list[str] | None) -> argparse.Namespace:
    """argparse prints for itself, and fails where a stream is missing or closed."""
    out, err = io.StringIO(), io.StringIO()
    try:
        with redirect_stdout(out), redirect_stderr(err):
            args = (parser := build_parser()).parse_args(argv)
            if args.command == "host" and args.public_url and not args.listen:
                parser.error("--public-url needs --listen")
            return args
    finally:
        if text := out.getvalue():
            print_line(text.rstrip())
        if text := err.getvalue():
            complain(text.rstrip())


def main(argv: list[str] | None = None) -> int:
    """Returns 0 when done, 1 for a bad level or replay, 2 for bad usage."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        args = _parse(argv)
        module = (args.command or "menu").replace("-", "_")
        status: int = import_module(f"game.cli.{module}").run(args)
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
