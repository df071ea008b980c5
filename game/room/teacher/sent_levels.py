"""The levels that pupils have sent in lie in the book, until the teacher hands one out."""

from dataclasses import dataclass, replace
from pathlib import Path

from game.formats.level.reader import LevelFile
from game.formats.level.rewriter import rewrite_level
from game.formats.text.clean import digest, slug
from game.room.book.records import Records
from game.room.folder import LEVELS, make_part, open_room_level
from game.room.teacher.view import sent_levels
from game.store.files import write_file
from game.store.levels.finding import build_file
from game.store.levels.packs import Listing, Pack, Place


@dataclass(frozen=True)
class ByMaker:
    """It opens a level under the name that its maker has now."""

    name: str

    def __call__(self, path: Path) -> LevelFile:
        return LevelFile(replace(open_room_level(path).level, author=self.name))


def all_sent_in(records: Records, class_id: str) -> dict[Listing, str]:
    """Returns each level with the id of its maker. The latest lesson's come first."""
    lessons, found = reversed(records.load_class(class_id)), {}
    for one in (one for lesson in lessons for one in sent_levels(records.ledger, lesson.id)):
        path, maker = records.book.path_of(one), ByMaker(records.ledger.name_of(one.pupil))
        found[Listing(str(path), Pack(Place.SENT), path, maker)] = one.pupil
    return found


def add_to_room(room: Path, listing: Listing) -> None:
    """Adding one twice makes no second copy."""
    build_file(file := listing.open())
    text = rewrite_level(file.level, "", ".toml")
    name = f"{slug(file.level.name, 'level')}-{digest(text)[:6]}.toml"
    write_file(make_part(room / LEVELS) / name, text.encode(), make_folders=False)
