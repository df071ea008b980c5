"""Only a table's headings can say which columns hold a pupil's name. Its other cells never do."""

import re
from enum import Enum, auto
from functools import lru_cache

from game.formats.class_list.tables import Row
from game.formats.text.clean import name_key

_MOST_TITLE_ROWS = 10


class Holds(Enum):
    """This is what a heading says that its column holds."""

    GIVEN_NAME = auto()
    FAMILY_NAME = auto()
    FULL_NAME = auto()
    NAME = auto()
    """It is the whole name, or the other half beside a heading for one half."""
    PUPIL = auto()
    """It is the name, or a number beside a heading for the name."""
    SOMETHING_ELSE = auto()


_PUPIL = r"(student|pupil|player|learner|child)"
_WHOSE = rf"({_PUPIL}(['’]?s)? ?)?((legal|preferred) ?)?"
_WORDS = {
    Holds.GIVEN_NAME: (
        rf"{_WHOSE}((first|given) ?|fore)name(s|\(s\))?|preferred name|known as|first"
        r"|vorname(n|\(n\))?|rufname|pr[ée]nom(s|\(s\))?|voorna(am|men)|nombres"
        r"|roepnaam|imię|имя|名|jméno|meno|keresztnév|förnamn"
        r"|fornavn|etunimi|όνομα|adı?|ім'я|vardas|vārds|ime|prenume|שם פרטי"
    ),
    Holds.FAMILY_NAME: (
        rf"{_WHOSE}((last|family) ?|sur)name|last( initial)?"
        r"|(nach|familien)name|nom de famille|apellidos?"
        r"|achternaam|cognome|nazwisko|фамилия|姓|příjmení|priezvisko|vezetéknév|efternamn"
        r"|e(ft|tt)ernavn|sukunimi|επώνυμο|soyadı?|прізвище|pavardė|uzvārds|prezime|sobrenome"
        r"|apelido|שם משפחה"
    ),
    Holds.FULL_NAME: (
        rf"{_PUPIL}(['’]?s)? ?(full ?)?names?|(full|display) ?name|name of {_PUPIL}"
        r"|nom (et )?prénom|nombre completo|nome completo|imię i nazwisko|adı? soyadı?|фио|氏名"
        r"|姓名|성명"
    ),
    Holds.NAME: r"names?|nom|nombre|nome|naam|navn|namn|nimi|név|nume|名前|이름|الاسم",
    Holds.PUPIL: (
        rf"{_PUPIL}s?|children|élèves?|schüler(in)?|leerling(en)?|alumn[oa]s?|alun[oa]s?"
    ),
    Holds.SOMETHING_ELSE: (
        r"(\w+ )?(password|user ?name|log-?in|id|number|no|nr|e-?mail|phone|address|class|group"
        r"|form|year|gender|status|notes?|guardian|parent)|dob|date of birth|passwort|kennwort"
        r"|benutzername|klasse|mot de passe|identifiant|classe|wachtwoord|klas|groep|contraseña"
        r"|usuario|clase|tussenvoegsel"
    ),
}
_ALSO_NAMES = ("ad", "ime", "nimi")
"""These are headings in one language, and children's names in another."""


@lru_cache(maxsize=1024)
def _holds(cell: str) -> Holds | None:
    heading = name_key(cell).replace("_", " ").removesuffix("[required]").strip(":*. ")
    return next((holds for holds, words in _WORDS.items() if re.fullmatch(words, heading)), None)


def _known(rows: tuple[Row, ...], at: int) -> dict[int, Holds]:
    """Returns what a row's cells would say as headings, by column.

    A word such as "Student" that comes again in its column is a value.
    """
    others = [row for row in rows[:50] if row != rows[at]]
    return {
        column: holds
        for column, cell in enumerate(rows[at])
        if (holds := _holds(cell))
        and not (len(rows[at]) > 1 and any(_holds(row[column]) is holds for row in others))
    }


def _filled(row: Row) -> int:
    return sum(map(bool, row))


def _could_be_headings(rows: tuple[Row, ...], at: int) -> bool:
    """Two known words settle it. One may be a title, or a pupil's name or password."""
    row, known = rows[at], list(_known(rows, at).values())
    if len(known) != 1:
        return bool(known)
    if known == [Holds.SOMETHING_ELSE]:
        return False
    if len(row) == 1:
        return name_key(row[0]) not in _ALSO_NAMES or at < 2
    is_title = _filled(row) == 1 and known == [Holds.PUPIL]
    return not is_title and all(_filled(above) < _filled(row) for above in rows[:at])


def find_headings(rows: tuple[Row, ...]) -> int | None:
    """Returns the index of the row of headings, which may stand below a title."""

    def rank(at: int) -> tuple[int, int, bool]:
        known = _known(rows, at).values()
        return len(known), _filled(rows[at]), list(known) != [Holds.PUPIL]

    top = range(min(len(rows), _MOST_TITLE_ROWS + 1))
    return max((at for at in top if _could_be_headings(rows, at)), key=rank, default=None)


def name_columns(rows: tuple[Row, ...], headings: int) -> tuple[int, ...]:
    """Returns the columns that make up the name, or none if that is in any doubt."""
    known, row = _known(rows, headings), rows[headings]
    given, family, full, name, pupil = (
        [column for column in known if known[column] is holds] for holds in list(Holds)[:5]
    )
    used = [column for column in range(len(row)) if any(one[column] for one in rows[headings:])]
    # A value beyond the last heading may be the rest of a name that held a comma.
    if not row[used[-1]] or "tussenvoegsel" in map(name_key, row):
        return ()
    if len(used) == 1:
        return tuple(given + family + full + name + pupil)
    if not (given or family):
        whole = full + name + ([] if full else pupil)
        return tuple(whole) if len(whole) == 1 else ()
    halves = given or name, family or name
    if full or any(len(half) != 1 for half in halves):
        return ()
    columns = halves[0][0], halves[1][0]
    return columns[::-1] if row[columns[1]] == "姓" else columns
