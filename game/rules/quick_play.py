"""Quick play's stages: they start small, and grow and gain extras."""

from game.maze.level import Level
from game.rules.origin import Origin, OriginKind


def stage_origin(stage: int) -> Origin:
    return Origin(OriginKind.QUICK_PLAY, str(stage))


def stage_level(stage: int) -> Level:
    width = min(4 + 2 * stage, 100)
    return Level(
        name=f"Quick play {stage}",
        width=width,
        height=width * 3 // 5 + 1,
        remove_walls=width // 4 if stage >= 4 and stage % 2 == 0 else 0,
        teleports=min(stage // 3, 8),
        # One new thing at a time: a key at stage 5, cheese at 7, and gates at 8.
        keys=min(1 + stage // 12, 3) if stage >= 5 and stage % 4 == 1 else 0,
        cheese=min(2 + stage // 5, 5) if stage >= 7 and stage % 4 == 3 else 0,
        gates=width // 8 if stage >= 8 and stage % 2 == 0 else 0,
    )
