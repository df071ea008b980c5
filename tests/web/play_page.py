"""A page that holds nothing but a game, for the tests and the benchmark."""

from functools import cache

from game.formats.export.web_maze import web_maze
from game.rules.perfect import perfect_replay
from game.store.assets.themes import shipped_themes
from game.ui.web.site import site_files

_PAGE = b"""<!doctype html><meta charset=utf-8><link rel=icon href=data:,>
<meta name=viewport content="width=device-width, initial-scale=1">
<meta http-equiv=Content-Security-Policy content="default-src 'self'; img-src data:">
<link rel=stylesheet href=style.css><body>"""
_PLAY = """async ([theme, options]) => {
    await (await import("/common/start.js")).start({ theme });
    await Promise.all(["", "700 "].map((weight) => document.fonts.load(`${weight}9px Mazerun`)));
    const { play } = await import("/play/play.js");
    await Promise.all((await import("/play/extras.js")).prepare(options.maze, true));
    window.heard = [];
    for (const name of ["onChange", "onTimeout", "onRestart", "onLeave"]) {
        options[name] = () => heard.push(name);
    }
    options.onFinish = (state) => (window.finished = state);
    window.game = play(options);
}"""
_GHOSTS = """async ([inputs, names]) => {
    const { Run } = await import("/rules/run.js");
    const { album } = await import("/common/pictures.js");
    const coats = Object.keys(album.coats), { attempt } = game;
    const ghosts = names.map((name, at) => ({
        name, look: `${coats[at % 9 + 1]} ${album.animals[at % 8]}`,
        run: new Run(attempt.run.maze, "manual", inputs),
    }));
    game.setGhosts(() => ghosts.map((ghost, at) => {
        const time = Math.max(0, attempt.time - 4 * (at + 1));
        ghost.run.advance(Math.floor(time) + 1);
        return { ...ghost, time };
    }));
}"""


@cache
def page_files():
    return site_files(shipped_themes()) | {"index.html": _PAGE}


def play(page, maze, theme="", **options):
    """Starts a game. The page then has `game`, the callbacks `heard`, and at last `finished`."""
    page.evaluate(_PLAY, [theme, {"maze": web_maze(maze), "look": "orange fox", **options}])


def add_ghosts(page, maze, names):
    """Has ghosts make the perfect run, each a little behind the one before."""
    page.evaluate(_GHOSTS, [list(map(list, perfect_replay(maze).inputs)), names])


def run_perfectly(page, maze):
    """Gives a game at first sight all the inputs of the perfect run at once."""
    inputs = list(map(list, perfect_replay(maze).inputs))
    page.evaluate(
        """(inputs) => inputs.forEach(([tick, action]) =>
            game.attempt.inputs.push([tick + game.attempt.run.tick, action]))""",
        inputs,
    )
