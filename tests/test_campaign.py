"""Every shipped level loads cleanly, keeps its maze and can be played to the end."""

from collections import Counter
from functools import cache

import pytest

from game.errors import Kind
from game.formats.replay_file import read_replay, write_replay
from game.maze.generate.build import build
from game.maze.routes import UNREACHED, flood
from game.rules.inputs import TICKS_PER_SECOND
from game.rules.perfect import perfect_replay, perfect_ticks
from game.rules.verify import judge
from game.store import paths
from game.store.assets.themes import load_themes
from game.store.levels.finding import build_file, level_paths, open_level, open_target
from game.store.levels.warnings import warnings_of

# Players' records hang on these. Changing one starts that level's records afresh.
FINGERPRINTS = {
    "1-first-steps/1-first-step": "7edf8bbaa7cadc24",
    "1-first-steps/2-full-speed": "c767374b831332c4",
    "1-first-steps/3-corners": "9b798955a63fc942",
    "1-first-steps/4-ghost-race": "5396e0c11ee49aa4",
    "1-first-steps/5-ask-the-way": "190f6f990b966919",
    "1-first-steps/6-glide": "5cc4f411251050aa",
    "1-first-steps/7-go-for-gold": "dd1f283bcb2e87c2",
    "1-first-steps/8-the-old-oak": "b26249060be213e6",
    "2-drawing-board/1-two-ways-round": "6d70d82c4c01c9fb",
    "2-drawing-board/2-short-cuts": "99a9dc8f55e93873",
    "2-drawing-board/3-road-closed": "c804a0fe8fb48fda",
    "2-drawing-board/4-floor-plan": "63952642a00b191c",
    "2-drawing-board/5-four-flags": "34e4c3fd1951a426",
    "2-drawing-board/6-the-key": "e4541e2b8e17aec5",
    "2-drawing-board/7-bullseye": "9829eb8363452360",
    "2-drawing-board/8-hourglass": "6950c18a7ce4af76",
    "3-neon-nights/1-first-jump": "e2ef34ee4af3806a",
    "3-neon-nights/2-wormholes": "e0cca68b69da27a0",
    "3-neon-nights/3-star-hopping": "2fcc9d76647f5ec0",
    "3-neon-nights/4-nine-rooms": "c4bd2c0d52fec64d",
    "3-neon-nights/5-dusk": "acda6909007cd150",
    "3-neon-nights/6-candlelight": "c92b7c6ced48b547",
    "3-neon-nights/7-the-bat": "6dfc738dd003a391",
    "3-neon-nights/8-leap-in-the-dark": "7e72923c6827fdf5",
    "4-grand-tour/1-the-butterfly": "0364bb5806598ee0",
    "4-grand-tour/2-the-whale": "2a78609cff539f26",
    "4-grand-tour/3-gone-fishing": "e9bd63f683ff1cb5",
    "4-grand-tour/4-the-castle": "b0b43d5b3031c739",
    "4-grand-tour/5-the-owl": "6b408c0b10a7ae02",
    "4-grand-tour/6-the-snail": "e4f52fac43d044f1",
    "4-grand-tour/7-the-classic": "e6878f14c7265833",
    "4-grand-tour/8-victory-lap": "bfa283bb92b70998",
    "5-lock-and-key/1-first-key": "382038b4ced1e449",
    "5-lock-and-key/2-look-behind-you": "fdbf2cc411aa089e",
    "5-lock-and-key/3-picnic": "4a18a50773300505",
    "5-lock-and-key/4-one-way": "9c4ec6bfc3eac5cb",
    "5-lock-and-key/5-wrong-order": "a0be7fd7612eabcb",
    "5-lock-and-key/6-worth-a-key": "f25bc61faf30f4d6",
    "5-lock-and-key/7-locksmith": "631067c47b3af8c3",
    "5-lock-and-key/8-the-big-cheese": "4af3226c0a39267b",
    "6-brain-teasers/1-no-way-back": "d831ee5dd6c61949",
    "6-brain-teasers/2-greedy-mouse": "5b1c442661669522",
    "6-brain-teasers/3-single-ticket": "3a4670641450388d",
    "6-brain-teasers/4-one-way-town": "d5c271bc6c2fd7b9",
    "6-brain-teasers/5-over-the-flag": "b9726848097e0f07",
    "6-brain-teasers/6-there-and-back": "3ecf1d47a42df1b1",
    "6-brain-teasers/7-midnight-snack": "cf35b46900f27014",
    "6-brain-teasers/8-the-vault": "3e433ad0677c30b0",
    "7-the-minotaur/1-who-goes-there": "cc5d7b102dbcba1a",
    "7-the-minotaur/2-just-one-wall": "335a4d38539e467c",
    "7-the-minotaur/3-after-you": "ba0e0737faf86c8d",
    "7-the-minotaur/4-the-wrong-way": "707e6b0418fc6e6a",
    "7-the-minotaur/5-trap-to-trap": "1bc320c6b7a3dd78",
    "7-the-minotaur/6-no-turning-back": "1d13b6b8b33edeae",
    "7-the-minotaur/7-turnstiles": "073e6dc8c003c5ad",
    "7-the-minotaur/8-now-you-see-me": "94410aa8f1e4daea",
    "7-the-minotaur/9-ping-pong": "16c9efaa8560065c",
    "7-the-minotaur/10-do-not-disturb": "9b8bc39e46c6baad",
    "7-the-minotaur/11-do-come-in": "29fd7a273eda848f",
    "7-the-minotaur/12-cheese-thief": "ac9f377838cab00c",
    "7-the-minotaur/13-a-merry-dance": "f300390c475feb03",
    "7-the-minotaur/14-the-bull-pen": "9736a07150a4da16",
    "7-the-minotaur/15-ariadnes-thread": "f6546d73b2609ec5",
    "7-the-minotaur/16-the-labyrinth": "269c1115bed95076",
    "8-food-for-thought/1-three-bites": "cc9106506d6159e6",
    "8-food-for-thought/2-save-it-for-later": "91272aabcdf9ca3d",
    "8-food-for-thought/3-the-pantry": "81e59bf5ac510367",
    "8-food-for-thought/4-shiny-things": "ea8d09e7aa174d79",
    "8-food-for-thought/5-market-day": "961cfb8b1a46ad3f",
    "8-food-for-thought/6-moon-cheese": "f75c62d8de5404b6",
    "8-food-for-thought/7-the-cheese-cellar": "d586004258137c7b",
    "8-food-for-thought/8-the-banquet": "0da46f553ad2282d",
}
PATHS = {f"{path.parent.name}/{path.stem}": path for path in level_paths(paths.shipped("levels"))}

