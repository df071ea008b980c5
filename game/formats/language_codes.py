"""The codes of languages, such as pt_BR and zh_Hant, and which of them stands in for which."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

ENGLISH = "en"
_CODE = re.compile(
    r"([a-z]{2,3})(?:[-_]([a-z]{4}))?(?:[-_]([a-z]{2}|[0-9]{3}))?", re.IGNORECASE | re.ASCII
)
_USUAL_SCRIPTS = {"zh": "Hans", "zh_TW": "Hant", "zh_HK": "Hant", "zh_MO": "Hant", "sr": "Cyrl"}


class Parts(NamedTuple):
    """These are the parts of a code. The script is the usual one where the code names none."""

    language: str
    script: str = ""
    country: str = ""


def as_code(text: str) -> str:
    """Spells a code as usual, such as pt_BR for pt-br. It is empty for what is no code."""
    if not (found := _CODE.fullmatch(text)):
        return ""
    language, script, country = found.groups("")
    return "_".join(filter(None, (language.lower(), script.title(), country.upper())))


def parts_of(code: str) -> Parts:
    if not (found := _CODE.fullmatch(as_code(code))):
        return Parts(code)
    language, script, country = found.groups("")
    usual = _USUAL_SCRIPTS.get(f"{language}_{country}") or _USUAL_SCRIPTS.get(language, "")
    return Parts(language, script or usual, country)


def best_match(wishes: Sequence[str], codes: Collection[str]) -> str:
    """Finds the code for the first wish that can be met. Another script is the last resort."""
    for any_script in (False, True):
        for wish in wishes:
            if related := _related(wish, codes, any_script):
                return related[0]
    return ENGLISH


def _related(wish: str, codes: Collection[str], any_script: bool) -> list[str]:
    """The very code comes first, then its country's, the plain one and any other."""
    wanted = parts_of(wish)

    def distance(code: str) -> tuple[bool, bool, bool, str]:
        country = parts_of(code).country
        return code != as_code(wish), country != wanted.country, bool(country), code

    def fits(one: Parts) -> bool:
        in_script = one.script == wanted.script or not (one.script and wanted.script)
        return one.language == wanted.language and (in_script or any_script)

    return sorted((code for code in codes if fits(parts_of(code))), key=distance)


def layers(code: str, codes: Collection[str]) -> list[str]:
    """Lists the plainer codes whose words fill this one's gaps, and then the code itself."""
    plain = parts_of(code)._replace(country="")
    under = (one for one in codes if parts_of(one) == plain and one != code)
    return [*sorted(under), code]
