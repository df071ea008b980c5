"""Build the zip that runs Mazerun on Windows with nothing installed. It runs on any system.

python tools/portable.py PYTHON [--wheels DIR] [-o ZIP]
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
import zipfile
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
FILES = Path(__file__).resolve().parent / "portable_files"
MOST_BYTES = 50_000_000
PLATFORM = "win_amd64"

_AMD64 = b"PE\0\0\x64\x86"
_UNUSED_LIBRARY = (
    *("site-packages", "test", "idlelib", "tkinter", "turtledemo", "turtle.py", "ensurepip"),
    *("lib2to3", "pydoc_data", "venv"),
)
# Python does without _wmi, which only describes the system and which crashes Wine.
_UNUSED_MODULES = re.compile(r"_test|_ctypes_test|xxlimited|_tkinter|_msi|_wmi")
_ALWAYS = (
    *("", "sys_platform == 'win32'"),
    *("platform_python_implementation != 'PyPy'", "implementation_name != 'PyPy'"),
)
_NEEDS = {"pynacl": ("cffi", "pycparser")}
_NO_LICENCE_NEEDED = ("libsqlite",)
"""SQLite is in the public domain, so its package holds no licence."""
_PART_OF_WINDOWS = ("api-ms-win-", "ucrtbase")
_UNUSED_IN_WHEELS = re.compile(r"/(tests|docs|examples|include|f2py)/|\.(pyi|pxd|lib|otf)$")
_LICENCE = re.compile(r"(licen[cs]e|copying|lgpl)[^/.]*(\.(?!py)\w+)*$", re.IGNORECASE)


class BuildError(Exception):
    """Says what is wrong with the ingredients, and how to mend it."""


class Version(NamedTuple):
    major: int
    minor: int

    def __str__(self) -> str:
        return f"{self.major}.{self.minor}"

    @property
    def digits(self) -> str:
        return f"{self.major}{self.minor}"


def files_below(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file())


def write_zip(folder: Path, target: Path, compression: int) -> None:
    with zipfile.ZipFile(target, "w", compression, strict_timestamps=False) as archive:
        for path in sorted(folder.rglob("*")):
            archive.write(path, path.relative_to(folder))


def write_for_windows(path: Path, text: str) -> None:
    path.write_text(text, "utf-8", newline="\r\n")


# The Python


def open_python(given: Path, scratch: Path) -> Path:
    if given.is_dir():
        return given
    if not zipfile.is_zipfile(given):
        raise BuildError(f"{given} is neither a folder nor a zip")
    with zipfile.ZipFile(given) as archive:
        archive.extractall(scratch)
    return scratch


def version_of(python: Path) -> Version:
    found = [re.fullmatch(r"python3(\d+)\.dll", path.name) for path in python.iterdir()]
    minors = [int(match[1]) for match in found if match]
    if len(minors) != 1 or not (python / "pythonw.exe").is_file():
        raise BuildError("that is not a Windows Python: it needs pythonw.exe and one python3NN.dll")
    if _AMD64 not in (python / "pythonw.exe").read_bytes()[:1024]:
        raise BuildError("that Python is not for 64-bit Intel and AMD PCs; take the amd64 build")
    if minors[0] < 11:
        raise BuildError(f"Mazerun needs Python 3.11 or newer, not 3.{minors[0]}")
    return Version(3, minors[0])


def needed_libraries(binaries: Iterable[Path], python: Path) -> list[Path]:
    """The DLLs that these load, directly or not. A binary holds their names as plain text."""
    places = (python / "Library" / "bin", python / "DLLs", python)
    spare = {
        path.name.lower(): path
        for place in places
        for path in place.glob("*.dll")
        if not path.name.lower().startswith(_PART_OF_WINDOWS)
    }
    needed, unread = [], list(binaries)
    while unread:
        data = unread.pop().read_bytes().lower()
        found = [spare.pop(name) for name in list(spare) if name.encode() + b"\0" in data]
        needed += found
        unread += found
    return needed


def add_binaries(python: Path, target: Path) -> list[Path]:
    """All go beside the program, where Windows looks first. Returns the originals."""
    modules = [*python.glob("*.pyd"), *python.glob("DLLs/*.pyd")]
    kept = [python / "python.exe", python / "pythonw.exe"]
    kept += [path for path in modules if not _UNUSED_MODULES.match(path.name)]
    in_wheels = [path for path in files_below(target) if path.suffix in (".pyd", ".dll")]
    kept += needed_libraries([*kept, *in_wheels], python)
    for path in kept:
        shutil.copyfile(path, target / path.name)
    return kept


def add_library(python: Path, target: Path, compiler: str | None, scratch: Path) -> None:
    """The standard library goes into one file, because a share is slow at opening many."""
    if (python / target.name).is_file():
        shutil.copyfile(python / target.name, target)
        return
    if not (python / "Lib" / "os.py").is_file():
        raise BuildError(f"that Python has no standard library: neither Lib nor {target.name}")
    unused = shutil.ignore_patterns("__pycache__", *_UNUSED_LIBRARY)
    shutil.copytree(python / "Lib", scratch, ignore=unused)
    if compiler:
        compile_folder(compiler, scratch, "-b")
        for source in list(scratch.rglob("*.py")):
            source.unlink()
    write_zip(scratch, target, zipfile.ZIP_STORED)


def write_search_path(target: Path, version: Version, last: str = "..") -> None:
    """With these, Python ignores PYTHONPATH, PYTHONHOME, the registry and the user's packages."""
    lines = (f"python{version.digits}.zip", ".", "packages", last, "import site", "")
    # Named after the programs, because under Wine the DLL mistakes its own place on a share.
    for program in ("python", "pythonw"):
        write_for_windows(target / f"{program}._pth", "\n".join(lines))
    # `import site` runs sitecustomize.py. Without this it would run the user's .pth files too.
    write_for_windows(target / "pyvenv.cfg", "include-system-site-packages = false\n")


