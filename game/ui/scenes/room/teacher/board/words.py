"""The projector's words and tables. None of them says who came last, or who used a hint."""

from functools import partial

from pygame import FRect

from game.language import tr, trn
from game.room.model.facts import Round
from game.room.teacher.hosting import Hosting
from game.room.teacher.share.host_lock import Role
from game.room.teacher.view import HostView
from game.room.teacher.web_server import Serving
from game.store.assets.shipped_words import stored_title
from game.ui.draw.canvas import GAP
from game.ui.scenes.common import labels
from game.ui.scenes.room.tables import draw_table, rank_row, total_row
from game.ui.scenes.room.teacher.board.gathering import draw_gathering
from game.ui.scenes.room.teacher.board.invitation import nobody_came, short_invitation
from game.ui.scenes.room.teacher.board.together import draw_teams
from game.ui.scenes.room.teacher.projector import Projector
from game.ui.toolkit.widgets import Picture, Widget, columns


def headings(hosting: Hosting, points: bool) -> tuple[str, str]:
    view = hosting.view
    if hosting.role is not Role.HOSTING:
        return "", ""
    round, pupils = view.round, len(view.shown_players)
    lesson = tr("Lesson {number}", number=view.lesson_number)
    if not round:
        joined = trn("{count} pupil is here", "{count} pupils are here", pupils)
        return view.school_class.title, f"{lesson}\n{joined}"
    if points:
        after = tr("After round {number}", number=round.number)
        return tr("Points"), f"{labels.joined(view.school_class.title, lesson)}\n{after}"
    title = (
        tr("{maze}, by {maker}", maze=_maze_title(round), maker=view.maker)
        if view.maker
        else _maze_title(round)
    )
    home = tr("{home} of {total} home", home=len(view.home), total=pupils)
    state = labels.joined(round.label if round.open else tr("Over"), home)
    return tr("Round {number}", number=round.number), f"{title}\n{state}"


def _maze_title(round: Round) -> str:
    return stored_title(round.name) or round.shown_code or round.size or tr("A drawn maze")


def role_text(role: Role) -> str:
    if role is Role.SECOND:
        return tr(
            "This room is being hosted elsewhere, or was not closed there. "
            "Taking it over stops that host."
        )
    if role is Role.REPLACED:
        return tr("Another computer has taken this room over. Nothing is lost.")
    return tr("Opening the room…")


def _names_waiting(count: int, has_class_button: bool) -> str:
    if has_class_button:
        return trn(
            "{count} name is waiting for you, under The class.",
            "{count} names are waiting for you, under The class.",
            count,
        )
    return trn(
        "{count} name is waiting for you, under More, then The class.",
        "{count} names are waiting for you, under More, then The class.",
        count,
    )


def status_line(projector: Projector, has_class_button: bool) -> tuple[str, bool]:
    """The line under the board, and whether it is a warning."""
    hosting, view, server = projector.hosting, projector.view, projector.server
    if hosting.trouble:
        return tr("Trying again: {trouble}", trouble=hosting.trouble), True
    if view.rounds and (server.state is Serving.FAILED or server.is_offline):
        return tr("Browsers cannot join. See How to join, under More."), True
    if count := len(view.unapproved):
        waiting = _names_waiting(count, has_class_button)
        by_address = short_invitation(projector) if view.rounds and server.address else ""
        return labels.joined(waiting, by_address), True
    notes = []
    if skipped := hosting.skipped:
        notes.append(trn("{count} file was skipped", "{count} files were skipped", len(skipped)))
    if not view.teams and any(rank.had_seen for rank in view.ranks[: view.leaders]):
        notes.append(tr("* had seen this maze before"))
    if view.rounds:
        notes.append(short_invitation(projector))
    elif view.present and server.state is Serving.UNREACHED:
        notes.append(nobody_came())
    return labels.joined(*notes), False


def results(box: FRect, view: HostView, points: bool) -> list[Widget]:
    """The leaders in order, and beside them the whole class."""
    if view.teams and not points:
        return [Picture(box, partial(draw_teams, view=view, members=True))]
    table = list(map(total_row, view.totals)) if points else list(map(rank_row, view.ranks))
    table = table[: view.leaders]
    left, right = columns(box, 1, 1.1, gap=2 * GAP)
    return [
        Picture(left, partial(draw_table, entries=table, lines=max(6, len(table)))),
        Picture(right if table else box, partial(draw_gathering, view=view, now=None)),
    ]
