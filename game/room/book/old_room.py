"""A room that has no book is read as facts. Reading it twice gives the same ones."""

from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from msgspec import structs

from game.errors import MazerunError
from game.formats.level.strict import from_strict, to_strict
from game.formats.text.clean import clean_name, name_key, printable, renewed_key
from game.formats.versioned_json import NewerVersionError, write_stored
from game.language import tr
from game.maze.generate.build import Report
from game.room.book import old_files as old
from game.room.folder import FIRST_CLASS, FIRST_LESSON, ROOM_FILE, names_in, open_room_level
from game.room.model.facts import (
    FIRST_POINTS,
    NO_CLASS,
    NO_NAME,
    ROOM_FORMAT,
    Began,
    Fact,
    Joined,
    Lesson,
    Pupil,
    Round,
    RoundKind,
    SchoolClass,
    SentLevel,
    SetLevel,
    Work,
    of_pupil,
)
from game.room.model.handouts import Handout, about_level
from game.room.model.judge import Judge
from game.room.model.ledger import Ledger
from game.rules.inputs import Category
from game.rules.replay import Replay
from game.store.files import MEGABYTE, FileError, read_file

_MAX_FORMAT_1 = 1024 * MEGABYTE
"""That format let room.json grow past what its own release could open again."""


class OldRoom:
    def __init__(self, room: Path, report: Report = lambda _: None) -> None:
        self._room, self._judge = room, Judge()
        self._facts: dict[str, Fact] = {}
        self._pupils: dict[tuple[str, str], Pupil] = {}
        self._classes: dict[str, old.OldClass] = {}
        self.files: dict[str, bytes] = {}
        self.paths: dict[str, Path] = {}
        """It gives the file of each result."""
        self.skipped: dict[Path, str] = {}
        self.notes: list[str] = []
        self._read(report)

    @cached_property
    def facts(self) -> list[Fact]:
        facts = enumerate([*self._facts.values(), *self._pupils.values()], 1)
        return [structs.replace(fact, order=order) for order, fact in facts]

    def _add(self, fact: Fact, file: bytes | None = None) -> None:
        self._facts.setdefault(fact.id, fact)
        if file:
            self.files[fact.id] = file

    def _read(self, report: Report) -> None:
        classes = self._room / "classes"
        found = old.class_folders(classes)
        room_file = self._read_room_file(upgraded=bool(found))
        if room_file.format == 1 or (not found and names_in(self._room / "runs")):
            lessons = found.get(FIRST_CLASS, {})
            found[FIRST_CLASS] = {FIRST_LESSON: classes / FIRST_CLASS / "none"} | lessons
        for class_id, lessons in found.items():
            self._read_class(
                class_id, room_file, is_format_2=any(map(Path.is_dir, lessons.values()))
            )
        due = [(name, *lesson) for name, lessons in found.items() for lesson in lessons.items()]
        for done, (class_id, lesson_id, folder) in enumerate(due):
            report(done / len(due))
            self._read_lesson(class_id, lesson_id, folder, room_file)
        for class_id, owner in self._classes.items():
            # A name stays hidden though nobody has joined under it yet.
            for key in filter(clean_name, owner.hidden_names):
                self._pupil(class_id, key)
        owned = {old.part_of(self._room, "runs", lesson_id) for _, lesson_id, _ in due}
        runs = self._room / "runs"
        others = [name for name in names_in(runs) if not name.lower().endswith((".json", ".toml"))]
        for folder in sorted({runs, *(runs / name for name in others)} - owned):
            self._add_runs(NO_CLASS, "", old.read_runs(folder, self._judge, self.skipped))

    def _read_room_file(self, upgraded: bool) -> old.OldRoomFile:
        try:
            if ROOM_FILE in names_in(self._room):
                return old.read_old(self._room / ROOM_FILE, old.OldRoomFile, _MAX_FORMAT_1)
        except (FileError, NewerVersionError):
            raise
        except MazerunError as error:
            if not upgraded:
                raise MazerunError(
                    tr(
                        "{why}. Move it away, and the rounds are worked out from the runs",
                        why=error,
                    )
                ) from None
        return old.OldRoomFile()

    def _read_class(self, class_id: str, room_file: old.OldRoomFile, is_format_2: bool) -> None:
        folder = self._room / "classes" / class_id
        found = old.read_one(folder / "class.json", old.OldClass)
        if not found and is_format_2:
            found = old.OldClass(name=class_id)
            self.notes.append(
                tr(
                    "The file of the class {name} was lost. Its points are safe; "
                    "hide names and set work again.",
                    name=class_id,
                )
            )
        self._classes[class_id] = found = found or old.OldClass(
            hidden_names=room_file.hidden_names, hidden_runs=room_file.hidden_runs
        )
        self._add(SchoolClass(id=class_id, class_id=class_id, name=found.name, work=found.work))
        for name in found.pupils:
            self._pupil(class_id, name, attended=True)
        for work in old.read_all(folder, "work-", old.OldWork):
            levels = tuple(
                SetLevel(one.name, one.fingerprint, one.route_steps) for one in work.levels
            )
            handout = Handout(ROOM_FORMAT, tuple(one.level for one in work.levels))
            fact = Work(id=work.id, class_id=class_id, name=work.name, levels=levels)
            self._add(fact, write_stored(handout))
        if found.work and found.work not in self._facts:
            self.notes.append(
                tr("The file of the set work was lost. Set it again; all progress is safe.")
            )

    def _owners(self, class_id: str) -> list[old.OldClass]:
        """What is in no class was hidden if any class hid it."""
        return [self._classes[class_id]] if class_id else list(self._classes.values())

    def _pupil(self, class_id: str, name: str, **fields: str | bool) -> Pupil:
        key = name_key(name)
        if not (pupil := self._pupils.get((class_id, key))):
            hidden = (renewed_key(one) for of in self._owners(class_id) for one in of.hidden_names)
            pupil = Ledger().new_pupil(class_id, clean_name(name), hidden=key in hidden)
        self._pupils[class_id, key] = pupil = structs.replace(pupil, **fields)
        return pupil

    def _read_lesson(
        self, class_id: str, lesson_id: str, folder: Path, room_file: old.OldRoomFile
    ) -> None:
        runs_folder = old.part_of(self._room, "runs", lesson_id)
        runs = old.read_runs(runs_folder, self._judge, self.skipped)
        lesson = old.read_one(folder / "lesson.json", old.OldLesson) or old.OldLesson()
        # Either file may have been lost or may be out of date, and either may be there twice.
        rounds = {one.id: one for one in room_file.rounds if lesson_id == FIRST_LESSON}
        for file in old.read_all(folder, "round-", old.OldRoundFile):
            rounds[file.round.id] = structs.replace(file.round, level=file.level, open=False)
        for one in lesson.rounds:
            rounds[one.id] = structs.replace(one, level=rounds.get(one.id, one).level)
        if not (room_file.format or folder.is_dir()):
            rounds = self._guess_rounds(runs)
        # The lesson that the room is at is the current class's last.
        opened = len(self._facts) if class_id == room_file.current_class else 0
        fact = Lesson(id=lesson_id, class_id=class_id, date=lesson.date, over=lesson.over)
        self._add(structs.replace(fact, opened=opened, imported=True))
        for one in sorted(rounds.values(), key=lambda one: one.number):
            self._add_round(class_id, lesson_id, one)
        self._add_players(class_id, lesson_id)
        self._add_runs(class_id, lesson_id, runs)
        self._add_sent_levels(class_id, lesson_id, runs_folder)

    def _add_round(self, class_id: str, lesson_id: str, one: old.OldRound) -> None:
        fields = structs.asdict(one)
        level = fields.pop("level")
        round = Round(
            **fields, class_id=class_id, lesson=lesson_id, points=FIRST_POINTS, imported=True
        )
        if level and not round.size:
            name, limit = printable(level.name, 100), level.time_limit or 0
            round = structs.replace(round, name=name, time_limit=limit)
            with suppress(MazerunError):
                round = structs.replace(round, **about_level(from_strict(level)))
        self._add(round, write_stored(Handout(ROOM_FORMAT, (level,))) if level else None)

    def _add_players(self, class_id: str, lesson_id: str) -> None:
        for one in old.read_all(old.part_of(self._room, "players", lesson_id), "", old.OldPresence):
            if clean_name(one.name):
                wish = {"runner": one.runner} if one.runner else {}
                pupil = self._join(
                    self._pupil(class_id, one.name, attended=True, **wish), lesson_id
                )
                for fingerprint in one.tried:
                    self._add(
                        Began(**of_pupil(pupil, lesson_id, fingerprint), fingerprint=fingerprint)
                    )

    def _join(self, pupil: Pupil, lesson_id: str) -> Pupil:
        if lesson_id:
            self._add(Joined(**of_pupil(pupil, lesson_id, "joined")))
        return pupil

    def _add_runs(self, class_id: str, lesson_id: str, runs: list[old.OldRun]) -> None:
        hidden = {key for owner in self._owners(class_id) for key in owner.hidden_runs}
        for run in runs:
            pupil = self._join(self._pupil(class_id, run.player, attended=True), lesson_id)
            result = run.proved.result(pupil, lesson_id)
            if hidden and not hidden.isdisjoint(run.hiding_keys()):
                result = structs.replace(result, hidden=True)
            self._add(result, run.proved.data)
            self.paths[result.id] = run.path

    def _add_sent_levels(self, class_id: str, lesson_id: str, folder: Path) -> None:
        for name in names_in(folder, ".toml"):
            with suppress(MazerunError):
                author = clean_name(open_room_level(folder / name).level.author) or NO_NAME
                about = of_pupil(self._pupil(class_id, author), lesson_id, name)
                self._add(SentLevel(**about, slot=name), read_file(folder / name))

    def _guess_rounds(self, runs: list[old.OldRun]) -> dict[str, old.OldRound]:
        """Without room.json, each run still names its round and holds its level."""
        groups: defaultdict[str, list[Replay]] = defaultdict(list)
        for replay, fingerprint, _ in (run.proved for run in runs):
            if replay.round:
                groups[replay.round].append(replace(replay, fingerprint=fingerprint))
        if groups:
            self.notes.append(
                tr(
                    "The list of rounds was missing, so they were worked out from the "
                    "runs. No name is hidden."
                )
            )
        # Pupils' dates only put the rounds in order. No point depends on them.
        ordered = sorted(groups, key=lambda id: min(one.date for one in groups[id]))
        return {id: _round_of(groups[id], number) for number, id in enumerate(ordered, 1)}


def _round_of(replays: list[Replay], number: int) -> old.OldRound:
    ((fingerprint, _),) = Counter(one.fingerprint for one in replays).most_common(1)
    sample = next(one for one in replays if one.fingerprint == fingerprint)
    blind = 2 * sum(one.category is Category.FIRST_SIGHT for one in replays) > len(replays)
    kind = RoundKind.FIRST_SIGHT if blind else RoundKind.BEST_TIME
    return old.OldRound(sample.round, number, kind, fingerprint, level=to_strict(sample.level))
