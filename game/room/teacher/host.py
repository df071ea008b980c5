"""The host is the one authority on a lesson. It knows its book and its links, and no folder."""

import time
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date
from functools import partial
from typing import Any

from msgspec import structs

from game.errors import MazerunError
from game.formats.text.clean import name_key
from game.language import tr
from game.maze.maze import Maze
from game.room.book.database import Book, DamagedBookError
from game.room.book.records import Records, changes
from game.room.book.upgrade import CLOCK, RUNNING
from game.room.links.base import MOST_WAITING, HostLink, Post
from game.room.model.facts import Fact, Joined, Lesson, SchoolClass
from game.room.model.handouts import check_fits
from game.room.model.messages import Bulletin, Hello, LessonPhase, Line, Steps
from game.room.model.round_clock import RoundClock
from game.room.model.teams import team_places
from game.room.teacher import amendments, commands
from game.room.teacher.admission import Admission, refuse
from game.room.teacher.amendments import Amendment
from game.room.teacher.announcing import bulletin_of, handed_out, handout_of, note_for
from game.room.teacher.class_looks import ClassLooks
from game.room.teacher.commands import RoundPlan
from game.room.teacher.mail import Mail
from game.room.teacher.set_work import PreparedWork
from game.room.teacher.view import HostView, with_lesson
from game.store.files import unique_id


