"""The map, its ending, and the hats that are earned on the way."""

import shutil
from dataclasses import replace
from functools import partial
from itertools import groupby
from pathlib import Path

from game.player.playing.pack_run import course_of
from game.player.progress.prizes import GOALS, reached
from game.rules.looks import Hat
from game.store.levels.journey import MINOTAUR_PACK, read_journey
from game.ui.scenes.race.results.pack_run import run_pack
from tests.computer import Computer
from tests.mazes import coded, finished

KEPT = Path(__file__).parents[3] / "kept" / "format-2" / "journey"


def finish(game, cards):
    for number, card in enumerate(cards):
        run = finished(card.maze, id=card.maze.fingerprint, date=f"2020-01-01T10:00:00.{number:03}")
        game.app.progress.keep(replace(run, player=""), card.maze, ())


def open_map(game):
    game.click("Levels")
    game.until(lambda: len(game.scene.cards) == len(read_journey()))


def test_the_way_meets_the_minotaur_before_the_hardest_packs_and_ends_on_the_victory_lap():
    journey = read_journey()
    packs = [pack for pack, _ in groupby(one.pack for one in journey)]
    assert len(packs) == len(set(packs)) == GOALS[Hat.CROWN].needed
    assert packs.index(MINOTAUR_PACK) == 4
    lasts = [card for card in journey.values() if "last maze" in card.level.description]
    assert lasts == [*journey.values()][-1:]


def test_continue_goes_on_from_the_last_new_finish_and_leaves_a_skipped_level(game):
    cards = list(read_journey().values())
    finish(game, [cards[0], cards[2]])
    open_map(game)
    assert (game.scene.focused.text, game.scene.focused.detail) == ("Continue", cards[3].name)
    game.tap("enter")
    assert game.series.maze.level.name == cards[3].name


def test_the_ending_comes_with_the_last_level_left_and_only_then(game):
    cards = list(read_journey().values())
    finish(game, cards[1:-1])
    open_map(game)
    for screen in ("Trophy", "Ending"):
        game.tap("enter")
        game.run_maze()
        game.click("Your trophy!")
        assert game.screen == screen
        game.tap("enter")
        assert game.screen == "Journey"
    assert game.scene.focused.text == "See the ending"


def test_a_pack_earns_a_hat_once_and_a_replay_carries_it(game):
    finish(game, list(read_journey().values())[:7])
    open_map(game)
    game.tap("enter")
    game.run_maze()
    game.click("New hat: Party hat")
    game.click("Again")
    game.run_maze()
    assert "New hat" not in game.words
    assert game.series.finish.replay.look.hat is Hat.PARTY


def test_a_pack_run_offers_each_hat_that_it_earned_once(game):
    levels = [one for one in read_journey() if one.pack == MINOTAUR_PACK]
    run_pack(game.app, partial(course_of, "Pack", levels))
    game.settle()
    for new in (["Daisy", "Party hat", "Bow", "Horned helmet"], []):
        for _ in levels:
            game.run_maze()
        game.settle()
        assert game.screen == "PackFinish"
        offers = [one.text for one in game.scene.buttons if one.text.startswith("New hat")]
        assert offers == [f"New hat: {hat}" for hat in new]
        assert game.scene.focused.text == "Again"
        game.click("Again")
        game.settle()


def test_the_fifth_maze_with_a_medal_earns_a_hat_and_a_locked_one_cannot_be_worn(game):
    for seed in range(6):
        game.play(f"5x4:{seed}")
        game.run_maze(finished(coded(f"5x4:{seed}")))
        assert ("New hat: Daisy" in game.words) == (seed == 4)
        game.click("Menu")
    game.click("Your runner")
    game.click("Daisy")
    game.click("Crown")
    assert game.app.look.hat is Hat.FLOWER
    assert "Finish 8 packs on the map" in " ".join(game.drawn_text())


def test_runs_that_an_earlier_release_stored_earn_their_hats(home):
    """It holds the first pack and six stages of Quick play."""
    shutil.copytree(KEPT, home)
    progress = Computer().progress
    counts = reached(progress, read_journey())
    earned = {hat for hat, goal in GOALS.items() if counts[hat] >= goal.needed}
    assert earned == {Hat.FLOWER, Hat.PARTY, Hat.BOW}
    assert progress.quick_stage() == 7
