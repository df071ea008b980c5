from game.rules.time_text import show_time


def test_a_history_closes_when_another_player_has_taken_over(game):
    game.app.choose_player("Ana")
    game.play("6x5:a")
    game.run_maze()
    game.click("Menu")
    game.click("Records")
    game.tap("enter")
    game.click("Race it")
    game.tap("p")
    game.type("Bo")
    game.tap("enter", "esc")
    game.click("Menu")
    assert (game.screen, game.scene.heading) == ("Records", "Records of Bo")


def test_the_best_average_of_five_shows_from_the_fifth_run(game):
    for number in range(5):
        game.play("4x3:a")
        game.run_maze()
        time = show_time(game.series.finish.replay.ticks)
        game.click("Menu")
        game.click("Records")
        assert (f"Best average of five: {time}" in game.drawn_text()) == (number == 4)
        game.tap("esc")
