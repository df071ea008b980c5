"""`mazerun verify`: whether replays prove their times."""

import json
from argparse import Namespace
from functools import lru_cache
from pathlib import Path

from game.cli.output import print_line
from game.formats.level.codes import title_of
from game.formats.text.clean import printable
from game.maze.generate.build import build
from game.rules.inputs import Category
from game.rules.pack_replay import pack_fingerprint
from game.rules.time_text import show_score
from game.rules.verify import Verdict
from game.store.progress.replays import verify_file


def run(args: Namespace) -> int:
    status, builder = 0, lru_cache(maxsize=8)(build)
    for name in args.files:
        verdict = verify_file(Path(name), builder)
        print_line(_as_json(name, verdict) if args.format == "json" else _in_words(name, verdict))
        status |= not verdict.valid
    return status


def _as_json(name: str, verdict: Verdict) -> str:
    fields: dict[str, object] = {"file": name, "valid": verdict.valid, "verdict": verdict.outcome}
    if (proof := verdict.proof or verdict.pack_proof) and proof[0].by_turns:
        fields["turns"] = True
    if verdict.pack_proof:
        run, mazes = verdict.pack_proof
        fields |= {
            "maze": run.pack,
            "fingerprint": pack_fingerprint(mazes),
            "category": Category.SET_SEED,
        }
        shown_of_pack = ("ticks", "player", "style", "assisted", "pack", "splits")
        return json.dumps(fields | {key: getattr(run, key) for key in shown_of_pack})
    if not verdict.proof:
        return json.dumps(fields | {"error": verdict.error})
    replay, maze = verdict.proof
    fields |= {"maze": title_of(maze.level), "fingerprint": maze.fingerprint}
    shown = ("ticks", "player", "category", "style", "assisted")
    return json.dumps(fields | {key: getattr(replay, key) for key in shown})


def _in_words(name: str, verdict: Verdict) -> str:
    if verdict.pack_proof:
        run = verdict.pack_proof[0]
        who, how = f" by {run.player}" if run.player else "", ", assisted" if run.assisted else ""
        score = show_score(run.ticks, run.by_turns)
        what = f"{score}{who} on {run.pack} (pack run of {len(run.runs)}{how})"
        return printable(f"{name}: valid: {what}", 2000)
    if not verdict.proof:
        return printable(f"{name}: {verdict.error}", 2000)
    replay, maze = verdict.proof
    who = f" by {replay.player}" if replay.player else ""
    style = "by turns" if replay.by_turns else replay.style
    how = f"{replay.category}, {style}" + ", assisted" * replay.assisted
    what = f"{show_score(replay.ticks, replay.by_turns)}{who} on {title_of(maze.level)} ({how})"
    return printable(f"{name}: valid: {what}", 2000)
