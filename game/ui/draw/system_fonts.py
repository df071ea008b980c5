"""The computer's own fonts, for letters that the game's font lacks."""

import unicodedata
from functools import cache
from typing import NamedTuple

import pygame

# pygame names a font after its registry entry on Windows, its file on macOS and its family on
# Linux. After a slash comes the name of the bold, where that differs.
_NAMES = """
    segoeui yugothicmedium/yugothic meiryo msgothic microsoftyahei malgungothic nirmalaui
    leelawadeeui ebrima
    ヒラギノ角ゴシックw3/ヒラギノ角ゴシックw6 hiraginosans hiraginosansgb pingfang applesdgothicneo
    arialunicode arialunicodems
    notosanscjkjp notosansjp sourcehansansjp sourcehansans ipaexgothic ipapgothic ipagothic
    takaopgothic takaogothic vlpgothic vlgothic wenquanyimicrohei dejavusans notosans
    notosansarabic notosanshebrew notosansdevanagari notosansbengali notosanstamil notosansthai
    notosansethiopic droidsansfallback freeserif arial segoeuisymbol
"""


class Family(NamedTuple):
    regular: str
    bold: str
    """The regular's file, if it has no bold of its own."""


@cache
def families() -> list[Family]:
    """Those that are installed, the best first."""
    found = []
    for names in _NAMES.split():
        name, _, bold_name = names.partition("/")
        if regular := _match(name, bold=False):
            found.append(Family(regular, _match(bold_name or name, bold=True) or regular))
    return found


def _match(name: str, bold: bool) -> str | None:
    # macOS may keep the marks on kana apart from them in a file's name.
    return pygame.font.match_font([name, unicodedata.normalize("NFD", name)], bold)
