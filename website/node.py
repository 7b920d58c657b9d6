"""Run the build's Node tools, installing their packages on first use."""

import json
import shutil
import subprocess
from functools import cache
from pathlib import Path
from typing import Any

from sphinx.errors import ExtensionError

WEBSITE = Path(__file__).parent
MODULES = WEBSITE / "node_modules"


def run(*command: str | Path, given: str = "") -> str:
    """What a program prints. If it is missing or fails, the build stops and says why."""
    program = shutil.which(command[0])
    if program is None:
        raise ExtensionError(
            f"Building the website needs Node.js 26 or later, with npm, and `{command[0]}` "
            "was not found. Install it from https://nodejs.org. The notebooks run without it."
        )
    arguments = [program, *map(str, command[1:])]
    done = subprocess.run(
        arguments, input=given, cwd=WEBSITE, capture_output=True, encoding="utf-8"
    )
    if done.returncode:
        raise ExtensionError(f"`{' '.join(arguments)}` failed:\n{done.stderr[-3000:]}")
    return done.stdout


@cache
def install_packages() -> None:
    """Run `npm ci`, unless the installed packages are newer than the lock file."""
    installed, lock = MODULES / ".package-lock.json", WEBSITE / "package-lock.json"
    if not installed.exists() or installed.stat().st_mtime < lock.stat().st_mtime:
        run("npm", "ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund")


def tool(name: str, request: Any) -> Any:
    """Give JSON to a script in tools/, and take JSON back."""
    install_packages()
    return json.loads(run("node", WEBSITE / "tools" / name, given=json.dumps(request)))