# Bytecode


def find_compiler(version: Version, python: Path) -> str | None:
    """Bytecode is the same on every system, but differs between versions of Python."""
    if sys.version_info[:2] == version:
        return sys.executable
    if os.name == "nt":
        return str(python / "python.exe")
    named = shutil.which(f"python{version}")
    # A version manager's shim is on the PATH even when its Python is not switched on.
    works = named and subprocess.run([named, "-V"], capture_output=True).returncode == 0
    return named if works else None


def compile_folder(compiler: str, folder: Path, *options: str) -> None:
    """Unzipping changes the files' times, which would make ordinary bytecode stale."""
    command = [compiler, "-I", "-m", "compileall", "-q", "-f", *options, "-s", str(folder)]
    if subprocess.run([*command, "--invalidation-mode", "unchecked-hash", folder]).returncode:
        raise BuildError("a file could not be compiled; the lines above say which")


# Wheels


def _applies(marker: str, version: Version) -> bool:
    """pip would judge a marker by the Python that runs it, not by the one that is packed."""
    if match := re.fullmatch(r"python_full_version (<|>=) '3\.(\d+)'", marker):
        return (version.minor < int(match[2])) == (match[1] == "<")
    if all(part in _ALWAYS for part in marker.split(" and ")):
        return True
    raise BuildError(f"tools/portable.py must be taught the lock file's marker {marker!r}")


def pin(name: str, version: Version, root: Path = ROOT) -> str:
    """The lock file's `name==version` for Windows."""
    for line in (root / "requirements.lock").read_text("utf-8").splitlines():
        pinned, _, marker = line.partition(";")
        if pinned.startswith(f"{name}==") and _applies(marker.strip(), version):
            return pinned.strip()
    raise BuildError(f"requirements.lock has no {name} for Python {version}")


def game_pins(version: Version, root: Path) -> list[str]:
    project = tomllib.loads((root / "pyproject.toml").read_text("utf-8"))["project"]
    names = [re.split(r"[^\w.-]", one)[0] for one in project["dependencies"]]
    names += [needed for name in names for needed in _NEEDS.get(name, ())]
    return [pin(name, version, root) for name in names]


def find_wheel(pinned: str, version: Version, folder: Path) -> Path | None:
    stem = pinned.replace("-", "_").replace("==", "-")
    for tags in (f"cp{version.digits}-{PLATFORM}", f"abi3-{PLATFORM}", "none-any"):
        if found := sorted(folder.glob(f"{stem}-*-{tags}.whl")):
            return found[0]
    return None


def gather_wheels(pins: list[str], version: Version, folder: Path) -> list[Path]:
    """Only what the folder lacks is downloaded, so a full folder needs no network."""
    if missing := [one for one in pins if not find_wheel(one, version, folder)]:
        command = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "-d", folder]
        aim = ["--platform", PLATFORM, "--python-version", str(version), "--only-binary=:all:"]
        subprocess.run([*map(str, command), *aim, *missing])
    wheels = {one: find_wheel(one, version, folder) for one in pins}
    if missing := [one for one, wheel in wheels.items() if not wheel]:
        names = ", ".join(missing)
        raise BuildError(f"{folder} has no wheel for Windows and Python {version} of {names}")
    return [wheel for wheel in wheels.values() if wheel]


def add_wheel(wheel: Path, packages: Path, licences: Path) -> None:
    folder = licences / "-".join(wheel.name.split("-")[:2])
    with zipfile.ZipFile(wheel) as archive:
        names = [one.filename for one in archive.infolist() if not one.is_dir()]
        terms = list(filter(_LICENCE.search, names))
        if not terms:
            raise BuildError(f"{wheel.name} holds no licence")
        for name in terms:
            _keep_licence(folder, name.rpartition("/")[2], archive.read(name))
        # Some licences lie so deep that Windows' limit on a path's length would be near.
        left_out = {*terms, *filter(_UNUSED_IN_WHEELS.search, names)}
        archive.extractall(packages, [name for name in names if name not in left_out])


