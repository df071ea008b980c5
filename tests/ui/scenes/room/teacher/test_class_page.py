"""The teacher manages the class in the window, and the projector shows nobody up."""

import time

from game.room.model.facts import Pupil, RoundKind
from game.room.model.messages import Line
from game.room.model.round_clock import RoundClock
from game.room.teacher.commands import RoundPlan
from game.ui.scenes.room.teacher.host import Show
from game.ui.scenes.room.teacher.manage.classes import ClassesScene
from tests.mazes import finished
from tests.rooms import MAZE, put, seat

NAMES = ["Ana", "Bo", "Cy", "Di", "Ed", "Flo"]


def gather(game, projector):
    for name in NAMES:
        seat(projector.host, name)
    game.until(lambda: len(projector.view.present) == len(NAMES))


def racing(game, projector):
    game.until(lambda: projector.hosting.race)
    projector.host.clock = RoundClock(time.monotonic, 0)
    game.until(lambda: projector.show is Show.RACE)
    return projector.view.round, projector.hosting.race.maze


def click(game, *buttons):
    for words in buttons:
        game.until(
            lambda words=words: any(one.text.startswith(words) for one in game.scene.buttons)
        )
        game.click(words)


def test_a_waiting_name_is_on_the_projector_only_once_the_class_is_opened(game, projector):
    projector.host.set_class_list(projector.view.school_class.id, ["Ana", "Bo"])
    for name in ("Ana", "Zed"):
        seat(projector.host, name)
    game.until(lambda: "1 name is waiting" in game.words)
    assert "Zed" not in game.drawn_text()
    game.click("The class")
    states = {one.text: one.detail for one in game.scene.buttons[:3]}
    assert states == {"Zed": "waiting", "Ana": "", "Bo": "absent"}
    click(game, "Zed", "Let in")
    game.until(lambda: projector.view.shown_players == ["Ana", "Zed"])
    click(game, "Undo: Add Zed")
    game.until(lambda: projector.view.shown_players == ["Ana"])


def test_the_status_line_leads_to_a_waiting_name_from_a_screen_without_the_button(game, projector):
    projector.host.change_class(approves_names=True)
    projector.host.start_round(MAZE, RoundPlan(RoundKind.BEST_TIME))
    racing(game, projector)
    seat(projector.host, "Zed")
    game.until(lambda: "waiting for you, under The class" in game.words)
    projector.host.end_round()
    game.until(lambda: "waiting for you, under More, then The class" in game.words)
    click(game, "More", "The class", "Zed")


def test_the_teacher_renames_merges_moves_a_run_and_undoes_it_all(game, projector):
    gather(game, projector)
    projector.host.start_round(MAZE, RoundPlan(RoundKind.FIRST_SIGHT))
    put(projector.host, "Ana", 0, round=racing(game, projector)[0].id)
    click(game, "The class", "Ana", "Rename")
    game.type("bo")
    game.tap("enter")
    assert "already a bo" in game.words
    game.type("b")
    game.tap("enter")
    click(game, "Give another try", "Round 1", "It is another", "Cy", "Merge with", "Di")
    game.until(lambda: (len(projector.view.present), projector.view.totals[0].player) == (5, "Cy"))
    click(game, "Undo: Merge", "Undo: Give a run", "Undo: Another try", "Undo: Rename")
    game.until(lambda: projector.view.shown_players == NAMES)
    assert (projector.view.ranks[0].player, projector.view.home) == ("Ana", {"ana"})


def test_only_progress_names_who_is_stuck(game, projector):
    gather(game, projector)
    for kind in RoundKind:
        projector.host.start_round(MAZE, RoundPlan(kind))
        game.until(lambda kind=kind: projector.view.round and projector.view.round.kind is kind)
        round, _ = racing(game, projector)
        for second in range(1, 11):
            for number, name in enumerate(NAMES):
                run = finished(MAZE, 850 + 20 * number if name != "Flo" else 10_000)
                inputs = tuple(one for one in run.inputs if one[0] < 100 * second)
                projector.host.heard.append(
                    Line(name, round.id, "a", tick=100 * second, inputs=inputs)
                )
            game.wait(1)
        named = game.drawn_text() & {*NAMES, "Stuck"}
        assert "Ana" in named and len(named) <= 3 and not named & {"Flo", "Stuck"}
        game.click("Progress")
        game.until(lambda: game.scene.book)
        assert [name for name, (_, stuck) in game.scene._now().items() if stuck] == ["Flo"]
        game.tap("esc")


def test_the_teams_that_the_teacher_made_are_those_that_race(game, projector):
    gather(game, projector)
    click(game, "New round", "Play as", "See the teams")
    game.scene.buttons[0].step(-2)
    game.scene.refresh()
    game.click("Ana")
    game.tap("esc")
    game.click("A new small")
    racing(game, projector)
    assert sorted(one.size for one in projector.view.teams) == [2, 4]


def test_the_projector_does_not_name_the_members_of_a_team_that_trails(game, projector):
    gather(game, projector)
    click(game, "New round", "Play as", "A new small")
    round, maze = racing(game, projector)
    game.until(lambda: len(projector.view.team_of) == len(NAMES))
    ahead = {one.name for one in projector.view.present if projector.view.team_of[one.id] == 0}
    for name in ahead:
        put(projector.host, name, 0, maze, round=round.id)
    game.until(lambda: len(projector.view.ranks) == len(ahead))
    game.click("End round")
    game.until(lambda: projector.show is Show.TIMES)
    text = str(game.drawn_text())
    assert {name for name in NAMES if name in text} == ahead


def test_with_no_rankings_a_lesson_ends_with_no_champion(game, projector):
    gather(game, projector)
    click(game, "The class", "Settings", "No rankings", "Back", "Back", "New round")
    game.until(lambda: "Play as" not in game.words)
    game.click("A new small")
    round, maze = racing(game, projector)
    for late, name in enumerate(NAMES[:5]):
        put(projector.host, name, late, maze, round=round.id)
    game.until(lambda: "Goal reached, together!" in game.drawn_text())
    click(game, "End round", "End lesson")
    game.wait(5)
    assert (game.screen, "hampion" in game.words) == ("Champion", False)


def test_a_name_that_waits_for_the_teacher_is_not_counted_among_a_classs_pupils(game, projector):
    class_id = projector.view.school_class.id
    pupils = [
        Pupil(id=name, pupil=name, class_id=class_id, name=name, attended=True, waiting=waiting)
        for name, waiting in (("Ana", False), ("Benny", True))
    ]
    projector.host.put_right("", lambda _: (pupils, {}))
    game.until(lambda: projector.view.unapproved == ("Benny",))
    game.app.push(ClassesScene(projector))
    game.settle()
    assert [one.detail for one in game.scene.buttons if one.text == "4b"] == ["1 pupil"]
