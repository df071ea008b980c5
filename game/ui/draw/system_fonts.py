"""The computer's own fonts, for letters that the game's font lacks."""

import unicodedata
from functools import cache
from typing import NamedTuple

import pygame

# pygame names a font after its registry entry on Windows, its file on macOS and its family on
# Linux. After a slash comes the name of the bold, where that differs.
_FOR_ANY_SCRIPT = """
    segoeui yugothicmedium/yugothic meiryo msgothic microsoftyahei microsoftjhenghei malgungothic
    nirmalaui leelawadeeui ebrima gadugi
    ヒラギノ角ゴシックw3/ヒラギノ角ゴシックw6 hiraginosans hiraginosansgb pingfang applesdgothicneo
    arialunicode arialunicodems
    notosanscjkjp notosansjp sourcehansansjp sourcehansans ipaexgothic ipapgothic ipagothic
    takaopgothic takaogothic vlpgothic vlgothic wenquanyimicrohei dejavusans notosans
    droidsansfallback freeserif arial segoeuisymbol
"""


class Script(NamedTuple):
    """A way of writing, such as Tamil."""

    tag: str = ""
    """The script's code in ISO 15924, without which SDL does not join or reorder its letters."""
    fonts: str = ""
    """The fonts that are made for it, on Windows, macOS and Linux."""


_SCRIPTS = {
    "ARABIC": Script("Arab", "segoeui geezapro"),
    "HEBREW": Script("Hebr", "segoeui arialhb"),
    "SYRIAC": Script("Syrc", "segoeuihistoric"),
    "THAANA": Script("Thaa", "mvboli"),
    "NKO": Script("Nkoo", "ebrima"),
    "ADLAM": Script("Adlm", "ebrima"),
    "DEVANAGARI": Script("Deva", "nirmalaui kohinoor devanagarisangammn lohitdevanagari"),
    "BENGALI": Script("Beng", "nirmalaui kohinoorbangla banglasangammn lohitbengali"),
    "GURMUKHI": Script("Guru", "nirmalaui muktamahee gurmukhisangammn lohitgurmukhi"),
    "GUJARATI": Script("Gujr", "nirmalaui kohinoorgujarati gujaratisangammn lohitgujarati"),
    "ORIYA": Script("Orya", "nirmalaui oriyasangammn lohitodia"),
    "TAMIL": Script("Taml", "nirmalaui tamilsangammn lohittamil"),
    "TELUGU": Script("Telu", "nirmalaui kohinoortelugu telugusangammn lohittelugu"),
    "KANNADA": Script("Knda", "nirmalaui kannadasangammn lohitkannada"),
    "MALAYALAM": Script("Mlym", "nirmalaui malayalamsangammn lohitmalayalam"),
    "SINHALA": Script("Sinh", "nirmalaui sinhalasangammn lklug"),
    "MEETEI": Script("Mtei", "nirmalaui notosansmeeteimayek"),
    "OL": Script("Olck", "nirmalaui notosansolchiki"),
    "TIBETAN": Script("Tibt", "microsofthimalaya kailasa notoseriftibetan"),
    "MYANMAR": Script("Mymr", "myanmartext myanmarsangammn padauk"),
    "KHMER": Script("Khmr", "leelawadeeui khmersangammn khmeros"),
    "LAO": Script("Laoo", "leelawadeeui laosangammn"),
    "THAI": Script("Thai", "leelawadeeui thonburi loma"),
    "ETHIOPIC": Script("Ethi", "ebrima kefa abyssinicasil"),
}
"""The keys are the first word of a letter's name in Unicode."""


class Family(NamedTuple):
    regular: str
    bold: str
    """The bold font's file, or the regular one's if the family has no bold."""


def script_tag(char: str) -> str:
    """Returns the code of the character's script, if SDL needs it."""
    return _SCRIPTS.get(_script_name(char), Script()).tag


def families(char: str) -> list[Family]:
    """Lists the installed fonts that may have the character, the best first."""
    script = _script_name(char)
    names = f"{_SCRIPTS.get(script, Script()).fonts} notosans{script.lower()} {_FOR_ANY_SCRIPT}"
    return [family for family in map(_family, names.split()) if family]


def _script_name(char: str) -> str:
    return unicodedata.name(char, "").partition(" ")[0]


@cache
def _family(names: str) -> Family | None:
    name, _, bold_name = names.partition("/")
    regular = _match(name, bold=False)
    return Family(regular, _match(bold_name or name, bold=True) or regular) if regular else None


def _match(name: str, bold: bool) -> str | None:
    # macOS may keep the marks on kana apart from them in a file's name.
    return pygame.font.match_font([name, unicodedata.normalize("NFD", name)], bold)
