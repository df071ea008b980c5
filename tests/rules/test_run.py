from hypothesis import given, settings
from hypothesis import strategies as st

from game.maze.generate.build import build
from game.rules.events import Bumped, Scraped, Stepped, Teleported, TimedOut
from game.rules.inputs import MAX_TICKS, Style
from game.rules.perfect import perfect_replay, perfect_ticks, ticks_for
from game.rules.run import Run
from game.rules.verify import judge
from tests.mazes import drawn
from tests.rules.plain import plain_steps
from tests.strategies import coded_levels, inputs, levels

CORRIDOR = drawn("#" * 18 + "\n#S" + " " * 14 + "E#\n" + "#" * 18)
BEND = drawn("""
    #######
    #S    #
    #### ##
    ####E##
    #######
""")
STAIRS = drawn("""
    ######
    #S ###
    ##  ##
    ### E#
    ######
""")
PAD_IN_THE_WAY = drawn("""
    ###########
    #S 1  E#1 #
    ###########
""")


def play(maze, *script, style=Style.MANUAL, until=1000):
    run = Run(maze, style, script)
    return run, run.advance(until)


def lengths(events):
    return [event.ticks for event in events if isinstance(event, Stepped)]


def kinds(events, kind):
    return [event for event in events if isinstance(event, kind)]


def test_from_rest_a_tap_of_up_to_15_ticks_moves_one_cell():
    for held, steps in ((0, 1), (15, 1), (16, 1), (17, 2)):
        assert len(lengths(play(CORRIDOR, (0, "+right"), (held, "-right"))[1])) == steps


def test_a_tap_during_a_step_is_not_lost():
    taps = (0, "+right"), (1, "-right"), (5, "+right"), (6, "-right")
    assert lengths(play(CORRIDOR, *taps)[1]) == [16, 15]


def test_pace_builds_to_six_ticks_a_step():
    run, events = play(CORRIDOR, (0, "+right"))
    assert lengths(events) == [*range(16, 5, -1), 6, 6, 6, 6]
    assert (run.finished, run.tick) == (True, 6 * 15 + 55)


def test_standing_loses_pace_a_tick_at_a_time():
    assert lengths(play(CORRIDOR, (0, "+right"), (45, "-right"), (47, "+right"))[1])[3] == 15


def test_going_back_costs_all_the_pace():
    assert lengths(play(CORRIDOR, (0, "+right"), (40, "+left"))[1])[:5] == [16, 15, 14, 16, 15]


def test_a_turn_pressed_early_works_but_scrapes():
    run, events = play(BEND, (0, "+right"), (20, "+down"))
    assert run.finished
    assert lengths(events) == [16, 15, 15, 14, 13]
    assert len(kinds(events, Scraped)) == 1


def test_a_turn_pressed_in_the_last_cell_is_clean_though_the_old_key_is_held():
    run, events = play(BEND, (0, "+right"), (35, "+down"))
    assert (run.tick, kinds(events, Scraped)) == (ticks_for(5), [])


def test_two_held_keys_take_a_staircase():
    assert play(STAIRS, (0, "+down"), (0, "+right"))[0].finished


def test_running_into_a_wall_bumps_once():
    assert len(kinds(play(BEND, (0, "+right"))[1], Bumped)) == 1


def test_a_pad_keeps_the_pace_and_its_partner_fires_only_when_stepped_onto():
    run, events = play(PAD_IN_THE_WAY, (0, "+right"), (45, "+left"), (58, "-left"))
    assert lengths(events) == [16, 15, 14, 13, 12, 11, 10]
    assert len(kinds(events, Teleported)) == 2
    assert run.tick == perfect_ticks(PAD_IN_THE_WAY)


def test_a_pause_lets_go_of_the_keys_and_the_pace_but_the_step_finishes():
    run, events = play(CORRIDOR, (0, "+right"), (35, "pause"), (45, "+right"), until=50)
    assert lengths(events) == [16, 15, 14, 16]
    assert run.cell == CORRIDOR.start + 3


def test_glide_follows_bends_and_stops_at_a_junction():
    assert play(STAIRS, (0, "+right"), (1, "-right"), style=Style.GLIDE)[0].tick == 5 * 16
    assert lengths(play(BEND, (0, "+right"), style=Style.GLIDE)[1]) == [16] * 3


def test_glide_stops_after_a_teleport():
    assert lengths(play(PAD_IN_THE_WAY, (0, "+right"), style=Style.GLIDE)[1]) == [16, 16]


def test_arriving_on_the_last_tick_of_the_limit_counts_and_one_later_does_not():
    maze = drawn("####\n#SE#\n####", time_limit=1)
    assert play(maze, (84, "+right"))[0].finished
    run, events = play(maze, (85, "+right"))
    assert (run.finished, run.over, events[-1]) == (False, True, TimedOut(100))


def test_idle_ticks_cost_nothing(monkeypatch):
    visits, at_centre = [], Run._at_centre
    monkeypatch.setattr(Run, "_at_centre", lambda *args: visits.append(at_centre(*args)))
    run, _ = play(CORRIDOR, (0, "+up"), (MAX_TICKS - 300, "+right"), until=MAX_TICKS)
    assert run.finished
    assert len(visits) < 20


@settings(max_examples=200)
@given(coded_levels(5) | levels(), st.sampled_from(Style), inputs(), st.integers(1, 40))
def test_a_run_follows_the_written_rules_however_it_is_advanced(level, style, script, stride):
    maze, ticks = build(level), script[-1][0] + 60
    run = Run(maze, style, script)
    events = [e for tick in (*range(0, ticks, stride), ticks) for e in run.advance(tick)]
    steps = [(step.tick, step.ticks, step.landing) for step in kinds(events, Stepped)]
    assert steps == plain_steps(maze, style is Style.GLIDE, script, ticks)


@given(levels())
def test_the_bot_always_reaches_the_perfect_time(level):
    maze = build(level)
    formula = sum(max(6, 17 - k) for k in range(1, maze.route_steps + 1))
    assert judge(perfect_replay(maze), maze).ticks == formula == perfect_ticks(maze)


@given(levels(), st.sampled_from(Style), inputs(12), st.integers(0, 8))
def test_no_input_beats_the_perfect_time(level, style, noise, early):
    """Random keys seldom finish, so these meddle with a perfect run and then walk home."""
    maze = build(level)
    perfect = perfect_replay(maze)
    hurried = [(max(0, tick - early), action) for tick, action in perfect.inputs]
    script = sorted([*hurried, *noise[: 3 * early]], key=lambda entry: entry[0])
    run = Run(maze, style, script)
    run.advance(script[-1][0] + 1)
    while not run.over:
        run.advance(run.step.tick + run.step.ticks if run.step else run.tick)
        for _, way in [next(maze.route(run.cell))] if not run.over else []:
            key = way.name.lower()
            script += [(run.tick, "-" + other) for other in ("up", "down", "left", "right")]
            script += [(run.tick, "+" + key), (run.tick, "-" + key)]
            run.advance(run.tick + 1)
    assert run.finished
    assert run.tick >= perfect.ticks
