from dataclasses import replace
from random import Random

import pytest

from game.formats.replay_file import read_replay, write_replay
from game.room.model.facts import Pupil
from game.room.teacher.class_looks import ClassLooks
from game.rules.looks import USUAL_LOOK, Animal, Coat, Hat, Look, read_look, told_apart
from game.ui.draw.animals import portrait
from tests.mazes import coded, finished

FOX = Look(Animal.FOX, Coat.RED)
ALL = [Look(animal, coat) for animal in Animal for coat in Coat]


def test_every_look_reads_back_from_its_words():
    assert [read_look(str(look)) for look in ALL] == ALL
    assert str(FOX) == "red fox"


def test_no_two_looks_are_drawn_alike(game):
    pictures = {bytes(portrait(24, look, game.app.theme()).get_buffer()) for look in ALL}
    assert len(pictures) == len(ALL) == 80


def test_a_replay_keeps_its_runner_and_the_usual_one_is_not_written():
    run = finished(coded("3x2:a"))
    assert b"runner" not in write_replay(run)
    assert read_replay(write_replay(replace(run, look=FOX))).look == FOX


@pytest.mark.parametrize("strange", [b'"red dragon"', b"7", b'{"a": []}'])
def test_an_unknown_runner_does_not_spoil_a_replay(strange):
    data = write_replay(replace(finished(coded("3x2:a")), look=FOX))
    assert read_replay(data.replace(b'"red fox"', strange)).look == USUAL_LOOK


def test_twins_keep_their_animal_and_change_colour():
    assert told_apart([FOX, FOX]) == [FOX, Look(Animal.FOX, Coat.ORANGE)]


def test_a_class_is_always_told_apart_and_nobody_loses_a_runner_to_another():
    chance, looks, wishes, given = Random(1), ClassLooks(), {}, {}
    for _ in range(600):
        before, key = given, str(chance.randrange(64))
        wishes[key] = chance.choice([None, FOX, FOX, *ALL[:12]])
        given = looks.deal([Pupil(id=id, name=id, runner=str(wishes[id] or "")) for id in wishes])
        assert len(set(given.values())) == len(wishes)
        assert all(given[other] == look for other, look in before.items() if other != key)
        if wishes[key] and wishes[key] not in before.values() and key not in before:
            assert given[key] == wishes[key]


def test_a_hat_travels_in_the_text_and_an_unknown_one_is_left_off():
    fox = Look(Animal.FOX, Coat.RED)
    assert [read_look(str(fox.wearing(hat))).hat for hat in Hat] == list(Hat)
    assert str(fox) == "red fox"
    assert read_look("red fox") == read_look("red fox sombrero") == fox


def test_a_hat_does_not_free_a_coat_and_animal_and_stays_on_in_another_coat():
    first, second = told_apart(map(read_look, ["red fox cap", "red fox crown"]))
    assert (str(first), str(second)) == ("red fox cap", "orange fox crown")
