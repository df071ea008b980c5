"""The rules of movement. Players, ghosts and the verifier all use `Run.advance`."""

from collections.abc import Sequence
from copy import copy

from game.maze.grid import DOWN, LEFT, OPPOSITE, RIGHT, UP, Direction, offsets
from game.maze.maze import Maze
from game.maze.minotaur import chase
from game.maze.pieces import Terrain
from game.rules.events import (
    Bumped,
    Caught,
    Event,
    Finished,
    FoundCheese,
    FoundKey,
    Locked,
    PassedGate,
    Scraped,
    Stepped,
    Teleported,
    TimedOut,
    Waited,
)
from game.rules.inputs import (
    MAX_TICKS,
    PAUSE,
    PRESS,
    RELEASE,
    TICKS_PER_SECOND,
    TURN_TICKS,
    WAIT,
    Input,
    Style,
)

PLAIN_RULES, PIECE_RULES, TURN_RULES = 1, 2, 3
"""Rules 2 add the pieces and rules 3 the turns. Neither changes a maze that has none."""
RULES = TURN_RULES
SLOWEST, FASTEST = 16, 6

_PRESSED = {action: way for way, action in PRESS.items()}
_RELEASED = {action: way for way, action in RELEASE.items()}
_OTHER_AXIS = {UP: LEFT | RIGHT, DOWN: LEFT | RIGHT, LEFT: UP | DOWN, RIGHT: UP | DOWN}
_ONLY_WAY = {int(way): way for way in _OTHER_AXIS}


def rules_for(maze: Maze) -> int:
    return TURN_RULES if maze.by_turns else PIECE_RULES if maze.pieces else PLAIN_RULES


def tick_limit(maze: Maze) -> int:
    """Returns the tick on which a run in this maze is out of time."""
    seconds = maze.level.time_limit
    return seconds * TICKS_PER_SECOND if seconds else MAX_TICKS


