import threading

import pytest

from game.formats.replay_file import write_replay
from game.player.attempt import Phase
from game.player.referee import Meaning
from game.room import connection
from game.room import folder as folder_module
from game.room.folder import RoundKind
from game.room.host import Host, close_round, start_round
from game.rules.inputs import Category
from game.store.packs import Pack, Place
from game.ui.scenes.room.host import HostScene
from tests.mazes import coded, finished

MAZE = coded("6x5:class")


@pytest.fixture
def host(tmp_path, monkeypatch):
    monkeypatch.setattr(connection, "SYNC_SECONDS", 0.02)
    host = Host(tmp_path / "room")
    host.sync()
    return host


def join(game, host, name="Ana"):
    game.drop(host.folder)
    game.click("New name")
    game.type(name)
    game.tap("enter")
    game.until(lambda: host.sync().players)


def start(game, host, kind):
    host.changes.append(start_round(MAZE, kind))
    round = host.sync().room.open_round
    game.until(lambda: game.app.classroom.round == round)


def test_a_pupil_joins_is_offered_the_round_races_and_sees_the_place(game, host):
    join(game, host)
    assert game.app.speaker.muted
    game.tap("esc")
    start(game, host, RoundKind.FIRST_SIGHT)
    assert "Round 1 has started" in game.words
    game.tap("enter")
    assert game.series.attempt.phase is Phase.COUNTDOWN
    game.wait(3.1)
    game.run_maze()
    game.until(lambda: "you are 1st of 1" in game.words)
    first = game.series.finish.replay
    assert first.category is Category.FIRST_SIGHT
    game.click("Race the leader")
    assert [ghost.name for ghost in game.series.ghosts] == ["Ana"]
    game.run_maze()
    game.until(lambda: len(host.sync().results) == 2)
    assert [one.result.ticks for one in host.sync().rounds[0]] == [first.ticks]


def test_an_offer_waits_for_the_end_of_a_run(game, host):
    join(game, host)
    game.play("6x5:own")
    game.tap(next(game.series.maze.route())[1].name.lower())
    start(game, host, RoundKind.BEST_TIME)
    assert game.screen == "Play"
    assert "Round 1 has started" in game.notices
    game.tap("r")
    assert game.screen == "Dialog"


def test_a_run_counts_for_the_round_that_was_open_when_it_began(game, host):
    join(game, host)
    start(game, host, RoundKind.BEST_TIME)
    game.click("Race")
    game.tap(next(MAZE.route())[1].name.lower())
    host.changes.append(close_round)
    host.sync()
    game.until(lambda: not game.app.classroom.round.open)
    while not (run := game.series.attempt.run).over:
        game.tap(*[way.name.lower() for _, way in MAZE.route(run.cell)][: not run.step])
        game.wait(0.05)
    game.until(lambda: host.sync().rounds[0])
    game.tap("r")
    game.run_maze()
    assert game.series.finish.replay.round == ""


def test_a_hung_folder_holds_up_no_frame_and_is_never_touched_by_one(game, host, monkeypatch):
    join(game, host)
    start(game, host, RoundKind.BEST_TIME)
    back, callers, list_files = threading.Event(), set(), folder_module.list_files

    def hanging(*args):
        callers.add(threading.current_thread())
        back.wait(30)
        return list_files(*args)

    monkeypatch.setattr(folder_module, "list_files", hanging)
    game.until(lambda: callers)
    game.click("Race")
    game.run_maze()
    assert (game.screen, game.app.classroom._link.pupil.waiting()) == ("Finish", 1)
    assert threading.main_thread() not in callers
    back.set()
    game.until(lambda: host.sync().rounds[0])


def test_changing_player_takes_two_keys_and_each_has_their_own_records(game):
    for name in ("Ana", "Bo", "Ana"):
        game.app.choose_player(name)
    game.play("3x3:a")
    game.run_maze()
    game.tap("esc", "p", "2")
    assert (game.app.player, game.app.progress.records.boards) == ("Bo", {})
    game.tap("p", "1")
    assert len(game.app.progress.records.boards) == 1


