"""The portable zip, built from a made-up Python and made-up wheels."""

import io
import json
import os
import runpy
import subprocess
import sys
import sysconfig
import zipfile
from importlib.util import MAGIC_NUMBER

import pytest

from tools import portable
from tools.portable import BuildError, Version

HERE = Version(*sys.version_info[:2])
DLL = f"python{HERE.digits}.dll"
LIBRARY = f"python{HERE.digits}.zip"
PROGRAM = b"MZ PE\0\0\x64\x86 " + DLL.encode() + b"\0"
WHEEL = f"fast_maths-2.0-cp{HERE.digits}-cp{HERE.digits}-win_amd64.whl"
UNCHECKED_HASH = MAGIC_NUMBER + b"\1\0\0\0"


def write(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def unzipped(data, prefix=""):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        names = [name for name in archive.namelist() if not name.endswith("/")]
        return {name.removeprefix(prefix): archive.read(name) for name in names}


def below(files, folder):
    return {data for name, data in files.items() if name.startswith(folder)}


@pytest.fixture
def python(tmp_path):
    """Laid out as conda does it."""
    cache = write(tmp_path / "cache", {"info/licenses/COPYING": b"ffi's terms"})
    ffi = {"name": "libffi", "version": "3", "files": ["Library/bin/ffi-8.dll"]}
    tk = {"name": "tk", "version": "8", "files": ["Library/bin/tk86t.dll"]}
    files = {
        "python.exe": PROGRAM,
        "pythonw.exe": PROGRAM,
        DLL: b"VCRUNTIME140.dll\0api-ms-win-crt-heap-l1-1-0.dll\0",
        "python.pdb": b"",
        "python3.dll": b"",
        "vcruntime140.dll": b"",
        "vcomp140.dll": b"",
        "api-ms-win-crt-heap-l1-1-0.dll": b"",
        "LICENSE_PYTHON.txt": b"Python's terms",
        "DLLs/_ctypes.pyd": b"ffi-8.dll\0",
        "DLLs/_tkinter.pyd": b"tk86t.dll\0",
        "DLLs/_wmi.pyd": b"",
        "Library/bin/ffi-8.dll": b"",
        "Library/bin/tk86t.dll": b"",
        "Lib/os.py": b"",
        "Lib/json/__init__.py": b"",
        "Lib/test/bad_syntax.py": b"(",
        "Lib/site-packages/private.py": b"",
        "conda-meta/ffi.json": json.dumps(ffi | {"extracted_package_dir": str(cache)}).encode(),
        "conda-meta/tk.json": json.dumps(tk | {"extracted_package_dir": "gone"}).encode(),
    }
    return write(tmp_path / "python", files)


@pytest.fixture
def build(tmp_path, monkeypatch):
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.delenv("PIP_FIND_LINKS", raising=False)
    project = {
        "pyproject.toml": b'[project]\ndependencies = ["fast-maths>=1,<3"]',
        "requirements.lock": b"fast-maths==2.0\npytest==9\n",
        "game/__main__.py": b"",
        "game/__pycache__/stale.pyc": b"",
        "assets/themes/hedge.toml": b"",
        "assets/languages/de.po": b"",
        "levels/pack/one.toml": b"",
    }
    wheel = {
        "maths/__init__.py": b"",
        "maths/licenses.py": b"",
        "maths/core.pyd": b"python3.dll\0",
        "maths/tests/test_it.py": b"",
        "maths/docs/LGPL.txt": b"first terms",
        "fast_maths-2.0.dist-info/licenses/a/LICENSE": b"second terms",
        "fast_maths-2.0.dist-info/licenses/b/LICENSE": b"third terms",
    }
    root, wheels = write(tmp_path / "root", project), write(tmp_path / "w", {WHEEL: zipped(wheel)})

    def build(python):
        portable.build(python, wheels, tmp_path / "out.zip", root)
        return unzipped((tmp_path / "out.zip").read_bytes(), "Mazerun/")

    return build


def test_a_folder_gives_launchers_levels_and_the_game(python, build):
    files = build(python)
    top = {"Play.bat", "Host.bat", "Read me.txt", "game", "levels", "licences", "python"}
    assert {name.split("/")[0] for name in files} == top
    assert {"levels/pack/one.toml", "game/assets/themes/hedge.toml"} <= files.keys()
    assert "game/assets/languages/de.po" in files
    for launcher in (files["Play.bat"], files["Host.bat"]):
        assert launcher.isascii()
        assert launcher.count(b"\n") == launcher.count(b"\r\n") > 0
    search = [LIBRARY, ".", "packages", "..", "import site"]
    assert files["python/pythonw._pth"].decode().splitlines() == search


@pytest.mark.skipif(sys.platform != "linux", reason="try_wine.py tries Windows' own Python")
def test_the_users_own_packages_are_not_run(tmp_path):
    target = write(tmp_path / "Mazerun" / "python", {"sitecustomize.py": b"print('ours')"})
    (target / "python").symlink_to(os.path.realpath(sys.executable))
    portable.write_search_path(target, HERE, last=sysconfig.get_path("stdlib"))
    theirs = {"a.pth": b"import sys; print('theirs')", "usercustomize.py": b"print('theirs')"}
    write(tmp_path / "user" / "lib" / f"python{HERE}" / "site-packages", theirs)
    env = os.environ | {"PYTHONUSERBASE": str(tmp_path / "user")}
    done = subprocess.run([target / "python", "-c", ""], env=env, capture_output=True)
    assert (done.returncode, done.stdout) == (0, b"ours\n")


def test_only_what_runs_is_packed(python, build):
    files = build(python)
    binaries = {name for name in files if name.endswith((".dll", ".pyd", ".pdb"))}
    needed = (DLL, "python3.dll", "vcruntime140.dll", "_ctypes.pyd", "ffi-8.dll")
    assert binaries == {f"python/{name}" for name in (*needed, "packages/maths/core.pyd")}
    assert unzipped(files[f"python/{LIBRARY}"]).keys() == {"os.pyc", "json/__init__.pyc"}
    assert "python/packages/maths/licenses.py" in files
    assert not [name for name in files if "test_it" in name or "stale" in name]


def test_bytecode_does_not_depend_on_file_times(python, build):
    files = build(python)
    sources = [name for name in files if name.endswith(".py")]
    compiled = [data for name, data in files.items() if name.endswith(".pyc")]
    assert len(compiled) == len(sources) == 4
    assert {data[:8] for data in compiled} == {UNCHECKED_HASH}


def test_without_a_compiler_sources_are_packed(python, build, monkeypatch, capsys):
    monkeypatch.setattr(portable, "find_compiler", lambda *_: None)
    files = build(python)
    assert unzipped(files[f"python/{LIBRARY}"]).keys() == {"os.py", "json/__init__.py"}
    assert not [name for name in files if name.endswith(".pyc")]
    assert "starts slowly" in capsys.readouterr().err


def test_licences_of_all_that_is_packed(python, build):
    files = build(python)
    assert below(files, "licences/python/") == {b"Python's terms"}
    assert below(files, "licences/libffi-3/") == {b"ffi's terms"}
    assert below(files, "licences/fast_maths-2.0/") == {
        b"first terms",
        b"second terms",
        b"third terms",
    }


def test_sqlite_and_ssl_are_packed_though_sqlite_has_no_licence(python, build):
    sqlite = {"name": "libsqlite", "version": "3", "files": ["Library/bin/sqlite3.dll"]}
    record = json.dumps(sqlite | {"extracted_package_dir": "none"}).encode()
    modules = {"DLLs/_sqlite3.pyd": b"sqlite3.dll\0", "DLLs/_ssl.pyd": b""}
    write(python, {**modules, "Library/bin/sqlite3.dll": b"", "conda-meta/sqlite.json": record})
    assert {"python/_sqlite3.pyd", "python/sqlite3.dll", "python/_ssl.pyd"} <= build(python).keys()


def test_an_embeddable_zip_keeps_its_library_but_not_its_search_path(tmp_path, build):
    library = zipped({"os.pyc": b"compiled"})
    embeddable = {
        "python.exe": PROGRAM,
        "pythonw.exe": PROGRAM,
        DLL: b"",
        LIBRARY: library,
        f"python{HERE.digits}._pth": b".\n#import site",
        "_ctypes.pyd": b"libffi-8.dll\0",
        "libffi-8.dll": b"",
        "LICENSE.txt": b"Python's terms",
    }
    files = build(write(tmp_path, {"embed.zip": zipped(embeddable)}) / "embed.zip")
    assert files[f"python/{LIBRARY}"] == library
    assert {"python/_ctypes.pyd", "python/libffi-8.dll", "python/pythonw._pth"} <= files.keys()
    # Python would prefer this one.
    assert f"python/python{HERE.digits}._pth" not in files
    assert below(files, "licences/python/") == {b"Python's terms"}


@pytest.mark.parametrize(
    ("removed", "added", "message"),
    [
        ("python/pythonw.exe", {}, "not a Windows Python"),
        ("python/pythonw.exe", {"python/pythonw.exe": b"MZ PE\0\0\x4c\x01"}, "amd64"),
        (f"python/{DLL}", {"python/python39.dll": b""}, "3.11 or newer, not 3.9"),
        ("python/Lib/os.py", {}, "no standard library"),
        ("python/LICENSE_PYTHON.txt", {}, "no LICENSE"),
        ("cache/info/licenses/COPYING", {}, "licence of libffi"),
        (f"w/{WHEEL}", {f"w/{WHEEL}": zipped({"maths.py": b""})}, "holds no licence"),
        (f"w/{WHEEL}", {f"w/{WHEEL.replace('win_amd64', 'win32')}": b""}, "fast-maths==2.0"),
        ("root/game/__main__.py", {"root/game/__main__.py": b"("}, "could not be compiled"),
    ],
)
def test_wrong_ingredients_are_named(python, build, tmp_path, removed, added, message):
    (tmp_path / removed).unlink()
    write(tmp_path, added)
    with pytest.raises(BuildError, match=message):
        build(python)


def test_too_large_a_zip_does_not_replace_the_last(python, build, tmp_path, monkeypatch):
    write(tmp_path, {"out.zip": b"earlier"})
    monkeypatch.setattr(portable, "MOST_BYTES", 1000)
    with pytest.raises(BuildError, match="limit is 1,000"):
        build(python)
    assert (tmp_path / "out.zip").read_bytes() == b"earlier"


def test_the_command_reports_without_a_traceback(tmp_path, capsys):
    assert portable.main([str(tmp_path / "nothing"), "-o", str(tmp_path / "out.zip")]) == 1
    assert "neither a folder nor a zip" in capsys.readouterr().err


def test_pins_follow_the_packed_python(tmp_path):
    lock = b"n==1 ; python_full_version < '3.12'\nn==2 ; python_full_version >= '3.12'\n"
    write(tmp_path, {"requirements.lock": lock})
    pins = [portable.pin("n", Version(3, minor), tmp_path) for minor in (11, 12, 14)]
    assert pins == ["n==1", "n==2", "n==2"]


@pytest.mark.parametrize("minor", [11, 14])
def test_the_real_lock_file_can_be_read(minor):
    names = {pin.split("==")[0] for pin in portable.game_pins(Version(3, minor), portable.ROOT)}
    assert {"pygame-ce", "numpy", "polib", "xlsxwriter"} <= names


@pytest.mark.parametrize("usable", [True, False])
def test_a_game_that_cannot_load_is_logged(tmp_path, home, monkeypatch, usable):
    monkeypatch.setattr(sys, "dont_write_bytecode", False)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    if not usable:
        home.write_text("a file where the folder should be")
    explain = runpy.run_path(str(portable.FILES / "sitecustomize.py"))["explain"]
    message = explain(ModuleNotFoundError("No module named 'game'"))
    log = (home if usable else tmp_path) / "mazerun-errors.log"
    assert str(log) in message
    assert "No module named 'game'" in log.read_text("utf-8")
    assert sys.dont_write_bytecode


def test_an_isolated_host_writes_an_isolated_launcher(tmp_path):
    script = (
        "import sys, pathlib; sys.path[:0] = sys.argv[2].split(';');"
        "from game.room.teacher.share.launchers import write_launchers; "
        "write_launchers((top := pathlib.Path(sys.argv[1])) / 'room', top)"
    )
    search = ";".join(map(os.fspath, [portable.ROOT, *sys.path]))
    subprocess.run([sys.executable, "-I", "-c", script, tmp_path, search], check=True)
    assert '"%GAME%" -I -B -m game --room' in (tmp_path / "Join room.bat").read_text("utf-8")
