"""The editor's buttons: an icon each, and a tip."""

from dataclasses import dataclass

from pygame import FRect

from game.language import tr
from game.maze.editing.strokes import TOOLS, AnyTool, Tool
from game.maze.piece_kinds import Part
from game.rules.looks import USUAL_LOOK
from game.ui.draw import sprites
from game.ui.draw.animals import portrait
from game.ui.draw.canvas import SMALL, Canvas
from game.ui.draw.pen import mix
from game.ui.maze_view.ground.props import Prop, Thing
from game.ui.toolkit.widgets import Tile

_ICONS = {Tool.WALL: "pencil", Tool.ERASER: "eraser", Tool.SHAPE: "blob"}


@dataclass
class Tipped(Tile):
    """The editor shows this button's text as a tip while it has the focus."""


def tip_for(tool: AnyTool) -> str:
    if isinstance(tool, Part):
        return tool.tip()
    return {
        Tool.WALL: tr("Wall: drag from dot to dot."),
        Tool.ERASER: tr("Eraser: rub out walls, or click a thing to remove it."),
        Tool.START: tr("Start: click where the runner begins."),
        Tool.EXIT: tr("Exit: click to move the flag. With Shift, add another."),
        Tool.PADS: tr("Teleport: click two cells, or drag between them."),
        Tool.SHAPE: tr("Shape: paint one, and a maze is carved in it. Start inside to rub out."),
    }[tool]


def key_for(tool: AnyTool) -> str:
    return dict(zip(TOOLS, "1234567890B", strict=True))[tool]


def draw_tool(tool: AnyTool, chosen: bool, canvas: Canvas, box: FRect) -> None:
    theme, size = canvas.theme, canvas.px(box.height * 0.85)
    if chosen:
        canvas.panel(box, theme.accent)
    centre, ink = (box.centerx + 5, box.centery), theme.on_accent if chosen else theme.text
    if isinstance(tool, Part):
        canvas.sprite(Prop(tool, tool.shown).picture(size, theme), centre)
    elif tool in _ICONS:
        canvas.icon(_ICONS[tool], centre, box.height * 0.6, ink)
    elif tool is Tool.START:
        canvas.sprite(portrait(size, USUAL_LOOK, theme, 0), centre)
    elif tool is Tool.EXIT:
        flag = sprites.flag(round(size * 1.7), theme.thread)
        canvas.sprite(flag, (centre[0] - 9, centre[1] + 14))
    else:
        canvas.sprite(Prop(Thing.PAD).picture(size, theme), centre)
    corner = FRect(box.left + 5, box.top, 12, 20)
    canvas.text(key_for(tool), corner, SMALL - 2, theme.on_accent if chosen else theme.muted)


def draw_command(icon: str, usable: bool, canvas: Canvas, box: FRect) -> None:
    theme = canvas.theme
    canvas.icon(icon, box.center, 24, theme.text if usable else mix(theme.muted, theme.panel, 0.6))
