"""A ledger holds facts in memory with their corrections applied, in whatever order they come."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from itertools import count
from typing import TypeVar, cast

from msgspec import structs

from game.formats.text.clean import digest, name_key, natural
from game.room.model.facts import (
    Correction,
    Fact,
    Gone,
    Joined,
    Lesson,
    Pupil,
    Result,
    Round,
    SchoolClass,
)

F = TypeVar("F", bound=Fact)


def in_order(fact: Fact) -> tuple[int, str]:
    return fact.order, fact.id


def alphabetical(name: str) -> list[tuple[int, str]]:
    return natural(unicodedata.normalize("NFD", name_key(name)))


class Ledger:
    def __init__(self, facts: Iterable[Fact] = ()) -> None:
        self.revision = 0
        """It goes up whenever anything has changed."""
        self.gone: set[str] = set()
        self._stored: dict[str, Fact] = {}
        self._facts: dict[str, Fact] = {}
        """These are the stored facts with their corrections, and merged pupils as one."""
        self._groups: defaultdict[tuple[type, str], dict[str, Fact]] = defaultdict(dict)
        self._corrections: defaultdict[str, dict[str, Correction]] = defaultdict(dict)
        self._merged: dict[str, str] = {}
        self.add(facts)

    def add(self, facts: Iterable[Fact]) -> None:
        merged = dict(self._merged)
        for fact in facts:
            self.revision += 1
            if isinstance(fact, Gone):
                self._erase(fact.subject)
            elif isinstance(fact, Correction):
                self._corrections[fact.subject][fact.id] = fact
                if subject := self._stored.get(fact.subject):
                    self._keep(subject)
            elif fact.id not in self._facts and self.gone.isdisjoint((fact.class_id, fact.pupil)):
                self._stored[fact.id] = fact
                self._keep(fact)
        if merged != self._merged:
            for fact in self._stored.values():
                self._keep(fact)

    def _keep(self, fact: Fact) -> None:
        if fact.id in self._corrections:
            for one in sorted(self._corrections[fact.id].values(), key=in_order):
                fact = structs.replace(fact, **one.values)
        if isinstance(fact, Pupil):
            self._merged.pop(fact.id, None)
            self._merged |= {fact.id: fact.same_as} if fact.same_as else {}
        elif fact.pupil in self._merged:
            fact = structs.replace(fact, pupil=self.owner(fact.pupil))
        self._facts[fact.id] = self._groups[type(fact), _home_of(fact)][fact.id] = fact

    def _erase(self, subject: str) -> None:
        self.gone.add(subject)
        for fact in [one for one in self._stored.values() if subject in (one.class_id, one.pupil)]:
            del self._stored[fact.id], self._facts[fact.id]
            del self._groups[type(fact), _home_of(fact)][fact.id]

    def owner(self, pupil_id: str) -> str:
        """Returns the id of the pupil that this one was merged into, or else its own."""
        chain = [pupil_id]
        while (further := self._merged.get(chain[-1])) and further not in chain:
            chain.append(further)
        # Two computers may each have merged the one into the other.
        return min(chain[chain.index(further) :]) if further else chain[-1]

    def pupil(self, pupil_id: str) -> Pupil | None:
        return self.get(Pupil, self.owner(pupil_id))

    def get(self, kind: type[F], id: str) -> F | None:
        fact = self._facts.get(id)
        return fact if isinstance(fact, kind) else None

    def of(self, kind: type[F], home: str) -> list[F]:
        """Returns the facts of one kind in a lesson, or those of a class that are in no lesson."""
        return cast(list[F], sorted(self._groups[kind, home].values(), key=in_order))

    def classes(self) -> list[SchoolClass]:
        return sorted(self.of(SchoolClass, ""), key=lambda one: natural(one.name))

    def current_lesson(self) -> Lesson | None:
        lessons = (one for owner in self.classes() for one in self.of(Lesson, owner.id))
        return max(lessons, key=lambda one: (one.opened, one.id), default=None)

    def rounds(self, lesson: str) -> list[Round]:
        """Only the last can be open."""
        rounds = self.of(Round, lesson)
        return [*(structs.replace(one, open=False) for one in rounds[:-1]), *rounds[-1:]]

    def pupils(self, class_id: str) -> list[Pupil]:
        own = (one for one in self.of(Pupil, class_id) if self.owner(one.id) == one.id)
        return sorted(own, key=lambda one: alphabetical(one.name))

    def merges(self, class_id: str) -> dict[str, list[Pupil]]:
        """Returns the pupils who were merged into another, by the id of that other."""
        merges: dict[str, list[Pupil]] = {}
        for one in self.of(Pupil, class_id):
            if (owner := self.owner(one.id)) != one.id:
                merges.setdefault(owner, []).append(one)
        return merges

    def pupil_named(self, class_id: str, name: str, formerly: bool = True) -> Pupil | None:
        """If nobody has it now, `formerly` finds whoever had it before a renaming or a merge."""
        key, pupils = name_key(name), self.of(Pupil, class_id)
        now = (one for one in pupils if name_key(one.name) == key and not one.same_as)
        before = (
            one
            for one in pupils
            if key in map(name_key, [one.name, *one.former_names.splitlines()])
        )
        found = next(now, None) or (next(before, None) if formerly else None)
        return self.pupil(found.id) if found else None

    def name_of(self, pupil_id: str) -> str:
        pupil = self.get(Pupil, pupil_id)
        return pupil.name if pupil else ""

    def shown_results(self, home: str) -> list[Result]:
        """These leave out the runs and the pupils that the teacher has hidden."""
        owned = ((one, self.get(Pupil, one.pupil)) for one in self.of(Result, home))
        return [one for one, pupil in owned if pupil and pupil.is_shown and not one.hidden]

    def present(self, lesson: str) -> list[str]:
        """Returns the ids of the pupils who joined a lesson, or ran in it under another's name."""
        moved = (one for one in self.of(Result, lesson) if one.moved_from and not one.hidden)
        return list(dict.fromkeys(one.pupil for one in (*self.of(Joined, lesson), *moved)))

    def new_id(self, within: str, name: str) -> str:
        """Two computers that each meet a new name before they are merged give it the same id."""
        ids = (first_id(within, name, number) for number in count())
        return next(one for one in ids if one not in self._facts and one not in self.gone)

    def new_pupil(self, class_id: str, name: str, **fields: bool) -> Pupil:
        id = self.new_id(f"pupil of {class_id}", name)
        return structs.replace(Pupil(id=id, class_id=class_id, pupil=id, name=name), **fields)

    def was_deleted(self, class_id: str, name: str) -> bool:
        return first_id(f"pupil of {class_id}", name) in self.gone


def first_id(within: str, name: str, number: int = 0) -> str:
    return digest(f"{within}\n{number}\n{name_key(name)}")


def _home_of(fact: Fact) -> str:
    return "" if isinstance(fact, SchoolClass) else fact.lesson or fact.class_id
