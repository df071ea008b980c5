"""The projector shows teams, or the class's goal, as bars that finishes fill."""

from pygame import FRect

from game.language import tr
from game.room.model.teams import Goal
from game.room.teacher.view import HostView
from game.rules.medals import Medal
from game.ui.draw import sprites
from game.ui.draw.canvas import BODY, GAP, HEADING, HUGE, LARGE, Canvas
from game.ui.scenes.common import labels
from game.ui.scenes.room.team_names import team_colour, team_name, team_points
from game.ui.toolkit.widgets import draw_bar, rows, strip

GOAL_HEIGHT = 150


def draw_goal(canvas: Canvas, box: FRect, goal: Goal) -> None:
    met = goal.done >= goal.target
    count = tr("{done} of {total} finishes", done=goal.done, total=goal.target)
    words = tr("Goal reached, together!") if met else count
    canvas.text(
        words,
        strip(box, 0, 70),
        HUGE - 8,
        canvas.theme.accent if met else None,
        "centre",
        bold=True,
    )
    bar = strip(box, 78, 52)
    bar.width -= 76
    if goal.done:
        draw_bar(canvas, bar, min(1, goal.done / goal.target))
    else:
        canvas.panel(bar, canvas.theme.button)
    prize = sprites.medal(canvas.px(68), Medal.MASTER) if met else sprites.exit_floor(canvas.px(68))
    canvas.sprite(prize, (box.right - 34, bar.centery))


def draw_teams(canvas: Canvas, box: FRect, view: HostView, members: bool = False) -> None:
    """With `members`, the leading teams' names stand under them, in an order that says nothing."""
    height = min(box.height / len(view.teams), 150 if members else 100)
    most = max(1.0, *(one.score for one in view.teams))
    for score, row in zip(view.teams, rows(box, len(view.teams), height - 6, 6), strict=True):
        canvas.panel(row)
        inside = row.inflate(-2 * GAP, -GAP / 2)
        head = strip(inside, 0, min(44, inside.height * (0.45 if members else 0.6)))
        size = min(HEADING if members else LARGE, head.height * 0.8)
        canvas.text(team_points(score), head, size, align="right", bold=True)
        canvas.text(team_name(score.team), head.inflate(-70, 0).move(-35, 0), size, bold=True)
        bar = strip(inside, head.height, min(18, inside.height * 0.2))
        canvas.panel(bar, canvas.theme.button, 4)
        bar.width *= score.score / most
        canvas.panel(bar, team_colour(score.team, canvas.theme), 4)
        # Naming the members of a small team that trails would say who came last.
        if members and score.score > view.teams[-1].score and score.rank <= len(view.teams) / 2:
            names = (one.name for one in view.present if view.team_of.get(one.id) == score.team)
            rest = strip(inside, head.height + bar.height, inside.height - head.height - bar.height)
            canvas.paragraph(labels.joined(*names), rest, BODY - 2, canvas.theme.muted)
