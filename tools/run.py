"""Set Mazerun up in .venv, then run it. It needs only Python and pip.

python tools/run.py              open the game (any arguments go to `mazerun`)
python tools/run.py test         run the tests (any further arguments go to pytest)
python tools/run.py bench        run the benchmark (further arguments pick its parts)
python tools/run.py setup GROUP  only install a dependency group: test, browser, dev or peers
"""

import hashlib
import os
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
LOCK = ROOT / "requirements.lock"


def requirements(group: str) -> "list[str]":
    import tomllib

    groups = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["dependency-groups"]
    found = []
    for item in groups.get(group, []):
        found += [item] if isinstance(item, str) else requirements(item["include-group"])
    return found


def pip() -> "list[str]":
    """The environment's own pip, or else this Python's, aimed at the environment."""
    if subprocess.run([PYTHON, "-m", "pip", "--version"], capture_output=True).returncode == 0:
        return [str(PYTHON), "-m", "pip"]
    if subprocess.run([PYTHON, "-m", "ensurepip"], capture_output=True).returncode == 0:
        return [str(PYTHON), "-m", "pip"]
    if find_spec("pip"):
        return [sys.executable, "-m", "pip", "--python", str(PYTHON)]
    raise SystemExit("Setting up needs pip. Install it, or use: uv run mazerun")


def set_up(group: str) -> None:
    """Does nothing if the same has been installed before."""
    recipe = (ROOT / "pyproject.toml").read_bytes() + LOCK.read_bytes() + bytes(ROOT)
    stamp = VENV / f"installed-{group}-{hashlib.sha256(recipe).hexdigest()[:12]}"
    if stamp.exists() and PYTHON.exists():
        return
    print(f"Setting up in {VENV} ...", file=sys.stderr)
    if not PYTHON.exists():
        subprocess.run([sys.executable, "-m", "venv", "--clear", "--without-pip", VENV], check=True)
    install = ["install", "--quiet", "-c", LOCK.name, "-e", ".", *requirements(group)]
    subprocess.run([*pip(), *install], cwd=ROOT, check=True, stdout=sys.stderr)
    stamp.touch()


def main(args: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (this is where an old Python is turned away)
        raise SystemExit("Mazerun needs Python 3.11 or newer.")
    try:
        if args[:1] == ["setup"]:
            set_up(args[1] if len(args) > 1 else "game")
            return 0
        if args[:1] == ["test"]:
            set_up("test")
            return subprocess.run([PYTHON, "-m", "pytest", *args[1:]], cwd=ROOT).returncode
        if args[:1] == ["bench"]:
            set_up("peers")
            return subprocess.run(
                [PYTHON, "-m", "tests.benchmarks", *args[1:]], cwd=ROOT
            ).returncode
        set_up("game")
        return subprocess.run([PYTHON, "-m", "game", *args]).returncode
    except subprocess.CalledProcessError:
        raise SystemExit("Setting up failed; the lines above say why.") from None
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