class Run:
    """A runner in a maze. `inputs` may grow while it runs, stamped `tick` or later."""

    def __init__(self, maze: Maze, style: Style, inputs: Sequence[Input]) -> None:
        self.maze = maze
        self.style = style
        self.inputs = inputs
        self.tick = 0
        """The next tick to happen, which is also the time so far."""
        self.cell = maze.start
        self.carried = 0
        self.minotaur = maze.minotaur
        self.step: Stepped | None = None
        """The step under way."""
        self.latest_step: Stepped | None = None
        self.pace = SLOWEST
        self.finished = self.caught = False
        self.over = False
        self.limit = tick_limit(maze)
        # These three are sums of directions.
        self.held = 0
        self._pending = 0
        self._last_used = 0
        self._by_latest_press = [UP, RIGHT, DOWN, LEFT]
        self._way_back: Direction | None = None
        self._moving = False
        self._applied = 0
        self._glides = style is Style.GLIDE
        self._by_turns = maze.by_turns
        self._offsets = offsets(maze.width)
        self._terrain = maze.terrain if maze.pieces else None

    def branch(self, inputs: Sequence[Input] | None = None) -> "Run":
        """Makes an independent copy. Any `inputs` replace those that it has yet to apply."""
        other = copy(self)
        other._by_latest_press = list(self._by_latest_press)
        if inputs is not None:
            other.inputs, other._applied = inputs, 0
        return other

    @property
    def next_cell(self) -> int:
        """The cell in which the runner next has a choice."""
        return self.step.landing if self.step else self.cell

    @property
    def next_carried(self) -> int:
        return self.step.carried if self.step else self.carried

    @property
    def next_minotaur(self) -> int | None:
        return self.step.minotaur if self.step else self.minotaur

    @property
    def steps_left(self) -> int:
        """The fewest steps to the finish from the last cell reached, or UNREACHED in a trap."""
        return self.maze.steps_left(self.cell, self.carried, self.minotaur)

    def advance(self, until: int) -> list[Event]:
        """Play every tick before `until`. Idle ticks cost nothing."""
        events: list[Event] = []
        until = min(until, self.limit)
        while self.tick < until and not self.over:
            if self.step is None and self._by_turns:
                self._take_turn(until, events)
            elif self.step is None:
                self._apply_inputs(self.tick)
                self._at_centre(until, events)
            if step := self.step:
                arrival = step.tick + step.ticks
                if arrival <= until:
                    self.tick = arrival
                    self._arrive(step, events)
                else:
                    self.tick = until
        # No input matters before the next centre, but the viewer shows which keys are held.
        if not self._by_turns:
            self._apply_inputs(self.tick - 1)
        if self.tick >= self.limit and not self.over:
            self.over = True
            events.append(TimedOut(self.tick))
        return events

    def _take_turn(self, until: int, events: list[Event]) -> None:
        """Each input is one turn. One that cannot be played spoils the run."""
        if self._next_stamp() > self.tick:
            self.tick = min(until, self._next_stamp())
            return
        (_, action), cell, terrain = self.inputs[self._applied], self.cell, self.maze.terrain
        self._applied += 1
        way = _PRESSED.get(action)
        if action != WAIT and not (way and terrain.ways(cell, self.carried) & way):
            self.over = True
            return
        target = self.maze.beside(cell, way)
        landing, carried = terrain.enter(target, self.carried) if way else (cell, self.carried)
        his = (
            () if self.minotaur is None else chase(terrain, self.minotaur, target, landing, carried)
        )
        if self.minotaur == target:
            landing = target
        facing = way or (self.latest_step.direction if self.latest_step else RIGHT)
        self.step = self.latest_step = (Stepped if way else Waited)(
            self.tick, TURN_TICKS, cell, facing, target, landing, carried, his
        )
        events.append(self.step)

    def _apply_inputs(self, tick: int) -> None:
        inputs = self.inputs
        while self._applied < len(inputs):
            stamp, action = inputs[self._applied]
            if stamp > tick:
                return
            self._applied += 1
            if way := _PRESSED.get(action):
                self.held |= way
                self._pending |= way
                self._last_used &= _OTHER_AXIS[way]
                self._by_latest_press.remove(way)
                self._by_latest_press.insert(0, way)
            elif way := _RELEASED.get(action):
                self.held &= ~way
            elif action == PAUSE:
                self.held = self._pending = 0
                self.pace = SLOWEST
                self._moving = False

    def _at_centre(self, until: int, events: list[Event]) -> None:
        pressed, self._pending = self._pending, 0
        terrain = self._terrain
        sides = terrain.ways(self.cell, self.carried) if terrain else self.maze.cells[self.cell]
        if self._glides:
            live = [way for way in self._by_latest_press if pressed & way]
            way = self._glide(live, sides)
        else:
            live = self._live_keys(self.held | pressed)
            way = self._steer(live, sides, events)
        if way:
            self._begin_step(way, events)
            return
        if live and (pressed or self._moving):
            events.append(Bumped(self.cell, live[0]))
        if terrain and (pressed or self._moving):
            events += self._doors_met(terrain, live)
        # A tap may have masked a held key on this tick. Otherwise nothing changes before an input.
        self._stand(1 if pressed else min(until, self._next_stamp()) - self.tick)

    def _doors_met(self, terrain: Terrain, live: list[Direction]) -> list[Locked]:
        """Finds the locked doors in the way. A glide has no key pressed, so any way counts."""
        sides = self.maze.cells[self.cell]
        ways = live or (list(self._offsets) if self._glides else [])
        doors = (self.cell + self._offsets[way] for way in ways if sides & way)
        wanted = ((door, terrain.wanted_key(door, self.carried)) for door in doors)
        return [Locked(door, key) for door, key in wanted if key is not None]

    def _live_keys(self, keys: int) -> list[Direction]:
        """Picks the keys that steer: at most one of each axis, the latest-pressed first."""
        live = []
        for way in self._by_latest_press:
            if keys & way:
                live.append(way)
                if not (keys := keys & _OTHER_AXIS[way]):
                    break
        return live

    def _steer(self, live: list[Direction], sides: int, events: list[Event]) -> Direction | None:
        choice = None
        for way in live:
            if sides & way and (choice is None or choice is self._way_back):
                choice = way
        if choice is None:
            return None
        if choice is self._way_back and self.cell + self._offsets[choice] not in self.maze.pads:
            self.pace = SLOWEST
        for way in live:
            if way is not choice and not self._last_used & way:
                self.pace = min(SLOWEST, self.pace + 1)
                events.append(Scraped(self.cell, way))
        self._last_used = self._last_used & _OTHER_AXIS[choice] | choice
        return choice

    def _glide(self, pressed: list[Direction], sides: int) -> Direction | None:
        for way in pressed:
            if sides & way:
                return way
        if self._moving and self._way_back:
            return _ONLY_WAY.get(sides & ~self._way_back)
        return None

    def _begin_step(self, way: Direction, events: list[Event]) -> None:
        target = self.cell + self._offsets[way]
        if self._terrain:
            landing, carried = self._terrain.enter(target, self.carried)
        else:
            landing, carried = self.maze.pads.get(target, target), 0
        self.step = self.latest_step = Stepped(
            self.tick, self.pace, self.cell, way, target, landing, carried
        )
        events.append(self.step)
        self._way_back = OPPOSITE[way]
        self._moving = True
        if not self._glides and self.pace > FASTEST:
            self.pace -= 1

    def _stand(self, ticks: int) -> None:
        self.tick += ticks
        self._moving = False
        self.pace = min(SLOWEST, self.pace + ticks)
        if self.pace == SLOWEST:
            self._way_back = None

    def _next_stamp(self) -> int:
        return self.inputs[self._applied][0] if self._applied < len(self.inputs) else self.limit

    def _arrive(self, step: Stepped, events: list[Event]) -> None:
        self.step = None
        self.cell, self.minotaur = step.landing, step.minotaur
        self.caught = self.over = step.landing == step.minotaur
        if step.landing != step.target:
            self._way_back = None
            events.append(Teleported(step.target, step.landing))
        elif self._terrain and not self._terrain.is_finish(self.cell, self.carried):
            self._meet_pieces(self._terrain, step, events)
        elif self.cell in self.maze.exits and not self.caught:
            self.finished = self.over = True
            events.append(Finished(self.tick))
        if self.caught:
            events.append(Caught(self.cell))

    def _meet_pieces(self, terrain: Terrain, step: Stepped, events: list[Event]) -> None:
        if found := step.carried ^ self.carried:
            # Turning round at a pick-up costs no pace, or the perfect time would not hold.
            self.carried, self._way_back = step.carried, None
            if found & terrain.all_keys:
                events.append(FoundKey(self.cell, found.bit_length() - 1))
            else:
                events.append(
                    FoundCheese(self.cell, (terrain.all_cheese & ~self.carried).bit_count())
                )
        elif self.cell in terrain.gates and step.origin != self.cell:
            events.append(PassedGate(self.cell))
