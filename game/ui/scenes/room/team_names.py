"""Each team has a name and a colour, and the name alone is enough to tell it by."""

from game.formats.theme_file import Colour, Theme
from game.language import grouped, tr
from game.room.model.teams import TeamScore
from game.rules.looks import Coat
from game.ui.draw.animals import fur_of

_COATS = Coat.YELLOW, Coat.SKY, Coat.RED, Coat.GREEN, Coat.PURPLE, Coat.ORANGE


def team_name(team: int) -> str:
    names = tr("Suns"), tr("Waves"), tr("Rockets"), tr("Dragons"), tr("Comets"), tr("Tigers")
    return names[team]


def team_points(score: TeamScore) -> str:
    """They are the points that a team of ten would have, so that no fraction is shown."""
    return grouped(round(score.score * 10))


def team_colour(team: int, theme: Theme) -> Colour:
    return fur_of(_COATS[team], theme)
