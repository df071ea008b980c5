"""The host's port, tried by clients that speak as a page does, and by some that do not."""

import gzip
import http.client
import json
import socket
import threading
import time
from contextlib import ExitStack
from dataclasses import replace
from types import SimpleNamespace

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from game.errors import MazerunError
from game.maze.generate.build import build
from game.room.links.web import limits, page_mazes, page_session, tickets
from game.room.links.web.address import JoinAddress, PortError, open_port, read_address
from game.room.links.web.host_link import WebHostLink
from game.room.links.web.limits import Refusal
from game.room.model.facts import RoundKind
from game.room.pupil.connection import join_address
from game.room.teacher import amendments
from game.room.teacher.set_work import prepare_work
from game.store.levels.finding import find_pack
from tests.mazes import finished
from tests.rooms import (
    MAZE,
    carried_on,
    exchange,
    joined,
    markbook,
    next_lesson,
    open_round,
    points,
    pupil_id,
    start,
    wait,
)
from tests.web_rooms import FILES, WebTeacher

RUN = finished(MAZE)


class Client:
    """It keeps every message that it is sent."""

    def __init__(self, school, token, code=None, **more):
        self.school, self.token, self.got, self.closed = school, token.ljust(16, "x"), [], None
        code = school.teacher.link.address.code if code is None else code
        uri = f"ws://127.0.0.1:{school.teacher.port}/page?code={code}&token={self.token}"
        self.socket = school.stack.enter_context(connect(uri, proxy=None, max_queue=None, **more))

    def send(self, kind, **fields):
        self.socket.send(json.dumps({"type": kind, **fields}))

    def until(self, condition):
        deadline = time.monotonic() + 20
        while not (found := condition()):
            assert time.monotonic() < deadline, (self.closed, self.got[-3:])
            self.school.teacher.sync()
            try:
                while True:
                    self.got.append(json.loads(self.socket.recv(0.005)))
            except TimeoutError:
                pass
            except ConnectionClosed as error:
                self.closed = error.rcvd.code if error.rcvd else 1006
        return found

    def of(self, kind):
        return [one for one in self.got if one["type"] == kind]

    def next(self, kind, since):
        return self.until(lambda: self.of(kind)[since:])[0]

    def refusal(self):
        return self.until(lambda: self.closed)

    def join(self, name):
        self.send("Name", count=1, name=name, in_class=True)
        self.until(lambda: any(one["note"]["welcome"] == "joined" for one in self.of("Noted")))
        return self

    def open(self, wanted="round", number=0):
        since = len(self.of("Opened"))
        self.send("Open", wanted=wanted, number=number)
        return self.next("Opened", since)

    def hand_in(self, opened, run=RUN, id="run"):
        since = len(self.of("Receipt"))
        about = {"style": "manual", "assisted": False, "ticks": run.ticks, "inputs": run.inputs}
        self.send("Finished", id=id, ticket=opened["ticket"], **about)
        return self.next("Receipt", since)["taken"]


class School:
    def __init__(self, folder, clock, stack):
        self.teacher, self.stack = carried_on(WebTeacher(folder, clock)), stack
        next_lesson(self.teacher, "4b")

    def pupil(self, name):
        return Client(self, name).join(name)

    def passes(self, seconds):
        wait(self.teacher, seconds)

    def restart(self):
        self.teacher.kill()
        self.teacher = self.teacher.again()

    def get(self, path, **headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.teacher.port, timeout=10)
        self.stack.callback(connection.close)
        connection.request("GET", path, headers=headers)
        response = connection.getresponse()
        return response, response.read()


@pytest.fixture
def school(tmp_path, clock, monkeypatch):
    monkeypatch.setattr(page_session, "LEAD_IN", 0.01)
    monkeypatch.setattr(limits, "WRONG_CODE_SECONDS", 0)
    with ExitStack() as stack:
        yield School(tmp_path / "book", clock, stack)
    WebTeacher.close_all()


