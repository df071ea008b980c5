import subprocess
import sys
from pathlib import Path

import pytest

from game.errors import LevelError
from game.formats.text.decoding import decode
from tests.formats.samples import BLOCKS, LINES, picture_of

OWN_PAGES = ["UTF-8", "cp1252", "cp1250", "cp1251", "cp932", "cp936", "cp949", "cp874", "cp1258"]


@pytest.mark.parametrize("own", OWN_PAGES)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_unicode_reads_exactly_on_any_pc(encoding, own, monkeypatch):
    monkeypatch.setattr("locale.getencoding", lambda: own)
    text = "name = 'Zoë 山田'\nwidth = 20\nheight = 15\n"
    assert decode(text.encode(encoding)) == (text, None)


@pytest.mark.parametrize("own", ["cp936", "cp949"])
def test_where_dos_blocks_pair_up_into_other_letters_the_message_names_the_cure(own, monkeypatch):
    monkeypatch.setattr("locale.getencoding", lambda: own)
    with pytest.raises(LevelError, match="save as UTF-8"):
        picture_of(BLOCKS.replace("#", "█").encode("cp437"))


@pytest.mark.parametrize("own", [page for page in OWN_PAGES if page not in ("cp936", "cp949")])
@pytest.mark.parametrize("title", ["", "Labyrinthe d'été\n"])
def test_a_drawing_from_a_dos_console_keeps_its_maze(title, own, monkeypatch):
    monkeypatch.setattr("locale.getencoding", lambda: own)
    assert picture_of((title + BLOCKS.replace("#", "█")).encode("cp437")) == picture_of(BLOCKS)


@pytest.mark.parametrize("symbol", "XW*%@")
def test_a_wall_may_be_any_one_symbol(symbol):
    assert picture_of("My maze\n" + BLOCKS.replace("#", symbol)) == picture_of(BLOCKS)


@pytest.mark.parametrize(
    "frame", ["BMX maze\n{}", "MZ\n{}", "{}\x1a", "{}\0\0\0\0", "\x1b[1mMaze\n{}"]
)
def test_text_that_looks_like_another_kind_of_file_is_still_text(frame):
    assert picture_of(frame.format(LINES)) == picture_of(LINES)


def test_the_menu_does_not_wait_for_chardet():
    script = (
        "import sys, game.cli.main, game.ui.app;"
        "game.ui.app.App.warm_up = lambda _: sys.exit(7 + ('chardet' in sys.modules));"
        "game.cli.main.main([])"
    )
    assert (
        subprocess.run([sys.executable, "-c", script], cwd=Path(__file__).parents[3]).returncode
        == 7
    )
