"""A lesson under Wine, given by key presses: hosting, joining and racing."""

import json
import shutil
import time
import zlib
from base64 import b64decode
from itertools import pairwise
from pathlib import Path
from typing import Any

from playwright.sync_api import Error, Page, sync_playwright
from wine_desktop import Desktop, TrialError, expect, wait_for, windows_path

CODE = "6x4k1c2:windows"
PASSWORD = "blue whale 7"
_KEYS = {(0, -1): "Up", (1, 0): "Right", (0, 1): "Down", (-1, 0): "Left"}


def route_keys(desktop: Desktop, top: str) -> list[str]:
    export = "-m", "game", "export", CODE, "--solution", "--format", "json"
    maze = json.loads(desktop.python(top, *export))
    expect(maze["keys"] and maze["cheese"], "the maze has a key, a door and cheese")
    return [_KEYS[x2 - x, y2 - y] for (x, y), (x2, y2) in pairwise(maze["solution"])]


def bulletin(room: Path) -> dict[str, Any]:
    """Returns what the host tells the class, or nothing while that is being written."""
    try:
        lines = (room / "from-teacher" / "bulletin.jsonl").read_bytes().splitlines()
        return dict(json.loads(lines[1])["bulletin"])
    except (FileNotFoundError, IndexError, ValueError):
        return {}


def host(desktop: Desktop, window: str, room: Path) -> str:
    desktop.photograph(window, "host-password")
    for _ in ("choose", "confirm"):
        desktop.type(PASSWORD)
        desktop.press(window, "Return")
    expect(wait_for((room / "room.json").exists), "it hosts the room once it has a password")
    time.sleep(2)
    desktop.photograph(window, "host-class")
    # "Go on without a name"
    desktop.press(window, "Right", "Return")
    return window


def start_round(desktop: Desktop, teacher: str, room: Path) -> None:
    desktop.photograph(teacher, "host-lobby")
    # "New round", "Best time", "A maze code"
    desktop.press(teacher, "Return", "Left", "Down", "Return", "Right", *["Down"] * 5)
    desktop.photograph(teacher, "host-setup")
    desktop.press(teacher, "Return")
    desktop.type(CODE)
    desktop.photograph(teacher, "host-code")
    desktop.press(teacher, "Return")
    expect(wait_for(lambda: bulletin(room).get("round")), "the teacher's keys start a round")


def join(desktop: Desktop, launcher: str, name: str, room: Path) -> str:
    window = desktop.launch(launcher, name)
    time.sleep(2)
    desktop.photograph(window, f"{name}-names")
    desktop.type(name)
    desktop.press(window, "Return")
    expect(wait_for(lambda: name in bulletin(room).get("pupils", ())), f"{name} is in the room")
    return window


def finish(desktop: Desktop, window: str, keys: list[str], room: Path, count: int) -> bool:
    """Returns whether the keys bring the round to that many finishers, in a few tries."""
    for _ in range(4):
        # A game that stalls or loses the focus pauses, so each try begins with R, for restart.
        desktop.press(window, "r", *keys)
        if wait_for(lambda: bulletin(room).get("finishers") == count, 8):
            return True
    return False


def race_live(
    desktop: Desktop, teacher: str, pupils: list[str], room: Path, keys: list[str]
) -> None:
    """All are in the maze at once, and then each runs to the end."""
    for number, window in enumerate(pupils, 1):
        desktop.press(window, "Return")
        time.sleep(5)
        desktop.press(window, *keys[: len(keys) // (number + 1)])
        desktop.photograph(window, f"pupil-{number}-maze")
    desktop.photograph(teacher, "host-race")
    feed = (room / "from-teacher" / "feed.jsonl").read_bytes()
    packed = (json.loads(batch)["body"]["packed"] for batch in feed.split(b"\n")[:-1])
    batches = (json.loads(zlib.decompress(b64decode(one))) for one in packed)
    moving = {line["player"] for batch in batches for line in batch if line.get("inputs")}
    expect(len(moving) == len(pupils), "the host relays each pupil's steps while they run")
    for number, window in enumerate(pupils, 1):
        finished = finish(desktop, window, keys, room, number)
        time.sleep(2)
        desktop.photograph(window, f"pupil-{number}-finish")
        expect(finished, f"{len(keys)} key presses finish the maze, and the run reaches the room")


def with_points(desktop: Desktop, top: str, room: str) -> list[str]:
    """Returns who has points. This log-in has no book, so the marks come from the sealed copies."""
    markbook = "-m", "game", "markbook", room, "--format", "json"
    marks = json.loads(desktop.python(top, *markbook, MAZERUN_PASSWORD=PASSWORD))
    return sorted(row["player"] for row in marks if row["points"])


def join_page(page: Page, address: str, name: str) -> None:
    page.goto(address)
    page.get_by_label("Your name").fill(name)
    page.keyboard.press("Enter")
    page.get_by_text(f"You are {name}").filter(visible=True).first.wait_for()


def race_page(page: Page, keys: list[str]) -> None:
    page.get_by_role("button", name="Race", exact=True).click()
    page.locator(".play:not(.covered)").wait_for()
    for key in keys:
        page.keyboard.press(f"Arrow{key}")
        page.wait_for_timeout(300)


def try_browser(desktop: Desktop, folder: Path) -> None:
    """One room takes a game under Wine by its folder, and this system's Chromium by its port."""
    top, room = windows_path(folder), folder / "room"
    keys = route_keys(desktop, top)
    command = "-m", "game", "host", windows_path(room), "--listen", "127.0.0.1:0"
    teacher, output = desktop.start(top, "listener", *command)
    host(desktop, teacher, room)
    expect(wait_for(lambda: output), "the host prints where pupils join")
    pupil = join(desktop, rf"{top}\Play.bat", "Dee", room)
    try:
        with sync_playwright() as playwright:
            page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
            join_page(page, output[0].split()[-1], "Eli")
            start_round(desktop, teacher, room)
            race_page(page, keys)
            arrived = wait_for(lambda: bulletin(room).get("finishers") == 1)
            page.screenshot(path=desktop.work / "screenshots" / "browser-finish.png")
            expect(arrived, "a run in Chromium reaches the room")
            desktop.press(pupil, "Return")
            time.sleep(5)
            expect(finish(desktop, pupil, keys, room, 2), "a second game's run reaches it too")
            desktop.photograph(teacher, "host-with-browser")
    except Error as error:
        raise TrialError(f"in Chromium: {error}") from None
    # "End round"
    desktop.press(teacher, "Return")
    time.sleep(4)
    players = with_points(desktop, top, windows_path(room))
    expect(players == ["Dee", "Eli"], "the markbook has the game's pupil and the browser's")
