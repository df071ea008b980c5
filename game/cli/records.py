"""`mazerun records`: each player's best runs on this computer."""

from argparse import Namespace

from game.cli.output import complain, print_rows
from game.rules.medals import medal_for
from game.rules.time_text import show_score
from game.store.progress.records import Records
from game.store.progress.runs import Record, load_records

_COLUMNS = ("player", "maze", "category", "time", "ticks", "medal", "date", "replay")


def run(args: Namespace) -> int:
    records, problems = load_records()
    for problem in problems:
        complain(problem)
    print_rows([_row(best) for best in Records(records).bests()], _COLUMNS, args.format)
    return 0


def _row(record: Record) -> dict[str, object]:
    return {
        "player": record.player,
        "maze": record.preset or record.title,
        "fingerprint": record.fingerprint,
        "category": record.category.value,
        "style": record.style.value,
        "time": show_score(record.ticks, record.by_turns),
        "ticks": record.ticks,
        **({"turns": True} if record.by_turns else {}),
        "medal": medal_for(record.ticks, record.perfect).name.lower(),
        "date": record.date[:10],
        "replay": str(record.path),
    }
