"""The editor's main screen."""

from functools import partial

import pygame
from pygame import FRect, Vector2

from game.errors import LevelError, Problem
from game.formats.level.codes import fresh_seed
from game.formats.theme_file import Theme
from game.language import tr
from game.maze.editing import things, walls
from game.maze.editing.strokes import TOOLS, AnyTool
from game.maze.editing.survey import survey
from game.maze.grid import show
from game.maze.piece_kinds import MINOTAUR
from game.player.draft import Draft
from game.ui.app import App
from game.ui.devices.controls import DIRECTION, Action
from game.ui.devices.keyboard import command_letter, is_chord, plain_letter
from game.ui.draw.canvas import BODY, GAP, SMALL, Canvas
from game.ui.scenes.common import labels
from game.ui.scenes.common.loading import wait_for
from game.ui.scenes.editor import saving, tools
from game.ui.scenes.editor.board import Board
from game.ui.scenes.editor.details import DetailsScene
from game.ui.scenes.editor.draft_scene import DraftScene
from game.ui.scenes.editor.hand import Hand
from game.ui.scenes.editor.outside_changes import OutsideChanges
from game.ui.scenes.editor.surveyor import Surveyor
from game.ui.scenes.editor.tools import Tipped
from game.ui.scenes.editor.trial import try_out
from game.ui.toolkit.widgets import (
    Button,
    Click,
    Picture,
    Tile,
    Widget,
    columns,
    cut_left,
    grid,
    rows,
    strip,
)

_TOP, _SIDE, _BOTTOM = 56, 72, 54


