from dataclasses import replace

import pytest
from hypothesis import given

from game.maze.generate.build import build
from game.rules.events import Stepped
from game.rules.inputs import Style
from game.rules.losses import Cause, find_losses
from game.rules.medals import Medal, medal_for, next_medal
from game.rules.perfect import perfect_replay, ticks_for
from game.rules.presets import PRESETS, preset_of
from game.rules.run import Run
from game.rules.splits import Splits, Trend, compare
from game.rules.time_text import show_gap, show_time
from game.rules.trail import Sight, Yarn
from game.rules.verify import Outcome, judge
from tests.mazes import coded, drawn, finished
from tests.strategies import levels

FORK = drawn("""
    #######
    #S   E#
    ## ####
    #######
""")


def events_of(maze, *script):
    return Run(maze, Style.MANUAL, script).advance(10_000)


@pytest.mark.parametrize(
    ("ticks", "text"), [(5, "0.05"), (757, "7.57"), (6757, "1:07.57"), (366757, "1:01:07.57")]
)
def test_times_show_hundredths(ticks, text):
    assert (show_time(ticks), show_gap(-ticks), show_gap(ticks)) == (text, "−" + text, "+" + text)


def test_each_medal_ends_exactly_at_its_multiple_of_perfect():
    perfect = ticks_for(120)
    limits = [perfect, perfect * 11 // 10, perfect * 3 // 2, perfect * 3, perfect * 8]
    assert [medal_for(ticks, 775) for ticks in limits] == list(Medal)[:0:-1]
    assert [medal_for(ticks + 1, 775) for ticks in limits] == list(Medal)[-2::-1]


def test_the_next_medal_is_the_one_above_the_best():
    assert next_medal(None, 0, 775) is Medal.BRONZE
    assert next_medal(2000, 0, 775) is Medal.GOLD
    assert next_medal(2000, 1500, 775) is None
    assert next_medal(775, 0, 775) is None


@given(levels())
def test_splits_fall_at_the_quarters_of_the_route(level):
    maze = build(level)
    splits, steps = Splits(maze), maze.route_steps
    splits.follow(perfect_replay(maze).start(maze).advance(10**6))
    assert splits.reached(10**6) == tuple(ticks_for(steps - steps * n // 4) for n in (3, 2, 1, 0))


def test_gaps_are_classed_as_livesplit_does():
    rival, golds = (100, 200, 300, 400), (80, 80, 80, 80)
    trends = [gap.trend for gap in compare((90, 195, 310, 405), rival, golds)]
    assert trends == [
        Trend.AHEAD_GAINING,
        Trend.AHEAD_LOSING,
        Trend.BEHIND_LOSING,
        Trend.BEHIND_GAINING,
    ]
    assert compare((79,), rival, golds) == [(-21, Trend.BEST_SEGMENT)]


@pytest.mark.parametrize(
    ("script", "cause", "ticks"),
    [
        ([(0, "+right"), (1, "-right"), (66, "+right")], Cause.STOP, 53),
        ([(0, "+right"), (5, "+up"), (6, "-up")], Cause.SCRAPE, 3),
        (
            [(0, "+right"), (9, "+down"), (20, "-down"), (21, "+up"), (35, "-up")],
            Cause.WRONG_TURN,
            31,
        ),
    ],
)
def test_all_lost_time_is_charged_to_its_cause_and_place(script, cause, ticks):
    events = events_of(FORK, *script)
    assert events[-1].ticks - ticks_for(4) == ticks
    assert find_losses(FORK, Style.MANUAL, events) == [(cause, FORK.start + 1, ticks, 16)]


def test_each_kind_of_false_replay_gets_its_verdict():
    maze = coded("8x8:a")
    good = finished(maze, 5)
    assert judge(good, maze).ticks == good.ticks
    assert judge(replace(good, ticks=good.ticks - 1), maze).outcome is Outcome.WRONG_TIME
    assert judge(replace(good, ticks=good.ticks + 1), maze).outcome is Outcome.WRONG_TIME
    assert judge(replace(good, inputs=good.inputs[:4]), maze).outcome is Outcome.DOES_NOT_FINISH
    assert judge(good, coded("8x8:b")).outcome is Outcome.DIFFERENT_MAZE


@pytest.mark.parametrize("preset", PRESETS)
def test_a_presets_routes_are_within_five_percent(preset):
    seeds = map(str, range(1000))
    for maze in (preset.find_maze(seeds) for _ in range(5)):
        assert maze.route_steps == pytest.approx(preset.route_steps, rel=0.05)
        assert preset_of(maze) is preset
        assert preset_of(build(replace(maze.level, sight=4))) is None


def test_the_yarn_winds_back_out_of_a_dead_end():
    yarn = Yarn(bytearray(len(FORK.cells)))
    script = (0, "+right"), (9, "+down"), (20, "-down"), (21, "+up"), (35, "-up")
    for step in (event for event in events_of(FORK, *script) if isinstance(event, Stepped)):
        yarn.wind_back() if yarn.retraces(step) else yarn.unroll(step)
    laid = {cell for cell, sides in enumerate(yarn.sides) if sides}
    assert laid == set(range(FORK.start, FORK.start + 5))


def test_sight_lights_the_cells_within_a_straight_line_distance():
    maze = coded("12x12:a")
    sight = Sight(maze, 5)
    sight.reveal(maze.level.cell((1, 6)))
    lit = {maze.point(cell) for cell, seen in enumerate(sight.seen) if seen}
    assert lit == {
        (x, y) for x in range(12) for y in range(12) if (x - 1) ** 2 + (y - 6) ** 2 <= 25
    }
    assert sight.reveal(maze.level.cell((1, 6))) == []
