"""Characters that editors and keyboards put in place of the plain ones."""

_SPACES = "\xa0\u1680\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))
_INVISIBLE = "\u200b\u200e\u200f\u2060\xad\ufe0e\ufe0f"
_BLANKS = dict.fromkeys(_SPACES, " ") | dict.fromkeys(_INVISIBLE, "")
_IN_SHAPES = _BLANKS | {"…": "...", "．": "."}
_PENS = {
    "#": "█■▓⬛",
    "+": "┌┐└┘├┤┬┴┼╔╗╚╝╠╣╦╩╬",
    "-": "─═‐‑–—−",
    "|": "│║¦",
    ".": "·□⬜",
}
_IN_DRAWINGS = (
    _IN_SHAPES
    | {char: plain for plain, chars in _PENS.items() for char in chars}
    | {chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}
)


def _replace(text: str, table: dict[str, str]) -> str:
    # On a large drawing, str.translate takes many times as long.
    if not text.isascii():
        for char, plain in table.items():
            text = text.replace(char, plain)
    return text


def plain_spaces(text: str) -> str:
    return _replace(text, _BLANKS)


def plain_shape(text: str) -> str:
    return _replace(text, _IN_SHAPES)


def plain_drawing(text: str) -> str:
    return _replace(text, _IN_DRAWINGS)