class Host:
    """Any thread may give a command. `sync`, `relay` and `check_mail` each have a thread."""

    _records: Records

    def __init__(
        self, book: Book, links: Sequence[HostLink], now: Callable[[], float] = time.monotonic
    ) -> None:
        self.book, self.links, self._now = book, list(links), now
        self.clock = RoundClock(now)
        self.view = HostView()
        self.heard: deque[Line] = deque(maxlen=MOST_WAITING)
        """These are the live lines for the projector."""
        self.damaged = False
        self.lessons_ended = 0
        self._commands: deque[Callable[[], None]] = deque()
        self._mail, self._looks = Mail(now), ClassLooks()
        self._admission = Admission("", now)
        self._shown: object = None
        self._handouts: dict[str, bytes] = {}
        self._post: Post | None = None
        self._undos: list[tuple[str, list[Fact]]] = []
        self._speakers: dict[tuple[str, str], str] = {}
        """It gives the name to show for each key and pupil that may be seen live."""

    @property
    def unsaved(self) -> bool:
        return bool(self._commands)

    @property
    def has_news(self) -> bool:
        return self.unsaved or self._mail.has_news or self._admission.has_news

    def _do(self, command: Callable[[], object]) -> None:
        def run() -> None:
            command()
            self._refresh()

        self._commands.append(run)

    def _set(self, **values: Any) -> None:
        self.view = replace(self.view, **values)

    def note(self, *notes: str, again: bool = False) -> None:
        """Have the projector say something that was noticed, once unless `again` is given."""

        def command() -> None:
            said = self.view.said
            new = {one: said.get(one, 0) + 1 for one in notes if again or one not in said}
            self._set(said=said | new)

        if again or not set(notes) <= set(self.view.notes):
            self._do(command)

    def carry_on(self) -> None:
        def command() -> None:
            lesson = self.view.lesson
            self._records.correct(lesson, over=False, date=lesson.date or date.today().isoformat())
            self._set(phase=LessonPhase.ON)

        self._do(command)

    def begin_lesson(self, class_id: str) -> None:
        def command() -> None:
            if self._records.ledger.get(SchoolClass, class_id):
                self._begin(class_id)

        self._do(command)

    def add_class(self, name: str, listed: Sequence[str] = ()) -> None:
        def command() -> None:
            view, records = self.view, self._records
            # A new room's first class has only been waiting for its name.
            if view.school_class.name or view.rounds or any(one.attended for one in view.pupils):
                added = commands.new_class(records, name)
                self._begin(added.id, added, *commands.listing(records.ledger, added, listed))
            else:
                names = (
                    commands.listing(records.ledger, view.school_class, listed) if listed else []
                )
                self._begin(view.school_class.id, *changes(view.school_class, name=name), *names)

        self._do(command)

    def _begin(self, class_id: str, *facts: Fact) -> None:
        records = self._records
        closing = commands.closing(records.ledger, self.view.lesson)
        records.add(*facts, *closing, *commands.opening(records, class_id))
        self.lessons_ended += self.view.phase is LessonPhase.ON
        self._enter(records.ledger.of(Lesson, class_id)[-1])
        self._set(phase=LessonPhase.ON, eyes_up=False)

    def _enter(self, lesson: Lesson) -> None:
        if lesson.id != self.view.lesson.id:
            self._records.load(lesson.id)
            self._admission, self._looks = Admission(unique_id(), self._now), ClassLooks()
            self._set(lesson=lesson)
            self._undos = []
            self._shown = None

    def change_class(self, **values: str | bool) -> None:
        self._do(lambda: self._records.correct(self.view.school_class, **values))

    def set_class_list(self, class_id: str, names: Sequence[str]) -> None:
        def command() -> None:
            if school_class := self._records.ledger.get(SchoolClass, class_id):
                self._records.add(*commands.listing(self._records.ledger, school_class, names))

        self._do(command)

    def end_lesson(self) -> None:
        def command() -> None:
            closing = commands.closing(self._records.ledger, self.view.lesson)
            self._records.add(*closing, *changes(self.view.lesson, over=True))
            self._set(phase=LessonPhase.OVER, eyes_up=False)
            self.lessons_ended += 1

        self._do(command)

    def start_round(self, maze: Maze, plan: RoundPlan) -> None:
        def command() -> None:
            commands.add_round(self._records, self.view.lesson, maze, plan)
            self.clock = RoundClock(self._now)
            self._set(phase=LessonPhase.ON, eyes_up=False)

        check_fits(maze.level)
        self._do(command)

    def end_round(self) -> None:
        self._do(self._end_round)

    def _end_round(self) -> None:
        self._records.add(*commands.closing(self._records.ledger, self.view.lesson))

    def reopen_round(self) -> None:
        def command() -> None:
            if round := self.view.round:
                # One whose time had run out stays open until the teacher ends it.
                seconds = 0 if self.clock.left(round) == 0 else round.seconds
                self._records.correct(round, open=True, seconds=seconds)

        self.carry_on()
        self._do(command)

    def call_eyes_up(self, eyes_up: bool) -> None:
        self._do(lambda: self._set(eyes_up=eyes_up))

    def set_work(self, work: PreparedWork | None) -> None:
        self._do(lambda: commands.set_work(self._records, self.view.lesson, work))

    def put_right(self, what: str, make: Callable[[Records], Amendment]) -> None:
        """Make one of the `amendments`, so that it can be undone. `what` says which it was."""

        def command() -> None:
            facts, files = make(self._records)
            undoing = amendments.undoing(self._records.ledger, facts)
            self._records.add(*facts, files=files)
            self._undos += [(what, undoing)] if facts else []

        self._do(command)

    def undo(self) -> None:
        def command() -> None:
            if self._undos:
                undo = self._undos[-1][1]
                self._records.add(*undo, *amendments.tries_taken_back(self._records.ledger, undo))
                self._undos.pop()

        self._do(command)

    def turn_down(self, name: str) -> None:
        """Whoever waits under this name is asked for another."""
        self._do(lambda: refuse(self._records, self.view.lesson, name))
        self.put_right(
            name, partial(amendments.turn_down, class_id=self.view.school_class.id, name=name)
        )

    def delete(self, subject: str) -> None:
        """Delete a pupil or a class for good."""
        self._do(lambda: commands.delete(self._records, subject))
        self._do(lambda: self._undos.clear())

    def change_password(self, password: str) -> None:
        self._do(lambda: self.book.change_keys(self.book.keys.with_new_password(password)))

    def start(self, interrupted: bool = False, last_clock: tuple[str, float] = ("", 0)) -> None:
        """Open the lesson that the book is at. The arguments tell of a host on another computer."""
        self._records = Records(self.book)
        self._set(lesson=Lesson(id=""), phase=LessonPhase.CHOOSING)
        self._refresh()
        round_id, _, elapsed = (self.book.memo(CLOCK) or "0").rpartition(" ")
        round, clocks = self.view.round, (last_clock, (round_id, float(elapsed)))
        seconds = (seconds for id, seconds in clocks if round and round.id == id)
        self.clock = RoundClock(self._now, max(seconds, default=0))
        self.clock.run(False)
        if self.view.open_round and (interrupted or self.book.memo(RUNNING)):
            self._set(phase=LessonPhase.ON)

    def _refresh(self) -> None:
        records = self._records
        records.catch_up()
        if not (lesson := records.ledger.get(Lesson, self.view.lesson.id)):
            lesson = records.ledger.current_lesson() or self._first_lesson()
            self._enter(lesson)
            self._set(phase=LessonPhase.CHOOSING)
        basis = records.ledger.revision, records.has_class(lesson.class_id)
        if self._shown != basis:
            self._shown = basis
            view = with_lesson(self.view, records, lesson)
            shown = {one.id: one for one in view.present if one.is_shown}
            joined = [one for one in records.ledger.of(Joined, lesson.id) if one.pupil in shown]
            arrived = [shown[one.pupil] for one in joined]
            self._speakers = {
                (one.key, known_as.id): shown[one.pupil].name
                for one in joined
                for known_as in (shown[one.pupil], *view.merged.get(one.pupil, ()))
            }
            self.view = replace(view, looks=self._looks.deal(arrived))

    def _first_lesson(self) -> Lesson:
        records = self._records
        # It has no name to go by, so it must not pass for another computer's first class.
        first = SchoolClass(id=(id := unique_id()), class_id=id)
        records.add(first, *commands.opening(records, first.id))
        return records.ledger.of(Lesson, first.id)[-1]

    def sync(self) -> HostView:
        """A command that the book cannot take just now is tried again at the next turn."""
        try:
            while self._commands:
                self._commands[0]()
                self._commands.popleft()
            if self._post:
                # Points for set work depend on earlier lessons, which the round need not wait for.
                self._records.load_class(self.view.school_class.id)
            self._refresh()
            self._keep_time()
            is_on = self.view.phase is LessonPhase.ON
            self._admission.answer(self._records, self.view.lesson, is_on, self.clock.elapsed)
            self._mail.take_in(self._records)
            if round := self.view.open_round:
                self._records.add(*team_places(self._records.ledger, round, {}))
            self._refresh()
            self._announce()
            self._show_the_rest()
        except MazerunError as error:
            self.damaged |= isinstance(error, DamagedBookError)
            self._set(trouble=str(error))
        return self.view

    def _show_the_rest(self) -> None:
        stored = (one.name for one in self.view.pupils if one.waiting and not one.hidden)
        names = {name_key(name): name for name in (*self._admission.unapproved(), *stored)}
        self._set(
            trouble="",
            skipped=self._mail.skipped,
            here=self._admission.here(),
            unapproved=tuple(names.values()),
            last_change=self._undos[-1][0] if self._undos else "",
        )

    def _keep_time(self) -> None:
        view = self.view
        if self.clock.left(view.open_round) == 0:
            self._end_round()
        is_on = view.phase is not LessonPhase.CHOOSING
        self.clock.run(bool(view.open_round) and is_on and not view.eyes_up)
        if is_on:
            self.book.keep_memo(RUNNING, True)
        if view.round:
            self.book.keep_memo(CLOCK, f"{view.round.id} {int(self.clock.elapsed)}")

    def _announce(self, closing: bool = False) -> None:
        """While the teacher is choosing, no class is named: the next one may be at the door."""
        view, ledger = self.view, self._records.ledger
        bulletin, notes, facts = Bulletin(), {}, []
        if closing or view.phase is not LessonPhase.CHOOSING:
            bulletin, facts = bulletin_of(view, ledger), handed_out(view, ledger)
            answers = self._admission.answers
            notes = {address: note_for(one, view, ledger) for address, one in answers.items()}
        files = {one.id: self._handouts.get(one.id) or handout_of(self.book, one) for one in facts}
        self._handouts = {id: data for id, data in files.items() if data}
        if view.open_round and facts and view.open_round.id not in self._handouts:
            lost = tr(
                "The maze of round {number} was lost, so the round is over. Its points are safe.",
                number=view.open_round.number,
            )
            self.note(lost)
            self.end_round()
        receipts = self._mail.receipts(self._records)
        bulletin = structs.replace(bulletin, channel=self._admission.channel, receipts=receipts)
        post = Post(bulletin, notes, self._handouts, self.clock)
        self._post = self._post if post == self._post else post
        for link in self.links:
            link.post(self._post or post)

    def check_mail(self) -> None:
        self._mail.check(lambda: [one for link in self.links for one in link.letters()])

    def relay(self) -> None:
        """Pass pupils' steps on, under the names that the host itself has for them."""
        lines, round = [], self.view.round
        for sender, message in [one for link in self.links for one in link.live()]:
            if isinstance(message, Hello) and self._admission.hear(sender, message):
                if name := self._speakers.get((sender, message.pupil)):
                    self.heard.append(Line(name))
            elif (
                isinstance(message, Steps)
                and (name := self._speakers.get((sender, message.pupil)))
                and round
                and message.line.round == round.id
            ):
                lines.append(structs.replace(message.line, player=name))
        self.heard += lines
        is_private = self.view.school_class.no_rankings or (round and round.turns)
        for link in self.links if lines and not is_private else ():
            link.pass_on([structs.replace(one, prompt=False) for one in lines])

    def finish(self) -> None:
        """Leave the set work up for whoever comes while nobody hosts. No `sync` may follow."""
        self.sync()
        self._set(eyes_up=False)
        self._announce(closing=True)
        self.book.keep_memo(RUNNING, False)
