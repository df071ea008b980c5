"""A Windows desktop under Wine on a virtual screen, and waiting for things to happen on it."""

import os
import subprocess
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

_OVERRIDES = "mscoree,mshtml=;winemenubuilder.exe=;winedbg.exe=;ucrtbase=n,b"
_PATIENCE = 60


class TrialError(Exception):
    """The portable folder did not do what it should."""


def expect(held: object, what: str) -> None:
    if not held:
        raise TrialError(f"it is not so that {what}")
    print(f"ok: {what}", flush=True)


def wait_for(look: Callable[[], object], seconds: float = _PATIENCE) -> bool:
    deadline = time.monotonic() + seconds
    while not (seen := look()) and time.monotonic() < deadline:
        time.sleep(0.2)
    return bool(seen)


class Desktop:
    """One Wine prefix on an X display of its own."""

    def __init__(self, cache: Path, display: str) -> None:
        self.prefix, self.work = cache / "prefix", cache / "work"
        outside = ("SDL_", "PYTHON", "MAZERUN_", "WINE", "WAYLAND_")
        self.env = {key: value for key, value in os.environ.items() if not key.startswith(outside)}
        self.env |= {"WINEPREFIX": str(self.prefix), "WINEDLLOVERRIDES": _OVERRIDES}
        self.env |= {"WINEDEBUG": "-all", "DISPLAY": display, "LC_ALL": "C.UTF-8"}
        # root may write anywhere, so it gives that up, or no folder would be read-only.
        unprivileged = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"]
        self.wine = [*(unprivileged if os.geteuid() == 0 else []), "wine"]
        self._launched: list[subprocess.Popen[bytes]] = []
        self._active = ""

    def run(self, *command: str, **env: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            command,
            env=self.env | env,
            input="",
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=300,
        )

    def mount(self, name: str, folder: Path) -> None:
        """Wine finds drives and shares by links, so no network is involved."""
        link = self.prefix / "dosdevices" / name
        link.parent.mkdir(parents=True, exist_ok=True)
        link.unlink(missing_ok=True)
        link.symlink_to(folder)

    def python(self, top: str, *args: str, **env: str) -> str:
        home = windows_path(self.work / "homes" / "console")
        done = self.run(*self.wine, rf"{top}\python\python.exe", *args, MAZERUN_HOME=home, **env)
        if done.returncode:
            raise TrialError(f"python.exe failed: {done.stderr}")
        return done.stdout

    def launch(self, launcher: str, user: str) -> str:
        """Start a launcher from elsewhere, on a PC with another Python. Returns the new window."""
        decoy, before = windows_path(self.work / "decoy"), self.windows()
        env = self.env | {"PYTHONPATH": decoy, "PYTHONHOME": decoy, "LAUNCHER": f'"{launcher}"'}
        env["MAZERUN_HOME"] = windows_path(self.work / "homes" / user)
        quiet = subprocess.DEVNULL
        console = subprocess.Popen(
            [*self.wine, "cmd", "/c", "%LAUNCHER%"],
            env=env,
            cwd=self.work / "decoy",
            stdin=quiet,
            stdout=quiet,
            stderr=quiet,
        )
        self._launched.append(console)
        self._active = ""
        opened = wait_for(lambda: self.windows() - before and console.poll() is not None)
        expect(opened, f"{launcher} opens a window, and its console ends")
        time.sleep(3)
        return max(self.windows() - before)

    def start(self, top: str, user: str, *args: str) -> tuple[str, list[str]]:
        """Runs Python as from a console. Returns its window, and a list that gathers its lines."""
        before, lines = self.windows(), list[str]()
        console = subprocess.Popen(
            [*self.wine, rf"{top}\python\python.exe", *args],
            env=self.env | {"MAZERUN_HOME": windows_path(self.work / "homes" / user)},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
        )
        self._launched.append(console)
        printed = map(bytes.decode, console.stdout or ())
        threading.Thread(target=lines.extend, args=[printed], daemon=True).start()
        self._active = ""
        expect(wait_for(lambda: self.windows() - before), f"{' '.join(args)} opens a window")
        time.sleep(3)
        return max(self.windows() - before), lines

    def windows(self) -> set[str]:
        return set(
            self.run("xdotool", "search", "--onlyvisible", "--name", "^Mazerun$").stdout.split()
        )

    def press(self, window: str, *keys: str) -> None:
        if window != self._active:
            # With no window manager, only a click makes Wine turn to another program.
            corner = "mousemove", "--window", window, "2", "2", "click", "1"
            self.run("xdotool", "windowraise", window, "windowfocus", window, *corner)
            self._active = window
        time.sleep(0.5)
        for key in keys:
            # A step from rest takes 0.16 s, and a tap moves one cell.
            self.run("xdotool", "key", key, "sleep", "0.3")

    def type(self, text: str) -> None:
        self.run("xdotool", "type", "--delay", "150", text)

    def photograph(self, window: str, name: str) -> None:
        self.press(window)
        self.run("import", "-window", window, str(self.work / "screenshots" / f"{name}.png"))

    def close_all(self) -> None:
        """Ends the programs of this prefix only."""
        self.run("wineserver", "-k")
        self.run("wineserver", "-w")
        while self._launched:
            self._launched.pop().wait()


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


@contextmanager
def x_display() -> Iterator[str]:
    for number in range(70, 80):
        command = ["Xvfb", f":{number}", "-displayfd", "1", "-screen", "0", "1366x768x24"]
        command += ["-noreset", "-nolisten", "tcp"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
            if server.stdout and server.stdout.readline():
                try:
                    yield f":{number}"
                finally:
                    server.terminate()
                return
    raise TrialError("Xvfb starts on none of the displays :70 to :79")
