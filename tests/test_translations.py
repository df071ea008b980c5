"""The shipped languages are whole, and a teacher's own file does no harm."""

import re

import polib
import pygame
import pytest

from game import language
from game.formats.language_file import placeholders_fit, read_catalogue
from game.language import tr, trn
from game.store import paths
from game.store.languages import SHIPPED, best_match, load_language, own_folder
from game.store.levels import find_levels
from game.store.settings import load_settings
from game.store.shipped_words import level_title
from game.ui.draw import fonts
from game.ui.draw.line_breaks import NEVER_FIRST, NEVER_LAST
from tests.driver import Driver
from tests.formats.samples import level_of
from tools.messages import FILES, TEMPLATE, message_of, messages

SWEDISH = """msgid ""
msgstr "Plural-Forms: nplurals=2; plural=n != 1;\\n"

msgctxt "this language's own name"
msgid "English"
msgstr "Svenska"

msgid "Settings"
msgstr "Inställningar"

msgid "By {author}"
msgstr "Av {author}"

msgid "{count} pupil"
msgid_plural "{count} pupils"
msgstr[0] "en elev"
msgstr[1] "{count} elever"
"""


@pytest.fixture(scope="module")
def wanted():
    return messages()


def system_speaks(monkeypatch, *names):
    locales = [{"language": name[:2], "country": name[3:] or None} for name in names]
    monkeypatch.setattr(pygame.system, "get_pref_locales", lambda: locales)


@pytest.mark.parametrize("path", FILES, ids=SHIPPED)
def test_no_message_or_placeholder_is_missing(path, wanted):
    """`python -m tools.messages` adds new messages to the files, and lists them."""
    file = polib.pofile(str(path))
    assert [message_of(entry) for entry in file] == wanted
    assert [entry.msgid for entry in file if not entry.translated()] == []
    assert read_catalogue(path.read_text("utf-8")).bad_lines == []
    forms = int(re.findall(r"nplurals=(\d)", file.metadata["Plural-Forms"])[0])
    assert {len(entry.msgstr_plural) for entry in file if entry.msgid_plural} == {forms}


def test_the_template_has_every_message(wanted):
    assert [message_of(entry) for entry in polib.pofile(str(TEMPLATE))] == wanted


@pytest.mark.parametrize(
    "text",
    ["Av", "Av {autor}", "Av {author", "{author!r}", "{author.x}", "{author} {}", "{author}}"],
)
def test_a_placeholder_that_is_lost_changed_or_added_does_not_fit(text):
    assert not placeholders_fit("By {author}", "", (text,))


@pytest.mark.parametrize(
    ("wishes", "found"),
    [
        (["de_AT"], "de"),
        (["pt_BR"], "pt_BR"),
        (["pt"], "pt_BR"),
        (["sv", "de"], "de"),
        (["en_GB", "de"], "en"),
        ([], "en"),
    ],
)
def test_the_first_wish_that_can_be_met_wins(wishes, found):
    assert best_match(wishes, ["en", "de", "pt_BR"]) == found


def test_the_system_decides_until_the_player_picks_and_that_is_remembered(monkeypatch):
    system_speaks(monkeypatch, "nl_BE", "en")
    game = Driver()
    assert "Opties" in game.words
    game.click("Taal")
    game.click("Deutsch")
    game.close()
    game = Driver()
    assert "Optionen" in game.words
    game.click("Sprache")
    game.scene.buttons[0].click()
    game.settle()
    assert (tr("Settings"), load_settings()[0].language) == ("Opties", "")
    game.close()


@pytest.mark.parametrize("name", ["sv.po", "SV.po.txt"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_one_file_in_the_folder_adds_a_language_however_it_was_saved(game, encoding, name):
    own_folder().mkdir(parents=True)
    (own_folder() / name).write_bytes(SWEDISH.replace("\n", "\r\n").encode(encoding))
    game.click("Language")
    game.click("Svenska")
    game.tap("esc")
    assert "Inställningar" in game.words and "Quick play" in game.words
    assert [trn("{count} pupil", "{count} pupils", n) for n in (1, 5)] == ["en elev", "5 elever"]


def test_a_dropped_file_is_kept_and_spoken(game, tmp_path):
    (tmp_path / "sv.po").write_text(SWEDISH, "utf-8")
    game.drop(tmp_path / "sv.po")
    assert "Inställningar" in game.words
    assert load_language(["sv"]).name == "Svenska"


@pytest.mark.parametrize(
    ("old", "new", "notice", "settings"),
    [
        ("Av {author}", "Av {författare}", "sv.po, line 11", "Inställningar"),
        ('"Svenska"', '"Svenska', "line 6 cannot be read", "Settings"),
        ("n != 1", "__import__('os')", "Plural-Forms", "Settings"),
        (SWEDISH, "", "no finished translation", "Settings"),
    ],
)
def test_a_broken_file_or_placeholder_gives_english_and_a_notice(game, old, new, notice, settings):
    own_folder().mkdir(parents=True)
    (own_folder() / "sv.po").write_text(SWEDISH.replace(old, new), "utf-8")
    game.app.choose_language("sv")
    game.settle()
    assert notice in game.notices
    assert (tr("By {author}", author="Ana"), tr("Settings")) == ("By Ana", settings)


def test_with_no_font_for_japanese_the_game_says_so_in_english(game, monkeypatch):
    monkeypatch.setattr(fonts, "can_show", lambda char: ord(char) < 0x3000)
    game.app.choose_language("ja")
    game.settle()
    assert "no font for Japanese" in game.notices and "Quick play" in game.words


def test_no_japanese_line_begins_with_a_stop_or_ends_with_an_opening_bracket(game):
    if not fonts.can_show("山"):
        pytest.skip("this system has no Japanese font")
    text = "「めいろ」を、つくって。ちょっと（ゴール）まで、いっしょに はしろう！" * 3
    for width in range(90, 300, 7):
        lines = fonts.wrap(text, 20, False, width)
        assert "".join(lines).replace(" ", "") == text.replace(" ", "")
        assert not [line for line in lines if line[0] in NEVER_FIRST or line[-1] in NEVER_LAST]
        assert max(fonts.measure(line, 20) for line in lines) <= width


def test_a_shipped_level_is_shown_translated_and_stored_in_english(game):
    level = find_levels()[0].open().level
    game.speak("de")
    shown = level_title(level)
    assert shown != level.name
    assert level_title(level_of(f"name = '{level.name}'\nwidth = 3\nheight = 3")) == level.name
    game.click("Levels")
    game.until(lambda: game.scene.cards)
    game.tap("enter")
    game.run_maze()
    (stored,) = (path.read_text("utf-8") for path in paths.home().glob("runs/*.json"))
    assert level.name in stored and shown not in stored


def test_closing_the_window_leaves_the_python_interface_in_english():
    game = Driver()
    game.speak("fr")
    game.close()
    assert language.installed().gettext("Settings") == "Settings"
