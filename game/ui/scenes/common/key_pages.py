"""The pages of keys on the screen, which hold the letters of every shipped language."""

import unicodedata
from typing import NamedTuple

from game.ui.draw import fonts

_KATAKANA = {chr(at): chr(at + ord("ア") - ord("あ")) for at in range(ord("ぁ"), ord("ん") + 1)}
_SHIFTED = _KATAKANA | {"ß": "ß", "ı": "İ"}
_VOICING_MARKS = {"゛": "\u3099", "゜": "\u309a"}
_SMALL_KEY = "小"
_SMALL = str.maketrans(
    "あいうえおつやゆよわアイウエオツヤユヨワ", "ぁぃぅぇぉっゃゅょゎァィゥェォッャュョヮ"
)


class KeyPage(NamedTuple):
    label: str
    keys: str
    across: int = 12

    def shown(self, shifted: bool) -> list[str]:
        """Returns the keys, or their capitals or katakana. ß stays, as its capital is SS."""
        return [_SHIFTED.get(key, key.upper()) if shifted else key for key in self.keys]

    def shift_label(self, shifted: bool) -> str:
        """Returns the shift button's name on a page that has no capitals."""
        return "" if self is not KANA else "ひらがな" if shifted else "カタカナ"


LATIN = KeyPage("abc", "1234567890:-abcdefghijklmnopqrstuvwxyz./\\_'éüöäñ")
ACCENTS = KeyPage("à ë ß", "àáâãäåąæçćčèéêëęğìíîïıłñńòóôõöøőœřßśşšùúûüűýÿźżž")
KANA = KeyPage(
    "あいう",
    "あいうえおかきくけこさしすせそたちつてとなにぬねのはひふへほ"
    "まみむめもやゆよー小らりるれろわをん゛゜",
    across=10,
)


def next_page(page: KeyPage) -> KeyPage:
    if page is LATIN:
        return ACCENTS
    return KANA if page is ACCENTS and fonts.can_show("あ") else LATIN


def after_key(text: str, key: str) -> str:
    """Returns the text after a key press. As on a phone, three keys change the last kana."""
    if key == _SMALL_KEY:
        return text[:-1] + text[-1:].translate(_SMALL)
    if key in _VOICING_MARKS:
        voiced = unicodedata.normalize("NFC", text[-1:] + _VOICING_MARKS[key])
        return text[:-1] + voiced if text and len(voiced) == 1 else text
    return text + key
