"""`mazerun host`: the teacher's screen."""

from argparse import Namespace
from contextlib import suppress
from pathlib import Path

from game.cli.output import OutputError, print_line
from game.room.links.web.address import JoinAddress
from game.room.teacher.share.own_room import own_room
from game.room.teacher.web_server import Port, WebServer
from game.ui.scenes.room.teacher.opening import host_room
from game.ui.scenes.room.teacher.ways_to_join import WaysToJoinScene
from game.ui.start import open_window


def _announce(address: JoinAddress) -> None:
    # A script that has read its line and gone must not end the lesson.
    with suppress(OutputError):
        print_line(f"Pupils join at {address}")


def run(args: Namespace) -> int:
    server = WebServer()
    if args.listen:
        host, number = args.listen
        server = WebServer(Port(host, number, args.public_url or ""), _announce)
        server.bind()
    with open_window(None, None, join=False) as app:
        if args.folder:
            host_room(app, Path(args.folder), server)
        elif args.listen:
            host_room(app, own_room(), server, asks_class=False)
        else:
            app.push(WaysToJoinScene(app))
    return 0