@pytest.mark.parametrize(
    ("text", "url", "code"),
    [
        ("http://10.0.0.5:8642/?code=ACD347", "http://10.0.0.5:8642", "ACD347"),
        (" 10.0.0.5:8642  acd 347 ", "http://10.0.0.5:8642", "ACD347"),
        ("HTTPS://school.example/maze/?code=acd-347", "https://school.example/maze", "ACD347"),
        ("teacher-pc:8642", "http://teacher-pc:8642", ""),
        ("[::1]:8642/", "http://[::1]:8642", ""),
    ],
)
def test_an_address_is_read_as_people_type_it(text, url, code):
    assert read_address(text) == (url, code) == read_address(str(JoinAddress(url, code)))


def test_a_path_is_no_address_and_a_broken_address_is_no_path():
    assert {read_address(one) for one in ("S:\\4b", "C:/12", "\\\\pc\\room", "room", "")} == {None}
    for text in ("http://", "http://pc:port", "http://[::1", "pc:99999"):
        with pytest.raises(MazerunError, match="not a web address"):
            read_address(text)


def test_a_taken_port_is_named_and_a_closed_one_is_free_again(school):
    with pytest.raises(PortError, match=f"Port {school.teacher.port} is taken"):
        open_port("127.0.0.1", school.teacher.port)
    school.pupil("Ana")
    school.teacher.close()
    open_port("127.0.0.1", school.teacher.port).close()


def test_only_the_pages_own_files_are_served_under_a_strict_policy(school):
    response, body = school.get("/?code=X", Host="pc; script-src *")
    policy = response.getheader("Content-Security-Policy")
    assert (body, "default-src 'none'" in policy) == (FILES["index.html"], True)
    assert not any(word in policy for word in ("*", "unsafe"))
    assert school.get("/", **{"If-None-Match": response.getheader("ETag")})[0].status == 304
    assert gzip.decompress(school.get("/class/main.js", **{"Accept-Encoding": "gzip"})[1])
    for path in ("/../keys.json", "/class/../index.html", "/%2e%2e/book.sqlite", "/class/", "//"):
        assert school.get(path)[0].status == 404


def test_another_sites_page_cannot_connect(school):
    for origin in ("http://other.example", "null", "http://127.0.0.1:1"):
        with pytest.raises(InvalidStatus, match="403"):
            Client(school, "a", origin=origin)
    Client(school, "a", origin=school.teacher.link.address.url).join("Ana")


def test_a_wrong_code_hears_nothing_and_many_hold_up_only_newcomers(school, monkeypatch):
    monkeypatch.setattr(limits, "WRONG_CODES_AT_ONCE", 3)
    school.pupil("Ana")
    for code in ("", "AAAAAA", "%C3%A9"):
        guess = Client(school, "guess", code)
        assert (guess.refusal(), guess.got) == (Refusal.WRONG_CODE, [])
    for code in ("AAAAAA", None):
        assert Client(school, "new", code).refusal() == Refusal.TOO_MANY_WRONG_CODES
    school.pupil("Ana")
    school.passes(1)
    school.pupil("Bo")


def test_the_code_outlives_a_restart_but_opens_no_other_class(school):
    code, ana = school.teacher.link.address.code, school.pupil("Ana")
    school.restart()
    next_lesson(school.teacher)
    ana = Client(school, "Ana", code.lower()).join("Ana")
    next_lesson(school.teacher, "Owls")
    assert (ana.refusal(), "Owls" in json.dumps(ana.got)) == (Refusal.WRONG_CODE, False)
    game = join_address(school.teacher.link.address._replace(code=code))
    ana.until(lambda: game.pulse() or game.link.code_is_wrong)
    assert game.news.trouble == "that is not this lesson's code"


