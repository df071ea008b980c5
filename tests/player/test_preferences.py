"""Two windows on one home."""

import pytest

from game.jobs import Jobs
from game.player.notices import Notices
from game.player.preferences import Preferences
from game.rules.looks import Animal, Coat, Look
from game.store.settings import Settings, load_settings, save_settings

FOX = Look(Animal.FOX, Coat.RED)


@pytest.fixture
def jobs():
    return Jobs(Notices().tell_error)


def windows(jobs):
    return Preferences(jobs, Notices()), Preferences(jobs, Notices())


def stored(jobs):
    jobs.settle(60)
    return load_settings()[0]


def test_muting_one_window_keeps_what_the_other_changed(jobs):
    one, other = windows(jobs)
    one.choose_player("Ana")
    one.change(volume=2, keys={"HINT": 44})
    other.change(muted=True)
    assert stored(jobs) == Settings(
        player="Ana", players=("Ana",), volume=2, keys={"HINT": 44}, muted=True
    )


def test_both_windows_add_to_the_collections(jobs):
    for window, name, code in zip(windows(jobs), ("Ana", "Ben"), (44, 45), strict=True):
        window.choose_look("", FOX)
        window.choose_player(name)
        window.remember("Cy")
        window.change(classes={name: "4b"}, keys={name: code})
    assert stored(jobs) == Settings(
        player="Ben",
        players=("Ana", "Cy", "Ben"),
        runners={"ana": str(FOX), "ben": str(FOX)},
        classes={"Ana": "4b", "Ben": "4b"},
        keys={"Ana": 44, "Ben": 45},
    )


@pytest.mark.parametrize("keys", [{"MUTE": 50, "RESTART": 44}, {}])
def test_a_key_never_gets_two_actions(jobs, keys):
    save_settings(Settings(keys={"MUTE": 50}))
    one, other = windows(jobs)
    one.change(keys={"MUTE": 50, "HINT": 44})
    other.change(keys=keys)
    assert stored(jobs).keys == keys


def test_a_change_that_could_not_be_saved_goes_with_the_next(jobs, home):
    window, _ = windows(jobs)
    home.write_text("a file where the folder should be")
    window.choose_player("Ana")
    jobs.settle(60)
    home.unlink()
    save_settings(Settings(volume=2))
    window.change(muted=True)
    assert stored(jobs) == Settings(player="Ana", players=("Ana",), volume=2, muted=True)
