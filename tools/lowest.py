"""Print the lowest version of each dependency that pyproject.toml allows, as pip's requirements."""

import re
import tomllib
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent / "pyproject.toml"


def lowest(requirement: str) -> str:
    if found := re.fullmatch(r"([\w.-]+)[>=]=([\d.]+)(,<[\d.]+)?", requirement):
        return f"{found[1]}=={found[2]}"
    raise SystemExit(f"{requirement}: write it as NAME>=LOWEST,<LIMIT, or as NAME==VERSION")


if __name__ == "__main__":
    project = tomllib.loads(PROJECT.read_text("utf-8"))["project"]
    print(*map(lowest, project["dependencies"]), sep="\n")