@pytest.mark.parametrize(
    ("data", "why"),
    [
        ("hello", Refusal.NONSENSE),
        (b"\xff\x00", Refusal.NONSENSE),
        ("[" * 5000, Refusal.NONSENSE),
        ('{"type": "Open", "wanted": "work", "number": -1}', Refusal.NONSENSE),
        ('{"type": "Moved", "line": {"player": "", "inputs": [[0, "fly"]]}}', Refusal.NONSENSE),
        ('{"type": "Here", "round": "", "elapsed": NaN}', Refusal.NONSENSE),
        ('{"type": "Here", "round": "", "elapsed": 1e999}', Refusal.NONSENSE),
        (r'{"type": "Name", "count": 1, "name": "\ud83d"}', Refusal.NONSENSE),
        (" " * (limits.MOST_PAGE_MESSAGE + 1), Refusal.TOO_LARGE),
    ],
    ids=range(9),
)
def test_nonsense_is_refused_and_the_class_goes_on(school, data, why):
    (client := Client(school, "a")).socket.send(data)
    assert client.refusal() == why
    school.pupil("Ana")


def test_a_flood_is_refused(school):
    client = Client(school, "a")
    for _ in range(limits.MESSAGES_AT_ONCE + 1):
        client.send("Watch", on=False)
    assert client.refusal() == Refusal.TOO_FAST


def test_steps_out_of_order_reach_nobody_and_a_heap_of_them_comes_in_parts(school):
    bo, cy = school.pupil("Bo"), joined(school.teacher, "Cy")
    about = {"player": "", "round": open_round(school.teacher).id, "attempt": "a", "tick": 9000}
    inputs = [(tick, "+up") for tick in range(1, 1001)]
    bo.send("Moved", line=about | {"inputs": inputs})
    bo.send("Moved", line=about | {"first": len(inputs), "inputs": [[0, "+up"]]})
    bo.open("practice")
    lines = []
    for _ in range(10):
        exchange(school.teacher, cy)
        lines += cy.link.classmates()
    assert [one for line in lines for one in line.inputs] == inputs
    assert (lines[0].tick, lines[-1].tick) == (len(lines[0].inputs) + 1, 9000)
    exchange(school.teacher, late := joined(school.teacher, "Di"))
    assert (list(late.link.classmates()[0].inputs), late.news.trouble) == (inputs, "")


def test_a_class_of_64_fits_and_one_past_the_limit_is_told(school, monkeypatch):
    clients = [Client(school, f"{number}-") for number in range(64)]
    for number, client in enumerate(clients):
        client.send("Name", count=1, name=f"Pupil {number}")
    clients[0].until(lambda: len(school.teacher.view.present) == 64)
    monkeypatch.setattr(limits, "MOST_PLAYERS", 64)
    assert Client(school, "late").refusal() == Refusal.FULL
    Client(school, "0-").join("Pupil 0")
    assert clients[0].refusal() == Refusal.OPEN_ELSEWHERE


def test_silent_connections_keep_nobody_out(school, monkeypatch):
    monkeypatch.setattr(limits, "MOST_WAITING_SOCKETS", 5)
    ana, where = school.pupil("Ana"), ("127.0.0.1", school.teacher.port)
    for _ in range(20):
        school.stack.enter_context(socket.create_connection(where))
    school.pupil("Bo")
    assert ana.open("practice")["maze"]["width"] == 6


def test_at_first_sight_the_maze_comes_after_the_countdown_and_the_try_is_the_hosts(school):
    ana = school.pupil("Ana")
    open_round(school.teacher, RoundKind.FIRST_SIGHT)
    ana.until(lambda: ana.of("PageNews")[-1]["bulletin"]["round"])
    assert not any(secret in json.dumps(ana.got) for secret in (MAZE.fingerprint, "8x6:a"))
    first = ana.open()
    assert (len(ana.of("Countdown")), first["maze"]["fingerprint"]) == (1, MAZE.fingerprint)
    school.passes(7)
    again = (ana := school.pupil("Ana")).open()
    assert (again["attempt"], again["used"], ana.of("Countdown")) == (first["attempt"], 700, [])
    assert ana.hand_in(again)
    assert (points(school.teacher), "ticket" in ana.open()) == ({"Ana": 25}, False)
    round, id = school.teacher.view.round, pupil_id(school.teacher, "Ana")
    school.teacher.amend(
        amendments.another_try, pupil_id=id, lesson=round.lesson, round_id=round.id
    )
    school.passes(0)
    assert ana.open()["attempt"] != first["attempt"]


