"""Print requirements from pyproject.toml, for `pip install -r`.

Asking pip for ".[lint]" would compile the core again.
"""

import argparse
import re
import tomllib
from pathlib import Path

FOR_DEVELOPERS = {"test", "bench", "lint"}  # Users have no need of these extras.


def read_groups() -> dict[str, list[str]]:
    """Each extra; "build"; and "users": the dependencies, with every extra that is for users."""
    settings = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))
    extras = settings["project"]["optional-dependencies"]
    optional = [each for name in extras if name not in FOR_DEVELOPERS for each in extras[name]]
    users = settings["project"]["dependencies"] + optional
    return extras | {"build": settings["build-system"]["requires"], "users": users}


def oldest(requirement: str) -> str:
    if not re.match(r"[\w.,\[\]-]+>=\d", requirement):
        raise SystemExit(f"pyproject.toml gives no minimum in {requirement!r}")
    return requirement.replace(">=", "==", 1)


if __name__ == "__main__":
    groups = read_groups()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="+", choices=groups)
    parser.add_argument("--oldest", action="store_true", help="pin each to its minimum")
    args = parser.parse_args()
    for group in args.groups:
        for requirement in groups[group]:
            if not requirement.startswith("fastsolve["):
                print(oldest(requirement) if args.oldest else requirement)
