"""The lobby of a class with no rankings offers nothing about classmates, and gives no place."""

from tests.rooms import hosting, open_round, put


def test_the_lobby_has_only_the_pupils_own_progress(game, tmp_path):
    host = hosting(tmp_path / "room").beating()
    host.change_class(no_rankings=True, no_making=True)
    put(host, "Ana", 0, round=open_round(host).id)
    game.drop(host.folder)
    game.until(lambda: host.sync() and "Ana" in game.words)
    game.type("ana")
    game.tap("enter")
    host.time.now += 10
    game.click("Yes")
    game.until(lambda: host.sync() and "+20" in game.words)
    host.end_lesson()
    game.until(lambda: host.sync() and "The lesson is over" in game.words)
    assert game.words.count("Well run!") == 1
    assert [word for word in ("Classmates", "Make a maze", "1st") if word in game.words] == []
    host.close()