every_level = pytest.mark.parametrize("level_id", PATHS)


@cache
def load(level_id):
    file = open_level(PATHS[level_id])
    return file, build_file(file)


def test_the_campaign_is_eight_packs_of_full_pages_in_order():
    assert list(PATHS) == list(FINGERPRINTS)
    assert list(Counter(path.parent for path in PATHS.values()).values()) == [8] * 6 + [16, 8]


@every_level
def test_loads_without_remarks(level_id):
    file, maze = load(level_id)
    assert not file.notes
    assert file.level.theme
    trap_is_the_point = level_id.endswith(("no-way-back", "single-ticket"))
    warnings = [problem.kind for problem in warnings_of(maze, load_themes()[0])]
    assert warnings == ([Kind.TRAP] if trap_is_the_point else [])


@every_level
def test_has_a_name_and_a_description_that_fit(level_id):
    file, _ = load(level_id)
    assert "name" in file.lines
    assert 0 < len(file.level.name) <= 18
    assert len(file.level.description) <= 95
    teaches_without_words = level_id.endswith("who-goes-there")
    assert bool(file.level.description) != teaches_without_words


@every_level
def test_opens_by_its_short_name(level_id):
    short_name = PATHS[level_id].stem.partition("-")[2]
    assert open_target(short_name).level == load(level_id)[0].level


@every_level
def test_keeps_its_fingerprint(level_id):
    assert load(level_id)[1].fingerprint == FINGERPRINTS[level_id]


@every_level
def test_the_perfect_bot_finishes_with_time_to_spare(level_id):
    file, maze = load(level_id)
    replay = read_replay(write_replay(perfect_replay(maze)))
    verdict = judge(replay, build(replay.level))
    assert verdict.valid, verdict.error
    assert verdict.ticks == perfect_ticks(maze)
    if file.level.time_limit:
        assert file.level.time_limit * TICKS_PER_SECOND >= 5 * verdict.ticks


def test_going_for_the_nearest_cheese_is_slow_in_greedy_mouse():
    maze = load("6-brain-teasers/2-greedy-mouse")[1]
    here, left, steps = maze.start, set(maze.pieces.cheese), 0
    while left:
        away = flood(maze.cells, maze.width, [here], {})
        here = min(left, key=away.__getitem__)
        left, steps = left - {here}, steps + away[here]
    steps += flood(maze.cells, maze.width, maze.exits, {})[here]
    assert steps > 1.25 * maze.route_steps


@pytest.mark.parametrize(
    "level_id", [name for name in PATHS if load(name)[1].pairs and load(name)[1].pieces]
)
def test_a_puzzles_pads_are_part_of_its_route(level_id):
    _, maze = load(level_id)
    assert len(maze.legs(maze.route())) > 1


@pytest.mark.parametrize(
    "level_id", [name for name in PATHS if load(name)[1].pairs and not load(name)[1].pieces]
)
def test_teleports_save_steps_and_one_is_a_decoy(level_id):
    _, maze = load(level_id)
    entered = {maze.beside(cell, way) for cell, way in maze.route()}
    unused = [pair for pair in maze.pairs if entered.isdisjoint(pair)]
    assert len(unused) < len(maze.pairs)

    on_foot = flood(maze.cells, maze.width, maze.exits, {})[maze.start]
    assert on_foot == UNREACHED or on_foot > maze.route_steps

    from_start = flood(maze.cells, maze.width, [maze.start], maze.pads)
    assert any(from_start[pad] != UNREACHED for pair in unused for pad in pair)