@pytest.mark.parametrize("has_ended", [True, False])
def test_a_try_is_not_taken_up_again_after_its_round_or_its_time(school, has_ended):
    ana = school.pupil("Ana")
    open_round(school.teacher, RoundKind.FIRST_SIGHT, build(replace(MAZE.level, time_limit=20)))
    assert ana.open()["ticket"]
    if has_ended:
        school.teacher.end_round()
    school.passes(1 if has_ended else 20)
    assert ana.open().keys() == {"type", "request", "maze"}


def test_a_run_counts_only_if_it_fits_the_time_that_the_host_saw(school):
    ana, bo, cy = map(school.pupil, ("Ana", "Bo", "Cy"))
    round = open_round(school.teacher, RoundKind.FIRST_SIGHT)
    anas, bos, cys = (one.open() for one in (ana, bo, cy))
    assert not ana.hand_in(anas, finished(MAZE, 1000))
    school.passes(60)
    bo.send("Here", round=round.id, elapsed=school.teacher.clock.elapsed)
    assert not bo.hand_in(bos)
    assert not bo.hand_in(cys, finished(MAZE, 5800))
    assert not bo.hand_in({"ticket": bos["ticket"].replace("Bo", "Di")}, finished(MAZE, 5800))
    # Cy has not been heard since, and so may have finished long ago.
    assert cy.hand_in(cys)
    assert points(school.teacher) == {"Ana": 0, "Bo": 0, "Cy": 25}


def test_a_run_counts_though_the_teachers_computer_slept_through_it(school, monkeypatch):
    ana = school.pupil("Ana")
    open_round(school.teacher)
    opened = ana.open()
    monkeypatch.setattr(tickets, "time", SimpleNamespace(time=lambda: time.time() + 60))
    assert ana.hand_in(opened, finished(MAZE, 5000))


def test_eyes_up_in_a_countdown_keeps_the_maze_back_until_another_countdown(school, monkeypatch):
    monkeypatch.setattr(page_session, "LEAD_IN", 0.5)
    ana = school.pupil("Ana")
    open_round(school.teacher, RoundKind.FIRST_SIGHT)
    ana.send("Open", wanted="round")
    ana.next("Countdown", 0)
    school.teacher.call_eyes_up(True)
    later = time.monotonic() + 0.7
    ana.until(lambda: time.monotonic() > later)
    assert not ana.of("Opened")
    school.teacher.call_eyes_up(False)
    assert (bool(ana.next("Opened", 0)["ticket"]), len(ana.of("Countdown"))) == (True, 2)


@pytest.mark.parametrize("change", [open_round, lambda teacher: teacher.end_round()])
def test_a_round_that_ends_while_its_maze_is_built_gives_no_ticket(school, monkeypatch, change):
    ana, begun, may_end = school.pupil("Ana"), threading.Event(), threading.Event()
    monkeypatch.setattr(page_mazes, "build", lambda _: begun.set() or (may_end.wait(20) and MAZE))
    open_round(school.teacher)
    ana.send("Open", wanted="round")
    ana.until(begun.is_set)
    change(school.teacher)
    school.teacher.sync()
    may_end.set()
    assert "ticket" not in ana.next("Opened", 0)


def test_a_run_that_outlasts_the_host_and_its_round_counts_once(school):
    open_round(school.teacher)
    opened = school.pupil("Ana").open()
    school.teacher.end_round()
    school.passes(1)
    school.restart()
    carried_on(school.teacher)
    assert RUN.ticks < 300
    assert all(Client(school, "Ana").hand_in(opened) for _ in range(2))
    assert (points(school.teacher), len(school.teacher.view.results)) == ({"Ana": 25}, 1)


