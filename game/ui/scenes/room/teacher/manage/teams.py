"""The teacher sees the teams that the game has dealt, and moves pupils between them."""

from functools import partial

from pygame import FRect

from game.language import tr
from game.room.model.teams import FEWEST_TEAMS, MOST_TEAMS, deal
from game.room.teacher.view import HostView
from game.ui.draw.canvas import BODY, GAP, Canvas
from game.ui.draw.pen import ink_on
from game.ui.scenes.room.teacher.projector import Projector, TeacherPage
from game.ui.scenes.room.team_names import team_colour, team_name
from game.ui.toolkit.widgets import (
    Button,
    Label,
    Picture,
    Widget,
    chooser,
    columns,
    rows,
    step_through,
    strip,
)

_ROWS = 12


class Teams:
    """The teams of the next round begin as those of the last one that had any."""

    def __init__(self, view: HostView) -> None:
        self.count = next((one.teams for one in reversed(view.rounds) if one.teams), 4)
        self.chosen = dict(view.team_of)

    def dealt(self, view: HostView) -> dict[str, int]:
        points = {id: total.points for id, total in view.totals_by_pupil.items()}
        pupils = [one.id for one in view.present if one.is_shown]
        chosen = {id: team for id, team in self.chosen.items() if id in pupils}
        return deal(sorted(pupils, key=lambda id: (-points.get(id, 0), id)), self.count, chosen)


class TeamsScene(TeacherPage):
    def __init__(self, projector: Projector, teams: Teams) -> None:
        super().__init__(projector)
        self._teams = teams

    @property
    def heading(self) -> str:
        return tr("Teams")

    def _step_count(self, by: int) -> None:
        counts = range(FEWEST_TEAMS, MOST_TEAMS + 1)
        self._teams.count, self._teams.chosen = step_through(counts, self._teams.count, by), {}

    def _move(self, pupil_id: str) -> None:
        teams = self._teams
        teams.chosen = teams.dealt(self._projector.view)
        teams.chosen[pupil_id] = (teams.chosen[pupil_id] + 1) % teams.count

    def body(self, box: FRect) -> list[Widget]:
        view, teams = self._projector.view, self._teams
        count, about = columns(strip(box, 0, 44), 1, 1.6, gap=24)
        widgets: list[Widget] = [
            chooser(count, tr("Teams"), str(teams.count), self._step_count),
            Label(about, tr("Pick a pupil to move them to the next team."), BODY, self.theme.muted),
        ]
        dealt = teams.dealt(view)
        members = [
            [one for one in view.present if dealt.get(one.id) == at] for at in range(teams.count)
        ]
        shown = self.window_on(max(map(len, members)), _ROWS)
        for team, column in enumerate(columns(strip(box, 56, 440), *[1] * teams.count, gap=8)):
            head, *places = rows(column, _ROWS + 1, 30.5, 3.5)
            widgets.append(Picture(head, partial(draw_team_name, team)))
            for pupil, place in zip(members[team][shown.start : shown.stop], places, strict=False):
                widgets.append(
                    Button(place, pupil.name, partial(self._move, pupil.id), size=BODY - 2)
                )
        return widgets


def draw_team_name(team: int, canvas: Canvas, box: FRect) -> None:
    canvas.panel(box, colour := team_colour(team, canvas.theme))
    canvas.text(team_name(team), box.inflate(-GAP, 0), BODY, ink_on(colour), "centre", bold=True)
