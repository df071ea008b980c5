"""The screens on which a pack is made."""

import shutil

from game.store.levels.pack_folders import folder_of
from game.ui.toolkit.widgets import Tile


def new_pack(game, name="Autumn term"):
    game.click("New pack")
    game.type(name)
    game.tap("enter")
    game.until(lambda: game.screen == "Workshop" and game.scene.found)


def spot_of(game, number):
    tiles = [one for one in game.scene.buttons if isinstance(one, Tile)]
    return game.scene.canvas.pixels(tiles[number].box).center


def wait_for_levels(game, count):
    def are_read():
        shown = [one for one in game.scene.buttons if isinstance(one, Tile)]
        return len(shown) == count and all(one in game.scene.cards for one, _ in game.scene.shown)

    game.until(are_read)


def add_shipped(game, number):
    count = len(game.scene.listings)
    game.click("Add a level")
    game.click_at(spot_of(game, number))
    wait_for_levels(game, count + 1)


def workshop_tour(game):
    game.click("Make a maze")
    game.click("My packs")
    new_pack(game)
    yield "workshop-empty"
    folder = folder_of(game.scene.pack)
    game.click("Add a level")
    wait_for_levels(game, len(game.scene.shown))
    yield "workshop-add"
    game.tap("escape")
    for number in range(3):
        add_shipped(game, number)
    (folder / "04-4.toml").write_text("widht = 5\nheight = 5\n")
    (folder / "05-5.toml").write_text("width = 5\nheight = 5\n")
    wait_for_levels(game, 5)
    game.click_at(spot_of(game, 1))
    yield "workshop-level"
    game.click("Move")
    yield "workshop-move"
    game.tap("left", "enter")
    game.settle()
    game.click_at(spot_of(game, 2))
    game.click("Delete")
    wait_for_levels(game, 4)
    yield "workshop"
    game.click("Play or share")
    yield "workshop-share"
    game.click("Check the pack")
    game.until(lambda: game.scene.findings)
    yield "workshop-check"
    game.tap("escape")
    game.click("Set for the class")
    yield "workshop-not-hosting"
    game.tap("escape", "escape", "escape")
    game.settle()
    yield "my-packs"
    game.tap("escape", "escape")
    shutil.rmtree(folder)
