"""Build the portable zip, use it under Wine by real key presses, and run the tests with its Python.

python tools/try_wine.py [--cache DIR] [--only play|tests] [-- PYTEST ARGUMENTS]

It needs Linux with wine, Xvfb, xdotool, ImageMagick, micromamba, Chromium and Playwright.
"""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

import portable
from portable import ROOT, BuildError, Version
from run import requirements
from wine_desktop import Desktop, TrialError, expect, wait_for, windows_path, x_display
from wine_lesson import host, join, race_live, route_keys, start_round, try_browser, with_points

PUPILS = ["Ana", "Ben"]
AWKWARD = "Salle d'été (2) & co"
UNC = r"\\school\games"
_PROGRAMS = ("wine", "wineserver", "Xvfb", "xdotool", "import", "micromamba", "chromium")
_FOR_DEVELOPERS = ("playwright", "node", "node_modules")
_PLANT_USER_SITE = """
import pathlib, site
folder = pathlib.Path(site.getusersitepackages())
folder.mkdir(parents=True, exist_ok=True)
(folder / "decoy.pth").write_text("import os; os._exit(3)")
"""
_USE_LIBRARIES = """
import io, ssl
import bidi, chardet, polib
from PIL import Image
from game.formats.spreadsheets import write_workbook
from game.store.assets.languages import shipped_folder
assert write_workbook({"Pupils": [["Ana", 25]]}).startswith(b"PK")
Image.new("RGB", (8, 8)).save(picture := io.BytesIO(), "JPEG")
assert Image.open(picture).size == (8, 8)
assert chardet.detect(b"Ana")["encoding"] and bidi.get_display("Ana") == "Ana"
ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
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


def share(desktop: Desktop, archive: Path) -> Path:
    """A read-only copy. Returns its room."""
    folder = unzip(archive, desktop.work / "share" / AWKWARD)
    for name in ("unc/school/games", "s:"):
        desktop.mount(name, desktop.work / "share")
    (folder / "wine.pth").write_text("import wine_dlls\n")
    (folder / "python" / "wine_dlls.py").write_text(_DLLS_BY_LETTER)
    room = folder / "room"
    room.mkdir()
    set_writable(folder, False)
    set_writable(room, True)
    return room


def try_share(desktop: Desktop, archive: Path) -> None:
    room, top = share(desktop, archive), rf"{UNC}\{AWKWARD}\Mazerun"
    desktop.run(*desktop.wine, "cmd", "/c", "mkdir", rf"{top}\new")
    expect(not (room.parent / "new").exists(), "the shared copy is read-only")
    desktop.python(top, "-c", _PLANT_USER_SITE)
    keys = route_keys(desktop, top)
    teacher = host(desktop, desktop.launch(rf"{top}\Host.bat", "teacher"), room)
    pupils = [
        join(desktop, rf"{top}\Play.bat", PUPILS[0], room),
        # The second pupil's PC has the share under a drive letter.
        join(desktop, rf"S:\{AWKWARD}\Mazerun\Play.bat", PUPILS[1], room),
    ]
    start_round(desktop, teacher, room)
    race_live(desktop, teacher, pupils, room, keys)
    desktop.photograph(teacher, "host-board")
    # "End round"
    desktop.press(teacher, "Return")
    time.sleep(4)
    desktop.photograph(teacher, "host-finale")
    players = with_points(desktop, top, rf"{top}\room")
    expect(players == PUPILS, "the room and the password give back both pupils' points")
    expect(not list(desktop.work.glob("homes/*/*.log")), "no error was logged")
    desktop.close_all()


def try_listening(desktop: Desktop, archive: Path) -> None:
    folder = unzip(archive, desktop.work / "listening")
    paths = (path.relative_to(folder) for path in folder.rglob("*"))
    strays = [path for path in paths if path.stem.lower() in _FOR_DEVELOPERS]
    expect(not strays, "the zip holds none of the tools for testing the page")
    (folder / "room").mkdir()
    try_browser(desktop, folder)
    expect(not list(desktop.work.glob("homes/*/*.log")), "no error was logged")
    desktop.close_all()


def try_libraries(desktop: Desktop, top: str) -> None:
    """A round in English never loads these. python-calamine needs a DLL that Wine 8 lacks."""
    found = desktop.python(top, "-c", _USE_LIBRARIES).split()
    shipped = sorted(path.stem for path in (ROOT / "assets" / "languages").glob("*.po"))
    expect(
        found == shipped, f"a workbook and a picture are written, and these languages load: {found}"
    )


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
    expect(snapshot(folder) == before, "nothing was written into the folder")
    try_distant_room(desktop, folder)
    expect(not list(desktop.work.glob("homes/*/*.log")), "no error was logged")
    for part in ("python/packages/pygame", "game/__main__.py", "game"):
        try_without(desktop, top, folder / part)


def try_distant_room(desktop: Desktop, folder: Path) -> None:
    """On another drive, the launcher has only the room's whole path to go by."""
    # Wine's cmd ignores chcp, so these paths, which are written in the launcher, have no accents.
    desktop.mount("f:", folder.parent)
    room = desktop.work / "distant room"
    room.mkdir()
    launcher, python = desktop.work / "host.bat", r"F:\Mazerun\python\pythonw.exe"
    portable.write_for_windows(launcher, f'start "" {python} -m game host "{windows_path(room)}"\n')
    host(desktop, desktop.launch(windows_path(launcher), "teacher"), room)
    made = folder / "Join distant-room.bat"
    expect(wait_for(made.exists), "the host puts a launcher beside Play.bat")
    join(desktop, rf"F:\Mazerun\{made.name}", "Cem", room)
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
                try_listening(desktop, archive)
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
