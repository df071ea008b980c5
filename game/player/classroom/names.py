"""This module finds the names to offer a player, and whether a class knows one already."""

from game.formats.text.clean import clean_name, name_key
from game.player.classroom.membership import Classroom
from game.store.settings import Settings


def class_names(classroom: Classroom) -> tuple[str, ...]:
    bulletin = classroom.bulletin
    return (*bulletin.pupils, *bulletin.listed) if bulletin else ()


def local_names(settings: Settings, classroom: Classroom) -> tuple[str, ...]:
    """Returns the names used on this log-in, leaving out those of a room's other classes."""
    if not (memory := classroom.memory):
        return settings.players
    ours = set(map(name_key, class_names(classroom)))
    only_ours = classroom.bulletin and classroom.bulletin.approves_names and ours
    return tuple(
        name
        for name in settings.players
        if name_key(name) in ours or not (only_ours or memory.has_been_elsewhere(name))
    )


def as_the_class_spells(name: str, classroom: Classroom) -> str:
    same = (one for one in class_names(classroom) if name_key(one) == name_key(name))
    return next(same, clean_name(name))


def may_be_another(typed: str, classroom: Classroom) -> bool:
    """Whoever types a name that the class has may be a namesake, unless it is their own already."""
    pupil, bulletin = classroom.pupil, classroom.bulletin
    if not (pupil and bulletin) or (pupil.note and pupil.identity.is_named(typed)):
        return False
    return name_key(typed) in map(name_key, bulletin.pupils)
