"""A room is hosted for browsers, and joined by its address."""

import json
import socket

import pygame
import pytest
import segno

from game.cli.main import main
from game.room.links.web.address import JoinAddress, open_port
from game.room.links.web.host_link import WebHostLink
from game.room.model.messages import LessonPhase
from game.room.pupil.identity import Naming
from game.room.teacher import web_server
from game.room.teacher.share.host_lock import Role
from game.room.teacher.share.own_room import own_room
from game.room.teacher.web_server import UNREACHED_SECONDS, Port, Serving, WebServer
from game.ui.scenes.room.pupil.lobby import join_room
from game.ui.scenes.room.teacher.board.qr_code import draw_qr_code
from game.ui.scenes.room.teacher.opening import host_room
from tests.rooms import PASSWORD, seat


def answers(port):
    with socket.socket() as caller:
        return caller.connect_ex(("127.0.0.1", port)) == 0


def click(game, *buttons):
    for words in buttons:
        game.click(words)


def enter(game, text):
    game.type(text)
    game.tap("enter")


def begin_lesson(game):
    game.until(lambda: game.screen == "Classes")
    game.click("Go on without")
    projector = game.scene
    game.until(
        lambda: (
            projector.view.phase is LessonPhase.ON
            and projector.server.state is not Serving.STARTING
        )
    )
    return projector


@pytest.fixture
def for_browsers(game):
    click(game, "Classroom", "Host a room", "In a browser")
    return begin_lesson(game)


def test_a_room_for_browsers_speaks_of_no_folder_launcher_or_password(game, for_browsers, capsys):
    address = for_browsers.server.address
    assert {address.url, address.code} <= game.drawn_text()
    seen = game.words
    click(game, "More", "The room and")
    seen += game.words
    assert [one for one in ("launcher", "password", "room's folder", "Stop") if one in seen] == []
    assert not game.app.settings.last_hosted_room
    seat(for_browsers.host, "Ana")
    game.until(lambda: for_browsers.view.present)
    game.app.pop_from(for_browsers)
    assert not answers(for_browsers.server.port.number)
    assert main(["markbook", str(own_room()), "--format", "json"]) == 0
    assert [row["player"] for row in json.loads(capsys.readouterr().out)] == ["Ana"]


def test_the_kept_password_gets_a_lost_book_back(game, for_browsers):
    seat(for_browsers.host, "Ana")
    game.until(lambda: for_browsers.view.present)
    game.app.pop_from(for_browsers)
    folder = for_browsers.room.book.folder
    folder.rename(folder.with_name("lost"))
    host_room(game.app, own_room())
    game.until(lambda: game.screen == "Classes")
    assert [one.name for one in game.app.scenes[-2].view.present] == ["Ana"]


def test_the_last_way_has_the_focus_and_a_folder_alone_opens_no_port(game, tmp_path, monkeypatch):
    monkeypatch.setenv("MAZERUN_PASSWORD", PASSWORD)
    monkeypatch.setattr("pathlib.Path.home", lambda: tmp_path)
    click(game, "Classroom", "Host a room")
    assert game.scene.focused.text == "In a browser"
    click(game, "Through a shared", "Make a room here")
    projector = begin_lesson(game)
    assert (projector.host.links, projector.server.address) == ([projector.room.link], None)
    game.app.pop_from(projector)
    click(game, "Classroom", "Host a room")
    assert game.scene.focused.text == "Through a shared folder"


def test_a_folders_room_starts_and_stops_listening(game, projector):
    click(game, "More", "The room and", "Let browsers join")
    game.until(lambda: (address := projector.server.address) and address.code in game.words)
    assert str(projector.room.folder) in game.words
    assert answers(port := projector.server.port.number)
    click(game, "More", "The room and", "Stop letting")
    assert (answers(port), projector.host.links) == (False, [projector.room.link])


def test_a_host_that_is_replaced_stops_listening(game, for_browsers, monkeypatch):
    monkeypatch.setattr(for_browsers.room.host_lock, "tend", lambda: None)
    for_browsers.room.host_lock.role = Role.REPLACED
    game.until(lambda: "taken this room" in game.words)
    game.settle()
    assert not answers(for_browsers.server.port.number)