# Licences


def _keep_licence(folder: Path, name: str, data: bytes) -> None:
    """As .txt, so that a double click opens it. A package may have many of one name."""
    folder.mkdir(parents=True, exist_ok=True)
    kept = [path.read_bytes() for path in folder.iterdir()]
    if data not in kept:
        (folder / f"{len(kept) + 1:02}-{Path(name).stem}.txt").write_bytes(data)


def add_python_licences(python: Path, binaries: list[Path], licences: Path) -> None:
    terms = sorted(python.glob("LICENSE*.txt"))
    if not terms:
        raise BuildError("that Python has no LICENSE.txt, and may not be passed on without it")
    for path in terms:
        _keep_licence(licences / "python", path.name, path.read_bytes())
    shipped = {path.relative_to(python).as_posix() for path in binaries}
    for record in sorted(python.glob("conda-meta/*.json")):
        package = json.loads(record.read_text("utf-8"))
        has_own_terms = package["name"] not in ("python", *_NO_LICENCE_NEEDED)
        if has_own_terms and shipped.intersection(package["files"]):
            cached = Path(package["extracted_package_dir"], "info", "licenses")
            _add_conda_licences(cached, licences / f"{package['name']}-{package['version']}")


def _add_conda_licences(cached: Path, folder: Path) -> None:
    """conda keeps the licence of each DLL's package in its cache, not in the environment."""
    terms = [path for path in files_below(cached) if path.suffix.lower() not in (".rtf", ".docx")]
    if not terms:
        raise BuildError(f"the licence of {folder.name} is not in {cached}; make that Python anew")
    for path in terms:
        _keep_licence(folder, path.name, path.read_bytes())


# The whole


def add_game(root: Path, top: Path) -> None:
    """`levels` lies beside the package, where both the game and a teacher find it."""
    litter = shutil.ignore_patterns("__pycache__", ".*")
    for source, target in (("game", "game"), ("assets", "game/assets"), ("levels", "levels")):
        shutil.copytree(root / source, top / target, ignore=litter)
    for path in root.glob("LICEN[CS]E*"):
        _keep_licence(top / "licences" / "mazerun", path.name, path.read_bytes())
    for name in ("Play.bat", "Host.bat", "Read me.txt"):
        write_for_windows(top / name, (FILES / name).read_text("utf-8"))
    shutil.copyfile(FILES / "sitecustomize.py", top / "python" / "sitecustomize.py")
    shutil.copyfile(FILES / "pygame-libraries.txt", top / "licences" / "pygame-libraries.txt")


def assemble(python: Path, wheels: Path, top: Path, scratch: Path, root: Path) -> None:
    version, target = version_of(python), top / "python"
    compiler = find_compiler(version, python)
    for wheel in gather_wheels(game_pins(version, root), version, wheels):
        add_wheel(wheel, target / "packages", top / "licences")
    add_python_licences(python, add_binaries(python, target), top / "licences")
    add_library(python, target / f"python{version.digits}.zip", compiler, scratch)
    write_search_path(target, version)
    add_game(root, top)
    if compiler:
        compile_folder(compiler, top)
    else:
        print(
            f"warning: without python{version} here, the zip has no bytecode and starts slowly",
            file=sys.stderr,
        )


def build(given: Path, wheels: Path, output: Path, root: Path = ROOT) -> int:
    """Returns the zip's size. A build that fails leaves an earlier zip as it was."""
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        python = open_python(given, scratch / "given")
        assemble(python, wheels, scratch / "zip" / "Mazerun", scratch / "library", root)
        write_zip(scratch / "zip", scratch / "whole.zip", zipfile.ZIP_DEFLATED)
        size = (scratch / "whole.zip").stat().st_size
        if size > MOST_BYTES:
            raise BuildError(f"the zip would be {size:,} bytes, and the limit is {MOST_BYTES:,}")
        output.parent.mkdir(parents=True, exist_ok=True)
        shutil.move(scratch / "whole.zip", output)
    return size


def main(argv: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description="Build the portable zip for Windows.")
    parser.add_argument("python", type=Path, help="a Windows Python: a folder or an embeddable zip")
    parser.add_argument(
        "--wheels",
        type=Path,
        default=ROOT / "dist" / "windows-wheels",
        metavar="DIR",
        help="pip downloads into it those that it lacks; default: dist/windows-wheels",
    )
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        default=ROOT / "dist" / "mazerun-windows.zip",
        metavar="ZIP",
        help="default: dist/mazerun-windows.zip",
    )
    args = parser.parse_args(argv)
    if args.output.is_dir():
        parser.error(f"{args.output} is a folder; give -o the name of the zip")
    try:
        size = build(args.python, args.wheels, args.output)
    except (BuildError, OSError, zipfile.BadZipFile) as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    print(f"{args.output}: {size / 1e6:.1f} MB")
    return 0


if __name__ == "__main__":
    sys.exit(main())
