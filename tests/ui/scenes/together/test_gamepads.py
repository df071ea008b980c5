"""Gamepads that come and go in a match."""

from types import SimpleNamespace

import pygame
import pytest

from game.ui.devices import gamepads


class Pads:
    def __init__(self, game, monkeypatch):
        self._game, self._monkeypatch = game, monkeypatch
        monkeypatch.setattr(gamepads.controller, "is_controller", lambda _: False)

    def plug(self, pad, model):
        stick = SimpleNamespace(get_instance_id=lambda: pad, get_guid=lambda: model)
        self._monkeypatch.setattr(pygame, "Joystick", lambda _: stick)
        self._game.post(pygame.JOYDEVICEADDED, device_index=0)

    def unplug(self, pad):
        self._game.post(pygame.JOYDEVICEREMOVED, instance_id=pad)

    def push(self, pad, x):
        self._game.post(pygame.JOYHATMOTION, instance_id=pad, value=(x, 0))


@pytest.fixture
def pads(game, monkeypatch):
    """Pads 0 and 1, of two models, have joined."""
    pads = Pads(game, monkeypatch)
    game.click("Play together")
    for pad, model in enumerate(("round", "square")):
        pads.plug(pad, model)
        pads.push(pad, 1)
        pads.push(pad, 0)
    return pads


def start(game):
    game.tap("enter")
    game.wait(3.1)


def inputs(game):
    attempts = game.scene.race.attempts.values()
    return [[action for _, action in one.inputs if action != "pause"] for one in attempts]


@pytest.mark.parametrize("paused", [False, True])
@pytest.mark.parametrize("model", ["round", "a spare"])
def test_a_pad_that_is_plugged_in_again_steers_its_player(game, pads, model, paused):
    start(game)
    game.tap(*["esc"] * paused)
    pads.unplug(0)
    pads.plug(2, model)
    game.tap(*["esc"] * paused)
    pads.push(2, -1)
    pads.push(1, 1)
    assert inputs(game) == [["+left"], ["+right"]]


def test_two_pads_go_back_by_their_model_in_any_order(game, pads):
    start(game)
    pads.unplug(0)
    pads.unplug(1)
    pads.plug(2, "square")
    pads.plug(3, "round")
    pads.push(2, 1)
    pads.push(3, -1)
    assert inputs(game) == [["+left"], ["+right"]]


def test_an_onlookers_pad_steers_nobody_even_as_it_is_pulled_out(game, pads):
    start(game)
    pads.plug(2, "round")
    pads.push(2, 1)
    pads.unplug(0)
    pads.unplug(2)
    pads.plug(3, "round")
    pads.push(3, -1)
    assert inputs(game) == [["+left"], []]


def test_a_pad_that_comes_back_before_the_start_does_not_join_twice(game, pads):
    pads.unplug(0)
    pads.plug(2, "round")
    pads.push(2, 1)
    assert [racer.station for racer in game.scene.racers] == [2, 1]
