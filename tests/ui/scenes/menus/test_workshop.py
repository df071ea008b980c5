import os

import pygame
import pytest

from game.player.progress.pack_progress import medal_on
from game.room.model.messages import LessonPhase
from game.store import paths
from game.store.levels.pack_folders import files_in, folder_of
from tests.tour_workshop import add_shipped, new_pack, spot_of, wait_for_levels


@pytest.fixture
def shop(game):
    game.click("Make a maze")
    game.click("My packs")
    new_pack(game)
    for number in range(3):
        add_shipped(game, number)
    return game.scene


def titles(game):
    game.settle()
    wait_for_levels(game, len(files_in(folder_of(game.scene.pack))))
    return [game.scene.cards[one].title for one in game.scene.listings]


def test_levels_are_moved_by_dragging_and_by_keys(game, shop):
    a, b, c = titles(game)
    drag(game, 0, 2)
    assert titles(game) == [b, c, a]
    game.tap("enter", "down", "down", "enter", "left", "enter")
    assert titles(game) == [b, a, c]


def test_deleting_is_undone_now_or_later(game, shop):
    a, b, c = titles(game)
    for _ in range(2):
        game.click_at(spot_of(game, 1))
        game.click("Delete")
        game.settle()
    assert titles(game) == [a]
    game.click("Undo")
    assert titles(game) == [a, c]
    game.click("Add a level")
    game.until(lambda: list(game.scene.packs())[-2].title == "Deleted levels")
    game.tap("up", "left", "left")
    game.click_at(spot_of(game, 0))
    assert titles(game) == [a, c, b]


def test_a_medal_follows_its_level(game, shop):
    game.click_at(spot_of(game, 0))
    game.click("Play")
    game.settle()
    game.run_maze()
    game.app.pop_to(shop)
    game.click_at(spot_of(game, 0))
    game.click("Rename")
    game.type("Mine")
    game.tap("enter")
    titles(game)
    game.tap("enter", "down", "down", "enter", "right", "enter")
    assert titles(game)[1] == "Mine"
    medals = [medal_on(game.app.progress, one, shop.cards[one]) for one in shop.listings]
    assert list(map(bool, medals)) == [False, True, False]


def test_a_new_level_is_saved_at_the_end_of_its_pack(game, shop):
    game.click("New level")
    game.until(lambda: game.screen == "Editor")
    game.ctrl("s")
    game.settle()
    game.tap("escape")
    assert titles(game)[3:] == ["My maze"]


def levels_by_hand(game, *texts):
    """Makes a pack of files that differ only in their numbers and their text, as if unzipped."""
    game.click("Make a maze")
    game.click("My packs")
    new_pack(game)
    for number, text in enumerate(texts, 1):
        (path := folder_of(game.scene.pack) / f"0{number}-maze.toml").write_text(text)
        os.utime(path, (1e9, 1e9))
    return titles(game)


def drag(game, start, end):
    game.post(pygame.MOUSEBUTTONDOWN, pos=spot_of(game, start), button=1)
    game.post(pygame.MOUSEBUTTONUP, pos=spot_of(game, end), button=1)


def test_levels_that_swap_names_swap_cards(game):
    levels_by_hand(game, *(f'name = "{name}"\nwidth = 4\nheight = 4' for name in "AB"))
    drag(game, 0, 1)
    assert titles(game) == ["B", "A"]


def test_a_level_with_no_seed_keeps_its_tick(game):
    def ticks():
        titles(game)
        return [game.app.progress.has_finished(one, shop.cards[one]) for one in shop.listings]

    levels_by_hand(game, *["width = 4\nheight = 4"] * 3)
    shop = game.scene
    game.click_at(spot_of(game, 0))
    game.click("Play")
    game.settle()
    game.run_maze()
    game.app.pop_to(shop)
    drag(game, 0, 2)
    assert ticks() == [False, False, True]
    game.click_at(spot_of(game, 2))
    for button in ("Rename", "Rename the pack"):
        game.click(button)
        game.type("Mine")
        game.tap("enter")
        assert ticks() == [False, False, True]


def test_an_undo_that_fails_can_be_tried_again(game, shop):
    before = titles(game)
    game.click_at(spot_of(game, 1))
    game.click("Delete")
    titles(game)
    away = paths.deleted_levels().rename(paths.home() / "away")
    game.click("Undo")
    game.until(lambda: "cannot be moved" in game.notices)
    away.rename(paths.deleted_levels())
    game.click("Undo")
    assert titles(game) == before


def open_while_hosting(game):
    game.app.pop_to(game.app.scenes[0])
    game.click("Classroom")
    game.click("Host a room")
    game.click("In a browser")
    game.until(lambda: game.screen == "Classes")
    game.click("Go on without")
    projector = game.scene
    game.until(lambda: projector.view.phase is LessonPhase.ON)
    for words in ("More", "My packs", "Autumn term"):
        game.click(words)
    wait_for_levels(game, 3)
    return projector


def test_a_picture_is_dropped_on_the_editor_while_hosting(game, shop, tmp_path):
    picture = pygame.Surface((90, 90))
    pygame.draw.circle(picture, "white", (45, 45), 40)
    pygame.image.save(picture, tmp_path / "disc.png")
    open_while_hosting(game)
    game.click("New level")
    game.until(lambda: game.screen == "Editor")
    game.drop(tmp_path / "disc.png")
    game.until(lambda: game.screen == "PicturePreview")


def test_a_pack_is_set_while_hosting(game, shop):
    projector = open_while_hosting(game)
    game.click("Play or share")
    game.click("Set for the class")
    game.until(lambda: projector.view.school_class.work)
    assert game.scene is projector
    assert "Autumn term is set" in game.notices
