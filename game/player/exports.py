"""Saving replays and splits for other people and programs."""

from game.formats.export.livesplit import write_lss
from game.formats.text.clean import slug
from game.player.profile import Profile
from game.rules.replay import Replay
from game.store import paths
from game.store.files import write_new
from game.store.records import History
from game.store.replays import share_replay


def export_replay(profile: Profile, replay: Replay) -> None:
    profile.jobs.write(lambda: f"Saved {share_replay(replay)}", profile.notices.append)


def export_splits(profile: Profile, history: History) -> None:
    if best := history.best:
        played = {run.fingerprint for run in history.runs}
        attempts = sum(profile.counts.attempts(profile.player, maze) for maze in played)
        title = best.preset if len(played) > 1 else best.title
        category = f"{title} ({best.category})"
        data = write_lss(category, max(attempts, len(history.runs)), best.splits, history.golds)
        profile.jobs.write(
            lambda: f"Saved {write_new(paths.exports(), slug(title), '.lss', data)}",
            profile.notices.append,
        )
