"""Every sentence can be translated, and nothing depends on its wording."""

import ast
import re
from gettext import NullTranslations
from string import Formatter

import pytest

from game import language
from game.errors import LevelError
from game.store import paths
from game.store.assets.languages import load_languages
from game.store.levels.finding import find_levels
from game.ui.draw import fonts
from tests import tour
from tests.formats.samples import level_of
from tools.messages import SOURCE, uses


class Recorder(NullTranslations):
    """Leaves the words as they are, so that the tour finds its way, and notes each message."""

    def __init__(self):
        super().__init__()
        self.used = set()

    def gettext(self, message):
        self.used.add(message)
        return message

    def ngettext(self, one, several, count):
        return self.gettext(one if count == 1 else several)

    def pgettext(self, context, message):
        return self.gettext(message)


class Gibberish(NullTranslations):
    def gettext(self, message):
        return re.sub(r"[a-z](?![a-z_0-9]*})", "ø", message)


@pytest.fixture(autouse=True)
def english_afterwards():
    yield
    language.install(NullTranslations())


def placeholders(text):
    found = [part[1:] for part in Formatter().parse(text) if part[1] is not None]
    assert all(name.isidentifier() and not spec and not how for name, spec, how in found), text
    return {name for name, _, _ in found}


def test_every_message_is_written_out_and_fills_exactly_its_named_placeholders():
    found = list(uses())
    assert len(found) > 300
    assert [
        use for use in found if placeholders(use.message.plural or use.message.text) != use.values
    ] == []


def test_no_error_outside_the_command_line_has_words_of_its_own():
    before_any_language = SOURCE / "ui" / "__init__.py", SOURCE / "ui" / "devices" / "window.py"
    bare = [
        f"{path.name}:{node.lineno}"
        for path in SOURCE.rglob("*.py")
        if path.parent.name != "cli" and path not in before_any_language
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Call) and re.search("(Error|Problem|tell)$", ast.unparse(node.func))
        for argument in node.args
        for part in getattr(argument, "values", [argument])
        if isinstance(part, ast.Constant) and re.search("[a-z] [a-z]", str(part.value))
    ]
    assert bare == []


def test_every_word_on_every_screen_went_through_gettext(game, tmp_path, monkeypatch):
    # A lesson's code that had only letters would pass for a word.
    monkeypatch.setattr("game.room.links.web.lesson_code._LETTERS", "3479")
    language.install(recorder := Recorder())
    game.app.touch()
    drawn, render = set(), fonts.render
    monkeypatch.setattr(fonts, "render", lambda text, *more: drawn.add(text) or render(text, *more))
    for _ in tour.whole_tour(game, tmp_path):
        game.scene.draw(game.scene.canvas)
    levels = [listing.open().level for listing in find_levels()]
    theirs = [*tour.NAMES, *tour.TYPED, *(f"{one.name} {one.description}" for one in levels)]
    theirs += [listing.pack.name for listing in find_levels()]
    theirs += [one.name for one in load_languages()]
    known = set(re.findall(r"[a-z]+", " ".join([*recorder.used, *theirs]).lower()))
    # Codes, paths and shortened text are nobody's sentences.
    sentences = (re.sub(r"\S*[\d/\\…-]\S*", "", text).lower() for text in drawn)
    strangers = {word for text in sentences for word in re.findall("[a-z]{3,}", text)} - known
    assert {word for word in strangers if word not in tour.NAMES[0].lower()} == set()


def test_a_level_has_the_same_problems_in_any_language():
    def kinds():
        with pytest.raises(LevelError) as caught:
            level_of("start = here\nexit = [0, 0]\nseed = ''\n+--+\n|  |\n+--+")
        return [(problem.kind, problem.line) for problem in caught.value.problems], str(
            caught.value
        )

    english = kinds()
    language.install(Gibberish())
    assert kinds()[0] == english[0]
    assert kinds()[1] != english[1]


def test_what_is_stored_is_the_same_in_any_language(game):
    language.install(Gibberish())
    game.tap("enter")
    game.run_maze()
    assert game.series.finish.replay.level.name == "Quick play 1"
    assert not [path for path in paths.home().rglob("*.json") if "ø" in path.read_text("utf-8")]
