"""A room's results as a spreadsheet."""

from datetime import date
from pathlib import Path

from game.formats.spreadsheets import write_csv
from game.formats.text.clean import name_key
from game.room.host import HostView
from game.room.standings import had_seen
from game.store import paths
from game.store.files import write_new


def save_results(view: HostView) -> Path:
    """To this computer, where pupils cannot change it."""
    return write_new(paths.exports(), f"results-{date.today()}", ".csv", results_csv(view))


def results_csv(view: HostView) -> bytes:
    """A row for each place in each round."""
    points = {name_key(total.player): total.points for total in view.totals}
    rows: list[tuple[object, ...]] = [
        ("round", "kind", "maze", "rank", "player", "seconds", "ticks", "points", "total", "seen")
    ]
    for round, standings in zip(view.room.rounds, view.rounds, strict=True):
        for one in standings:
            run = one.result
            where = round.number, round.kind.value, run.maze, one.rank, run.player
            score = run.ticks / 100, run.ticks, one.points, points[run.player_key]
            rows.append((*where, *score, "yes" if had_seen(one, round) else ""))
    return write_csv(rows)
