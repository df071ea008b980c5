"""Every run in a room, whatever its class and lesson."""

from pathlib import Path
from typing import NamedTuple

from game.room.facts import SchoolClass
from game.room.folder import first_failure, is_room, names_in, part_of, require_folder
from game.room.register import Register
from game.room.standings import shown
from game.room.verified_runs import Result, VerifiedRuns


class WholeRoom(NamedTuple):
    results: list[Result]
    """Without those that a teacher has hidden."""
    skipped: dict[Path, str]
    trouble: str


def read_whole_room(room: Path) -> WholeRoom:
    require_folder(room)
    folders = [room / "runs"]
    folders += [
        room / "runs" / name
        for name in names_in(room / "runs")
        if not name.lower().endswith((".json", ".toml"))
    ]
    classes: list[SchoolClass] = []
    owners: dict[Path, SchoolClass] = {}

    def read_owners() -> None:
        if is_room(room):
            register = Register(room)
            classes.extend(register.classes())
            for one in classes:
                owners.update(
                    {part_of(room, "runs", lesson.id): one for lesson in register.lessons(one.id)}
                )

    whole = WholeRoom([], {}, first_failure(read_owners))
    for folder in folders:
        runs = VerifiedRuns(folder)
        runs.refresh()
        results = list(runs.results)
        for school_class in [owners[folder]] if folder in owners else classes:
            results = shown(results, school_class)
        whole.results.extend(results)
        whole.skipped.update({folder / name: why for name, why in runs.skipped.items()})
    return whole
