from game.player.maze_source import file_source
from game.room.set_work import prepare_work, work_listings
from game.rules.inputs import Style
from game.store.levels import find_pack
from game.ui.scenes.race.launching import launch
from game.ui.scenes.race.teaching import Lesson


def test_first_steps_teaches_the_keys_that_its_words_name_also_as_set_work(game, tmp_path):
    shipped = find_pack("first-steps")
    copies = work_listings(prepare_work("First steps", shipped), tmp_path / "work.json")
    for pack in (shipped, copies):
        lessons = []
        for listing in pack:
            launch(game.app, file_source(listing, pack))
            game.settle()
            lessons.append(lesson := game.scene.lesson)
            if lesson and lesson.action:
                key = game.app.controls.key_name(lesson.action)
                assert f"press {key.lower()} " in game.series.maze.level.description.lower()
        assert lessons == [Lesson.MOVE, Lesson.HOLD, Lesson.MOVE, *list(Lesson)[2:], None, None]


def test_a_beginner_sees_few_keys_but_all_work_and_the_lesson_goes_once_it_is_learnt(game):
    game.tap("enter")
    assert (game.scene.lesson, game.words.count("|")) == (Lesson.MOVE, 3)
    game.tap("g")
    assert game.series.style is Style.GLIDE
    game.tap("g")
    game.run_maze()
    game.tap("r")
    assert game.scene.lesson is None
    assert "Copy code" in game.words
