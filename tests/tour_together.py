"""The tour's walk through a child's first minutes and a match of four."""

from game.rules.perfect import perfect_replay
from tests.driver import key_event

KEYS = [
    dict(zip(("up", "left", "down", "right"), keys, strict=True))
    for keys in ("wasd", ("up", "left", "down", "right"), ("kp_8", "kp_4", "kp_2", "kp_6"), "ijkl")
]


def race(game, *lates, until=None):
    """Each racer who is given a delay takes the shortest route so many ticks late."""
    match_race = game.scene.race
    game.app.now = game.clock.now()
    while match_race.counting_down:
        assert game.screen == "MatchRace"
        game.app.turn()
    zero = game.clock.now() + next(iter(match_race.attempts.values())).countdown(game.clock.now())
    perfect, start = perfect_replay(match_race.maze), int((game.clock.now() - zero) * 100) + 3
    presses = [
        (start + late + tick, key_event(keys[action[1:]], action[0] == "+"))
        for keys, late in zip(KEYS, lates, strict=False)
        if late is not None
        for tick, action in (*perfect.inputs, (perfect.ticks, "-" + perfect.inputs[-1][1][1:]))
    ]
    for tick, event in sorted(presses, key=lambda press: press[0]):
        if until and tick > until * perfect.ticks:
            break
        game.run_to(zero + (tick - 0.6) / 100)
        game.app.now = game.clock.now()
        game.app.handle(event)
    game.settle()
    game.settle()
    return match_race


def first_minutes(game):
    game.click("Records")
    yield "records-empty"
    game.tap("esc")
    game.click("Your runner")
    game.click("Fox")
    game.scene.buttons[10].click()
    yield "your-runner"
    game.click("Horned helmet")
    yield "locked-hat"
    game.tap("esc")
    game.click("Quick play")
    for name in ("move", "hold", "hint"):
        game.wait(0.3)
        yield f"teaching-{name}"
        game.run_maze()
        game.tap("enter")
    game.tap("esc")
    game.click("Menu")


def together_tour(game):
    game.click("Play together")
    game.tap("w", "up", "down", "down", "right")
    yield "together"
    game.tap("kp_8", "i", "enter")
    game.wait(0.2)
    yield "together-countdown"
    for number in range(3):
        race(game, 0, 30, 80, 150)
        game.wait(1.2)
        if number == 0:
            yield "together-score"
        if number < 2:
            game.tap("enter")
        if number == 0:
            game.wait(3.1)
            race(game, 0, 30, 80, 150, until=0.7)
            yield "together-race"
            game.tap("esc", "n")
    game.wait(0.5)
    yield "together-champion"
    game.tap("esc", "esc")
