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
    )
