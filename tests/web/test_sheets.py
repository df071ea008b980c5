"""Worksheets are printed to PDF, on both papers."""

import re
from dataclasses import replace
from functools import cache
from gettext import NullTranslations

import pytest

from game import language
from game.formats.export.sheets import GRIDS, Task, write_sheets
from tests.mazes import coded

CODES = ("9x9r20t1k1c1g1m1:a", "72x4:wide", "4x50:tall", "2x2:" + "w" * 64, "72x50t2:large")
NAMES = ("W" * 40, "<b>Bo</b> & Co", "山田さくら" * 8, "نور الهدى 2", "Ana")
_SPILLING = """() => [...document.querySelectorAll("section, article, figure, header, footer")]
    .filter((it) => it.scrollHeight > it.clientHeight + 1 || it.scrollWidth > it.clientWidth + 1)
    .length"""


@cache
def tasks():
    mazes = [coded(code) for code in CODES]
    mazes[3] = replace(mazes[3], level=replace(mazes[3].level, name="Long name " * 9))
    return [*map(Task, mazes, NAMES), Task(mazes[0]), Task(mazes[2])]


@pytest.fixture(params=["de", "ja"])
def translated(request, game):
    game.speak(request.param)
    yield
    language.install(NullTranslations())


@pytest.mark.usefixtures("translated")
@pytest.mark.parametrize("to_cut", [False, True])
def test_every_layout_fills_its_pages_and_no_more(open_page, to_cut):
    page = open_page()
    for per_page, pages in zip(GRIDS, (14, 8, 4, 4), strict=True):
        page.set_content(write_sheets("</title>", tasks(), per_page, to_cut).decode())
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == pages
        assert page.evaluate(_SPILLING) == 0
        heights = page.locator(".maze").evaluate_all("all => all.map((one) => one.clientHeight)")
        assert min(heights) > 130
        assert page.title() == "</title>" and NAMES[1] in page.inner_text("body")