def test_the_roster_fills_the_name_picker_and_the_rooms_levels_are_a_pack(game, host):
    (host.folder / "roster.txt").write_text("Zoë\n山田\n", "utf-16")
    (host.folder / "levels" / "ours.toml").write_text("width = 7\nheight = 3")
    game.drop(host.folder / "room.json")
    game.until(lambda: "山田" in game.words)
    game.click("山田")
    game.tap("esc")
    assert game.app.settings.room == str(host.folder)
    game.click("Levels")
    game.until(lambda: len(game.scene.packs()) > 2)
    game.scene.choose(game.scene.packs()[Pack(Place.ROOM)][0])
    game.settle()
    assert game.series.maze.width == 7


def test_the_folder_browser_leads_into_a_room(game, host, tmp_path):
    game.click("Classroom")
    game.click("Join a room")
    game.click("Type a path")
    game.type(str(tmp_path))
    game.tap("enter")
    assert "There is no room here" in game.words
    game.click("room")
    game.click("Join this room")
    assert game.app.classroom.folder == host.folder


def test_the_projector_keeps_a_first_sight_code_secret_until_the_round_is_over(game, host, home):
    game.app.push(projector := HostScene(game.app, host.folder))
    game.click("New round")
    game.click("A maze code")
    game.type("6x5:secret")
    game.tap("enter")
    game.until(lambda: projector.view.room.open_round)
    assert "secret" not in game.words
    game.click("End round")
    game.until(lambda: "6x5:secret" in game.words)
    game.click("Save CSV")
    assert len(list((home / "exports").glob("results-*.csv"))) == 1


def test_the_next_pupil_on_a_log_in_is_asked_their_name_and_gets_a_countdown(game, host):
    game.app.choose_player("Bo")
    join(game, host)
    start(game, host, RoundKind.FIRST_SIGHT)
    game.click("Race")
    game.wait(3.1)
    game.tap("esc", "r")
    assert game.screen == "Pause"
    game.tap("esc")
    game.run_maze()
    game.tap("p")
    game.click("Bo")
    assert (game.series.attempt.phase, game.series.category) == (
        Phase.COUNTDOWN,
        Category.FIRST_SIGHT,
    )


def test_a_maze_that_lay_open_does_not_use_up_the_one_try(game, host):
    join(game, host)
    game.play("6x5:class")
    start(game, host, RoundKind.FIRST_SIGHT)
    game.click("Later")
    game.tap(next(MAZE.route())[1].name.lower())
    assert game.series.round == ""
    game.tap("r")
    assert (game.series.attempt.phase, game.series.category) == (Phase.COUNTDOWN, Category.SET_SEED)


def test_an_offer_that_has_outlived_its_round_is_called_practice(game, host):
    join(game, host)
    game.tap("esc")
    start(game, host, RoundKind.FIRST_SIGHT)
    host.changes.append(close_round)
    host.sync()
    game.until(lambda: not game.app.classroom.round.open)
    game.click("Race")
    assert "does not count" in game.notices


def test_closing_the_projector_warns_of_a_change_that_is_not_saved(game, host):
    game.app.push(projector := HostScene(game.app, host.folder / "room.json"))
    projector.change(close_round)
    game.click("Close")
    assert "Not saved yet" in game.words


def test_the_screen_says_whether_a_run_counts_and_a_hint_in_a_round_asks_twice(game, host):
    join(game, host)
    game.play("6x5:own")
    game.tap(next(game.series.maze.route())[1].name.lower())
    start(game, host, RoundKind.BEST_TIME)
    assert game.series.meaning is Meaning.OPEN_ELSEWHERE
    game.tap("esc")
    game.click("Join round 1")
    game.tap(next(MAZE.route())[1].name.lower(), "h")
    assert (game.series.meaning, game.series.attempt.assisted) == (Meaning.COUNTS, False)
    game.tap("h")
    assert game.series.attempt.assisted
    host.changes.append(close_round)
    host.sync()
    game.until(lambda: not game.app.classroom.round.open)
    game.tap("r")
    assert game.series.meaning is Meaning.PRACTICE


def test_a_name_that_has_had_its_try_on_another_computer_cannot_spoil_it(game, host):
    join(game, host)
    start(game, host, RoundKind.FIRST_SIGHT)
    round = game.app.classroom.round
    run = finished(MAZE, player="Ana", round=round.id)
    (host.folder / "runs" / f"{round.id}_1.json").write_bytes(write_replay(run))
    game.until(lambda: "You have had your try" in game.words)
    game.click("Practise")
    assert game.series.meaning is Meaning.PRACTICE
