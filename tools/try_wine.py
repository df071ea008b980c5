"""Build the portable zip, use it under Wine by real key presses, and run the tests with its Python.

python tools/try_wine.py [--cache DIR] [--only play|tests] [-- PYTEST ARGUMENTS]

It needs Linux with wine, Xvfb, xdotool, ImageMagick and micromamba.
"""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
import time
import zipfile
from itertools import pairwise
from pathlib import Path

import portable
from portable import ROOT, BuildError, Version
from run import requirements
from wine_desktop import Desktop, TrialError, expect, wait_for, windows_path, x_display

CODE = "6x4k1c2:windows"
AWKWARD = "Salle d'été (2) & co"
UNC = r"\\school\games"
_PROGRAMS = ("wine", "wineserver", "Xvfb", "xdotool", "import", "micromamba")
_KEYS = {(0, -1): "Up", (1, 0): "Right", (0, 1): "Down", (-1, 0): "Left"}
_PLANT_USER_SITE = """
import pathlib, site
folder = pathlib.Path(site.getusersitepackages())
folder.mkdir(parents=True, exist_ok=True)
(folder / "decoy.pth").write_text("import os; os._exit(3)")
"""
_USE_LIBRARIES = """
import polib
from game.formats.spreadsheets import write_workbook
from game.store.languages import shipped_folder
assert write_workbook({"Pupils": [["Ana", 25]]}).startswith(b"PK")
print(*sorted(path.stem for path in shipped_folder().glob("*.po") if polib.pofile(str(path))))
"""
# Wine 8 refuses to load a DLL by a UNC path. The shared copy is told to load those, and nothing
# else, by the share's drive letter.
_DLLS_BY_LETTER = f"""
import _imp, os
by_letter = lambda path: path.replace({UNC!r}, "S:")
os.add_dll_directory = lambda path, add=os.add_dll_directory: add(by_letter(path))
def create(spec, create=_imp.create_dynamic):
    spec.origin = by_letter(spec.origin)
    return create(spec)
_imp.create_dynamic = create
"""


# Ingredients, which are kept between runs


def fetch_python(cache: Path, version: Version) -> Path:
    folder = cache / f"python-{version}"
    if not (folder / "pythonw.exe").exists():
        where = ["-r", str(cache / "conda"), "-p", str(folder)]
        aim = ["--platform", "win-64", "-c", "conda-forge", f"python={version}"]
        command = ["micromamba", "create", "-y", "-q", *where, *aim]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return folder


def prepare_prefix(desktop: Desktop, python: Path) -> None:
    if not (desktop.prefix / "system.reg").exists():
        desktop.run("wine", "winecfg", "-v", "win10").check_returncode()
        desktop.close_all()
    # Windows has this library, and Wine's stand-in lacks functions that numpy calls.
    shutil.copyfile(
        python / "ucrtbase.dll", desktop.prefix / "drive_c/windows/system32/ucrtbase.dll"
    )


def set_writable(folder: Path, writable: bool) -> None:
    subprocess.run(["chmod", "-R", "u+w" if writable else "a-w", folder], check=True)


def clear_work(work: Path) -> None:
    if work.exists():
        set_writable(work, True)
        shutil.rmtree(work)
    for name in ("screenshots", "homes", "decoy", "stick", "share"):
        (work / name).mkdir(parents=True)
    for name in ("game", "pygame", "argparse", "sitecustomize"):
        (work / "decoy" / f"{name}.py").write_text("import os; os._exit(3)\n")


def unzip(archive: Path, folder: Path) -> Path:
    with zipfile.ZipFile(archive) as opened:
        opened.extractall(folder)
    return folder / "Mazerun"


def snapshot(top: Path) -> dict[Path, int]:
    return {path: path.stat().st_mtime_ns for path in portable.files_below(top)}


# Playing


def route_keys(desktop: Desktop, top: str) -> list[str]:
    export = "-m", "game", "export", CODE, "--solution", "--format", "json"
    maze = json.loads(desktop.python(top, *export))
    expect(maze["keys"] and maze["cheese"], "the maze has a key, a door and cheese")
    return [_KEYS[x2 - x, y2 - y] for (x, y), (x2, y2) in pairwise(maze["solution"])]


def host(desktop: Desktop, launcher: str, room: Path) -> str:
    window = desktop.launch(launcher, "teacher")
    expect(wait_for((room / "room.json").exists), "it hosts the room without a question")
    time.sleep(2)
    desktop.photograph(window, "host-class")
    # "Go on without a name"
    desktop.press(window, "Right", "Return")
    return window


def start_round(desktop: Desktop, teacher: str, room: Path) -> None:
    desktop.photograph(teacher, "host-lobby")
    # "New round", "Best time", "A maze code"
    desktop.press(teacher, "Return", "Left", "Down", "Return", "Right", *["Down"] * 4)
    desktop.photograph(teacher, "host-setup")
    desktop.press(teacher, "Return")
    desktop.type(CODE)
    desktop.photograph(teacher, "host-code")
    desktop.press(teacher, "Return")
    expect(wait_for(lambda: any(room.rglob("round-*.json"))), "the teacher's keys start a round")


