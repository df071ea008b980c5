from game.rules.inputs import Style
from game.store.levels import find_pack
from game.ui.scenes.race import teaching
from game.ui.scenes.race.teaching import Lesson


def test_every_lesson_belongs_to_a_level_whose_words_name_the_same_key(game):
    levels = {listing.origin: listing.open().level for listing in find_pack("first-steps")}
    taught = {origin: one for origin, one in teaching._lessons().items() if origin in levels}
    assert len(taught) == 6
    for origin, lesson in taught.items():
        if lesson.action:
            key = game.app.controls.key_name(lesson.action)
            assert f"press {key.lower()} " in levels[origin].description.lower()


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