class EditorScene(DraftScene):
    notices_at = _TOP + 4

    def __init__(self, app: App, draft: Draft, board: Board) -> None:
        super().__init__(app)
        self.draft, self.board = draft, board
        self.surveyor = Surveyor(app, draft.level, board.survey, self._surveyed)
        self.hand = Hand(draft, self.surveyor)
        self._outside_changes = OutsideChanges(app, draft, self.go)
        self._panning = self._shifted = False

    def _surveyed(self) -> None:
        self.board.survey, self.dirty = self.surveyor.survey, True

    @property
    def theme(self) -> Theme:
        """An author has to see the level in its own theme, whatever their setting."""
        return self.app.themes.get(self.draft.level.theme or "") or self.app.theme()

    @property
    def busy(self) -> bool:
        return self.hand.down

    def enter(self) -> None:
        self._outside_changes.start()
        self._follow()

    def leave(self) -> None:
        self.interrupt()
        # Its release will go to another screen.
        self._shifted = False
        self.surveyor.stop()
        self._outside_changes.stop()
        self.app.progress.see(self.surveyor.survey.maze, lit=True)

    def interrupt(self) -> None:
        self._panning = False
        self._lift()

    def _lift(self) -> None:
        if self.hand.down:
            self.hand.lift()
            self.refresh()

    def back(self) -> None:
        self._lift()
        saving.ask_to_leave(self)

    def go(self, step: Click) -> None:
        """End any stroke, do something to the draft, and show the result."""
        self._lift()
        try:
            step()
        except LevelError as error:
            self.app.tell(error.brief)
        self._follow()

    def _follow(self) -> None:
        self.hand.take(self.hand.tool)
        self.surveyor.follow(self.draft.level)
        self.refresh()

    def _roll(self) -> None:
        self.begin_afresh(partial(walls.carved, seed=fresh_seed()))

    def _take(self, tool: AnyTool) -> None:
        self.hand.take(tool)
        self.focus = 0
        self.refresh()

    def _test(self, from_pointer: bool = False) -> None:
        self._lift()
        try_out(self.app, self.draft.level, self.hand.cell if from_pointer else None)

    def _suggest_lair(self) -> None:
        self._lift()
        level = self.draft.level
        wait_for(
            self.app,
            tr("Looking for the route…"),
            lambda report: things.with_best_lair(level, survey(level, report).maze),
            lambda best: self.change(lambda _: best),
        )

    def _commands(self) -> list[tuple[str, str, Click, bool]]:
        draft, new = self.draft, self.app.controls.key_name(Action.NEW)
        commands: list[tuple[str, str, Click, bool]] = [
            ("undo", tr("Undo (Ctrl+Z)"), partial(self.go, draft.undo), draft.can_undo),
            ("redo", tr("Redo (Ctrl+Y)"), partial(self.go, draft.redo), draft.can_redo),
            ("dice", tr("Carve new walls ({key})", key=new), self._roll, True),
            ("bin", tr("Clear everything"), partial(self.begin_afresh, walls.cleared), True),
            ("sliders", tr("Name, size, theme and more"), self._details, True),
            ("print", tr("Print (Ctrl+P)"), partial(saving.print_draft, self), True),
            ("save", tr("Save (Ctrl+S)"), partial(saving.save, self), draft.can_save),
        ]
        if self.app.classroom.joined:
            commands.append(("send", tr("Send to the class"), partial(saving.send, self), True))
        return commands

    def _file_commands(self) -> list[tuple[str, str, Click, bool]]:
        """These commands join the bar once there is a saved level that another could replace."""
        if not self.draft.original.in_place:
            return []
        return [
            ("new", tr("New maze (Ctrl+N)"), partial(saving.begin_new, self), True),
            ("copy", tr("Save as (Ctrl+Shift+S)"), partial(saving.save_as, self), True),
        ]

    def _minotaur_commands(self) -> list[tuple[str, str, Click, bool]]:
        if self.hand.tool is not MINOTAUR:
            return []
        return [("star", tr("Put the Minotaur on his best cell (B)"), self._suggest_lair, True)]

    def _details(self) -> None:
        self.app.push(DetailsScene(self))

    def layout(self, area: FRect) -> list[Widget]:
        bar, late = (
            strip(area, 8, _TOP - 14).inflate(-16, 0),
            self._minotaur_commands() + self._file_commands(),
        )
        commands = late + self._commands()
        side = FRect(8, _TOP, _SIDE - 16, area.height - _TOP - _BOTTOM)
        board = FRect(_SIDE, _TOP, area.width - _SIDE - 8, side.height)
        name, icons, play, back = columns(
            bar, bar.width - 304 - 48 * len(commands), 48 * len(commands), 150, 130, gap=8
        )
        title = self.draft.level.name + (" •" if self.draft.unsaved else "")
        buttons = [
            Tipped(place, tip, click, partial(tools.draw_command, icon, usable))
            for (icon, tip, click, usable), place in zip(
                commands, columns(icons, *[1] * len(commands), gap=6), strict=True
            )
        ]
        return [
            _BoardButton(board, "", lambda: None, self._draw_board),
            *(
                Tipped(
                    place,
                    tools.tip_for(tool),
                    partial(self._take, tool),
                    partial(tools.draw_tool, tool, tool is self.hand.tool),
                )
                for tool, place in zip(TOOLS, grid(side, 1, len(TOOLS), 5), strict=True)
            ),
            Button(name, title, self._details),
            *buttons[len(late) :],
            Button(play, tr("Try it"), self._test, icon="play", key="T"),
            self.button(back, tr("Back"), self.back, Action.BACK),
            # These come last, so that the focus stays on Save when they appear.
            *buttons[: len(late)],
            Picture(strip(area, -_BOTTOM, _BOTTOM).inflate(-24, -6), self._draw_status),
        ]

    def _frame(self) -> None:
        canvas = self.canvas
        self.board.frame(canvas.pixels(self.buttons[0].box), canvas.scale)

    @property
    def _on_board(self) -> bool:
        return not self.focus

    def _problems(self) -> list[Problem]:
        return [self.hand.refusal] if self.hand.refusal else list(self.board.survey.problems)

    def _draw_board(self, canvas: Canvas, _: FRect) -> None:
        self._frame()
        self.board.draw(canvas)
        canvas.surface.set_clip(self.board.viewpoint.view)
        for problem in self._problems():
            if problem.cell:
                self.board.ring(canvas, problem.cell, canvas.theme.warning)
        if self.hand.first_pad:
            self.board.ring(canvas, self.hand.first_pad, canvas.theme.route)
        if self._on_board:
            self.board.draw_pointer(canvas, self.hand.tool, self.hand.spot)
        canvas.surface.set_clip(None)

    def verdict(self) -> tuple[str, bool]:
        """Returns what is known of the route, and whether that is good news."""
        if problems := self._problems():
            message = problems[0].message
            return message[:1].upper() + message[1:], False
        if not self.surveyor.proved:
            return tr("Looking for the route…"), True
        return labels.route_facts(self.board.survey.maze), True

    def _draw_status(self, canvas: Canvas, box: FRect) -> None:
        theme, (upper, lower) = canvas.theme, rows(box, 2, box.height / 2, 0)
        text, good = self.verdict()
        canvas.icon(
            "tick" if good else "warning",
            (upper.left + 9, upper.centery),
            17,
            theme.accent if good else theme.warning,
        )
        canvas.text(
            text, cut_left(upper, 26), BODY - 2, theme.text if good else theme.warning, bold=True
        )
        cell = show(self.hand.cell) if self.hand.cell and self._on_board else ""
        found = self.board.survey
        facts = labels.route_facts(found.maze) if found.route and not good else ""
        lower.width -= canvas.text(labels.joined(facts, cell), lower, SMALL, align="right") + GAP
        canvas.text(self._tip(), lower, SMALL + 1, theme.muted)

    def _tip(self) -> str:
        focused = self.focused
        if isinstance(focused, Tipped):
            return focused.text
        if focused and focused.click == self._test:
            return tr("T plays from the start, and Shift+T from the pointer.")
        return tools.tip_for(self.hand.tool)

    def update(self, now: float) -> None:
        self.hand.catch_up()

    def scroll(self, steps: int) -> None:
        self._frame()
        self.board.zoom(steps, self.hand.spot)

    def act(self, action: Action) -> None:
        self.dirty = True
        if action in (Action.ZOOM_IN, Action.ZOOM_OUT):
            self.scroll(1 if action is Action.ZOOM_IN else -1)
        elif action is Action.NEW:
            self._roll()
        elif self._on_board and action in DIRECTION:
            self.hand.step(DIRECTION[action])
            self._frame()
            self.board.show(self.hand.spot)
        elif self._on_board and action is Action.CONFIRM:
            self.hand.press(self._shifted)
        else:
            self._lift()
            super().act(action)

    def release(self, action: Action) -> None:
        if action is Action.CONFIRM:
            self._lift()

    def event(self, event: pygame.Event) -> bool:
        if event.type in (pygame.KEYDOWN, pygame.KEYUP):
            self._shifted = bool(event.mod & pygame.KMOD_SHIFT)
            return event.type == pygame.KEYDOWN and self._shortcut(event)
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self._frame()
            if self.hand.down or self._panning or self.board.viewpoint.view.collidepoint(event.pos):
                self._mouse(event)
                return True
        return super().event(event)

    def _shortcut(self, event: pygame.Event) -> bool:
        undo, redo = (partial(self.go, step) for step in (self.draft.undo, self.draft.redo))
        commands: dict[str, Click] = {
            "z": redo if self._shifted else undo,
            "y": redo,
            "s": partial(saving.save_as if self._shifted else saving.save, self),
            "n": partial(saving.begin_new, self),
            "p": partial(saving.print_draft, self),
        }
        if (letter := command_letter(event)) in commands:
            self._lift()
            commands[letter]()
        elif plain_letter(event) == "t":
            self._test(self._shifted)
        elif plain_letter(event) == "b" and self.hand.tool is MINOTAUR:
            self._suggest_lair()
        elif plain_letter(event) == "b":
            self._take(MINOTAUR)
        elif pygame.KSCAN_1 <= event.scancode <= pygame.KSCAN_0 and not is_chord(event):
            self._take(TOOLS[event.scancode - pygame.KSCAN_1])
        else:
            return False
        return True

    def _mouse(self, event: pygame.Event) -> None:
        self.focus, self.dirty = 0, True
        if self._panning:
            self.board.viewpoint.pan(
                Vector2(event.pos) - self.board.viewpoint.to_screen(self.hand.spot)
            )
        self.hand.move(self.board.viewpoint.spot_at(event.pos))
        if event.type == pygame.MOUSEBUTTONUP:
            self.interrupt()
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self.hand.press(self._shifted)
        elif event.type == pygame.MOUSEBUTTONDOWN:
            self._panning = event.button in (pygame.BUTTON_MIDDLE, pygame.BUTTON_RIGHT)


class _BoardButton(Tile):
    """The board can have the focus like a button, but has no plate of its own."""

    def draw(self, canvas: Canvas, focused: bool) -> None:
        self.paint(canvas, self.box)