def keys_fill(desktop: Desktop, window: str, keys: list[str], part: Path, count: int) -> bool:
    """Whether the keys bring a part of the room to that many files, in a few tries."""
    for _ in range(4):
        desktop.press(window, *keys)
        if wait_for(lambda: len(list(part.rglob("*.json"))) == count, 8):
            return True
    return False


def join(desktop: Desktop, launcher: str, user: str, room: Path, number: int) -> str:
    """As the pupil with this number on the roster."""
    window = desktop.launch(launcher, user)
    time.sleep(2)
    desktop.photograph(window, f"{user}-names")
    keys = [*["Right"] * (number - 1), "Return"]
    joined = keys_fill(desktop, window, keys, room / "players", number)
    expect(joined, "the pupil is in the room")
    return window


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
    lines = map(json.loads, (room / "feed.jsonl").read_bytes().split(b"\n")[:-1])
    moving = {line["player"] for line in lines if line.get("inputs")}
    expect(len(moving) == len(pupils), "the host relays each pupil's steps while they run")
    for number, window in enumerate(pupils, 1):
        # A game that stalls or loses the focus pauses, so each try begins with R, for restart.
        finished = keys_fill(desktop, window, ["r", *keys], room / "runs", number)
        time.sleep(2)
        desktop.photograph(window, f"pupil-{number}-finish")
        expect(finished, f"{len(keys)} key presses finish the maze, and the run reaches the room")


def share(desktop: Desktop, archive: Path) -> Path:
    """A read-only copy. Returns its room."""
    folder = unzip(archive, desktop.work / "share" / AWKWARD)
    for name in ("unc/school/games", "s:"):
        desktop.mount(name, desktop.work / "share")
    (folder / "wine.pth").write_text("import wine_dlls\n")
    (folder / "python" / "wine_dlls.py").write_text(_DLLS_BY_LETTER)
    room = folder / "room"
    room.mkdir()
    (room / "roster.txt").write_text("Élève 1\nÉlève 2\n", "utf-8")
    set_writable(folder, False)
    set_writable(room, True)
    return room


def try_share(desktop: Desktop, archive: Path) -> None:
    room, top = share(desktop, archive), rf"{UNC}\{AWKWARD}\Mazerun"
    desktop.run(*desktop.wine, "cmd", "/c", "mkdir", rf"{top}\new")
    expect(not (room.parent / "new").exists(), "the shared copy is read-only")
    desktop.python(top, "-c", _PLANT_USER_SITE)
    keys = route_keys(desktop, top)
    teacher = host(desktop, rf"{top}\Host.bat", room)
    pupils = [
        join(desktop, rf"{top}\Play.bat", "pupil-1", room, 1),
        # The second pupil's PC has the share under a drive letter.
        join(desktop, rf"S:\{AWKWARD}\Mazerun\room\Join room.bat", "pupil-2", room, 2),
    ]
    start_round(desktop, teacher, room)
    race_live(desktop, teacher, pupils, room, keys)
    desktop.photograph(teacher, "host-board")
    # "End round"
    desktop.press(teacher, "Return")
    time.sleep(4)
    desktop.photograph(teacher, "host-finale")
    marks = json.loads(
        desktop.python(top, "-m", "game", "markbook", rf"{top}\room", "--format", "json")
    )
    players = sorted(row["player"] for row in marks if row["points"])
    expect(players == ["Élève 1", "Élève 2"], "both runs are valid and have earned points")
    expect(not list(desktop.work.glob("homes/*/*.log")), "no error was logged")
    desktop.close_all()


def try_libraries(desktop: Desktop, top: str) -> None:
    """Those that a round in English never loads."""
    found = desktop.python(top, "-c", _USE_LIBRARIES).split()
    shipped = sorted(path.stem for path in (ROOT / "assets" / "languages").glob("*.po"))
    expect(found == shipped, f"a workbook is written, and these languages load: {found}")


def try_stick(desktop: Desktop, archive: Path) -> None:
    folder, top = unzip(archive, desktop.work / "stick" / AWKWARD), rf"E:\{AWKWARD}\Mazerun"
    desktop.mount("e:", desktop.work / "stick")
    (folder / "levels" / "leçon.toml").write_text("width = 8\nheight = 6\n")
    before = snapshot(folder)
    levels = json.loads(desktop.python(top, "-m", "game", "levels", "--format", "json"))
    expect("leçon" in [level["id"] for level in levels], "a level added to levels is listed")
    try_libraries(desktop, top)
    window = desktop.launch(rf"{top}\Play.bat", "alone")
    desktop.photograph(window, "menu")
    desktop.press(window, "Down", "Return")
    desktop.photograph(window, "levels")
    desktop.photograph(desktop.launch(rf"{top}\Host.bat", "alone"), "host-asks")
    desktop.close_all()
    try_distant_room(desktop, folder)
    expect(not list(desktop.work.glob("homes/*/*.log")), "no error was logged")
    expect(snapshot(folder) == before, "nothing was written into the folder")
    for part in ("python/packages/pygame", "game/__main__.py", "game"):
        try_without(desktop, top, folder / part)