def test_a_hint_is_remembered_by_the_host(school):
    ana = school.pupil("Ana")
    round = open_round(school.teacher, RoundKind.FIRST_SIGHT)
    opened = ana.open()
    line = {"player": "", "round": round.id, "attempt": opened["attempt"]}
    ana.send("Moved", line=line, hinted=True)
    ana.until(lambda: ana.of("Noted")[-1]["note"].get("hinted"))
    assert ana.hand_in(opened)
    assert points(school.teacher) == {"Ana": 13}


def test_set_work_reaches_the_markbook_and_needs_a_name(school):
    school.teacher.set_work(prepare_work("First", find_pack("first-steps")[:2]))
    ana, nobody = school.pupil("Ana"), Client(school, "nobody")
    assert ana.of("PageNews")[-1]["work_levels"] == ["First step", "Full speed"]
    assert ["maze" in one for one in (nobody.open("work"), ana.open("work", 2))] == [False, False]
    fingerprint = ana.open("work", 1)["maze"]["fingerprint"]
    ana.until(lambda: fingerprint in markbook(school.teacher).pupils[0].levels_done)


@pytest.mark.parametrize("kind", RoundKind)
def test_pages_and_games_see_each_other_but_not_before_their_own_first_sight(school, kind):
    ana, bo, cy = school.pupil("Ana"), school.pupil("Bo"), joined(school.teacher, "Cy")
    round = open_round(school.teacher, kind)
    line = {"player": "Rude", "round": round.id, "attempt": "a", "tick": 9, "inputs": [[0, "+up"]]}
    bo.send("Moved", line=line)
    ana.send("Watch", on=True)
    opened = ana.open()
    exchange(school.teacher, cy)

    def seen():
        return {one["player"] for lines in ana.of("Lines") for one in lines["lines"]}

    if kind is RoundKind.FIRST_SIGHT:
        assert (ana.open("practice") and seen(), cy.link.classmates()) == (set(), [])
        ana.hand_in(opened)
    else:
        assert [one.player for one in cy.link.classmates()] == ["Bo"]
    assert ana.until(seen) == {"Bo"}
    school.teacher.hide_pupil(pupil_id(school.teacher, "Bo"), True)
    school.passes(1)
    ana.got = []
    ana.send("Watch", on=True)
    assert ana.until(lambda: ana.of("Lines")) and seen() == set()


def test_a_game_comes_back_to_its_round_when_the_host_does(school):
    ana = joined(school.teacher, "Ana")
    open_round(school.teacher, RoundKind.FIRST_SIGHT)
    exchange(school.teacher, ana)
    begun = ana.begin()
    exchange(school.teacher, ana)
    school.teacher.kill()
    ana.finish(begun)
    ana.turn()
    assert ("not answering" in ana.news.trouble, ana.waiting) == (True, 1)
    school.teacher = school.teacher.again()
    exchange(school.teacher, ana)
    assert (points(school.teacher), ana.news.trouble, ana.waiting) == ({"Ana": 25}, "", 0)


def test_a_page_and_a_game_in_the_folder_share_a_round(host, clock):
    listening = open_port("127.0.0.1", 0)
    host.links.append(link := WebHostLink(host.book, listening, FILES, clock))
    with ExitStack() as stack:
        stack.callback(link.close)
        both = SimpleNamespace(link=link, port=listening.port, sync=host.sync)
        ana = Client(SimpleNamespace(teacher=both, stack=stack), "Ana").join("Ana")
        bo = joined(host, "Bo")
        start(host, [bo])
        bo.race(late=5)
        assert ana.hand_in(ana.open())
        exchange(host, bo)
        assert (points(host), bo.note.rank.points) == ({"Ana": 25, "Bo": 22}, 22)


def test_a_run_for_another_teacher_is_neither_taken_nor_refused(school, tmp_path, clock):
    open_round(school.teacher)
    ticket = school.pupil("Ana").open()["ticket"]
    other = School(tmp_path / "other book", clock, school.stack)
    ana = other.pupil("Ana")
    ana.send("Finished", id="a", ticket=ticket, style="manual", assisted=False, ticks=9, inputs=[])
    assert (bool(ana.open("practice")), ana.of("Receipt")) == (True, [])
