"""docs/generator.md, written out as plainly as possible and sharing no code with the game."""

import hashlib
from itertools import permutations

MOVES = [(0, -1), (1, 0), (0, 1), (-1, 0)]


def stream(stage, seed):
    return iter(hashlib.shake_256(f"{stage}:{seed}".encode()).digest(20_000))


def shuffle(items, stage, seed):
    source = stream(stage, seed)
    keyed = [(bytes(next(source) for _ in range(4)), item) for item in sorted(items)]
    return [item for _, item in sorted(keyed)]


class Plain:
    def __init__(self, width, height, seed, remove=0, add=0, teleports=0):
        self.width, self.height, self.seed = width, height, seed
        self.exit = width * height - 1
        self.passages = set()
        self.carve()
        edges = {self.edge(c, n) for c in range(width * height) for n in self.around(c)}
        self.passages |= set(shuffle(edges - self.passages, "remove", seed)[:remove])
        self.add(add)
        ends = [c for c in self.reach(0, self.exit) if len(self.linked(c)) == 1]
        ends = shuffle(set(ends) - {0, self.exit}, "teleports", seed)
        self.pairs = [sorted(ends[at : at + 2]) for at in range(0, len(ends) - 1, 2)][:teleports]

    def around(self, cell, moves=MOVES):
        y, x = divmod(cell, self.width)
        spots = [(x + dx, y + dy) for dx, dy in moves]
        return [
            y * self.width + x for x, y in spots if 0 <= x < self.width and 0 <= y < self.height
        ]

    def edge(self, a, b):
        return 2 * min(a, b) + (abs(a - b) == self.width)

    def linked(self, cell):
        return [n for n in self.around(cell) if self.edge(cell, n) in self.passages]

    def reach(self, cell, stop=None):
        found, todo = {cell}, [cell]
        while todo:
            if (here := todo.pop()) != stop:
                todo += [n for n in self.linked(here) if n not in found]
                found |= set(self.linked(here))
        return found

    def carve(self):
        fair = (byte % 24 for byte in stream("carve", self.seed) if byte < 240)
        orders, stack, visited = list(permutations(MOVES)), [0], {0}
        while stack:
            if set(self.around(stack[-1])) <= visited:
                stack.pop()
                continue
            cell = next(n for n in self.around(stack[-1], orders[next(fair)]) if n not in visited)
            self.passages.add(self.edge(stack[-1], cell))
            visited.add(cell)
            stack.append(cell)

    def add(self, count):
        order = shuffle(self.passages, "add", self.seed)
        for harmless in (
            lambda: len(self.reach(0)) > self.exit,
            lambda: self.exit in self.reach(0),
        ):
            for edge in order:
                if count and edge in self.passages:
                    self.passages.remove(edge)
                    if harmless():
                        count -= 1
                    else:
                        self.passages.add(edge)

    def cells(self):
        return bytes(
            sum(
                1 << bit
                for bit, move in enumerate(MOVES)
                if set(self.around(cell, [move])) & set(self.linked(cell))
            )
            for cell in range(self.exit + 1)
        )