def try_distant_room(desktop: Desktop, folder: Path) -> None:
    """On another drive, the room's launcher has only the game's whole path to go by."""
    # Wine's cmd ignores chcp, so this path, which is written in the launcher, has no accents.
    desktop.mount("f:", folder.parent)
    room = desktop.work / "distant room"
    room.mkdir()
    (room / "roster.txt").write_text("Élève 1\n", "utf-8")
    launcher, python = desktop.work / "host.bat", r"F:\Mazerun\python\pythonw.exe"
    portable.write_for_windows(launcher, f'start "" {python} -m game host "{windows_path(room)}"\n')
    host(desktop, windows_path(launcher), room)
    join(desktop, windows_path(room / "Join room.bat"), "distant", room, 1)
    desktop.close_all()


def try_without(desktop: Desktop, top: str, part: Path) -> None:
    aside, user = part.rename(desktop.work / "aside"), f"without-{part.stem}"
    desktop.photograph(desktop.launch(rf"{top}\Play.bat", user), user)
    logs = (desktop.work / "homes" / user).glob("mazerun-errors.log")
    told = any("No module named" in log.read_text("utf-8") for log in logs)
    expect(told, f"the lack of {part.name} is shown and logged")
    desktop.close_all()
    aside.rename(part)


# The test suite


def install_test_tools(target: Path, version: Version, cache: Path) -> None:
    """pytest needs colorama on Windows, which pip overlooks when it runs elsewhere."""
    names = [*requirements("test"), "colorama"]
    command = [sys.executable, "-m", "pip", "install", "--quiet", "--root-user-action=ignore"]
    command += ["--target", str(target), "--cache-dir", str(cache / "pip"), "--no-compile"]
    aim = ["--platform", portable.PLATFORM, "--python-version", str(version), "--only-binary=:all:"]
    subprocess.run([*command, *aim, "-c", str(ROOT / "requirements.lock"), *names], check=True)


def run_tests(desktop: Desktop, archive: Path, version: Version, args: list[str]) -> None:
    """With the Python from the zip, so that whatever it leaves out would be missed."""
    python, tree = (
        unzip(archive, desktop.work / "tests") / "python",
        desktop.work / "tests" / "tree",
    )
    shutil.copytree(ROOT, tree, ignore=shutil.ignore_patterns(".*", "__pycache__", "dist"))
    install_test_tools(python / "packages", version, desktop.work.parent)
    portable.write_search_path(python, version, r"..\..\tree")
    for folder in (python / "packages", tree):
        portable.compile_folder(sys.executable, folder)
    command = [*desktop.wine, str(python / "python.exe"), "-m", "pytest", "-q", *args]
    # Under Wine, Python dies if its output is a file, so it always gets a pipe.
    with subprocess.Popen(
        command,
        env=desktop.env,
        cwd=tree,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as tests:
        for line in tests.stdout or ():
            print(line.decode(errors="replace").rstrip(), flush=True)
    expect(tests.returncode == 0, "the tests pass with Windows Python")


def try_all(cache: Path, only: str | None, pytest_args: list[str]) -> None:
    # The same version as this Python, which can then make the bytecode.
    version = Version(*sys.version_info[:2])
    python, archive = fetch_python(cache, version), cache / "mazerun-windows.zip"
    size = portable.build(python, cache / "wheels", archive)
    print(f"{archive}: {size / 1e6:.1f} MB, Python {version}", flush=True)
    with x_display() as display:
        desktop = Desktop(cache, display)
        clear_work(desktop.work)
        try:
            prepare_prefix(desktop, python)
            if only != "tests":
                print(f"Screenshots go to {desktop.work / 'screenshots'}", flush=True)
                try_share(desktop, archive)
                try_stick(desktop, archive)
            if only != "play":
                run_tests(desktop, archive, version, pytest_args)
        finally:
            desktop.close_all()


def main() -> int:
    parser = argparse.ArgumentParser(description="Try the portable zip under Wine.")
    parser.add_argument(
        "--cache",
        type=Path,
        default=Path(tempfile.gettempdir(), "mazerun-wine"),
        metavar="DIR",
        help="a folder of its own for downloads, the zip and screenshots; default: %(default)s",
    )
    parser.add_argument("--only", choices=("play", "tests"), help="default: both")
    parser.add_argument("pytest", nargs="*", help="arguments for pytest, after --")
    args = parser.parse_args()
    cache = args.cache.resolve()
    if missing := [name for name in _PROGRAMS if not shutil.which(name)]:
        parser.error(f"install these first: {', '.join(missing)}")
    if cache.is_relative_to(ROOT):
        parser.error("the cache must be outside the repository")
    if any(cache.glob("*")) and not (cache / "conda").is_dir():
        parser.error(f"{cache} holds other files, which could be overwritten; give a new folder")
    try:
        (cache / "conda").mkdir(parents=True, exist_ok=True)
        try_all(cache, args.only, args.pytest)
    except (TrialError, BuildError, OSError, subprocess.SubprocessError) as error:
        print(f"failed: {error}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