def test_the_address_outlives_a_damaged_book(game):
    told = []
    host_room(game.app, own_room(), WebServer(Port(), told.append))
    first = begin_lesson(game)
    book = first.room.book
    game.until(lambda: book.sealed_row == book.last_row)
    with (book.folder / "book.sqlite").open("r+b") as file:
        file.write(b"oops" * 999)
    first.host.change_class(name="4b")
    game.until(lambda: "was damaged" in game.notices and first.server.address)
    assert first not in game.app.scenes
    assert (told[-1], told[-1].url) == (first.server.address, told[0].url)
    assert answers(first.server.port.number)


def test_a_taken_port_is_explained_and_another_is_offered(game):
    with socket.create_server(("127.0.0.1", 0)) as other:
        taken = other.getsockname()[1]
        host_room(game.app, own_room(), WebServer(Port("127.0.0.1", taken)))
        server = begin_lesson(game).server
        assert f"{taken}" in game.words and "is taken" in game.words
        while not server.address:
            game.click("Use port")
            game.until(lambda: server.state is not Serving.STARTING)
    assert server.port.number > taken and answers(server.port.number)


def test_after_a_minute_with_nobody_the_technician_is_named(game, for_browsers, monkeypatch):
    game.clock.sleep(UNREACHED_SECONDS - 5)
    game.settle()
    assert "technician" not in game.words
    game.clock.sleep(10)
    game.until(lambda: "firewall" in game.words)
    monkeypatch.setattr(WebHostLink, "reached", True)
    game.until(lambda: "firewall" not in game.words)


def test_a_computer_with_no_network_says_so_and_shows_no_address(game, monkeypatch):
    monkeypatch.setattr(web_server, "open_port", lambda *_: open_port("127.0.0.1", 0))
    click(game, "Classroom", "Host a room", "In a browser")
    begin_lesson(game)
    assert ("no network address" in game.words, "127.0" in game.words) == (True, False)


def test_a_round_keeps_the_address_and_the_code_in_sight(game, for_browsers):
    click(game, "New round", "A new small")
    game.until(lambda: for_browsers.view.open_round and "End round" in game.words)
    address = for_browsers.server.address
    assert address.url in game.words and address.code in game.words


def test_the_qr_code_is_dark_on_light_with_its_quiet_zone(game):
    canvas, text = game.scene.canvas, "http://10.0.0.5:8642/?code=ACDEFH"
    canvas.surface.fill("red")
    draw_qr_code(canvas, box := pygame.FRect(10, 10, 300, 300), text)
    rows, place = list(segno.make_qr(text).matrix_iter(border=4)), canvas.drawn[-1]
    assert canvas.pixels(box).contains(place)
    step = place.width // len(rows)
    for y, row in enumerate(rows):
        pixels = [
            canvas.surface.get_at((place.x + x * step, place.y + y * step)) for x in range(len(row))
        ]
        assert pixels == [pygame.Color("black" if dark else "white") for dark in row]


@pytest.fixture
def address(host):
    link = WebHostLink(host.book, open_port("127.0.0.1", 0), {})
    host.links.append(link)
    host.sync()
    yield link.address
    link.close()


def is_in(game, host):
    host.relay()
    host.sync()
    return game.app.classroom.pupil.naming is Naming.JOINED


def test_a_typed_address_asks_for_the_code_and_then_the_name(game, host, address):
    click(game, "Classroom", "Type an address")
    enter(game, "http://")
    assert "not a web address" in game.words
    game.ctrl("a")
    enter(game, address.url.removeprefix("http://"))
    game.until(lambda: "The lesson's code" in game.words)
    enter(game, address.code.lower())
    assert game.screen == "Players"
    game.app.choose_player("Ana")
    game.until(lambda: is_in(game, host))
    assert game.app.settings.room == str(address)


def test_an_old_code_is_asked_for_once_and_the_name_is_kept(game, host, address):
    join_room(game.app, JoinAddress(address.url, "OLD"))
    game.app.choose_player("Ana")
    game.app.pop()
    game.until(lambda: "from another lesson" in game.words)
    game.tap("esc")
    game.wait(1)
    game.click("Type the code")
    enter(game, "WRONG")
    game.until(lambda: "WRONG" in game.words)
    enter(game, address.code)
    game.until(lambda: is_in(game, host))
    assert (game.screen, [one.name for one in host.view.present]) == ("Lobby", ["Ana"])
