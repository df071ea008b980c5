from game.rules.looks import USUAL_LOOK, Animal, Coat, Hat, Look
from game.store.settings import load_settings
from tests.rooms import Time, hosting, seat


def choose(game, animal, coat):
    game.click("Your runner")
    game.click(animal)
    game.scene.buttons[len(Animal) + list(Coat).index(coat)].click()
    game.click("OK")


def test_the_chosen_runner_runs_is_in_the_replay_and_follows_its_player(game):
    choose(game, "Frog", Coat.PINK)
    frog = Look(Animal.FROG, Coat.PINK)
    game.app.choose_player("Ana")
    game.play("3x2:a")
    game.run_maze()
    assert game.play_scene.view.look == game.series.finish.replay.look == frog
    game.app.choose_player("Ben")
    assert game.app.look == USUAL_LOOK
    game.settle()
    assert load_settings()[0].runners == {"ana": "pink frog"}


def test_the_projector_and_the_pupil_agree_and_a_classmates_runner_is_not_given_twice(
    game, tmp_path
):
    host = hosting(tmp_path / "room", clock := Time())
    seat(host, "Ben", runner="red fox cap")
    host.sync()
    game.app.preferences.choose_look("Ana", Look(Animal.FOX, Coat.RED))
    game.drop(host.folder)
    game.type("Ana")
    game.tap("enter")
    game.until(lambda: host.sync() and "ana" in game.app.classroom.bulletin.runners)
    assert game.app.look == host.sync().look_of("Ana") == Look(Animal.FOX, Coat.ORANGE)
    choose(game, "Cat", Coat.SKY)

    def agree():
        clock.now += 1
        return host.sync().look_of("Ana") == game.app.look == Look(Animal.CAT, Coat.SKY)

    game.until(agree)
    assert game.app.classroom.look_of("Ben") == Look(Animal.FOX, Coat.RED, Hat.CAP)
    game.app.wear(Hat.CROWN)
    game.until(lambda: agree() or host.sync().look_of("Ana") == game.app.look)
    assert host.sync().look_of("Ana") == Look(Animal.CAT, Coat.SKY, Hat.CROWN)
    host.close()
