"""The tour's walk through a room that is joined by its address."""

import socket

from game.room.model.messages import LessonPhase
from game.room.teacher.web_server import UNREACHED_SECONDS, Serving
from tests.rooms import seat
from tests.tour_room import NAMES


def browsers_tour(game):
    game.app.leave_room()
    game.app.pop_to(game.app.scenes[0])
    game.click("Classroom")
    game.click("Host a room")
    yield "ways-to-join"
    game.click("In a browser")
    game.until(lambda: game.screen == "Classes")
    game.click("Go on without")
    projector, server = game.scene, game.scene.server
    game.until(lambda: server.address and projector.view.phase is LessonPhase.ON)
    yield "host-address"
    game.clock.sleep(UNREACHED_SECONDS + 1)
    game.until(lambda: server.state is Serving.UNREACHED)
    yield "host-unreached"
    server.stop()
    with socket.create_server(("127.0.0.1", 0)) as other:
        server.start(other.getsockname()[1])
        game.until(lambda: server.state is Serving.FAILED)
    yield "host-port-taken"
    game.click("Try again")
    for name in NAMES:
        seat(projector.host, name)
    game.until(lambda: server.address and len(projector.view.present) == len(NAMES))
    yield "host-address-lobby"
    game.click("More")
    game.click("How to join")
    yield "how-to-join"
    url = server.address.url
    game.app.pop_from(projector)
    game.click("Classroom")
    game.click("Type an address")
    game.type(url)
    yield "type-address"
    game.tap("enter")
    game.until(lambda: game.screen == "TextEntry")
    yield "type-code"
    game.tap("esc", "esc")
    yield "lobby-without-code"
    game.app.leave_room()
