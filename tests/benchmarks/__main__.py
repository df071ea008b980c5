"""`python -m tests.benchmarks [PART...]`: each figure beside its reference, in one run."""

import os
import platform
import sys
import tempfile
from importlib import import_module

PARTS = ("mazes", "files", "room", "web_link", "window", "page_frames")

if unknown := set(sys.argv[1:]) - set(PARTS):
    sys.exit(f"{', '.join(unknown)}: the parts are {', '.join(PARTS)}")
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
# Otherwise each launch would compile the game afresh, while pygame came compiled.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
print(f"Python {platform.python_version()}, {platform.platform()}, {os.cpu_count()} cores\n")
print("| What | Median | Reference | Its median | Ratio | Target | Met |")
print("|---|--:|---|--:|--:|---|---|")
with tempfile.TemporaryDirectory() as scratch:
    os.environ["MAZERUN_HOME"] = scratch
    for part in sys.argv[1:] or PARTS:
        import_module(f"tests.benchmarks.{part}").main()
