"""The projector's words and tables. None of them says who came last, or who used a hint."""

from functools import partial
from pathlib import Path

from pygame import FRect

from game.formats.theme_file import Theme
from game.language import grouped, tr, trn
from game.room.facts import Round
from game.room.host_view import HostView, Role
from game.room.hosting import Hosting
from game.room.launchers import WINDOWS_LAUNCHER
from game.room.markbook import class_title
from game.store.shipped_words import stored_title
from game.ui.draw.canvas import BODY, GAP, HEADING, LARGE
from game.ui.scenes.common import labels
from game.ui.scenes.room.gathering import draw_gathering
from game.ui.scenes.room.tables import draw_table, rank_row, total_row
from game.ui.toolkit.widgets import Label, Picture, Widget, columns, strip


def headings(view: HostView, points: bool) -> tuple[str, str]:
    if view.role is not Role.HOSTING:
        return "", ""
    round, pupils = view.lesson.latest, len(view.shown_players)
    lesson = tr("Lesson {number}", number=view.lesson.number)
    if not round:
        joined = trn("{count} pupil is here", "{count} pupils are here", pupils)
        return class_title(view.school_class), f"{lesson}\n{joined}"
    if points:
        after = tr("After round {number}", number=round.number)
        return tr("Points"), f"{labels.joined(class_title(view.school_class), lesson)}\n{after}"
    home = tr("{home} of {total} home", home=len(view.home), total=pupils)
    state = labels.joined(round.kind.label if round.open else tr("Over"), home)
    return tr("Round {number}", number=round.number), f"{_maze_title(round)}\n{state}"


def _maze_title(round: Round) -> str:
    """The code of a first-sight round stays off the projector until the round is over."""
    code = "" if round.open and round.one_try else round.code
    return stored_title(round.name) or code or round.size or tr("A drawn maze")


def role_text(role: Role) -> str:
    if role is Role.SECOND:
        return tr("This room is being hosted on another computer. Taking it over stops that one.")
    if role is Role.REPLACED:
        return tr("Another computer has taken this room over. Nothing is lost.")
    return tr("Opening the room…")


def status_line(hosting: Hosting) -> tuple[str, bool]:
    """The line under the board, and whether it is a warning."""
    view = hosting.view
    if hosting.trouble:
        return tr("Trying again: {trouble}", trouble=hosting.trouble), True
    if view.roster.note and not view.lesson.open_round:
        return view.roster.note, True
    notes = []
    if view.read[0] < view.read[1]:
        notes.append(_reading(view))
    if view.skipped:
        notes.append(
            trn("{count} file was skipped", "{count} files were skipped", len(view.skipped))
        )
    if any(rank.had_seen for rank in view.ranks[: view.leaders]):
        notes.append(tr("* had seen this maze before"))
    join = tr("Join: {folder}", folder=hosting.host.folder) if view.lesson.rounds else ""
    return labels.joined(*notes) or join, False


def _reading(view: HostView) -> str:
    done, total = map(grouped, view.read)
    return tr("Reading the runs: {done} of {total}", done=done, total=total)


def invitation(box: FRect, folder: Path, theme: Theme) -> list[Widget]:
    how = tr(
        "To join, open this folder and double-click “{launcher}”",
        launcher=Path(WINDOWS_LAUNCHER).stem,
    )
    inside = box.inflate(-2 * GAP, -GAP)
    long = len(str(folder)) > 48
    return [
        Picture(box),
        Label(strip(inside, 0, 34), how, LARGE, align="centre"),
        Label(
            strip(inside, 36, 56),
            str(folder),
            BODY + 2 if long else HEADING,
            theme.accent,
            "centre",
            bold=True,
        ),
    ]


def results(box: FRect, view: HostView, points: bool, theme: Theme) -> list[Widget]:
    """The leaders in order, and beside them the whole class."""
    if (view.totals if points else view.standings) is None:
        return [Label(box, _reading(view), HEADING, theme.muted, "centre")]
    table = list(map(total_row, view.totals or ())) if points else list(map(rank_row, view.ranks))
    table = table[: view.leaders]
    left, right = columns(box, 1, 1.1, gap=2 * GAP)
    return [
        Picture(left, partial(draw_table, entries=table, lines=max(6, len(table)))),
        Picture(right if table else box, partial(draw_gathering, view=view, now=None)),
    ]
