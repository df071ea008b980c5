"""A page's words can be read, and overprint nothing, under any maze and in any language."""

import io
from dataclasses import replace
from functools import cache
from gettext import NullTranslations
from itertools import combinations
from xml.etree import ElementTree

import font_source_sans_pro
import pygame
import pytest

from game import language
from game.formats.export.page_layout import PAGE_MM, lay_out
from game.formats.export.svg import maze_svg
from game.store.assets.languages import SHIPPED, load_language
from game.ui.maze_view.pictures.png import maze_png
from tests.mazes import coded

SIZES = ["20x15", "4x60", "60x4", "6x6", "150x150"]


class Wordy(NullTranslations):
    def gettext(self, message):
        return f"{message} {'W' * 60} {message}"


@pytest.fixture(autouse=True)
def english_afterwards():
    pygame.font.init()
    yield
    language.install(NullTranslations())


@cache
def with_pieces(size):
    return coded(f"{size}t1k1c2g1:apple")


def boxes(sheet):
    """In millimetres, with the words in DejaVu Sans, the widest font that browsers commonly use."""
    own = font_source_sans_pro.font_files_ttf["SourceSansPro"]
    font = pygame.Font(pygame.font.match_font("dejavusans") or own, 100)

    def width(line):
        ems = (1 if ord(char) > 0x3000 else font.size(char)[0] / 100 for char in line.text)
        return sum(ems) * line.size

    caption = sheet.caption
    found = [(caption.x - width(caption) / 2, caption.y, width(caption), caption.size)]
    found += [(line.x, line.y, width(line), line.size) for line in sheet.legend]
    found += [(x - 0.45 * size, y, 0.9 * size, 0.9 * size) for _, x, y, size in sheet.symbols]
    return [in_mm(sheet, x, y - height / 2, across, height) for x, y, across, height in found]


def in_mm(sheet, *lengths):
    return pygame.FRect([length * sheet.cell_mm for length in lengths])


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("code", ["en", *SHIPPED, "wordy"])
def test_the_words_are_large_enough_apart_and_on_the_page(code, size):
    language.install(Wordy() if code == "wordy" else load_language([code]).catalogue)
    maze = with_pieces(size)
    sheet = lay_out(maze, True, 30)
    page = in_mm(sheet, -sheet.left, -sheet.top, sheet.width, sheet.height)
    assert page.width <= PAGE_MM[0] + 0.01 and page.height <= PAGE_MM[1] + 0.01
    assert min(line.size for line in (sheet.caption, *sheet.legend)) * sheet.cell_mm >= 3.5
    inked = [in_mm(sheet, 0, 0, maze.width, maze.height), *boxes(sheet)]
    assert all(map(page.contains, inked))
    assert not any(a.colliderect(b) for a, b in combinations(inked, 2))
    assert code == "wordy" or not any("…" in line.text for line in sheet.legend)


def test_an_svg_of_a_narrow_maze_prints_every_german_word_at_ten_points():
    language.install(load_language(["de"]).catalogue)
    svg = ElementTree.fromstring(maze_svg(with_pieces("4x60")))
    cell_mm = float(svg.get("width").removesuffix("mm")) / float(svg.get("viewBox").split()[2])
    legend = [text for text in svg.findall("{*}text") if text.get("text-anchor") == "start"]
    assert "die Türen mit seinem Buchstaben" in " ".join(text.text for text in legend)
    scales = {float(text.get("transform").partition("scale(")[2][:-1]) for text in legend}
    assert [100 * scale * cell_mm for scale in scales] == [pytest.approx(3.6, abs=0.02)]


def test_a_png_of_a_narrow_maze_is_as_wide_as_its_legend():
    picture = pygame.image.load(io.BytesIO(maze_png(with_pieces("4x60"))))
    xs, ys = (pygame.surfarray.array3d(picture)[:, :, 0] < 128).nonzero()
    assert min(xs.min(), ys.min(), picture.width - xs.max(), picture.height - ys.max()) > 20
    assert xs.max() - xs.min() > picture.height / 3


def test_a_long_caption_fits_the_page():
    maze = with_pieces("4x60")
    sheet = lay_out(replace(maze, level=replace(maze.level, name="Wide MAZE " * 9)), False, 15)
    assert boxes(sheet)[0].width < sheet.width * sheet.cell_mm <= PAGE_MM[0] + 0.01
