"""Run the benchmarks named on the command line, or all of them. Each prints Markdown tables."""

import shutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

BENCHMARKS = (
    "fitting",
    "functions",
    "report",
    "modelling",
    "feedback",
    "notebooks",
    "site",
    "cells",
    "marking",
    "building",
)


def run_beside_glum() -> None:
    """glum has no build for Python 3.15 yet, so the fitting benchmark has an environment of its own."""
    if not (older := shutil.which("python3.14")):
        sys.exit("The fitting benchmark needs python3.14, because glum has no build for 3.15.")
    folder = Path(sys.prefix, "glum")
    python = folder / "bin" / "python"
    subprocess.run([older, "-m", "venv", folder], check=True)
    subprocess.run(
        [python, "-m", "pip", "install", "-qr", "benchmarks/requirements.txt"], check=True
    )
    subprocess.run([python, "-c", "from benchmarks.fitting import main; main()"], check=True)


for name in sys.argv[1:] or BENCHMARKS:
    if name not in BENCHMARKS:
        sys.exit(f"There is no benchmark called {name!r}. Choose from: {', '.join(BENCHMARKS)}.")
    if name == "fitting":
        run_beside_glum()
    else:
        import_module(f"benchmarks.{name}").main()
