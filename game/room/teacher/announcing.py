"""The host tells everybody what the projector shows, and each pupil how they stand."""

from dataclasses import replace

from msgspec import structs

from game.formats.replay_file import read_replay, write_replay
from game.formats.text.clean import digest, name_key
from game.room.book.database import Book
from game.room.model.facts import Fact, Result, Work
from game.room.model.ledger import Ledger
from game.room.model.messages import Bulletin, Note, Welcome
from game.room.teacher.admission import Answer, tries_of
from game.room.teacher.view import HostView, rank_of


def handed_out(view: HostView, ledger: Ledger) -> list[Fact]:
    """Returns the facts whose files pupils may fetch."""
    work = ledger.get(Work, view.school_class.work)
    return [one for one in (view.round, work, view.leader_run) if one]


def handout_of(book: Book, fact: Fact) -> bytes | None:
    """A run loses the name that it was made under, which the teacher may have put right."""
    data = book.file_of(fact)
    if data and isinstance(fact, Result):
        return write_replay(replace(read_replay(data), player=""))
    return data


def bulletin_of(view: HostView, ledger: Ledger) -> Bulletin:
    school_class, round = view.school_class, view.round
    round = round and structs.replace(round, code=round.shown_code)
    work, shown = (
        ledger.get(Work, school_class.work),
        [one for one in view.pupils if one.is_shown],
    )
    set_levels = (level for one in ledger.of(Work, school_class.id) for level in one.levels)
    return Bulletin(
        phase=view.phase,
        class_id=school_class.id,
        class_name=school_class.name,
        lesson=view.lesson.id,
        round=round,
        eyes_up=view.eyes_up,
        work=work.id if work else "",
        work_name=work.name if work else "",
        set_levels=tuple(dict.fromkeys(level.fingerprint for level in set_levels)),
        ranks=tuple(view.ranks[: view.leaders]),
        totals=view.totals[: view.leaders],
        finishers=len(view.ranks),
        teams=view.teams,
        goal=None if school_class.no_rankings else view.goal,
        maker=view.maker,
        approves_names=school_class.approves_names,
        no_rankings=school_class.no_rankings,
        no_making=school_class.no_making,
        leader_run=view.leader_run.id if view.leader_run else "",
        pupils=tuple(one.name for one in shown if one.attended),
        listed=tuple(one.name for one in shown if one.listed),
        runners={key: str(look) for key, look in view.looks.items() if key in view.shown_keys},
    )


def note_for(answer: Answer, view: HostView, ledger: Ledger) -> Note:
    if answer.welcome is not Welcome.JOINED:
        return Note(answer.name_count, answer.welcome, name=answer.name)
    name = ledger.name_of(answer.pupil)
    own = (one for one in (*view.standings, *view.hinted) if one.result.pupil == answer.pupil)
    rank, total = next(map(rank_of, own), None), view.totals_by_pupil.get(answer.pupil)
    # Nobody needs telling that they came 28th of 30.
    told = max(view.leaders, len(view.shown_players) // 2)
    if rank and not (view.is_ranked and rank.rank <= told):
        rank = structs.replace(rank, rank=0)
    if total and not (view.ranks_totals and total.rank <= told):
        total = total._replace(rank=0)
    tries = tries_of(ledger, view.round, answer.pupil) if view.round else []
    note = Note(
        answer.name_count,
        answer.welcome,
        answer.pupil,
        name,
        rank=rank,
        total=total,
        team=view.team_of.get(answer.pupil) if view.teams else None,
        home=name_key(name) in view.home,
        void_tries=tuple(digest(one.attempt) for one in tries if one.void),
    )
    if begun := next((one for one in tries if not one.void), None):
        return structs.replace(note, attempt=begun.attempt, began=begun.began, hinted=begun.hinted)
    return note
