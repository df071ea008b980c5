"""The pieces of docs/rules.md and docs/generator.md, plainly, sharing no code with the game."""

from collections import deque

from tests.maze.plain import shuffle

BACK = {1: 4, 2: 8, 4: 1, 8: 2}


class Board:
    """A state is a cell and the set of cells whose key or cheese has been picked up."""

    def __init__(self, maze):
        self.cells, self.start, self.exits = list(maze.cells), maze.start, maze.exits
        self.pads, self.seed = maze.pads, maze.level.seed
        self.step = {1: -maze.width, 2: 1, 4: maze.width, 8: -1}
        self.keys, self.cheese = list(maze.pieces.keys), list(maze.pieces.cheese)
        self.gates = dict(maze.pieces.gates)
        self.walled = None

    def sides(self, cell):
        return [(way, cell + step) for way, step in self.step.items() if self.cells[cell] & way]

    def done(self, state):
        return state[0] in self.exits and state[1] >= set(self.cheese)

    def moves(self, state):
        """The cell that is stepped onto, and the state after it."""
        cell, held = state
        for way, target in [] if self.done(state) else self.sides(cell):
            locked = any(target in doors and key not in held for key, *doors in self.keys)
            against = self.gates.get(cell, way) != way or self.gates.get(target) == BACK[way]
            if not (locked or against or target == self.walled):
                found = {target} & {*self.cheese, *(lock[0] for lock in self.keys)}
                yield target, (self.pads.get(target, target), held | found)

    def paths(self):
        """For each state that can be reached, the first of its shortest ways."""
        first = self.start, frozenset()
        found, todo = {first: []}, deque([first])
        while todo:
            here = todo.popleft()
            for _, state in self.moves(here):
                if state not in found:
                    found[state] = [*found[here], here[0]]
                    todo.append(state)
        return found

    def route(self):
        return next((path for state, path in self.paths().items() if self.done(state)), None)

    def traps(self):
        ahead = {one: {state for _, state in self.moves(one)} for one in self.paths()}
        lost = {state for state in ahead if not self.done(state)}
        while saved := {state for state in lost if ahead[state] - lost}:
            lost -= saved
        return lost

    def reached(self):
        return {self.start} | {cell for one in self.paths() for cell, _ in self.moves(one)}

    def free(self):
        beside_pads = {cell for pad in self.pads for _, cell in self.sides(pad)}
        pieces = {*self.cheese, *self.gates, *(cell for lock in self.keys for cell in lock)}
        return set(range(len(self.cells))) - {
            self.start,
            *self.exits,
            *self.pads,
            *beside_pads,
            *pieces,
        }

    def distances(self, sources):
        found, todo = dict.fromkeys(sources, 0), deque(sources)
        while todo:
            here = todo.popleft()
            for _, cell in self.sides(self.pads.get(here, here)):
                if cell not in found:
                    found[cell] = found[here] + 1
                    todo.append(cell)
        return found

    def ranked(self, cells, stage, wishes):
        order = shuffle(cells, stage, self.seed)
        return sorted(order, key=lambda cell: [not wish for wish in wishes(cell)])

    def without(self, door):
        self.walled = door
        route, reached = self.route(), self.reached()
        self.walled = None
        return len(route) if route else 10**9, reached

    def add_key(self, number, count, route, earlier):
        first, last = (len(route) * (number + part) // (count + 1) for part in (1, 2))
        free, away = self.free(), self.distances(route)
        doors = (
            self.ranked(
                free & set(route),
                f"doors{number}",
                lambda cell: (
                    cell in route[first:last],
                    cell in route[last:],
                    len(self.sides(cell)) == 2,
                ),
            )[:6]
            + [cell for cell in route if cell in free][-1:]
        )
        for door in sorted(doors, key=lambda door: -self.without(door)[0]):
            before = self.without(door)[1]
            if places := before & free - set(route):
                most = max(away.get(cell, -1) for cell in places)
                key, *_ = self.ranked(
                    places,
                    f"keys{number}",
                    lambda cell, most=most: (
                        cell not in earlier,
                        len(self.sides(cell)) == 1,
                        2 * away.get(cell, -1) >= most,
                    ),
                )
                self.keys.append((key, door))
                return before
        return earlier

    def add_cheese(self, number, reached):
        if places := reached & self.free():
            apart = self.distances([self.start, *self.exits, *self.cheese])
            most = max(apart[cell] for cell in places)
            self.cheese += self.ranked(
                places,
                f"cheese{number}",
                lambda cell: (4 * apart[cell] >= 3 * most, len(self.sides(cell)) == 1),
            )[:1]

    def add_gates(self, count):
        barred = {*self.exits, *self.pads, *(lock[1] for lock in self.keys)}
        links = {
            frozenset((cell, other))
            for cell in range(len(self.cells))
            for _, other in self.sides(cell)
            if not barred & {cell, other}
        }
        ways = {10: (8, 2), 5: (1, 4)}
        cells = [cell for cell in self.free() & self.reached() if self.cells[cell] in ways]
        for choice in shuffle([2 * c + n for c in cells for n in (0, 1)], "gates", self.seed):
            cell = choice // 2
            way = ways[self.cells[cell]][choice % 2]
            link, joined = frozenset((cell, cell + self.step[way])), {cell}
            while more := {c for one in links - {link} if one & joined for c in one} - joined:
                joined |= more
            if len(self.gates) < count and link in links and link <= joined:
                links.remove(link)
                self.gates[cell] = way

    def add(self, keys, cheese, gates):
        route, earlier = self.route(), set()
        for number in range(keys):
            earlier = self.add_key(number, keys, route, earlier)
        reached = self.reached()
        for number in range(cheese):
            self.add_cheese(number, reached)
        self.add_gates(gates)
