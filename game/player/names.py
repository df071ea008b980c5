"""The names on offer at "Who is playing?", and whether a class knows one already."""

from game.formats.text.clean import clean_name, digest, name_key
from game.player.classroom import Classroom
from game.store.settings import Settings


def class_tag(classroom: Classroom) -> str:
    bulletin = classroom.bulletin
    return (
        digest(f"{classroom.folder}:{bulletin.class_id}") if bulletin and bulletin.class_id else ""
    )


def class_names(classroom: Classroom) -> tuple[str, ...]:
    bulletin = classroom.bulletin
    return (*bulletin.pupils, *bulletin.roster) if bulletin else ()


def local_names(settings: Settings, classroom: Classroom) -> tuple[str, ...]:
    """Those used on this log-in. In a room, not those of other classes."""
    if not classroom.folder:
        return settings.players
    ours = set(map(name_key, class_names(classroom)))
    return tuple(
        name
        for name in settings.players
        if name_key(name) in ours or not is_from_another_class(name, settings, classroom)
    )


def is_from_another_class(name: str, settings: Settings, classroom: Classroom) -> bool:
    tag = class_tag(classroom)
    return bool(tag) and settings.classes.get(name_key(name), tag) != tag


def as_the_class_spells(name: str, classroom: Classroom) -> str:
    same = (one for one in class_names(classroom) if name_key(one) == name_key(name))
    return next(same, clean_name(name))


def may_be_another(name: str, classroom: Classroom, typed: bool) -> bool:
    """Picking a name from the list says who one is, unless it is in use on another computer."""
    if not (pupil := classroom.pupil):
        return False
    bulletin = pupil.news.bulletin
    if name_key(name) in bulletin.seats:
        return pupil.seat.is_taken(name, bulletin)
    return typed and name_key(name) in map(name_key, bulletin.pupils)
