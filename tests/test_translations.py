"""The shipped languages are whole, and a teacher's own file does no harm."""

import re

import polib
import pygame
import pytest

from game import language
from game.formats.language_codes import best_match
from game.formats.language_file import placeholders_fit, read_catalogue
from game.language import tr, trn
from game.store import paths
from game.store.assets.languages import SHIPPED, load_language, own_folder
from game.store.assets.shipped_words import level_title
from game.store.levels.finding import find_levels
from game.store.settings import load_settings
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
    catalogue = read_catalogue(path.read_text("utf-8"), path.stem)
    assert catalogue.bad_lines == catalogue.bad_plurals == []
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


@pytest.mark.parametrize(
    ("wishes", "codes", "found"),
    [
        (["zh_TW"], "zh zh_CN zh_Hant", "zh_Hant"),
        (["zh_HK"], "zh_CN zh_TW", "zh_TW"),
        (["zh_Hant"], "zh zh_CN zh_TW", "zh_TW"),
        (["zh_Hant_HK"], "zh_Hans zh_HK zh_Hant", "zh_HK"),
        (["zh_Hans_HK"], "zh_CN zh_HK", "zh_CN"),
        (["zh_SG"], "zh_HK zh_Hans", "zh_Hans"),
        (["zh_HANT"], "zh zh_Hant", "zh_Hant"),
        (["zh-hant-tw"], "zh_TW zh_Hant_TW", "zh_Hant_TW"),
        (["zh_TW", "de"], "de zh_CN", "de"),
        (["zh_TW"], "de zh_CN", "zh_CN"),
        (["sr_Latn_RS"], "sr sr_Latn", "sr_Latn"),
        (["pirate-talk"], "de pirate-talk", "pirate-talk"),
    ],
)
def test_a_wish_is_met_in_its_own_script(wishes, codes, found):
    assert best_match(wishes, ["en", *codes.split()]) == found


def add_file(name, text):
    own_folder().mkdir(parents=True, exist_ok=True)
    (own_folder() / f"{name}.po").write_text(text, "utf-8")


def test_simplified_chinese_fills_no_gap_in_traditional():
    add_file("zh", 'msgid "Settings"\nmsgstr "设置"\n\nmsgid "Back"\nmsgstr "后退"')
    add_file("zh-Hant", 'msgid "Settings"\nmsgstr "設定"')
    add_file("zh-Hant-HK", 'msgid "Quit"\nmsgstr "離開"')
    words = map(load_language(["zh_HK"]).catalogue.gettext, ("Settings", "Back", "Quit"))
    assert list(words) == ["設定", "Back", "離開"]


def counting(code, rule, forms):
    """A language whose forms are the given letters. A capital goes without its number."""
    texts = ("" if one == "-" else one if one.isupper() else one + "{count}" for one in forms)
    add_file(
        code,
        (f'msgid ""\nmsgstr "Plural-Forms: nplurals=2; plural={rule};"\n\n' if rule else "")
        + 'msgid "{count} pupil"\nmsgid_plural "{count} pupils"\n'
        + "".join(f'msgstr[{at}] "{text}"\n' for at, text in enumerate(texts)),
    )
    return load_language([code])


def chosen_forms(one):
    counts = (0, 1, 2, 5, 12, 21, 22)
    return "".join(one.catalogue.ngettext("{count} pupil", "{count} pupils", n)[0] for n in counts)


@pytest.mark.parametrize("rule", ["", "n != 1", "(n!=1)", "EXPRESSION"])
@pytest.mark.parametrize(
    ("code", "forms", "chosen"),
    [
        ("pl", "abc", "cabcccb"),
        ("ru", "abc", "cabccab"),
        ("ru", "Ab", "bAbbbbb"),
        ("cs", "abc", "cabcccc"),
        ("ar", "ABCdef", "ABCdeee"),
        ("fr", "ab", "aabbbbb"),
        ("fr_CA", "ab", "aabbbbb"),
        ("fr", "Ab", "bAbbbbb"),
        ("pt_BR", "ab", "aabbbbb"),
        ("pt", "ab", "babbbbb"),
        ("ja", "a", "aaaaaaa"),
        ("zh_Hant", "a-", "aaaaaaa"),
    ],
)
def test_a_file_with_no_rule_of_its_own_counts_as_its_language_does(code, rule, forms, chosen):
    found = counting(code, rule, forms)
    assert (chosen_forms(found), found.problems) == (chosen, ())


def test_a_rule_of_its_own_wins():
    assert chosen_forms(counting("pl", "n > 4", "ab")) == "aaabbbb"


@pytest.mark.parametrize(
    ("code", "rule", "forms"),
    [("sv", "", "abc"), ("sv", "", "a-"), ("pl", "", "a-c"), ("sv", "n % 3", "ab")],
)
def test_forms_that_fit_no_rule_stay_english_with_a_notice(code, rule, forms):
    found = counting(code, rule, forms)
    assert found.catalogue.ngettext("{count} pupil", "{count} pupils", 1) == "{count} pupil"
    assert "give as many plural forms" in found.problems[0]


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
