"""docs/rules.md, one tick at a time with no shortcuts, sharing no code with the game."""

BIT = {"up": 1, "right": 2, "down": 4, "left": 8}
BACK = {"up": "down", "down": "up", "left": "right", "right": "left"}


def plain_steps(maze, glide, inputs, ticks):
    """(tick, length, landing) of each step that begins within so many ticks."""
    move = {"up": -maze.width, "right": 1, "down": maze.width, "left": -1}
    held, pending, used, order = set(), set(), set(), {}
    cell, pace, came, moving, free_at, steps = maze.start, 16, None, False, 0, []
    for tick in range(ticks):
        for number, (stamp, action) in enumerate(inputs):
            if stamp == tick and action == "pause":
                held, pending, pace, moving = set(), set(), 16, False
            elif stamp == tick and action[0] == "+":
                key = action[1:]
                held, pending, used = held | {key}, pending | {key}, used - {key, BACK[key]}
                order[key] = number
            elif stamp == tick:
                held -= {action[1:]}
        if tick < free_at or cell in maze.exits:
            continue
        keys = pending if glide else held | pending
        live = [k for k in keys if glide or BACK[k] not in keys or order[k] > order[BACK[k]]]
        pending = set()
        opened = [key for key in BIT if maze.cells[cell] & BIT[key]]
        choices = sorted(set(live) & set(opened), key=lambda k: (glide or k != came, order[k]))
        onward = [key for key in opened if key != came]
        if glide and not choices and moving and came and len(onward) == 1:
            choices = onward
        moving = bool(choices)
        if not choices:
            pace = min(16, pace + 1)
            came = None if pace == 16 else came
            continue
        key = choices[-1]
        target = cell + move[key]
        if key == came and target not in maze.pads:
            pace = 16
        if set(live) - {key} - used:
            pace = min(16, pace + 1)
        used = used - {BACK[key]} | {key}
        cell, came = maze.pads.get(target, target), None if target in maze.pads else BACK[key]
        steps.append((tick, 16 if glide else pace, cell))
        free_at, pace = tick + steps[-1][1], max(6, pace - 1)
    return steps
